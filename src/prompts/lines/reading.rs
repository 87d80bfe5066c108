//! Reads a step out: its heading, its options, and how to answer.

use super::Lines;
use crate::form::{Kind, QuestionIndex};
use crate::prompts::describe;
use crate::prompts::flow::Step;
use crate::session::wording;
use crate::source::Status;

/// How many options are listed at a time.
const LISTED: usize = 20;

impl Lines {
    pub fn read_step(&mut self) {
        self.output.push('\n');
        if self.session().offer().is_some() {
            self.say(&format!("{}. Type /restore to get that back, or /afresh.", wording::OFFER));
        }
        self.say_all(self.flow.heading());
        match self.flow.step() {
            Step::Question(question) if self.flow.row().is_some() => self.introduce_table(question),
            Step::Question(question) if self.list().is_none() => self.say(&self.invitation(question)),
            Step::Question(_) => self.list_options(0),
            Step::Review => {
                self.say("Type 1 to send, 2 to ask for an explanation, 3 to cancel, or a note. /change 1 opens Q1.")
            }
        }
    }

    /// Lists the options from this row on, or says why there are none, and then how to answer.
    pub(super) fn list_options(&mut self, from: usize) {
        let Some((question, list)) = self.flow.question().zip(self.list()) else { return };
        let entry = self.session().draft().entry(question);
        let (mut lines, rows, mut listed) = (describe::list_state(list, entry), describe::listed(list), from);
        match list.status() {
            Some(Status::Asking | Status::Refused) => {
                lines.push("Type /load to agree. Otherwise nothing is sent; type your own answer, or /next.".into());
            }
            Some(Status::Loading) => lines = vec!["Loading.".into()],
            status => {
                lines.extend(matches!(status, Some(Status::Failed(_))).then(|| "Type /load to try again.".into()));
                let from = if from < rows.len() { from } else { 0 };
                for &position in rows.iter().skip(from).take(LISTED) {
                    let option = &list.options()[position];
                    let picked =
                        entry.place_of(option.index).map(|place| match self.session().form()[question].is_rank() {
                            true => format!(" ({})", wording::ordinal(place)),
                            false => " (picked)".into(),
                        });
                    let marks = picked.unwrap_or_default() + if option.has_preview() { " (has a preview)" } else { "" };
                    lines.push(describe::option(list, position, &marks));
                }
                listed = rows.len().min(from + LISTED);
                let loaded = wording::option_count(list).filter(|_| list.has_more());
                let count = (listed < rows.len()).then(|| format!("{listed} of {}", rows.len())).or(loaded);
                lines.extend(
                    count.map(|count| format!("That is {count}. Type /more for more, or /find and some text.")),
                );
                lines.push(self.invitation(question));
            }
        }
        self.listed = (list.revision(), if list.is_filtered() && list.remote().is_some() { 0 } else { listed });
        self.say_all(lines);
    }

    /// How to answer.
    fn invitation(&self, index: QuestionIndex) -> String {
        let (question, entry) = (&self.session().form()[index], self.session().draft().entry(index));
        let has_numbers = self.list().is_some_and(|list| list.is_long() || list.is_numbered());
        let what = match (&question.kind, has_numbers) {
            (Kind::Field(_), _) if question.is_textarea() => "your answer, then a line with only a full stop",
            (Kind::Field(_), _) => "your answer",
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_), true) => "a number",
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_), false) => "an option's name",
            (Kind::Rank(..), true) => "the numbers in order",
            (Kind::Rank(..), false) => "the options' names in order, with commas between them",
            (Kind::Multi(..), true) => "the numbers",
            (Kind::Multi(..), false) => "the options' names, with commas between them",
        };
        let own = if self.list().is_some() && self.session().takes_text(index) { ", or your own answer" } else { "" };
        match entry.text.as_str() {
            _ if entry.is_undecided() => {
                format!("Type {what}{}. /find alone lists them all.", own.replace("your", "/own and your"))
            }
            _ if !entry.has_answer() => format!("Type {what}{own}."),
            text if question.is_textarea() => format!("So far: {text}\nType {what}."),
            "" => format!("Type {what}{own}. Enter keeps what is picked."),
            text => format!("Type {what}{own}. Enter keeps: {text}"),
        }
    }
}
