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
                self.say(&format!("{} {}", t!("cancel-without-answering"), t!("none-of-your-answers-will-be-sent")));
                return self.say(t!("how-to-cancel"));
            }
            Some(Dialog::Explain) => {
                return self.say(&format!("{} {}", t!("ask-what-to-explain"), t!("may-be-empty-again-returns")));
            }
            None => self.output.push('\n'),
        }
        if self.session.offer().is_some() {
            self.say(&t!("type-restore-for-offer", offer = self.session.offer_in_words()));
        }
        self.say_all(describe::heading(&self.session, describe::FileAs::Content));
        self.read_version = self.session.version();
        if let Some(other) = describe::other_text(&self.session) {
            self.say(&format!("{other}\n{}", t!("type-restore-to-take-that-text")));
        }
        match self.session.question() {
            Some(question) if self.session.table(question).is_some() => self.introduce_table(question),
            Some(question) if self.list().is_none() => self.say(&self.invitation(question)),
            Some(_) => self.list_options(0),
            None if self.session.round().takes_notes() => self.say(t!("how-to-review")),
            None => self.say(t!("how-to-review-without-notes")),
        }
    }

    /// Repeats a line that is no answer yet, with its readings if it has two.
    pub(super) fn ask_which_reading(&mut self) {
        self.say(&describe::pending_line(&self.session));
        if let Some([first, second]) = describe::readings(&self.session) {
            self.say(&format!("a. {first}\nb. {second}\n{}", t!("type-a-or-b")));
        }
    }

    /// Lists the options from this row on, or says why there are none, and then how to answer.
    pub(super) fn list_options(&mut self, from: usize) {
        let Some((question, list)) = self.session.question().zip(self.list()) else { return };
        let entry = self.session.draft().entry(question);
        let (mut lines, rows, mut listed) = (describe::list_state(list, entry), describe::listed(list), from);
        match list.status() {
            Some(Status::Asking | Status::Refused) => {
                lines.push(t!("type-load-to-agree").into());
            }
            Some(Status::Loading) => lines = vec![t!("loading-sentence").into()],
            status => {
                lines.extend(matches!(status, Some(Status::Failed(_))).then(|| t!("type-load-to-try-again").into()));
                let from = if from < rows.len() { from } else { 0 };
                for &position in rows.iter().skip(from).take(LISTED) {
                    let option = &list.options()[position];
                    let picked =
                        entry.place_of(option.index).map(|place| match self.session.form()[question].picking() {
                            Picking::InOrder => format!(" ({})", wording::ordinal(place)),
                            Picking::One | Picking::Several | Picking::OnePerRow | Picking::Nothing => {
                                format!(" {}", t!("mark-picked"))
                            }
                        });
                    let marks = picked.unwrap_or_default()
                        + &if option.has_preview() { format!(" {}", t!("has-preview")) } else { String::new() };
                    lines.push(describe::option(list, position, &marks));
                }
                listed = rows.len().min(from + LISTED);
                let loaded = wording::option_count(list).filter(|_| list.has_more());
                let count = (listed < rows.len())
                    .then(|| t!("number-of-total", number = listed, total = rows.len()))
                    .or(loaded);
                lines.extend(count.map(|listed| t!("that-is-listed", listed)));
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
            (Kind::Field(_), _) if question.is_textarea() => t!("what-long-answer"),
            (Kind::Field(_), _) => t!("what-answer"),
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_), true) => t!("what-number"),
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_), false) => t!("what-name"),
            (Kind::Rank(..), true) => t!("what-numbers-in-order"),
            (Kind::Rank(..), false) => t!("what-names-in-order"),
            (Kind::Multi(..), true) if entry.has_answer() => t!("what-all-numbers"),
            (Kind::Multi(..), true) => t!("what-numbers"),
            (Kind::Multi(..), false) => t!("what-names"),
        };
        let takes_own = self.list().is_some() && self.session.takes_text(index);
        let ask = if takes_own { t!("type-what-or-your-own-answer", what) } else { t!("type-what", what) };
        match entry.text.as_str() {
            _ if entry.has_unread_line() && self.list().is_some_and(|list| list.is_long()) => {
                let ask = if takes_own { t!("type-what-or-own-command", what) } else { ask };
                format!("{ask} {}", t!("find-alone-lists-them-all"))
            }
            _ if !entry.has_answer() => ask,
            text if question.is_textarea() => format!("{}\n{ask}", t!("so-far-text", text)),
            "" => format!("{ask} {}", t!("enter-keeps-what-is-picked")),
            text => format!("{ask} {}", t!("enter-keeps-text", text)),
        }
    }
}
