//! Tells whether a form opens straight after another of the same conversation, when a key may still be meant for that one.
//!
//! The folder `closed` has a file for each conversation, which names the round whose form the person ended last.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::folder::{create_private, files_in};
use super::lockfile::Role;
use super::{Round, lock, mailbox_name};

const STRAIGHT_AFTER: Duration = Duration::from_secs(2);

impl Round {
    /// Whether the person has just ended another form of this conversation, in any process.
    pub fn follows_another(&self) -> bool {
        self.closed_file()
            .is_some_and(|path| is_recent(&path) && fs::read(path).is_ok_and(|id| id != self.id().as_bytes()))
    }

    /// Records that the person has ended this form: sent it, cancelled it or left it for later.
    pub fn note_closed(&self) {
        let Some(path) = self.closed_file() else { return };
        let Some(folder) = path.parent() else { return };
        // A failure costs no answer: the next form only takes its first Enter at once.
        for (_, old) in files_in(folder).filter(|(_, other)| !is_recent(other)) {
            let _ = fs::remove_file(old);
        }
        let _ = create_private(folder)
            .and_then(|()| crate::system::replace_file(super::folder::staged(folder, self.id().as_bytes())?, &path));
    }

    fn closed_file(&self) -> Option<PathBuf> {
        let origin = self.origin();
        // Each run of a program is a conversation of its own, but one script's runs follow each other.
        let is_own_program = origin.program().is_some() && lock(&self.0.memory).roles.contains(&Role::Agent);
        let script = parent_process().filter(|_| is_own_program);
        let name = mailbox_name(&[&origin.host, script.as_ref().unwrap_or(&origin.conversation)]);
        Some(self.store()?.path().join("closed").join(name))
    }
}

fn is_recent(path: &Path) -> bool {
    let age = fs::metadata(path).and_then(|file| file.modified()).map(|time| time.elapsed());
    // A file's time may be a little ahead of the clock.
    age.is_ok_and(|age| age.unwrap_or_else(|ahead| ahead.duration()) < STRAIGHT_AFTER)
}

fn parent_process() -> Option<String> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id().to_string());
    #[cfg(not(unix))]
    None
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::form::{WarnAt, read_value};
    use crate::round::{Origin, Participant, Program, Record, RoundStore};

    fn ask(state: &Path, host: &str, conversation: &str) -> (Round, Participant) {
        let form = read_value(serde_json::json!({ "question": "Name?" }), WarnAt::default()).unwrap().form;
        let origin = Origin { host: host.into(), conversation: conversation.into(), ..Origin::default() };
        let (round, agent, _) = RoundStore::at(state).add(form, Record { origin, ..Record::default() });
        (round, agent)
    }

    #[test]
    fn a_form_follows_only_another_that_its_own_conversation_has_just_closed() {
        let state = tempfile::tempdir().unwrap();
        let [first, second, other] = ["a", "a", "b"].map(|conversation| ask(state.path(), "pi", conversation).0);
        assert!(!second.follows_another());
        first.note_closed();
        assert_eq!([&first, &second, &other].map(Round::follows_another), [false, true, false]);
        let file = fs::File::options().write(true).open(first.closed_file().unwrap()).unwrap();
        file.set_modified(SystemTime::now() - STRAIGHT_AFTER).unwrap();
        assert!(!second.follows_another());
    }

    #[test]
    #[cfg(unix)]
    fn the_commands_of_one_script_follow_each_other() {
        let state = tempfile::tempdir().unwrap();
        let [first, second] =
            ["one run", "the next"].map(|conversation| ask(state.path(), Program::CommandLine.host(), conversation));
        first.0.note_closed();
        assert!(second.0.follows_another());
    }
}
