//! Brings together two lines of work on one draft, field by field. Texts are never joined: where both have changed one,
//! the later stands and the other is kept beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::outcome::is_blank;
use super::{Draft, Entry, LineNote, OptionNote, OtherText, Pick, RowEntry, Slot, Work};
use crate::form::{OptionIndex, QuestionIndex};

/// One thing as it was when the two lines of work parted, and as each has it now.
#[derive(Clone, Copy)]
struct Sides<T> {
    base: T,
    earlier: T,
    later: T,
}

impl<T: Copy> Sides<T> {
    fn map<U>(self, part: impl Fn(T) -> U) -> Sides<U> {
        Sides { base: part(self.base), earlier: part(self.earlier), later: part(self.later) }
    }

    fn all(self) -> [T; 3] {
        [self.base, self.earlier, self.later]
    }
}

impl<T: PartialEq> Sides<T> {
    fn winner(self) -> T {
        if self.later == self.base { self.earlier } else { self.later }
    }
}

impl<T: Clone + PartialEq> Sides<&[T]> {
    /// What either side has added, without what either has removed.
    fn union(self) -> Vec<T> {
        let kept = self.earlier.iter().filter(|it| self.later.contains(it) || !self.base.contains(it));
        let added = self.later.iter().filter(|it| !self.base.contains(it) && !self.earlier.contains(it));
        kept.chain(added).cloned().collect()
    }
}

/// Remote options are numbered as they load, so two surfaces may know one by different numbers.
fn identity(pick: &Pick) -> (&str, &str) {
    (&pick.label, &pick.value)
}

impl Entry {
    /// Whether both have the same picks, in the same order, and the same text.
    pub fn has_same_answer(&self, other: &Self) -> bool {
        (self.touched, &self.text) == (other.touched, &other.text)
            && self.picks.values().map(identity).eq(other.picks.values().map(identity))
    }

    /// Whether both would be sent as the same.
    pub fn says_the_same(&self, other: &Self) -> bool {
        fn notes(entry: &Entry) -> BTreeSet<((&str, &str), &str)> {
            entry.option_notes.values().map(|it| (identity(&it.option), &*it.note)).collect()
        }
        let same_row = |row: &usize| {
            let (one, other) = (self.row(*row), other.row(*row));
            (one.pick, one.touched, &one.note) == (other.pick, other.touched, &other.note)
        };
        self.has_same_answer(other)
            && (&self.note, &self.line_notes) == (&other.note, &other.line_notes)
            && notes(self) == notes(other)
            && self.rows.keys().chain(other.rows.keys()).all(same_row)
    }
}

impl Work {
    /// Whether this is an unchanged copy of the other. It costs the same however much has been said to the questions.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let Self { entries, note, images, reason, to_explain, other_texts, strays, offer_answered } = self;
        entries.iter().zip(other.entries.iter()).all(|(one, other)| Arc::ptr_eq(one, other))
            && (note, reason, to_explain) == (&other.note, &other.reason, &other.to_explain)
            && (images, other_texts, strays, offer_answered)
                == (&other.images, &other.other_texts, &other.strays, &other.offer_answered)
    }

    /// `earlier`, with the changes that lead from `base` to `later`.
    pub fn merged(base: &Self, earlier: &Self, later: &Self) -> Self {
        let sides = Sides { base, earlier, later };
        let mut merge = Merge { other_texts: sides.map(|it| &*it.other_texts).union() };
        let entries =
            (0..later.entries.len()).map(QuestionIndex).map(|at| merge.entry(at, sides.map(|it| &it.entries[at])));
        let surfaces = earlier.strays.keys().chain(later.strays.keys());
        Self {
            entries: entries.collect(),
            note: merge.text(Slot::RoundNote, sides.map(|it| &*it.note)),
            reason: merge.text(Slot::Reason, sides.map(|it| &*it.reason)),
            to_explain: merge.text(Slot::ToExplain, sides.map(|it| &*it.to_explain)),
            images: sides.map(|it| &*it.images).union(),
            strays: surfaces
                .filter_map(|name| Some((name.clone(), sides.map(|it| it.strays.get(name)).winner()?.clone())))
                .collect(),
            offer_answered: earlier.offer_answered || later.offer_answered,
            other_texts: merge.other_texts,
        }
    }
}

impl Draft {
    /// Takes in the work of an earlier round. What has been said here since stands. Images are left to the caller, which
    /// has to copy their files.
    pub fn merge_earlier(&mut self, earlier: &Draft) {
        let (base, mut earlier) = (Draft::new(self.form().clone()), earlier.clone());
        (earlier.work.images, earlier.work.strays, earlier.work.offer_answered) = Default::default();
        for question in base.form().indexes() {
            if !self.has_work_at(question) {
                self.share_entry(question, base.shared_entry(question).clone());
            }
        }
        self.work = Work::merged(&base.work, &earlier.work, &self.work);
        // A line that was never finished goes into its field, if that is free.
        for other in earlier.other_texts() {
            let is_free =
                matches!(other.slot, Slot::Text(at) if !self.entry(at).touched) || other.slot.text(self).is_empty();
            let has_pick =
                matches!(other.slot, Slot::Text(at) if self.entry(at).touched && !self.entry(at).picks.is_empty());
            if is_free
                && !has_pick
                && other.slot.write(self, None, &other.text).is_ok()
                && other.slot.text(self) == other.text
            {
                self.remove_other_text(other);
            }
        }
    }
}

struct Merge {
    other_texts: Vec<OtherText>,
}

impl Merge {
    fn text(&mut self, slot: Slot, texts: Sides<&str>) -> String {
        self.keep_loser(slot, texts, texts.winner());
        texts.winner().to_owned()
    }

    fn keep_loser(&mut self, slot: Slot, texts: Sides<&str>, winner: &str) {
        let other = || OtherText { slot, text: texts.earlier.to_owned() };
        let is_lost = texts.earlier != texts.base && !is_blank(texts.earlier) && !winner.contains(texts.earlier);
        if is_lost && !self.other_texts.contains(&other()) {
            self.other_texts.push(other());
        }
    }

    fn entry(&mut self, question: QuestionIndex, shared: Sides<&Arc<Entry>>) -> Arc<Entry> {
        if Arc::ptr_eq(shared.later, shared.base) {
            return shared.earlier.clone();
        }
        if Arc::ptr_eq(shared.earlier, shared.base) {
            return shared.later.clone();
        }
        let entries @ Sides { base, earlier, later } = shared.map(|it| &**it);
        // The picks and the own answer are one field. A default that has loaded is no change of the person's.
        let is_only_default = !later.touched && !base.touched && earlier.touched;
        let answer = if later.has_same_answer(base) || is_only_default { earlier } else { later };
        self.keep_loser(Slot::Text(question), entries.map(|it| &*it.text), &answer.text);
        let filter = self.text(Slot::Line(question), entries.map(|it| &*it.filter));
        let rows = self.rows(question, entries);
        Arc::new(Entry {
            picks: answer.picks.clone(),
            text: answer.text.clone(),
            touched: if rows.is_empty() { answer.touched } else { rows.values().any(|row| row.touched) },
            note: self.text(Slot::Note(question), entries.map(|it| &*it.note)),
            option_notes: self.option_notes(question, entries),
            line_notes: self.line_notes(question, entries),
            filter_used: entries.map(|it| (&it.filter, it.filter_used)).winner() == (&filter, true),
            filter,
            rows,
        })
    }

    fn rows(&mut self, question: QuestionIndex, entries: Sides<&Entry>) -> BTreeMap<usize, RowEntry> {
        let positions: BTreeSet<_> = entries.all().into_iter().flat_map(|it| it.rows.keys().copied()).collect();
        let row = |position| {
            let (rows, slot) = (entries.map(|it| it.row(position)), Slot::RowNote(question, position));
            let (pick, touched) = rows.map(|it| (it.pick, it.touched)).winner();
            let (note, line) = (self.text(slot, rows.map(|it| &*it.note)), self.text(slot, rows.map(|it| &*it.line)));
            (position, RowEntry { pick, touched, note, line })
        };
        positions.into_iter().map(row).filter(|(_, row)| *row != RowEntry::default()).collect()
    }

    fn line_notes(&mut self, question: QuestionIndex, entries: Sides<&Entry>) -> Vec<LineNote> {
        let all: BTreeMap<_, _> =
            entries.all().into_iter().flat_map(|it| &it.line_notes).map(|it| (it.order(), it)).collect();
        let merged = all.into_values().map(|noted| {
            let (owner, lines) = (noted.owner(), noted.lines());
            let texts = entries.map(|it| it.line_note(owner, lines).map_or("", |it| &*it.note));
            LineNote { note: self.text(Slot::LineNote(question, owner, lines), texts), ..noted.clone() }
        });
        merged.filter(|noted| !noted.note.is_empty()).collect()
    }

    fn option_notes(&mut self, question: QuestionIndex, entries: Sides<&Entry>) -> BTreeMap<OptionIndex, OptionNote> {
        let notes = entries
            .all()
            .map(|it| it.option_notes.values().map(|it| (identity(&it.option), it)).collect::<BTreeMap<_, _>>());
        let (sides, mut merged) = (Sides { base: &notes[0], earlier: &notes[1], later: &notes[2] }, BTreeMap::new());
        for (name, OptionNote { option, .. }) in notes.iter().flatten().collect::<BTreeMap<_, _>>() {
            let texts = sides.map(|it| it.get(name).map_or("", |noted| &*noted.note));
            let note = self.text(Slot::OptionNote(question, option.index), texts);
            let index =
                (option.index.0..).map(OptionIndex).find(|index| !merged.contains_key(index)).unwrap_or(option.index);
            merged.extend(
                (!note.is_empty()).then(|| (index, OptionNote { option: Pick { index, ..option.clone() }, note })),
            );
        }
        merged
    }
}
