//! A session as a page: the edits that it reports, the view that it gets back, its HTML and its assets. No HTTP.

mod assets;
mod changes;
mod edit;
mod element;
pub mod html;
mod intents;
mod replies;
mod tab;
#[cfg(test)]
mod tests;
mod view;

use std::path::Path;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

pub use self::assets::ASSETS;
use self::changes::Shown;
pub use self::edit::PageEdit;
use self::html::Prose;
use self::intents::Scroll;
use self::replies::Replies;
use self::tab::Tab;
pub use self::tab::Tabs;
pub use self::view::View;
use crate::answer::{Image, Outcome};
use crate::config::{Review, Settings};
use crate::form::PerQuestion;
use crate::language::Language;
use crate::round::Round;
use crate::session::{Session, Wake};
use crate::source::Transport;

#[derive(Clone)]
pub struct Options {
    pub settings: Settings,
    pub transport: Arc<dyn Transport>,
    pub next_page: Option<NextPage>,
    pub inbox: Option<InInbox>,
}

/// The page is one of the web inbox's.
#[derive(Clone)]
pub struct InInbox {
    /// Its style and its script, which runs before the page's own.
    pub head: maud::Markup,
    /// Stands above the form.
    pub bar: Arc<dyn Fn() -> maud::Markup + Send + Sync>,
    /// The project's folder, which tells it from another of the same name.
    pub project: String,
    /// Where the browser goes once the form has ended as the person meant.
    pub address: &'static str,
}

/// Where the browser goes when the person has ended the form in this way. With no address, it stays.
pub type NextPage = Arc<dyn Fn(&Outcome) -> Option<String> + Send + Sync>;

/// What the server keeps for one tab.
pub struct PageState {
    pub session: Session,
    options: Options,
    prose: Prose,
    shown: PerQuestion<Shown>,
    /// Grows with every change. It starts from the clock, so a tab takes the views of a later session for newer ones.
    pub version: u64,
    /// A view from before this version was of another session.
    first_version: u64,
    tab: Tab,
    pub replies: Replies,
    /// The form would have ended with an edit that was held up, and has not.
    has_dropped_send: bool,
    /// "What the agent will get" is open. Only then are its diffs worth finding at every key.
    shows_review: bool,
    /// That of the tab's browser, for what changes between its requests.
    language: Language,
}

impl PageState {
    pub fn new(round: Round, options: Options, wake: Wake) -> Self {
        let mut session = Session::new(round, &options.settings, Some(&options.transport), wake);
        session.show();
        let (prose, shown) = (Prose::new(session.round().clone()), Shown::at_first(&session));
        let version = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        let (tab, shows_review) = (Tab::new(), options.settings.review == Review::Always);
        let mut state = Self {
            prose,
            shown,
            session,
            options,
            version,
            first_version: version,
            tab,
            replies: Replies::after(version),
            has_dropped_send: false,
            shows_review,
            language: Language::current(),
        };
        state.refresh();
        state
    }

    /// Applies each edit that the tab has not sent before, until the form is over. Returns what to bring into view.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = (u64, PageEdit)>) -> Option<Scroll> {
        let mut scroll = None;
        for (seq, edit) in edits {
            if seq > self.tab.last_seq && !self.session.is_over() {
                (self.tab.last_seq, self.tab.has_left) = (seq, false);
                let at = self.tab.instant(edit.at);
                scroll = self.carry_out(edit, at).or(scroll);
            }
        }
        self.refresh();
        scroll
    }

    /// Catches up with the round and the remote lists, and starts a new version.
    pub fn refresh(&mut self) {
        self.language.speak(|| self.session.refresh());
        self.session.follow_delivery();
        self.version += 1;
        for question in self.session.form().indexes() {
            self.shown[question].follow(&self.session, question, self.version);
        }
    }

    /// Whether the page is still to hear of something. Only an inbox's server stays to tell it of the delivery.
    pub fn has_more_to_tell(&self) -> bool {
        self.session.ending().is_none_or(|ending| self.options.inbox.is_some() && ending.awaits_delivery())
    }

    pub fn take_down(&mut self) {
        self.language.speak(|| self.session.take_down());
        self.refresh();
    }

    pub fn image(&self, name: &str) -> Option<&Image> {
        self.session.draft().images().iter().find(|image| image_name(image) == name)
    }
}

/// What the page calls an image.
fn image_name(image: &Image) -> &str {
    Path::new(&image.path).file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
