//! Calls of the two tools: each starts, joins or takes up a round, and waits on it.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::Value;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::WAIT_TOOL;
use super::active_round::{ActiveRound, Channels};
use super::clients::UNLIMITED;
use super::elicit::{Elicitation, Prompt, Sent};
use super::replies::{self, Reply};
use super::request::{Purpose, Request};
use crate::answer::{Outcome, Status};
use crate::ask::{self, Asking, Context, HostSurface, OnLink, Place, Platform, consent};
use crate::form::{self, Form, Renderer};
use crate::round::{Participant, Round, RoundStore, lock};

/// Modern clients stop a call after ten forms. The eleventh goes with the next wait.
const MOST_FORMS: u32 = 10;

/// A call's wait for a round. With a modern client it spans the repeats of the call.
struct Wait {
    attended: Arc<ActiveRound>,
    _call: Participant,
    forms: u32,
}

pub struct Calls {
    platform: Platform,
    attended: Mutex<HashMap<String, Arc<ActiveRound>>>,
    /// By `requestState`: the waits whose form is with a modern client.
    paused: Mutex<HashMap<String, (Wait, Sent, Instant)>>,
    closing: CancellationToken,
}

impl Calls {
    pub fn new(platform: Platform) -> Self {
        Self { platform, attended: Mutex::default(), paused: Mutex::default(), closing: CancellationToken::new() }
    }

    /// The server is going. Its rounds stay open, for their tickets to take up after a restart.
    pub fn leave_all(&self) {
        self.closing.cancel();
        lock(&self.attended).values().for_each(|attended| attended.asking.leave());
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
            _ if tool == WAIT_TOOL => self.redeem(arguments["ticket"].as_str().unwrap_or_default(), request),
            _ => self.ask(arguments, request),
        };
        match wait {
            Ok(wait) => self.wait(wait, request).await,
            Err(reply) => *reply,
        }
    }

    fn ask(&self, call: &Value, request: &Request) -> Result<Wait, Box<Reply>> {
        let mut reading = form::read(&call.to_string(), request.settings.warn_at())
            .map_err(|invalid| Reply::Error(invalid.to_string()))?;
        self.check_someone_is_there(request)?;
        if request.settings.enabled.is_none() {
            consent::put_first(&mut reading.form);
        }
        if let Some(round) = RoundStore::default().joinable(&reading.form, &request.client.origin) {
            let wait = self.take_up(round, request);
            // A model that asks again has lost what it was told.
            wait.attended.command_given.store(false, Ordering::Relaxed);
            return Ok(wait);
        }
        let (context, channels) = self.context(&reading.form, request);
        let (asking, call) = Asking::start(reading, context);
        Ok(Wait { attended: self.attend(asking, channels), _call: call, forms: 0 })
    }

    fn check_someone_is_there(&self, request: &Request) -> Result<(), Box<Reply>> {
        let outcome = match request {
            _ if request.settings.enabled == Some(false) => ask::turned_off(),
            _ if request.client.headless => {
                Outcome::unanswered(Status::Unavailable, "This session has no user present.")
            }
            _ => return Ok(()),
        };
        Err(Reply::Outcome(outcome, None).into())
    }

    fn redeem(&self, ticket: &str, request: &Request) -> Result<Wait, Box<Reply>> {
        let round = RoundStore::default().open(replies::round_id(ticket)).map_err(|error| {
            Reply::Error(format!("ticket: {error} Send the ticket exactly as it was given, or ask again."))
        })?;
        if round.outcome().is_none() {
            self.check_someone_is_there(request)?;
        }
        Ok(self.take_up(round, request))
    }

    fn take_up(&self, round: Round, request: &Request) -> Wait {
        let call = round.wait_on();
        let known = lock(&self.attended).get(round.id()).cloned();
        let attended = known.unwrap_or_else(|| {
            let (context, channels) = self.context(round.form(), request);
            self.attend(Asking::resume(round, context), channels)
        });
        Wait { attended, _call: call, forms: 0 }
    }

    fn context(&self, form: &Form, request: &Request) -> (Context, Channels) {
        let Request { client, settings, purpose, .. } = request;
        let elicitation = Arc::new(Elicitation::new(request));
        // The built-in is a better form than the host's generic one.
        let wanted = *purpose != Purpose::BuiltIn || settings.renderer == Renderer::Elicitation;
        let host = (client.has_form && wanted).then(|| elicitation.clone() as Arc<dyn HostSurface>);
        let (tell_link, link) = watch::channel(None);
        let on_link: OnLink = Arc::new(move |link| drop(tell_link.send_replace(Some(link.to_owned()))));
        let context = Context {
            surfaces: ask::plan(form, settings.renderer, client.caller(settings), host),
            settings: settings.clone(),
            origin: client.origin.clone(),
            platform: self.platform.clone(),
            on_link: request.context.meta.get_progress_token().map(|_| on_link),
            can_wait_unseen: *purpose != Purpose::BuiltIn,
        };
        (context, Channels { elicitation, link })
    }

    fn attend(&self, asking: Asking, channels: Channels) -> Arc<ActiveRound> {
        let attended = Arc::new(ActiveRound::new(asking, channels));
        let mut all = lock(&self.attended);
        // A ticket finds these on the disk, if it ever comes.
        all.retain(|_, it| it.asking.round().outcome().is_none() || !it.asking.round().is_on_disk());
        all.insert(attended.asking.round().id().to_owned(), attended.clone());
        attended
    }

    async fn wait(&self, wait: Wait, request: &Request) -> Reply {
        let attended = wait.attended.clone();
        let round = attended.asking.round();
        let mut place = attended.asking.place();
        let unseen = async {
            place.wait_for(|place| *place == Place::Nowhere).await.is_ok() && !round.surface_status().borrow().shown
        };
        tokio::select! {
            biased;
            () = request.context.ct.cancelled() => {
                drop(wait);
                // With no other call waiting, only this function and the table hold it. Letting go cancels the wait.
                lock(&self.attended).retain(|id, it| id != round.id() || Arc::strong_count(it) > 2);
                Reply::Error("The call was cancelled.".into())
            }
            outcome = round.ended() => {
                lock(&self.attended).remove(round.id());
                Reply::Outcome(consent::settle(round, outcome), Some(round.clone()))
            }
            () = self.closing.cancelled() => {
                attended.asking.leave();
                replies::still_answering(round)
            }
            true = unseen, if !attended.command_given.load(Ordering::Relaxed) => {
                attended.command_given.store(true, Ordering::Relaxed);
                replies::not_opened(round, &self.platform)
            }
            prompt = attended.channels.elicitation.next_prompt(), if wait.forms < MOST_FORMS => self.pause(wait, prompt),
            () = attended.channels.elicitation.has_prompt(), if wait.forms >= MOST_FORMS => replies::still_answering(round),
            () = attended.time_is_up(request) => attended.after_a_wait(&self.platform),
            never = attended.send_progress(request) => match never {},
        }
    }

    fn pause(&self, wait: Wait, prompt: Prompt) -> Reply {
        let state = replies::ticket(wait.attended.asking.round());
        let (result, sent) = prompt.into_result(&state);
        let mut paused = lock(&self.paused);
        // A client that gives up a call while its form is open does not say so.
        paused.retain(|_, (_, _, since)| since.elapsed() < UNLIMITED);
        paused.insert(state, (Wait { forms: wait.forms + 1, ..wait }, sent, Instant::now()));
        Reply::Input(result)
    }
}
