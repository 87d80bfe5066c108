//! One form in pi, from its request to what pi is to do with the outcome.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::closing::{Closing, Message, Opening};
use super::session::{Request, Source};
use super::{Place, events};
use crate::answer::{Draft, Outcome, Status};
use crate::ask::{self, Asking, Context, HostSurface, Platform, Surface};
use crate::config::{Review, Settings};
use crate::form::{self, Form, Invalid, Reading, WarnAt};
use crate::prompts::Dialogs;
use crate::round::{Life, Origin, Round, RoundStore};
use crate::session::{Session, Wake};
use crate::source::Transport;
use crate::tui::{Arrival, Bindings, Hosted, HostedOptions};

/// pi's footer, its spacer and one row of the transcript.
const PI_ROWS: u16 = 4;
/// The form leaves a third of the screen to the agent's message, unless that would make it lower than this.
const LEAST_HEIGHT: u16 = 12;

pub struct Flow {
    /// Nothing for the product's own forms. It is dropped before the views, or it would see them vanish and cancel.
    asked: Option<(Request, Asking)>,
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
    pub fn start(request: Request, place: &Place, transport: Arc<dyn Transport>) -> Result<Self, Invalid> {
        let mut settings = place.config().settings;
        if matches!(request.source, Source::Again | Source::Replay) {
            // The person has just called for this form.
            settings.notify.clear();
        }
        let settings = Arc::new(settings);
        let mut reading = form::read(&request.call, settings.warn_at())?;
        // A form that is asked again shows what it showed then, whatever has become of the files.
        reading.files = match request.round.as_ref().and_then(|id| RoundStore::default().open(id).ok()) {
            Some(earlier) if !earlier.files().is_empty() => earlier.files().clone(),
            _ => crate::files::load(&reading.form, &place.cwd)?,
        };
        if !matches!(request.source, Source::Tool | Source::Extension) {
            reading.warnings.clear();
        }
        let context = Context {
            settings: settings.clone(),
            origin: Origin { project: place.cwd.clone(), host: "pi".into(), session: place.session.clone() },
            platform: Platform { program: Vec::new(), transport: transport.clone(), lend_terminal: None },
            surfaces: vec![Surface::Host(Arc::new(InPi))],
            on_link: None,
            can_wait_unseen: false,
            asks_consent: false,
        };
        let asking = attend(&request, reading, context);
        let round = asking.round().clone();
        Ok(Self { asked: Some((request, asking)), inline: None, dialogs: None, round, settings, transport })
    }

    /// One of the product's own forms, which nothing outside this process knows of.
    pub fn transient(call: &str, place: &Place, transport: Arc<dyn Transport>) -> Result<Self, Invalid> {
        let round = Round::transient(form::read(call, WarnAt::default())?.form);
        let settings = Arc::new(Settings { review: Review::Auto, ..place.config().settings });
        Ok(Self { asked: None, inline: None, dialogs: None, round, settings, transport })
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
        let (round, request) = (&self.round, self.asked.as_ref().map(|(request, _)| request));
        Opening {
            status: format!("Question waiting: {}", round.form().summary()),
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
        self.inline.as_ref().map_or_else(|| self.round.outcome().is_some(), Hosted::is_done)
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
        let unread = outcome.filter(|_| self.asked.is_none()).into_iter().flat_map(Outcome::notes);
        stray.into_iter().chain(unread).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Says what to record, announce and send. Without an outcome the form was aborted, and its draft stays on disk.
    pub fn close(mut self) -> Closing {
        if let Some(dialogs) = &mut self.dialogs {
            dialogs.refresh();
        }
        let (round, outcome) = (&self.round, self.round.outcome());
        let session = self.inline.as_ref().map(Hosted::session).or(self.dialogs.as_ref().map(Dialogs::session));
        let ending = session.and_then(Session::ending).filter(|ending| !ending.is_as_meant());
        let mut closing = Closing::of(outcome.as_ref());
        closing.notice =
            ending.map(|it| it.notice()).map(|it| format!("{}\n{}", it.message, it.text).trim_end().to_owned());
        closing.stray = self.for_the_editor(outcome.as_ref());
        let Some((request, asking)) = self.asked else { return closing };
        closing.event = Some(events::completed(&request, round, outcome.as_ref()));
        asking.cancel_wait();
        match &outcome {
            Some(outcome) => {
                round.mark_delivered();
                closing.entry = request.closed_entry(round.id(), outcome);
                closing.message = Message::of(&request, outcome);
            }
            // An untouched round has just been cancelled, which recovery must not take for the person's doing.
            None if round.outcome().is_some_and(|late| !late.was_sent()) => round.mark_delivered(),
            None => {}
        }
        closing
    }
}

/// Takes up the round that was interrupted, or else starts one from what the person had said before.
fn attend(request: &Request, reading: Reading, context: Context) -> Asking {
    let earlier = request.round.as_ref().and_then(|id| RoundStore::default().open(id).ok());
    // An open round is that of another pi, on a fork of this session. An outcome from the inbox is still to deliver.
    let is_ours = |round: &Round| match round.life() {
        Life::Waited => false,
        Life::Abandoned => **round.form() == reading.form,
        Life::Ended(_) => request.source == Source::Resume,
        Life::Delivered(_) => false,
    };
    if let Some(round) = earlier.clone().filter(is_ours) {
        return Asking::resume(round, context);
    }
    let (asking, _call) = Asking::start_with(reading, context, |round| {
        let form = || round.form().clone();
        let newest = earlier.iter().flat_map(Round::drafts).next();
        let unsent = newest.and_then(|draft| Draft::restore(form(), draft.work().clone()));
        let sent = || request.sent.as_ref().map(|sent| Draft::from_outcome(form(), sent));
        if let Some(mut draft) = unsent.or_else(sent) {
            draft.mark_offer_answered();
            round.start_from(&draft);
        }
    });
    // Its form has lost its secrets, so it could not go on. It must not stay in the inbox beside the new one.
    if let Some(round) = earlier.filter(|round| round.life() == Life::Abandoned) {
        round.finish(Outcome::cancelled("It was asked again in pi."));
        round.mark_delivered();
    }
    asking
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_leaves_room_for_pi_and_for_the_agents_message() {
        assert_eq!([1, 10, 16, 24, 60].map(|rows| Flow::height(&Form::default(), rows)), [1, 6, 12, 16, 40]);
    }
}
