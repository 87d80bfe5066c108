//! The session as the page's script gets it: everything that can change, and nothing to decide.

use std::collections::BTreeMap;

use maud::Markup;
use serde::Serialize;

use super::edit::Slot;
use super::html::{self, List};
use super::session::Session;
use crate::answer::{self, Draft};
use crate::form::Input;

/// `View` in `assets/connection.js`.
#[derive(Default, Serialize)]
pub struct View {
    version: u64,
    pub over: bool,
    parts: BTreeMap<String, Vec<String>>,
    /// A field that is left out is empty.
    values: BTreeMap<String, String>,
    checked: Vec<String>,
    questions: Vec<QuestionView>,
    text: String,
    focus: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct QuestionView {
    hidden: bool,
    invalid: bool,
    /// The field that typing outside any field goes to.
    type_into: String,
}

/// Rows are left out of a list that has not changed since the version `after`.
pub fn of(session: &Session, after: u64, focus: Option<String>) -> View {
    let typed = session.as_typed();
    let text = answer::format(&typed.preview());
    let mut view = View { version: session.version, over: session.ending.is_some(), focus, ..View::default() };
    view.part("notice", html::notices(session, typed.has_work().then_some(&text)));
    view.part("images", html::images(session));
    view.part("remark-problem", html::remark_problems(session));
    view.part("progress", [html::progress(session, &typed)]);
    view.value(Slot::Remark, session.draft.note());
    (0..session.listings.len()).for_each(|question| view.question(session, &typed, question, after));
    session.refused.iter().for_each(|(slot, text)| view.value(slot, text));
    View { text, ..view }
}

impl View {
    fn part(&mut self, id: impl ToString, children: impl IntoIterator<Item = Markup>) {
        self.parts.insert(id.to_string(), children.into_iter().map(Markup::into_string).collect());
    }

    fn value(&mut self, id: impl ToString, text: &str) {
        if !text.is_empty() {
            self.values.insert(id.to_string(), text.to_owned());
        }
    }

    /// The fields show the draft, and all else follows `typed`, which is what would be sent.
    fn question(&mut self, session: &Session, typed: &Draft, position: usize, after: u64) {
        let draft = &session.draft;
        let (question, entry) = (&draft.form().questions[position], typed.entry(position));
        let id = |name| format!("q{position}-{name}");

        let noted = entry.option_notes.keys().map(|&option| Slot::OptionNote(position, option));
        noted.chain([Slot::Text(position), Slot::Note(position)]).for_each(|slot| self.value(slot, slot.text(draft)));
        self.checked.extend(entry.picks.keys().map(|option| format!("q{position}-o{option}")));
        if let Some(Input::Date { format, .. }) = question.field().map(|field| &field.input)
            && let Some(date) = format.parse(&entry.text)
        {
            self.value(id("calendar"), &html::iso(format, date));
        }

        let refused = session.refused.keys().any(|slot| slot.question() == Some(position));
        let held_up = session.held_up.filter(|(at, _)| *at == position);
        let unsent = refused.then(html::too_long).or(held_up.map(|(_, why)| why.into()));
        let firm = unsent.is_some() || session.judged[position];
        let broken = || typed.problem(position).filter(|_| firm || entry.has_answer());
        let problem = unsent.or_else(broken);
        self.part(id("problem"), problem.iter().map(|problem| html::problem(problem, firm)));

        let noting = typed.typing_starts_note(position);
        let mut type_into = if noting { Slot::Note(position) } else { Slot::Text(position) }.to_string();
        if let Some((choice, listing)) = question.choice().zip(session.listings[position].as_ref()) {
            let list = List { multi: question.is_multi(), position, choice, listing, entry };
            if listing.changed > after {
                self.part(id("rows"), list.rows());
            }
            self.part(id("tools"), list.tools());
            if choice.filters() {
                self.part(id("top"), [list.top()]);
                self.part(id("more"), list.more());
                self.part(id("status"), list.status());
                self.part(id("picked"), list.picked());
                self.value(id("filter"), &listing.query);
                if listing.is_open() {
                    type_into = id("filter");
                }
            }
        }
        let invalid = firm && problem.is_some() && held_up.is_none();
        self.questions.push(QuestionView { hidden: !typed.is_asked(position), invalid, type_into });
    }
}
