use std::sync::{Arc, mpsc};

use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::*;
use crate::answer::Draft;
use crate::form::{self, OptionIndex, Pick, QuestionIndex, WarnAt};

type Sent = (Request, oneshot::Sender<Reply>);

struct Wire(mpsc::Sender<Sent>);

impl Transport for Wire {
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Reply, Unreachable>> {
        let (answer, reply) = oneshot::channel();
        self.0.send((request, answer)).unwrap();
        Box::pin(async { reply.await.map_err(|_| Unreachable { code: "ECONNRESET".into() }) })
    }
}

struct Scene {
    loader: Loader,
    sent: mpsc::Receiver<Sent>,
    woken: mpsc::Receiver<()>,
}

fn draft(mut source: Value) -> Draft {
    source["url"] = "https://api.test/list?page=9&team=a".into();
    let default = source.as_object_mut().unwrap().remove("default");
    let call = json!({ "questions": [{ "question": "Which?", "source": source, "default": default }] });
    Draft::new(Arc::new(form::read_value(call, WarnAt::default()).unwrap().form))
}

impl Scene {
    fn new(draft: &Draft, origins: &[String]) -> Self {
        let ((wire, sent), (wake, woken)) = (mpsc::channel(), mpsc::channel());
        let loader =
            Loader::new(draft, QuestionIndex::FIRST, Arc::new(Wire(wire)), origins, move || wake.send(()).unwrap())
                .unwrap();
        Self { loader, sent, woken }
    }

    fn agreed(source: Value) -> Self {
        let scene = Self::new(&draft(source), &[]);
        scene.loader.agree();
        scene
    }

    fn respond(&self, status: u16, location: Option<&str>, body: &str) -> Request {
        let (request, answer) = self.sent.recv().unwrap();
        assert!(answer.send(Reply { status, location: location.map(Into::into), body: body.into() }).is_ok());
        request
    }

    fn answer(&self, body: Value) -> Request {
        let request = self.respond(200, None, &body.to_string());
        self.woken.recv().unwrap();
        request
    }

    fn rows(&self) -> Vec<String> {
        self.loader.list().options.iter().map(|option| format!("{} {}", option.index, option.label)).collect()
    }

    fn failure(&self) -> Failure {
        let Status::Failed(failure) = self.loader.list().status else { panic!("it did not fail") };
        failure
    }
}

#[test]
fn nothing_loads_until_the_person_agrees_or_has_listed_the_origin() {
    let draft = draft(json!({ "searchParam": "q" }));
    let Scene { loader, .. } = &Scene::new(&draft, &["http://api.test".into(), "https://api.test:444".into()]);
    for step in [Loader::show, Loader::more, Loader::retry, |loader: &Loader| loader.search("x")] {
        step(loader);
        assert_eq!(loader.list().status, Status::Asking);
    }
    let listed = Scene::new(&draft, &["https://API.test/".into()]);
    listed.loader.show();
    assert_eq!(listed.answer(json!(["a"])).method, "GET");
}

#[test]
fn get_sends_params_in_the_query_and_post_as_json() {
    let mut source = json!({ "params": { "tags": ["x"], "s": "a b" }, "pageParam": "page", "pageSizeParam": "n",
        "headers": { "Cookie": "a=1" }, "cookies": { "b": "2" } });
    let get = Scene::agreed(source.clone()).answer(json!([]));
    assert_eq!(get.url.query(), Some("team=a&tags=%5B%22x%22%5D&s=a+b&page=1&n=20"));
    assert_eq!(get.headers, [("cookie".into(), "a=1; b=2".into())]);
    source["method"] = "POST".into();
    let post = Scene::agreed(source).answer(json!([]));
    assert_eq!(post.body.unwrap(), r#"{"tags":["x"],"s":"a b","page":1,"n":20}"#);
    assert!(post.headers.contains(&("content-type".into(), "application/json".into())));
}

#[test]
fn an_option_keeps_its_number_through_pages_searches_and_a_restored_draft() {
    let mut draft = draft(json!({ "pageParam": "page", "pageSize": 2, "searchParam": "q" }));
    draft.pick(QuestionIndex::FIRST, Pick { index: OptionIndex(2), label: "z".into(), value: "z".into() });
    let scene = Scene::new(&draft, &[]);
    scene.loader.agree();
    scene.answer(json!(["a", "b"]));
    scene.loader.more();
    scene.answer(json!(["b", "z"]));
    assert_eq!(scene.rows(), ["1 a", "3 b", "2 z"]);
    scene.loader.search("b");
    assert!(!scene.loader.list().answers("b"));
    assert_eq!(scene.answer(json!(["other", "b"])).url.query(), Some("team=a&q=b&page=1"));
    assert_eq!(scene.rows(), ["4 other", "3 b"]);
    assert!(scene.loader.list().answers("b"));
}

#[test]
fn one_id_in_two_branches_is_two_options() {
    let scene = Scene::agreed(json!({}));
    scene.answer(json!([{ "id": 1, "label": "A", "children": [{ "id": 1, "label": "a" }] }]));
    assert_eq!(scene.rows(), ["1 A", "2 a"]);
}

#[test]
fn a_search_gives_an_options_number_only_to_that_option() {
    let scene = Scene::agreed(json!({ "searchParam": "q" }));
    let branch = |id, label, child| json!({ "id": id, "label": label, "children": [child] });
    scene.answer(json!([branch(1, "A", json!({ "id": 5, "label": "a" }))]));
    scene.loader.search("same id");
    scene.answer(json!([branch(2, "B", json!({ "id": 1, "label": "b" }))]));
    assert_eq!(scene.rows(), ["3 B", "4 b"]);
    scene.loader.search("flat and renamed");
    scene.answer(json!([{ "id": 5, "label": "a" }, { "id": 1, "label": "*A*" }]));
    assert_eq!(scene.rows(), ["2 a", "1 *A*"]);
}

#[test]
fn a_newer_search_aborts_the_older() {
    let scene = Scene::agreed(json!({ "searchParam": "q" }));
    let (_, older) = scene.sent.recv().unwrap();
    scene.loader.search("new");
    scene.answer(json!(["new"]));
    assert!(older.is_closed());
    assert_eq!(scene.rows(), ["1 new"]);
}

#[test]
fn a_default_on_a_later_page_is_filled_in_when_it_loads() {
    let mut draft = draft(json!({ "pageParam": "p", "resultPath": "d.rows", "totalPath": "d.n", "default": "b" }));
    let scene = Scene::new(&draft, &[]);
    scene.loader.agree();
    scene.answer(json!({ "d": { "rows": ["a"], "n": "2" } }));
    scene.loader.fill_default(&mut draft);
    assert_eq!(
        (scene.loader.list().count().as_str(), draft.entry(QuestionIndex::FIRST).has_answer()),
        ("1 of 2", false)
    );
    scene.loader.more();
    scene.answer(json!({ "d": { "rows": ["b"], "n": 2 } }));
    scene.loader.fill_default(&mut draft);
    assert!(draft.entry(QuestionIndex::FIRST).is_picked(OptionIndex(2)) && !scene.loader.list().has_more);
}

#[test]
fn redirects_are_followed_only_within_the_origin() {
    for foreign in ["http://api.test/", "https://api.test:444/", "//other.test/", "file:///etc"] {
        let scene = Scene::agreed(json!({ "method": "POST" }));
        scene.respond(307, Some("/kept"), "");
        assert_eq!(scene.respond(303, Some("moved"), "").method, "POST");
        let last = scene.respond(302, Some(foreign), "");
        assert_eq!((last.method, last.url.path(), last.body), ("GET", "/moved", None));
        scene.woken.recv().unwrap();
        assert_eq!(scene.failure(), Failure::ForeignRedirect);
    }
}

#[test]
fn a_failed_page_keeps_the_list_and_is_retried_as_it_was() {
    let scene = Scene::agreed(json!({ "pageParam": "page", "pageSize": 1 }));
    scene.answer(json!(["a"]));
    scene.loader.more();
    let failed = scene.answer(json!(["a"]));
    assert_eq!((scene.failure(), scene.rows()), (Failure::Repeated, vec!["1 a".into()]));
    scene.loader.retry();
    assert_eq!(scene.answer(json!([])).url, failed.url);
    assert_eq!((scene.loader.list().status, scene.loader.list().has_more), (Status::Ready, false));
}

#[test]
fn lists_past_the_limits_are_refused() {
    let deep = (0..33).fold(json!([]), |children, id| json!([{ "id": id, "label": "x", "children": children }]));
    for (body, failure) in [(deep, Failure::TooDeep), ((0..20_001).collect(), Failure::TooMany)] {
        let scene = Scene::agreed(json!({}));
        scene.answer(body);
        assert_eq!(scene.failure(), failure);
    }
}

#[test]
fn remote_text_is_cleaned_and_never_shows_a_secret() {
    let source = json!({ "headers": { "Authorization": "Bearer t0ken-1" }, "cookies": { "sid": "cookie-2" },
        "extraFields": ["owner", "missing", "n"] });
    let scene = Scene::agreed(source);
    scene.answer(
        json!([{ "id": 1, "label": "\u{1b}[31mFor\nt0k\u{7}en-1", "owner": "Bearer t0ken-1", "n": "cookie-2" }]),
    );
    let option = scene.loader.list().options[0].clone();
    assert_eq!([option.value, option.label, option.description], ["1", "For •••", "owner: •••, n: •••"]);
    let facts: Vec<_> = scene.loader.consent().facts.into_iter().map(|(_, fact)| fact).collect();
    assert_eq!(
        facts,
        ["GET https://api.test/list?page=9&team=a", "Authorization (values not shown)", "sid (values not shown)"]
    );
}

#[test]
fn a_value_is_exact_or_refused() {
    let source = json!({ "cookies": { "workspaceId": "north-1" }, "headers": { "Accept-Language": "german",
        "X-Tenant-Id": "acme-corp", "X-Tenant-Key": "k3y-one", "Cookie": "lang=french; sid=s3ssion" } });
    for kept in ["german", "french", "acme-corp/42", "north-1-db", "18446744073709551615"] {
        let scene = Scene::agreed(source.clone());
        scene.answer(json!([serde_json::from_str(kept).unwrap_or(json!(kept))]));
        let option = scene.loader.list().options[0].clone();
        assert_eq!([option.value, option.label], [kept, kept]);
    }
    for (id, failure) in [
        (json!("a/k3y-one"), Failure::SecretInId),
        (json!("s3ssion"), Failure::SecretInId),
        (serde_json::from_str("18446744073709551617").unwrap(), Failure::InexactId),
    ] {
        let scene = Scene::agreed(source.clone());
        scene.answer(json!([{ "id": id, "label": "x" }]));
        assert_eq!(scene.failure(), failure);
    }
}

#[test]
fn remote_options_that_look_the_same_are_merged_or_show_their_ids() {
    let scene = Scene::agreed(json!({ "pageParam": "page", "pageSize": 1 }));
    scene.answer(json!(["Keep", "Keep\u{200b}", { "id": 7, "label": "\u{202e}Café\u{e0041}" }]));
    for id in [8, 9] {
        scene.loader.more();
        scene.answer(json!([{ "id": id, "label": "Cafe\u{301}" }]));
    }
    assert_eq!(scene.rows()[..2], ["1 Keep", "2 Café"]);
    let descriptions: Vec<_> = scene.loader.list().options.iter().map(|option| option.description.clone()).collect();
    assert_eq!(descriptions, ["", "id: 7", "id: 8", "id: 9"]);
}

#[test]
fn a_reply_that_would_multiply_is_refused() {
    let scene = Scene::agreed(json!({}));
    scene.answer(json!([{ "id": "a", "label": "x".repeat(10_000), "children": (0..3000).collect::<Vec<_>>() }]));
    assert_eq!(scene.failure(), Failure::LongPaths);
    let scene = Scene::agreed(json!({ "extraFields": vec!["label"; 100] }));
    scene.answer(json!([{ "id": "a", "label": "x".repeat(200_000) }]));
    assert_eq!(scene.failure(), Failure::TooLarge);
}
