//! The sheets of one round and their replies, in turn, in either layout. It sends nothing itself.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::Instant;

use super::Dialect;
use super::channel::{Response, Timed};
use super::list::OneList;
use super::screens::Screens;
use super::sheet::{Content, Sheet};
use super::verdict::{HUMAN_TIME, NOTHING_FROM_THE_USER, Verdict, judge};
use crate::answer::{Outcome, Status, on_next_line};
use crate::config::{Review, Settings};
use crate::form::is_consent;
use crate::round::Round;
use crate::session::{Cause, Intent, Session, Slot};

/// A client that keeps returning the same sheets faster than a person could is not asked for ever.
const MOST_INSTANT_REPEATS: usize = 12;

/// One way to ask a session's questions in sheets.
pub trait Layout: Send {
    fn session(&self) -> &Session;

    fn session_mut(&mut self) -> &mut Session;

    /// `None` if the form has ended instead.
    fn next_sheet(&mut self) -> Option<Sheet>;

    /// Takes the person's reply to the last sheet.
    fn take(&mut self, sheet: &Sheet, content: &Content);

    /// Goes to the sheet that an earlier server sent for this reply, and says whether that could be told.
    fn resume(&mut self, content: &Content) -> bool;

    /// Leaves the last sheet for the one that it was opened over, and says whether there was one.
    fn go_back(&mut self) -> bool {
        false
    }

    /// Says in the next sheet that the last reply came too soon.
    fn ignore_key(&mut self) {}

    /// How the person has asked to send the answers, if they have.
    fn sent_as(&self) -> Option<Status>;
}

pub struct Dialogue {
    layout: Box<dyn Layout>,
    /// A reply has shown that somebody is there.
    has_person: bool,
    /// The hashes of the sheets that have come back at once since the last that did not, and how many were repeats.
    instant_sheets: HashSet<u64>,
    instant_repeats: usize,
}

impl Dialogue {
    /// `command` shows the round whole, if the client hides part of it.
    pub fn new(round: Round, settings: &Settings, dialect: Dialect, command: Option<String>) -> Self {
        // In some hosts a digit picks and submits, so only Review may send answers to an agent.
        let review = if round.form().questions.iter().any(is_consent) { Review::Never } else { Review::Always };
        let session = Session::new(round, &Settings { review, ..settings.clone() }, None, std::sync::Arc::new(|| ()));
        let layout: Box<dyn Layout> = match dialect.has_screens() {
            true => Box::new(Screens::new(session, dialect, command)),
            false => Box::new(OneList::new(session, dialect, command)),
        };
        Self { layout, has_person: false, instant_sheets: HashSet::new(), instant_repeats: 0 }
    }

    pub fn session(&self) -> &Session {
        self.layout.session()
    }

    /// `None` once the form is over.
    pub fn next_sheet(&mut self) -> Option<Sheet> {
        if self.session().is_over() { None } else { self.layout.next_sheet() }
    }

    /// Takes the reply to a sheet that an earlier server sent.
    pub fn take_carried(&mut self, response: Response) -> Result<(), String> {
        match &response {
            Response::Accepted(content) if self.layout.resume(content) => {
                self.next_sheet().map_or(Ok(()), |sheet| self.take(&sheet, (response, HUMAN_TIME)))
            }
            Response::Refused => {
                self.cancel();
                Ok(())
            }
            Response::Accepted(_) | Response::Failed(_) => Ok(()),
        }
    }

    /// Fails, with the reason, if nobody is known to have seen the sheet.
    pub fn take(&mut self, sheet: &Sheet, reply: Timed) -> Result<(), String> {
        self.count_repeats(sheet, reply.1 < HUMAN_TIME)?;
        match judge(reply, sheet, self.has_person && sheet.dialect.has_screens()) {
            Verdict::Unseen(why) => return Err(why),
            Verdict::TooSoon => self.layout.ignore_key(),
            Verdict::Closed if self.layout.go_back() => {}
            Verdict::Closed => self.cancel(),
            Verdict::Accepted(content) => {
                self.has_person = true;
                self.layout.session_mut().show();
                self.layout.take(sheet, &content);
            }
        }
        Ok(())
    }

    /// What the person sent here, if the round had ended elsewhere by then.
    pub fn late_reply(&self) -> Option<Outcome> {
        let session = self.session();
        let status = self
            .layout
            .sent_as()
            .filter(|_| matches!(session.ending(), Some(it) if matches!(it.cause, Cause::Elsewhere(_))))?;
        let request = if status == Status::Explain { session.text(Slot::ToExplain) } else { "" };
        let note = Some(on_next_line(session.draft().note(), request)).filter(|note| !note.trim().is_empty());
        Some(Outcome { note, ..session.draft().outcome(status) })
    }

    fn count_repeats(&mut self, sheet: &Sheet, is_instant: bool) -> Result<(), String> {
        if !is_instant {
            self.instant_sheets.clear();
            self.instant_repeats = 0;
        }
        let hash = self.instant_sheets.hasher().hash_one(sheet.params().to_string());
        self.instant_repeats += usize::from(!self.instant_sheets.insert(hash));
        if self.instant_repeats > MOST_INSTANT_REPEATS { Err(NOTHING_FROM_THE_USER.into()) } else { Ok(()) }
    }

    fn cancel(&mut self) {
        self.layout.session_mut().input(Intent::Cancel, Instant::now());
    }
}
