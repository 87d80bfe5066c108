//! Who gets in. The link's token admits one browser, which from then on proves itself with a cookie.

use std::io;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::listener;
use super::served_round::ServedRound;
use crate::language::Language;
use crate::web::page::html;

const COOKIE: &str = "ask-user-more";
/// Long enough to outlast a restart of the browser. It is cleared when the round is over.
const COOKIE_SECONDS: u32 = 30 * 24 * 60 * 60;

const FOREIGN: &str =
    "This server answers only its own page, on this machine or at exactly the publicOrigin of its inbox.";
/// Tailscale Funnel sets it on what it lets in from anywhere.
const FROM_THE_INTERNET: &str = "tailscale-funnel-request";

const POLICIES: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
];

/// 192 random bits.
pub fn secret() -> io::Result<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

/// Takes the same time wherever the two differ.
pub fn same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

/// The address under which a request has reached the server.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// By its name. That proves nothing: a proxy can give any request this name.
    pub is_loopback: bool,
    pub is_https: bool,
}

/// The inbox's guard.
pub async fn guard_with(public_origin: Option<&str>, request: Request, next: Next) -> Response {
    guard(own_address(request.method(), request.headers(), public_origin), request, next).await
}

/// A round's guard. Its link is opened through whatever forwards the port for an editor in a browser.
pub async fn guard_round(State(port): State<u16>, request: Request, next: Next) -> Response {
    let origin = super::forwarded_root(port).map(|url| url.origin().ascii_serialization());
    guard(forwarded_address(request.method(), request.headers(), origin.as_deref()), request, next).await
}

/// code-server keeps the Host of its `origin`. Codespaces rewrites Host and Origin, but not the browser's word that
/// the page itself has made the request, which no other page can forge.
fn forwarded_address(method: &Method, headers: &HeaderMap, origin: Option<&str>) -> Option<Address> {
    if headers.get("sec-fetch-site").is_none_or(|site| site != "same-origin") {
        return own_address(method, headers, origin);
    }
    let mut headers = headers.clone();
    headers.remove(header::ORIGIN);
    own_address(&Method::GET, &headers, origin)
}

/// Refuses a request without an [`Address`], gives the rest theirs, and puts the policies on every response.
async fn guard(address: Option<Address>, mut request: Request, next: Next) -> Response {
    let Some(address) = address else { return foreign() };
    request.extensions_mut().insert(address);
    let accepted = request.headers().get(header::ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok());
    with_policies(Language::of_browser(accepted).speak_during(next.run(request)).await)
}

/// Whether the request would be refused but for this public origin.
pub fn is_only_at(public_origin: Option<&str>, request: &Request) -> bool {
    let passes = |origin| own_address(request.method(), request.headers(), origin).is_some();
    passes(public_origin) && !passes(None)
}

pub fn foreign() -> Response {
    with_policies((StatusCode::FORBIDDEN, FOREIGN).into_response())
}

fn with_policies(mut response: Response) -> Response {
    let policies = POLICIES.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    for (name, value) in policies {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

/// A loopback Host may name any port, since forwarding can change it. A rebound DNS name is what must not pass. Headers
/// that say where a request was forwarded from count for nothing, as anyone can send them.
fn own_address(method: &Method, headers: &HeaderMap, public_origin: Option<&str>) -> Option<Address> {
    let only = |name| match headers.get_all(name).iter().collect::<Vec<_>>()[..] {
        [] => Some(None),
        [value] => value.to_str().ok().map(Some),
        _ => None,
    };
    let host = only(header::HOST)??.to_ascii_lowercase();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |(name, _)| name);
    let is_loopback = matches!(name, "127.0.0.1" | "localhost" | "[::1]");
    let is_at_host = |origin: &&str| match origin.split_once("://") {
        Some((scheme, public)) => {
            host == public || host == format!("{public}:{}", if scheme == "https" { 443 } else { 80 })
        }
        None => false,
    };
    let own_origin = match public_origin.filter(is_at_host) {
        Some(public) => public.to_owned(),
        None => is_loopback.then(|| format!("http://{host}"))?,
    };
    let is_own = only(header::ORIGIN)?.map_or(method.is_safe(), |origin| origin == own_origin);
    (is_own && !headers.contains_key(FROM_THE_INTERNET))
        .then(|| Address { is_loopback, is_https: own_origin.starts_with("https:") })
}

/// Each name and value. Another local server's cookie may not be ASCII.
pub fn cookies(headers: &HeaderMap) -> impl Iterator<Item = (String, String)> {
    let all = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    all.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
        .map(|(name, value)| (name.into(), value.into()))
}

/// Browsers send a cookie to every port of a host. With no path named, they keep it to the link's folder, wherever a proxy
/// has put that, and so from other rounds and other local servers. No key clears it.
pub fn cookie(key: Option<&str>) -> [(HeaderName, String); 1] {
    let (key, seconds) = key.map_or(("", 0), |key| (key, COOKIE_SECONDS));
    [(header::SET_COOKIE, format!("{COOKIE}={key}; Max-Age={seconds}; HttpOnly; SameSite=Lax"))]
}

pub fn refusal() -> Response {
    (StatusCode::FORBIDDEN, Html(html::refusal().into_string())).into_response()
}

/// A request that has the link of an open round.
pub struct Caller {
    pub served: Arc<ServedRound>,
    /// It comes from the browser that was let in.
    pub admitted: bool,
}

impl FromRequestParts<u16> for Caller {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, port: &u16) -> Result<Self, Response> {
        let token = request.uri.path().split('/').nth(1).unwrap_or_default();
        let served = listener::served(*port, token).ok_or_else(refusal)?;
        let admitted = cookies(&request.headers).any(|(name, key)| name == COOKIE && same_secret(&key, &served.key));
        Ok(Self { served, admitted })
    }
}

/// Lets through only the browser that was let in.
pub async fn require_cookie(State(port): State<u16>, caller: Caller, mut request: Request, next: Next) -> Response {
    let Caller { served, admitted: true } = caller else { return refusal() };
    request.extensions_mut().insert(Authenticated(served.clone()));
    request.extensions_mut().insert(listener::waiting_room(port));
    let response = next.run(request).await;
    // The tabs share the cookie, so it goes with the last of them.
    ((served.over.is_cancelled() && served.has_no_tabs()).then(|| cookie(None)), response).into_response()
}

/// The round that a request is for, and whose browser has been let in.
#[derive(Clone)]
pub struct Authenticated(pub Arc<ServedRound>);

impl<S: Sync> FromRequestParts<S> for Authenticated {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Response> {
        request.extensions.remove().ok_or_else(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_names_and_the_pages_own_origin_pass() {
        for (method, host, origin, passes) in [
            (Method::GET, "127.0.0.1:80", None, true),
            (Method::GET, "[::1]", None, true),
            (Method::POST, "localhost:9000", Some("http://localhost:9000"), true),
            (Method::POST, "localhost:9000", None, false),
            (Method::POST, "localhost:9000", Some("null"), false),
            (Method::GET, "localhost:9000", Some("http://localhost:9001"), false),
            (Method::GET, "127.0.0.1.example.test:9000", None, false),
            (Method::GET, "localhost:9000@example.test", None, false),
        ] {
            let headers = [Some((header::HOST, host)), origin.map(|origin| (header::ORIGIN, origin))];
            let headers = headers.into_iter().flatten().map(|(name, value)| (name, HeaderValue::from_static(value)));
            assert_eq!(own_address(&method, &headers.collect(), None).is_some(), passes, "{method} {host} {origin:?}");
        }
    }

    #[test]
    fn a_round_passes_through_an_editors_forwarding_and_other_sites_do_not() {
        const PATH: Option<&str> = Some("https://code.example.test");
        const NAME: Option<&str> = Some("https://9000.example.test");
        for (forwarded, host, origin, site, passes) in [
            (PATH, "code.example.test", "https://code.example.test", "", true),
            (NAME, "9000.example.test", "https://9000.example.test", "same-origin", true),
            (None, "localhost:9000", "https://localhost", "same-origin", true),
            (NAME, "9001.example.test", "https://9001.example.test", "same-origin", false),
            (None, "code.example.test", "https://code.example.test", "same-origin", false),
            (None, "localhost:9000", "http://localhost:9001", "same-site", false),
            (PATH, "code.example.test", "https://other.example.test", "cross-site", false),
        ] {
            let headers = [("host", host), ("origin", origin), ("sec-fetch-site", site)];
            let headers = headers.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
            let address = forwarded_address(&Method::POST, &headers.into_iter().collect(), forwarded);
            assert_eq!(address.is_some(), passes, "{forwarded:?} {host} {origin}");
        }
    }

    #[test]
    fn exactly_the_public_host_passes_too_and_only_with_its_own_origin() {
        const PUBLIC: &str = "https://desk.example.test";
        let passes = |public, method, headers: &[(&'static str, &'static str)]| {
            let header = |&(name, value): &(&'static str, &'static str)| {
                (HeaderName::from_static(name), HeaderValue::from_static(value))
            };
            own_address(&method, &headers.iter().map(header).collect(), Some(public)).is_some()
        };
        for host in ["desk.example.test", "DESK.example.test:443"] {
            assert!(passes(PUBLIC, Method::POST, &[("host", host), ("origin", PUBLIC)]), "{host}");
        }
        for host in
            ["desk.example.test:8443", "desk.example.test:80", "a.desk.example.test", "desk.example.test.evil", ""]
        {
            assert!(
                !passes(PUBLIC, Method::GET, &[("host", host), ("x-forwarded-host", "desk.example.test")]),
                "{host}"
            );
        }
        let host = ("host", "desk.example.test");
        for other in [
            ("origin", "http://desk.example.test"),
            ("origin", "https://desk.example.test:8443"),
            ("origin", "http://127.0.0.1"),
            ("origin", "null"),
            ("host", "127.0.0.1"),
            ("tailscale-funnel-request", "?1"),
        ] {
            assert!(!passes(PUBLIC, Method::GET, &[host, other]), "{other:?}");
        }
        assert!(!passes(PUBLIC, Method::POST, &[host]));
        assert!(!passes(PUBLIC, Method::POST, &[("host", "127.0.0.1:80"), ("origin", PUBLIC)]));
        let local = "https://localhost:8443";
        assert!(passes(local, Method::POST, &[("host", "localhost:8443"), ("origin", local)]));
    }
}
