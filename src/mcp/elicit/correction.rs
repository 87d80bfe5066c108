//! A reply from a host's form that stayed on show after its round had ended elsewhere.

use crate::answer::{Answer, Outcome, RowAnswer, Status};
use crate::round::{Claim, Round};

/// Whether the later reply says something that the earlier outcome does not. One that leaves things blank, or repeats
/// them, was sent only to be rid of the form.
pub fn says_more(earlier: &Outcome, later: &Outcome) -> bool {
    let is_new = |(at, answer): (usize, &Answer)| {
        let before = earlier.answers.get(at);
        let has_answer = !answer.selected.is_empty() || answer.text.is_some();
        let is_new_row = |(at, row): (usize, &RowAnswer)| {
            let before = before.and_then(|it| it.rows.get(at));
            (!row.selected.is_empty() && before.is_none_or(|it| it.selected != row.selected))
                || (row.note.is_some() && before.is_none_or(|it| it.note != row.note))
        };
        (has_answer && before.is_none_or(|it| it.selected != answer.selected || it.text != answer.text))
            || answer.rows.iter().enumerate().any(is_new_row)
            || (answer.note.is_some() && before.is_none_or(|it| it.note != answer.note))
            || answer.option_notes.iter().any(|noted| before.is_none_or(|it| !it.option_notes.contains(noted)))
    };
    (later.status == Status::Elaborate && earlier.status != Status::Elaborate)
        || (later.note.is_some() && later.note != earlier.note)
        || later.answers.iter().enumerate().any(is_new)
}

/// Sends the later reply as the round's correction, if it is one. Until the claim is dropped, nothing else delivers it.
pub fn send(round: &Round, later: Outcome) -> Option<Claim> {
    if !round.can_be_posted() || round.was_withdrawn() || !says_more(&round.outcome()?, &later) {
        return None;
    }
    let correction = round.correction();
    let claim = correction.claim();
    correction.finish(later);
    claim
}
