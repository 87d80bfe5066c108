//! One form in pi, from its request to what pi is to do with the outcome.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::closing::{Closing, Message, Opening};
use super::log::{Request, Source};
use super::{Conversation, Mail, events, mail, recovery};
use crate::answer::{Outcome, Status};
use crate::ask::message::Posting;
use crate::ask::{self, Asking, Context, HostSurface, Platform, Surface, ticket};
use crate::config::{Review, Settings};
use crate::form::{self, Form, Invalid, WarnAt};
use crate::prompts::Dialogs;
use crate::round::{Asker, Life, LoadError, Participant, Round, RoundStore};
use crate::session::{Cause, Session, Wake};
use crate::source::Transport;
use crate::tui::{Arrival, Bindings, Hosted, HostedOptions};

/// pi's footer, its spacer and one row of the transcript.
const PI_ROWS: u16 = 4;
/// The form leaves a third of the screen to the agent's message, unless that would make it lower than this.
const LEAST_HEIGHT: u16 = 12;

const TOO_LATE: &str = "That form is over. If the user has replied, their reply comes as a message.";
const CANNOT_POST: &str = ". So the questions cannot be posted: ask again without `later`.";

pub struct Flow {
    /// `None` for the product's own forms, and for a posted round. It is dropped before the views, or it would see them vanish and cancel.
    asked: Option<(Request, Asking, Participant)>,
    pub inline: Option<Hosted>,
    pub dialogs: Option<Dialogs>,
    round: Round,
    settings: Arc<Settings>,
    transport: Arc<dyn Transport>,
}

/// pi draws the form from its own thread, so this has only to last as long as the form does.
struct InPi;

impl HostSurface for InPi {
    fn show(&self, round: Round, stop: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async move {
            stop.run_until_cancelled(round.ended()).await;
            Ok(())
        })
    }
}

impl Flow {
    pub fn start(
        request: Request,
        conversation: &Conversation,
        transport: Arc<dyn Transport>,
    ) -> Result<Self, Invalid> {
        let mut settings = conversation.config().settings;
        if matches!(request.source, Source::Again | Source::Replay) {
            // The person has just called for this form.
            settings.notify.clear();
        }
        let settings = Arc::new(settings);
        let mut reading = form::read(&request.call, settings.warn_at())?;
        // A form that is asked again shows what it showed then, whatever has become of the files.
        reading.files = match request.round.as_ref().and_then(|id| RoundStore::default().open(id).ok()) {
            Some(earlier) if !earlier.files().is_empty() => earlier.files().clone(),
            _ => crate::files::load(&reading.form, &conversation.cwd)?,
        };
        if !matches!(request.source, Source::Tool | Source::Extension) {
            reading.warnings.clear();
        }
        reading.waits |= request.source != Source::Tool;
        let context = Context {
            settings: settings.clone(),
            origin: conversation.origin(),
            asker: Asker {
                call: request.tool_call_id.clone(),
                worktree: crate::round::Worktree::around(&conversation.cwd),
                takes_chat: request.source == Source::Tool,
                lead_in: ask::lead_in::of(&request.messages),
                ..Asker::default()
            },
            platform: Platform { program: Vec::new(), transport: transport.clone(), lend_terminal: None },
            surfaces: vec![Surface::Host(Arc::new(InPi))],
            on_link: None,
            can_wait_unseen: false,
            asks_consent: false,
            late_route: (request.source != Source::Extension).then(|| mail::route(conversation)),
        };
        let (asking, call) = recovery::attend(&request, reading, context);
        let round = asking.round().clone();
        Ok(Self { asked: Some((request, asking, call)), inline: None, dialogs: None, round, settings, transport })
    }

    /// One of the product's own forms, which nothing outside this process knows of.
    pub fn transient(call: &str, conversation: &Conversation, transport: Arc<dyn Transport>) -> Result<Self, Invalid> {
        let round = Round::transient(form::read(call, WarnAt::default())?.form);
        let settings = Arc::new(Settings { review: Review::Auto, ..conversation.config().settings });
        Ok(Self { asked: None, inline: None, dialogs: None, round, settings, transport })
    }

    /// A posted round that the person opens. Its outcome goes by the session's mail.
    pub fn of_posted(id: &str, conversation: &Conversation, transport: Arc<dyn Transport>) -> Result<Self, LoadError> {
        let (round, settings) = (RoundStore::default().open(id)?, Arc::new(conversation.config().settings));
        Ok(Self { asked: None, inline: None, dialogs: None, round, settings, transport })
    }

    /// The result of a call that opens no form, because it posts its questions or withdraws some. `None` for any other.
    pub fn at_once(
        request: Request,
        conversation: &Conversation,
        transport: Arc<dyn Transport>,
        mail: &mut Mail,
    ) -> Result<Option<Closing>, String> {
        #[derive(serde::Deserialize)]
        struct Withdrawal {
            withdraw: String,
        }
        if let Ok(Withdrawal { withdraw }) = form::from_json(&request.call) {
            let round =
                ticket::redeem(&withdraw, &conversation.origin()).map_err(|error| format!("withdraw: {error}"))?;
            let is_withdrawn = round.outcome().is_none() && round.withdraw(t!("withdrawn-by-agent"));
            return is_withdrawn.then(Closing::withdrawn).map(Some).ok_or_else(|| TOO_LATE.into());
        }
        if form::read(&request.call, WarnAt::default()).map_err(|invalid| invalid.to_string())?.waits {
            return Ok(None);
        }
        RoundStore::default().check_room().map_err(|error| error.to_string())?;
        let flow = Self::start(request, conversation, transport).map_err(|invalid| invalid.to_string())?;
        let Some((request, asking, _)) = flow.asked.filter(|_| flow.round.life() == Life::Posted) else {
            return Err(flow.round.storage_problem().unwrap_or_default() + CANNOT_POST);
        };
        let mut closing = Closing::posted(&flow.round, Posting::ByAgent);
        closing.entry = request.opened_entry(flow.round.id(), flow.round.form());
        mail.keep(asking);
        Ok(Some(closing))
    }

    /// The outcome of a call that nobody will see, as [`Self::close`] would give it.
    pub fn unseen(call: &str, turned_off: bool) -> Result<Closing, Invalid> {
        form::read(call, WarnAt::default())?;
        let unseen = || Outcome::unanswered(Status::Unavailable, "pi has no user to ask here.");
        let outcome = if turned_off { ask::turned_off() } else { unseen() };
        Ok(Closing::of(Some(&outcome)))
    }

    /// What to record and announce before the form is shown, and how to show it.
    pub fn opening(&self) -> Opening {
        let (round, request) = (&self.round, self.asked.as_ref().map(|(request, ..)| request));
        Opening {
            status: t!("question-waiting-summary", summary = round.form().summary()),
            plain: self.settings.plain,
            entry: request.and_then(|request| request.opened_entry(round.id(), round.form())),
            event: request.map(|request| events::started(request, round)),
        }
    }

    pub fn show_inline(&mut self, arrival: Arrival, keys: &Bindings, has_settings: bool, wake: Wake) {
        let (settings, transport) = (&*self.settings, self.transport.clone());
        let options = HostedOptions { settings, transport, wake, arrival, keys, has_settings };
        self.inline = Some(Hosted::new(self.round.clone(), options));
    }

    pub fn show_dialogs(&mut self, arrival: Arrival, wake: Wake) {
        let session = Session::new(self.round.clone(), &self.settings, Some(&self.transport), wake);
        self.dialogs = Some(Dialogs::new(session, arrival != Arrival::Asked));
    }

    /// How many of the terminal's rows the form may take. pi would clip a taller one, or clear the scrollback.
    pub fn height(form: &Form, rows: u16) -> u16 {
        // A table is read as a whole, so its rows come on top.
        let table_rows = form.questions.iter().filter_map(|it| Some(it.table()?.rows.len() as u16)).max().unwrap_or(0);
        (rows - rows / 3).max(LEAST_HEIGHT + table_rows).min(rows.saturating_sub(PI_ROWS)).max(1)
    }

    pub fn is_over(&self) -> bool {
        let has_ended =
            self.round.outcome().is_some() || self.dialogs.as_ref().is_some_and(|it| it.session().is_over());
        self.inline.as_ref().map_or(has_ended, Hosted::is_done)
    }

    pub fn fail(&self, why: &str) {
        self.round.fail(why);
    }

    /// Takes another extension's `submit` event, and gives the `submit-result`.
    pub fn submit(flow: Option<&Self>, payload: &str) -> events::SubmitResult {
        events::submit(flow.map(|flow| &flow.round), payload)
    }

    /// What was typed for the prompt, and the notes on one of the product's own forms, which no model reads.
    fn for_the_editor(&self, outcome: Option<&Outcome>) -> String {
        let stray = self.inline.as_ref().map(Hosted::stray_typing).or(self.dialogs.as_ref().map(Dialogs::stray_typing));
        let unread =
            outcome.filter(|_| self.asked.is_none() && !self.round.is_on_disk()).into_iter().flat_map(Outcome::notes);
        stray.into_iter().chain(unread).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Says what to record, announce and send. Without an outcome the form was aborted, and its draft stays on disk.
    pub fn close(mut self, mail: Option<&mut Mail>) -> Closing {
        if let Some(dialogs) = &mut self.dialogs {
            dialogs.refresh();
        }
        let (round, outcome) = (&self.round, self.round.outcome());
        let session = self.inline.as_ref().map(Hosted::session).or(self.dialogs.as_ref().map(Dialogs::session));
        let ending = session.and_then(Session::ending).filter(|ending| !ending.is_as_meant());
        let is_left_for_later = session.and_then(Session::ending).is_some_and(|ending| ending.cause == Cause::Later);
        let outcome = outcome.filter(|_| !is_left_for_later);
        // An inbox may have corrected the answers already, and then those are the ones that are claimed.
        let outcome = outcome.map(|own| round.latest().outcome().filter(|_| round.corrects().is_none()).unwrap_or(own));
        let mut closing = if is_left_for_later {
            Closing::posted(round, Posting::of_left_for_later(round))
        } else {
            Closing::of(outcome.as_ref())
        };
        closing.notice =
            ending.map(|it| it.notice()).map(|it| format!("{}\n{}", it.message, it.text).trim_end().to_owned());
        closing.stray = self.for_the_editor(outcome.as_ref());
        let Some((request, asking, _call)) = self.asked else { return closing };
        closing.event = Some(events::completed(&request, round, outcome.as_ref()));
        if is_left_for_later || outcome.is_some() {
            closing.entry = request.closed_entry(round.id(), outcome.as_ref());
        }
        let claim = outcome.as_ref().and_then(|_| round.claim());
        closing.message = claim.as_ref().and_then(|claim| Message::of(&request, claim));
        // What pi is to write in its session counts as delivered once it has.
        let key = match request.source {
            Source::Tool => request.tool_call_id,
            _ => closing.message.as_ref().and(claim.as_ref()).map(|claim| claim.round().id().to_owned()),
        };
        match (mail, claim, key) {
            (Some(mail), None, _) if is_left_for_later => mail.keep(asking),
            (Some(mail), Some(claim), Some(key)) => mail.hand_over(key, claim),
            (_, Some(claim), _) => claim.confirm(),
            (_, None, _) => asking.cancel_wait(),
        }
        closing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_leaves_room_for_pi_and_for_the_agents_message() {
        assert_eq!([1, 10, 16, 24, 60].map(|rows| Flow::height(&Form::default(), rows)), [1, 6, 12, 16, 40]);
    }
}
