//! Which call of which conversation a round belongs to, and so who may use it up or withdraw it.

use serde::{Deserialize, Serialize};

use super::{Origin, Round, RoundStore};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Asker {
    /// Where the host names no conversation, whoever has this is the one that asked. Only its tickets hold it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// The host's id for the call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subagent: Option<Subagent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subagent {
    pub id: String,
    /// In a few of the model's words.
    pub task: String,
}

impl Round {
    /// `None` for a round of format 1 or 2.
    pub fn asker(&self) -> Option<&Asker> {
        self.0.record.asker.as_ref()
    }

    /// `proof` is what follows the round's id in the ticket.
    pub fn belongs_to(&self, conversation: &Origin, proof: &str) -> bool {
        let own = self.origin();
        self.asker().is_none_or(|asker| match &asker.secret {
            Some(secret) => proof.starts_with(secret),
            None => (&own.host, &own.session) == (&conversation.host, &conversation.session),
        })
    }
}

impl RoundStore {
    /// The rounds that this conversation asked, without their corrections. It reads every stored round.
    pub fn asked_in(&self, session: &str, is_wanted: impl Fn(&Asker) -> bool) -> Vec<Round> {
        let is_its = |id: &&String| {
            self.folder(id).round().is_ok_and(|(record, _)| {
                record.origin.session == session
                    && record.corrects.is_none()
                    && record.asker.is_some_and(|it| is_wanted(&it))
            })
        };
        self.ids().iter().filter(is_its).filter_map(|id| self.open(id).ok()).collect()
    }
}
