//! The line: what is being typed at a short list or a table, and under it what that comes to.

use maud::{Markup, html};

use super::id;
use crate::form::QuestionIndex;
use crate::session::{Line, Session, Side, Slot};

/// It is out of sight until something is typed. In a table the script moves it to the current row.
pub fn line(question: QuestionIndex) -> Markup {
    let meaning = id::part(question, "meaning");
    html! { .typed-line id=(id::part(question, "typed")) hidden {
        // Not an `input`, which would drop the line breaks of a paste.
        textarea.line id=(id::field(Slot::Line(question))) data-do="write" data-stop rows="1" autocomplete="off"
            spellcheck="false" aria-label=(t!("typed-line")) aria-describedby=(meaning) {}
        .part.meaning id=(meaning) aria-live="polite" {}
    } }
}

/// One quiet meaning, or two readings to choose from.
pub fn meaning(session: &Session, question: QuestionIndex) -> Vec<Markup> {
    let taken = session.line(question).and_then(Line::taken);
    let reading = |side, action, key, words: &str| {
        html! { button.reading data-do=(action) tabindex="-1" aria-pressed=(taken == Some(side)) {
            kbd { (key) } " " span { (words) }
        } }
    };
    match session.line_in_words(question).as_slice() {
        [first, second] => vec![
            html! { p.hint { (t!("this-can-be-read-two-ways")) " " @if taken.is_none() { (t!("which-do-you-mean")) } } },
            reading(Side::First, "first-reading", "↓", first),
            reading(Side::Second, "second-reading", "↑", second),
        ],
        meanings => meanings.iter().map(|words| html! { p.hint { (words) } }).collect(),
    }
}
