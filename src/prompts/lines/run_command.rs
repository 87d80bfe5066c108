//! Carries out the commands of plain mode.

use super::Lines;
use super::commands::{COMMANDS, Name};
use crate::form::QuestionIndex;
use crate::prompts::{describe, intents};
use crate::session::{Intent, Load, Place, Problem, Slot};

impl Lines {
    pub(super) fn run_command(&mut self, name: Name, rest: &str) {
        let (session, question) = (&self.session, self.session.question());
        if let (Name::Row | Name::Show | Name::All | Name::Clear, Some(question), Some(row)) =
            (name, question, describe::row_position(session))
        {
            return self.run_on_table(name, rest, question, row);
        }
        let intents = match (name, question) {
            (Name::Note, _) if rest.is_empty() => return self.say(t!("put-note-after-command")),
            (Name::Note, _) => {
                return self.run_and_say([Intent::AddLine(self.note_slot(), rest.into())], t!("kept-as-note"));
            }
            (Name::Own, Some(question)) => {
                let drop_line = Some(Slot::Line(question)).filter(|line| !session.text(*line).is_empty());
                let write = [Intent::Write(Slot::Text(question), rest.into())].into_iter();
                write.chain(drop_line.map(|it| Intent::Write(it, String::new()))).chain([intents::go_on()]).collect()
            }
            (Name::Line, Some(question)) => return self.note_lines(question, rest),
            (Name::Clear, Some(question)) => return self.run_and_say([Intent::Clear(question)], t!("cleared")),
            (Name::Undo, _) if session.can_undo() => return self.run_and_say([Intent::Undo], t!("taken-back")),
            (Name::Undo, _) => return self.say(t!("there-is-nothing-to-take-back")),
            (Name::Browser, _) => return self.move_to_browser(),
            (Name::Next, _) => vec![Intent::Next],
            (Name::Back, _) => vec![Intent::Previous],
            (Name::Again, _) => return self.read_again(),
            (Name::Recommend, _) => vec![Intent::Recommend],
            (Name::Restore, _) if session.can_restore() => vec![Intent::Restore],
            (Name::Afresh, _) if session.can_restore() => vec![Intent::DeclineRestore],
            (Name::Review, _) => vec![Intent::Go(Place::Review)],
            (Name::Change, _) => {
                let number = crate::form::in_ascii(rest).trim_start_matches(['Q', 'q']).parse();
                let named = session.draft().asked().find(|question| number == Ok(question.number()));
                let Some(question) = named else { return self.say(t!("name-question-by-its-number")) };
                intents::change(question).into()
            }
            (Name::Send, _) => vec![Intent::Send],
            (Name::Explain, _) if rest.is_empty() || !session.has_agent() => vec![Intent::AskWhatToExplain],
            (Name::Explain, _) => return self.ask_to_explain(rest),
            (Name::Chat, _) if rest.is_empty() => vec![Intent::Chat],
            (Name::Chat, _) if session.can_chat() => return self.ask_to_explain(rest),
            (Name::Later, _) if session.can_leave_for_later() => vec![Intent::Later],
            (Name::Cancel, _) if rest.is_empty() => vec![Intent::AskToCancel],
            (Name::Cancel, _) => vec![Intent::Write(Slot::Reason, rest.into()), Intent::Cancel],
            (Name::Help, _) => {
                let is_for_notes = |name| matches!(name, Name::Note | Name::On | Name::Line | Name::Explain);
                let listed = COMMANDS.iter().filter(|(name, ..)| session.round().takes_notes() || !is_for_notes(*name));
                let lines = listed.map(|(_, usage, help)| t!("command-with-help", usage, help = help())).collect();
                return self.say_all(lines);
            }
            (_, Some(question)) if self.list().is_some() => return self.run_on_list(name, rest, question),
            _ => return self.refuse(Problem::NotHere),
        };
        self.run(intents);
    }

    pub(super) fn ask_to_explain(&mut self, request: &str) {
        self.run([Intent::AddLine(Slot::ToExplain, request.into()), Intent::Explain(self.session.question())]);
    }

    fn run_on_list(&mut self, name: Name, rest: &str, question: QuestionIndex) {
        let (option, note) = rest.split_once(':').filter(|_| name == Name::On).unwrap_or((rest, ""));
        let (option, note) = (self.session.option_named(question, option), note.trim());
        let Some(list) = self.session.list(question) else { return };
        match (name, option) {
            (Name::On, Some(option)) if !note.is_empty() => {
                let add = Intent::AddLine(Slot::OptionNote(question, option), note.into());
                self.run_and_say([add], t!("kept-as-note-on-that-option"));
            }
            (Name::On, _) => self.say(t!("name-option-and-give-note")),
            (Name::Show, Some(option)) => {
                let option = list.options().position_of(option).map(|at| &list.options()[at]);
                let preview =
                    option.map(|it| describe::preview(&self.session, &it.preview, &it.file, describe::FileAs::Content));
                self.say(preview.as_deref().filter(|it| !it.is_empty()).unwrap_or(t!("that-option-has-no-preview")));
            }
            (Name::Show, None) => self.say(t!("name-option-as-in-show-2")),
            (Name::All, _) => {
                if self.run([Intent::SelectAll(question)]) {
                    self.say(&t!(
                        "count-picked-enter-goes-on",
                        count = self.session.draft().entry(question).picks.len()
                    ));
                }
            }
            (Name::Find, _) => {
                self.run(list.is_long().then(|| Intent::Write(Slot::Line(question), rest.into())));
                self.list_options(0);
            }
            (Name::More, _) if self.listed.1 < describe::listed(list).len() => self.list_options(self.listed.1),
            (Name::More, _) if list.has_more() => _ = self.run([Intent::Load(question, Load::More)]),
            (Name::Load, _) if list.remote().is_some() => _ = self.run(intents::load(question)),
            _ => self.refuse(Problem::NotHere),
        }
    }
}
