//! Who gets in. The link's token admits one browser, which from then on proves itself with a cookie.

use std::io;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::listener;
use super::served_round::ServedRound;
use crate::web::page::html;

const COOKIE: &str = "ask-user-more";
/// Long enough to outlast a restart of the browser. It is cleared when the round is over.
const COOKIE_SECONDS: u32 = 30 * 24 * 60 * 60;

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

/// Refuses other sites' requests, and puts the policies on every response.
pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = if is_own(request.method(), request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "This form answers only its own page, on this machine.").into_response()
    };
    let policies = POLICIES.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    for (name, value) in policies {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

/// The Host may name any port, since forwarding can change it. A rebound DNS name is what must not pass.
fn is_own(method: &Method, headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let own_origin = headers.get(header::ORIGIN).map_or(method.is_safe(), |origin| *origin == format!("http://{host}"));
    matches!(name, "127.0.0.1" | "localhost" | "[::1]") && own_origin
}

/// Browsers send a cookie to every port of a host. Its path keeps it from other rounds and other local servers.
pub fn cookie(served: &ServedRound, keep: bool) -> [(HeaderName, String); 1] {
    let (key, seconds) = if keep { (served.key.as_str(), COOKIE_SECONDS) } else { ("", 0) };
    [(
        header::SET_COOKIE,
        format!("{COOKIE}={key}; Path=/{}/; Max-Age={seconds}; HttpOnly; SameSite=Lax", served.token),
    )]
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
        // Another local server's cookie may not be ASCII.
        let admitted = request.headers.get_all(header::COOKIE).iter().any(|line| {
            let line = String::from_utf8_lossy(line.as_bytes());
            let mut cookies = line.split(';').filter_map(|cookie| cookie.trim().split_once('='));
            cookies.any(|(name, key)| name == COOKIE && same_secret(key, &served.key))
        });
        Ok(Self { served, admitted })
    }
}

/// A request from the browser that was let in.
pub struct Authenticated(pub Arc<ServedRound>);

impl FromRequestParts<u16> for Authenticated {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, port: &u16) -> Result<Self, Response> {
        let Caller { served, admitted } = Caller::from_request_parts(request, port).await?;
        if admitted { Ok(Self(served)) } else { Err(refusal()) }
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
            assert_eq!(is_own(&method, &headers.collect()), passes, "{method} {host} {origin:?}");
        }
    }
}
