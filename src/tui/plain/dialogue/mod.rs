//! Plain mode's conversation: where it stands, and what is said. A line that is heard goes to `answers` or `obey`.

mod answers;
mod obey;

use std::sync::Arc;

use super::command::{self, Command};
use super::script;
use crate::answer::{self, Draft, Entry, Outcome};
use crate::config::Settings;
use crate::form::{Filter, Form, Options, clean_paste};
use crate::round::Round;
use crate::source::{List, Loader, Status, Transport};
use crate::tui::Wake;
use crate::tui::sitting::Sitting;

/// How many options are listed at a time.
const LISTED: usize = 20;

pub struct Dialogue {
    pub sitting: Sitting,
    form: Arc<Form>,
    loaders: Vec<Option<Loader>>,
    /// The question being asked; none on Review.
    at: Option<usize>,
    heard: Vec<bool>,
    /// The question's remote list as it was last spoken of.
    remote: Option<List>,
    query: String,
    /// How many of the matches have been listed.
    listed: usize,
    trouble: Option<String>,
    interrupted: bool,
    words: String,
}

impl Dialogue {
    pub fn new(round: Round, settings: &Settings, transport: &Arc<dyn Transport>, wake: Wake) -> Self {
        let form = round.form().clone();
        let sitting = Sitting::new(round, settings.review, wake.clone());
        let loader = |question| {
            let wake = wake.clone();
            Loader::new(&sitting.draft, question, transport.clone(), &settings.remote_origins, move || wake())
        };
        let mut dialogue = Self {
            loaders: (0..form.questions.len()).map(loader).collect(),
            heard: vec![false; form.questions.len()],
            sitting,
            form: form.clone(),
            at: None,
            remote: None,
            query: String::new(),
            listed: 0,
            trouble: None,
            interrupted: false,
            words: String::new(),
        };
        dialogue.say(&form.title);
        dialogue.say(&script::markdown(&form.context));
        dialogue.say("Type /help for notes and other commands.");
        if dialogue.sitting.can_restore() {
            dialogue.say("You have unsent answers from earlier. Type /restore to get them back.");
        }
        dialogue.go_to(Some(0));
        dialogue.tick("");
        dialogue
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn take_words(&mut self) -> String {
        std::mem::take(&mut self.words)
    }

    fn say(&mut self, words: &str) {
        if !words.is_empty() {
            self.words.extend([words, "\n"]);
        }
    }

    /// Saves the line being typed, and takes in what has changed outside.
    pub fn tick(&mut self, typing: &str) {
        if self.sitting.has_ended_elsewhere() {
            self.sitting.draft = self.with_line(typing);
        }
        self.sitting.follow(!typing.is_empty());
        if self.sitting.is_over() {
            return;
        }
        if !typing.is_empty() {
            self.sitting.save_as(&self.with_line(typing));
        }
        let trouble = self.sitting.trouble();
        if trouble != self.trouble {
            self.say(trouble.as_deref().unwrap_or(""));
            self.trouble = trouble;
        }
        let state = |list: &List| (list.status.clone(), list.revision);
        if self.loader().map(|loader| state(&loader.list())) != self.remote.as_ref().map(state) {
            self.list_options();
        }
    }

    /// The draft with an unfinished line in it as text, so that it is not lost.
    fn with_line(&self, line: &str) -> Draft {
        let mut draft = self.sitting.draft.clone();
        let text = command::parse(line).map_or(line, |(_, rest)| rest);
        // A text too long for a field stays on the screen.
        let _ = match self.at {
            _ if text.is_empty() => Ok(()),
            Some(at) if text == line && !draft.entry(at).touched => draft.set_text(at, text),
            Some(at) if text == line && self.form.questions[at].field().is_some() => draft.add_text(at, text),
            at => draft.add_note(at, text),
        };
        draft
    }

    /// Ctrl+C cancels, but with work to leave behind only the second time.
    pub fn interrupt(&mut self, line: &str) {
        self.sitting.draft = self.with_line(line);
        if self.sitting.draft.has_work() && !std::mem::replace(&mut self.interrupted, true) {
            self.say("Press Ctrl+C again to cancel. The agent would get none of your answers.");
        } else {
            self.sitting.finish(Outcome::cancelled(""));
        }
    }

    /// Takes a line. Returns a text if that is to be opened in the person's editor.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        self.interrupted = false;
        let result = match (command::parse(line), self.at) {
            (Some((Command::Edit, _)), None) => return Some(self.sitting.draft.note().to_owned()),
            (Some((Command::Edit, _)), Some(at)) => {
                let Entry { text, note, .. } = self.sitting.draft.entry(at);
                return Some(if self.sitting.draft.takes_text(at) { text } else { note }.clone());
            }
            (Some((command, rest)), _) => self.obey(command, rest),
            (None, Some(at)) => self.answer(at, line),
            (None, None) => self.on_review(line),
        };
        result.err().into_iter().for_each(|error| self.say(&error.to_string()));
        self.sitting.save();
        self.tick("");
        None
    }

    pub fn edited(&mut self, result: Result<String, String>) {
        let stored = result.and_then(|text| {
            let text = clean_paste(&text);
            let (draft, text) = (&mut self.sitting.draft, text.strip_suffix('\n').unwrap_or(&text));
            let stored = if let Some(at) = self.at { draft.set_text(at, text) } else { draft.set_round_note(text) };
            stored.map_err(|error| error.to_string())
        });
        self.sitting.save();
        self.say(&stored.err().unwrap_or_default());
        self.go_to(self.at);
    }

    fn loader(&self) -> Option<&Loader> {
        self.loaders[self.at?].as_ref()
    }

    fn options(&self) -> Option<&Options> {
        let own = || self.form.questions[self.at?].choice().map(|choice| &choice.options);
        self.remote.as_ref().map(|list| &*list.options).or_else(own)
    }

    fn go_to(&mut self, at: Option<usize>) {
        (self.at, self.listed, self.remote) = (at, 0, None);
        self.query.clear();
        self.words.push('\n');
        let Some(at) = at else {
            self.sitting.draft.asked().for_each(|question| self.heard[question] = true);
            self.say(&format!("Review:\n{}", answer::format(&self.sitting.draft.preview())));
            return self.say("Type 1 to send, 2 to ask for an explanation, 3 to cancel, or a note. /back goes back.");
        };
        self.heard[at] = true;
        script::heading(&self.sitting.draft, at).iter().for_each(|line| self.say(line));
        if let Some(loader) = self.loader() {
            loader.show();
            loader.search("");
        }
        self.list_options();
    }

    /// Lists the next options, or says why there are none, and then how to answer.
    fn list_options(&mut self) {
        let Some(at) = self.at else { return };
        self.remote = self.loader().map(Loader::list);
        self.loaders[at].iter().for_each(|loader| loader.fill_default(&mut self.sitting.draft));
        match self.remote.as_ref().map(|list| list.status.clone()).zip(self.loader().map(Loader::consent)) {
            Some((Status::Asking | Status::Refused, consent)) => {
                self.say(&consent.question);
                consent.facts.iter().for_each(|(name, fact)| self.say(&format!("{name}: {fact}")));
                return self.say("Type /load to agree. Otherwise nothing is sent; type your own answer, or /next.");
            }
            Some((Status::Loading, _)) => return self.say("Loading."),
            Some((Status::Failed(failure), _)) => self.say(&format!("{failure} Type /load to try again.")),
            _ => {}
        }
        let (none, entry, matches) = (Options::default(), self.sitting.draft.entry(at), self.matches());
        let options = self.options().unwrap_or(&none);
        let mut lines: Vec<_> =
            matches.iter().skip(self.listed).take(LISTED).map(|at| script::option(options, *at, entry)).collect();
        let listed = self.listed + lines.len();
        lines.extend((matches.is_empty() && !self.query.is_empty()).then(|| "No option matches.".into()));
        let count = self.remote.as_ref().filter(|list| list.has_more).map(List::count);
        let count = (listed < matches.len()).then(|| format!("{listed} of {}", matches.len())).or(count);
        lines.extend(count.map(|count| format!("That is {count}. Type /more for more, or /find and some text.")));
        lines.push(script::invitation(&self.form.questions[at], options, entry));
        self.listed = listed;
        self.say(&lines.join("\n"));
    }

    fn matches(&self) -> Vec<usize> {
        match (&self.remote, self.options()) {
            (Some(list), _) => list.rank(&mut Filter::default(), &self.query),
            (None, Some(options)) => Filter::default().rank(options, &self.query),
            (None, None) => Vec::new(),
        }
    }
}
