//! A table: a line for each row with its options as radio buttons, and the ways to fill the rest.
//!
//! A row is an `.option` to the script, so that its details show where an option's preview does.

use maud::{Markup, html};

use super::{Prose, ProseId, id, line, list, question};
use crate::form::{OptionIndex, QuestionIndex, Table, shortened};
use crate::markup;
use crate::session::{Session, Slot, review};
use crate::web::page::PageState;
use crate::web::page::changes::TableRows;

pub fn table(state: &PageState, position: QuestionIndex, table: &Table) -> Markup {
    let (session, prose) = (&state.session, &state.prose);
    let explained = table.options.iter().enumerate().filter(|(_, it)| !it.description.is_empty() || it.has_preview());
    html! {
        .list {
            dl.part.legend { @for (at, option) in explained {
                dt { (markup::plain_html(option.shown_label())) }
                dd.prose {
                    (prose.html(ProseId::description(position, at)))
                    @if option.has_preview() { (prose.html(ProseId::preview(position, at))) }
                }
            } }
            p.tally.hint id=(id::part(position, "tally")) {}
            .table-rows dir="auto" id=(id::part(position, "rows")) {
                @if state.shown[position].table == TableRows::InPage {
                    @for row in table_rows(session, prose, position, table) { (row) }
                } @else {
                    // The script presses it on sight.
                    button.quiet.more data-loaded data-do="more" { (t!("show-count-rows", count = table.rows.len())) }
                }
            }
            (line::line(position))
            .buttons.fill {
                span.hint { (t!("fill-rest-with")) }
                @for option in table.options.iter() {
                    button.quiet data-do="fill" data-option=(option.index) { (shortened(option.shown_label(), 60)) }
                }
            }
        }
    }
}

pub fn table_rows(
    session: &Session,
    prose: &Prose,
    position: QuestionIndex,
    table: &Table,
) -> impl Iterator<Item = Markup> {
    (0..table.rows.len()).map(move |at| row(session, prose, position, table, at))
}

fn row(session: &Session, prose: &Prose, position: QuestionIndex, table: &Table, at: usize) -> Markup {
    let (row, id, note) = (&table.rows[at], id::row(position, at), Slot::RowNote(position, at));
    let name = shortened(&row.label, 200);
    let has_preview = !row.preview.is_empty() || !row.file.is_empty();
    let description = html! { @if !row.description.is_empty() {
        .description.prose { (prose.html(ProseId::row_description(position, at))) }
    } };
    html! {
        .option.table-row.lengthy[row.label.len() > list::LENGTHY_ROW].without-preview[!has_preview] id=(id) data-row=(at) {
            .words { span.label id={ (id) "-label" } { (markup::plain_html(&row.label)) } (description) }
            .cells role="radiogroup" aria-labelledby={ (id) "-label" } {
                @for option in 0..table.options.len() { (cell(session, position, table, at, option)) }
            }
            .row-tools {
                button.quiet.reveal data-reveals=(id::field(note)) tabindex="-1"
                    aria-label=(t!("add-note-on-name", name)) { (t!("note")) }
                button.quiet.unpick data-do="blank" tabindex="-1" title=(t!("leave-it-blank"))
                    aria-label=(t!("leave-name-blank", name)) { "×" }
            }
            @if row.has_details() {
                (list::look_button(&name))
                template { @if has_preview { .prose { (prose.html(ProseId::row_preview(position, at))) } } (description) }
            }
            output.unread id={ (id) "-unread" } aria-live="off" {}
            (question::note(note, &t!("note-on-label", label = name)))
        }
    }
}

fn cell(session: &Session, position: QuestionIndex, table: &Table, row: usize, option: usize) -> Markup {
    let index = OptionIndex::at(option);
    let is_numbered = session.table(position).is_some_and(|(_, state)| state.is_numbered());
    let is_recommended = table.recommended_in(row) == Some(option);
    html! {
        label.cell.recommended[is_recommended] data-option=(index) {
            input.pick id=(id::cell(position, row, index)) type="radio" data-stop data-do="click" name=(id::row(position, row))
                value=(index) autocomplete="off" tabindex="-1";
            @if is_numbered { kbd.digit aria-hidden="true" { (index) } }
            span { (markup::plain_html(table.options[option].shown_label())) }
            @if is_recommended { span.unseen { " " (t!("mark-recommended")) } }
        }
    }
}

/// How the rows are answered, and what the star means.
pub fn tally(session: &Session, position: QuestionIndex, table: &Table) -> Vec<Markup> {
    let counts = html! { span { (review::tally(&session.draft().answer(position).rows)) } };
    let star = table.has_recommendation().then(|| html! { span.star { (t!("legend-recommended")) } });
    std::iter::once(counts).chain(star).collect()
}
