//! The drafts that a round's surfaces have saved.

use std::time::SystemTime;

use super::folder::Folder;
use super::{Round, lock};
use crate::answer::{Draft, Work};

impl Round {
    /// What each surface has saved, newest first.
    pub(super) fn saved(&self) -> impl Iterator<Item = Work> + use<> {
        let mut all = self.folder().map(Folder::drafts).unwrap_or_default();
        all.extend(lock(&self.0.memory).work.clone());
        all.sort_by_key(|(saved, _)| std::cmp::Reverse(*saved));
        all.into_iter().map(|(_, work)| work)
    }

    /// What each surface has kept apart from its draft: typing while it was inert, and text that was passed over.
    pub fn texts_set_aside(&self) -> impl Iterator<Item = String> {
        self.saved().flat_map(|work| [work.stray, work.passed_over]).filter(|text| !text.trim().is_empty())
    }

    /// What was typed at each surface while it was inert.
    pub fn stray_texts(&self) -> impl Iterator<Item = String> + use<> {
        self.saved().map(|work| work.stray).filter(|text| !text.trim().is_empty())
    }

    /// The draft of each surface that holds work, newest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for mut draft in self.saved().filter_map(|work| Draft::restore(self.form().clone(), work)) {
            draft.set_stray("");
            if (draft.has_work() || !draft.reason().is_empty())
                && drafts.iter().all(|newer| newer.work() != draft.work())
            {
                drafts.push(draft);
            }
        }
        drafts
    }

    /// What a surface starts from: the newest work on this round, or else the defaults.
    pub fn draft(&self) -> Draft {
        self.drafts().into_iter().next().unwrap_or_else(|| Draft::new(self.form().clone()))
    }

    /// Makes this the draft that surfaces start from, as when the person answers a form again.
    pub fn start_from(&self, earlier: &Draft) {
        let draft = &mut earlier.clone();
        for image in earlier.images() {
            draft.remove_image(&image.path);
        }
        self.copy_images(earlier, draft);
        lock(&self.0.memory).work = Some((SystemTime::now(), draft.work().clone()));
        self.store_draft("start", draft.work());
    }

    pub(super) fn store_draft(&self, surface: &str, work: &Work) {
        if let Some(folder) = self.folder() {
            let problem =
                folder.write_draft(surface, work).err().map(|error| format!("The draft cannot be saved: {error}"));
            lock(&self.0.memory).storage_problem = problem;
        } else if self.is_on_disk() {
            lock(&self.0.memory).storage_problem =
                Some("The draft cannot be saved: its folder has been deleted.".into());
        }
    }
}
