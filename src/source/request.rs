//! Builds the request for a page of options, describes it for consent, and sends it.

use serde_json::Value;
use url::Url;

use super::{Failure, Transport};
use crate::form::{Method, Source, clean, limits};

const MOST_REDIRECTS: usize = 5;

/// Not `Debug`: the headers hold secrets.
#[derive(Clone)]
pub struct Request {
    pub method: &'static str,
    pub url: Url,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
}

/// What the person is asked to agree to.
#[derive(Clone, Debug, PartialEq)]
pub struct Consent {
    /// "Load the options from https://example.com?"
    pub question: String,
    /// Each part of the request by name: the method and the full address, then those that it has of the body, the names
    /// of headers and cookies, and searches.
    pub facts: Vec<(&'static str, String)>,
}

impl Request {
    /// `page` counts from 1.
    pub(super) fn new(source: &Source, address: &Url, query: &str, page: usize) -> Self {
        let mut params = source.params.clone();
        let search = source.search_param.clone().filter(|_| !query.is_empty());
        params.extend(search.map(|name| (name, query.into())));
        params.extend(source.page_param.clone().map(|name| (name, page.into())));
        params.extend(source.page_size_param.clone().map(|name| (name, source.page_size.into())));

        let mut headers: Vec<_> =
            source.headers.iter().map(|(name, value)| (name.to_lowercase(), value.clone())).collect();
        let given = headers.extract_if(.., |(name, _)| name == "cookie").map(|(_, value)| value);
        let cookies: Vec<_> =
            given.chain(source.cookies.iter().map(|(name, value)| format!("{name}={value}"))).collect();
        if !cookies.is_empty() {
            headers.push(("cookie".into(), cookies.join("; ")));
        }

        let mut url = address.clone();
        if source.method == Method::Post {
            if !headers.iter().any(|(name, _)| name == "content-type") {
                headers.push(("content-type".into(), "application/json".into()));
            }
            return Self { method: "POST", url, headers, body: Some(Value::Object(params).to_string()) };
        }
        if !params.is_empty() {
            let kept = address.query_pairs().filter(|(name, _)| !params.contains_key(name.as_ref()));
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let added = params.iter().map(|(name, value)| (name, text(value)));
            url.query_pairs_mut().clear().extend_pairs(kept).extend_pairs(added);
        }
        Self { method: "GET", url, headers, body: None }
    }

    /// The body of a successful reply. Redirects are followed only within the origin that the person agreed to.
    pub(super) async fn send(self, transport: &dyn Transport) -> Result<Vec<u8>, Failure> {
        tokio::time::timeout(limits::PAGE_TIME, self.follow(transport)).await.map_err(|_| Failure::Timeout)?
    }

    async fn follow(mut self, transport: &dyn Transport) -> Result<Vec<u8>, Failure> {
        for _ in 0..=MOST_REDIRECTS {
            let reply = transport.send(self.clone()).await.map_err(|error| Failure::Unreachable(error.code))?;
            let location = match (reply.status, reply.location) {
                (200..=299, _) if reply.body.len() > limits::PAGE_BYTES => return Err(Failure::TooLarge),
                (200..=299, _) => return Ok(reply.body),
                (301..=303 | 307 | 308, Some(location)) => location,
                (status, _) => return Err(Failure::Status(status)),
            };
            let target = self.url.join(&location).ok().filter(|target| target.origin() == self.url.origin());
            self.url = target.ok_or(Failure::ForeignRedirect)?;
            if reply.status <= 303 {
                (self.method, self.body) = ("GET", None);
            }
        }
        Err(Failure::EndlessRedirect)
    }
}

impl Consent {
    pub(super) fn new(source: &Source, address: &Url) -> Self {
        let request = Request::new(source, address, "", 1);
        let names =
            |names: Vec<&str>| (!names.is_empty()).then(|| t!("names-values-not-shown", names = names.join(", ")));
        let facts = [
            (t!("request"), Some(format!("{} {}", request.method, request.url))),
            (t!("body"), request.body),
            (t!("headers"), names(source.headers.keys().map(String::as_str).collect())),
            (t!("cookies"), names(source.cookies.keys().map(String::as_str).collect())),
            (t!("searches"), source.search_param.as_ref().map(|name| t!("search-is-sent-as", name))),
        ];
        Self {
            question: t!("load-options-from-origin", origin = address.origin().ascii_serialization()),
            facts: facts.into_iter().filter_map(|(name, fact)| Some((name, clean(&fact?).into_owned()))).collect(),
        }
    }
}
