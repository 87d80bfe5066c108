//! Brings earlier work into a draft without losing either side.

use super::draft::on_next_line;
use super::outcome::is_blank;
use super::{Draft, Entry, OptionNote};
use crate::form::{Field, Input, Kind, Question};

impl Draft {
    /// Where both have an answer and there is room for only one, the later stays and an earlier text becomes the note.
    /// Images are left to the caller, which has to copy their files.
    pub fn merge_earlier(&mut self, earlier: &Draft) {
        let form = self.form().clone();
        for question in form.indexes().filter(|&question| earlier.entry(question).has_work()) {
            merge_entry(&form[question], self.entry_mut(question), earlier.entry(question));
        }
        self.work.note = both(earlier.note(), self.note());
        self.work.reason = both(earlier.reason(), self.reason());
        self.work.to_explain = both(&earlier.work.to_explain, &self.work.to_explain);
    }
}

fn merge_entry(question: &Question, entry: &mut Entry, earlier: &Entry) {
    entry.note = both(&earlier.note, &entry.note);
    for (index, noted) in &earlier.option_notes {
        let note = both(&noted.note, entry.option_note(*index));
        entry.option_notes.insert(*index, OptionNote { note, ..noted.clone() });
    }
    for (position, said) in &earlier.rows {
        let row = entry.rows.entry(*position).or_default();
        (row.note, row.line) = (both(&said.note, &row.note), both(&said.line, &row.line));
        if said.touched && row.own_pick().is_none() {
            (row.pick, row.touched) = (said.pick, true);
        }
    }
    if !earlier.filter_used && !is_blank(&earlier.filter) {
        (entry.filter, entry.filter_used) = (both(&earlier.filter, &entry.filter), false);
    }
    if !earlier.touched || !earlier.has_answer() {
        return;
    }
    if !entry.touched || !entry.has_answer() {
        (entry.picks, entry.text, entry.touched) = (earlier.picks.clone(), earlier.text.clone(), true);
        return;
    }
    match &question.kind {
        Kind::Field(Field { input: Input::Text { .. }, .. }) => entry.text = both(&earlier.text, &entry.text),
        Kind::Field(Field { input, .. }) if input.same(&earlier.text, &entry.text) => {}
        Kind::Field(_) => entry.note = both(&earlier.text, &entry.note),
        Kind::Rows(_) => {}
        // The later order comes first.
        Kind::Rank(..) => entry.picks.extend(earlier.picks.clone()),
        Kind::Multi(..) => {
            entry.picks = earlier.picks.clone().into_iter().chain(std::mem::take(&mut entry.picks)).collect();
            entry.text = both(&earlier.text, &entry.text);
        }
        Kind::Confirm(_) | Kind::Single(_) => {
            entry.text = both(&earlier.text, &entry.text);
            if entry.picks.is_empty() {
                entry.picks.clone_from(&earlier.picks);
            }
            if !entry.picks.is_empty() {
                entry.move_text_to_note();
            }
        }
    }
}

/// Both texts, unless the later one holds all of the earlier.
fn both(earlier: &str, later: &str) -> String {
    match (earlier, later) {
        _ if is_blank(earlier) || later.contains(earlier) => later.to_owned(),
        _ if is_blank(later) => earlier.to_owned(),
        _ => on_next_line(earlier, later),
    }
}
