//! The parts of a choice that change: its rows, and around a filtering list the consent, filter, status and picks.
//!
//! A row says nothing of being picked or noted, so the script can keep it, with its focus, through every such edit.

use maud::{Markup, html};

use super::{Prose, ProseId, id, question};
use crate::answer::Entry;
use crate::form::{Options, Picking, QuestionIndex, one_line, shortened};
use crate::markup;
use crate::session::{OptionList, Place, Session, Slot, Stop, wording};
use crate::source::Status;
use crate::web::page::changes::{OptionRow, Shown};

/// More picks or notes than this are counted and not named.
const MOST_CHIPS: usize = 30;
/// A row with more bytes of plain text than this is laid out only while it is in view.
pub const LENGTHY_ROW: usize = 2000;

pub struct List<'a> {
    pub session: &'a Session,
    pub question: QuestionIndex,
    pub list: &'a OptionList,
    pub shown: &'a Shown,
    pub prose: &'a Prose,
}

impl List<'_> {
    fn options(&self) -> &Options {
        self.list.options()
    }

    fn entry(&self) -> &Entry {
        self.session.draft().entry(self.question)
    }

    fn picking(&self) -> Picking {
        self.session.form()[self.question].picking()
    }

    fn stop_id(&self, stop: Stop) -> String {
        id::stop(Place::Question(self.question), stop)
    }

    pub fn row_id(&self, row: &OptionRow) -> String {
        id::option(self.question, self.options()[row.position].index) + "-row"
    }

    /// The list is one stop for Tab, which the script puts on one of its rows. The arrows reach the others.
    pub fn row(&self, row: &OptionRow) -> Markup {
        let (options, at) = (self.options(), row.position);
        let shows_path = self.list.is_filtered() || row.is_pinned;
        let option = &options[at];
        let id = id::option(self.question, option.index);
        let note = Slot::OptionNote(self.question, option.index);
        let label = if shows_path { options.pick(at).label } else { option.shown_label().to_owned() };
        let name = shortened(option.shown_label(), 200);
        let is_lengthy = label.len() + self.list.remote().map_or(0, |_| option.description.len()) > LENGTHY_ROW;
        let is_rank = self.picking() == Picking::InOrder;
        html! {
            .option.lengthy[is_lengthy].recommended[option.recommended].pinned[row.is_pinned] id=(self.row_id(row)) dir="auto" data-option=(option.index) {
                @if self.list.shows_tree() && !row.is_pinned {
                    @for _ in 0..option.depth { span.indent {} }
                    @if options.has_children(at) {
                        button.quiet.fold id={ (id) "-fold" } data-do="fold" tabindex="-1"
                            aria-label=(t!("options-under-name", name))
                            aria-expanded=(self.list.is_open(at)) {}
                    } @else {
                        span.fold {}
                    }
                }
                label {
                    input.pick id=(id) data-stop data-do="click" name=(id::question(self.question)) value=(option.index)
                        type=(if self.picking() == Picking::One { "radio" } else { "checkbox" })
                        autocomplete="off" tabindex="-1";
                    @if is_rank { span.place {} }
                    span.words {
                        span.title {
                            span.label { (markup::plain_html(&label)) }
                            @if option.recommended { " " span.badge { (t!("recommended")) } }
                        }
                        @if !option.description.is_empty() {
                            span.description.prose {
                                @match self.list.remote() {
                                    Some(_) => (markup::plain_html(&option.description)),
                                    None => (self.prose.html(ProseId::description(self.question, at))),
                                }
                            }
                        }
                    }
                }
                .corner {
                    button.quiet.reveal data-reveals=(id::field(note)) tabindex="-1"
                        aria-label=(t!("add-note-on-name", name)) { (t!("note")) }
                    @if is_rank {
                        button.quiet data-do="up" tabindex="-1" aria-label=(t!("move-name-up", name)) { "↑" }
                        button.quiet data-do="down" tabindex="-1" aria-label=(t!("move-name-down", name)) { "↓" }
                        span.grip aria-hidden="true" title=(t!("drag-to-move")) {}
                    }
                    @if self.list.is_numbered() { kbd.digit aria-hidden="true" { (option.index) } }
                }
                (question::note(note, &t!("note-on-label", label = name)))
                @if option.has_preview() && self.list.remote().is_none() {
                    (look_button(&name))
                    template { .prose { (self.prose.html(ProseId::preview(self.question, at))) } }
                }
            }
        }
    }

    pub fn tools(&self) -> impl Iterator<Item = Markup> {
        let all = match self.picking() {
            Picking::Several => Some(t!("select-all-or-none")),
            Picking::InOrder => Some(t!("rank-all-or-none")),
            Picking::One | Picking::OnePerRow | Picking::Nothing => None,
        };
        let all = all
            .filter(|_| self.list.rows().len() + usize::from(self.list.shows_tree()) > 1)
            .map(|name| html! { button.quiet id=(id::part(self.question, "all")) data-do="all" { (name) } });
        let clear = (!self.entry().picks.is_empty()).then(|| html! { button.quiet data-do="clear" { (t!("clear")) } });
        all.into_iter().chain(clear)
    }

    /// The consent that a remote list needs first, and the filter.
    pub fn top(&self) -> impl Iterator<Item = Markup> {
        let name = if self.list.remote().is_some() { t!("search") } else { t!("filter") };
        let has_filter = self.list.takes_filter() || !self.entry().filter.is_empty();
        // Not an `input`, which would drop the line breaks of a paste.
        let filter = has_filter.then(|| {
            html! {
                textarea.line.filter id=(id::field(Slot::Line(self.question))) data-do="write" data-stop rows="1"
                    autocomplete="off" spellcheck="false" aria-label=(name) placeholder=(name) {}
            }
        });
        self.consent().into_iter().chain(filter)
    }

    fn consent(&self) -> Option<Markup> {
        let consent = self.list.consent()?;
        let facts = html! { dl { @for (name, fact) in &consent.facts { dt { (name) } dd { (fact) } } } };
        let button = |stop, name: &str| html! { button id=(self.stop_id(stop)) data-stop data-do="press" { (name) } };
        Some(html! {
            @if self.list.status() == Some(&Status::Refused) {
                details.consent id=(self.stop_id(Stop::Refuse)) tabindex="-1" {
                    summary { (t!("options-were-not-loaded")) }
                    (facts)
                    (button(Stop::Agree, t!("load-them-after-all")))
                }
            } @else {
                .consent {
                    p { strong { (consent.question) } " " (t!("agent-chose-this-address")) }
                    (facts)
                    .buttons { (button(Stop::Refuse, t!("no"))) (button(Stop::Agree, t!("yes-load-them"))) }
                }
            }
        })
    }

    /// The script presses it at the end of the list, once, and on sight if that fetches nothing from a remote source.
    /// It differs for each length, so that each is a new button.
    pub fn more(&self) -> Option<Markup> {
        let length = self.list.rows().len().min(self.shown.length);
        let revision = self.list.remote().map_or(0, |remote| remote.revision);
        // Tab would scroll to it, which replaces it, and so never get past a long list.
        let skipped = length > 0;
        (self.list.rows().len() > length || self.list.has_more()).then(|| {
            html! { button.quiet.more data-loaded[self.list.rows().len() > length] data-do="more" data-after={ (revision) "-" (length) } tabindex=[skipped.then_some(-1)] {
                (t!("show-more"))
            } }
        })
    }

    /// Shows the filter's text. It is highlighted when Enter would take it.
    pub fn own_answer_row(&self) -> Option<Markup> {
        let is_offered = self.entry().has_unread_line() && self.session.takes_text(self.question);
        is_offered.then(|| {
            html! {
                button.use id=(self.stop_id(Stop::UseFilter)) data-stop data-do="press" {
                    span.muted { (t!("your-own-answer-label")) " " } (one_line(&shortened(&self.entry().filter, 200)))
                }
            }
        })
    }

    pub fn status(&self) -> Vec<Markup> {
        let hint = |text: &str| html! { span.hint { (text) } };
        let count = wording::option_count(self.list).map(|count| hint(&count)).into_iter();
        match self.list.status() {
            Some(Status::Asking | Status::Refused) => Vec::new(),
            Some(Status::Loading) => count.chain([hint(t!("loading-dots"))]).collect(),
            // The count would be that of an earlier search.
            Some(Status::Failed(failure)) => {
                vec![html! { span.problem { (failure) } }, html! { button data-do="retry" { (t!("retry")) } }]
            }
            Some(Status::Ready) | None => count.collect(),
        }
    }

    /// A pick may be scrolled away, folded away or filtered out, so each is named under the list.
    pub fn picked(&self) -> impl Iterator<Item = Markup> {
        let chips = self.entry().picks.values().take(MOST_CHIPS).map(|pick| {
            let label = shortened(&pick.label, 200);
            html! {
                button data-do="unpick" data-option=(pick.index) aria-label=(t!("unpick-label", label)) { (label) " ×" }
            }
        });
        chips.chain(unnamed(self.entry().picks.len()))
    }

    /// The same goes for a note on an option.
    pub fn noted(&self) -> impl Iterator<Item = Markup> {
        let brief = |text: &str| one_line(&shortened(text, 120));
        let notes = self.entry().option_notes.values().take(MOST_CHIPS).map(move |noted| {
            html! {
                p { span.muted { (t!("note-on-label", label = brief(noted.option.shown_label()))) ": " } (brief(&noted.note)) }
            }
        });
        notes.chain(unnamed(self.entry().option_notes.len()))
    }
}

/// Shows a row's preview, and picks nothing.
pub fn look_button(name: &str) -> Markup {
    html! { button.quiet.look tabindex="-1" aria-label=(t!("preview-name", name)) title=(t!("show-its-preview")) {
        svg viewBox="0 0 20 20" aria-hidden="true" {
            path d="M2 10q8-11 16 0q-8 11-16 0z" {} circle cx="10" cy="10" r="2.2" {}
        }
        span { (t!("preview")) }
    } }
}

fn unnamed(count: usize) -> Option<Markup> {
    (count > MOST_CHIPS).then(|| html! { span.hint { (t!("and-count-more", count = count - MOST_CHIPS)) } })
}
