//! The entry points of the Claude Code plugin's hooks. They are tools that are not listed.
//!
//! A hook may wait all day, where a tool call is backgrounded after two minutes. So the hook does the waiting, for the
//! built-in `AskUserQuestion` and for our own tools. Whatever goes wrong, Claude Code carries on as if there were no hook.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::built_in;
use super::link::Order;
use super::{Claude, FROM_MOD, Hooked, MOD_KEY, mailbox_of};
use crate::answer::{Status, format};
use crate::ask::message;
use crate::config::Settings;
use crate::form::{Renderer, from_json, tool};
use crate::inbox::history;
use crate::mcp::replies::{self, Reply};
use crate::mcp::request::{Purpose, Request};
use crate::mcp::{Calls, WAIT_TOOL};
use crate::round::{Round, RoundStore, Subagent, lock};
use crate::session::review;
use crate::web;

const BUILT_IN_HOOK: &str = "hook_builtin";
const OWN_TOOL_HOOK: &str = "hook_wait";
const RESULT_HOOK: &str = "hook_result";
const PROMPT_HOOK: &str = "hook_prompt";
const LEAVING_HOOK: &str = "hook_left";
const COMPACTION_HOOK: &str = "hook_compacted";

/// Claude Code moves a hook's context into a file from 10,000 characters on.
const LONGEST_CONTEXT: usize = 9_000;

const REMOTE: &str = "The user is on a remote client, where this form cannot open, so they have not seen the questions. \
    Ask them with the AskUserQuestion tool, or in chat.";

const UNDER_SDK: &str = "The user may not be at this machine, so no form was opened and they have not seen the questions. \
    Ask them with the AskUserQuestion tool instead. If you do not have that tool, make this call again.";

/// What a hook prints to let Claude Code carry on.
fn no_output() -> Reply {
    Reply::Text("{}".into())
}

fn output(event: &str, mut specific: Value) -> Value {
    specific["hookEventName"] = event.into();
    json!({ "hookSpecificOutput": specific })
}

fn decision(specific: Value) -> Value {
    output("PreToolUse", specific)
}

impl Claude {
    /// `None`, unless this is a hook's entry point. The arguments hold questions only: no answer is ever read from them.
    pub(super) async fn serve_hook(
        &self,
        name: &str,
        arguments: &Value,
        request: &mut Request,
        calls: &Calls,
    ) -> Option<Reply> {
        let text = |name: &str| arguments[name].as_str().unwrap_or_default();
        if name == LEAVING_HOOK {
            // Without the mod, nothing names the next conversation before its first prompt.
            if self.conversation.borrow().as_deref() == Some(text("session_id")) {
                *lock(&self.presence) = None;
            }
            return Some(no_output());
        }
        if name == RESULT_HOOK {
            let reason = lock(&self.stopping).get(text("tool_use_id")).cloned();
            let stop = |reason| Reply::Text(json!({ "continue": false, "stopReason": reason }).to_string());
            return Some(reason.map_or_else(no_output, stop));
        }
        self.follow_conversation(text("session_id"), text("transcript_path"));
        self.locate(request);
        request.tool_use = arguments["tool_use_id"].as_str().map(String::from);
        request.lead_in = self.lead_ins.take(text("tool_use_id")).unwrap_or_default();
        request.working_folder = Some(PathBuf::from(text("cwd"))).filter(|folder| folder.is_absolute());
        request.subagent = (!text("agent_id").is_empty()).then(|| {
            let task = self.tasks.take(text("tool_use_id")).filter(|task| !task.is_empty());
            Subagent { id: text("agent_id").into(), task: task.unwrap_or_else(|| text("agent_type").into()) }
        });
        // A hook's objects arrive as strings of JSON.
        let input = || Some(from_json::<Value>(arguments["tool_input"].as_str()?).unwrap_or_default());
        match name {
            BUILT_IN_HOOK => {
                request.purpose = Purpose::BuiltIn;
                Some(self.take_over_built_in(input()?, request, calls).await)
            }
            OWN_TOOL_HOOK => {
                request.purpose = Purpose::Hook;
                let tool = if arguments["tool_name"].as_str()?.ends_with(WAIT_TOOL) { WAIT_TOOL } else { tool::NAME };
                self.wait_for_own_tool(tool, &input()?, request, calls).await
            }
            PROMPT_HOOK => {
                if lock(&self.presence).is_none() {
                    self.announce(&request.client.origin.conversation);
                }
                lock(&self.stopping).clear();
                // Only the mod reports the end of a turn.
                self.release_hooked(|_| !self.has_mod());
                Some(undelivered_answers(request))
            }
            COMPACTION_HOOK => Some(earlier_answers(&request.client.origin.conversation)),
            _ => None,
        }
    }

    async fn wait_for_own_tool(&self, tool: &str, input: &Value, request: &Request, calls: &Calls) -> Option<Reply> {
        let mut printed = decision(json!({ "permissionDecision": "allow" }));
        if request.tool_use.as_ref()?.starts_with(FROM_MOD) && input.get(MOD_KEY).is_some() {
            return Some(Reply::Text(printed.to_string()));
        }
        let reply = match tool {
            tool::NAME if self.is_remote() => Some(Reply::Text(REMOTE.into())),
            tool::NAME if self.redirects(input, &request.settings) => Some(Reply::Text(UNDER_SDK.into())),
            _ if !self.has_mod() && may_need_the_link(tool, input, &request.settings) => None,
            _ => Some(calls.serve(tool, input, request).await),
        };
        let reply = match reply {
            Some(Reply::Input(_)) => return reply,
            _ if request.context.ct.is_cancelled() => return Some(no_output()),
            other => other,
        };
        // A turn that is ended says why by itself.
        if let Some(Reply::Ended(ended)) = &reply
            && !lock(&self.stopping).contains_key(request.tool_use.as_ref()?)
        {
            self.show_in_transcript(&ended.round.latest(), &mut printed);
        }
        let hooked =
            Hooked { subagent: request.subagent.clone(), working_folder: request.working_folder.clone(), reply };
        lock(&self.hooked).insert(request.tool_use.clone()?, hooked);
        Some(Reply::Text(printed.to_string()))
    }

    /// The transcript folds a call of our tool into one line, without its result.
    fn show_in_transcript(&self, round: &Round, printed: &mut Value) {
        let Some(outcome) = round.outcome().filter(|_| !round.is_delivered()) else { return };
        let words = review::in_brief(&outcome);
        if !self.has_mod() {
            printed["systemMessage"] = words.into();
            return;
        }
        for line in words.lines().filter(|line| !line.trim().is_empty()) {
            self.link.tell(Order::Log { text: line.into() });
        }
    }

    async fn take_over_built_in(&self, input: Value, request: &Request, calls: &Calls) -> Reply {
        if !request.settings.force || !self.is_at_terminal() {
            return no_output();
        }
        match calls.serve(tool::NAME, &json!({ "questions": input["questions"] }), request).await {
            Reply::Ended(ended) => {
                let outcome = ended.round.latest().outcome().filter(|outcome| outcome.status != Status::Unavailable);
                let Some(outcome) = outcome else { return no_output() };
                let claim = request.claim(&ended.round);
                let outcome = claim.as_ref().map_or(outcome, |claim| claim.outcome().clone());
                let printed = decision(match outcome.was_sent() {
                    true => built_in::answer_in_place(input, &outcome),
                    false => built_in::leave_unanswered(input, &format(&outcome)),
                });
                Reply::Carrying(printed.to_string(), claim.into_iter().collect())
            }
            Reply::Posted(text) => Reply::Text(decision(built_in::leave_unanswered(input, &text)).to_string()),
            form @ Reply::Input(_) => form,
            _ => no_output(),
        }
    }
}

/// Where no browser can be started, the person gets the page's link as progress. A hook has no progress, so without the
/// mod the call itself must do the waiting.
fn may_need_the_link(tool: &str, input: &Value, settings: &Settings) -> bool {
    let named = settings.renderer == Renderer::Web || input["renderer"] == "web";
    (named || settings.page_port().is_some() || tool == WAIT_TOOL) && !web::can_open_browser()
}

/// Answers that nothing could push go with the person's next prompt.
fn undelivered_answers(request: &Request) -> Reply {
    let mut mailbox = mailbox_of(&request.client.origin.conversation);
    let claims: Vec<_> = mailbox.claims(|_| true, &|handover| request.host_has(handover)).collect();
    if claims.is_empty() {
        return no_output();
    }
    let texts: Vec<_> =
        claims.iter().map(|claim| replies::late_answer(claim, LONGEST_CONTEXT / claims.len())).collect();
    let printed = output("UserPromptSubmit", json!({ "additionalContext": texts.join("\n\n") }));
    Reply::Carrying(printed.to_string(), claims)
}

fn earlier_answers(conversation: &str) -> Reply {
    let sent = history::correctable_in(&RoundStore::default(), conversation, "");
    let recap = message::recap(sent.into_iter().filter(|sent| sent.delivered).map(|sent| sent.outcome));
    let printed = recap.map(|text| output("SessionStart", json!({ "additionalContext": text })));
    printed.map_or_else(no_output, |printed| Reply::Text(printed.to_string()))
}
