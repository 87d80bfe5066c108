//! What a line that is no command does: it picks, answers or adds a note, and leads on.

use super::Dialogue;
use crate::answer::TooLong;
use crate::tui::plain::command::{self, Command};

impl Dialogue {
    /// The position of the one option that has this label, path or number.
    pub(super) fn named(&self, name: &str) -> Option<usize> {
        let (options, name) = (self.options()?, name.trim());
        let number = name.parse().ok().filter(|_| options.numbered());
        let labelled = || {
            let mut all = (0..options.len()).filter(|position| options.pick(*position).is_labelled(name));
            all.next().filter(|_| all.next().is_none())
        };
        let exact = || options.iter().position(|option| option.label == name && option.depth == 0);
        options.iter().position(|option| Some(option.index) == number).or_else(labelled).or_else(exact)
    }

    pub(super) fn answer(&mut self, at: usize, line: &str) -> Result<(), TooLong> {
        let form = self.form.clone();
        let (question, entry) = (&form.questions[at], self.sitting.draft.entry(at));
        let list = |separators: &[char]| -> Option<Vec<_>> {
            line.split(separators).filter(|name| !name.trim().is_empty()).map(|name| self.named(name)).collect()
        };
        let several = || list(&[',']).or_else(|| list(&[',', ' '])).filter(|_| question.is_multi());
        let picks = self.named(line).map(|position| vec![position]).or_else(several).zip(self.options());
        let picks: Option<Vec<_>> = picks.map(|(all, options)| all.into_iter().map(|at| options.pick(at)).collect());
        let looks_like_picks = line.chars().all(|character| matches!(character, '0'..='9' | ',' | ' '));
        match picks {
            _ if question.is_textarea() && line != "." => {
                let text = if entry.touched && entry.has_answer() {
                    format!("{}\n{line}", entry.text)
                } else {
                    line.to_owned()
                };
                return self.sitting.draft.set_text(at, &text);
            }
            _ if line.trim().is_empty() || question.is_textarea() => {}
            Some(picks) => {
                self.sitting.draft.unpick_all(at);
                picks.into_iter().for_each(|pick| self.sitting.draft.pick(at, pick));
            }
            None if looks_like_picks && self.options().is_some_and(|options| !options.is_empty()) => {
                self.say("That is not one of the options. To give it as your own answer, put /own before it.");
                return Ok(());
            }
            None if command::looks_like_one(line) => {
                self.say(
                    "That is not a command. Type /help for those, or put /own before it to give it as your answer.",
                );
                return Ok(());
            }
            None => return self.own(at, line),
        }
        self.go_on(at);
        Ok(())
    }

    pub(super) fn own(&mut self, at: usize, text: &str) -> Result<(), TooLong> {
        if self.sitting.draft.takes_text(at) {
            self.sitting.draft.set_text(at, text)?;
            self.go_on(at);
        } else {
            self.note(text)?;
            self.say("This question takes only its options.");
        }
        Ok(())
    }

    pub(super) fn note(&mut self, text: &str) -> Result<(), TooLong> {
        self.sitting.draft.add_note(self.at, text)?;
        self.say("Kept as a note.");
        Ok(())
    }

    fn go_on(&mut self, at: usize) {
        let draft = &self.sitting.draft;
        let next = draft.asked_after(at);
        match draft.problem(at) {
            Some(problem) => self.say(&problem),
            None if self.sitting.ends_at(at) => self.send(),
            None => self.go_to(next),
        }
    }

    pub(super) fn send(&mut self) {
        match self.sitting.draft.send() {
            Err(problem) => {
                self.go_to(Some(problem.question));
                self.say(&problem.message);
            }
            Ok(_) if self.sitting.draft.asked().any(|question| !self.heard[question]) => self.go_to(None),
            Ok(outcome) => self.sitting.finish(outcome),
        }
    }

    pub(super) fn on_review(&mut self, line: &str) -> Result<(), TooLong> {
        match line.trim() {
            "1" => self.send(),
            "2" => return self.obey(Command::Explain, ""),
            "3" => return self.obey(Command::Cancel, ""),
            "" => self.say("Type 1 to send."),
            _ => return self.note(line),
        }
        Ok(())
    }
}
