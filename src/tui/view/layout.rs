//! How the height and the width are shared out, and so what gives way in a small window.

use std::ops::{Index, IndexMut};

use super::table::TableColumns;
use crate::answer::Entry;
use crate::form::Opt;
use crate::markup;
use crate::session::OptionList;
use crate::tui::theme::Role;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Rule,
    Context,
    Tabs,
    Question,
    Filter,
    List,
    /// What is being typed at the list.
    Line,
    Preview,
    Notices,
    Hints,
    /// The blank lines between the others.
    Gaps,
}

/// Lines by part.
#[derive(Clone, Copy, Default)]
pub struct Heights([usize; Part::Gaps as usize + 1]);

impl Index<Part> for Heights {
    type Output = usize;

    fn index(&self, part: Part) -> &usize {
        &self.0[part as usize]
    }
}

impl IndexMut<Part> for Heights {
    fn index_mut(&mut self, part: Part) -> &mut usize {
        &mut self.0[part as usize]
    }
}

/// Each part in turn grows to this many lines, for as long as there are lines.
const FIRST_CLAIMS: [(Part, usize); 19] = [
    (Part::List, 1),
    (Part::Line, 1),
    (Part::Question, 1),
    (Part::Line, 3),
    (Part::Notices, 1),
    (Part::Hints, 1),
    (Part::Filter, 1),
    (Part::List, 3),
    (Part::Notices, 3),
    (Part::Preview, 1),
    (Part::Tabs, 1),
    (Part::Question, 2),
    (Part::Context, 1),
    (Part::List, 5),
    (Part::Question, 4),
    (Part::Preview, 3),
    (Part::Rule, 1),
    (Part::Context, 2),
    (Part::List, 7),
];

/// The parts that a blank line sets apart, the most deserving first.
pub const SPACED: [Part; 5] = [Part::Context, Part::Hints, Part::Tabs, Part::Preview, Part::Question];

/// Then these take one line each, round after round.
const LATER_CLAIMS: [Part; 8] =
    [Part::Line, Part::List, Part::Question, Part::Notices, Part::Preview, Part::List, Part::Question, Part::Context];

impl Heights {
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// What each part gets of `room`, when it wants this many lines and `needs` fewer. The rest, such as the far end of
    /// a long list, is not worth crowding the form for.
    pub fn share(&self, room: usize, needs: &Self) -> Self {
        let mut given = Self::default();
        for (part, lines) in FIRST_CLAIMS {
            given[part] = lines.min(self[part]).min(given[part] + room - given.total());
        }
        // Blank lines are not worth hiding text for, unless there is so much that some is hidden either way.
        let spare = room - given.total();
        let text = needs.total() - needs[Part::Gaps];
        given[Part::Gaps] = room.checked_sub(text).unwrap_or(spare / 2).min(spare).min(self[Part::Gaps]);
        given.grow(needs, room);
        given.grow(self, room);
        given
    }

    fn grow(&mut self, until: &Self, room: usize) {
        loop {
            let before = self.total();
            for part in LATER_CLAIMS {
                self[part] += usize::from(self[part] < until[part] && self.total() < room);
            }
            if self.total() == before {
                return;
            }
        }
    }
}

/// The columns of one question's list, worked out once.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    /// The list's width. The rest of the form's is the preview's.
    pub list: usize,
    /// The cells for a row's number and the space after it; none in a list without numbers.
    pub number: usize,
    /// Where descriptions start, counted from the labels, if each fits on its label's line.
    pub description: Option<usize>,
    pub has_previews: bool,
    pub has_recommendation: bool,
    pub table: TableColumns,
}

/// What follows an option's label.
pub fn badges(option: &Opt, entry: &Entry) -> impl Iterator<Item = (String, Role)> + use<> {
    let is_default = !entry.touched && entry.is_picked(option.index);
    let badges = [
        (t!("mark-recommended"), Role::Recommended, option.recommended),
        (t!("mark-default"), Role::Muted, is_default),
    ];
    badges.into_iter().filter(|(.., applies)| *applies).map(|(badge, role, _)| (format!(" {badge}"), role))
}

/// The cursor, a number and a check box.
const WIDEST_LEAD: usize = 10;
pub const NARROWEST_PREVIEW: usize = 42;
/// Only this many options are measured, so that a long list costs no more than a short one.
const MEASURED: usize = 200;

impl Columns {
    pub fn new(list: &OptionList, entry: &Entry, width: usize) -> Self {
        let (options, is_numbered) = (list.options(), list.is_numbered());
        let measured = &options[..options.len().min(MEASURED)];
        let label = |option: &Opt| {
            markup::width(option.shown_label())
                + badges(option, entry).map(|(badge, _)| markup::width(&badge)).sum::<usize>()
        };
        let labels = measured.iter().map(|option| label(option) + 2 * option.depth).max().unwrap_or(0);
        let has_previews = options.iter().any(Opt::has_preview);

        let beside = (labels + WIDEST_LEAD + 2).max(width * 2 / 5).min(width / 2).min(64);
        let pane = (width - beside).saturating_sub(3);
        // Prose wraps well enough, but a drawing is better shown whole below the list.
        let would_break = |line: &str| line.contains("  ") && (pane + 1..width).contains(&markup::width(line));
        let breaks = measured.iter().flat_map(|option| option.preview.lines().take(MEASURED)).any(would_break);
        // What the previews leave over goes to descriptions that would wrap.
        let preview_lines = measured.iter().flat_map(|option| option.preview.lines().take(MEASURED));
        let has_files = measured.iter().any(|option| !option.file.is_empty());
        let spare =
            if has_files { 0 } else { pane.saturating_sub(preview_lines.map(markup::width).max().unwrap_or(0)) };
        let described = measured.iter().map(|option| markup::width(&option.description)).max().unwrap_or(0);
        let wider = (described + WIDEST_LEAD).clamp(beside, beside + spare).min(width * 3 / 5).max(beside);
        let list = if has_previews && pane >= NARROWEST_PREVIEW && !breaks { wider } else { width };

        let room = list.saturating_sub(labels + WIDEST_LEAD + 2);
        let fits = |option: &Opt| {
            !option.label.contains('\n')
                && !option.description.contains('\n')
                && markup::width(&option.description) <= room
        };
        let in_line = options.len() <= MEASURED && !options.is_tree() && room > 0 && options.iter().all(fits);
        Self {
            list,
            number: if is_numbered { 2 } else { 0 },
            description: in_line.then_some(labels + 2),
            has_previews,
            has_recommendation: options.recommended().next().is_some(),
            table: TableColumns::default(),
        }
    }
}
