//! The inbox in a terminal: the list, and the forms that are opened from it.

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::{Failure, Inbox};
use crate::ask::consent::Consent;
use crate::ask::inbox::{close_notice, settings_for};
use crate::config::Settings;
use crate::inbox::{self, Listing, wording};
use crate::round::{Delivery, Round};
use crate::session::{Cause, Leave};
use crate::tui::Arrival;
use crate::tui::inbox::{Choice, Visit, choose};
use crate::{stdio, tui};

impl Inbox {
    /// Goes between the list and the forms until the person leaves, or without `--watch` nothing waits any more.
    pub(super) async fn in_turn(&self, inbox: &inbox::Inbox) -> Result<(), Failure> {
        let settings = Settings { plain: self.settings.plain || self.arguments.plain, ..self.settings.clone() };
        let mut visit = Visit { watches: self.arguments.watch, ..Visit::default() };
        let (mut next, mut is_first) = (None, true);
        loop {
            let choice = match next.take() {
                Some(id) => Choice::Open(id),
                None => choose(inbox, &settings, visit.clone()).await.map_err(Failure::new)?,
            };
            let (id, arrival) = match choice {
                Choice::Open(id) => (id, Arrival::Asked),
                Choice::OpenByDigit(id) => (id, Arrival::ByDigit),
                // Whoever has just typed `answer` expects a form.
                Choice::OpenOnly(id) if is_first && !self.arguments.watch => (id, Arrival::Asked),
                Choice::OpenOnly(id) => (id, Arrival::Unasked),
                Choice::NothingOpen => {
                    inbox.listing().problems.iter().for_each(stdio::complain);
                    stdio::say(t!("no-question-is-waiting"));
                    return Ok(());
                }
                Choice::Quit => return Ok(()),
            };
            let round = inbox.open(&id).map_err(Failure::new)?;
            if self.arguments.web {
                return self.in_page(&round).await;
            }
            let cause = self.in_form(&round, arrival, Some(inbox)).await?;
            (visit.unasked, visit.cursor, is_first) = (!matches!(cause, Some(Cause::Left(_))), Some(id.clone()), false);
            let listing = inbox.listing();
            match cause {
                None | Some(Cause::Left(Leave::Quit)) => {
                    say_left(&listing);
                    return Ok(());
                }
                Some(Cause::Left(Leave::Next)) => next = listing.next_after(&id).map(|entry| entry.id.clone()),
                Some(Cause::Left(Leave::Back)) => {}
                Some(_) if !visit.watches && listing.waiting().all(|entry| entry.id == id) => return Ok(()),
                Some(_) => {}
            }
            visit.left.retain(|id| listing.open.iter().any(|entry| entry.id == *id));
            visit.left.insert(id);
        }
    }

    /// Shows a round's form, after the consent form where that has to come first. `None`, if the terminal has closed.
    pub(super) async fn in_form(
        &self,
        round: &Round,
        arrival: Arrival,
        inbox: Option<&inbox::Inbox>,
    ) -> Result<Option<Cause>, Failure> {
        let (caption, _follower) = inbox.map(|inbox| caption(inbox, round)).unzip();
        let Some(consent) = Consent::before(round) else { return self.show(round, arrival, caption).await };
        let _shown = round.put_on_show();
        let cause = self.show(consent.round(), arrival, caption.clone()).await?;
        if consent.settle() { self.show(round, Arrival::Unasked, caption).await } else { Ok(cause) }
    }

    async fn show(
        &self,
        round: &Round,
        arrival: Arrival,
        caption: Option<watch::Receiver<String>>,
    ) -> Result<Option<Cause>, Failure> {
        let (arguments, settings) = (&self.arguments, settings_for(round));
        let options = tui::Options {
            is_borrowed: false,
            settings: Settings { plain: settings.plain || arguments.plain, ..settings },
            transport: self.platform.transport.clone(),
            arrival,
            fill: arguments.launched,
            caption,
            stop: CancellationToken::new(),
            pane: self.pane.clone(),
        };
        let cause = tui::run(round.clone(), options).await.map_err(Failure::new)?;
        if !arguments.launched {
            close_notice(&self.store, round).await;
        }
        if !arguments.launched
            && matches!(&cause, Some(Cause::Here(outcome, Delivery::Forwarded)) if outcome.was_sent())
        {
            let _ = tokio::time::timeout(DELIVERY_TIME, round.delivered()).await;
            stdio::say(crate::session::wording::forwarded(round));
        }
        Ok(cause)
    }
}

/// An idle agent takes a message in less time than this. A busy one takes it after its current step.
const DELIVERY_TIME: std::time::Duration = std::time::Duration::from_millis(700);

/// Who asks and how many other rounds wait, kept up to date until the handle is dropped.
fn caption(inbox: &inbox::Inbox, round: &Round) -> (watch::Receiver<String>, AbortOnDropHandle<()>) {
    let (changes, id) = (inbox.changes(), round.id().to_owned());
    let unlisted = crate::session::wording::asker(round);
    let words = move || {
        let listing = changes.borrow();
        let asker = listing.open.iter().find(|entry| entry.id == id).map_or_else(|| unlisted.clone(), wording::asker);
        match listing.waiting().filter(|entry| entry.id != id).count() {
            0 => asker,
            count => format!("{} · {asker}", t!("count-more-waiting", count)),
        }
    };
    let (sender, caption) = watch::channel(words());
    (caption, inbox.on_change(move || drop(sender.send_replace(words()))))
}

pub fn say_left(listing: &Listing) {
    match listing.waiting().count() {
        0 => {}
        count => stdio::say(t!("count-questions-are-still-waiting", count)),
    }
}
