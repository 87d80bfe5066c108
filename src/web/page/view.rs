//! The session as the page's script gets it: what has changed, and nothing to decide.

use std::collections::BTreeMap;

use maud::Markup;
use serde::Serialize;

use super::PageState;
use super::changes::{OptionRow, TableRows};
use super::element;
use super::html::{self, List, id};
use super::intents::Scroll;
use crate::answer::{self, AnswerState, Status};
use crate::form::{Input, QuestionIndex};
use crate::session::{Cause, Dialog, Ending, Guard, Problem, Session, Slot, Stop, wording};

/// `View` in `assets/connection.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    version: u64,
    /// The version of the draft, which a key or a click names.
    draft: u64,
    pub over: bool,
    /// No later view will differ from this one.
    last: bool,
    title: String,
    parts: BTreeMap<String, Vec<Child>>,
    /// The texts that belong to no question.
    values: BTreeMap<String, String>,
    /// Only those that have changed.
    questions: BTreeMap<QuestionIndex, QuestionView>,
    /// The answers with every text whole, and while they are on show as the agent would get them.
    text: String,
    review: Option<String>,
    cursor: CursorView,
    scroll: Option<Scroll>,
    /// The number of the tab's last edit that was applied.
    applied: u64,
    next_page: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CursorView {
    focus: String,
    highlighted: Option<String>,
    /// The table's row that the keys go to.
    row: Option<String>,
    dialog: Option<&'static str>,
    beside_pick: Option<&'static str>,
    /// Until when keys are set aside.
    guard: Option<&'static str>,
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
    /// The picks of a table that are still as they were filled in, and a field whose default typing replaces.
    defaults: Vec<String>,
    /// The answer is still as the call gave it.
    untouched: bool,
    tab_stop: Option<String>,
    /// The table's row that the line stands in.
    line_row: Option<String>,
    /// For each row of a table, the letter that jumps to it.
    letters: BTreeMap<String, char>,
}

impl PageState {
    /// What has changed since the version `after`.
    pub fn view(&self, after: u64, scroll: Option<Scroll>) -> View {
        let session = &self.session;
        let next_page = match (session.ending().map(|ending| &ending.cause), &self.options.next_page) {
            (Some(Cause::Here(outcome, _)), Some(next_page)) => next_page(outcome),
            _ => None,
        };
        let inbox = self.options.inbox.as_ref().filter(|_| session.ending().is_some_and(Ending::is_as_meant));
        let next_page = next_page.or(inbox.map(|inbox| inbox.address.into()));
        let ended = session.ending().map(|ending| ending.notice().title);
        let state = ended.or(session.is_abandoned().then_some(t!("no-agent-is-waiting")));
        let mut view = View {
            version: self.version,
            draft: session.version(),
            over: session.is_over(),
            last: !self.has_more_to_tell(),
            title: html::title(session, state),
            values: self.values([Slot::RoundNote, Slot::Reason, Slot::ToExplain]),
            text: answer::format(&session.draft().preview()),
            review: self.shows_review.then(|| answer::format(&session.draft().outcome(Status::Answered))),
            cursor: cursor_view(session),
            scroll,
            applied: self.tab.last_seq,
            next_page,
            parts: BTreeMap::new(),
            questions: BTreeMap::new(),
        };
        view.part("notice", html::notices(session));
        view.part("unsent", html::unsent(session));
        view.part("refused", html::left_out(session).chain(self.has_dropped_send.then(html::dropped_send)));
        view.part("images", html::images(session));
        for slot in [Slot::RoundNote, Slot::Reason, Slot::ToExplain] {
            view.part(id::field(slot) + "-problem", html::text_problem(session, slot));
        }
        view.part("other-texts", html::other_text::other_texts(session, None));
        view.part("undo", html::undo(session, None));
        view.part("explain-subject", html::explanation_subject(session));
        if self.options.settings.hints {
            view.part("keys", html::hints(session));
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
        let problem = session.problem(question);
        let early = session.draft().broken_rule(question).filter(|_| problem.is_none() && entry.has_answer());
        view.part(part("problem"), problem.as_ref().map(html::problem));
        view.part(part("early"), early.map(Problem::Broken).as_ref().map(html::problem));
        view.part(part("how-read"), session.how_read(question).map(|words| maud::html! { p.hint { (words) } }));
        view.part(part("other-texts"), html::other_text::other_texts(session, Some(question)));
        view.part(part("undo"), html::undo(session, Some(question)));
        view.part(part("line-notes"), html::file::notes(session, question));
        if let Some((table, _)) = session.table(question) {
            if matches!(self.shown[question].table, TableRows::Sent(version) if version > after) {
                view.part(part("rows"), html::table_rows(session, &self.prose, question, table));
            }
            view.part(part("tally"), html::tally(session, question, table));
            view.part(part("meaning"), html::meaning(session, question));
        }
        let Some(options) = session.list(question) else { return };
        let list = List { session, question, list: options, shown: &self.shown[question], prose: &self.prose };
        if self.shown[question].rows_changed > after {
            let child = |row: &OptionRow| match row.since > after {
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
        } else {
            view.part(part("meaning"), html::meaning(session, question));
        }
    }

    fn question_view(&self, question: QuestionIndex) -> QuestionView {
        let (session, entry) = (&self.session, self.session.drawn_entry(question));
        let noted = entry.option_notes.keys().map(|&option| Slot::OptionNote(question, option));
        let noted = noted.chain(entry.rows.keys().map(|&row| Slot::RowNote(question, row)));
        let noted = noted.chain(session.line_note_slots(question));
        let mut values = self.values(noted.chain([Slot::Text(question), Slot::Note(question), Slot::Line(question)]));
        if let Some(Input::Date { format, .. }) = session.form()[question].field().map(|field| &field.input)
            && let Some(date) = format.parse(&entry.text)
        {
            values.insert(id::part(question, "calendar"), html::iso(format, date));
        }
        let table = session.table(question);
        let line_row = table.map(|(_, state)| state.row());
        let unread = session.draft().entry(question).unread_lines();
        values.extend(unread.filter_map(|(row, text)| {
            Some((id::row(question, row.filter(|_| row != line_row)?) + "-unread", text.to_owned()))
        }));
        let cells = || entry.rows.iter().filter_map(|(row, said)| Some((id::cell(question, *row, said.pick?), said)));
        let defaults = cells().filter(|(_, said)| said.state() == AnswerState::Default).map(|(id, _)| id);
        let replaced = Some(Slot::Text(question)).filter(|slot| session.typing_replaces(*slot)).map(id::field);
        let letters = table.into_iter().flat_map(|(table, state)| {
            (0..table.rows.len()).filter_map(move |row| state.jump_letter(row).map(|it| (id::row(question, row), it)))
        });
        let is_broken = matches!(session.problem(question), Some(Problem::Broken(_)));
        QuestionView {
            hidden: !session.draft().is_asked(question),
            invalid: self.invalid(question).map(id::field).or_else(|| is_broken.then(|| id::part(question, "rows"))),
            values,
            checked: entry.picks.keys().map(|&it| id::option(question, it)).chain(cells().map(|(id, _)| id)).collect(),
            defaults: defaults.chain(replaced).collect(),
            untouched: !entry.touched,
            tab_stop: element::tab_stop(session, question),
            line_row: line_row.map(|row| id::row(question, row)),
            letters: letters.collect(),
        }
    }

    /// The text that the question's problem is with, if it is with one.
    fn invalid(&self, question: QuestionIndex) -> Option<Slot> {
        let session = &self.session;
        match session.problem(question)? {
            Problem::Broken(_) if session.form()[question].field().is_some() => Some(Slot::Text(question)),
            Problem::TooLong => [Slot::Text, Slot::Note, Slot::Line]
                .map(|slot| slot(question))
                .into_iter()
                .chain(session.line_note_slots(question))
                .find(|&it| session.is_too_long(it)),
            Problem::NamesNoOption | Problem::MatchesNoOption | Problem::Undecided => Some(Slot::Line(question)),
            _ => None,
        }
    }
}

fn cursor_view(session: &Session) -> CursorView {
    let stop = session.cursor().stop;
    CursorView {
        focus: element::focused(session),
        highlighted: element::highlighted(session),
        row: matches!(stop, Stop::Row(_)).then(|| id::stop(session.place(), stop)),
        dialog: session.dialog().map(|dialog| match dialog {
            Dialog::Cancel => "cancel",
            Dialog::Explain => "explain",
        }),
        beside_pick: wording::enter_beside_pick(session),
        guard: match session.guard() {
            Guard::Open => None,
            Guard::FirstKeys | Guard::SettingAside => Some("pause"),
            Guard::Inert => Some("woken"),
        },
    }
}

impl View {
    pub fn has_questions(&self) -> bool {
        !self.questions.is_empty()
    }

    fn part(&mut self, id: impl ToString, children: impl IntoIterator<Item = Markup>) {
        self.parts.insert(id.to_string(), children.into_iter().map(|it| Child::Html(it.into_string())).collect());
    }
}
