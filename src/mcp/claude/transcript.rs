//! Looks for an answer in Claude Code's transcript file. Only what is there outlives a crash of Claude Code.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::Notify;

use crate::ask::message;
use crate::mcp::pending::KEPT_FOR;
use crate::round::{Carrier, Handover, Watch};

#[derive(Clone)]
pub struct Transcript {
    path: PathBuf,
    /// How long the file was when this was made.
    known_bytes: u64,
}

impl Transcript {
    /// `None` where Claude Code keeps none.
    pub fn at(path: PathBuf) -> Option<Self> {
        Some(Self { known_bytes: path.metadata().ok()?.len(), path })
    }

    pub fn has(&self, handover: &Handover) -> bool {
        self.find(handover, 0) == Some(true)
    }

    /// Waits for something that has been handed to Claude Code since this was made, and says whether it has arrived.
    pub async fn gets(&self, handover: &Handover) -> bool {
        let changed = Arc::new(Notify::new());
        let notifier = changed.clone();
        let _watch = Watch::new(self.path.parent().unwrap_or(&self.path), move || notifier.notify_one());
        let written = async {
            loop {
                match self.find(handover, self.known_bytes) {
                    Some(has_arrived) => return has_arrived,
                    None => changed.notified().await,
                }
            }
        };
        tokio::time::timeout(KEPT_FOR, written).await.unwrap_or_else(|_| self.has(handover))
    }

    /// False if the call that was to carry it has failed. `None` if the file says nothing of it.
    fn find(&self, handover: &Handover, from: u64) -> Option<bool> {
        let mut file = File::open(&self.path).ok()?;
        file.seek(SeekFrom::Start(from)).ok()?;
        let sign = match &handover.carrier {
            // In JSON. Where we only mention the line, no line break follows it.
            Carrier::Message => format!("{}\\n", message::marker(&handover.round)),
            Carrier::Result { call } => call.clone()?,
        };
        let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
        let mut entries = lines
            .filter(|line| memchr::memmem::find(line, sign.as_bytes()).is_some())
            .filter_map(|line| crate::form::from_json::<Value>(&String::from_utf8_lossy(&line)).ok());
        entries.find_map(|entry| match handover.carrier {
            // A message that only waits in Claude Code's queue has an entry of another type.
            Carrier::Message => (entry["type"] == "user" || entry["type"] == "attachment").then_some(true),
            Carrier::Result { .. } => {
                let result = entry["message"]["content"].as_array()?.iter().find(|part| part["tool_use_id"] == sign)?;
                Some(result["is_error"] != true)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn has(entry: &Value, carrier: Carrier) -> bool {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), format!("{{ half a line\n{entry}\n")).unwrap();
        Transcript::at(file.path().into()).unwrap().has(&Handover { round: "1-2-3".into(), carrier })
    }

    #[test]
    fn a_message_counts_once_it_is_in_the_conversation_and_not_while_it_is_queued_or_only_mentioned() {
        let entry = |kind, text| json!({ "type": kind, "message": { "content": text } });
        let (reply, mention) = ("The reply\n[Ticket] 1-2-3\n[Q1]", "a message with the line \"[Ticket] 1-2-3\"");
        let entries =
            [entry("user", reply), entry("attachment", reply), entry("queue-operation", reply), entry("user", mention)];
        assert_eq!(entries.map(|entry| has(&entry, Carrier::Message)), [true, true, false, false]);
    }

    #[test]
    fn a_result_counts_unless_its_call_failed() {
        let parts = [
            json!({ "type": "tool_result", "tool_use_id": "call" }),
            json!({ "type": "tool_result", "tool_use_id": "call", "is_error": true }),
            json!({ "type": "tool_use", "id": "call" }),
        ];
        let carrier = || Carrier::Result { call: Some("call".into()) };
        assert_eq!(
            parts.map(|part| has(&json!({ "message": { "content": [part] } }), carrier())),
            [true, false, false]
        );
    }
}
