//! A table or a ranking as a series of lists: one for each row, or one for each place.

use indexmap::IndexSet;

use super::keys;
use super::question::Meaning;
use super::wording::file_notice;
use crate::answer::Draft;
use crate::form::{Kind, OptionIndex, Options, Picking, Question, QuestionIndex, Table, one_line};
use crate::mcp::elicit::sheet::{Content, Entry, List, Sheet};
use crate::mcp::elicit::wording::{option_title, paragraphs};
use crate::session::{Intent, Problem, Session, Slot, wording};

/// Each place lists every option, so a long ranking gets fewer places than it has options.
const MOST_RANKING_ENTRIES: usize = 400;
const FEWEST_PLACES: usize = 3;

/// How many places of a ranking a sheet has.
pub fn places(question: &Question) -> usize {
    let options = question.options().map_or(1, |options| options.len());
    options.min(question.pick_count().max.unwrap_or(usize::MAX)).min(FEWEST_PLACES.max(MOST_RANKING_ENTRIES / options))
}

/// The title of an option in one row of a table.
pub fn title_in_row(table: &Table, row: usize, position: usize) -> String {
    option_title(&table.options, position, table.recommended_in(row) == Some(position))
}

/// `heading` is the question's title and description, which go with the first list.
pub fn add(sheet: &mut Sheet, draft: &Draft, at: QuestionIndex, start: &str, heading: &str) -> Vec<List<Meaning>> {
    let (question, entry) = (&draft.form()[at], draft.entry(at));
    let about = |position: usize| if position == 0 { heading } else { "" };
    match &question.kind {
        Kind::Rows(table) => {
            let add_row = |(position, row): (usize, &crate::form::TableRow)| {
                let key = keys::numbered(start, table.rows.len(), position);
                let about = paragraphs([about(position), &row.description, &row.preview, &file_notice(&row.file)]);
                let title = |option| title_in_row(table, position, option);
                add_list(sheet, &key, (&row.label, &about), &table.options, title, entry.row(position).pick)
            };
            table.rows.iter().enumerate().map(add_row).collect()
        }
        Kind::Rank(choice, _) => {
            let add_place = |place: usize| {
                let (key, name) = (
                    keys::numbered(start, places(question), place),
                    t!("ordinal-place", ordinal = wording::ordinal(place)),
                );
                let title = |option| option_title(&choice.options, option, choice.options[option].recommended);
                let picked = entry.picks.get_index(place).map(|(option, _)| *option);
                add_list(sheet, &key, (&name, about(place)), &choice.options, title, picked)
            };
            (0..places(question)).map(add_place).collect()
        }
        Kind::Confirm(_) | Kind::Single(_) | Kind::Multi(..) | Kind::Field(_) => Vec::new(),
    }
}

fn add_list(
    sheet: &mut Sheet,
    key: &str,
    (title, about): (&str, &str),
    options: &Options,
    title_of: impl Fn(usize) -> String,
    picked: Option<OptionIndex>,
) -> List<Meaning> {
    let option = |at: usize| Entry::new(&options[at].label, title_of(at), Meaning::Option(at));
    let entries =
        (0..options.len()).map(option).chain([Entry::new("(skip)", t!("no-answer"), Meaning::Skip)]).collect();
    let is_picked = |meaning| matches!(meaning, Meaning::Option(at) if picked == Some(OptionIndex::at(at)));
    sheet.add_list(key, (&one_line(title), about), entries, false, is_picked)
}

/// Takes what can be taken. A list that is missing from the reply, or comes back as it was filled in, changes nothing.
pub fn apply(
    lists: &[List<Meaning>],
    content: &Content,
    session: &mut Session,
    question: QuestionIndex,
) -> Result<(), String> {
    let (entry, is_rank) =
        (session.draft().entry(question).clone(), session.form()[question].picking() == Picking::InOrder);
    let (mut intents, mut order, mut mistake) = (Vec::new(), Vec::new(), None);
    for (position, list) in lists.iter().enumerate() {
        let before =
            if is_rank { entry.picks.get_index(position).map(|(it, _)| *it) } else { entry.row(position).pick };
        let picked = list.picked(content);
        let option = match picked.listed[..] {
            [] => before,
            [Meaning::Option(at)] => Some(OptionIndex::at(at)),
            [_] => None,
            _ => {
                mistake = Some(t!("pick-one").to_owned());
                before
            }
        };
        if !picked.unlisted.is_empty() {
            // Some clients let the person type in any list.
            intents.push(Intent::AddLine(
                if is_rank { Slot::Note(question) } else { Slot::RowNote(question, position) },
                picked.unlisted,
            ));
            mistake = Some(Problem::NoSuchOption.to_string());
        }
        if is_rank {
            order.extend(option);
        } else if option != before {
            intents.push(Intent::SetRow(question, position, option));
        }
    }
    let mut ranked: IndexSet<_> = order.iter().copied().collect();
    if ranked.len() < order.len() {
        mistake = Some(t!("option-can-have-only-one-place").into());
    }
    ranked.extend(entry.picks.keys().skip(lists.len()));
    if !ranked.iter().eq(entry.picks.keys()) {
        intents.push(Intent::SetPicks(question, ranked.into_iter().collect()));
    }
    for intent in intents {
        mistake = session.input_all([intent]).err().map(|problem| problem.to_string()).or(mistake);
    }
    mistake.map_or(Ok(()), Err)
}
