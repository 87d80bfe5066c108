//! The napi exports: the only module that knows of Node. `lib/native.d.ts` declares them.
//!
//! Data crosses as JSON text. Every export catches panics, since one that escaped would abort the host.

mod fetch;
mod library;
mod pi;
#[cfg(test)]
mod types;

use napi::bindgen_prelude::{Object, ToNapiValue};
use napi::{Env, Error, Result};
use napi_derive::napi;

use crate::ask::Platform;
use crate::{cli, runtime};

/// Runs the command line. `program` holds the words that start it again.
#[napi(catch_unwind)]
pub fn main<'env>(
    env: &'env Env,
    words: Vec<String>,
    program: Vec<String>,
    fetch: fetch::FetchFunction,
) -> Result<Object<'env>> {
    let platform = platform(program, fetch);
    promise(env, async { Ok(u32::from(cli::main(words, platform).await)) })
}

fn platform(program: Vec<String>, fetch: fetch::FetchFunction) -> Platform {
    Platform { program, transport: fetch::transport(fetch), lend_terminal: None }
}

/// A promise of work that runs on the addon's own thread. It keeps Node alive, and a panic rejects it.
fn promise<T>(env: &Env, work: impl Future<Output = Result<T>> + Send + 'static) -> Result<Object<'_>>
where
    T: ToNapiValue + Send + 'static,
{
    let (deferred, promise) = env.create_deferred()?;
    let work = runtime::handle().spawn(work);
    runtime::handle().spawn(async move {
        let result =
            work.await.unwrap_or_else(|panic| Err(Error::from_reason(format!("ask-user-more failed: {panic}"))));
        deferred.resolve(move |_| result);
    });
    Ok(promise)
}
