//! Splits the agent's WezTerm pane. A split always takes its tab's focus, so it waits until the agent has that.

use serde::Deserialize;

use super::multiplexer::{Request, output};

#[derive(Deserialize)]
struct Listed {
    pane_id: u64,
    /// Within its tab.
    is_active: bool,
}

pub fn arguments(request: &Request) -> Result<Option<Vec<String>>, String> {
    let agent = request.multiplexer.own_pane().unwrap_or_default();
    let listing = output("wezterm", &["cli", "list", "--format", "json"]).unwrap_or_default();
    let panes: Vec<Listed> = serde_json::from_str(&listing).unwrap_or_default();
    let is_active = panes.iter().find(|pane| pane.pane_id.to_string() == agent).is_none_or(|pane| pane.is_active);
    let split = ["cli", "split-pane", "--bottom", "--percent", "40", "--"];
    Ok((is_active && request.agent_has_keys).then(|| request.run(&split, &agent)))
}
