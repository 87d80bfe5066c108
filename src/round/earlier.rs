//! Finds unsent work in earlier rounds of the same form.

use super::Round;
use super::ids::Freshness;
use super::lockfile::{self, Role};
use crate::answer::{Draft, Outcome};

impl Round {
    /// All the work on this form that never reached an agent, as one draft. Offer it; never apply it unasked.
    pub fn earlier_work(&self) -> Option<Draft> {
        if self.saved().any(|work| work.offer_answered) {
            return None;
        }
        let store = self.store()?;
        let mut all: Option<Draft> = None;
        let matters = |id: &str| {
            let folder = store.folder(id);
            id < self.id() && (folder.was_delivered() || !folder.drafts().is_empty())
        };
        for (id, _) in store.rounds_of(self.form(), self.origin(), Freshness::Recent, matters) {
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
            let mut saved = folder.drafts();
            saved.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
            let includes_older = saved.iter().any(|(_, work)| work.offer_answered);
            let drafts = saved.into_iter().filter_map(|(_, work)| Draft::restore(self.form().clone(), work));
            for draft in drafts.filter(Draft::has_work) {
                let all = all.get_or_insert_with(|| Draft::new(self.form().clone()));
                all.merge_earlier(&draft);
                for image in draft.images() {
                    all.remove_image(&image.path);
                    all.add_image(image.clone());
                }
            }
            if includes_older {
                break;
            }
        }
        all
    }
}
