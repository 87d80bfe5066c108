//! Remote options in the form, from an API that lives in the test.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use futures_util::future::BoxFuture;

use super::*;
use crate::source::{Reply, Request, Transport, Unreachable};

const NAMES: [&str; 5] = ["Atlas", "Beacon", "Comet", "Delta", "Echo"];

#[derive(Default)]
pub struct Api {
    pub requests: Mutex<Vec<String>>,
    pub failing: AtomicBool,
    /// Replies wait while this is held.
    pub hold: tokio::sync::Mutex<()>,
}

impl Api {
    pub fn question() -> Value {
        json!({ "question": "Which project?", "source": {
            "url": "https://api.example/projects", "headers": { "Authorization": "s3cret" },
            "searchParam": "q", "pageParam": "page", "pageSize": 2,
            "resultPath": "rows", "totalPath": "total", "idField": "name", "labelField": "name",
        } })
    }
}

impl Transport for Api {
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Reply, Unreachable>> {
        Box::pin(async move {
            self.requests.lock().unwrap().push(request.url.to_string());
            drop(self.hold.lock().await);
            let param = |name| request.url.query_pairs().find(|(key, _)| key == name).unwrap_or_default().1;
            let found: Vec<_> =
                NAMES.iter().filter(|name| name.contains(&*param("q"))).map(|name| json!({ "name": name })).collect();
            let rows = found.chunks(2).nth(param("page").parse::<usize>().unwrap() - 1).unwrap_or_default();
            let body = json!({ "rows": rows, "total": found.len() }).to_string().into_bytes();
            Ok(Reply { status: if self.failing.load(SeqCst) { 500 } else { 200 }, location: None, body })
        })
    }
}

fn remote(more: Value) -> (Person, Arc<Api>) {
    let api = Arc::<Api>::default();
    (Start { api: api.clone(), ..Start::default() }.ask(with(Api::question(), more)), api)
}

#[test]
fn consent_starts_on_no_and_refusing_leaves_the_own_answer() {
    let (mut person, api) = remote(json!({}));
    person.sees("❯ No").sees("GET https://api.example/projects?page=1").sees("Authorization").misses("s3cret");
    person.keys("enter").types("2 mine").keys("enter").has_said("[Text] 2 mine");
    assert!(api.requests.lock().unwrap().is_empty());
}

#[test]
fn enter_again_and_again_never_agrees() {
    for more in [json!({}), json!({ "allowOther": false })] {
        let (mut person, api) = remote(more);
        person.keys("enter enter enter enter enter").sees("Yes, load them");
        assert!(api.requests.lock().unwrap().is_empty());
    }
}

#[test]
fn pages_load_at_the_end_and_picks_survive_a_search() {
    let (mut person, _) = remote(json!({ "multiSelect": true }));
    person.keys("down enter").awaits("2 of 5").keys("down").awaits("4 of 5").sees("❯ [ ] Beacon").keys("space");
    person.types("Echo").awaits("1 of 1").keys("enter").awaits("2 of 5").sees("[x] Beacon").sees("2 picked");
    person.keys("ctrl+s").has_said("[2] Beacon | [5] Echo");
}

#[test]
fn keys_work_while_loading_and_enter_does_not_outrun_the_search() {
    let (mut person, api) = remote(json!({}));
    let held = api.hold.blocking_lock();
    person.keys("down enter").sees("Loading").types("Echo").sees("/ Echo").keys("enter ctrl+s").has_not_sent();
    drop(held);
    person.awaits("1 of 1").keys("enter").has_said("[1] Echo");
}

#[test]
fn a_failure_stays_at_its_field_with_a_retry() {
    let (mut person, api) = remote(json!({}));
    api.failing.store(true, SeqCst);
    person.keys("down enter").awaits("500").sees("enter retry").sees("own answer");
    api.failing.store(false, SeqCst);
    person.keys("enter").awaits("2 of 5").keys("enter").has_said("[1] Atlas");
}

#[test]
fn a_default_on_a_later_page_is_filled_in_when_it_arrives() {
    let (mut person, _) = remote(json!({ "default": "Comet" }));
    person
        .keys("down enter")
        .awaits("2 of 5")
        .keys("down")
        .awaits("● Comet")
        .keys("ctrl+s")
        .has_said("[3] Comet (default)");
}
