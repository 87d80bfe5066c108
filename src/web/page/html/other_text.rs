//! The texts that have given way to another, each with the buttons that take it or drop it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use maud::{Markup, html};

use crate::answer::OtherText;
use crate::form::QuestionIndex;
use crate::session::{Session, wording};

/// What the page calls such a text, so that a button need not hold all of it.
pub fn name_of(other: &OtherText) -> String {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((other.slot, &other.text)).to_string()
}

/// Those of a question, or else of the whole round.
pub fn other_texts(session: &Session, question: Option<QuestionIndex>) -> impl Iterator<Item = Markup> {
    session.other_texts().filter(move |other| other.slot.question() == question).map(|other| {
        let name = name_of(other);
        html! { .other-text {
            p.hint { (wording::other_text(session.draft(), other.slot)) }
            p.plain { (other.text) }
            .buttons {
                button data-do="take-text" value=(name) { (t!("take")) }
                button data-do="drop-text" value=(name) { (t!("drop")) }
            }
        } }
    })
}
