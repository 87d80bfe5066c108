//! Sends a view as its differences from an earlier reply that the tab holds, so that a key in a large question costs
//! few bytes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffOp};

use super::View;

/// A tab has two requests under way, and each names the reply that it held when it left.
const MOST_HELD: usize = 4;
/// After this long, what is left is sent whole.
const COMPARING: Duration = Duration::from_millis(8);

/// `Reply` in `assets/connection.js`.
#[derive(Serialize)]
pub struct Reply {
    /// If it has one, the tab holds it from now on.
    number: Option<u64>,
    /// Together they are the view's JSON.
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Piece {
    New(String),
    /// Its start and its end in the held reply, in UTF-16 code units.
    Held(usize, usize),
}

pub struct Replies {
    last_number: u64,
    held: VecDeque<(u64, String)>,
}

impl Replies {
    /// The numbers must be above those of any earlier session of the tab.
    pub fn after(last_number: u64) -> Self {
        Self { last_number, held: VecDeque::new() }
    }

    pub fn reply(&mut self, view: &View, held: u64) -> Reply {
        let json = serde_json::to_string(view).expect("a view is plain data");
        let earlier = self.held.iter().find(|(number, _)| *number == held);
        let pieces = earlier.map_or_else(|| vec![Piece::New(json.clone())], |(_, earlier)| pieces(earlier, &json));
        // The next key's view will have little in common with one that has no question.
        let number = (view.has_questions() || earlier.is_none()).then(|| {
            self.last_number += 1;
            self.held.truncate(MOST_HELD - 1);
            self.held.push_front((self.last_number, json));
            self.last_number
        });
        Reply { number, pieces }
    }
}

fn pieces(earlier: &str, json: &str) -> Vec<Piece> {
    let [old, new] = [earlier, json].map(|text| text.split_inclusive([',', '>', '\\']).collect::<Vec<_>>());
    let units = |words: &[&str]| words.iter().map(|word| word.encode_utf16().count()).sum::<usize>();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for op in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + COMPARING)) {
        let end = start + old.get(op.old_range()).map_or(0, units);
        match op {
            DiffOp::Equal { .. } => pieces.push(Piece::Held(start, end)),
            DiffOp::Insert { .. } | DiffOp::Replace { .. } => pieces.push(Piece::New(new[op.new_range()].concat())),
            DiffOp::Delete { .. } => {}
        }
        start = end;
    }
    pieces
}
