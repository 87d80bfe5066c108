//! Where the mod reaches the server, over HTTP.
//!
//! It cannot wait in a tool call: Claude Code would background that and tell the model, and the person's hooks would run.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::post;
use serde::Serialize;

use super::Claude;
use crate::form::from_json;
use crate::round::random_name;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Address {
    /// Its path is a secret, which only the mod is told.
    url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    socket_path: Option<String>,
}

/// Listens for as long as the process lives. A Unix socket comes first, because no proxy stands before one.
pub fn listen(claude: Arc<Claude>) -> io::Result<Address> {
    let path = format!("/{}", std::iter::repeat_with(random_name).take(6).collect::<String>());
    let serve = move |body: Bytes| async move {
        let report = from_json(&String::from_utf8_lossy(&body)).map_err(|_| StatusCode::BAD_REQUEST)?;
        Ok::<_, StatusCode>(claude.serve_mod(report).await.to_string())
    };
    let router = Router::new().route(&path, post(serve)).layer(DefaultBodyLimit::max(8 << 20));
    #[cfg(unix)]
    if let Ok((listener, socket_path)) = bind_unix() {
        tokio::spawn(axum::serve(listener, router).into_future());
        return Ok(Address { url: format!("http://localhost{path}"), socket_path: Some(socket_path) });
    }
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    listener.set_nonblocking(true)?;
    let url = format!("http://{}{path}", listener.local_addr()?);
    tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).into_future());
    Ok(Address { url, socket_path: None })
}

/// Fails where the state folder's path is too long for a socket. It also removes the sockets of servers that have gone.
#[cfg(unix)]
fn bind_unix() -> io::Result<(tokio::net::UnixListener, String)> {
    let folder = crate::round::state_folder().join("mods");
    crate::round::create_private(&folder)?;
    for path in std::fs::read_dir(&folder)?.flatten().map(|entry| entry.path()) {
        let is_old = path
            .metadata()
            .and_then(|it| it.modified())
            .is_ok_and(|it| it.elapsed().is_ok_and(|age| age.as_secs() > 0));
        if is_old
            && std::os::unix::net::UnixStream::connect(&path)
                .is_err_and(|it| it.kind() == io::ErrorKind::ConnectionRefused)
        {
            let _ = std::fs::remove_file(path);
        }
    }
    let path = folder.join(random_name()).display().to_string();
    Ok((tokio::net::UnixListener::bind(&path)?, path))
}
