//! What the page can report that the person did, and the edit of the draft or the list that each thing is.

use std::fmt;

use axum::body::Bytes;
use serde::Deserialize;

use super::listing::Listing;
use super::session::Session;
use crate::answer::{Draft, Outcome, Pick, TooLong};
use crate::form::{Input, clean_paste, limits};
use crate::source::Status;

const UNDECIDED: &str = "Not sent yet: press Enter to use the text above the list, or clear it.";
const SEARCHING: &str = "Nothing picked yet: press Enter again once the search has loaded.";
const UNSEEN: &str = "Not sent yet: this question has only just appeared.";

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Edit {
    /// The note on the round.
    Remark(Change),
    Recommend,
    Restore,
    Dismiss,
    #[serde(skip)]
    Attach(Bytes),
    Detach {
        text: String,
    },
    Send {
        /// The follow-ups that were not on the page when the person chose to send.
        #[serde(default)]
        hidden: Vec<usize>,
    },
    Elaborate,
    Cancel {
        text: String,
    },
    #[serde(untagged)]
    Question {
        question: usize,
        #[serde(flatten)]
        edit: QuestionEdit,
    },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum QuestionEdit {
    Pick {
        option: usize,
        #[serde(default)]
        on: bool,
    },
    All,
    Clear,
    Text(Change),
    Note {
        option: Option<usize>,
        #[serde(flatten)]
        change: Change,
    },
    /// From the browser's calendar, in ISO 8601.
    Date {
        text: String,
    },
    Filter {
        text: String,
    },
    Fold {
        option: usize,
    },
    More,
    Agree,
    Refuse,
    Retry,
    /// Enter in the filter.
    Take,
    /// Enter: on to the next question, or to the Send button.
    Done,
    /// After a digit: on to the next question only. A Space that follows must not find the focus on Send.
    Next,
}

/// A field's new text, and the text that the page replaced with it.
#[derive(Deserialize)]
pub struct Change {
    text: String,
    was: String,
}

/// A field that holds typed text. It prints as the id of its element.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Text(usize),
    Note(usize),
    OptionNote(usize, usize),
    Remark,
}

impl Slot {
    pub fn question(self) -> Option<usize> {
        match self {
            Self::Text(question) | Self::Note(question) | Self::OptionNote(question, _) => Some(question),
            Self::Remark => None,
        }
    }

    pub fn text(self, draft: &Draft) -> &str {
        match self {
            Self::Text(question) => &draft.entry(question).text,
            Self::Note(question) => &draft.entry(question).note,
            Self::OptionNote(question, option) => draft.entry(question).option_note(option),
            Self::Remark => draft.note(),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(question) => write!(f, "q{question}-text"),
            Self::Note(question) => write!(f, "q{question}-note"),
            Self::OptionNote(question, option) => write!(f, "q{question}-o{option}-note"),
            Self::Remark => write!(f, "remark"),
        }
    }
}

impl Edit {
    /// Returns the id of the element that the focus should go to.
    pub fn apply(self, session: &mut Session) -> Option<String> {
        match self {
            Self::Remark(change) => write(session, Slot::Remark, change),
            Self::Recommend => session.draft.use_recommendations(),
            Self::Restore => {
                session.restore();
                return Some(id(0));
            }
            Self::Dismiss => {
                session.earlier = None;
                return Some(id(0));
            }
            Self::Attach(bytes) => {
                let attached = session.round.attach_image(&session.draft, &bytes);
                session.image_problem =
                    attached.map(|image| session.draft.add_image(image)).err().map(|e| e.to_string());
                // Otherwise the focus stays: a screenshot may be pasted in the middle of a sentence.
                return session.image_problem.is_some().then(|| "attach".into());
            }
            Self::Detach { text } => {
                let path = session.image(&text)?.path.clone();
                session.draft.remove_image(&path);
                session.image_problem = None;
                return Some("attach".into());
            }
            Self::Send { hidden } => {
                let typed = session.as_typed();
                if let Some(unseen) = typed.asked().find(|at| hidden.contains(at) && !typed.entry(*at).touched) {
                    return hold_up(session, unseen, UNSEEN);
                }
                session.judged.fill(true);
                match typed.send() {
                    Ok(outcome) => return send(session, &typed, outcome),
                    Err(problem) => return Some(id(problem.question)),
                }
            }
            Self::Elaborate => {
                let typed = session.as_typed();
                return send(session, &typed, typed.elaborate());
            }
            Self::Cancel { text } => session.finish(Outcome::cancelled(&clean_paste(&text))),
            Self::Question { question, edit } if question < session.listings.len() => {
                return edit.apply(session, question);
            }
            Self::Question { .. } => {}
        }
        None
    }
}

impl QuestionEdit {
    fn apply(self, session: &mut Session, question: usize) -> Option<String> {
        match self {
            Self::Pick { option, on: true } => session.draft.pick(question, pick(session, question, option)?),
            Self::Pick { option, on: false } => session.draft.unpick(question, option),
            Self::All => {
                let listing = session.listings[question].as_ref()?;
                let options = listing.options(session.round.form().questions[question].choice()?);
                session.draft.toggle_all(question, listing.rows.iter().map(|&row| options.pick(row)).collect());
            }
            Self::Clear => session.draft.unpick_all(question),
            Self::Text(change) => write(session, Slot::Text(question), change),
            Self::Note { option, change } => {
                write(
                    session,
                    option.map_or(Slot::Note(question), |option| Slot::OptionNote(question, option)),
                    change,
                );
            }
            Self::Date { text } => {
                let Input::Date { format, .. } = &session.round.form().questions[question].field()?.input else {
                    return None;
                };
                session.draft.set_text(question, &format.adopt(&text)?).ok()?;
            }
            Self::Filter { text } => rearrange(session, question, |listing| listing.filter(clean_paste(&text))),
            Self::Fold { option } => rearrange(session, question, |listing| listing.fold(option)),
            Self::More => rearrange(session, question, Listing::more),
            Self::Agree | Self::Refuse | Self::Retry => {
                let loader = &session.listings[question].as_ref()?.remote.as_ref()?.loader;
                match self {
                    Self::Agree => loader.agree(),
                    Self::Refuse => loader.refuse(),
                    _ => loader.retry(),
                }
                return Some(id(question));
            }
            Self::Take => return take(session, question),
            Self::Done => return done(session, question),
            Self::Next => return next(&session.draft, question),
        }
        None
    }
}

fn id(question: usize) -> String {
    format!("q{question}")
}

fn next(draft: &Draft, question: usize) -> Option<String> {
    draft.asked_after(question).map(id)
}

fn done(session: &mut Session, question: usize) -> Option<String> {
    session.judged[question] = true;
    let may_leave = session.draft.problem(question).is_none();
    may_leave.then(|| next(&session.draft, question).unwrap_or_else(|| "send".into()))
}

/// Sends, unless a field shows text that the outcome lacks.
fn send(session: &mut Session, typed: &Draft, outcome: Outcome) -> Option<String> {
    let in_view = |slot: &&Slot| slot.question().is_none_or(|question| typed.is_asked(question));
    if let Some(refused) = session.refused.keys().find(in_view) {
        return Some(refused.to_string());
    }
    let draft = &session.draft;
    let undecided =
        session.lists().find(|(at, choice, list)| typed.is_asked(*at) && list.is_undecided(choice, draft.entry(*at)));
    if let Some((question, ..)) = undecided {
        return hold_up(session, question, UNDECIDED);
    }
    session.finish(outcome);
    None
}

fn hold_up(session: &mut Session, question: usize, why: &'static str) -> Option<String> {
    session.held_up = Some((question, why));
    Some(id(question))
}

/// A remote option that a search has taken off the list is still known to the draft.
fn pick(session: &Session, question: usize, option: usize) -> Option<Pick> {
    let listed = session.listings[question].as_ref()?.pick(session.round.form().questions[question].choice()?, option);
    listed.or_else(|| Some(session.draft.entry(question).option_notes.get(&option)?.option.clone()))
}

fn rearrange(session: &mut Session, question: usize, change: impl FnOnce(&mut Listing)) {
    session.listings[question].iter_mut().next().map(change);
    session.arrange(question);
}

fn write(session: &mut Session, slot: Slot, Change { mut text, was }: Change) {
    // The page had not yet seen what another tab typed here, or what a pick moved here. Both texts are kept.
    let current = slot.text(&session.draft);
    let unseen = current != clean_paste(&was) && !session.refused.contains_key(&slot);
    if unseen && !text.contains(current) {
        // Further keys of the same burst still lack the merge, and must not repeat what it has of them.
        let theirs = current.strip_suffix(&format!("\n{was}")).unwrap_or(current);
        text = format!("{theirs}\n{text}");
    }
    let written = match slot {
        // The page cuts such a text, and without its escapes the part that came might pass for the whole.
        _ if text.len() > limits::TEXT_BYTES => Err(TooLong),
        Slot::Text(question) => session.draft.set_text(question, &text),
        Slot::Note(question) => session.draft.set_note(question, &text),
        Slot::OptionNote(question, option) => match pick(session, question, option) {
            Some(option) => session.draft.set_option_note(question, option, &text),
            None => Ok(()),
        },
        Slot::Remark => session.draft.set_round_note(&text),
    };
    match written {
        Ok(()) => session.refused.remove(&slot),
        Err(TooLong) => session.refused.insert(slot, text),
    };
}

/// Takes the best match of the filter. With no match, its text becomes the person's own answer.
fn take(session: &mut Session, question: usize) -> Option<String> {
    let listing = session.listings[question].as_ref()?;
    let choice = session.round.form().questions[question].choice()?;
    let multi = session.round.form().questions[question].is_multi();
    if !listing.is_filtered() {
        return done(session, question);
    }
    match listing.rows.first().map(|&row| listing.options(choice).pick(row)) {
        // The reply may hold a better match.
        _ if listing.status() == Some(&Status::Loading) => return hold_up(session, question, SEARCHING),
        Some(best) if multi => session.draft.toggle(question, best),
        Some(best) => session.draft.pick(question, best),
        None if choice.allow_other => session.draft.add_text(question, listing.query.trim()).ok()?,
        None => return None,
    }
    rearrange(session, question, |listing| listing.filter(String::new()));
    if multi { None } else { done(session, question) }
}
