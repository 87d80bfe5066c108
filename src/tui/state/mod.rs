//! The terminal form: it turns keys into the session's intents, and keeps what only a terminal has, such as the caret.

mod act;
mod actions;
pub mod calendar;
mod events;
mod images;
mod message;
mod metrics;
mod movement;
mod reader;
mod rows;
mod search;
mod typing;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use jiff::civil::Date;

use self::actions::ActionList;
use self::message::Message;
pub use self::metrics::{FrameMetrics, Hit};
pub use self::reader::{Follow, PARTS, Reader, ShownFile, Spot};
pub use self::rows::{Row, Rows};
pub use self::search::Search;
pub use self::typing::Completion;
use super::Wake;
use super::clipboard::Clipboard;
use super::editor::Editor;
use super::keyboard::Keyboard;
use super::keymap::{Bindings, KeyMap};
use super::paths::Paths;
use crate::answer::{Draft, FileOwner};
use crate::config::Settings;
use crate::form::{Form, PerQuestion, Question, QuestionIndex};
use crate::round::Round;
use crate::session::{Arrival, ClosingNotice, Dialog, Effect, Intent, OptionList, Session, Slot, Stop};
use crate::source::Transport;
use crate::web::BrowserMove;

/// The form shows this many lines of a file, and the reader all of them.
pub const LINES_IN_PANE: usize = 300;

/// What a driver tells the form about its surroundings.
pub struct Setup<'a> {
    pub settings: &'a Settings,
    pub transport: Arc<dyn Transport>,
    /// Called, from any thread, when the form should be ticked and drawn again.
    pub wake: Wake,
    pub arrival: Arrival,
    pub host_keys: &'a Bindings,
    pub keyboard: Keyboard,
    pub has_settings: bool,
    /// The terminal closes with the form, so it shows who asks, and a closing notice has to be read in the form.
    pub alone: bool,
}

/// Something that only the driver can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open this text in the person's editor, and report back.
    Edit(String),
    Settings,
    Copy(String),
}

/// What covers the form.
pub enum Overlay {
    Actions(ActionList),
    Reader,
    Collapsed,
    /// The form is in the browser.
    Browser,
    Closing(ClosingNotice),
}

pub struct App {
    pub form: Arc<Form>,
    pub session: Session,
    pub keys: KeyMap,
    pub hints: bool,
    pub alone: bool,
    /// What an inbox says of the round.
    pub caption: Option<String>,
    /// Present on a terminal that a host has handed over.
    pub message: Option<Message>,
    /// The terminal is a host's, and collapsing the form shows its transcript.
    pub is_borrowed: bool,
    /// The day under the cursor of each calendar.
    pub days: PerQuestion<Option<Date>>,
    pub overlay: Option<Overlay>,
    /// Grows whenever what is on show is replaced, so that the view can drop what it has cached.
    pub visit: u64,
    pub scroll: usize,
    /// By how many lines the next frame is to scroll the field that has the caret.
    pub field_scroll: isize,
    /// Shown until the next input.
    pub notice: Option<String>,
    pub completion: Option<Completion>,
    /// What is being looked for in the reader.
    pub search: Option<Search>,
    pub clipboard: Clipboard,
    pub browser: BrowserMove,
    pub metrics: FrameMetrics,
    /// What the session showed when it was last looked at.
    followed: Followed,
    /// The time of the last key or frame.
    now: Instant,
    /// The person has moved the caret in a default, so typing no longer replaces it.
    is_caret_placed: bool,
    /// The last key was a letter that is bound to a move.
    has_moved_by_letter: bool,
    pub keyboard: Keyboard,
    has_settings: bool,
    editors: HashMap<Slot, Editor>,
    /// By the last file that each has.
    readers: HashMap<(QuestionIndex, FileOwner), Reader>,
    /// The field that is out in the person's editor.
    in_external_editor: Option<Slot>,
    paths: Paths,
    request: Option<Request>,
}

#[derive(Default, PartialEq)]
struct Followed {
    visit: u64,
    dialog: Option<Dialog>,
    /// Counts the changes from other surfaces.
    version: u64,
    /// Positions change only when a server replies, and with them the texts that the view has wrapped.
    remote_revision: u64,
    /// The option or row that the reader has.
    read: Option<FileOwner>,
}

impl App {
    pub fn new(round: Round, setup: Setup) -> Self {
        let form = round.form().clone();
        let paths = Paths::new(round.origin().project.clone(), setup.wake.clone());
        let mut session = Session::new(round, setup.settings, Some(&setup.transport), setup.wake.clone());
        let now = Instant::now();
        session.input(Intent::Arrive(setup.arrival), now);
        let (keys, _) = KeyMap::new(setup.host_keys, &setup.settings.keys);
        Self {
            days: form.indexes().map(|at| calendar::first_day(&form[at], session.text(Slot::Text(at)))).collect(),
            form,
            session,
            keys,
            hints: setup.settings.hints,
            alone: setup.alone,
            caption: None,
            message: None,
            is_borrowed: false,
            overlay: None,
            visit: 0,
            scroll: 0,
            field_scroll: 0,
            notice: super::binding_problems(setup.settings).into_iter().reduce(|all, error| all + "\n" + &error),
            completion: None,
            search: None,
            clipboard: Clipboard::new(setup.wake.clone()),
            browser: BrowserMove::new(setup.settings, setup.transport.clone(), setup.wake.clone()),
            metrics: FrameMetrics::default(),
            followed: Followed::default(),
            now,
            is_caret_placed: false,
            has_moved_by_letter: false,
            keyboard: setup.keyboard,
            has_settings: setup.has_settings,
            editors: HashMap::new(),
            readers: HashMap::new(),
            in_external_editor: None,
            paths,
            request: None,
        }
    }

    pub fn draft(&self) -> &Draft {
        self.session.draft()
    }

    /// The question on show, also under an overlay or a dialog.
    pub fn at(&self) -> Option<QuestionIndex> {
        self.session.question()
    }

    /// Whether a question or Review has the keys, and no overlay or dialog.
    pub fn is_uncovered(&self) -> bool {
        self.overlay.is_none() && self.session.dialog().is_none()
    }

    /// The question that has the keys.
    pub fn focus(&self) -> Option<QuestionIndex> {
        self.at().filter(|_| self.is_uncovered())
    }

    pub fn question(&self) -> Option<&Question> {
        self.at().map(|at| &self.form[at])
    }

    pub fn options(&self) -> Option<&OptionList> {
        self.session.list(self.at()?)
    }

    pub fn focused_question(&self) -> Option<&Question> {
        self.focus().map(|at| &self.form[at])
    }

    pub fn focused_options(&self) -> Option<&OptionList> {
        self.session.list(self.focus()?)
    }

    /// The position of the option whose preview is on show: the one under the cursor, or else the one that is picked.
    pub fn previewed(&self) -> Option<usize> {
        let option = match self.session.cursor_at(self.session.place()).stop {
            Stop::Option(option) => option,
            _ => *self.draft().entry(self.at()?).picks.keys().next()?,
        };
        self.options()?.options().position_of(option)
    }

    /// Whether the question on show has a file, or its highlighted option or row has.
    pub fn shows_file(&self) -> bool {
        !self.shown_files().is_empty()
    }

    pub fn is_collapsed(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Collapsed))
    }

    pub fn is_done(&self) -> bool {
        self.session.is_over() && !matches!(self.overlay, Some(Overlay::Closing(_)))
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Passes an intent to the session.
    fn send(&mut self, intent: Intent) -> Effect {
        let ends = match intent {
            Intent::Enter => self.session.enter_action().sends(),
            _ => matches!(intent, Intent::Send | Intent::Chat | Intent::Later),
        };
        if ends && self.clipboard.is_reading() {
            self.notice = Some(t!("image-still-being-pasted").into());
            return Effect::Ignored;
        }
        let effect = self.session.input(intent, self.now);
        self.follow_session();
        if effect == Effect::TurnPage {
            self.scroll_text(true);
        }
        effect
    }

    /// Starts drawing afresh if the session has something else on show.
    fn follow_session(&mut self) {
        let remote_revision = self.options().filter(|list| list.remote().is_some()).map_or(0, OptionList::revision);
        let now = Followed {
            version: self.session.version(),
            visit: self.session.visits(),
            dialog: self.session.dialog(),
            remote_revision,
            read: self.detailed().filter(|_| self.overlay.is_some()),
        };
        let before = std::mem::replace(&mut self.followed, now);
        let has_moved = (before.visit, before.dialog) != (self.followed.visit, self.followed.dialog);
        if has_moved {
            (self.completion, self.is_caret_placed, self.scroll) = (None, false, 0);
            // The question was answered from the reader.
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Reader));
        }
        self.visit += u64::from(before != self.followed);
    }

    fn set_overlay(&mut self, overlay: Option<Overlay>) {
        self.browser.take_back(&mut self.session);
        if let Some(reader) = self.reader() {
            self.set_reader(Reader { anchor: None, writing: None, follow: Follow::Step, ..reader });
        }
        (self.overlay, self.scroll, self.completion, self.search) = (overlay, 0, None, None);
        self.visit += 1;
    }
}
