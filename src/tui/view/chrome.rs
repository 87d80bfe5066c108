//! What stands around the list: the title, the tabs, the filter and notices.

use ratatui::style::Modifier;

use super::Drawing;
use super::text::{self, Line, Span, blank, muted, span};
use crate::answer::AnswerState;
use crate::form::{QuestionIndex, one_line, shortened};
use crate::markup;
use crate::session::{Dialog, Guard, OptionList, Problem, Slot, wording};
use crate::tui::editor;
use crate::tui::keymap::Action;
use crate::tui::state::{Hit, Overlay};
use crate::tui::theme::Role;

pub const WIDEST_TAB: usize = 24;
/// Kept free for an ellipsis at each side, and a gap, when not all tabs fit.
const TAB_ELLIPSES: usize = 5;

impl Drawing<'_> {
    pub(super) fn rule(&self) -> Line {
        let title = match self.app.overlay {
            Some(Overlay::Actions(_)) => t!("keys").to_owned(),
            _ => one_line(&self.app.form.title),
        };
        self.rule_with(if title.is_empty() { Line::new() } else { vec![span(title, Role::Text.bold())] })
    }

    fn rule_with(&self, title: Line) -> Line {
        let bar = |cells: usize| span("─".repeat(cells), Role::Border);
        let asker = Some(wording::asker(self.app.session.round())).filter(|asker| self.app.alone && !asker.is_empty());
        let room = self.width.saturating_sub(text::width(&title) + 7).max(self.width / 2);
        let right = self.app.caption.clone().or(asker).map(|asker| text::shortened(vec![muted(asker)], room));
        let right = right.map(|asker| [vec![blank(1)], asker, vec![blank(1), bar(1)]].concat()).unwrap_or_default();
        let room = self.width.saturating_sub(text::width(&right));
        let mut line = Line::new();
        if !title.is_empty() {
            line = [vec![bar(1), blank(1)], text::shortened(title, room.saturating_sub(4)), vec![blank(1)]].concat();
        }
        line.push(bar(room.saturating_sub(text::width(&line))));
        [line, right].concat()
    }

    pub(super) fn collapsed(&mut self) {
        let key = self.app.key_for(Action::Collapse).or(self.app.key_for(Action::Enter));
        let mut title: Line = key.map(|key| span(format!("{key} "), Role::Accent)).into_iter().collect();
        title.extend([muted(format!("{} ", t!("to-answer"))), span(self.app.form.summary(), Role::Text.bold())]);
        self.lines.push(self.rule_with(title));
    }

    fn tab(&self, tab: Option<QuestionIndex>) -> Line {
        let mut line = match tab {
            None => vec![span(t!("review"), Role::Text)],
            Some(at) => {
                let mark = match self.app.draft().state(at) {
                    _ if self.app.session.problem(at).is_some_and(|problem| !problem.is_ignored_key())
                        || self.app.draft().entry(at).has_unread_line() && tab != self.app.at() =>
                    {
                        span("! ", Role::Error)
                    }
                    AnswerState::Answered if self.app.draft().blank_rows(at).next().is_none() => {
                        span("✓ ", Role::Success)
                    }
                    AnswerState::Answered | AnswerState::Default | AnswerState::Blank | AnswerState::Skipped => {
                        muted("· ")
                    }
                };
                let header = one_line(&self.app.form[at].header);
                let name = if header.is_empty() { format!("Q{}", at.number()) } else { header };
                text::shortened(vec![mark, span(name, Role::Text)], WIDEST_TAB.min(self.width / 2))
            }
        };
        line = [vec![blank(1)], line, vec![blank(1)]].concat();
        if tab == self.app.at() {
            line.iter_mut().for_each(|piece| piece.style = Role::Accent.bold().add_modifier(Modifier::REVERSED));
        }
        line
    }

    /// As many tabs as fit around the current one, and if those are not all, which of how many it is.
    pub(super) fn tabs(&mut self) {
        let tabs: Vec<_> = self.app.draft().asked().map(Some).chain([None]).collect();
        let current = tabs.iter().position(|tab| *tab == self.app.at()).unwrap_or(0);
        let cells = |place: usize| text::width(&self.tab(tabs[place])) + 1;
        let all_fit = tabs.len() < self.width && (0..tabs.len()).map(cells).sum::<usize>() <= self.width + 1;
        let mut shown = if all_fit { 0..tabs.len() } else { current..current + 1 };
        let place = if all_fit { Line::new() } else { vec![muted(self.place())] };
        let mut room = self.width.saturating_sub(TAB_ELLIPSES + text::width(&place) + cells(current));
        loop {
            let before = shown.len();
            if shown.end < tabs.len() && cells(shown.end) <= room {
                room -= cells(shown.end);
                shown.end += 1;
            }
            if shown.start > 0 && cells(shown.start - 1) <= room {
                room -= cells(shown.start - 1);
                shown.start -= 1;
            }
            if shown.len() == before {
                break;
            }
        }
        let mut line: Line = (shown.start > 0).then(|| muted("…")).into_iter().collect();
        for tab in &tabs[shown.clone()] {
            let label = self.tab(*tab);
            self.hit(text::width(&line), text::width(&label), 1, Hit::Tab((*tab).into()));
            line.extend(label.into_iter().chain([blank(1)]));
        }
        line.extend((shown.end < tabs.len()).then(|| muted("…")));
        self.lines.push(text::spread(line, place, self.width));
    }

    /// "6 of 25", or on Review "23 of 25 answered".
    fn place(&self) -> String {
        let draft = self.app.draft();
        let answered = || draft.asked().filter(|at| draft.state(*at) == AnswerState::Answered).count();
        match self.app.at() {
            Some(at) => wording::place(&self.app.form, at).unwrap_or_default(),
            None => t!("answered-of-total-answered", answered = answered(), total = draft.asked().count()),
        }
    }

    pub(super) fn filter(&mut self) {
        let Some((at, list)) = self.app.at().zip(self.app.options()) else { return };
        let (tally, searches) = (self.tally(at, list), list.remote().is_some());
        let has_caret = self.app.slot() == Some(Slot::Line(at));
        let editor = self.app.editor(Slot::Line(at));
        editor.fit(self.width.saturating_sub(3).max(1));
        let (row, column) = editor.caret_cell();
        let typed = match editor.row(row) {
            _ if editor.is_empty() => muted(if searches { t!("type-to-search") } else { t!("type-to-filter") }),
            typed => span(editor::shown(typed), Role::Text),
        };
        let left = vec![span(if row > 0 { "… " } else { "/ " }, Role::Accent), typed];
        let room = self.width.saturating_sub(text::width(&left) + 2);
        let tally = if room > 6 { text::shortened(vec![muted(tally)], room) } else { Line::new() };
        if has_caret {
            self.caret = Some((2 + column, self.lines.len()));
        }
        self.lines.push(text::spread(left, tally, self.width));
    }

    pub(super) fn action_filter(&mut self, filter: String) {
        self.caret = Some(((2 + markup::width(&filter)).min(self.width), self.lines.len()));
        let typed = if filter.is_empty() { muted(t!("type-to-find-action")) } else { span(filter, Role::Text) };
        self.lines.push(text::shortened(vec![span("/ ", Role::Accent), typed], self.width));
    }

    /// How many options there are, and what is picked, since the picks may be out of view.
    fn tally(&self, at: QuestionIndex, list: &OptionList) -> String {
        let picks = &self.app.draft().entry(at).picks;
        let picked = match picks.values().next() {
            Some(pick) if picks.len() == 1 && markup::width(pick.shown_label()) < self.width => {
                Some(t!("picked-label", label = one_line(pick.shown_label())))
            }
            Some(_) => Some(t!("count-picked", count = picks.len())),
            None => None,
        };
        wording::option_count(list).into_iter().chain(picked).collect::<Vec<_>>().join(" · ")
    }

    /// The most urgent first, since the last give way in a short window.
    pub(super) fn notices(&self) -> Vec<Line> {
        let app = &*self.app;
        let (stray, guard) = (one_line(&ending(app.session.stray(), 2 * self.width)), app.session.guard());
        let shows_stray = !stray.is_empty() && !app.session.is_over() && (guard != Guard::Open || app.alone);
        let typed = shows_stray.then(|| match guard {
            Guard::Inert => t!("you-typed-text", text = stray),
            Guard::Open | Guard::FirstKeys | Guard::SettingAside => t!("set-aside-text", text = stray),
        });
        let problem = self.problem().filter(|_| !self.shows_problem_at_field());
        let (ignored, problem) =
            (problem.iter().find(|it| it.is_ignored_key()), problem.iter().find(|it| !it.is_ignored_key()));
        let keys = [(Action::Restore, t!("hint-restores")), (Action::Afresh, t!("hint-declines"))];
        let keys = keys.into_iter().filter_map(|(action, what)| Some(format!(" · {} {what}", app.key_for(action)?)));
        let offer = (app.can(Action::Restore) && app.session.offer().is_some()).then(|| {
            let keys: Vec<_> = keys.collect();
            let whole = app.session.offer_in_words().to_owned() + &keys.concat();
            // It stays for long, so it must not crowd out the question.
            if markup::width(&whole) + 2 <= self.width || app.session.offer_has_other_files() {
                whole
            } else {
                t!("earlier-answers").to_owned() + keys.first().map_or("", |key| key)
            }
        });
        let notices = [
            (
                Role::Warning,
                "! ",
                (guard == Guard::Inert && !app.session.is_over())
                    .then(|| t!("press-tab-to-start-answering").to_owned()),
            ),
            (Role::Warning, "! ", ignored.map(Problem::to_string)),
            (Role::Warning, "! ", app.notice.clone()),
            (Role::Error, "✗ ", problem.map(Problem::to_string)),
            (Role::Warning, "! ", app.session.trouble().filter(|_| !app.session.is_over())),
            (Role::Accent, "↺ ", app.session.correction().filter(|_| !app.session.is_over()).map(String::from)),
            (Role::Warning, "! ", Some(app.session.refused_images().join("\n"))),
            (Role::Text, "  ", typed),
            (Role::Muted, "… ", app.clipboard.is_reading().then(|| t!("pasting-image").to_owned())),
            (Role::Success, "✓ ", self.attached()),
            (Role::Accent, "↺ ", offer.or_else(|| self.other_text())),
        ];
        notices.into_iter().flat_map(|(role, mark, words)| notice(span(mark, role.bold()), words, self.width)).collect()
    }

    /// The first text here that has given way to another. The reader has them all, in full.
    fn other_text(&self) -> Option<String> {
        let mut others = self.app.session.other_texts_here().filter(|_| self.app.is_uncovered());
        let other = others.next()?;
        let text = one_line(&shortened(&other.text, self.width));
        let more =
            Some(others.count()).filter(|count| *count > 0).map(|count| format!(" {}", t!("and-count-more", count)));
        let keys = [
            (Action::Restore, t!("hint-takes-it")),
            (Action::Afresh, t!("hint-drops-it")),
            (Action::Read, t!("hint-shows-it-all")),
        ];
        let keys = keys.into_iter().filter_map(|(action, what)| Some(format!("{} {what}", self.app.key_for(action)?)));
        let name = wording::other_text(self.app.draft(), other.slot);
        Some(format!("{name} “{text}”{}\n{}", more.unwrap_or_default(), keys.collect::<Vec<_>>().join(" · ")))
    }

    /// Review lists the images itself.
    fn attached(&self) -> Option<String> {
        let is_answering = self.app.focus().is_some() || self.app.session.dialog() == Some(Dialog::Explain);
        match self.app.draft().images().len() {
            _ if !is_answering => None,
            0 => None,
            count => Some(t!("count-images-attached-listed-on-review", count)),
        }
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        let refusal = || self.app.session.refusal().filter(|_| self.app.overlay.is_none()).cloned();
        self.app.focus().map_or_else(refusal, |at| self.app.session.problem(at))
    }

    /// In a short window the field's row may be cut, so there its problem goes with the notices.
    pub(super) fn shows_problem_at_field(&self) -> bool {
        let is_mistake = self.problem().is_some_and(|problem| !problem.is_ignored_key());
        is_mistake
            && self.height >= 12
            && self.app.focused_question().is_some_and(|it| it.field().is_some() && !it.is_textarea())
    }
}

/// Only the mark has a colour, so the words can be read in any palette.
pub fn notice(mark: Span, words: Option<String>, width: usize) -> Vec<Line> {
    text::hanging(vec![mark], text::wrapped(&words.unwrap_or_default(), width.saturating_sub(2), Role::Text))
}

/// The last characters of a text, after an ellipsis if it has more.
fn ending(text: &str, characters: usize) -> String {
    match text.char_indices().nth_back(characters) {
        Some((at, cut)) => format!("…{}", &text[at + cut.len_utf8()..]),
        None => text.to_owned(),
    }
}
