//! What a draft comes to: which questions are asked, which rules are broken, and the outcome.

use super::outcome::{is_blank, written};
use super::{Answer, AnswerState, Draft, Entry, Outcome, Status, diff};
use crate::form::{Expected, Input, Kind, OptionIndex, Picking, Question, QuestionIndex, number};

/// A broken rule, in words for the person.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("Question {}: {message}", question.number())]
pub struct BrokenRule {
    pub question: QuestionIndex,
    pub message: String,
}

impl Draft {
    /// Whether the question's `when` holds, and that of each question it depends on.
    pub fn is_asked(&self, question: QuestionIndex) -> bool {
        let questions = self.form();
        let first = questions[question].when.as_ref();
        std::iter::successors(first, |when| questions[when.question].when.as_ref()).all(|when| {
            let entry = self.entry(when.question);
            let met = |expected| meets(&questions[when.question], entry, expected);
            entry.has_answer() && (when.is.is_empty() || when.is.iter().any(met))
        })
    }

    /// The positions of the questions that are asked, as things stand.
    pub fn asked(&self) -> impl DoubleEndedIterator<Item = QuestionIndex> {
        self.form().indexes().filter(|&question| self.is_asked(question))
    }

    /// The next question that is asked.
    pub fn asked_after(&self, question: QuestionIndex) -> Option<QuestionIndex> {
        self.asked().find(|&later| later > question)
    }

    /// The rule that this question's answer breaks. A question that is not asked breaks none.
    pub fn broken_rule(&self, position: QuestionIndex) -> Option<String> {
        let (question, entry) = (&self.form()[position], self.entry(position));
        if !self.is_asked(position) {
            return None;
        }
        if !entry.has_answer() {
            return question.required.then(|| t!("this-question-needs-answer").into());
        }
        match &question.kind {
            Kind::Field(field) => field.input.problem(&entry.text),
            Kind::Confirm(_) | Kind::Single(_) => None,
            Kind::Rows(_) => match self.blank_rows(position).count() {
                count if count == 0 || !question.required => None,
                count => Some(t!("every-row-needs-answer", count)),
            },
            Kind::Multi(_, bounds) | Kind::Rank(_, bounds) => {
                let count = entry.picks.len() + usize::from(!is_blank(&entry.text));
                let bounds = bounds.describe().filter(|_| !bounds.contains(count))?;
                Some(match question.picking() == Picking::InOrder {
                    true => t!("rank-bounds-you-have-count", bounds, count),
                    false => t!("pick-bounds-you-have-count", bounds, count),
                })
            }
        }
    }

    pub fn state(&self, question: QuestionIndex) -> AnswerState {
        match self.entry(question) {
            _ if !self.is_asked(question) => AnswerState::Skipped,
            entry if !entry.has_answer() => AnswerState::Blank,
            entry if entry.touched => AnswerState::Answered,
            _ => AnswerState::Default,
        }
    }

    /// One question's answer, as it would be sent now.
    pub fn answer(&self, position: QuestionIndex) -> Answer {
        let question = &self.form()[position];
        let state = self.state(position);
        let nothing = Entry::default();
        let entry = if state == AnswerState::Skipped { &nothing } else { self.entry(position) };
        let text = question.field().map_or_else(|| entry.text.clone(), |field| field.input.normalized(&entry.text));
        let mut selected: Vec<_> = entry.picks.values().cloned().collect();
        let ranked = question.picking() == Picking::InOrder;
        if !ranked {
            selected.sort_by_key(|pick| pick.index);
        }
        let is_number = question.field().is_some_and(|field| matches!(field.input, Input::Number { .. }));
        let yes_or_no = selected.first().filter(|_| matches!(question.kind, Kind::Confirm(_)));
        Answer {
            confirmed: yes_or_no.map(|pick| pick.index == OptionIndex::YES),
            number: is_number.then(|| number(&text)).flatten(),
            id: question.id.clone(),
            question: question.text.clone(),
            state,
            selected,
            ranked,
            rows: if state == AnswerState::Skipped { Vec::new() } else { self.row_answers(position) },
            text: written(&text),
            diff: None,
            note: written(&entry.note),
            line_notes: entry.line_notes.iter().filter(|noted| !is_blank(&noted.note)).cloned().collect(),
            option_notes: entry.option_notes.values().filter(|noted| !is_blank(&noted.note)).cloned().collect(),
        }
    }

    /// The answers as they stand, broken rules or not: for a review, or to show an unsent draft.
    pub fn preview(&self) -> Outcome {
        Outcome {
            answers: self.form().indexes().map(|question| self.answer(question)).collect(),
            images: self.images().to_vec(),
            ..Outcome::unanswered(Status::Answered, self.note())
        }
    }

    /// Whether the outcome holds these answers, with this note.
    pub fn was_sent_as(&self, outcome: &Outcome) -> bool {
        let sent = Self::from_outcome(self.form().clone(), outcome);
        let said = |draft: &Self, question| {
            let mut answer = draft.answer(question);
            // Remote options are numbered as they load.
            answer.selected.iter_mut().for_each(|pick| pick.index = OptionIndex::default());
            answer.selected.sort_by(|one, other| {
                if answer.ranked { std::cmp::Ordering::Equal } else { one.label.cmp(&other.label) }
            });
            answer
        };
        outcome.was_sent()
            && sent.note().starts_with(self.note().trim_end())
            && self.form().indexes().all(|it| said(self, it) == said(&sent, it))
    }

    /// The answers as the agent gets them, broken rules or not. Finding the diffs costs too much to do at every key.
    pub fn outcome(&self, status: Status) -> Outcome {
        let mut outcome = Outcome { status, ..self.preview() };
        for (answer, question) in outcome.answers.iter_mut().zip(&self.form().questions) {
            let texts = question.field().zip(answer.text.as_ref());
            answer.diff = texts.and_then(|(field, text)| diff::if_shorter(&field.default, text));
        }
        outcome
    }

    /// The `elaborate` outcome. No rule stands in its way: the person may not be able to answer yet.
    pub fn to_explain(&self) -> Outcome {
        self.outcome(Status::Explain)
    }
}

fn meets(question: &Question, entry: &Entry, expected: &Expected) -> bool {
    match (expected, question.field()) {
        (Expected::Option(position), _) => {
            let option = OptionIndex::at(*position);
            entry.is_picked(option) || entry.rows.values().any(|row| row.pick == Some(option))
        }
        (Expected::Own, _) => !is_blank(&entry.text),
        (Expected::Text(text), Some(field)) => field.input.meets(text, &entry.text),
        (Expected::Text(text), None) => entry.picks.values().any(|pick| pick.value == *text || pick.is_labelled(text)),
    }
}
