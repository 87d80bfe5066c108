//! The intents for what a person says in the same way in typed lines and in dialogs.

use std::time::Instant;

use crate::form::QuestionIndex;
use crate::session::{Intent, Load, Place, Session, Stop, Target};

/// Goes on with the answer that the question or the row has.
pub fn go_on() -> Intent {
    Intent::Line(String::new())
}

pub fn focus(question: QuestionIndex, stop: Stop) -> Intent {
    Intent::Focus(Target::new(Place::Question(question), stop))
}

/// Opens a question, to return to Review afterwards.
pub fn change(question: QuestionIndex) -> [Intent; 2] {
    [Intent::Focus(Target::new(Place::Review, Stop::Answer(question))), Intent::Enter]
}

/// Agrees to load remote options, or tries again.
pub fn load(question: QuestionIndex) -> [Intent; 2] {
    [Intent::Load(question, Load::Agree), Intent::Load(question, Load::Retry)]
}

/// Goes on from a line that has two readings, once one of them is in force. Returns a sentence that says which.
/// If the question cannot be left, the session has the refusal.
pub fn go_on_from_reading(session: &mut Session) -> Option<String> {
    let question = session.question()?;
    let side = session.line(question)?.taken()?;
    let said = t!("taken-as-reading", reading = session.line_in_words(question).get(side as usize)?);
    session.input(go_on(), Instant::now());
    Some(said)
}
