//! The processes that started this one. They show how a host was run, and in which session.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::{Environment, Os};

/// More than any real chain, and an end to one that a reused process id has made a circle.
const MOST: usize = 32;

#[derive(Debug, Default)]
pub struct Process {
    #[cfg_attr(windows, expect(dead_code))]
    pub id: u32,
    /// The program and its arguments. On macOS an argument with spaces counts as several.
    pub words: Vec<String>,
    /// As it was at the start. Empty where it cannot be read: on macOS, and for another user's process.
    pub environment: Environment,
    /// Whether its standard input is known to be something other than a terminal.
    pub input_is_redirected: bool,
}

impl Process {
    /// The file name of its program. A daemon may have added to that, as in `sshd: anna@pts/0`.
    pub fn name(&self) -> &str {
        let program = self.words.first().and_then(|word| word.split([':', ' ']).next()).unwrap_or_default();
        program.rsplit('/').next().unwrap_or_default()
    }
}

/// The parent first. None is known on Windows.
pub fn ancestors() -> &'static [Process] {
    static ALL: LazyLock<Vec<Process>> = LazyLock::new(|| match Os::CURRENT {
        Os::Linux => from_proc(),
        Os::Mac => from_ps(&list_processes(), std::process::id()),
        Os::Windows => Vec::new(),
    });
    &ALL
}

fn from_proc() -> Vec<Process> {
    let folder = |id: u32| Path::new("/proc").join(id.to_string());
    let read = |id, file| String::from_utf8_lossy(&fs::read(folder(id).join(file)).unwrap_or_default()).into_owned();
    let parent = |id: &u32| {
        let parent = read(*id, "status").lines().find_map(|line| line.strip_prefix("PPid:")?.trim().parse().ok());
        parent.filter(|id| *id != 0)
    };
    let is_terminal = |input: &Path| input.starts_with("/dev") && input != "/dev/null";
    let process = |id| Process {
        id,
        words: read(id, "cmdline").split_terminator('\0').map(String::from).collect(),
        environment: Environment::parse(read(id, "environ").split('\0')),
        input_is_redirected: fs::read_link(folder(id).join("fd/0")).is_ok_and(|input| !is_terminal(&input)),
    };
    std::iter::successors(Some(std::process::id()), parent).skip(1).take(MOST).map(process).collect()
}

fn list_processes() -> String {
    let listed = std::process::Command::new("/bin/ps").args(["-axww", "-o", "pid=,ppid=,args="]).output();
    listed.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

/// Each line of `listing` has a process's id, its parent's, and its command.
fn from_ps(listing: &str, own_id: u32) -> Vec<Process> {
    let row = |line| {
        let mut words = str::split_whitespace(line);
        let (id, parent): (u32, u32) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        Some((id, (id, parent, words)))
    };
    let rows: HashMap<_, _> = listing.lines().filter_map(row).collect();
    let chain = std::iter::successors(rows.get(&own_id), |(_, parent, _)| rows.get(parent)).skip(1).take(MOST);
    chain
        .map(|(id, _, words)| Process {
            id: *id,
            words: words.clone().map(String::from).collect(),
            ..Process::default()
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_gives_the_chain_from_the_parent_up() {
        let listing = "    1     0 /sbin/launchd\n  40     1 sshd-session: anna@ttys001\n  41    40 -zsh\n \
                       77     1 /usr/bin/other\n  50    41 node /opt/bin/gemini -p go\n  51    50 node cli.js mcp\n";
        let chain = from_ps(listing, 51);
        assert_eq!(chain.iter().map(Process::name).collect::<Vec<_>>(), ["node", "-zsh", "sshd-session", "launchd"]);
        assert_eq!(chain[0].words, ["node", "/opt/bin/gemini", "-p", "go"]);
    }

    #[test]
    #[cfg(unix)]
    fn this_system_names_a_parent_and_ps_agrees() {
        assert!(!ancestors()[0].words.is_empty());
        if Path::new("/bin/ps").exists() {
            assert_eq!(from_ps(&list_processes(), std::process::id())[0].name(), ancestors()[0].name());
        }
    }
}
