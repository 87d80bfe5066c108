//! The Claude Code plugin's side of the server: its hooks, and the mod that lends us the terminal and wakes the agent.

pub mod built_in;
mod hooks;
mod in_place;
mod link;
mod socket;
mod transcript;
mod waker;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use self::in_place::Terminal;
use self::link::{Link, Order};
pub use self::transcript::Transcript;
use super::WAIT_TOOL;
use super::clients::Client;
use super::pending::Pending;
use super::replies::Reply;
use super::request::{Request, RouteKind};
use crate::answer::Outcome;
use crate::ask::lead_in::{self, ChatMessage};
use crate::ask::{OnLink, Platform, Surface};
use crate::config::file::variable;
use crate::config::{Settings, in_claude_plugin};
use crate::form::{self, Form, Reading, Renderer, WarnAt};
use crate::round::{Asker, Listening, Mailbox, Presence, Round, RoundStore, Subagent, lock, mailbox_name};
use crate::session::review;

/// In the `_meta` of every call that the model or a mod makes, and of none that a hook makes.
const TOOL_USE_ID: &str = "claudecode/toolUseId";
/// Starts the id of a call that a mod makes.
const FROM_MOD: &str = "toolu_plugin_";
/// A mod can only call a listed tool. Ours calls the wait tool with this key, which it refuses to a model, to learn
/// where the server listens for it.
const MOD_KEY: &str = "mod";

const NOT_RUN: &str = "This was not run, because the user stopped you at your question before it.";

pub struct Claude {
    link: Arc<Link>,
    terminal: Arc<Terminal>,
    /// The conversation, which `/clear` and `/resume` change under a running server.
    conversation: watch::Sender<Option<String>>,
    /// Whether the last prompt came from a phone or the web. Only the mod can tell.
    last_prompt_is_remote: Mutex<Option<bool>>,
    /// Says that the conversation is open, so that its next prompt takes an answer along.
    presence: Mutex<Option<Presence>>,
    /// As Claude Code last named it. It may still be that of the conversation before.
    transcript_path: Mutex<PathBuf>,
    /// By the id of the tool use. A permission prompt may stand between the hook and its tool for any length of time.
    hooked: Mutex<HashMap<String, Hooked>>,
    /// What the agent wrote before a call, by the id of its tool use.
    lead_ins: Pending<String>,
    /// What a subagent is there for, by the id of its tool use.
    tasks: Pending<String>,
    /// By the id of the tool use after which the turn is to end: what the person is told of it.
    stopping: Mutex<HashMap<String, String>>,
    /// The last form that the model was told to put in the built-in.
    redirected: Mutex<Option<Form>>,
    address: Mutex<Option<socket::Address>>,
    waker: Mutex<Option<AbortOnDropHandle<()>>>,
}

/// What a hook leaves for the tool use that it has acted for.
struct Hooked {
    subagent: Option<Subagent>,
    working_folder: Option<PathBuf>,
    /// `None` if the tool has to do the waiting itself.
    reply: Option<Reply>,
}

/// What the mod says. `.claude-plugin/mod.js` is the other end.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    conversation: String,
    is_remote: bool,
    #[serde(default)]
    transcript: String,
    #[serde(default)]
    is_screen_reader: bool,
    #[serde(flatten)]
    event: Event,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    /// The mod has been loaded, and knows of no earlier order.
    Start,
    /// It waits for orders.
    Next,
    Done {
        id: u64,
        result: Value,
    },
    /// The model is about to ask.
    Call {
        id: String,
        messages: Vec<ChatMessage>,
        /// Of a subagent.
        task: Option<String>,
    },
    /// That tool use has its result. The mod learns whether to deny the calls that follow it.
    Called {
        id: String,
    },
    /// The mod is about to send a message that it has held. It learns whether the outcome is still owed.
    Held {
        round: String,
    },
    /// The turn of the main agent, or of this subagent, has ended.
    Turn {
        agent: Option<String>,
    },
    /// The person has taken the conversation back to before these tool uses and subagents.
    Rewind {
        removed: Vec<String>,
    },
    /// The conversation has been swapped.
    Conversation,
    /// The person has pressed the key that collapses the form. The mod learns whether that brings one back.
    Expand,
    /// The person has run `/questions`.
    Questions {
        words: String,
    },
}

fn is_under_sdk() -> bool {
    variable("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry == "sdk-ts" || entry == "sdk-py")
}

fn tool_use_id(request: &Request) -> Option<&str> {
    request.context.meta.0.0.get(TOOL_USE_ID)?.as_str()
}

fn mailbox_of(conversation: &str) -> Mailbox {
    RoundStore::default().mailbox(mailbox_name_of(conversation))
}

fn mailbox_name_of(conversation: &str) -> String {
    mailbox_name(&["claude", conversation])
}

fn withdraw_rewound(conversation: &str, removed: &[String]) {
    let is_removed = |asker: &Asker| {
        asker.call.iter().chain(asker.subagent.iter().map(|subagent| &subagent.id)).any(|id| removed.contains(id))
    };
    for round in RoundStore::default().asked_in(conversation, is_removed) {
        round.disown(t!("withdrawn-by-rewind"));
    }
}

impl Claude {
    pub fn new(platform: &Platform) -> Self {
        let link = Arc::new(Link::default());
        Self {
            terminal: Arc::new(Terminal::new(link.clone(), platform.program.clone())),
            link,
            conversation: watch::Sender::default(),
            last_prompt_is_remote: Mutex::default(),
            presence: Mutex::default(),
            transcript_path: Mutex::default(),
            hooked: Mutex::default(),
            tasks: Pending::default(),
            lead_ins: Pending::default(),
            stopping: Mutex::default(),
            redirected: Mutex::default(),
            address: Mutex::default(),
            waker: Mutex::default(),
        }
    }

    pub fn serves(client: &Client) -> bool {
        client.is_claude_code() && in_claude_plugin()
    }

    /// Takes the conversation that the server was started for, until a hook or the mod names one.
    pub fn start_in(&self, conversation: &str) {
        if self.conversation.borrow().is_none() {
            self.follow_conversation(conversation, "");
        }
    }

    fn follow_conversation(&self, id: &str, transcript: &str) {
        if !transcript.is_empty() {
            *lock(&self.transcript_path) = transcript.into();
        }
        let is_new = |known: &mut Option<String>| known.replace(id.to_owned()).as_deref() != Some(id);
        if !id.is_empty() && self.conversation.send_if_modified(is_new) {
            self.announce(id);
        }
    }

    fn announce(&self, conversation: &str) {
        *lock(&self.presence) = RoundStore::default().announce(&mailbox_name_of(conversation), Listening::NextPrompt);
    }

    fn transcript_of(&self, conversation: &str) -> Option<Transcript> {
        let path = lock(&self.transcript_path).clone();
        Transcript::at(Some(path).filter(|path| path.file_stem().is_some_and(|name| name == conversation))?)
    }

    /// A tool use of an agent that has stopped will not run. An answer that a hook has left for it goes as a message.
    fn release_hooked(&self, has_stopped: impl Fn(Option<&str>) -> bool) {
        for hooked in lock(&self.hooked).values_mut() {
            if let Some(Reply::Ended(ended)) = &mut hooked.reply
                && has_stopped(hooked.subagent.as_ref().map(|subagent| subagent.id.as_str()))
            {
                ended.call = None;
            }
        }
    }

    /// Has the turn end once this request's tool use has its result. A subagent is only told to stop: if its turn were
    /// ended, its parent would hear that it had completed, and go on.
    pub fn stop_after(&self, request: &Request, round: &Round) {
        if let (Some(id), None) = (&request.tool_use, &request.subagent) {
            let sent = round.outcome().filter(Outcome::was_sent);
            let words = sent.map_or_else(|| review::cancelled_in_words(round.form()), |it| review::in_brief(&it));
            lock(&self.stopping).insert(id.clone(), words);
        }
    }

    /// Says which conversation the request belongs to, and how a late answer would reach it.
    pub fn locate(&self, request: &mut Request) {
        if let Some(conversation) = &*self.conversation.borrow() {
            request.client.origin.conversation.clone_from(conversation);
            request.client.names_conversation = true;
        }
        request.mailbox = mailbox_name_of(&request.client.origin.conversation);
        request.transcript = self.transcript_of(&request.client.origin.conversation);
        request.route_kind =
            if self.has_mod() { RouteKind::Message { lists_rounds: true } } else { RouteKind::NextPrompt };
    }

    /// Whether the mod is there. It speaks only in a conversation with a terminal.
    fn has_mod(&self) -> bool {
        self.link.is_up()
    }

    /// Whether the person reads this conversation on another machine.
    pub fn is_remote(&self) -> bool {
        // The variable says only that a remote client is connected. The mod knows where the last prompt came from.
        let by_prompt = *lock(&self.last_prompt_is_remote);
        variable("CLAUDE_CODE_REMOTE").is_some_and(|it| it == "true")
            || by_prompt.unwrap_or_else(|| variable("CLAUDE_CODE_BRIDGE_SESSION_ID").is_some())
    }

    /// False under the Agent SDK, an editor's extension, the desktop app and remote control.
    fn is_at_terminal(&self) -> bool {
        variable("CLAUDE_CODE_ENTRYPOINT").is_none_or(|entry| entry == "cli") && !self.is_remote()
    }

    /// Adds Claude Code's own terminal before the surfaces that no setting names, and puts its own form last.
    pub fn arrange(&self, surfaces: &mut Vec<Surface>, form: &Form, request: &Request) {
        if !self.is_at_terminal() {
            return;
        }
        let named = form.renderer.filter(|named| *named != Renderer::Auto).unwrap_or(request.settings.renderer);
        let is_named = |surface: &&Surface| match surface {
            Surface::Host(_) => named == Renderer::Elicitation,
            Surface::Terminal => named == Renderer::Terminal,
            Surface::Web { .. } | Surface::Inbox { in_browser: true } => named == Renderer::Web,
            Surface::Inbox { .. } | Surface::Own { .. } => false,
        };
        let mut others = surfaces.split_off(surfaces.iter().take_while(is_named).count());
        let generic: Vec<_> = others.extract_if(.., |surface| matches!(surface, Surface::Host(_))).collect();
        if self.has_mod() {
            surfaces.push(Surface::Host(self.terminal.clone()));
        }
        surfaces.extend(others);
        surfaces.extend(generic);
    }

    /// Whether to send this call to the built-in question, which a host of the Agent SDK may show on a phone. Only the
    /// model can tell whether it has the built-in, so the same form is let through when it comes again.
    fn redirects(&self, call: &Value, settings: &Settings) -> bool {
        if !is_under_sdk() || settings.renderer != Renderer::Auto {
            return false;
        }
        let Ok(Reading { form, waits: true, .. }) = form::read(&call.to_string(), WarnAt::default()) else {
            return false;
        };
        let store = RoundStore::default();
        let has_place = form.renderer.is_some_and(|named| named != Renderer::Auto)
            || store.inbox_is_watched()
            || store.web_inbox_port().is_some();
        !has_place && lock(&self.redirected).replace(form.clone()) != Some(form)
    }

    /// Shows the page's link in the transcript, where the model does not see it.
    pub fn on_link(&self) -> Option<OnLink> {
        let link = self.has_mod().then(|| self.link.clone())?;
        Some(Arc::new(move |url| link.tell(Order::Log { text: t!("answer-at-link", link = url) })))
    }

    /// `None`, unless the call is from the mod or a hook, or a hook has collected its reply.
    pub async fn serve(
        self: &Arc<Self>,
        name: &str,
        arguments: &Value,
        request: &mut Request,
        calls: &super::Calls,
    ) -> Option<Reply> {
        match tool_use_id(request) {
            None => self.serve_hook(name, arguments, request, calls).await,
            Some(id) if id.starts_with(FROM_MOD) && name == WAIT_TOOL && arguments.get(MOD_KEY).is_some() => {
                let mut address = lock(&self.address);
                *address = address.take().or_else(|| socket::listen(self.clone()).ok());
                Some(Reply::Text(json!(*address).to_string()))
            }
            Some(id) => {
                let hooked = lock(&self.hooked).remove(id);
                request.tool_use = Some(id.to_owned());
                request.subagent.clone_from(&hooked.as_ref()?.subagent);
                request.working_folder.clone_from(&hooked.as_ref()?.working_folder);
                hooked?.reply
            }
        }
    }

    async fn serve_mod(self: &Arc<Self>, report: Report) -> Value {
        let Report { conversation, is_remote, transcript, is_screen_reader, event } = report;
        self.terminal.set_screen_reader(is_screen_reader);
        *lock(&self.last_prompt_is_remote) = Some(is_remote);
        self.follow_conversation(&conversation, &transcript);
        match event {
            Event::Start => {
                self.link.reset();
                *lock(&self.waker) = Some(AbortOnDropHandle::new(tokio::spawn(waker::run(self.clone()))));
            }
            Event::Next => return json!({ "orders": self.link.next_orders().await }),
            Event::Done { id, result } => self.link.settle(id, result),
            Event::Call { id, messages, task } => {
                self.lead_ins.put(id.clone(), lead_in::of(&messages));
                self.tasks.put(id, task.unwrap_or_default());
            }
            Event::Called { id } => return json!({ "text": lock(&self.stopping).contains_key(&id).then_some(NOT_RUN) }),
            Event::Held { round: id } => {
                let is_owed = |round: Round| round.latest().id() == id && !round.first().was_withdrawn();
                return json!({ "isOwed": RoundStore::default().open(&id).is_ok_and(is_owed) });
            }
            Event::Turn { agent } => self.release_hooked(|asker| asker == agent.as_deref()),
            Event::Rewind { removed } => withdraw_rewound(&conversation, &removed),
            Event::Conversation => {}
            Event::Expand => return json!({ "isTaken": self.terminal.expand(&conversation) }),
            Event::Questions { words } => return json!({ "text": self.terminal.open_questions(&conversation, &words) }),
        }
        json!({})
    }
}
