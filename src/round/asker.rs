//! Which call of which conversation a round belongs to, and so who may use it up or withdraw it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Origin, Record, Round, RoundStore};
use crate::form::{clean, one_line, shortened};
use crate::system::Checkout;

/// Of a branch or a task, where it is shown.
const LABEL_CHARACTERS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asker {
    /// Where the host names no conversation, whoever has this is the one that asked. Only its tickets hold it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// The host's id for the call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subagent: Option<Subagent>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worktree: Option<Worktree>,
    /// A main agent waits on the call, so the person can write to it once its turn has ended.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_chat: bool,
    /// What the agent has written since the person last wrote or answered, as Markdown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead_in: String,
}

/// The linked Git worktree in which the agent worked when it asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worktree {
    /// Its main checkout.
    pub repository: PathBuf,
    /// With none, the name of its folder.
    pub branch: String,
}

impl Worktree {
    pub fn around(folder: &Path) -> Option<Self> {
        let checkout = Checkout::around(folder)?;
        // A round is stored as JSON, which has no place for other paths.
        let repository = Some(checkout.repository()).filter(|path| path.to_str().is_some())?;
        Some(Self { repository, branch: checkout.worktree_name()? })
    }
}

impl Asker {
    /// Whether the same form from both is one question. That of another subagent or worktree is about something else.
    pub fn asks_as(&self, other: &Self) -> bool {
        self.worktree == other.worktree
            && self.subagent.as_ref().zip(other.subagent.as_ref()).is_none_or(|(one, other)| one.id == other.id)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subagent {
    pub id: String,
    /// In a few of the model's words.
    pub task: String,
}

impl Record {
    /// The project's folder, which is the same for all of its worktrees.
    pub fn project(&self) -> &Path {
        self.asker.as_ref().and_then(|asker| asker.worktree.as_ref()).map_or(&self.origin.project, |it| &it.repository)
    }
}

impl Round {
    /// `None` for a round of format 1 or 2.
    pub fn asker(&self) -> Option<&Asker> {
        self.0.record.asker.as_ref()
    }

    /// It may be empty.
    pub fn lead_in(&self) -> &str {
        self.asker().map_or("", |asker| &asker.lead_in)
    }

    pub fn project(&self) -> &Path {
        self.0.record.project()
    }

    /// The last part of the project's path, safe to show.
    pub fn project_name(&self) -> String {
        Origin { project: self.project().into(), ..Origin::default() }.project_name()
    }

    /// What tells its agent from others in the project, safe to show: a subagent's task, and a worktree's branch.
    pub fn agent_labels(&self) -> Vec<String> {
        let Some(Asker { subagent, worktree, .. }) = self.asker() else { return Vec::new() };
        let labels = subagent.iter().map(|it| &it.task).chain(worktree.iter().map(|it| &it.branch));
        labels.map(|label| shortened(&one_line(&clean(label)), LABEL_CHARACTERS)).filter(|it| !it.is_empty()).collect()
    }

    /// `proof` is what follows the round's id in the ticket.
    pub fn belongs_to(&self, conversation: &Origin, proof: &str) -> bool {
        let own = self.origin();
        self.asker().is_none_or(|asker| match &asker.secret {
            Some(secret) => proof.starts_with(secret),
            None => (&own.host, &own.conversation) == (&conversation.host, &conversation.conversation),
        })
    }
}

impl RoundStore {
    /// The rounds that this conversation asked, without their corrections. It reads every stored round.
    pub fn asked_in(&self, conversation: &str, is_wanted: impl Fn(&Asker) -> bool) -> Vec<Round> {
        let is_its = |id: &&String| {
            self.folder(id).round().is_ok_and(|(record, _)| {
                record.origin.conversation == conversation
                    && record.corrects.is_none()
                    && record.asker.is_some_and(|it| is_wanted(&it))
            })
        };
        self.ids().iter().filter(is_its).filter_map(|id| self.open(id).ok()).collect()
    }
}
