//! The web inbox's addresses. All but the assets and the one that takes a code lie behind [`require_admission`].

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Query, RawPathParams, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use maud::Markup;
use serde::Deserialize;
use serde_json::json;

use super::address::{BASE, round_link};
use super::auth::AdmissionError;
use super::pages::Found;
use super::{Shared, html};
use crate::config::{Config, Host, Store};
use crate::inbox::{Entry, history, wording};
use crate::language;
use crate::round::Watch;
use crate::web::page::ASSETS;
use crate::web::server::auth::{self, Address, Authenticated};
use crate::web::server::listener::WaitingRoom;
use crate::web::server::routes::{asset_of, round_routes};

type Server = State<Arc<Shared>>;

/// A code or an action takes far less.
const SMALL_BODY: usize = 1024;

pub fn router(shared: Arc<Shared>) -> Router {
    let rounds = round_routes().route_layer(from_fn_with_state(shared.clone(), find_page));
    let behind_admission = Router::new()
        .route("/inbox/", get(list_page))
        .route("/inbox/list", get(next_list))
        .route("/inbox/do", post(act).layer(DefaultBodyLimit::max(SMALL_BODY)))
        .route("/inbox/history", get(history_page))
        .route("/inbox/history/found", get(history_found))
        .route("/inbox/round/{id}/", get(round_page))
        .nest("/inbox/round", rounds)
        .fallback(async || missing(t!("there-is-no-such-page")))
        .layer(from_fn_with_state(shared.clone(), require_admission));
    let to_list = get(async || Redirect::temporary(BASE));
    Router::new()
        .route("/", to_list.clone())
        .route("/inbox", to_list)
        .route("/assets/{name}", get(async |Path(name): Path<String>| asset_of(&[ASSETS, html::ASSETS], &name)))
        .route("/inbox/enter", post(enter).layer(DefaultBodyLimit::max(SMALL_BODY)))
        .merge(behind_admission)
        .layer(from_fn(guard))
        .with_state(shared)
}

/// The setting is read each time, and followed while a request waits, so that removing it closes the public address at once.
async fn guard(request: Request, next: Next) -> Response {
    let public_origin = || Config::load(&Host::Other).settings.public_origin;
    let settings = Config::load(&Host::Other).settings;
    language::choose(&settings.language);
    let origin = settings.public_origin;
    if !auth::is_only_at(origin.as_deref(), &request) {
        return auth::guard_with(origin.as_deref(), request, next).await;
    }
    let (changed, mut changes) = tokio::sync::watch::channel(());
    let file = Store::Own.path();
    // The file may be a link into another folder.
    let _watches = [file.canonicalize().unwrap_or_else(|_| file.clone()), file].map(|file| {
        let changed = changed.clone();
        Watch::new(file.parent().unwrap_or(&file), move || changed.send_replace(()))
    });
    tokio::select! {
        response = auth::guard_with(origin.as_deref(), request, next) => {
            if public_origin() == origin { response } else { auth::foreign() }
        }
        _ = changes.wait_for(|()| public_origin() != origin) => auth::foreign(),
    }
}

/// A browser that is not in gets the same page at every address, and so learns nothing.
async fn require_admission(
    State(shared): Server,
    Extension(address): Extension<Address>,
    mut request: Request,
    next: Next,
) -> Response {
    let locked = || (StatusCode::FORBIDDEN, Html(html::locked().into_string())).into_response();
    let browsers = &shared.browsers;
    let Some(browser) = browsers.identify(request.headers(), &address) else { return locked() };
    request.extensions_mut().insert(browsers.waiting_room(&browser));
    tokio::select! {
        response = next.run(request) => if browsers.is_in(&browser) { response } else { locked() },
        () = browsers.revoked(&browser) => locked(),
    }
}

#[derive(Deserialize)]
struct Entering {
    code: String,
}

async fn enter(
    State(shared): Server,
    Extension(address): Extension<Address>,
    headers: HeaderMap,
    Json(Entering { code }): Json<Entering>,
) -> Response {
    match shared.browsers.admit(&code, &headers, &address) {
        Ok(admission) => {
            if let Some(name) = &admission.device {
                (shared.options.on_paired)(name);
            }
            [(header::SET_COOKIE, admission.cookie)].into_response()
        }
        Err(AdmissionError::WrongCode) => (StatusCode::FORBIDDEN, t!("link-used-or-expired")).into_response(),
        Err(AdmissionError::TooManyGuesses) => {
            let words = t!("too-many-wrong-links-have-been-tried");
            (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "60")], words).into_response()
        }
        Err(AdmissionError::Failed(error)) => {
            (StatusCode::INTERNAL_SERVER_ERROR, t!("pairing-could-not-be-stored-error", error)).into_response()
        }
    }
}

fn shown(markup: Markup) -> Response {
    Html(markup.into_string()).into_response()
}

fn missing(why: &str) -> Response {
    (StatusCode::NOT_FOUND, shown(html::missing(why))).into_response()
}

async fn list_page(State(shared): Server) -> Response {
    shown(html::list_page(&shared.options.inbox.listing()))
}

#[derive(Deserialize)]
struct Seen {
    #[serde(default)]
    seen: String,
}

/// Waits until the list differs from the one that the tab has seen. `News` in `assets/news.js`.
async fn next_list(
    State(shared): Server,
    Extension(room): Extension<WaitingRoom>,
    Query(Seen { seen }): Query<Seen>,
) -> Response {
    let (inbox, _listener) = (&shared.options.inbox, shared.browsers.listen());
    let now = || {
        let listing = inbox.listing();
        let html = html::list(&listing).into_string();
        let mut hasher = DefaultHasher::new();
        html.hash(&mut hasher);
        (format!("{:x}", hasher.finish()), html, listing)
    };
    let mut changes = inbox.changes();
    room.wait_for(async { while now().0 == seen && changes.changed().await.is_ok() {} }).await;
    let (version, html, listing) = now();
    let describe = |entry: &Entry| json!({ "id": entry.id, "link": round_link("", &entry.id), "asker": wording::asker(entry), "summary": entry.summary, "isCorrection": entry.is_correction });
    let waiting: Vec<_> = listing.waiting().map(describe).collect();
    Json(json!({ "version": version, "title": html::title(&listing), "html": html, "waiting": waiting }))
        .into_response()
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Action {
    /// A round that needed no confirmation when the person saw it.
    Dismiss {
        id: String,
    },
    /// The person has confirmed it.
    Cancel {
        id: String,
    },
    DismissAll,
    Later {
        id: String,
    },
    /// The reply is the address of the correction.
    Reopen {
        id: String,
    },
}

async fn act(State(shared): Server, Json(action): Json<Action>) -> Response {
    let inbox = &shared.options.inbox;
    match action {
        Action::Dismiss { id } if inbox.listing().open.iter().any(|it| it.id == id && it.confirmation().is_some()) => {
            return (StatusCode::CONFLICT, t!("it-has-just-changed")).into_response();
        }
        Action::Dismiss { id } | Action::Cancel { id } => inbox.dismiss(&id),
        Action::DismissAll => inbox.dismiss_abandoned(),
        Action::Later { id } => inbox.leave_for_later(&id),
        Action::Reopen { id } => {
            let store = inbox.store().clone();
            return match tokio::task::spawn_blocking(move || crate::inbox::reopen(&store, &id)).await {
                Ok(Ok(round)) => round_link("", round.id()).into_response(),
                Ok(Err(why)) => (StatusCode::CONFLICT, why.to_string()).into_response(),
                Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
            };
        }
    }
    StatusCode::NO_CONTENT.into_response()
}

#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    words: String,
    /// How many to show, if not the usual number.
    most: Option<usize>,
}

async fn found(shared: &Shared, Search { words, most }: &Search) -> Markup {
    let (store, words, most) = (shared.options.inbox.store().clone(), words.clone(), *most);
    let search = move || html::history(&history::search(&store, None, &words), &words, most);
    tokio::task::spawn_blocking(language::carried(search))
        .await
        .unwrap_or_else(|error| maud::html! { p.problem { (error) } })
}

async fn history_page(State(shared): Server, Query(search): Query<Search>) -> Response {
    shown(html::history_page(&search.words, &found(&shared, &search).await))
}

async fn history_found(State(shared): Server, Query(search): Query<Search>) -> Response {
    shown(found(&shared, &search).await)
}

async fn round_page(State(shared): Server, Path(name): Path<String>) -> Response {
    match shared.pages.open(&name, &shared.options) {
        Found::Page(served) => served.open_tab().map_or_else(auth::refusal, shown),
        Found::Elsewhere(address) => Redirect::temporary(&address).into_response(),
        Found::Missing(why) => missing(&why),
    }
}

async fn find_page(State(shared): Server, parameters: RawPathParams, mut request: Request, next: Next) -> Response {
    let name = parameters.iter().next().map_or("", |(_, name)| name);
    let Found::Page(served) = shared.pages.find(name, &shared.options) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    request.extensions_mut().insert(Authenticated(served));
    next.run(request).await
}
