//! The addresses that the page uses.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use super::edit::Edit;
use super::gate::{self, Caller, Guest};
use super::session::Session;
use super::site::{LOADING, Site};
use super::view::View;
use super::{door, html, view};
use crate::form::limits;

/// An edit holds a text and the one that it replaces, and a character can take three bytes.
const EDIT_BYTES: usize = 8 * limits::TEXT_BYTES;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = concat!(
    include_str!("assets/controls.css"),
    include_str!("assets/page.css"),
    include_str!("assets/prose.css"),
    include_str!("assets/question.css")
);
pub const ASSETS: &[(&str, &str, &str)] = &[
    ("page.css", "text/css; charset=utf-8", STYLE),
    ("icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
    ("page.js", SCRIPT, include_str!("assets/page.js")),
    ("dom.js", SCRIPT, include_str!("assets/dom.js")),
    ("draw.js", SCRIPT, include_str!("assets/draw.js")),
    ("keys.js", SCRIPT, include_str!("assets/keys.js")),
    ("native.js", SCRIPT, include_str!("assets/native.js")),
    ("turns.js", SCRIPT, include_str!("assets/turns.js")),
    ("link.js", SCRIPT, include_str!("assets/link.js")),
];

pub fn router(port: u16) -> Router {
    Router::new()
        .route("/assets/{name}", get(asset))
        .route("/{token}", get(async |caller: Caller| Redirect::temporary(&format!("/{}/", caller.site.token))))
        .route("/{token}/", get(page))
        .route("/{token}/view", get(next_view))
        .route("/{token}/edit", post(edit).layer(DefaultBodyLimit::max(EDIT_BYTES)))
        // One byte more, so that a file that is too large is told so by the round.
        .route("/{token}/image", post(attach).layer(DefaultBodyLimit::max(limits::IMAGE_BYTES + 1)))
        .route("/{token}/image/{name}", get(image))
        .fallback(async || gate::refusal())
        .layer(middleware::from_fn(gate::guard))
        .with_state(port)
}

async fn asset(Path(wanted): Path<String>) -> Response {
    match ASSETS.iter().find(|(name, ..)| *name == wanted) {
        Some((_, kind, text)) => ([(header::CONTENT_TYPE, *kind)], *text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn page(Caller { site, admitted }: Caller, method: Method) -> Response {
    // A HEAD request is a link checker, which must not use the token up.
    let welcome = admitted || (method == Method::GET && site.admit());
    let draw = |session: &mut Session| html::page(session, &view::of(session, 0, None));
    match welcome.then(|| site.with(draw)).flatten() {
        Some(page) => {
            site.note_tab(LOADING, true);
            (gate::cookie(&site, true), Html(page.into_string())).into_response()
        }
        None => gate::refusal(),
    }
}

#[derive(Deserialize)]
struct Since {
    tab: u32,
    after: u64,
}

/// Waits until there is something newer to show. With too many tabs open it does not, and the page asks again later.
async fn next_view(Guest(site): Guest, State(port): State<u16>, Query(Since { tab, after }): Query<Since>) -> Response {
    if let Some(_room) = door::room_to_wait(port) {
        site.changed_since(tab, after).await;
    }
    reply(&site, tab, |session| view::of(session, after, None))
}

/// Each tab numbers its edits, so that one that is sent again is not applied again.
#[derive(Deserialize)]
struct Edits {
    tab: u32,
    after: u64,
    edits: Vec<(u64, Edit)>,
}

async fn edit(Guest(site): Guest, Json(Edits { tab, after, edits }): Json<Edits>) -> Response {
    reply(&site, tab, |session| {
        let focus = edits.into_iter().filter_map(|(seq, edit)| session.apply(tab, seq, edit)).last();
        view::of(session, after, focus)
    })
}

#[derive(Deserialize)]
struct Upload {
    tab: u32,
    seq: u64,
    after: u64,
}

async fn attach(Guest(site): Guest, Query(Upload { tab, seq, after }): Query<Upload>, bytes: Bytes) -> Response {
    reply(&site, tab, |session| {
        let focus = session.apply(tab, seq, Edit::Attach(bytes));
        view::of(session, after, focus)
    })
}

async fn image(Guest(site): Guest, Path((_, name)): Path<(String, String)>) -> Response {
    let Some(image) = site.with(|session| session.image(&name).cloned()).flatten() else { return gate::refusal() };
    match tokio::task::spawn_blocking(|| std::fs::read(image.path)).await {
        Ok(Ok(bytes)) => ([(header::CONTENT_TYPE, image.mime_type)], bytes).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

fn reply(site: &Site, tab: u32, view: impl FnOnce(&mut Session) -> View) -> Response {
    let Some(view) = site.with(view) else { return gate::refusal() };
    site.note_tab(tab, !view.over);
    // The tabs share the cookie, so it goes with the last of them.
    (site.is_deserted().then(|| gate::cookie(site, false)), Json(view)).into_response()
}
