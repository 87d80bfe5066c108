//! Sends a dialogue's sheets to the client, for as long as a reply can matter.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::channel::Channel;
use super::correction;
use super::dialogue::Dialogue;

/// How long a reply is still awaited from a client that ignores cancellation. It does not say when it drops the form.
const LATE_REPLY_TIME: Duration = Duration::from_secs(3600);

pub struct Exchange {
    pub channel: Arc<Channel>,
    pub dialogue: Dialogue,
    /// The caller has stopped waiting.
    pub stop: CancellationToken,
    /// Whether the person still has the form before them when the round has ended elsewhere.
    pub stays_on_show: bool,
}

impl Exchange {
    /// Fails if nobody is known to have seen a sheet.
    pub async fn run(mut self) -> Result<(), String> {
        let round = self.dialogue.session().round().clone();
        // A person who goes on in this form after the round has ended gets the rest of its sheets.
        let mut is_correcting = false;
        while let Some(sheet) = self.dialogue.next_sheet() {
            let outlasts_round = is_correcting || (self.stays_on_show && self.channel.can_take_down());
            let ended = async {
                round.ended().await;
                if outlasts_round {
                    tokio::time::sleep(LATE_REPLY_TIME).await;
                }
            };
            let over = async { self.stop.run_until_cancelled(ended).await.unwrap_or_default() };
            let on_show = self.stays_on_show.then(|| round.open_host_form());
            let Some(reply) = self.channel.send(sheet.params(), over).await else { break };
            drop(on_show);
            is_correcting = round.outcome().is_some();
            self.dialogue.take(&sheet, reply)?;
        }
        if let Some(later) = self.dialogue.late_reply() {
            correction::send(&round, later);
        }
        Ok(())
    }
}
