//! The command that puts a note on lines of a shown file: `/line db.ts:42-44: this leaks`.

use std::sync::LazyLock;

use regex::Regex;

use super::Lines as Conversation;
use crate::answer::{FileOwner, Lines, PathId};
use crate::form::QuestionIndex;
use crate::session::{Intent, Problem, Slot};

static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^(?:(.+?):)??\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*(\(?removed\)?)?\s*:\s*(\S.*)$")
        .expect("it is a constant")
});

impl Conversation {
    pub(super) fn note_lines(&mut self, question: QuestionIndex, command: &str) {
        let Some(parts) = COMMAND.captures(command) else { return self.say(t!("name-lines-and-give-note")) };
        let number =
            |part| parts.get(part).and_then(|digits| crate::form::in_ascii(digits.as_str()).parse::<usize>().ok());
        let (named, from) = (parts.get(1).map_or("", |path| path.as_str().trim()), number(2).unwrap_or(0));
        let lines = |path: &str| Lines {
            path: PathId::of(path),
            from,
            to: number(3).unwrap_or(from),
            removed: parts.get(4).is_some(),
        };

        let session = &self.session;
        let row = session.table(question).map(|(_, table)| FileOwner::Row(table.row()));
        let options = session.form()[question].options().into_iter().flat_map(|options| options.iter());
        let owners = row.into_iter().chain([FileOwner::Question]).chain(options.map(|it| FileOwner::Option(it.index)));
        let mut places: Vec<(FileOwner, String)> = Vec::new();
        for (owner, listing) in owners.filter_map(|owner| Some((owner, session.listing(question, owner)?))) {
            let is_named = |path: &&str| named.is_empty() || *path == named || path.ends_with(&format!("/{named}"));
            // In a diff, a bare number is a changed file's and not the diff's own.
            let paths = listing.paths().skip(usize::from(named.is_empty() && !listing.files.is_empty()));
            places.extend(
                paths
                    .filter(is_named)
                    .filter(|path| listing.positions_of(lines(path)).is_some())
                    .map(|path| (owner, path.to_owned())),
            );
        }
        places.dedup_by(|later, first| later.1 == first.1);
        match &places[..] {
            [] => self.refuse(Problem::NoSuchLine),
            [(owner, path)] => {
                let kept = t!("kept-as-note-on-place", place = lines(path).in_words(path));
                self.run_and_say(
                    [Intent::AddLine(Slot::LineNote(question, *owner, lines(path)), parts[5].into())],
                    &kept,
                );
            }
            [(_, path), ..] => self.say(&t!("several-files-have-that-line", path, from)),
        }
    }
}
