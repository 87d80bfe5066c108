//! Why a page of options did not load, in words for the person. None quotes the reply, which could echo a secret.

use axum::http::StatusCode;

use crate::form::limits;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("The server could not be reached{}.", cause(.0))]
    Unreachable(String),
    #[error("The server did not answer within {} seconds.", limits::PAGE_TIME.as_secs())]
    Timeout,
    #[error("The server answered {}{}.", .0, bracketed(reason(*.0)))]
    Status(u16),
    #[error("The server redirected to another origin, which you have not agreed to.")]
    ForeignRedirect,
    #[error("The server redirected too many times.")]
    EndlessRedirect,
    #[error("The reply is larger than {} MiB.", limits::PAGE_BYTES / limits::MIB)]
    TooLarge,
    #[error("The reply is not valid JSON.")]
    NotJson,
    #[error("The reply has no list at \"{0}\" (resultPath).")]
    NoListAt(String),
    #[error("The reply is not a list, and the question gives no resultPath.")]
    NoList,
    #[error("An item in the reply has no text or number in \"{key}\" ({setting}).")]
    NoField { key: String, setting: &'static str },
    #[error("An item's id (idField) repeats the value of a header or cookie, which must not reach the agent.")]
    SecretInId,
    #[error("An item's id (idField) is a number with too many digits to be read exactly.")]
    InexactId,
    #[error("The server returned no options.")]
    Empty,
    #[error("The server returned an empty page before the end of its list.")]
    EndedEarly,
    #[error("The server sent the same options again instead of the next page.")]
    Repeated,
    #[error("The list has more than {} options.", limits::OPTIONS)]
    TooMany,
    #[error("The options nest more than {} deep.", limits::TREE_DEPTH)]
    TooDeep,
    #[error("The labels of parents are too long for a tree of this size.")]
    LongPaths,
}

/// What one of Node's error codes means.
fn cause(code: &str) -> &'static str {
    match code {
        "ECONNREFUSED" => ": it refused the connection",
        "ECONNRESET" | "UND_ERR_SOCKET" | "EPIPE" => ": the connection was cut",
        "ENOTFOUND" | "EAI_AGAIN" => ": its name was not found",
        "ETIMEDOUT" | "UND_ERR_CONNECT_TIMEOUT" | "EHOSTUNREACH" | "ENETUNREACH" => ": the network has no way to it",
        _ if ["CERT", "SSL", "TLS", "SIGNATURE"].iter().any(|word| code.contains(word)) => {
            ": no secure connection to it could be verified"
        }
        _ => "",
    }
}

fn reason(status: u16) -> &'static str {
    StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason()).unwrap_or_default()
}

fn bracketed(detail: &str) -> String {
    if detail.is_empty() { String::new() } else { format!(" ({detail})") }
}
