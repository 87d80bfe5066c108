//! Reads the question or Review out: its heading, its options, and how to answer.

use super::Lines;
use crate::form::{Kind, Picking, QuestionIndex};
use crate::prompts::describe;
use crate::session::{Dialog, wording};
use crate::source::Status;

/// How many options are listed at a time.
const LISTED: usize = 20;

/// Where the person is, as far as that decides what is read out.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Position {
    visit: u64,
    dialog: Option<Dialog>,
    row: Option<usize>,
}

impl Lines {
    /// Reads out the place or the row that the person has come to, unless that has been done.
    pub(super) fn read_new_position(&mut self) {
        let session = &self.session;
        let now = Position { visit: session.visits(), dialog: session.dialog(), row: describe::row_position(session) };
        match (self.last_read.replace(now), session.question()) {
            (last, _) if last == Some(now) || session.is_over() => return,
            (Some(last), Some(question)) if Position { row: now.row, ..last } == now => self.read_row(question),
            _ => self.read_place(),
        }
        if self.session.dialog().is_none() && self.session.refusal().is_none() {
            self.ask_which_reading();
        }
    }

    pub fn read_again(&mut self) {
        self.last_read = None;
        self.read_new_position();
    }

    fn read_place(&mut self) {
        match self.session.dialog() {
            Some(Dialog::Cancel) => {
                self.say(&format!("{} {}", wording::CONFIRM_CANCEL, wording::WORK_NOT_SENT));
                return self.say("To cancel, type /cancel or press Ctrl+C again. Enter keeps answering.");
            }
            Some(Dialog::Explain) => {
                return self.say(&format!("{} This may be left empty. /again returns.", wording::WHAT_TO_EXPLAIN));
            }
            None => self.output.push('\n'),
        }
        if self.session.offer().is_some() {
            self.say(&format!("{}. Type /restore to get that back, or /afresh.", self.session.offer_in_words()));
        }
        self.say_all(describe::heading(&self.session, describe::FileAs::Content));
        self.read_version = self.session.version();
        if let Some(other) = describe::other_text(&self.session) {
            self.say(&format!("{other}\nType /restore to take that text, or /afresh to drop it."));
        }
        match self.session.question() {
            Some(question) if self.session.table(question).is_some() => self.introduce_table(question),
            Some(question) if self.list().is_none() => self.say(&self.invitation(question)),
            Some(_) => self.list_options(0),
            None => {
                self.say("Type 1 to send, 2 to ask for an explanation, 3 to cancel, or a note. /change 1 opens Q1.")
            }
        }
    }

    /// Repeats a line that is no answer yet, with its readings if it has two.
    pub(super) fn ask_which_reading(&mut self) {
        self.say(&describe::pending_line(&self.session));
        if let Some([first, second]) = describe::readings(&self.session) {
            self.say(&format!("a. {first}\nb. {second}\nType a or b."));
        }
    }

    /// Lists the options from this row on, or says why there are none, and then how to answer.
    pub(super) fn list_options(&mut self, from: usize) {
        let Some((question, list)) = self.session.question().zip(self.list()) else { return };
        let entry = self.session.draft().entry(question);
        let (mut lines, rows, mut listed) = (describe::list_state(list, entry), describe::listed(list), from);
        match list.status() {
            Some(Status::Asking | Status::Refused) => {
                lines.push("Type /load to agree. Otherwise nothing is sent; type your own answer, or /next.".into());
            }
            Some(Status::Loading) => lines = vec!["Loading.".into()],
            status => {
                lines.extend(matches!(status, Some(Status::Failed(_))).then(|| "Type /load to try again.".into()));
                let from = if from < rows.len() { from } else { 0 };
                for &position in rows.iter().skip(from).take(LISTED) {
                    let option = &list.options()[position];
                    let picked =
                        entry.place_of(option.index).map(|place| match self.session.form()[question].picking() {
                            Picking::InOrder => format!(" ({})", wording::ordinal(place)),
                            Picking::One | Picking::Several | Picking::OnePerRow | Picking::Nothing => {
                                " (picked)".into()
                            }
                        });
                    let marks = picked.unwrap_or_default() + if option.has_preview() { " (has a preview)" } else { "" };
                    lines.push(describe::option(list, position, &marks));
                }
                listed = rows.len().min(from + LISTED);
                let loaded = wording::option_count(list).filter(|_| list.has_more());
                let count = (listed < rows.len()).then(|| format!("{listed} of {}", rows.len())).or(loaded);
                lines.extend(
                    count.map(|count| format!("That is {count}. Type /more for more, or /find and some text.")),
                );
                lines.push(self.invitation(question));
            }
        }
        self.listed = (list.revision(), if list.is_filtered() && list.remote().is_some() { 0 } else { listed });
        self.say_all(lines);
    }

    /// How to answer.
    fn invitation(&self, index: QuestionIndex) -> String {
        let (question, entry) = (&self.session.form()[index], self.session.draft().entry(index));
        let has_numbers = self.list().is_some_and(|list| list.is_long() || list.is_numbered());
        let what = match (&question.kind, has_numbers) {
            (Kind::Field(_), _) if question.is_textarea() => "your answer, then a line with only a full stop",
            (Kind::Field(_), _) => "your answer",
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_), true) => "a number",
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_), false) => "an option's name",
            (Kind::Rank(..), true) => "the numbers in order",
            (Kind::Rank(..), false) => "the options' names in order, with commas between them",
            (Kind::Multi(..), true) if entry.has_answer() => "the numbers of all that you want",
            (Kind::Multi(..), true) => "the numbers",
            (Kind::Multi(..), false) => "the options' names, with commas between them",
        };
        let own = if self.list().is_some() && self.session.takes_text(index) { ", or your own answer" } else { "" };
        match entry.text.as_str() {
            _ if entry.has_unread_line() && self.list().is_some_and(|list| list.is_long()) => {
                format!("Type {what}{}. /find alone lists them all.", own.replace("your", "/own and your"))
            }
            _ if !entry.has_answer() => format!("Type {what}{own}."),
            text if question.is_textarea() => format!("So far: {text}\nType {what}."),
            "" => format!("Type {what}{own}. Enter keeps what is picked."),
            text => format!("Type {what}{own}. Enter keeps: {text}"),
        }
    }
}
