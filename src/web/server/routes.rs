//! The addresses that the page uses.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use serde::Deserialize;

use super::auth::{self, Authenticated, Caller};
use super::listener::WaitingRoom;
use super::served_round::{LOADING, ServedRound};
use crate::form::limits;
use crate::language;
use crate::web::page::{ASSETS, PageEdit, PageState, View, html};

/// An edit holds a text and the one that it replaces, and a character can take three bytes.
const EDIT_BYTES: usize = 8 * limits::TEXT_BYTES;

pub fn router(port: u16) -> Router {
    Router::new()
        .route("/assets/{name}", get(async |Path(name): Path<String>| asset_of(&[ASSETS], &name)))
        .route("/{token}", get(async |caller: Caller| Redirect::temporary(&format!("{}/", caller.served.token))))
        .route("/{token}/", get(page))
        .merge(round_routes().route_layer(middleware::from_fn_with_state(port, auth::require_cookie)))
        .fallback(async || auth::refusal())
        .layer(middleware::from_fn_with_state(port, auth::guard_round))
        .with_state(port)
}

/// What a page asks for once it has loaded. A layer above has to supply an [`Authenticated`] and a [`WaitingRoom`].
pub fn round_routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/{token}/view", get(next_view))
        .route("/{token}/prose", get(prose))
        .route("/{token}/lines", get(lines))
        .route("/{token}/shown", get(shown_image))
        .route("/{token}/edit", post(edit).layer(DefaultBodyLimit::max(EDIT_BYTES)))
        // One byte more, so that a file that is too large is told so by the round.
        .route("/{token}/image", post(attach).layer(DefaultBodyLimit::max(limits::IMAGE_BYTES + 1)))
        .route("/{token}/image/{name}", get(image))
}

pub fn asset_of(tables: &[&'static [(&str, &str, &str)]], wanted: &str) -> Response {
    match tables.iter().copied().flatten().find(|(name, ..)| *name == wanted) {
        Some((_, kind, text)) => ([(header::CONTENT_TYPE, *kind)], *text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn page(Caller { served, admitted }: Caller, method: Method) -> Response {
    // A HEAD request is a link checker, which must not use the token up.
    let welcome = admitted || (method == Method::GET && served.admit());
    match welcome.then(|| served.open_tab()).flatten() {
        Some(page) => {
            served.note_tab(LOADING, true);
            (auth::cookie(Some(&served.key)), Html(page.into_string())).into_response()
        }
        None => auth::refusal(),
    }
}

#[derive(Deserialize)]
struct Since {
    tab: u32,
    after: u64,
}

/// Waits until there is something newer to show.
async fn next_view(
    Authenticated(served): Authenticated,
    Extension(room): Extension<WaitingRoom>,
    Query(Since { tab, after }): Query<Since>,
    headers: HeaderMap,
) -> Response {
    room.wait_for(served.changed_since(tab, after)).await;
    reply(&served, tab, &headers, |state| state.view(after, None))
}

/// Each tab numbers its edits, so that one that is sent again is not applied again.
#[derive(Deserialize)]
struct Edits {
    tab: u32,
    after: u64,
    edits: Vec<(u64, PageEdit)>,
}

async fn edit(
    Authenticated(served): Authenticated,
    headers: HeaderMap,
    Json(Edits { tab, after, edits }): Json<Edits>,
) -> Response {
    reply(&served, tab, &headers, |state| {
        let scroll = state.apply(edits);
        state.view(after, scroll)
    })
}

#[derive(Deserialize)]
struct Upload {
    tab: u32,
    seq: u64,
    #[serde(default)]
    name: String,
    after: u64,
}

async fn attach(
    Authenticated(served): Authenticated,
    Query(Upload { tab, seq, after, name }): Query<Upload>,
    headers: HeaderMap,
    bytes: Bytes,
) -> Response {
    reply(&served, tab, &headers, |state| {
        state.apply([(seq, PageEdit::attach(name, bytes.into()))]);
        state.view(after, None)
    })
}

async fn image(Authenticated(served): Authenticated, Path((_, name)): Path<(String, String)>) -> Response {
    let mut found = None;
    served.with_each_tab(|state| found = found.take().or_else(|| state.image(&name).cloned()));
    let Some(image) = found else { return auth::refusal() };
    match tokio::task::spawn_blocking(|| std::fs::read(image.path)).await {
        Ok(Ok(bytes)) => ([(header::CONTENT_TYPE, image.mime_type)], bytes).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

/// A text that was left out of the page. Edits must not wait for it to be rendered.
async fn prose(Authenticated(served): Authenticated, Query(id): Query<html::ProseId>) -> Response {
    let round = served.round().clone();
    match tokio::task::spawn_blocking(language::carried(move || id.render(&round))).await {
        Ok(Some(markup)) => Html(markup.into_string()).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

/// A piece of a file that was left out of the page. A tab's session has read the file, and keeps it.
async fn lines(Authenticated(served): Authenticated, Query(id): Query<html::file::PieceId>) -> Response {
    let render = move || {
        let mut listing = None;
        served.with_each_tab(|state| listing = listing.take().or_else(|| id.listing(&state.session)));
        id.render(&*listing?)
    };
    match tokio::task::spawn_blocking(language::carried(render)).await {
        Ok(Some(markup)) => Html(markup.into_string()).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

#[derive(Deserialize)]
struct Shown {
    name: String,
}

/// An image of the form, from the round's copy. Opened in a tab of its own, an SVG is a document, so it is sandboxed.
async fn shown_image(Authenticated(served): Authenticated, Query(Shown { name }): Query<Shown>) -> Response {
    const POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
    let Some(image) = served.round().files().images.get(&name).cloned() else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let headers = [(header::CONTENT_TYPE, image.mime_type), (header::CONTENT_SECURITY_POLICY, POLICY.into())];
    (headers, Bytes::from_owner(image.bytes)).into_response()
}

/// A request that names the reply which its tab holds gets only the differences from that.
fn reply(served: &ServedRound, tab: u32, headers: &HeaderMap, view: impl FnOnce(&mut PageState) -> View) -> Response {
    let held = headers.get("held-reply").and_then(|number| number.to_str().ok()?.parse().ok());
    let work = |state: &mut PageState| {
        let view = view(state);
        (held.map(|held| state.replies.reply(&view, held)), view)
    };
    let Some((reply, view)) = served.with_tab(tab, work) else { return auth::refusal() };
    served.note_tab(tab, !view.over);
    reply.map_or_else(|| Json(view).into_response(), |reply| Json(reply).into_response())
}
