//! Why a page of options did not load, in words for the person. None quotes the reply, which could echo a secret.

use axum::http::StatusCode;

use crate::form::limits;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("{}", unreachable(.0))]
    Unreachable(String),
    #[error("{}", t!("server-did-not-answer", seconds = limits::PAGE_TIME.as_secs()))]
    Timeout,
    #[error("{}", t!("server-answered-status-reason", status = .0, reason = bracketed(reason(*.0))))]
    Status(u16),
    #[error("{}", t!("server-redirected-elsewhere"))]
    ForeignRedirect,
    #[error("{}", t!("server-redirected-too-many-times"))]
    EndlessRedirect,
    #[error("{}", t!("reply-is-larger-than-size-mib", size = limits::PAGE_BYTES / limits::MIB))]
    TooLarge,
    #[error("{}", t!("reply-is-not-valid-json"))]
    NotJson,
    #[error("{}", t!("reply-has-no-list-at", path = .0))]
    NoListAt(String),
    #[error("{}", t!("reply-is-no-list"))]
    NoList,
    #[error("{}", t!("item-in-reply-has-no-text", key, setting))]
    NoField { key: String, setting: &'static str },
    #[error("{}", t!("secret-in-id"))]
    SecretInId,
    #[error("{}", t!("inexact-id"))]
    InexactId,
    #[error("{}", t!("server-returned-no-options"))]
    Empty,
    #[error("{}", t!("server-returned-empty-page-before-end"))]
    EndedEarly,
    #[error("{}", t!("server-sent-same-options-again-instead"))]
    Repeated,
    #[error("{}", t!("list-has-more-than-most-options", most = limits::OPTIONS))]
    TooMany,
    #[error("{}", t!("options-nest-more-than-most-deep", most = limits::TREE_DEPTH))]
    TooDeep,
    #[error("{}", t!("labels-of-parents-are-too-long"))]
    LongPaths,
}

/// What one of Node's error codes means.
fn unreachable(code: &str) -> &'static str {
    match code {
        "ECONNREFUSED" => t!("server-unreachable-refused"),
        "ECONNRESET" | "UND_ERR_SOCKET" | "EPIPE" => t!("server-unreachable-cut"),
        "ENOTFOUND" | "EAI_AGAIN" => t!("server-unreachable-unknown"),
        "ETIMEDOUT" | "UND_ERR_CONNECT_TIMEOUT" | "EHOSTUNREACH" | "ENETUNREACH" => t!("server-unreachable-unrouted"),
        _ if ["CERT", "SSL", "TLS", "SIGNATURE"].iter().any(|word| code.contains(word)) => {
            t!("server-unreachable-insecure")
        }
        _ => t!("server-unreachable"),
    }
}

fn reason(status: u16) -> &'static str {
    StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason()).unwrap_or_default()
}

fn bracketed(detail: &str) -> String {
    if detail.is_empty() { String::new() } else { format!(" ({detail})") }
}
