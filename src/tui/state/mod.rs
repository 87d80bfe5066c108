//! The terminal form's state machine. Input and the time go in; the view draws what is here. The rules are the session's.

mod act;
pub mod calendar;
mod events;
mod flow;
mod images;
mod list;
mod message;
mod metrics;
mod movement;
mod page;
mod rank;
mod search;
mod table;
mod typing;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::list::{List, Row};
pub use self::message::Message;
pub use self::metrics::{FrameMetrics, Target};
pub use self::page::Page;
pub use self::search::Search;
pub use self::typing::Completion;
use super::Wake;
use super::clipboard::Clipboard;
use super::editor::Editor;
use super::keymap::{Bindings, KeyMap};
use super::paths::Paths;
use super::typeahead::{Arrival, TypeaheadGuard};
use crate::answer::Draft;
use crate::config::Settings;
use crate::form::{Form, PerQuestion, Question, QuestionIndex};
use crate::round::Round;
use crate::session::{ClosingNotice, Edit, OptionList, Session, Slot};
use crate::source::Transport;
use crate::web::Handover;

/// What a driver tells the form about its surroundings.
pub struct Setup<'a> {
    pub settings: &'a Settings,
    pub transport: Arc<dyn Transport>,
    /// Called, from any thread, when the form should be ticked and drawn again.
    pub wake: Wake,
    pub arrival: Arrival,
    pub host_keys: &'a Bindings,
    /// Keys that a multiplexer keeps for itself. They work if they arrive, but no hint names them.
    pub taken_keys: &'static [&'static str],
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

/// What stands in for the question or Review.
pub enum Overlay {
    /// Asks before cancelling.
    Cancel(List),
    /// Asks what the agent should explain.
    Explain(List),
    Help(List),
    Reader,
    Collapsed,
    /// The form is in the browser.
    Browser,
    Closing(ClosingNotice),
}

pub struct App {
    pub form: Arc<Form>,
    pub session: Session,
    pub typeahead: TypeaheadGuard,
    pub keys: KeyMap,
    pub hints: bool,
    pub alone: bool,
    /// What an inbox says of the round.
    pub caption: Option<String>,
    /// Present on a terminal that a host has handed over.
    pub message: Option<Message>,
    pub pages: PerQuestion<Page>,
    /// The question on show; none on Review.
    pub at: Option<QuestionIndex>,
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
    pub browser: Handover,
    /// While the person chooses a row of a table to jump to, the first that has a letter.
    pub jump_from: Option<usize>,
    pub metrics: FrameMetrics,
    review: List,
    taken_keys: &'static [&'static str],
    has_settings: bool,
    editors: HashMap<Slot, Editor>,
    /// The field that is out in the person's editor.
    in_external_editor: Option<Slot>,
    paths: Paths,
    request: Option<Request>,
}

impl App {
    pub fn new(round: Round, setup: Setup) -> Self {
        let form = round.form().clone();
        let paths = Paths::new(round.origin().project.clone(), setup.wake.clone());
        let session = Session::new(round, setup.settings, Some(&setup.transport), setup.wake.clone());
        let (keys, _) = KeyMap::new(setup.host_keys, &setup.settings.keys);
        let mut app = Self {
            pages: form.indexes().map(|question| Page::new(&session, question)).collect(),
            form,
            session,
            typeahead: TypeaheadGuard::new(setup.arrival),
            keys,
            hints: setup.settings.hints,
            alone: setup.alone,
            caption: None,
            message: None,
            at: None,
            overlay: None,
            visit: 0,
            scroll: 0,
            field_scroll: 0,
            notice: super::binding_problems(setup.settings).into_iter().reduce(|all, error| all + "\n" + &error),
            completion: None,
            search: None,
            clipboard: Clipboard::new(setup.wake.clone()),
            browser: Handover::new(setup.settings, setup.transport.clone(), setup.wake.clone()),
            jump_from: None,
            metrics: FrameMetrics::default(),
            review: List::default(),
            taken_keys: setup.taken_keys,
            has_settings: setup.has_settings,
            editors: HashMap::new(),
            in_external_editor: None,
            paths,
            request: None,
        };
        app.show(Some(QuestionIndex::FIRST));
        app
    }

    pub fn draft(&self) -> &Draft {
        self.session.draft()
    }

    pub fn page(&self) -> Option<&Page> {
        self.at.map(|at| &self.pages[at])
    }

    /// The question that has the keys: none on Review or under an overlay.
    pub fn focus(&self) -> Option<&Page> {
        self.page().filter(|_| self.overlay.is_none())
    }

    /// The question on show, also under an overlay.
    pub fn question(&self) -> Option<&Question> {
        self.at.map(|at| &self.form[at])
    }

    /// The options of the question on show, also under an overlay.
    pub fn options(&self) -> Option<&OptionList> {
        self.session.list(self.at?)
    }

    pub fn focused_question(&self) -> Option<&Question> {
        self.question().filter(|_| self.overlay.is_none())
    }

    pub fn focused_options(&self) -> Option<&OptionList> {
        self.options().filter(|_| self.overlay.is_none())
    }

    /// The option of a short list that the text being typed names. It is drawn with the cursor, and Enter picks it.
    pub fn named_option(&self) -> Option<usize> {
        Some(self.focused_options().filter(|list| !list.is_long())?.highlight()?.position)
    }

    /// Whether the text being typed is a list of row numbers, which Enter picks.
    pub fn lists_rows(&self) -> bool {
        self.at.is_some_and(|at| self.session.typed_rows(at).is_some())
    }

    /// The option whose preview is on show: the highlighted one, or while a note is typed, the one that it is about.
    pub fn previewed(&self) -> Option<usize> {
        let picked = || self.options()?.options().position_of(*self.draft().entry(self.at?).picks.keys().next()?);
        self.named_option().or(self.page()?.highlighted()).or_else(picked)
    }

    /// The rows that have the cursor.
    pub fn list(&self) -> &List {
        match (&self.overlay, self.at) {
            (Some(Overlay::Cancel(list) | Overlay::Explain(list) | Overlay::Help(list)), _) => list,
            (_, Some(at)) => &self.pages[at].list,
            (_, None) => &self.review,
        }
    }

    fn list_mut(&mut self) -> &mut List {
        match (&mut self.overlay, self.at) {
            (Some(Overlay::Cancel(list) | Overlay::Explain(list) | Overlay::Help(list)), _) => list,
            (_, Some(at)) => &mut self.pages[at].list,
            (_, None) => &mut self.review,
        }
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

    /// Makes an edit, and shows why if it is refused.
    fn apply(&mut self, edit: Edit) {
        if let Some(at) = self.at {
            self.pages[at].note_cursor(&self.session);
        }
        self.notice = self.session.apply(edit).err().map(|problem| problem.to_string());
        self.follow_session();
    }

    /// Brings the rows on show in line with the session's list.
    fn follow_session(&mut self) {
        let Some(at) = self.at else { return };
        // Positions change only when a server replies, and with them the texts that the view has wrapped.
        if self.pages[at].follow(&self.session) && self.options().is_some_and(|list| list.remote().is_some()) {
            self.visit += 1;
        }
    }

    /// Any answer may have changed there.
    fn take_back_from_browser(&mut self) {
        if self.browser.is_away() {
            self.browser.take_back(&mut self.session);
            for question in self.form.indexes() {
                self.pages[question].restart(&self.session);
            }
            self.show(self.at.filter(|at| self.draft().is_asked(*at)));
        }
    }

    fn set_overlay(&mut self, overlay: Option<Overlay>) {
        self.take_back_from_browser();
        (self.overlay, self.scroll, self.completion, self.search) = (overlay, 0, None, None);
        self.visit += 1;
    }
}
