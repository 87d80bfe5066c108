//! Splits the agent's tmux pane so that its message stays in view, and the focus and the zoom stay the person's.
//!
//! The pane opens without the focus. Its own process sizes it, takes the focus from the agent and closes it. tmux
//! unzooms a window at each such change, so each is sent as one list of commands that zooms it again.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::multiplexer::{Beside, Request, output, share};
use crate::config::file::variable;
use crate::round::lock;
use crate::tui::{Pane, Space};

/// From this width on there is room for both side by side.
const WIDE: u16 = 140;
/// Until the form has been measured.
const FIRST_ROWS: u16 = 7;
/// An option of the window that lists the forms which have closed their own panes, and so gave no other form the focus.
const CLOSED: &str = "@ask-user-more-closed";
const FORMAT: &str = "#{pane_id} #{pane_active} #{pane_last} #{window_zoomed_flag} #{window_layout} \
                      #{?pane_dead,,#{?#{m:*--beside=*,#{pane_start_command}},#{s/.*--beside=/--beside=/:pane_start_command},}}";

/// The panes of one window.
struct Panes {
    all: Vec<Listed>,
    is_zoomed: bool,
}

struct Listed {
    id: String,
    is_active: bool,
    was_active_last: bool,
    area: Area,
    /// On a form's pane, the argument that names its agent.
    mark: Option<String>,
}

/// As it is while nothing is zoomed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Area {
    columns: u16,
    rows: u16,
    left: u16,
    top: u16,
}

impl Panes {
    /// Those in the window of this pane, or in the current one.
    fn around(pane: Option<&str>) -> Result<Self, String> {
        let target = pane.map(|pane| vec!["-t", pane]).unwrap_or_default();
        let listing = output("tmux", &[&["list-panes", "-F", FORMAT], &target[..]].concat())?;
        let mut panes = Self { all: Vec::new(), is_zoomed: false };
        for words in listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()) {
            let [id, active, last, zoomed, layout, ref mark @ ..] = words[..] else { continue };
            let (area, mark) = (area_in(layout, id).unwrap_or_default(), mark.first().map(|it| it.replace('"', "")));
            panes.all.push(Listed {
                id: id.into(),
                is_active: active == "1",
                was_active_last: last == "1",
                area,
                mark,
            });
            panes.is_zoomed = zoomed == "1";
        }
        Ok(panes)
    }

    fn get(&self, id: &str) -> Option<&Listed> {
        self.all.iter().find(|pane| pane.id == id)
    }

    fn ids(&self) -> HashSet<String> {
        self.all.iter().map(|pane| pane.id.clone()).collect()
    }

    fn active(&self) -> Option<&Listed> {
        self.all.iter().find(|pane| pane.is_active)
    }

    fn zoomed(&self) -> Option<&str> {
        self.active().filter(|_| self.is_zoomed).map(|pane| pane.id.as_str())
    }
}

/// A layout spells each pane as `80x24,LEFT,TOP,ID`.
fn area_in(layout: &str, pane: &str) -> Option<Area> {
    let fields: Vec<&str> = layout.split([',', '[', ']', '{', '}']).collect();
    let fields = fields.windows(4).find(|it| it[0].contains('x') && Some(it[3]) == pane.strip_prefix('%'))?;
    let (columns, rows) = fields[0].split_once('x')?;
    let [columns, rows, left, top] = [columns, rows, fields[1], fields[2]].map(|number| number.parse().ok());
    Some(Area { columns: columns?, rows: rows?, left: left?, top: top? })
}

pub fn arguments(request: &Request) -> Result<Option<Vec<String>>, String> {
    let own = request.multiplexer.own_pane();
    let panes = Panes::around(own.as_deref())?;
    let agent = own.and_then(|id| panes.get(&id)).or(panes.active()).ok_or("it lists no pane")?;
    if request.awaits_last_form && panes.all.iter().any(|pane| pane.mark == Some(request.mark(&agent.id))) {
        return Ok(None);
    }
    let (direction, size) = match agent.area {
        Area { columns: columns @ WIDE.., .. } => ("-h", columns / 2),
        Area { rows, .. } => ("-v", share(FIRST_ROWS, rows.saturating_sub(1))),
    };
    let (keeps, size) = (if panes.is_zoomed { "-dZ" } else { "-d" }, size.to_string());
    Ok(Some(request.run(&["split-window", keeps, "-t", &agent.id, direction, "-l", &size, "--"], &agent.id)))
}

struct FormPane {
    id: String,
    beside: Beside,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    has_opened: bool,
    /// The form has zoomed its pane for the reader.
    is_zoomed_for_reading: bool,
    /// The agent's pane was zoomed when the form took the focus from it.
    has_agents_zoom: bool,
    /// The panes of the window when it was last looked at.
    known: HashSet<String>,
}

pub fn attach(beside: Beside) -> Arc<dyn Pane> {
    let id = variable("TMUX_PANE").unwrap_or_default();
    Arc::new(FormPane { id, beside, state: Mutex::default() })
}

/// Runs the commands with nothing between them. No word in them holds a space.
fn run(commands: &[String]) {
    if !commands.is_empty() {
        let _ = output("tmux", &commands.join(" ; ").split(' ').collect::<Vec<_>>());
    }
}

fn zoom(pane: &str) -> String {
    format!("resize-pane -Z -t {pane}")
}

impl FormPane {
    fn panes(&self) -> Option<Panes> {
        Panes::around(Some(&self.id)).ok().filter(|panes| panes.get(&self.id).is_some())
    }

    /// It is the agent's pane that is resized. Resizing the form's would move its lower edge, into some other pane.
    fn resizing(&self, panes: &Panes, wanted: u16) -> Option<String> {
        let (form, agent) = (panes.get(&self.id)?.area, panes.get(self.beside.agent())?.area);
        let is_below = (form.left, form.columns, form.top) == (agent.left, agent.columns, agent.top + agent.rows + 1);
        let rows = agent.rows + form.rows - share(wanted, agent.rows + form.rows);
        (is_below && rows != agent.rows).then(|| format!("resize-pane -t {} -y {rows}", self.beside.agent()))
    }
}

impl Pane for FormPane {
    fn fit(&self, space: Space) {
        let (Some(panes), mut state) = (self.panes(), lock(&self.state)) else { return };
        // The change of size that follows must not be put down to a pane that closed long ago.
        state.known = panes.ids();
        let Space::Rows(wanted) = space else {
            if !panes.is_zoomed && panes.active().is_some_and(|pane| pane.id == self.id) {
                state.is_zoomed_for_reading = true;
                run(&[zoom(&self.id)]);
            }
            return;
        };
        // A form that is collapsed has to uncover its agent.
        let gives_up_zoom = std::mem::take(&mut state.is_zoomed_for_reading) || wanted == 1;
        let stays_zoomed = panes.zoomed().filter(|zoomed| *zoomed != self.id || !gives_up_zoom);
        match self.resizing(&panes, wanted) {
            Some(resize) => run(&Vec::from_iter([resize].into_iter().chain(stays_zoomed.map(zoom)))),
            None if panes.is_zoomed && stays_zoomed.is_none() => run(&[zoom(&self.id)]),
            None => {}
        }
    }

    fn take_focus(&self) {
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.has_opened, true) {
            return;
        }
        // With `remain-on-exit on`, a pane whose form crashed would stay behind, dead.
        let mut words = vec!["set-option", "-p", "-t", &self.id, "remain-on-exit", "off"];
        // tmux decides, so that the person cannot move in between. In copy mode they are reading the agent's output.
        let (has_focus, select) = ("#{?pane_in_mode,0,#{pane_active}}", format!("select-pane -Z -t {}", self.id));
        if !self.beside.keep_focus {
            words.extend([";", "if-shell", "-F", "-t", self.beside.agent(), has_focus, &select]);
        }
        let _ = output("tmux", &words);
        if let Some(panes) = self.panes() {
            state.has_agents_zoom = panes.zoomed() == Some(&self.id);
            state.known = panes.ids();
        }
    }

    fn has_inherited_focus(&self, is_reported: bool) -> bool {
        let Some(panes) = self.panes() else { return false };
        let known = std::mem::replace(&mut lock(&self.state).known, panes.ids());
        let format = format!("#{{focus-events}},#{{{CLOSED}}}");
        let options = output("tmux", &["display-message", "-p", "-t", &self.id, &format]).unwrap_or_default();
        let (focus_events, closed) = options.split_once(',').unwrap_or_default();
        let has_vanished = |id: &String| panes.get(id).is_none() && closed.split(',').all(|closed| closed != id);
        // Without `focus-events`, tmux does not report the person's own moves.
        let is_unasked = (is_reported && focus_events == "0") || known.iter().any(has_vanished);
        is_unasked && panes.active().is_some_and(|pane| pane.id == self.id)
    }
}

impl Drop for FormPane {
    /// The focus goes back where it came from, but never on to another form.
    fn drop(&mut self) {
        let Some(panes) = self.panes() else { return };
        let Some(active) = panes.active() else { return };
        let is_last_form = panes.all.iter().all(|pane| pane.mark.is_none() || pane.id == self.id);
        let id = &self.id;
        let note = if is_last_form { format!("-wu -t {id} {CLOSED}") } else { format!("-wa -t {id} {CLOSED} {id},") };
        let close = format!("set-option -q {note} ; kill-pane -t {id}");
        if active.id != self.id {
            return run(&Vec::from_iter([close].into_iter().chain(panes.zoomed().map(zoom))));
        }
        let last = panes.all.iter().find(|pane| pane.was_active_last && pane.mark.is_none());
        let next = last.or(panes.get(self.beside.agent())).map(|pane| pane.id.as_str());
        let select = next.map(|pane| format!("select-pane -t {pane}"));
        let zooms = next.filter(|pane| *pane == self.beside.agent() && lock(&self.state).has_agents_zoom).map(zoom);
        run(&Vec::from_iter(select.into_iter().chain([close]).chain(zooms)));
    }
}

#[test]
fn a_layout_gives_each_panes_area() {
    let layout = "5f2c,200x50,0,0{100x50,0,0,0,99x50,101,0[99x42,101,0,1,99x7,101,43,12]}";
    assert_eq!(area_in(layout, "%0"), Some(Area { columns: 100, rows: 50, left: 0, top: 0 }));
    assert_eq!(area_in(layout, "%12"), Some(Area { columns: 99, rows: 7, left: 101, top: 43 }));
    assert_eq!(area_in(layout, "%2"), None);
}
