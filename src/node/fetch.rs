//! Carries requests for remote options through Node's `fetch`. The other half is `lib/fetch.js`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use futures_util::future::BoxFuture;
use napi::Status;
use napi::bindgen_prelude::{Either, FnArgs, Promise, Uint8Array};
use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi_derive::napi;

use crate::form::limits;
use crate::source::{Reply, Request, Transport, Unreachable};

#[napi(object, object_from_js = false)]
pub struct FetchRequest {
    pub method: String,
    pub url: String,
    pub headers: Vec<Vec<String>>,
    pub body: Option<String>,
    pub max_bytes: u32,
}

#[napi(object, object_to_js = false)]
pub struct FetchReply {
    pub status: u16,
    pub location: Option<String>,
    pub body: Uint8Array,
}

type Args = FnArgs<(u32, Option<FetchRequest>)>;

/// `fetch` from `lib/fetch.js`, as the argument of an export. It is weak, so it does not keep Node alive.
pub type FetchFunction = ThreadsafeFunction<Args, Promise<Either<String, FetchReply>>, Args, Status, false, true>;

pub fn transport(fetch: FetchFunction) -> Arc<dyn Transport> {
    Arc::new(Fetch(fetch))
}

struct Fetch(FetchFunction);

impl Transport for Fetch {
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Reply, Unreachable>> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let request = FetchRequest {
            method: request.method.to_owned(),
            url: request.url.into(),
            headers: request.headers.into_iter().map(|(name, value)| vec![name, value]).collect(),
            body: request.body,
            max_bytes: limits::PAGE_BYTES as u32,
        };
        Box::pin(async move {
            let pending = PendingRequest { fetch: &self.0, id: NEXT_ID.fetch_add(1, Ordering::Relaxed) };
            let replied = async { self.0.call_async_catch((pending.id, Some(request)).into()).await?.await };
            match replied.await {
                Ok(Either::B(FetchReply { status, location, body })) => {
                    Ok(Reply { status, location, body: body.to_vec() })
                }
                Ok(Either::A(code)) => Err(Unreachable { code }),
                Err(error) => Err(Unreachable { code: error.status.to_string() }),
            }
        })
    }
}

/// Aborts its request when dropped.
struct PendingRequest<'a> {
    fetch: &'a FetchFunction,
    id: u32,
}

impl Drop for PendingRequest<'_> {
    fn drop(&mut self) {
        self.fetch.call((self.id, None).into(), ThreadsafeFunctionCallMode::NonBlocking);
    }
}
