//! Finds the sent answers that the person wants to change, and lets them choose where several fit.

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::Failure;
use crate::ask::Platform;
use crate::config::Settings;
use crate::form::{self, WarnAt, one_line, shortened};
use crate::inbox::{history, wording};
use crate::round::{Round, Sent};
use crate::tui;

/// Words find the older ones.
const MOST_LISTED: usize = 200;
const ANSWER_CHARACTERS: usize = 100;

/// The id of the round that the person picks from these, which are newest first. `None` if they pick none.
pub async fn choose(
    all: &[Sent],
    settings: &Settings,
    platform: &Platform,
    is_borrowed: bool,
) -> Result<Option<String>, Failure> {
    let option = |sent: &Sent| {
        let answers: Vec<_> = history::rows(sent).map(|row| row.answer).filter(|it| !it.is_empty()).collect();
        // Labels have to differ, also for one question that was asked twice.
        let label = format!("{} · {}", history::heading(sent), &sent.id[sent.id.len().saturating_sub(4)..]);
        let said = shortened(&one_line(&answers.join("; ")), ANSWER_CHARACTERS);
        json!({ "label": label, "value": sent.id, "description": format!("{said} · {}", wording::ago(sent.time)) })
    };
    let options: Vec<_> = all.iter().take(MOST_LISTED).map(option).collect();
    let call = json!({ "question": t!("which-answer-do-you-want-to-change"), "options": options, "allowOther": false });
    let round =
        Round::transient_for_value(form::read(&call.to_string(), WarnAt::default()).map_err(Failure::new)?.form);
    let options = tui::Options {
        settings: settings.clone(),
        transport: platform.transport.clone(),
        arrival: tui::Arrival::Asked,
        fill: is_borrowed,
        caption: None,
        stop: CancellationToken::new(),
        pane: None,
        is_borrowed,
    };
    tui::run(round.clone(), options).await.map_err(Failure::new)?;
    Ok(round.outcome().and_then(|outcome| Some(outcome.answers.first()?.selected.first()?.value.clone())))
}
