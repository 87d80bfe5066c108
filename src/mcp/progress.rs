//! What a waiting call says of its round: progress, and that its time is up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rmcp::model::ProgressNotificationParam;
use tokio::sync::watch;
use tokio::time::sleep;

use super::elicit::Elicitation;
use super::replies::{self, Reply};
use super::request::{Purpose, Request};
use crate::ask::active::ActiveRound;
use crate::ask::{Platform, Whereabouts};

const HEARTBEAT: Duration = Duration::from_secs(15);
/// How long a host's form may stay silent before the model gets the `answer` command, however long its call may wait.
const SILENCE: Duration = Duration::from_secs(45);

/// What a round's surfaces send to the person through whichever call is waiting.
pub struct Channels {
    pub elicitation: Arc<Elicitation>,
    pub link: watch::Receiver<Option<String>>,
    /// A wait has ended while the host's form was silent.
    pub told_of_silence: AtomicBool,
}

impl ActiveRound<Channels> {
    pub async fn time_is_up(&self, request: &Request) {
        let (mut place, is_command_given) = (self.asking.whereabouts(), self.extra.told_of_silence.load(Relaxed));
        let stops_clock = request.client.form_stops_clock();
        let limit = async {
            sleep(request.wait_limit()).await;
            if stops_clock && (is_command_given || request.settings.wait().is_none()) {
                let _ = self.asking.whereabouts().wait_for(|place| !matches!(place, Whereabouts::Host { .. })).await;
            }
        };
        let silence = async {
            let _ = place.wait_for(|place| matches!(place, Whereabouts::Host { .. })).await;
            sleep(SILENCE).await;
            self.host_form_is_silent()
        };
        tokio::select! {
            () = limit => {}
            true = silence, if !stops_clock && !is_command_given && request.purpose != Purpose::BuiltIn => {}
        }
    }

    /// Whether the form is with a host from which nothing has come back, so that it may never have been drawn.
    fn host_form_is_silent(&self) -> bool {
        matches!(*self.asking.whereabouts().borrow(), Whereabouts::Host { .. })
            && !self.round().surface_status().borrow().shown
    }

    pub fn after_a_wait(&self, platform: &Platform) -> Reply {
        let status = *self.round().surface_status().borrow();
        let nowhere = !status.shown && !status.in_inbox && *self.asking.whereabouts().borrow() == Whereabouts::Nowhere;
        let silent = self.host_form_is_silent() && self.round().is_on_disk();
        self.extra.told_of_silence.fetch_or(self.host_form_is_silent(), Relaxed);
        if self.has_gone_quiet() {
            replies::gone_quiet(self.round(), (nowhere || silent).then_some(platform))
        } else if silent {
            replies::maybe_not_drawn(self.round(), platform)
        } else {
            replies::still_answering(self.round())
        }
    }

    /// Progress is shown to the person and not to the model, so it may carry the link.
    pub async fn send_progress(&self, request: &Request) -> std::convert::Infallible {
        let Some(token) = request.context.meta.get_progress_token() else { return std::future::pending().await };
        let (mut place, mut link) = (self.asking.whereabouts(), self.extra.link.clone());
        let mut count = 0.0;
        loop {
            let message = match (&*place.borrow_and_update(), &*link.borrow_and_update()) {
                (_, Some(link)) => format!("Answer at {link}"),
                (Whereabouts::Opening, _) => "Opening the form".into(),
                (Whereabouts::Queued(when), _) => format!("The form opens {when}"),
                (Whereabouts::Shown(place), _) => format!("The form is open {place}"),
                (Whereabouts::Host { .. }, _) => "The form is open here".into(),
                (Whereabouts::Nowhere | Whereabouts::Posted, _) => "The form waits in `ask-user-more answer`".into(),
            };
            count += 1.0;
            let progress = ProgressNotificationParam::new(token.clone(), count).with_message(message);
            let _ = request.context.peer.notify_progress(progress).await;
            tokio::select! {
                Ok(()) = place.changed() => {}
                Ok(()) = link.changed() => {}
                () = sleep(HEARTBEAT) => {}
            }
        }
    }
}
