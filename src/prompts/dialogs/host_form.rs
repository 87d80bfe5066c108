//! What the dialogs need in an MCP client's own form, where a menu drops letters and a reply may outlive the server.

use std::time::Instant;

use super::{Choice, Dialogs, Host, SideDialog};
use crate::answer::{AnswerState, Status};
use crate::form::{OptionIndex, QuestionIndex, shortened};
use crate::prompts::intents;
use crate::session::{Intent, Place, Problem, Session, Slot, Stop, Target, review};

const LABEL_CHARACTERS: usize = 40;
const REVIEW: &str = "review";
/// The end of the name of a dialog that takes a text beside the answer.
const SIDE_TEXT: &str = "text";

impl Dialogs {
    /// The round is not told that the form is on show, since only a reply proves that.
    pub fn in_host_form(session: Session) -> Self {
        Self::of(session, Host::Form)
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The row that the menu is to start on, which is the one that words and Enter take. It leads to a field for those
    /// words, and goes on only with an answer of the person's. It never sends: the 2 of "24 hours" has picked an option,
    /// and the Enter after it arrives at Review.
    pub fn starting_row(&self) -> usize {
        let draft = self.session.draft();
        let is_answered = |question| draft.state(question) == AnswerState::Answered;
        let row = |fits: fn(&Choice) -> bool| self.rows.iter().position(|(_, choice)| fits(choice));
        let going_on = || row(|it| matches!(it, Choice::Run(intents) if matches!(intents[..], [Intent::Line(_)])));
        let typing = || {
            row(|it| matches!(it, Choice::Open(SideDialog::Line(_) | SideDialog::Write(Slot::Line(_) | Slot::Text(_)))))
        };
        let found = match self.question_on_show() {
            Some(question)
                if is_answered(question)
                    && self.session.table(question).is_none()
                    && self.session.obstacle(question).is_none() =>
            {
                going_on()
            }
            Some(_) => typing().or_else(going_on),
            None if self.side_dialog.is_some() => None,
            None => row(|it| match it {
                Choice::Run(intents) => matches!(intents[..], [Intent::Focus(Target { stop: Stop::Answer(_), .. }), _]),
                Choice::Open(dialog) => *dialog == SideDialog::QuestionToChange,
            }),
        };
        found.unwrap_or_default()
    }

    /// A few words on what the dialog asks for. `names_question`: they must do without the dialog's title.
    pub fn label(&self, names_question: bool) -> String {
        let question = self.question_on_show().map(|question| &self.session.form()[question]);
        match (question, self.side_dialog) {
            (Some(question), _) if names_question || !question.header.is_empty() => {
                shortened(&review::AnswerRow::title_of(question), LABEL_CHARACTERS)
            }
            (Some(_), _) => t!("your-answer").into(),
            (None, Some(SideDialog::Line(_))) => t!("number-or-own-words").into(),
            (None, _) if self.rows.is_empty() => t!("your-words").into(),
            (None, _) => t!("next-step").into(),
        }
    }

    /// Whether dismissing the dialog leads back to the question or to Review.
    pub fn can_go_back(&self) -> bool {
        self.side_dialog.map_or(self.session.dialog().is_some(), |dialog| dialog != SideDialog::Offer)
    }

    /// Tells the dialog from others: `q2`, `q2_row3`, `q2_text` or `review`.
    pub fn name(&self) -> String {
        let place = name_of(self.session.place());
        let row = self.question_on_show().and_then(|question| self.session.table(question));
        match (row, self.side_dialog.is_some() || self.session.dialog().is_some()) {
            (Some((_, table)), _) => format!("{place}_row{}", table.row() + 1),
            (None, false) => place,
            (None, true) if self.rows.is_empty() => format!("{place}_{SIDE_TEXT}"),
            (None, true) => format!("{place}_menu"),
        }
    }

    /// Goes to where an earlier server showed the dialog of this name, and says whether that dialog comes next. If it was
    /// opened over that place, its `reply` is kept as the note there.
    pub fn resume(&mut self, name: &str, reply: &str) -> bool {
        let (start, end) = name.split_once('_').unwrap_or((name, ""));
        let is_named = |place: &Place| name_of(*place) == start;
        let found = self.session.draft().asked().map(Place::Question).chain([Place::Review]).find(is_named);
        let Some(place) = found else { return false };
        let row = end.strip_prefix("row").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        self.session.show();
        self.run([row.map_or(Intent::Go(place), |row| Intent::Focus(Target::new(place, Stop::Row(row))))]);
        if end == SIDE_TEXT {
            self.run([Intent::AddLine(place.question().map_or(Slot::RoundNote, Slot::Note), reply.into())]);
        }
        self.name() == name
    }

    /// Takes the row of the menu at this position.
    pub fn choose(&mut self, row: usize) {
        // Review has shown every answer.
        if self.session.place() == Place::Review {
            for question in self.session.draft().asked().collect::<Vec<_>>() {
                self.session.input(Intent::Returned(question), Instant::now());
            }
        }
        self.carry_out(self.rows[row].1.clone());
    }

    /// Takes what was typed in a row that the client has added to the menu.
    pub fn type_at_menu(&mut self, text: &str) {
        let note = self.session.question().map_or(Slot::RoundNote, Slot::Note);
        match self.question_on_show() {
            _ if text.trim().is_empty() => self.problem = Some(Problem::NoSuchOption.to_string()),
            Some(_) => self.run([Intent::Line(text.into())]),
            None => self.run([Intent::AddLine(note, text.into())]),
        }
    }

    /// Takes all ticks of a multi-select at once, and what was typed in a row that the client has added.
    pub fn tick(&mut self, question: QuestionIndex, ticks: Vec<OptionIndex>, typed: String, goes_on: bool) {
        let slot = if self.session.takes_text(question) { Slot::Text(question) } else { Slot::Note(question) };
        let typed = (!typed.is_empty()).then_some(Intent::AddLine(slot, typed));
        self.run([Intent::SetPicks(question, ticks)].into_iter().chain(typed).chain(goes_on.then(intents::go_on)));
    }

    /// The same dialog comes again, and says why.
    pub fn ignore_key(&mut self) {
        self.problem = Some(Problem::TooSoon.to_string());
    }

    /// How the person has asked to send the answers, if that was the last thing that they did.
    pub fn sent_as(&self) -> Option<Status> {
        self.sent_as
    }
}

fn name_of(place: Place) -> String {
    place.question().map_or_else(|| REVIEW.into(), |question| format!("q{}", question.number()))
}
