//! The form as a series of pi's own dialogs: in RPC mode, where nothing can be drawn, and for the `plain` setting.

mod prompts;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use tokio_util::task::AbortOnDropHandle;

use crate::answer::{AnswerState, Draft, Outcome, TooLong};
use crate::config::Settings;
use crate::form::{Pick, clean_paste, quoted};
use crate::round::{DraftWriter, Round};
use crate::source::{Loader, Transport};
use crate::tui::{Arrival, GRACE, Wake};

/// A client that keeps sending what the rules refuse is not asked for ever.
const MOST_REFUSALS: u32 = 9;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Dialog {
    Select {
        title: String,
        options: Vec<String>,
    },
    Input {
        title: String,
        placeholder: String,
    },
    Editor {
        title: String,
        prefill: String,
    },
    /// Options are loading. Ask again after the next wake.
    Wait,
}

/// Each number is the position of a question.
#[derive(Clone, Debug, PartialEq)]
enum Step {
    /// Takes the lines that were meant for the prompt, until an empty one.
    Gate,
    Question(usize),
    OwnAnswer(usize),
    Note(usize),
    /// Asks which option a note is to be on.
    OptionToNote(usize),
    OptionNote(usize, Pick),
    Search(usize),
    Review,
    RoundNote,
    Reason,
    /// Asks before work is left unsent. It names the question to go back to, or none for Review.
    Leaving(Option<usize>),
}

/// What a row of a list does.
#[derive(Clone, Debug)]
enum Act {
    Go(Step),
    Pick(usize, Pick),
    Done(usize),
    Load(usize, fn(&Loader)),
    Send,
    Explain,
    Cancel,
}

pub struct Dialogs {
    draft: Draft,
    seat: DraftWriter,
    loaders: Vec<Option<Loader>>,
    step: Step,
    /// Until then even an empty line or an Esc at the gate was meant for the prompt.
    wary_until: Instant,
    stray: String,
    /// The rows of the list that was last shown.
    rows: Vec<(String, Act)>,
    skips_review: bool,
    /// Once the person has seen Review, finishing a question goes back there.
    reviewed: bool,
    /// Why the last reply was refused.
    problem: Option<String>,
    refusals: u32,
    _listener: AbortOnDropHandle<()>,
}

impl Dialogs {
    /// `wake` is called when the round changes or options arrive.
    pub fn new(
        round: Round,
        settings: &Settings,
        transport: &Arc<dyn Transport>,
        arrival: Arrival,
        wake: Wake,
    ) -> Self {
        let draft = round.draft();
        let loader = |question| {
            let wake = wake.clone();
            Loader::new(&draft, question, transport.clone(), &settings.remote_origins, move || wake())
        };
        let loaders = (0..round.form().questions.len()).map(loader).collect();
        Self {
            draft,
            seat: round.sit(),
            loaders,
            step: if arrival == Arrival::Asked { Step::Question(0) } else { Step::Gate },
            wary_until: Instant::now() + GRACE,
            stray: String::new(),
            rows: Vec::new(),
            skips_review: settings.review.is_skipped_in(round.form()),
            reviewed: false,
            problem: None,
            refusals: 0,
            _listener: round.on_change(move || wake()),
        }
    }

    /// Takes what the dialog gave, or nothing if it was dismissed.
    pub fn reply(&mut self, reply: Option<&str>) {
        self.problem = None;
        match reply {
            None | Some("") if self.step == Step::Gate && Instant::now() < self.wary_until => {}
            None => self.dismiss(),
            Some(text) if self.rows.is_empty() => {
                // An editor ends the last line for the person.
                if let Err(too_long) = self.write(text.strip_suffix('\n').unwrap_or(text)) {
                    self.problem = Some(too_long.to_string());
                }
            }
            // pi does not check a client's reply against the list.
            Some(text) => match self.rows.iter().find(|(label, _)| label == text) {
                Some((_, act)) => self.act(act.clone()),
                None => self.problem = Some(format!("{} is not in the list.", quoted(text))),
            },
        }
        self.seat.save(&self.draft);
        self.refusals = if self.problem.is_some() { self.refusals + 1 } else { 0 };
        if let Some(problem) = self.problem.as_ref().filter(|_| self.refusals > MOST_REFUSALS) {
            self.finish(Outcome::cancelled(&format!("The answers kept breaking a rule. {problem}")));
        }
    }

    /// A key in a dialog, which restarts the time limit.
    pub fn touch(&self) {
        self.seat.save(&self.draft);
    }

    /// What was meant for the prompt. It belongs in pi's editor once the form has closed.
    pub fn stray_typing(&self) -> &str {
        self.stray.trim_end_matches('\n')
    }

    fn finish(&self, outcome: Outcome) {
        self.seat.save(&self.draft);
        self.seat.finish(outcome);
    }

    fn dismiss(&mut self) {
        self.step = match self.step {
            Step::OwnAnswer(at) | Step::Search(at) | Step::OptionToNote(at) | Step::OptionNote(at, _) => {
                Step::Question(at)
            }
            Step::Note(question) => self.after_note(question),
            Step::RoundNote | Step::Reason => Step::Review,
            Step::Question(question) if self.draft.has_work() => Step::Leaving(Some(question)),
            Step::Review if self.draft.has_work() => Step::Leaving(None),
            Step::Gate | Step::Question(_) | Step::Review | Step::Leaving(_) => return self.act(Act::Cancel),
        };
    }

    fn after_note(&self, question: usize) -> Step {
        if self.reviewed { Step::Review } else { Step::Question(question) }
    }

    fn write(&mut self, text: &str) -> Result<(), TooLong> {
        match self.step {
            Step::Question(question) | Step::OwnAnswer(question) => {
                self.draft.set_text(question, text)?;
                self.step = Step::Question(question);
                match self.draft.form().questions[question].choice() {
                    Some(_) if self.draft.form().questions[question].is_multi() || text.trim().is_empty() => {}
                    _ => self.go_on(question),
                }
            }
            Step::Note(question) => {
                self.draft.set_note(question, text)?;
                self.step = self.after_note(question);
            }
            Step::OptionNote(question, ref option) => {
                self.draft.set_option_note(question, option.clone(), text)?;
                self.step = Step::Question(question);
            }
            Step::Search(question) => {
                self.loaders[question].iter().for_each(|loader| loader.search(text));
                self.step = Step::Question(question);
            }
            Step::RoundNote => {
                self.draft.set_round_note(text)?;
                self.step = Step::Review;
            }
            Step::Reason => self.finish(Outcome::cancelled(&clean_paste(text))),
            Step::Gate if text.is_empty() => self.step = Step::Question(0),
            Step::Gate => self.stray.extend([&*clean_paste(text), "\n"]),
            Step::OptionToNote(_) | Step::Review | Step::Leaving(_) => {}
        }
        Ok(())
    }

    fn act(&mut self, act: Act) {
        match act {
            Act::Go(step) => self.step = step,
            Act::Pick(question, pick) if self.draft.form().questions[question].is_multi() => {
                self.draft.toggle(question, pick)
            }
            Act::Pick(question, pick) => {
                self.draft.pick(question, pick);
                self.go_on(question);
            }
            Act::Done(question) => self.go_on(question),
            Act::Load(question, request) => self.loaders[question].iter().for_each(request),
            Act::Send => match self.draft.send() {
                Ok(outcome) => self.finish(outcome),
                Err(problem) => (self.step, self.problem) = (Step::Question(problem.question), Some(problem.message)),
            },
            Act::Explain => self.finish(self.draft.elaborate()),
            Act::Cancel => self.finish(Outcome::cancelled("")),
        }
    }

    fn go_on(&mut self, from: usize) {
        self.problem = self.draft.problem(from);
        if self.problem.is_some() {
            return;
        }
        // After Review only a follow-up of this question is news.
        let follows = |question: usize| self.draft.form().questions[question].when.is_some();
        let is_open = |question| !self.reviewed || (follows(question) && !self.draft.entry(question).has_answer());
        let next = self.draft.asked().find(|&question| question > from && is_open(question));
        match next {
            Some(question) => self.step = Step::Question(question),
            // One stray Enter must not send a blank or a default.
            None if self.skips_review && !self.reviewed && self.is_own_answer(from) => self.act(Act::Send),
            None => (self.step, self.reviewed) = (Step::Review, true),
        }
    }

    fn is_own_answer(&self, question: usize) -> bool {
        self.draft.state(question) == AnswerState::Answered
    }
}
