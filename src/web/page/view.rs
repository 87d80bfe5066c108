//! The session as the page's script gets it: what has changed, and nothing to decide.

use std::collections::BTreeMap;

use maud::Markup;
use serde::Serialize;

use super::PageState;
use super::changes::Row;
use super::html::{self, List, id};
use super::table::{self, TableView};
use crate::answer;
use crate::form::{Input, QuestionIndex};
use crate::session::{Cause, Cursor, Ending, Problem, Slot};

/// `View` in `assets/connection.js`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    version: u64,
    pub over: bool,
    title: String,
    parts: BTreeMap<String, Vec<Child>>,
    /// The texts that belong to no question.
    values: BTreeMap<String, String>,
    /// Only those that have changed.
    questions: BTreeMap<QuestionIndex, QuestionView>,
    text: String,
    focus: Option<String>,
    next_page: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Child {
    Html(String),
    /// The page has the element with this id already.
    Kept {
        id: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct QuestionView {
    hidden: bool,
    /// The id of the control that the problem is with.
    invalid: Option<String>,
    /// A field that is left out is empty.
    values: BTreeMap<String, String>,
    checked: Vec<String>,
    /// What Enter would take for the text that has been typed.
    highlight: Option<String>,
    /// Where the focus goes on coming to the question.
    start: Option<String>,
    /// The field that typing outside any field goes to.
    type_into: String,
    /// Whether Enter in a field or in the filter would stay at the question.
    field_stays: bool,
    filter_stays: bool,
    table: Option<TableView>,
}

impl PageState {
    /// What has changed since the version `after`.
    pub fn view(&self, after: u64, focus: Option<String>) -> View {
        let session = &self.session;
        let next_page = match (session.ending().map(|ending| &ending.cause), &self.options.next_page) {
            (Some(Cause::Here(outcome, _)), Some(next_page)) => next_page(outcome),
            _ => None,
        };
        let inbox = self.options.inbox.as_ref().filter(|_| session.ending().is_some_and(Ending::is_as_meant));
        let next_page = next_page.or(inbox.map(|inbox| inbox.address.into()));
        let ended = session.ending().map(|ending| ending.notice().title);
        let state = ended.or(session.is_abandoned().then_some("No agent is waiting"));
        let mut view = View {
            version: self.version,
            over: session.is_over(),
            title: html::title(session, state),
            values: self.values([Slot::RoundNote, Slot::Reason, Slot::ToExplain]),
            text: answer::format(&session.draft().preview()),
            focus,
            next_page,
            ..View::default()
        };
        view.part("notice", html::notices(session));
        view.part("unsent", html::unsent(session));
        view.part("refused", html::left_out(session));
        view.part("images", html::images(session));
        for slot in [Slot::RoundNote, Slot::ToExplain] {
            view.part(id::field(slot) + "-problem", html::too_long(session, slot));
        }
        view.part("progress", [html::progress(session)]);
        for question in session.form().indexes().filter(|&question| self.shown[question].changed > after) {
            self.add_parts(&mut view, question, after);
            view.questions.insert(question, self.question_view(question));
        }
        view
    }

    fn values(&self, slots: impl IntoIterator<Item = Slot>) -> BTreeMap<String, String> {
        let texts = slots.into_iter().map(|slot| (slot, self.session.text(slot)));
        texts.filter(|(_, text)| !text.is_empty()).map(|(slot, text)| (id::field(slot), text.to_owned())).collect()
    }

    fn add_parts(&self, view: &mut View, question: QuestionIndex, after: u64) {
        let (session, entry) = (&self.session, self.session.draft().entry(question));
        let part = |name| id::part(question, name);
        let firm = session.problem(question).map(|problem| html::problem(&problem.to_string(), true));
        let early = || session.draft().broken_rule(question).filter(|_| entry.has_answer());
        view.part(part("problem"), firm.or_else(|| early().map(|problem| html::problem(&problem, false))));
        if let Some((table, _)) = session.table(question) {
            view.part(part("tally"), html::tally(session, question, table));
        }
        let Some(options) = session.list(question) else { return };
        let list = List { session, question, list: options, shown: &self.shown[question], prose: &self.prose };
        if self.shown[question].rows_changed > after {
            let child = |row: &Row| match row.since > after {
                true => Child::Html(list.row(row).into_string()),
                false => Child::Kept { id: list.row_id(row) },
            };
            view.parts.insert(part("rows"), list.shown.rows.iter().map(child).collect());
        }
        view.part(part("tools"), list.tools());
        if options.is_long() {
            view.part(part("top"), list.top());
            view.part(part("more"), list.more());
            view.part(part("use"), list.own_answer_row());
            view.part(part("status"), list.status());
            view.part(part("picked"), list.picked());
            view.part(part("noted"), list.noted());
        }
    }

    fn question_view(&self, question: QuestionIndex) -> QuestionView {
        let (session, entry, list) = (&self.session, self.session.draft().entry(question), self.session.list(question));
        let option_id = |position: usize| list.map(|list| id::option(question, list.options()[position].index));
        let noted = entry.option_notes.keys().map(|&option| Slot::OptionNote(question, option));
        let noted = noted.chain(entry.rows.keys().map(|&row| Slot::RowNote(question, row)));
        let mut values = self.values(noted.chain([Slot::Text(question), Slot::Note(question), Slot::Filter(question)]));
        if let Some(Input::Date { format, .. }) = session.form()[question].field().map(|field| &field.input)
            && let Some(date) = format.parse(&entry.text)
        {
            values.insert(id::part(question, "calendar"), html::iso(format, date));
        }
        let start = match list {
            Some(list) if list.awaits_consent() => None,
            Some(_) if entry.is_undecided() => Some(id::field(Slot::Filter(question))),
            // Whoever has agreed to load a remote list wants to look at it.
            Some(list) if entry.is_own_answer() && list.remote().is_none() => Some(id::field(Slot::Text(question))),
            Some(list) => list.start(entry).and_then(option_id),
            None => table::start(session, question),
        };
        let is_broken = matches!(session.problem(question), Some(Problem::Broken(_)));
        QuestionView {
            hidden: !session.draft().is_asked(question),
            invalid: self.invalid(question).map(id::field).or_else(|| is_broken.then(|| id::part(question, "rows"))),
            values,
            checked: entry
                .picks
                .keys()
                .map(|&option| id::option(question, option))
                .chain(table::picks(session, question).map(|(id, _)| id))
                .collect(),
            highlight: list.and_then(|list| option_id(list.highlight()?.position)),
            start,
            type_into: id::field(session.typing_slot(question)),
            field_stays: session.would_stay(question, Cursor::Field),
            filter_stays: session.would_stay(question, Cursor::Filter),
            table: table::view(session, question),
        }
    }

    /// The text that the question's problem is with, if it is with one.
    fn invalid(&self, question: QuestionIndex) -> Option<Slot> {
        let session = &self.session;
        match session.problem(question)? {
            Problem::Broken(_) if session.form()[question].field().is_some() => Some(Slot::Text(question)),
            Problem::TooLong => [Slot::Text, Slot::Note, Slot::Filter]
                .map(|slot| slot(question))
                .into_iter()
                .find(|&it| session.is_too_long(it)),
            Problem::NamesNoOption | Problem::Undecided => Some(Slot::Filter(question)),
            _ => None,
        }
    }
}

impl View {
    fn part(&mut self, id: impl ToString, children: impl IntoIterator<Item = Markup>) {
        self.parts.insert(id.to_string(), children.into_iter().map(|it| Child::Html(it.into_string())).collect());
    }
}
