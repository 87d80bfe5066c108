//! How one outcome of a form differs from another. This is the only test of whether something is a correction.

use std::collections::BTreeMap;
use std::fs;

use crate::answer::{Answer, FileOwner, Outcome, Pick, Status, quotation};

#[derive(Debug, PartialEq)]
pub struct Change {
    /// "Q1", "row 2 of Q3", "the note".
    pub part: String,
    /// Each is empty where nothing was said.
    pub was: String,
    pub now: String,
}

/// In the order of the form. Confirming a default changes nothing.
pub fn changes(earlier: &Outcome, later: &Outcome) -> Vec<Change> {
    let mut all: BTreeMap<Part, [Said; 2]> = BTreeMap::new();
    for (side, outcome) in [earlier, later].into_iter().enumerate() {
        for (part, said) in parts(outcome) {
            all.entry(part).or_default()[side] = said;
        }
    }
    let change = |(part, [was, now]): (Part, [Said; 2])| Change { part: part.name(), was: was.words, now: now.words };
    all.into_iter().filter(|(_, [was, now])| was != now).map(change).collect()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// With the question's number.
    Question(usize, OfQuestion),
    Note,
    Images,
    RequestToExplain,
    RequestToChat,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum OfQuestion {
    Answer,
    Note,
    Row(usize),
    RowNote(usize),
    /// With the option's number as the result gives it.
    OptionNote(String),
    /// With whose file it is, and its path and lines as the result gives them.
    LineNote(FileOwner, String),
}

#[derive(Default, PartialEq)]
struct Said {
    words: String,
    /// What the words do not show: the values of picks, and the bytes of images.
    contents: Vec<Vec<u8>>,
}

impl Part {
    fn name(&self) -> String {
        match self {
            Self::Question(number, OfQuestion::Answer) => format!("Q{number}"),
            Self::Question(number, OfQuestion::Note) => format!("the note on Q{number}"),
            Self::Question(number, OfQuestion::Row(row)) => format!("row {row} of Q{number}"),
            Self::Question(number, OfQuestion::RowNote(row)) => format!("the note on row {row} of Q{number}"),
            Self::Question(number, OfQuestion::OptionNote(option)) => {
                format!("the note on option {option} of Q{number}")
            }
            Self::Question(number, OfQuestion::LineNote(_, lines)) => {
                format!("the note on {} of Q{number}", quotation(lines))
            }
            Self::Note => "the note".into(),
            Self::Images => "the images".into(),
            Self::RequestToExplain => "the request to explain".into(),
            Self::RequestToChat => "the request to chat".into(),
        }
    }
}

impl Said {
    fn text(text: Option<&str>) -> Self {
        Self::picks(&[], text)
    }

    fn picks(picks: &[Pick], text: Option<&str>) -> Self {
        let words: Vec<_> = picks.iter().map(|pick| pick.label.as_str()).chain(text).collect();
        Self { words: words.join(", "), contents: picks.iter().map(|pick| pick.value.as_bytes().to_vec()).collect() }
    }
}

fn parts(outcome: &Outcome) -> Vec<(Part, Said)> {
    let mut all = Vec::new();
    for (answer, number) in outcome.answers.iter().zip(1..) {
        all.extend(parts_of_answer(answer).into_iter().map(|(part, said)| (Part::Question(number, part), said)));
    }
    all.push((Part::Note, Said::text(outcome.note.as_deref())));
    // Each round has its own copies, so their paths say nothing.
    let contents: Vec<_> = outcome.images.iter().map(|image| fs::read(&image.path).unwrap_or_default()).collect();
    let words = match contents.len() {
        0 => String::new(),
        1 => "1 image".into(),
        count => format!("{count} images"),
    };
    all.push((Part::Images, Said { words, contents }));
    all.push((Part::RequestToExplain, Said::text((outcome.status == Status::Explain).then_some("explain first"))));
    all.push((Part::RequestToChat, Said::text((outcome.status == Status::Chat).then_some("chat first"))));
    all
}

fn parts_of_answer(answer: &Answer) -> Vec<(OfQuestion, Said)> {
    let mut all = vec![
        (OfQuestion::Answer, Said::picks(&answer.selected, answer.text.as_deref())),
        (OfQuestion::Note, Said::text(answer.note.as_deref())),
    ];
    for (row, number) in answer.rows.iter().zip(1..) {
        all.push((OfQuestion::Row(number), Said::picks(&row.selected, None)));
        all.push((OfQuestion::RowNote(number), Said::text(row.note.as_deref())));
    }
    for noted in &answer.option_notes {
        all.push((OfQuestion::OptionNote(noted.option.index.to_string()), Said::text(Some(&noted.note))));
    }
    for noted in &answer.line_notes {
        let part = OfQuestion::LineNote(noted.owner(), noted.lines().in_words(&noted.path));
        all.push((part, Said::text(Some(&noted.note))));
    }
    all
}
