//! How each system and terminal program is told to run a command in a new window.

use std::path::Path;

use super::launchers::{Launcher, Style};
use crate::system::{Desktop, Os, shell};

const UNIX: &[&[&str]] = &[
    &["xdg-terminal-exec"],
    &["x-terminal-emulator", "-e"],
    &["ptyxis", "--new-window", "--"],
    &["gnome-terminal", "--"],
    &["konsole", "-e"],
    &["xfce4-terminal", "-x"],
    &["ghostty", "-e"],
    &["kitty"],
    &["wezterm", "start", "--"],
    &["alacritty", "-e"],
    &["foot"],
    &["xterm", "-e"],
];

const WINDOWS_TERMINAL: &[&str] = &["wt.exe", "--window", "new", "--"];

/// By the bundle id of the terminal that the agent runs in. Scripting any other would first ask the person for leave to
/// control it, and the form would come too late.
const MACOS: &[(&str, Style, &[&str])] = &[
    ("com.apple.Terminal", Style::Line, &["osascript", "-e", TERMINAL_APP]),
    ("com.googlecode.iterm2", Style::Line, &["osascript", "-e", ITERM]),
    ("com.mitchellh.ghostty", Style::Line, &["osascript", "-e", GHOSTTY]),
    // Before 1.3 it cannot be scripted. Since then this way raises an alert for each argument that is a path.
    ("com.mitchellh.ghostty", Style::Words, &["open", "-nb", "com.mitchellh.ghostty", "--args", "-e"]),
    ("com.github.wez.wezterm", Style::Words, &["open", "-nb", "com.github.wez.wezterm", "--args", "start", "--"]),
    ("net.kovidgoyal.kitty", Style::Words, &["open", "-nb", "net.kovidgoyal.kitty", "--args"]),
    ("org.alacritty", Style::Words, &["open", "-nb", "org.alacritty", "--args", "-e"]),
];

const ITERM: &str = r#"on run argv
tell application "iTerm"
activate
create window with default profile command (item 1 of argv)
end tell
end run"#;

const GHOSTTY: &str = r#"on run argv
tell application id "com.mitchellh.ghostty"
activate
set formSetup to new surface configuration
set initial input of formSetup to "exec " & (item 1 of argv) & linefeed
new window with configuration formSetup
end tell
end run"#;

/// Terminal keeps a window whose program has ended, so the script stays to close it.
const TERMINAL_APP: &str = r#"on run argv
tell application "Terminal"
activate
set formTab to do script "exec " & (item 1 of argv)
try
set formWindow to id of first window whose tabs contains formTab
delay 2
repeat while (count of (get processes of tab 1 of window id formWindow)) > 0
delay 0.5
end repeat
close window id formWindow
end try
end tell
end run"#;

/// What to try on this desktop, in order.
pub fn launchers(desktop: &Desktop) -> Vec<Launcher> {
    let words = |command: &[&str]| Launcher::new(command, Style::Words);
    let mut launchers = Vec::new();
    if desktop.has_native_windows() || desktop.has_display() {
        launchers.extend(preferred(desktop));
    }
    if let Some(distribution) = desktop.wsl_distribution() {
        let mut back_into_wsl = vec!["wsl.exe", "--distribution", distribution];
        back_into_wsl.extend(desktop.get("USER").into_iter().flat_map(|user| ["--user", user]));
        back_into_wsl.push("--exec");
        launchers
            .extend([WINDOWS_TERMINAL, &["cmd.exe", "/c", "start"]].map(|it| words(&[it, &back_into_wsl].concat())));
    }
    match desktop.os {
        Os::Windows if desktop.has_native_windows() => {
            launchers.extend([words(WINDOWS_TERMINAL), Launcher::new(&["cmd.exe"], Style::Console)]);
        }
        Os::Mac if desktop.has_native_windows() => {
            let own = MACOS.iter().filter(|(bundle, ..)| desktop.get("__CFBundleIdentifier") == Some(bundle));
            launchers.extend(own.map(|(_, style, command)| Launcher::new(command, *style)));
        }
        _ if desktop.has_display() => launchers.extend(UNIX.iter().map(|command| words(command))),
        _ => {}
    }
    launchers
}

/// `$TERMINAL`, with the arguments of its row, or else the customary `-e`.
fn preferred(desktop: &Desktop) -> Option<Launcher> {
    let mut command = shell::split_for(desktop.os, desktop.get("TERMINAL")?)?;
    let name = Path::new(command.first()?).file_stem()?.to_str()?;
    let arguments = UNIX.iter().find(|row| row[0] == name).map_or(&["-e"][..], |row| &row[1..]);
    command.extend(arguments.iter().map(|word| (*word).into()));
    Some(Launcher { command, ..Launcher::new(&[], Style::Words) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::Environment;

    fn commands(os: Os, variables: &str) -> Vec<String> {
        let desktop = Desktop::named_by(os, Environment::parse(variables.split(' ')));
        launchers(&desktop).iter().map(|launcher| launcher.command.join(" ")).collect()
    }

    #[test]
    fn wsl_opens_a_window_of_windows_that_runs_the_form_back_in_the_distribution() {
        assert_eq!(
            commands(Os::Linux, "WSL_DISTRO_NAME=Debian USER=anna"),
            [
                "wt.exe --window new -- wsl.exe --distribution Debian --user anna --exec",
                "cmd.exe /c start wsl.exe --distribution Debian --user anna --exec",
            ]
        );
        assert_eq!(commands(Os::Linux, "WSL_DISTRO_NAME=Debian DISPLAY=:0")[2], "xdg-terminal-exec");
    }

    #[test]
    fn macos_scripts_only_the_terminal_that_the_agent_runs_in() {
        let inside = |bundle| commands(Os::Mac, &format!("__CFBundleIdentifier={bundle}")).concat();
        assert!(inside("com.apple.Terminal").contains(r#"tell application "Terminal""#));
        assert!(inside("com.googlecode.iterm2").contains(r#"tell application "iTerm""#));
        let ghostty = commands(Os::Mac, "__CFBundleIdentifier=com.mitchellh.ghostty");
        assert!(ghostty[0].contains("new window with configuration"));
        assert_eq!(ghostty[1..], ["open -nb com.mitchellh.ghostty --args -e"]);
        assert_eq!(inside("dev.warp.Warp-Stable"), "");
    }

    #[test]
    fn the_terminal_variable_comes_first_on_every_system() {
        for os in [Os::Linux, Os::Mac, Os::Windows] {
            assert_eq!(commands(os, "DISPLAY=:0 TERMINAL=/opt/wezterm")[0], "/opt/wezterm start --");
        }
    }

    #[test]
    fn no_window_opens_at_the_far_end_of_ssh() {
        let variables =
            "SSH_CONNECTION=a DISPLAY=:0 TERMINAL=foot WSL_DISTRO_NAME=D __CFBundleIdentifier=org.alacritty";
        for os in [Os::Linux, Os::Mac, Os::Windows] {
            assert_eq!(commands(os, variables), [""; 0]);
        }
    }
}
