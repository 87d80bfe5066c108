//! A shown file: its numbered lines, a diff's list of files, and the list of the person's notes.
//!
//! The lines come in pieces, and all but the first few are fetched as they come into view. They say nothing of notes,
//! which the script puts under them from each view.

use std::ops::Range;
use std::sync::Arc;

use maud::{Markup, html};
use serde::Deserialize;

use super::id;
use crate::answer::FileOwner;
use crate::form::{QuestionIndex, one_line, shortened};
use crate::markup::{self, LineKind, Listing, Role, Span};
use crate::session::{Place, Session, Slot, Stop, review};

const PIECE_LINES: usize = 100;
/// Pieces come with the file until they hold this many bytes of text.
pub const FIRST_BYTES: usize = 16 * 1024;
/// What a line costs besides its text, in such bytes.
const LINE_BYTES: usize = 16;
/// In a diff of more lines, only the files in view are laid out.
const MOST_LAID_OUT: usize = 2000;
/// A longer list of files starts closed.
const MOST_OPEN_FILES: usize = 8;
/// A file of more lines would push its question's options out of the window.
const MOST_SHORT_LINES: usize = 12;

/// Names some lines of a file, by their positions.
#[derive(Deserialize)]
pub struct PieceId {
    file: String,
    start: usize,
    end: usize,
}

impl PieceId {
    pub fn listing(&self, session: &Session) -> Option<Arc<Listing>> {
        let (question, owner) = id::read_file(session.form(), &self.file)?;
        session.listing(question, owner)
    }

    /// `None` if the file has no such piece.
    pub fn render(&self, listing: &Listing) -> Option<Markup> {
        let lines = listing.lines.get(self.start..self.end)?;
        (lines.len() <= PIECE_LINES).then(|| piece(listing, self.start..self.end))
    }
}

pub fn is_long(session: &Session, question: QuestionIndex) -> bool {
    let file = session.round().files().text(&session.form()[question].file);
    file.is_some_and(|file| file.text.lines().nth(MOST_SHORT_LINES).is_some())
}

pub fn file(question: QuestionIndex, owner: FileOwner, listing: &Listing) -> Markup {
    let (name, mut spent) = (id::file(question, owner), 0);
    let mut pieces = |lines: Range<usize>| {
        html! { @for start in lines.clone().step_by(PIECE_LINES) {
            @let end = lines.end.min(start + PIECE_LINES);
            @let is_first = spent < FIRST_BYTES;
            @let () = spent += listing.lines[start..end].iter().map(|line| line.text.len() + LINE_BYTES).sum::<usize>();
            @if is_first { (piece(listing, start..end)) } @else {
                .piece.deferred aria-busy="true" data-start=(start) data-lines=(end - start)
                    data-address={ "lines?file=" (name) "&start=" (start) "&end=" (end) } {}
            }
        } }
    };
    let before_files = listing.files.first().map_or(listing.lines.len(), |file| file.lines.start);
    html! { .file data-file=(name) {
        p.path { span { (listing.name) } " " span.how { (t!("press-lines-number-to-add-note")) } }
        @if listing.files.len() > 1 { (changed_files(listing)) }
        .lines.diff[!listing.files.is_empty()] role="group" tabindex="0"
            aria-label=(t!("lines-of-name", name = listing.name))
            data-digits=(listing.digits()) {
            (pieces(0..before_files))
            @for file in &listing.files {
                .changed-file.lazy[listing.lines.len() > MOST_LAID_OUT] data-lines=(file.lines.len()) {
                    (line(listing, file.lines.start)) (pieces(file.lines.start + 1..file.lines.end))
                }
            }
        }
    } }
}

fn changed_files(listing: &Listing) -> Markup {
    let files = &listing.files;
    let (added, removed) = files.iter().fold((0, 0), |sum, file| (sum.0 + file.added, sum.1 + file.removed));
    html! { details.changed-files open[files.len() <= MOST_OPEN_FILES] {
        summary { (t!("count-files-added-removed", added, removed, count = files.len())) }
        @for file in files { button.quiet tabindex="-1" data-goes-to=(file.lines.start) { (title(&file.spans())) } }
    } }
}

fn title(spans: &[Span]) -> Markup {
    html! { @for Span { text, style } in spans {
        span.plus[style.role == Role::Added].minus[style.role == Role::Removed].muted[style.role == Role::Muted] { (text) }
    } }
}

fn piece(listing: &Listing, lines: Range<usize>) -> Markup {
    html! { .piece { @for position in lines { (line(listing, position)) } } }
}

/// A range is made of lines with the same `data-run`. Its note is named after their `data-side` and `data-number`,
/// or after the `data-range` of a hunk's header.
fn line(listing: &Listing, position: usize) -> Markup {
    let line = &listing.lines[position];
    let Some(own) = listing.lines_between(position, position) else { return html! {} };
    let (class, sign) = match line.kind {
        LineKind::Plain => ("", None),
        LineKind::Context => ("", Some(" ")),
        LineKind::Added => (" added", Some("+")),
        LineKind::Removed => (" removed", Some("-")),
        LineKind::About => (" about", None),
        LineKind::Hunk => (" hunk", None),
        LineKind::File(_) => (" file-title", None),
    };
    let is_hunk = line.kind == LineKind::Hunk;
    let number = |number: Option<usize>| html! { span { @if let Some(number) = number { (number) } " " } };
    html! {
        div class={ "code-line" (class) } data-at=(position) data-side=(id::side(own)) data-number=[(!is_hunk).then_some(own.from)]
            data-range=[is_hunk.then(|| format!("{}_{}", own.from, own.to))]
            data-run={ (line.section()) @if own.removed { "-" } } {
            @if let LineKind::File(_) = line.kind {
                button.folds tabindex="-1" aria-expanded="true" { (title(&listing.spans(position))) }
            } @else {
                span.gutter {
                    @if let Some(sign) = sign { (number(line.old)) (number(line.new)) (sign) }
                    @if line.kind == LineKind::Plain { (number(line.new)) }
                }
                span.source { (markup::listed_html(listing, position)) }
            }
        }
    }
}

/// The script makes each note under a line from this.
pub fn note_template() -> Markup {
    html! { template #line-note { .line-note {
        span aria-hidden="true" {}
        button.quiet tabindex="-1" { (t!("remove")) }
        textarea data-do="write" rows="1" autocomplete="off" {}
    } } }
}

/// A note may be scrolled away, folded away or in another preview, so each is named under its question.
pub fn notes(session: &Session, question: QuestionIndex) -> impl Iterator<Item = Markup> {
    session.draft().entry(question).line_notes.iter().enumerate().map(move |(position, note)| {
        let (owner, lines) = (note.owner(), note.lines());
        let last = session.listing(question, owner).and_then(|it| it.positions_of(lines)).map(|it| *it.end());
        html! {
            button.quiet id=(id::stop(Place::Review, Stop::LineNote(question, position))) data-stop
                data-note=(id::field(Slot::LineNote(question, owner, lines))) data-goes-to=[last] {
                span.place-of { (review::place_of(note)) } " " (one_line(&shortened(&note.note, 120)))
            }
        }
    })
}
