//! What each of plain mode's commands does.

use super::Dialogue;
use crate::answer::{Entry, Outcome, TooLong};
use crate::source::Loader;
use crate::tui::plain::command::{COMMANDS, Command};
use crate::tui::plain::script;

impl Dialogue {
    pub(super) fn obey(&mut self, command: Command, rest: &str) -> Result<(), TooLong> {
        let can_restore = self.sitting.can_restore();
        let draft = &mut self.sitting.draft;
        match (command, self.at) {
            (Command::Note, _) => self.note(rest)?,
            (Command::Back, at) => {
                let previous = draft.asked().rfind(|question| at.is_none_or(|at| *question < at));
                self.go_to(previous.or(at));
            }
            (Command::Again, at) => self.go_to(at),
            (Command::Recommend, _) => {
                draft.use_recommendations();
                self.go_to(None);
            }
            (Command::Restore, _) if can_restore => {
                self.sitting.restore();
                self.go_to(None);
            }
            (Command::Review, _) => self.go_to(None),
            (Command::Send, _) => self.send(),
            (Command::Explain, _) => {
                draft.add_note(None, rest)?;
                self.sitting.finish(self.sitting.draft.elaborate());
            }
            (Command::Cancel, _) => self.sitting.finish(Outcome::cancelled(rest)),
            (Command::Help, _) => COMMANDS.iter().for_each(|(_, usage, help)| self.say(&format!("{usage}: {help}."))),
            (_, Some(at)) => self.obey_on_question(command, rest, at)?,
            (_, None) => self.say("That does not apply here."),
        }
        Ok(())
    }

    fn obey_on_question(&mut self, command: Command, rest: &str, at: usize) -> Result<(), TooLong> {
        let (name, note) = rest.split_once(':').filter(|_| command == Command::On).unwrap_or((rest, ""));
        let option = self.named(name).zip(self.options());
        let option = option.map(|(position, options)| (options.pick(position), options[position].preview.clone()));
        match (command, option, self.loader()) {
            (Command::Own, ..) => self.own(at, rest)?,
            (Command::Next, ..) => {
                let next = self.sitting.draft.asked_after(at);
                self.go_to(next);
            }
            (Command::On, Some((pick, _)), _) => {
                self.sitting.draft.set_option_note(at, pick, note.trim())?;
                self.say("Kept as a note on that option.");
            }
            (Command::Show, Some((_, preview)), _) => self.say(&script::preview(&preview)),
            (Command::On | Command::Show, None, _) => self.say("Name an option, as in /show 2 or /on 2: too slow."),
            (Command::Clear, ..) => {
                self.sitting.draft.revert(at, Entry { touched: true, ..Entry::default() });
                self.say("Cleared.");
            }
            (Command::All, ..) => {
                let picks =
                    self.options().map(|options| self.matches().into_iter().map(|at| options.pick(at)).collect());
                self.sitting.draft.toggle_all(at, picks.unwrap_or_default());
                self.say(&format!("{} picked. Enter goes on.", self.sitting.draft.entry(at).picks.len()));
            }
            (Command::Find, _, loader) => {
                loader.into_iter().for_each(|loader| loader.search(rest));
                (self.query, self.listed) = (rest.to_owned(), 0);
                self.list_options();
            }
            (Command::More, _, loader) => {
                loader.filter(|_| self.listed >= self.matches().len()).into_iter().for_each(Loader::more);
                self.list_options();
            }
            (Command::Load, _, Some(loader)) => {
                loader.retry();
                loader.agree();
            }
            _ => self.say("That does not apply here."),
        }
        Ok(())
    }
}
