//! Finds unsent work in earlier rounds of the same form.

use super::Round;
use super::ids::Freshness;
use super::lockfile::{self, Role};
use crate::answer::{Draft, Outcome};

pub struct EarlierWork {
    pub draft: Draft,
    /// A file that the form shows was different then.
    pub has_other_files: bool,
}

impl Round {
    /// All the work on this form that never reached an agent, as one draft. Offer it; never apply it unasked.
    pub fn earlier_work(&self) -> Option<EarlierWork> {
        if self.draft().work().offer_answered {
            return None;
        }
        let store = self.store()?;
        let mut all: Option<EarlierWork> = None;
        let matters = |id: &str| {
            let folder = store.folder(id);
            id < self.id() && (folder.was_delivered() || folder.has_draft())
        };
        for (id, _) in store.rounds_of(self.form(), self.origin(), (Freshness::Recent, usize::MAX), matters) {
            let folder = store.folder(&id);
            let outcome = folder.outcome();
            // A call records the delivery after its reply, by when the agent may have asked again, and then leaves.
            let reaches_agent = || lockfile::any_alive(folder.path(), &[Role::Call]) || folder.was_delivered();
            if outcome.as_ref().is_some_and(Outcome::was_sent) && reaches_agent() {
                break;
            }
            // That one is another agent's question, and still being answered.
            if outcome.is_none() && (folder.is_posted() || lockfile::any_alive(folder.path(), &[Role::Agent])) {
                continue;
            }
            let Some(draft) = folder.draft(self.form()).and_then(|it| Draft::restore(self.form().clone(), it.work))
            else {
                continue;
            };
            if draft.has_work() {
                let all = all.get_or_insert_with(|| EarlierWork {
                    draft: Draft::new(self.form().clone()),
                    has_other_files: false,
                });
                all.has_other_files |= !self.files().is_empty() && folder.files() != *self.files();
                all.draft.merge_earlier(&draft);
                draft.images().iter().for_each(|image| all.draft.add_image(image.clone()));
            }
            // That draft holds all that the person wanted of the rounds before it.
            if draft.work().offer_answered {
                break;
            }
        }
        all
    }
}
