//! The entry points of the Claude Code plugin's PreToolUse hooks. They are tools that are not listed.
//!
//! A hook may wait all day, where a tool call is backgrounded after two minutes. So the hook does the waiting, for the
//! built-in `AskUserQuestion` and for our own tools. Whatever goes wrong, Claude Code carries on as if there were no hook.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::{Map, Value, json};

use super::WAIT_TOOL;
use super::calls::Calls;
use super::replies::Reply;
use super::request::{Purpose, Request};
use crate::answer::{Answer, Outcome, Status, format};
use crate::config::{Settings, in_claude_plugin};
use crate::form::{Renderer, from_json, label_as_read, tool};
use crate::round::lock;
use crate::web;

const BUILT_IN_HOOK: &str = "hook_builtin";
const OWN_TOOL_HOOK: &str = "hook_wait";
/// In the `_meta` of every call that the model makes, and of none that a hook makes.
const TOOL_USE_ID: &str = "claudecode/toolUseId";

/// The replies that hooks have collected, by the id of the tool use that is to hand each one back.
#[derive(Default)]
pub struct Hooks(Mutex<HashMap<String, Reply>>);

impl Hooks {
    pub fn take_reply(&self, request: &Request) -> Option<Reply> {
        lock(&self.0).remove(request.context.meta.0.0.get(TOOL_USE_ID)?.as_str()?)
    }

    /// Nothing, unless this is a hook's call. The arguments hold questions only: no answer is ever read from them.
    pub async fn serve(&self, name: &str, arguments: &Value, mut request: Request, calls: &Calls) -> Option<Reply> {
        let from_model = request.context.meta.0.0.contains_key(TOOL_USE_ID);
        if from_model || !request.client.is_claude_code() || !in_claude_plugin() {
            return None;
        }
        // A hook's objects arrive as strings of JSON.
        let input: Value = from_json(arguments["tool_input"].as_str()?).unwrap_or_default();
        match name {
            BUILT_IN_HOOK => {
                request.purpose = Purpose::BuiltIn;
                Some(built_in(input, &request, calls).await)
            }
            OWN_TOOL_HOOK => {
                request.purpose = Purpose::Hook;
                let allow = decision(json!({ "permissionDecision": "allow" }));
                let tool = if arguments["tool_name"].as_str()?.ends_with(WAIT_TOOL) { WAIT_TOOL } else { tool::NAME };
                if may_need_the_link(tool, &input, &request.settings) {
                    return Some(allow);
                }
                let id = arguments["tool_use_id"].as_str()?;
                let reply = calls.serve(tool, &input, &request).await;
                if matches!(reply, Reply::Input(_)) || request.context.ct.is_cancelled() {
                    return Some(reply);
                }
                lock(&self.0).insert(id.to_owned(), reply);
                Some(allow)
            }
            _ => None,
        }
    }
}

/// Where no browser can be started, the person gets the page's link as progress. A hook has no progress, so the call
/// itself must do the waiting.
fn may_need_the_link(tool: &str, input: &Value, settings: &Settings) -> bool {
    let named = settings.renderer == Renderer::Web || input["renderer"] == "web";
    (named || settings.page_port().is_some() || tool == WAIT_TOOL) && !web::can_open_browser()
}

fn decision(mut output: Value) -> Reply {
    output["hookEventName"] = "PreToolUse".into();
    Reply::Text(json!({ "hookSpecificOutput": output }).to_string())
}

async fn built_in(input: Value, request: &Request, calls: &Calls) -> Reply {
    let let_it_run = || Reply::Text("{}".into());
    if !request.settings.force {
        return let_it_run();
    }
    match calls.serve(tool::NAME, &json!({ "questions": input["questions"] }), request).await {
        Reply::Outcome(outcome, round) if outcome.status != Status::Unavailable => {
            round.inspect(|round| round.mark_delivered());
            decision(match outcome.was_sent() {
                true => answer_in_place(input, &outcome),
                false => json!({ "permissionDecision": "deny", "permissionDecisionReason": format(&outcome) }),
            })
        }
        form @ Reply::Input(_) => form,
        _ => let_it_run(),
    }
}

/// The built-in's own input with the person's answers in it, in place of any that the model put there.
fn answer_in_place(mut input: Value, outcome: &Outcome) -> Value {
    // The built-in has no place for what concerns the whole round, so that goes with its last question.
    let mut closing = Outcome { answers: Vec::new(), warnings: Vec::new(), ..outcome.clone() };
    closing.note = closing.note.map(|note| format!("On all questions: {note}"));
    let (mut answers, mut annotations) = (Map::new(), Map::new());
    let asked =
        input["questions"].as_array().into_iter().flatten().filter_map(|question| question["question"].as_str());
    for ((question, answer), number) in asked.zip(&outcome.answers).zip(1..) {
        let labels = answer.selected.iter().map(|pick| as_given(&input["questions"][number - 1], &pick.label));
        let said: Vec<_> = labels.chain(answer.text.as_deref()).collect();
        if !said.is_empty() {
            answers.insert(question.into(), said.join(", ").into());
        }
        let mut notes = notes(answer);
        notes.extend((number == outcome.answers.len()).then(|| format(&closing)).filter(|text| !text.is_empty()));
        if !notes.is_empty() {
            annotations.insert(question.into(), json!({ "notes": notes.join("\n") }));
        }
    }
    input["answers"] = answers.into();
    input["annotations"] = annotations.into();
    json!({ "permissionDecision": "allow", "updatedInput": input })
}

/// The label as the model wrote it, "(Recommended)" and all, so that the built-in knows it for an option.
fn as_given<'a>(question: &'a Value, label: &'a str) -> &'a str {
    let given = question["options"].as_array().into_iter().flatten().filter_map(|option| option["label"].as_str());
    given.into_iter().find(|given| label_as_read(given) == label).unwrap_or(label)
}

fn notes(answer: &Answer) -> Vec<String> {
    let on_options = answer.option_notes.iter().map(|noted| format!("On \"{}\": {}", noted.option.label, noted.note));
    answer.note.iter().cloned().chain(on_options).collect()
}
