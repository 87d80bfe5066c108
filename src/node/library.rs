//! The exports behind `index.js`.

use std::num::NonZeroU16;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use napi::bindgen_prelude::{Object, Uint8Array};
use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi::{Env, Error, Result, Status};
use napi_derive::napi;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::fetch::FetchFunction;
use super::{platform, promise};
use crate::answer::{self, Outcome};
use crate::ask::{self, Local, OnLink, Platform, Received, Way};
use crate::config::{Config, Host};
use crate::form::{self, Call, CallError, Invalid, Renderer, WarnAt};
use crate::mcp::claude::built_in;
use crate::round::Program;

/// Each falls back to its setting. 0 turns the warning off.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct ValidateOptions {
    warn_options_at: Option<usize>,
    warn_questions_at: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Validation<'a> {
    Valid {
        #[cfg_attr(test, ts(type = "true"))]
        ok: bool,
        form: Call<'a>,
        warnings: Vec<String>,
    },
    Invalid {
        #[cfg_attr(test, ts(type = "false"))]
        ok: bool,
        errors: Vec<CallError>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AskOptions {
    /// Which function was called: `tui`, `web`, `best` or `post`.
    way: String,
    timeout_seconds: Option<f64>,
    renderer: Option<Renderer>,
    open: Option<bool>,
    port: Option<u16>,
    key: Option<String>,
}

/// Weak: the promise of the outcome is what keeps Node alive.
type OnUrl = ThreadsafeFunction<String, (), String, Status, false, true>;

type LendTerminal = ThreadsafeFunction<bool, (), bool, Status, false, true>;

/// A program that takes longer to let go of its terminal is busy, and so is not reading it.
const LENDING_TIME: Duration = Duration::from_millis(250);

fn decode<T: DeserializeOwned>(what: &str, json: &str) -> Result<T> {
    form::from_json(json).map_err(|error| Error::new(Status::InvalidArg, format!("Bad {what}: {error}")))
}

fn failure(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

#[napi(catch_unwind)]
pub fn validate(call: String, options: String) -> Result<String> {
    let ValidateOptions { warn_options_at, warn_questions_at } = decode("options", &options)?;
    let usual = std::cell::LazyCell::new(Config::load_warn_at);
    let warn_at = WarnAt {
        options: warn_options_at.unwrap_or_else(|| usual.options),
        questions: warn_questions_at.unwrap_or_else(|| usual.questions),
    };
    let reading = form::read(&call, warn_at);
    let validation = match &reading {
        Ok(it) => {
            let mut form = it.form.to_call();
            form.wait = (!it.waits).then_some(false);
            Validation::Valid { ok: true, form, warnings: it.warnings.clone() }
        }
        Err(Invalid(errors)) => Validation::Invalid { ok: false, errors: errors.clone() },
    };
    // The clean call is about as long as the given one, so it is written over it.
    let mut json = call.into_bytes();
    json.clear();
    serde_json::to_writer(&mut json, &validation).map_err(failure)?;
    String::from_utf8(json).map_err(failure)
}

#[napi(catch_unwind)]
pub fn format(outcome: String) -> Result<String> {
    Ok(answer::format(&decode::<Outcome>("outcome", &outcome)?))
}

#[napi(catch_unwind)]
pub fn withdraw(env: &Env, id: String) -> Result<Object<'_>> {
    promise(env, async move { ask::withdraw(&id).await.map_err(failure) })
}

/// The Claude Agent SDK's `PermissionResult` for a call of `AskUserQuestion` that has had this outcome.
#[napi(catch_unwind)]
pub fn permission_result(input: String, outcome: String) -> Result<String> {
    let outcome: Outcome = decode("outcome", &outcome)?;
    let result = if outcome.was_sent() && !outcome.stops_agent() {
        let answered = built_in::answer_in_place(decode("input", &input)?, &outcome);
        json!({ "behavior": "allow", "updatedInput": answered["updatedInput"] })
    } else {
        json!({ "behavior": "deny", "message": answer::format(&outcome), "interrupt": outcome.stops_agent() })
    };
    Ok(result.to_string())
}

/// False if no form has the terminal, so that the caller has to write the bytes itself.
#[napi(catch_unwind)]
pub fn print_above_form(bytes: Uint8Array) -> bool {
    crate::tui::print_above_form(&bytes)
}

/// One call of `ask`, `runTui`, `runWeb`, `post` or `collect`.
#[napi]
pub struct Run {
    abort: CancellationToken,
    lend_terminal: Arc<LendTerminal>,
}

#[napi]
impl Run {
    #[napi(constructor)]
    pub fn new(lend_terminal: LendTerminal) -> Self {
        Self { abort: CancellationToken::new(), lend_terminal: Arc::new(lend_terminal) }
    }

    #[napi]
    pub fn abort(&self) {
        self.abort.cancel();
    }

    /// Resolves with `{ outcome }`, which is null after an abort.
    #[napi(catch_unwind)]
    pub fn collect<'env>(&self, env: &'env Env, id: String) -> Result<Object<'env>> {
        let abort = self.abort.clone();
        promise(env, async move {
            let received = ask::collect(&id, &Config::load(&Host::Other).settings, &abort).await.map_err(failure)?;
            Ok(json!({ "outcome": received.map(Received::confirm) }).to_string())
        })
    }

    /// Resolves with `{ outcome }`, which is null after an abort and the round's id for `post`, or with `{ message, errors }` for a bad call.
    #[napi(catch_unwind)]
    pub fn start<'env>(
        &self,
        env: &'env Env,
        call: String,
        options: String,
        program: Vec<String>,
        fetch: FetchFunction,
        on_url: Option<OnUrl>,
    ) -> Result<Object<'env>> {
        let AskOptions { way, timeout_seconds, renderer, open, port, key } = decode("options", &options)?;
        if timeout_seconds.is_some_and(|seconds| seconds < 0.0) {
            return Err(Error::new(Status::InvalidArg, "Bad options: timeoutSeconds is negative"));
        }
        let posts = way == "post";
        let way = match way.as_str() {
            "tui" => Way::OwnTerminal,
            "web" => Way::Page { open_browser: open.unwrap_or(true) },
            _ => Way::Best,
        };
        let on_link: OnLink = match on_url {
            Some(on_url) => Arc::new(move |link| {
                on_url.call(link.to_owned(), ThreadsafeFunctionCallMode::NonBlocking);
            }),
            None => Arc::new(crate::ask::link_to_stderr),
        };
        let lend_terminal = self.lend_terminal.clone();
        let lend = move |is_lent| {
            let lend_terminal = lend_terminal.clone();
            async move { _ = tokio::time::timeout(LENDING_TIME, lend_terminal.call_async(is_lent)).await }.boxed()
        };
        let platform = Platform { lend_terminal: Some(Arc::new(lend)), ..platform(program, fetch) };
        let abort = self.abort.clone();
        promise(env, async move {
            let mut settings = Config::load(&Host::Other).reported();
            settings.timeout_seconds = timeout_seconds.or(settings.timeout_seconds);
            settings.web_port = port.map_or(settings.page_port(), |port| NonZeroU16::new(port).map(u16::from));
            settings.public_origin.take_if(|_| port.is_some());
            let project = std::env::current_dir().unwrap_or_default();
            let result = match crate::files::read_call(&call, settings.warn_at(), &project) {
                Ok(reading) => {
                    let local = Local { program: Program::Library, way, renderer, settings, platform, on_link };
                    match posts {
                        true => json!({ "outcome": local.post(reading, key).await.map_err(failure)? }),
                        false => json!({ "outcome": local.ask(reading, &abort).await.map(Received::confirm) }),
                    }
                }
                Err(invalid) => json!({ "message": invalid.to_string(), "errors": invalid.0 }),
            };
            Ok(result.to_string())
        })
    }
}
