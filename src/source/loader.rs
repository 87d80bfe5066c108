//! One question's remote list: consent, searching, paging and retrying. No call here waits for the network.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::task::AbortHandle;
use url::Url;

use super::catalogue::Catalogue;
use super::{Consent, Failure, Request, Transport, reply};
use crate::answer::Draft;
use crate::form::{Options, Pick, QuestionIndex, Source};
use crate::round::lock;
use crate::runtime;

/// A search leaves once typing has paused this long.
const TYPING_PAUSE: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// The person has not agreed yet. Nothing has been sent.
    #[default]
    Asking,
    /// They said no, and may still agree.
    Refused,
    Loading,
    Ready,
    /// What had loaded before is still there.
    Failed(Failure),
}

/// The list as it stands. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub status: Status,
    pub options: Arc<Options>,
    /// Whether [`Loader::more`] would load another page.
    pub has_more: bool,
    /// Grows whenever `options` is replaced.
    pub revision: u64,
    total: Option<usize>,
    /// The search that the server answered with `options`.
    query: String,
}

impl List {
    /// Whether `options` is the server's own reply to this search.
    pub fn answers(&self, search: &str) -> bool {
        self.query == search.trim()
    }

    /// "2 of 5", or "2 loaded" where the server gives no total. Both count the top level.
    pub fn count(&self) -> String {
        match self.total {
            Some(total) => t!("number-of-total", number = self.top_level(), total = total.max(self.top_level())),
            None => t!("count-loaded", count = self.top_level()),
        }
    }

    fn top_level(&self) -> usize {
        self.options.iter().filter(|option| option.depth == 0).count()
    }
}

/// Dropping it aborts the request under way.
pub struct Loader(Arc<Shared>);

struct Shared {
    question: QuestionIndex,
    source: Source,
    address: Url,
    listed: bool,
    transport: Arc<dyn Transport>,
    wake: Box<dyn Fn() + Send + Sync>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    list: List,
    catalogue: Catalogue,
    /// The search and the page of the newest request.
    query: String,
    page: usize,
    /// Counts requests, so that a reply can tell whether it is still the newest.
    requests: u64,
    pending: Option<AbortHandle>,
}

impl Loader {
    /// The loader for a question, if it has a source. `wake` is called, from another thread, after each reply.
    pub fn new(
        draft: &Draft,
        question: QuestionIndex,
        transport: Arc<dyn Transport>,
        remote_origins: &[String],
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Option<Self> {
        let source = draft.form()[question].choice()?.source.as_deref()?.clone();
        let address = Url::parse(&source.url).ok()?;
        let mut origins = remote_origins.iter().filter_map(|origin| Url::parse(origin).ok());
        let listed = origins.any(|listed| listed.origin() == address.origin());
        let mut state = State::default();
        let entry = draft.entry(question);
        let noted = entry.option_notes.values().map(|noted| &noted.option);
        entry.picks.values().chain(noted).for_each(|pick| state.catalogue.reserve(pick));
        let (wake, state) = (Box::new(wake), Mutex::new(state));
        Some(Self(Arc::new(Shared { question, source, address, listed, transport, wake, state })))
    }

    pub fn list(&self) -> List {
        self.0.state().list.clone()
    }

    pub fn adopt(&self, pick: &Pick) -> Pick {
        self.0.state().catalogue.adopt(pick)
    }

    pub fn consent(&self) -> Consent {
        Consent::new(&self.0.source, &self.0.address)
    }

    /// The question is on show: a source whose origin is in `remoteOrigins` starts to load. Safe to call again.
    pub fn show(&self) {
        if self.0.listed {
            self.agree();
        }
    }

    pub fn agree(&self) {
        let mut state = self.0.state();
        if matches!(state.list.status, Status::Asking | Status::Refused) {
            self.load(&mut state, 1, Duration::ZERO);
        }
    }

    pub fn refuse(&self) {
        let mut state = self.0.state();
        if state.list.status == Status::Asking {
            state.list.status = Status::Refused;
        }
    }

    /// Call it whenever the filter's text changes. It sends nothing before consent, or if the source takes no search.
    pub fn search(&self, typed: &str) {
        let mut state = self.0.state();
        let agreed = !matches!(state.list.status, Status::Asking | Status::Refused);
        if agreed && self.0.source.search_param.is_some() && state.query != typed.trim() {
            state.query = typed.trim().to_owned();
            self.load(&mut state, 1, TYPING_PAUSE);
        }
    }

    /// Call it on reaching the end of the list. It loads the next page, if there is one and nothing is under way.
    pub fn more(&self) {
        let mut state = self.0.state();
        if state.list.has_more {
            let page = state.page + 1;
            self.load(&mut state, page, Duration::ZERO);
        }
    }

    /// Repeats the request that failed.
    pub fn retry(&self) {
        let mut state = self.0.state();
        if let Status::Failed(_) = state.list.status {
            let page = state.page;
            self.load(&mut state, page, Duration::ZERO);
        }
    }

    /// Call it after each wake: it fills in the question's default once that option has loaded.
    pub fn fill_default(&self, draft: &mut Draft) {
        let options = self.list().options;
        for wanted in &self.0.source.default {
            let by_value = options.iter().position(|option| option.value == *wanted);
            let by_label = || options.iter().position(|option| option.label == *wanted);
            if let Some(position) = by_value.or_else(by_label) {
                draft.fill_default(self.0.question, options.pick(position));
            }
        }
    }

    fn load(&self, state: &mut State, page: usize, pause: Duration) {
        state.page = page;
        state.requests += 1;
        state.list.status = Status::Loading;
        state.list.has_more = false;
        let request = Request::new(&self.0.source, &self.0.address, &state.query, page);
        let pending = runtime::handle().spawn(Arc::clone(&self.0).fetch(request, state.requests, pause));
        if let Some(older) = state.pending.replace(pending.abort_handle()) {
            older.abort();
        }
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        if let Some(pending) = &self.0.state().pending {
            pending.abort();
        }
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    async fn fetch(self: Arc<Self>, request: Request, number: u64, pause: Duration) {
        tokio::time::sleep(pause).await;
        let page = request.send(&*self.transport).await.and_then(|body| reply::read(&self.source, &body));
        let mut state = self.state();
        // An abort from another thread can come too late to stop this task.
        if state.requests == number {
            let taken = page.and_then(|page| state.take(&self.source, page));
            state.list.status = taken.map_or_else(Status::Failed, |()| Status::Ready);
            drop(state);
            (self.wake)();
        }
    }
}

impl State {
    fn take(&mut self, source: &Source, page: reply::OptionBatch) -> Result<(), Failure> {
        let first = self.page == 1;
        let received = page.items.len();
        let earlier = if first { &[][..] } else { &self.list.options };
        let options = self.catalogue.append(earlier, page.items)?;
        let grew = options.len() > earlier.len();
        let list = &mut self.list;
        list.total = page.total.or(list.total.filter(|_| !first));
        list.options = Arc::new(options);
        list.query.clone_from(&self.query);
        list.revision += 1;
        let short_of_total = list.total.map(|total| list.top_level() < total);
        list.has_more = grew && source.page_param.is_some() && short_of_total.unwrap_or(received >= source.page_size);
        match (grew, received) {
            (false, 1..) => Err(Failure::Repeated),
            (false, 0) if first && self.query.is_empty() => Err(Failure::Empty),
            (false, 0) if short_of_total == Some(true) => Err(Failure::EndedEarly),
            _ => Ok(()),
        }
    }
}
