//! The product's own question: whether agents may use the form at all.

use std::sync::Arc;

use super::{Choice, Form, Kind, Options, Question};
use crate::language::Language;

const ID: &str = "ask-user-more:consent";

pub fn consent_form() -> Arc<Form> {
    Arc::new(Form { questions: vec![question()], ..Form::default() })
}

fn question() -> Question {
    Question {
        id: ID.into(),
        header: t!("allow").into(),
        text: t!("let-your-agents-ask-you-questions").into(),
        description: t!("you-are-asked-once").into(),
        file: String::new(),
        placeholder: String::new(),
        required: true,
        when: None,
        kind: Kind::Confirm(Choice { options: Options::yes_and_no(), ..Choice::default() }),
    }
}

pub fn is_consent(question: &Question) -> bool {
    question.id == ID && Language::all().any(|language| *question == language.speak(self::question))
}
