//! A reply from a host's form that stayed on show after its round had ended elsewhere.

use crate::answer::Outcome;
use crate::round::{Round, changes};

/// Whether the later reply says something that the earlier outcome does not. One that leaves things blank, or repeats
/// them, was sent only to be rid of the form.
pub fn says_more(earlier: &Outcome, later: &Outcome) -> bool {
    changes(earlier, later).iter().any(|change| !change.now.is_empty())
}

/// Sends the later reply as the round's correction, if it is one.
pub fn send(round: &Round, later: Outcome) {
    let is_new = round.latest().outcome().is_some_and(|earlier| says_more(&earlier, &later));
    if is_new && round.can_be_posted() && !round.was_withdrawn() {
        round.correction().finish(later);
    }
}
