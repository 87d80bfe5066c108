//! Calls of the two tools: each starts, joins or takes up a round, and waits on it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::Value;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::WAIT_TOOL;
use super::claude::Claude;
use super::clients::UNLIMITED;
use super::elicit::{Elicitation, Prompt, Sent};
use super::progress::Channels;
use super::replies::{self, Ended, Reply};
use super::request::{Purpose, Request};
use crate::answer::{Outcome, Status};
use crate::ask::active::{self, ActiveRounds};
use crate::ask::message::{self, Posting};
use crate::ask::{self, Context, HostSurface, OnLink, Platform, Whereabouts, ticket};
use crate::files;
use crate::form::{Form, Renderer};
use crate::round::{Life, Round, RoundStore, lock};

/// Modern clients stop a call after ten requests, of which one may be for their roots. A further form goes with the
/// next wait.
const MOST_FORMS: u32 = 9;

/// A call's wait for a round. With a modern client it spans the repeats of the call.
struct Wait {
    call: active::Wait<Channels>,
    forms: u32,
}

pub struct Calls {
    pub claude: Arc<Claude>,
    platform: Platform,
    active: ActiveRounds<Channels>,
    /// By `requestState`: the waits whose form is with a modern client.
    paused: Mutex<HashMap<String, (Wait, Sent, Instant)>>,
    closing: CancellationToken,
}

impl Calls {
    pub fn new(platform: Platform) -> Self {
        Self {
            claude: Arc::new(Claude::new(&platform)),
            platform,
            active: ActiveRounds::default(),
            paused: Mutex::default(),
            closing: CancellationToken::new(),
        }
    }

    /// The server is going. Its rounds stay open, for their tickets to take up after a restart.
    pub fn leave_all(&self) {
        self.closing.cancel();
        self.active.leave_all();
    }

    pub async fn serve(&self, tool: &str, arguments: &Value, request: &Request) -> Reply {
        let paused = request.state.as_ref().and_then(|state| lock(&self.paused).remove(state));
        let wait = match (paused, &request.state) {
            (Some((wait, sent, _)), _) => {
                sent.reply(&request.responses);
                Ok(wait)
            }
            // The server has been restarted while the client's form was open.
            (None, Some(state)) => self.redeem(state, request),
            _ if tool == WAIT_TOOL => match arguments["ticket"].as_str().unwrap_or_default() {
                ticket if arguments["withdraw"] == true || arguments["withdraw"] == "true" => {
                    self.withdraw(ticket, request)
                }
                ticket => self.redeem(ticket, request),
            },
            _ => self.ask(arguments, request),
        };
        match wait {
            Ok(wait) => self.wait(wait, request).await,
            Err(reply) => *reply,
        }
    }

    fn ask(&self, call: &Value, request: &Request) -> Result<Wait, Box<Reply>> {
        let reading = files::read_call_from(
            request.folder(),
            &call.to_string(),
            request.settings.warn_at(),
            &request.client.origin.project,
        )
        .map_err(|invalid| Reply::Error(invalid.to_string()))?;
        self.check_someone_is_there(request)?;
        let waits = reading.waits;
        if !waits {
            RoundStore::default().check_room().map_err(|error| Reply::Error(error.to_string()))?;
        }
        let call =
            self.active.ask(reading, &request.client.origin, &request.asker(), |form| self.context(form, request));
        match call.active.round() {
            round if !waits && round.life() == Life::Posted => {
                Err(replies::posted(round, Posting::ByAgent, request, &self.platform).into())
            }
            _ => Ok(Wait { call, forms: 0 }),
        }
    }

    fn check_someone_is_there(&self, request: &Request) -> Result<(), Box<Reply>> {
        let outcome = match request {
            _ if request.settings.enabled == Some(false) => ask::turned_off(),
            _ if request.client.headless => {
                Outcome::unanswered(Status::Unavailable, "This session has no user present.")
            }
            _ => return Ok(()),
        };
        Err(Reply::Outcome(outcome).into())
    }

    fn redeem(&self, ticket: &str, request: &Request) -> Result<Wait, Box<Reply>> {
        let round = round_of(ticket, request)?;
        if round.outcome().is_some() {
            self.active.remove(&round);
            return Err(Ended::reply(&round, ticket::is_refetch(ticket)).into());
        }
        self.check_someone_is_there(request)?;
        // Where the host lists a posted round, the person opens it when they choose.
        let reopens = !request.route_kind.lists_rounds();
        Ok(Wait { call: self.active.take_up(round, reopens, |form| self.context(form, request)), forms: 0 })
    }

    /// An answer that is there already is handed over all the same.
    fn withdraw(&self, ticket: &str, request: &Request) -> Result<Wait, Box<Reply>> {
        let round = round_of(ticket, request)?;
        if round.outcome().is_none() && round.withdraw(t!("withdrawn-by-agent")) {
            self.active.remove(&round);
            return Err(Reply::Text(message::WITHDRAWN.into()).into());
        }
        self.redeem(ticket, request)
    }

    fn context(&self, form: &Form, request: &Request) -> (Context, Channels) {
        let Request { client, settings, purpose, .. } = request;
        let elicitation = Arc::new(Elicitation::new(request, &self.platform));
        // The built-in is a better form than the host's generic one.
        let wanted = *purpose != Purpose::BuiltIn || settings.renderer == Renderer::Elicitation;
        let host = (client.has_form && wanted).then(|| elicitation.clone() as Arc<dyn HostSurface>);
        let (tell_link, link) = watch::channel(None);
        let on_link: OnLink = Arc::new(move |link| drop(tell_link.send_replace(Some(link.to_owned()))));
        let mut surfaces = ask::plan(form, settings.renderer, client.caller(settings), host);
        let mut on_link = request.context.meta.get_progress_token().map(|_| on_link);
        if Claude::serves(client) {
            self.claude.arrange(&mut surfaces, form, request);
            on_link = self.claude.on_link().or(on_link);
        }
        let context = Context {
            surfaces,
            settings: settings.clone(),
            origin: client.origin.clone(),
            asker: request.asker(),
            platform: self.platform.clone(),
            on_link,
            late_route: Some(request.late_route()),
            can_wait_unseen: *purpose != Purpose::BuiltIn,
            asks_consent: settings.enabled.is_none(),
        };
        (context, Channels { elicitation, link, told_of_silence: false.into() })
    }

    async fn wait(&self, wait: Wait, request: &Request) -> Reply {
        let active = wait.call.active.clone();
        let round = active.round();
        let mut place = active.asking.whereabouts();
        let unseen = async {
            place.wait_for(|place| *place == Whereabouts::Nowhere).await.is_ok()
                && !round.surface_status().borrow().shown
        };
        let posted = |why| replies::posted(round, why, request, &self.platform);
        let (mut life, was_posted) = (round.changes(), round.life() == Life::Posted);
        let left_for_later = async { life.wait_for(|life| *life == Life::Posted).await.is_ok() };
        let has_brought_reply = wait.forms > 0;
        let ended = async {
            round.ended().await;
            if has_brought_reply {
                active.extra.elicitation.reply_taken().await;
            }
        };
        tokio::select! {
            biased;
            () = request.context.ct.cancelled() => {
                self.active.cancel(wait.call);
                Reply::Error("The call was cancelled.".into())
            }
            () = ended => {
                self.active.remove(round);
                let ended = Ended::awaited(round);
                if ended.stops_agent {
                    self.claude.stop_after(request, round);
                }
                Reply::Ended(ended)
            }
            true = left_for_later, if !was_posted => posted(Posting::of_left_for_later(round)),
            () = self.closing.cancelled() => {
                active.asking.leave();
                replies::still_answering(round)
            }
            true = unseen, if !active.is_command_given() => {
                active.mark_command_given();
                match request.route_kind.wakes() && round.post() {
                    true => posted(Posting::NotOpened),
                    false => replies::not_opened(round, &self.platform),
                }
            }
            prompt = active.extra.elicitation.next_prompt(), if wait.forms < MOST_FORMS => self.pause(wait, prompt),
            () = active.extra.elicitation.has_prompt(), if wait.forms >= MOST_FORMS => replies::still_answering(round),
            () = active.time_is_up(request) => match request.route_kind.wakes() && round.post() {
                true => posted(Posting::OutOfTime),
                false => active.after_a_wait(&self.platform),
            },
            never = active.send_progress(request) => match never {},
        }
    }

    fn pause(&self, wait: Wait, prompt: Prompt) -> Reply {
        let state = ticket::ticket(wait.call.active.round());
        let (result, sent) = prompt.into_result(&state);
        let mut paused = lock(&self.paused);
        // A client that gives up a call while its form is open does not say so.
        paused.retain(|_, (_, _, since)| since.elapsed() < UNLIMITED);
        paused.insert(state, (Wait { forms: wait.forms + 1, ..wait }, sent, Instant::now()));
        Reply::Input(result)
    }
}

fn round_of(ticket: &str, request: &Request) -> Result<Round, Box<Reply>> {
    ticket::redeem(ticket, &request.client.origin).map_err(|error| Reply::Error(format!("ticket: {error}")).into())
}
