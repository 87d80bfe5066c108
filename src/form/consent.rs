//! The product's own question: whether agents may use the form at all.

use std::sync::{Arc, LazyLock};

use super::{Choice, Form, Kind, Options, Question};

const ID: &str = "ask-user-more:consent";

pub static CONSENT_FORM: LazyLock<Arc<Form>> = LazyLock::new(|| {
    let question = Question {
        id: ID.into(),
        header: "Allow".into(),
        text: "Let your agents ask you questions through ask-user-more?".into(),
        description: "You are asked once. Drafts stay on this machine, and only what you send goes to the agent."
            .into(),
        file: String::new(),
        placeholder: String::new(),
        required: true,
        when: None,
        kind: Kind::Confirm(Choice { options: Options::yes_and_no(), ..Choice::default() }),
    };
    Arc::new(Form { questions: vec![question], ..Form::default() })
});

pub fn is_consent(question: &Question) -> bool {
    *question == CONSENT_FORM.questions[0]
}
