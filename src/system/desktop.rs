//! The screen in front of the person, if this process can reach it.
//!
//! Hosts built on the MCP SDK pass on six variables, and none names the display or an SSH session. Both are then looked
//! up in the processes above this one. A display is never guessed from its socket: it could be on a desk far away.

use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::{Environment, Os, Process, ancestors};

/// What a browser or a terminal window needs to open on the person's desktop.
pub const DESKTOP_VARIABLES: &[&str] = &[
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "DBUS_SESSION_BUS_ADDRESS",
    "BROWSER",
    "TERMINAL",
    "WSL_DISTRO_NAME",
    "WSL_INTEROP",
    // With these `xdg-open` finds the default browser, also one that Flatpak or Snap has installed.
    "XDG_CURRENT_DESKTOP",
    "XDG_DATA_DIRS",
    "XDG_DATA_HOME",
    "XDG_CONFIG_DIRS",
    "XDG_CONFIG_HOME",
    "KDE_SESSION_VERSION",
    "LANG",
];

const SCREENS: &[&str] = &["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"];
const SSH_VARIABLES: &[&str] = &["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"];
const SSH_SERVERS: &[&str] = &["sshd", "sshd-session", "dropbear", "mosh-server", "tailscaled"];

#[derive(Debug)]
pub struct Desktop {
    pub os: Os,
    own: Environment,
    /// What the host has kept from us.
    recovered: Environment,
    over_ssh: bool,
}

impl Desktop {
    pub fn current() -> &'static Self {
        static CURRENT: LazyLock<Desktop> = LazyLock::new(|| {
            Desktop::find(Os::CURRENT, Environment::current(), ancestors, service_manager_environment)
        });
        &CURRENT
    }

    /// The desktop that these variables name, with no look at other processes.
    pub fn named_by(os: Os, own: Environment) -> Self {
        Self { os, over_ssh: own.has_any(SSH_VARIABLES), own, recovered: Environment::default() }
    }

    fn find<'a>(
        os: Os,
        own: Environment,
        ancestors: impl FnOnce() -> &'a [Process],
        ask_service_manager: impl FnOnce(&str) -> Environment,
    ) -> Self {
        let named = Self::named_by(os, own);
        // Every login has the runtime folder. With that and no display, there is none or the person has unset it.
        if named.over_ssh || named.own.has_any(SCREENS) || named.own.has_any(&["XDG_RUNTIME_DIR"]) {
            return named;
        }
        // Above a change of home are another user's processes, or those outside a sandbox.
        let shares_home = |it: &&Process| it.environment.get("HOME").is_none_or(|home| Some(home) == named.get("HOME"));
        let chain: Vec<_> = ancestors().iter().take_while(shares_home).collect();
        if chain.iter().any(|it| it.environment.has_any(SSH_VARIABLES) || SSH_SERVERS.contains(&it.name())) {
            return Self { over_ssh: true, ..named };
        }
        let session = match chain.iter().find(|it| it.environment.has_any(SCREENS)) {
            Some(process) => process.environment.clone(),
            None => graphical_runtime_folder(&chain).map(ask_service_manager).unwrap_or_default(),
        };
        let missing = DESKTOP_VARIABLES.iter().filter(|name| named.get(name).is_none());
        Self { recovered: missing.filter_map(|name| Some((*name, session.get(name)?))).collect(), ..named }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.own.get(name).or_else(|| self.recovered.get(name))
    }

    /// To add to the environment of whatever is to open on the desktop.
    pub fn variables(&self) -> impl Iterator<Item = (&String, &String)> {
        self.recovered.iter()
    }

    /// Whether the windows of macOS or Windows appear in front of the person.
    pub fn has_native_windows(&self) -> bool {
        self.os != Os::Linux && !self.over_ssh
    }

    /// The WSL distribution that this runs in, if the windows of Windows appear in front of the person.
    pub fn wsl_distribution(&self) -> Option<&str> {
        self.get("WSL_DISTRO_NAME").filter(|_| self.os == Os::Linux && !self.over_ssh)
    }

    /// Whether there is an X or Wayland display. Over SSH only a forwarded one counts, which names a host.
    pub fn has_display(&self) -> bool {
        match self.over_ssh {
            true => self.get("DISPLAY").is_some_and(|name| !name.starts_with([':', '/']) && !name.starts_with("unix:")),
            false => self.get("DISPLAY").or(self.get("WAYLAND_DISPLAY")).is_some(),
        }
    }

    pub fn can_open_browser(&self) -> bool {
        let has_screen = self.has_native_windows() || self.wsl_distribution().is_some();
        self.get("BROWSER").is_some() || has_screen || (self.os == Os::Linux && self.has_display())
    }
}

/// A host may have written its title over its environment, and a Wayland compositor sets the display only after it has
/// started. If the chain leads to a graphical login or to the user's service manager, that manager knows the display.
fn graphical_runtime_folder<'a>(chain: &[&'a Process]) -> Option<&'a str> {
    let is_graphical = |it: &&&Process| {
        it.name() == "systemd" || matches!(it.environment.get("XDG_SESSION_TYPE"), Some("wayland" | "x11"))
    };
    chain.iter().filter(is_graphical).find_map(|it| it.environment.get("XDG_RUNTIME_DIR"))
}

fn service_manager_environment(runtime_folder: &str) -> Environment {
    let mut command = Command::new("systemctl");
    command.args(["--user", "show-environment"]).env("XDG_RUNTIME_DIR", runtime_folder).stdin(Stdio::null());
    let listed = command.output().map(|output| output.stdout).unwrap_or_default();
    // It quotes a value with unusual characters, which none of ours has.
    Environment::parse(String::from_utf8_lossy(&listed).lines().filter(|line| !line.contains("=$'")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT_THE_DESK: &str = "HOME=/h DISPLAY=:0 XAUTHORITY=/h/x XDG_RUNTIME_DIR=/run/1 API_KEY=hush";

    fn find(os: Os, own: &str, chain: &[(&str, &str)]) -> Desktop {
        let process = |(program, variables): &(&str, &str)| Process {
            words: vec![(*program).into()],
            environment: Environment::parse(variables.split(' ')),
            ..Process::default()
        };
        let chain: Vec<_> = chain.iter().map(process).collect();
        let manager = |_: &str| Environment::parse(["WAYLAND_DISPLAY=wayland-0"]);
        Desktop::find(os, Environment::parse(own.split(' ')), || &chain, manager)
    }

    fn recovered(desktop: &Desktop) -> Vec<&str> {
        desktop.variables().map(|(name, _)| name.as_str()).collect()
    }

    #[test]
    fn a_stripped_environment_gets_the_display_of_its_host_and_nothing_else() {
        let desktop = find(Os::Linux, "HOME=/h", &[("npx", "HOME=/h"), ("host", AT_THE_DESK)]);
        assert!(desktop.can_open_browser() && desktop.has_display());
        assert_eq!(recovered(&desktop), ["DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"]);
    }

    #[test]
    fn a_host_with_no_readable_environment_gets_the_display_of_its_graphical_login() {
        let login = "HOME=/h XDG_RUNTIME_DIR=/run/1";
        let wayland = format!("{login} XDG_SESSION_TYPE=wayland");
        for above in [("/usr/lib/systemd/systemd", login), ("gnome-shell", &wayland)] {
            assert_eq!(recovered(&find(Os::Linux, "HOME=/h", &[("electron", ""), above])), ["WAYLAND_DISPLAY"]);
        }
        assert!(!find(Os::Linux, "HOME=/h", &[("electron", ""), ("cron", login)]).can_open_browser());
    }

    #[test]
    fn over_ssh_no_display_is_looked_up_and_nothing_opens_on_the_far_desk() {
        let logged_in = format!("{AT_THE_DESK} SSH_CONNECTION=a");
        for os in [Os::Linux, Os::Mac] {
            assert!(!find(os, "HOME=/h", &[("host", &logged_in)]).can_open_browser());
            assert!(!find(os, "HOME=/h", &[("host", AT_THE_DESK), ("sshd: anna@pts/0", "")]).can_open_browser());
        }
        for os in [Os::Linux, Os::Mac, Os::Windows] {
            assert!(!find(os, &format!("{logged_in} WSL_DISTRO_NAME=Debian"), &[]).can_open_browser());
        }
    }

    #[test]
    fn over_ssh_a_forwarded_display_or_a_named_browser_counts() {
        for own in ["SSH_TTY=a DISPLAY=localhost:10.0", "SSH_TTY=a BROWSER=helper"] {
            assert!(find(Os::Linux, own, &[]).can_open_browser());
        }
    }

    #[test]
    fn a_display_that_was_unset_or_belongs_to_another_home_is_left_alone() {
        for own in ["HOME=/h XDG_RUNTIME_DIR=/run/1", "HOME=/sandbox"] {
            assert!(!find(Os::Linux, own, &[("shell", AT_THE_DESK)]).can_open_browser());
        }
    }
}
