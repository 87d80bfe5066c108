//! Reads the state of a round of format 1 or 2, which kept it in marker files. Its first change stores it as format 3.

use super::RoundStore;
use super::folder::{Folder, Record};
use super::ids::Freshness;
use super::state::{Carrier, Handover, Stage, State, Unconfirmed};

/// What one folder's markers say.
pub(super) fn from_markers(folder: &Folder) -> State {
    let has = |marker: &str| folder.path().join(marker).exists();
    let stages = [("withdrawn", Stage::Withdrawn), ("postponed", Stage::LeftForLater), ("posted", Stage::Posted)];
    let stage = stages.into_iter().find(|(marker, _)| has(marker)).map_or(Stage::Asked, |(_, stage)| stage);
    let handover = |carrier| Handover { round: folder.id().to_owned(), carrier };
    let mut state = State { stage, ..State::default() };
    if has("received") {
        state.delivered.push(handover(Carrier::Result { call: None }));
    } else if has("claim") {
        state.unconfirmed = Some(Unconfirmed { handover: handover(Carrier::Message), holder: None });
    }
    state
}

/// The same with what the round's corrections say, each of which had markers of its own.
pub(super) fn of_decision(store: &RoundStore, folder: &Folder, record: &Record) -> State {
    let mut state = from_markers(folder);
    if record.corrects.is_none() && folder.has_outcome() {
        // The ids of one form in one project share their middle part.
        let middle = folder.id().split('-').nth(1);
        let similar = store.ids_where(Freshness::Now, |id| id.split('-').nth(1) == middle);
        for correction in similar.iter().rev().map(|id| store.folder(id)) {
            if correction.first().is_some_and(|first| first.id() == folder.id()) {
                let marked = from_markers(&correction);
                state.corrections.push(correction.id().to_owned());
                state.delivered.extend(marked.delivered.into_iter().filter(|_| correction.sent_outcome().is_some()));
                state.unconfirmed = marked.unconfirmed.or(state.unconfirmed);
            }
        }
    }
    if state.stage.is_posted() && record.late_route.as_ref().is_some_and(|route| route.by_message) {
        for handover in &mut state.delivered {
            handover.carrier = Carrier::Message;
        }
    }
    state
}
