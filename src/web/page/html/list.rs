//! The parts of a choice that change: its rows, and around a filtering list the consent, filter, status and picks.
//!
//! A row says nothing of being picked or noted, so the script can keep it, with its focus, through every such edit.

use maud::{Markup, html};

use super::question;
use crate::answer::Entry;
use crate::form::{Choice, Options};
use crate::markup;
use crate::source::Status;
use crate::web::page::edit::Slot;
use crate::web::page::listing::Listing;

/// More picks than this are counted and not named.
const MOST_CHIPS: usize = 30;

pub struct List<'a> {
    pub position: usize,
    pub multi: bool,
    pub choice: &'a Choice,
    pub listing: &'a Listing,
    pub entry: &'a Entry,
}

impl List<'_> {
    fn options(&self) -> &Options {
        self.listing.options(self.choice)
    }

    pub fn rows(&self) -> impl Iterator<Item = Markup> {
        let previews = question::has_previews(self.choice);
        self.listing.rows.iter().take(self.listing.shown).map(move |&at| self.row(at, previews))
    }

    fn row(&self, at: usize, previews: bool) -> Markup {
        let (options, filtered) = (self.options(), self.listing.is_filtered());
        let option = &options[at];
        let id = format!("q{}-o{}", self.position, option.index);
        let note = Slot::OptionNote(self.position, option.index);
        let first = self.listing.rows.first() == Some(&at);
        // A long list is one stop for Tab, as radio buttons are by themselves. The arrows reach the other rows.
        let skipped = self.multi && self.choice.filters() && !first;
        html! {
            .option.recommended[option.recommended].first[filtered && first] data-option=(option.index) {
                @if options.is_tree() && !filtered {
                    @for _ in 0..option.depth { span.indent {} }
                    @if options.has_children(at) {
                        button.quiet.fold id={ (id) "-fold" } data-do="fold" tabindex="-1"
                            aria-label={ "Options under " (option.label) }
                            aria-expanded=(!self.listing.is_folded(option.index)) {}
                    } @else {
                        span.fold {}
                    }
                }
                label {
                    input.pick id=(id) data-do="pick" name={ "q" (self.position) } value=(option.index)
                        type=(if self.multi { "checkbox" } else { "radio" })
                        autocomplete="off" tabindex=[skipped.then_some(-1)]
                        data-digit=[(!self.choice.filters()).then_some(option.index)];
                    span.words {
                        span.title {
                            span.label { @if filtered { (options.pick(at).label) } @else { (option.label) } }
                            @if option.recommended { " " span.badge { "Recommended" } }
                        }
                        @if !option.description.is_empty() {
                            span.description.prose {
                                @match self.choice.source {
                                    Some(_) => (option.description),
                                    None => (markup::html(&option.description)),
                                }
                            }
                        }
                    }
                }
                .corner {
                    button.quiet.reveal data-reveals=(note) aria-label={ "Add a note on " (option.label) } { "Note" }
                    @if options.numbered() { kbd.digit aria-hidden="true" { (option.index) } }
                }
                (question::note(note, &format!("Note on {}", option.label)))
                @if previews {
                    template { div {
                        p.eyebrow { (option.label) }
                        .prose {
                            @if option.preview.is_empty() { p.muted { "No preview" } }
                            (markup::preview_html(&option.preview))
                        }
                    } }
                }
            }
        }
    }

    pub fn tools(&self) -> impl Iterator<Item = Markup> {
        let id = |name| format!("q{}-{name}", self.position);
        let all = (self.multi && self.listing.rows.len() > 1)
            .then(|| html! { button.quiet id=(id("all")) data-do="all" { "Select all or none" } });
        let clear = (!self.entry.picks.is_empty()).then(|| html! { button.quiet data-do="clear" { "Clear" } });
        all.into_iter().chain(clear)
    }

    /// The filter, or the consent that a remote list needs first.
    pub fn top(&self) -> Markup {
        let Some(remote) = self.listing.remote.as_ref().filter(|_| !self.listing.is_open()) else {
            let name = if self.choice.source.is_some() { "Search" } else { "Filter" };
            return html! {
                input.filter type="search" id={ "q" (self.position) "-filter" } data-do="filter" autocomplete="off"
                    aria-label=(name) placeholder=(name);
            };
        };
        let consent = remote.loader.consent();
        let facts = html! { dl { @for (name, fact) in &consent.facts { dt { (name) } dd { (fact) } } } };
        html! {
            @if remote.list.status == Status::Refused {
                details.consent {
                    summary { "The options were not loaded" }
                    (facts)
                    button data-do="agree" { "Load them after all" }
                }
            } @else {
                .consent {
                    p { strong { (consent.question) } " The agent chose this address. Nothing has been sent yet." }
                    (facts)
                    .buttons { button.refuse data-do="refuse" { "No" } button data-do="agree" { "Yes, load them" } }
                }
            }
        }
    }

    /// The script presses it at the end of the list, once. It differs for each length, so that each is a new button.
    pub fn more(&self) -> Option<Markup> {
        let length = self.listing.rows.len().min(self.listing.shown);
        let revision = self.listing.remote.as_ref().map_or(0, |remote| remote.list.revision);
        // Tab would scroll to it, which replaces it, and so never get past a long list.
        let skipped = length > 0;
        self.listing.has_more().then(|| {
            html! { button.quiet.more data-do="more" data-after={ (revision) "-" (length) } tabindex=[skipped.then_some(-1)] {
                "Show more"
            } }
        })
    }

    pub fn status(&self) -> Vec<Markup> {
        let Listing { rows, remote, .. } = self.listing;
        let hint = |text: &str| html! { span.hint { (text) } };
        let no_match = match self.choice.allow_other {
            true => "No match. Enter makes this your own answer.",
            false => "No match.",
        };
        let count = remote.as_ref().filter(|_| !self.options().is_empty()).map(|remote| hint(&remote.list.count()));
        match self.listing.status() {
            Some(Status::Asking | Status::Refused) => Vec::new(),
            Some(Status::Loading) => count.into_iter().chain([hint("Loading…")]).collect(),
            Some(Status::Failed(failure)) => {
                let retry = [html! { span.problem { (failure) } }, html! { button data-do="retry" { "Retry" } }];
                count.into_iter().chain(retry).collect()
            }
            _ if rows.is_empty() => vec![hint(no_match)],
            Some(Status::Ready) => count.into_iter().collect(),
            None if self.listing.is_filtered() => vec![hint(&format!("{} of {}", rows.len(), self.options().len()))],
            None => vec![hint(&format!("{} options", self.options().len()))],
        }
    }

    /// A pick may be scrolled away, folded away or filtered out, so each is named under the list.
    pub fn picked(&self) -> impl Iterator<Item = Markup> {
        let chips = self.entry.picks.values().take(MOST_CHIPS).map(|pick| {
            html! {
                button data-do="pick" data-option=(pick.index) aria-label={ "Unpick " (pick.label) } { (pick.label) " ×" }
            }
        });
        let rest = self.entry.picks.len().checked_sub(MOST_CHIPS).filter(|rest| *rest > 0);
        chips.chain(rest.map(|rest| html! { span.hint { "and " (rest) " more" } }))
    }
}
