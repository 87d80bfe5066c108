//! The project of a client that does not start us in it. Editors start a server in `~` or `/`, and name their open
//! folders as roots.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{CallToolRequestParams, InputRequests, InputRequiredResult, ServerRequest};
use rmcp::service::RequestContext;
use serde_json::{Value, json};

use super::clients::Client;
use crate::config::file::home;
use crate::form::tool;

/// A client that declares roots and never sends them must not keep the form shut.
const REPLY_TIME: Duration = Duration::from_secs(2);
/// The name of the request in a result, and the state with which the call comes back.
const ROOTS: &str = "roots";

pub enum Lookup {
    /// `None`, if the working folder stands.
    Done(Option<PathBuf>),
    /// A modern client is asked in the call's result, and then repeats the call.
    Ask(InputRequiredResult),
}

/// The roots are asked for with each call that starts a round, since the person may have opened another folder.
pub async fn look_up(call: &mut CallToolRequestParams, context: &RequestContext<RoleServer>) -> Lookup {
    let client = Client::of(context);
    let working_folder = &client.origin.project;
    if call.request_state.take_if(|state| state == ROOTS).is_some() {
        let reply = call.input_responses.take().and_then(|mut responses| responses.remove(ROOTS));
        return Lookup::Done(reply.and_then(|reply| project_among(&reply, working_folder)));
    }
    let has_roots = context.client_capabilities().is_some_and(|capabilities| capabilities.roots.is_some());
    let is_no_project =
        working_folder.parent().is_none() || dunce::canonicalize(home()).is_ok_and(|it| it == *working_folder);
    let starts_round = call.name == tool::NAME && call.request_state.is_none();
    if !(has_roots && starts_round && (client.is_gui() || is_no_project)) {
        return Lookup::Done(None);
    }
    // As JSON, since rmcp has deprecated its types for roots along with the protocol.
    let request = json!({ "method": "roots/list" });
    if client.modern {
        let requests = serde_json::from_value::<InputRequests>(json!({ ROOTS: request })).ok();
        return Lookup::Ask(InputRequiredResult::new(requests, Some(ROOTS.into())));
    }
    let ask = async {
        let reply = context.peer.send_request(serde_json::from_value::<ServerRequest>(request).ok()?).await.ok()?;
        project_among(&serde_json::to_value(reply).ok()?, working_folder)
    };
    Lookup::Done(tokio::time::timeout(REPLY_TIME, ask).await.ok().flatten())
}

/// The root that we were started in, or else the first that is a folder on this machine.
fn project_among(reply: &Value, working_folder: &Path) -> Option<PathBuf> {
    let folder = |root: &Value| {
        let uri = root["uri"].as_str()?;
        // Some clients send a bare path.
        let path =
            if Path::new(uri).is_absolute() { uri.into() } else { url::Url::parse(uri).ok()?.to_file_path().ok()? };
        Some(path).filter(|path: &PathBuf| path.is_dir())
    };
    let folders: Vec<_> = reply["roots"].as_array()?.iter().filter_map(folder).collect();
    folders.iter().find(|folder| working_folder.starts_with(folder)).or(folders.first()).cloned()
}

#[test]
fn the_project_is_the_root_that_we_run_in_or_else_the_first_real_one() {
    let top = tempfile::tempdir().unwrap();
    let [first, second] = ["café one", "two"].map(|name| top.path().join(name));
    for folder in [&first, &second] {
        std::fs::create_dir(folder).unwrap();
    }
    let uri = |folder: &Path| url::Url::from_file_path(folder).unwrap().to_string();
    let uris =
        ["https://example.com/".into(), uri(&top.path().join("gone")), uri(&first), second.display().to_string()];
    let reply = json!({ "roots": uris.map(|uri| json!({ "uri": uri })) });
    assert_eq!(project_among(&reply, top.path()), Some(first));
    assert_eq!(project_among(&reply, &second.join("src")), Some(second));
    assert_eq!(project_among(&json!({ "roots": [] }), top.path()), None);
}
