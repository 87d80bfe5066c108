//! A round that this server attends, and what a waiting call says of it: progress, and that its time is up.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use rmcp::model::ProgressNotificationParam;
use tokio::sync::watch;
use tokio::time::sleep;

use super::elicit::Elicitation;
use super::replies::{self, Reply};
use super::request::Request;
use crate::ask::{Asking, Place, Platform, consent};
use crate::round::lock;

/// After this many waits in a row without activity, the model is told to end its turn.
const QUIET_WAITS: u32 = 4;
const HEARTBEAT: Duration = Duration::from_secs(15);

pub struct ActiveRound {
    pub asking: Asking,
    pub channels: Channels,
    /// The last activity that a wait has seen, and how many waits have seen no other.
    quiet: Mutex<(Option<SystemTime>, u32)>,
    /// The model has been given the command that opens the form.
    pub command_given: AtomicBool,
}

/// What a round's surfaces send to the person through whichever call is waiting.
pub struct Channels {
    pub elicitation: Arc<Elicitation>,
    pub link: watch::Receiver<Option<String>>,
}

impl Drop for ActiveRound {
    fn drop(&mut self) {
        // The outcome says so if this fails, where there is one to deliver.
        let _ = consent::remember(self.asking.round());
    }
}

impl ActiveRound {
    pub fn new(asking: Asking, channels: Channels) -> Self {
        Self { asking, channels, quiet: Mutex::default(), command_given: false.into() }
    }

    pub async fn time_is_up(&self, request: &Request) {
        sleep(request.wait_limit()).await;
        if request.client.form_stops_clock() {
            let _ = self.asking.place().wait_for(|place| !matches!(place, Place::Host { .. })).await;
        }
    }

    pub fn after_a_wait(&self, platform: &Platform) -> Reply {
        let round = self.asking.round();
        let usage = *round.surface_status().borrow();
        let mut quiet = lock(&self.quiet);
        *quiet = (usage.last_activity, if quiet.0 == usage.last_activity { quiet.1 + 1 } else { 0 });
        let nowhere = !usage.shown && *self.asking.place().borrow() == Place::Nowhere;
        if quiet.1 >= QUIET_WAITS {
            replies::gone_quiet(round, nowhere.then_some(platform))
        } else {
            replies::still_answering(round)
        }
    }

    /// Progress is shown to the person and not to the model, so it may carry the link.
    pub async fn send_progress(&self, request: &Request) -> std::convert::Infallible {
        let Some(token) = request.context.meta.get_progress_token() else { return std::future::pending().await };
        let (mut place, mut link) = (self.asking.place(), self.channels.link.clone());
        let mut count = 0.0;
        loop {
            let message = match (&*place.borrow_and_update(), &*link.borrow_and_update()) {
                (_, Some(link)) => format!("Answer at {link}"),
                (Place::Opening, _) => "Opening the form".into(),
                (Place::Shown(place), _) => format!("The form is open {place}"),
                (Place::Host { .. }, _) => "The form is open here".into(),
                (Place::Nowhere, _) => "The form waits in `ask-user-more answer`".into(),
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
