//! A table: a line for each row with its label and its options, and the details of the current row.

use ratatui::style::{Modifier, Style};

use super::Drawing;
use super::layout::{Columns, NARROWEST_PREVIEW};
use super::rows::{Drawn, Look, TALLEST_ROW};
use super::text::{self, Line, blank, muted, span};
use crate::answer::{AnswerState, FileOwner};
use crate::form::{OptionIndex, QuestionIndex, Table, TableRow, one_line, shortened};
use crate::markup;
use crate::session::{Session, Slot, review};
use crate::tui::state::{App, Hit};
use crate::tui::theme::Role;

/// The cursor and a letter to jump by.
const LEAD: usize = 2;
const GAP: usize = 2;
/// Labels are shortened to make room for the options, but not below this.
const NARROWEST_LABEL: usize = 24;
/// And to make room for the details beside the table, but not below this.
const AMPLE_LABEL: usize = 44;
/// The lines that the details get below a table that has to scroll, if they need them.
const FEWEST_DETAIL_LINES: usize = 4;
/// About as many lines as the form has besides the table and the details.
const OTHER_LINES: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct TableColumns {
    label: usize,
    /// Every row has room for all the options. Otherwise it shows its answer, and the current one the options below it.
    has_cells: bool,
    /// About how many lines the longest details take.
    detail_lines: usize,
}

pub fn columns(session: &Session, at: QuestionIndex, width: usize) -> Option<Columns> {
    let (table, _) = session.table(at)?;
    let labels = table.rows.iter().map(|row| markup::width(&shortened(&row.label, width))).max().unwrap_or(0);
    let cells: usize =
        (0..table.options.len()).map(|position| text::width(&cell(session, at, 0, position, None))).sum();
    let has_cells = LEAD + labels.min(NARROWEST_LABEL) + GAP + cells <= width;
    let widest_option = table.options.iter().map(|option| markup::width(option.shown_label())).max().unwrap_or(0);
    let answers = if has_cells { cells } else { (widest_option + 3).min(width / 3) };
    let others = LEAD + GAP + answers;

    let has_previews = table.rows.iter().any(TableRow::has_details);
    let most_beside = width.saturating_sub(NARROWEST_PREVIEW.max(width / 3) + 3);
    let is_beside = has_previews && others + labels.min(AMPLE_LABEL) <= most_beside;
    let list = if is_beside { (others + labels).max(width * 2 / 5).min(most_beside) } else { width };

    let lines_of = |text: &str| text.lines().take(500).map(|line| 1 + line.len() / width.max(1)).sum::<usize>();
    let file_lines = |name: &str| session.round().files().text(name).map_or(0, |file| 2 + lines_of(&file.text));
    let detail_lines =
        table.rows.iter().map(|it| lines_of(&it.description) + lines_of(&it.preview) + file_lines(&it.file));
    let label = labels.min(list.saturating_sub(others)).max(1);
    Some(Columns {
        list,
        has_previews,
        has_recommendation: table.has_recommendation(),
        table: TableColumns { label, has_cells, detail_lines: detail_lines.max().unwrap_or(0) },
        ..Columns::default()
    })
}

/// One option in one row. `highlighted` is given for the current row, which alone shows the digits.
fn cell(session: &Session, at: QuestionIndex, row: usize, position: usize, highlighted: Option<Option<usize>>) -> Line {
    let Some((table, state)) = session.table(at) else { return Line::new() };
    let said = session.drawn_entry(at).row(row);
    let (mark, style): (_, Style) = match said.state() {
        _ if said.pick != Some(OptionIndex::at(position)) => ("○", Role::Muted.into()),
        AnswerState::Default => ("•", Role::Text.into()),
        _ => ("●", Role::Success.bold()),
    };
    let style =
        if highlighted == Some(Some(position)) { Role::Accent.bold().add_modifier(Modifier::REVERSED) } else { style };
    let digit = match (state.is_numbered(), highlighted) {
        (true, Some(_)) => format!("{} ", position + 1),
        (true, None) => "  ".into(),
        (false, _) => " ".into(),
    };
    let badge = if table.recommended_in(row) == Some(position) { "*" } else { " " };
    let label = shortened(table.options[position].shown_label(), 400);
    vec![muted(digit), span(format!("{mark} {label}"), style), span(badge, Role::Recommended.bold()), blank(1)]
}

/// What the options mean, for the heading.
pub fn legend(session: &Session, table: &Table, width: usize) -> Vec<Line> {
    let explained = table.options.iter().filter(|option| !option.description.is_empty() || option.has_preview());
    let explain = |option: &crate::form::Opt| {
        let name = text::shortened(vec![span(format!("{}: ", option.shown_label()), Role::Text)], width / 2);
        let room = width.saturating_sub(text::width(&name)).max(1);
        let shown = [
            markup::preview_lines(&option.preview, room),
            markup::file_lines(&option.file, session.round().files(), room),
        ];
        let shown = text::styled(shown.concat(), Role::Text);
        text::hanging(name, text::markdown(&option.description, room, Role::Muted).into_iter().chain(shown))
    };
    // The rows shorten an option that is this long.
    let long = table.options.iter().filter(|option| markup::width(option.shown_label()) + 8 > width / 2);
    long.flat_map(|option| text::wrapped(option.shown_label(), width, Role::Text))
        .chain(explained.flat_map(explain))
        .collect()
}

/// The file, the description and the preview of a row. The code comes first, since that is what the row is about.
pub fn details(app: &App, position: usize, width: usize) -> Vec<Line> {
    let Some(row) = app.question().and_then(|question| question.table()?.rows.get(position)) else { return Vec::new() };
    let preview = text::styled(markup::preview_lines(&row.preview, width), Role::Text);
    text::paragraphs([
        super::reading::file(app, FileOwner::Row(position), width),
        text::markdown(&row.description, width, Role::Text),
        preview,
    ])
}

impl Drawing<'_> {
    /// The same for every row, so that the table does not move as the cursor does.
    pub(super) fn detail_height(&mut self) -> usize {
        let spare = self.height.saturating_sub(self.list_height() + OTHER_LINES);
        self.view
            .columns
            .table
            .detail_lines
            .min(spare.max(self.height / if self.app.shows_file() { 2 } else { 4 }).max(FEWEST_DETAIL_LINES))
    }

    /// The line above the rows: where the cursor is, how the rows are answered, and what the marks mean.
    pub(super) fn table_summary(&mut self) {
        let Some((at, (table, state))) = self.app.at().and_then(|at| Some((at, self.app.session.table(at)?))) else {
            return;
        };
        let line = match state.is_jumping() {
            true => vec![span(t!("press-letter-beside-row"), Role::Accent.bold())],
            false => {
                let tally = review::tally(&self.app.draft().answer(at).rows);
                let left = vec![muted(format!(
                    "{} · {tally}",
                    t!("row-number-of-total", number = state.row() + 1, total = table.rows.len())
                ))];
                let marks = vec![span("*", Role::Recommended.bold()), muted(format!(" {}", t!("legend-recommended")))];
                let marks = if self.view.columns.has_recommendation { marks } else { Line::new() };
                let room = self.width.saturating_sub(text::width(&marks) + 2).max(self.width / 2);
                text::spread(text::shortened(left, room), marks, self.width)
            }
        };
        self.lines.push(line);
    }

    pub(super) fn table_row(&mut self, row: usize, look: Look, limit: usize) -> Drawn {
        let (session, Columns { list: width, table: columns, .. }) = (&self.app.session, self.view.columns);
        let Some((at, (table, state))) = self.app.at().and_then(|at| Some((at, session.table(at)?))) else {
            return Drawn::default();
        };
        let letter = state.jump_letter(row).map(|letter| span(format!("{letter} "), Role::Warning.bold()));
        let label = shortened(&table.rows[row].label, TALLEST_ROW * width);
        let label = match look.has_cursor {
            true => text::wrapped(&label, columns.label, look.name),
            false => vec![text::shortened(vec![span(label, look.name)], columns.label)],
        };
        let mut drawn = Drawn { is_cut: label.len() > TALLEST_ROW, ..Drawn::default() };
        let label = text::cut(&label, TALLEST_ROW, columns.label, "");
        drawn.lines = text::hanging(vec![letter.unwrap_or(look.cursor)], label);
        let padding = (LEAD + columns.label + GAP).saturating_sub(text::width(&drawn.lines[0]));
        drawn.lines[0].push(blank(padding));

        let highlighted =
            look.has_cursor.then(|| session.highlighted_cell().and_then(|it| table.options.position_of(it)));
        let cells = (0..table.options.len()).map(|position| (position, cell(session, at, row, position, highlighted)));
        let mut y = 0;
        if !columns.has_cells {
            let picked = session.drawn_entry(at).row(row).pick.and_then(|option| table.options.position_of(option));
            let shown = picked.or(table.recommended_in(row)).map(|position| cell(session, at, row, position, None));
            drawn.lines[0].extend(shown.into_iter().flat_map(|cell| cell.into_iter().skip(1).take(2)));
        }
        for (position, cell) in cells.filter(|_| columns.has_cells || look.has_cursor) {
            if !columns.has_cells && (y == 0 || text::width(&drawn.lines[y]) + text::width(&cell) > width) {
                y = drawn.lines.len();
                drawn.lines.push(vec![blank(LEAD)]);
            }
            drawn.hits.push((
                text::width(&drawn.lines[y]),
                y,
                text::width(&cell),
                Hit::Cell(row, OptionIndex::at(position)),
            ));
            drawn.lines[y].extend(cell);
        }

        let slot = Slot::RowNote(at, row);
        let (line, unread) =
            (session.line(at).filter(|line| line.row() == Some(row)), &session.draft().entry(at).row(row).line);
        let unread = (line.is_none() && !unread.is_empty()).then(|| {
            vec![
                blank(LEAD + 2),
                span("› ", Role::Warning.bold()),
                span(one_line(&shortened(unread, width)), Role::Text),
            ]
        });
        // A note that is all in the line is not drawn twice.
        let (has_line, has_note) = (line.is_some(), !line.map_or("", |line| line.text()).ends_with(session.text(slot)));
        let (mut note, most) = (Drawn::default(), limit.saturating_sub(drawn.lines.len()).max(3).min(limit - 1).max(1));
        let typed = if has_line {
            self.line(at, LEAD + 2, most)
        } else {
            Drawn { lines: unread.into_iter().collect(), ..Drawn::default() }
        };
        if (self.app.slot() == Some(slot) || has_note) && typed.lines.len() < most {
            note = self.field(
                slot,
                vec![blank(LEAD + 2), muted(format!("{} ", t!("note-label")))],
                t!("on-this-row"),
                most - typed.lines.len(),
            );
        }
        note.append(typed);
        // On a single line, only one of the two can be shown.
        let room = limit.saturating_sub(note.lines.len()).max(note.caret.is_none().into());
        drawn.is_cut |= drawn.lines.len() > room;
        // In a window too low for all the options, the highlighted one must still be in view.
        let cell_line =
            highlighted.flatten().and_then(|position| drawn.hits.get(position)).map_or(0, |target| target.1);
        if cell_line >= room && room > 0 {
            drawn.lines.drain(room - 1..cell_line);
            drawn.hits.clear();
        }
        drawn.lines.truncate(room);
        drawn.hits.retain(|(_, y, ..)| *y < room);
        drawn.append(note);
        drawn.lines.truncate(limit);
        drawn
    }
}
