//! The list in plain mode: numbered lines that are written once, and a line to type at.

use std::collections::HashSet;
use std::io;
use std::time::Instant;

use super::list::{Choice, List};
use crate::config::Settings;
use crate::form::{ascii_twin, clean_paste, one_line, whole};
use crate::inbox::{Entry, Listing, wording};
use crate::markup;
use crate::session::PAUSE;
use crate::tui::input::Input;
use crate::tui::key::Key;
use crate::tui::tty::Device;

pub fn run(list: &mut List, _: &Settings, device: &mut Device) -> io::Result<Choice> {
    device.enter("", "")?;
    let mut lines = Lines::default();
    let opens_at = Instant::now() + if list.visit.unasked { PAUSE } else { Default::default() };
    let mut out = lines.news(&list.listing) + "> ";
    loop {
        device.write(&std::mem::take(&mut out).replace('\n', "\r\n"))?;
        let Some(inputs) = device.wait(None)? else { return Ok(Choice::Quit) };
        if device.take_redraw().is_some() {
            out += &format!("{}\n> {}", lines.whole(&list.listing), lines.typed);
        }
        let mut inputs = inputs.into_iter().flat_map(|input| match input {
            Input::Key(key) => vec![key],
            Input::Paste(text) => one_line(&clean_paste(&text)).chars().map(Key::typing).collect(),
        });
        let chosen = inputs.find_map(|key| {
            if key.is("ctrl+c") || key.is("ctrl+d") {
                return Some(Choice::Quit);
            } else if key.is("backspace") {
                out += &"\x08 \x08".repeat(markup::width(&String::from_iter(lines.typed.pop())));
            } else if !key.is("enter") && !key.is("ctrl+j") {
                lines.typed.extend(key.text());
                out.extend(key.text().filter(|_| !device.shows_typing));
            } else if Instant::now() >= opens_at {
                match lines.enter(list) {
                    Ok(choice) => return Some(choice),
                    Err(words) => out += &format!("\n{words}\n> "),
                }
            }
            None
        });
        if let Some(choice) = chosen.or_else(|| list.refresh()) {
            device.write(&format!("{out}\n").replace('\n', "\r\n"))?;
            return Ok(choice);
        }
        let news = lines.news(&list.listing);
        if !news.is_empty() {
            out += &format!("\n{news}> {}", lines.typed);
        }
    }
}

/// A round keeps its number for as long as the list is on show, so that a number never opens another than was read out.
#[derive(Default)]
pub struct Lines {
    pub typed: String,
    /// The ids, each at its number less one.
    numbered: Vec<String>,
    written: Option<Listing>,
}

impl Lines {
    /// At first the whole list, and after that only what has changed.
    pub fn news(&mut self, listing: &Listing) -> String {
        let Some(written) = self.written.replace(listing.clone()) else { return self.whole(listing) + "\n" };
        let known: HashSet<_> = written.open.iter().chain(&written.answered).map(|it| (&it.id, it.state)).collect();
        let was = |entry: &Entry| known.contains(&(&entry.id, entry.state));
        let open: HashSet<_> = listing.open.iter().map(|entry| &entry.id).collect();
        let mut lines: Vec<_> = listing.open.iter().filter(|entry| !was(entry)).map(|entry| self.line(entry)).collect();
        let gone = written.open.iter().filter(|entry| !open.contains(&entry.id));
        lines.extend(gone.map(|entry| t!("no-longer-open-summary", summary = entry.summary)));
        lines.extend(listing.answered.iter().filter(|entry| !was(entry)).map(answered));
        let count =
            (!lines.is_empty()).then(|| t!("inbox-waiting", waiting = wording::count(listing.waiting().count())));
        lines.into_iter().chain(count).map(|line| line + "\n").collect()
    }

    fn whole(&mut self, listing: &Listing) -> String {
        let mut lines: Vec<_> = listing.answered.iter().take(1).map(answered).collect();
        lines.extend(listing.problems.iter().cloned());
        if listing.open.is_empty() {
            lines.push(t!("waiting-for-questions-plain").into());
        } else {
            lines.push(t!("inbox-waiting", waiting = wording::count(listing.waiting().count())));
            lines.extend(listing.open.iter().map(|entry| self.line(entry)));
            lines.extend((listing.unwanted().count() > 1).then(|| t!("help-dismiss-gone").into()));
            lines.push(t!("type-number-to-open").into());
        }
        lines.join("\n")
    }

    fn line(&mut self, entry: &Entry) -> String {
        if !self.numbered.contains(&entry.id) {
            self.numbered.push(entry.id.clone());
        }
        let number = self.numbered.iter().take_while(|id| **id != entry.id).count() + 1;
        let gone = (!entry.is_waiting()).then(|| t!("its-agent-has-gone").to_owned());
        let about: Vec<_> = [wording::asker(entry)].into_iter().chain(wording::details(entry)).chain(gone).collect();
        format!("{number}. {} ({})", entry.summary, about.join(" · "))
    }

    /// Takes the typed line. An error is what to say in reply.
    pub fn enter(&mut self, list: &mut List) -> Result<Choice, String> {
        let line: String = std::mem::take(&mut self.typed).chars().map(ascii_twin).collect::<String>().to_lowercase();
        let confirming = list.confirming.take();
        let place = |number: &str| {
            let id = whole::<usize>(number).and_then(|number| self.numbered.get(number.checked_sub(1)?));
            let place = list.listing.open.iter().position(|entry| Some(&entry.id) == id);
            place.ok_or_else(|| {
                if id.is_some() {
                    t!("that-one-is-no-longer-open").to_owned()
                } else {
                    t!("type-number-to-open").to_owned()
                }
            })
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["/quit"] => Ok(Choice::Quit),
            ["/list"] => Err(self.whole(&list.listing)),
            ["/dismiss", "gone"] => {
                list.dismiss_abandoned();
                Err(t!("dismissed").into())
            }
            ["/later", number] => {
                list.cursor = place(number)?;
                Err(if list.leave_for_later() { t!("agent-goes-on") } else { t!("that-one-stays") }.into())
            }
            ["/dismiss", number] => {
                (list.cursor, list.confirming) = (place(number)?, confirming);
                list.dismiss();
                Err(match list.confirmation() {
                    Some(question) => format!("{question} {}", t!("to-do-so-type-dismiss-number-again", number)),
                    None => t!("dismissed").into(),
                })
            }
            [number] => {
                list.cursor = place(number)?;
                list.open().ok_or_else(|| t!("type-number-to-open").into())
            }
            _ => Err(t!("type-number-to-open").into()),
        }
    }
}

fn answered(entry: &Entry) -> String {
    format!(
        "{} ({} · {})",
        t!("answered-summary", summary = entry.summary),
        wording::asker(entry),
        wording::details(entry).join(" · ")
    )
}
