//! Opens a window of kitty, as it calls its panes, in the agent's tab.

use std::sync::Arc;

use serde::Deserialize;

use super::multiplexer::{Beside, Request, output, share};
use super::window::Window;
use crate::config::file::variable;
use crate::tui::{Pane, Space};

/// The layout that shows one window alone.
const ZOOMED: &str = "stack";

#[derive(Deserialize)]
struct OsWindow {
    tabs: Vec<Tab>,
}

#[derive(Deserialize)]
struct Tab {
    #[serde(alias = "is_active_tab")]
    is_active: bool,
    layout: String,
    windows: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    id: u64,
    #[serde(alias = "is_active_window")]
    is_active: bool,
    lines: u16,
    columns: u16,
    cmdline: Vec<String>,
}

impl Tab {
    fn of(window: &str) -> Option<Self> {
        let all: Vec<OsWindow> = serde_json::from_str(&output("kitty", &["@", "ls"]).ok()?).ok()?;
        all.into_iter().flat_map(|os_window| os_window.tabs).find(|tab| tab.window(window).is_some())
    }

    fn window(&self, id: &str) -> Option<&Listed> {
        self.windows.iter().find(|window| window.id.to_string() == id)
    }
}

pub fn arguments(request: &Request) -> Result<Option<Vec<String>>, String> {
    let agent = request.multiplexer.own_pane().unwrap_or_default();
    let (tab, mark) = (Tab::of(&agent), request.mark(&agent));
    if request.awaits_last_form && tab.iter().flat_map(|tab| &tab.windows).any(|it| it.cmdline.contains(&mark)) {
        return Ok(None);
    }
    let has_focus = tab.is_none_or(|tab| tab.is_active && tab.window(&agent).is_some_and(|window| window.is_active));
    // Older versions take `--self` too, but open the window in the tab that has the focus all the same.
    let in_tab = format!("--match=window_id:{agent}");
    let mut launch = vec!["@", "launch", "--type=window", "--location=hsplit"];
    launch.extend(if agent.is_empty() { ["--self"] } else { [in_tab.as_str()] });
    launch.extend((!has_focus || !request.agent_has_keys).then_some("--keep-focus"));
    Ok(Some(request.run(&launch, &agent)))
}

pub fn attach(beside: Beside) -> Arc<dyn Pane> {
    let own = variable("KITTY_WINDOW_ID").unwrap_or_default();
    let mut zoom = None;
    Window::resized_by(move |space| match space {
        Space::All => zoom = zoom.take().or_else(|| Zoom::new(&own)),
        Space::Rows(wanted) => {
            zoom = None;
            resize(&own, beside.agent(), wanted);
        }
    })
}

/// Only in a tab that the form and its agent have to themselves, one above the other, since any other window would move.
fn resize(own: &str, agent: &str, wanted: u16) -> Option<()> {
    let tab = Tab::of(own).filter(|tab| tab.windows.len() == 2 && tab.layout != ZOOMED)?;
    let (form, agent) = (tab.window(own)?, tab.window(agent)?);
    let change = i32::from(share(wanted, form.lines + agent.lines)) - i32::from(form.lines);
    let words =
        ["@", "resize-window", &format!("--match=id:{own}"), "--axis=vertical", &format!("--increment={change}")];
    (change != 0 && form.columns == agent.columns).then(|| _ = output("kitty", &words))
}

/// Dropping it gives the tab its layout back.
struct Zoom {
    tab: String,
    layout: String,
}

impl Zoom {
    fn new(window: &str) -> Option<Self> {
        let (layout, tab) = (Tab::of(window)?.layout, format!("--match=window_id:{window}"));
        output("kitty", &["@", "goto-layout", &tab, ZOOMED]).ok().map(|_| Self { tab, layout })
    }
}

impl Drop for Zoom {
    fn drop(&mut self) {
        let _ = output("kitty", &["@", "goto-layout", &self.tab, &self.layout]);
    }
}
