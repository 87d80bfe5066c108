//! The hint line: the keys that matter where the cursor is, named by the key map, as many as fit whole.

use super::text::{self, blank, muted, span};
use super::{Drawing, View};
use crate::form::{Picking, QuestionIndex};
use crate::session::{Dialog, EnterAction, Guard, OptionList, Slot, Stop, wording};
use crate::tui::keymap::{Action, TextEdit};
use crate::tui::state::{App, Overlay};
use crate::tui::theme::Role;

/// From this width on, the hints stand further apart.
const ROOMY: usize = 90;

/// " · ctrl+f", if a key does this now.
pub fn beside(app: &App, action: Action) -> String {
    app.key_for(action).map(|key| format!(" · {key}")).unwrap_or_default()
}

impl Drawing<'_> {
    pub(super) fn hints(&mut self) {
        let app = &*self.app;
        let named = |(action, what): (Action, &'static str)| app.key_for(action).map(|key| (key.to_string(), what));
        let mut hints: Vec<_> = wanted(self).into_iter().filter_map(named).collect();
        hints.splice(..0, digits(app));
        if app.is_in_line() && app.at().and_then(|at| app.session.line(at)).is_some_and(|line| line.is_in_doubt()) {
            let arrows = [Action::Down, Action::Up].into_iter().filter_map(|it| Some(app.key_for(it)?.to_string()));
            hints.insert(1.min(hints.len()), (arrows.collect::<Vec<_>>().join("/"), t!("hint-take-reading")));
        }
        let has_images = app.is_uncovered() && !app.session.round().files().images.is_empty();
        hints.splice(..0, named((Action::Browser, t!("hint-see-images"))).filter(|_| has_images));
        hints.splice(..0, named((Action::Read, t!("hint-more"))).filter(|_| self.hides_text));
        let mut help = named((Action::Help, t!("hint-keys")))
            .filter(|_| app.is_uncovered() && !(self.hides_text && self.width < ROOMY / 2));
        if app.session.guard() == Guard::Inert && !app.session.is_over() {
            (hints, help) = (vec![("tab".into(), t!("hint-start-answering"))], None);
        }

        let gap = if self.width < ROOMY { 2 } else { 3 };
        let drawn = |(key, what): (String, &str)| vec![span(key, Role::Text), muted(format!(" {what}")), blank(gap)];
        let help = help.map(drawn).unwrap_or_default();
        // The last hint's trailing blanks may hang over the edge.
        let room = (self.width + gap).saturating_sub(text::width(&help));
        // What Enter will do has the first claim on the room.
        let enter = app.key_for(Action::Enter).map(|key| key.to_string());
        let enter = hints.iter().position(|(key, _)| Some(key) == enter.as_ref());
        let mut used = enter.map_or(0, |position| text::width(&drawn(hints[position].clone())));
        let mut line = Vec::new();
        for (position, hint) in hints.into_iter().map(drawn).enumerate() {
            let needed = if Some(position) == enter { 0 } else { text::width(&hint) };
            if needed == 0 || used + needed <= room {
                used += needed;
                line.extend(hint);
            }
        }
        self.lines.push([line, if used <= room { help } else { Vec::new() }].concat());
    }
}

/// What a row's number does, until a text has been begun.
fn digits(app: &App) -> Option<(String, &'static str)> {
    let at = app.focus().filter(|at| app.session.typing_slot() == Slot::Line(*at) && !app.is_typing())?;
    let is_numbered = app.session.table(at).is_some_and(|(_, table)| table.is_numbered())
        || app.options().is_some_and(OptionList::is_numbered);
    let count = app.form[at].options().map(|options| options.len()).filter(|count| is_numbered && *count > 1)?;
    let what = match app.form[at].picking() {
        Picking::One | Picking::OnePerRow | Picking::Nothing => t!("hint-pick"),
        Picking::Several => t!("hint-toggle"),
        Picking::InOrder => t!("hint-rank"),
    };
    Some((format!("1-{count}"), what))
}

/// The most useful first.
fn wanted(drawing: &Drawing) -> Vec<(Action, &'static str)> {
    use Action::*;
    let app = &*drawing.app;
    let scrolls = drawing.metrics.scroll_limit > 0;
    let scrolling = [(Down, t!("hint-scroll")), (ScrollDown, t!("hint-page"))].into_iter().filter(|_| scrolls);
    match &app.overlay {
        _ if !app.offered_paths().is_empty() => {
            vec![(Next, t!("hint-complete")), (Down, t!("hint-choose")), (Back, t!("hint-dismiss"))]
        }
        Some(Overlay::Closing(_)) => {
            [(Enter, t!("hint-copy")), (Back, t!("hint-close"))].into_iter().chain(scrolling).collect()
        }
        _ if app.is_searching() => {
            vec![(Enter, t!("hint-done")), (Down, t!("hint-next")), (Up, t!("hint-previous")), (Back, t!("hint-clear"))]
        }
        _ if app.search.is_some() && !app.is_typing() => {
            [(FindNext, t!("hint-next")), (FindPrevious, t!("hint-previous")), (Back, t!("hint-clear"))]
                .into_iter()
                .chain(scrolling)
                .collect()
        }
        Some(Overlay::Reader) if app.reader().is_some() => in_file(app),
        Some(Overlay::Reader | Overlay::Collapsed) => {
            [(Back, t!("hint-back")), (Find, t!("hint-search"))].into_iter().chain(scrolling).collect()
        }
        Some(Overlay::Browser) => vec![(Enter, t!("hint-bring-it-back-here"))],
        Some(Overlay::Actions(_)) => vec![(Enter, t!("hint-do-it")), (Back, t!("hint-back"))],
        None => {
            let action = app.session.enter_action();
            let undo = app.session.can_undo().then_some((Edit(TextEdit::Undo), t!("hint-undo")));
            [(Enter, wording::enter(&action))]
                .into_iter()
                .chain(undo)
                .chain(in_form(app, &action, drawing.view))
                .collect()
        }
    }
}

fn in_file(app: &App) -> Vec<(Action, &'static str)> {
    use Action::*;
    match (app.reader().and_then(|reader| reader.writing), app.file_under_cursor()) {
        (Some(_), _) => vec![(Enter, t!("hint-done")), (NewLine, t!("hint-new-line")), (ScrollDown, t!("hint-scroll"))],
        _ if app.is_in_line() => vec![(Enter, wording::enter(&app.session.enter_action())), (Back, t!("hint-back"))],
        (None, file) => {
            let enter = if app.has_note_at_cursor() {
                t!("hint-change-note")
            } else if file.is_some() && app.session.round().takes_notes() {
                t!("hint-note")
            } else {
                t!("hint-back")
            };
            let undo = app.session.can_undo().then_some((Edit(TextEdit::Undo), t!("hint-undo")));
            let moves = [
                (RemoveNote, t!("hint-remove")),
                (RangeDown, t!("hint-range")),
                (NextHunk, t!("hint-hunk")),
                (NextFile, t!("hint-file")),
                (NextNote, t!("hint-note")),
            ];
            [(Enter, enter)]
                .into_iter()
                .chain(undo)
                .chain(moves)
                .chain([(Back, t!("hint-back")), (Find, t!("hint-search")), (ScrollDown, t!("hint-page"))])
                .collect()
        }
    }
}

/// The keys besides Enter.
fn in_form(app: &App, enter: &EnterAction, view: &View) -> Vec<(Action, &'static str)> {
    use Action::*;
    let leave = leave_hint(app);
    match (app.session.dialog(), app.at(), app.session.cursor().stop) {
        (Some(Dialog::Explain), ..) => vec![(Back, t!("hint-back")), (NewLine, t!("hint-new-line"))],
        (Some(Dialog::Cancel), _, Stop::Keep) if app.session.outlasts_form() => Vec::new(),
        (Some(Dialog::Cancel), _, Stop::Keep) => vec![(Cancel, t!("hint-cancel"))],
        (Some(Dialog::Cancel), ..) => vec![(Back, t!("hint-keep-answering"))],
        (None, None, Stop::RoundNote) => {
            vec![(Send, t!("hint-send")), (NewLine, t!("hint-new-line")), (Editor, t!("hint-editor"))]
        }
        (None, None, Stop::Send) => vec![(Previous, t!("hint-back")), (Read, t!("hint-read-all")), (Back, leave)],
        (None, None, Stop::Answer(_)) => vec![(Send, t!("hint-send")), (Read, t!("hint-read-all")), (Back, leave)],
        (None, None, Stop::Image(_)) => vec![(Send, t!("hint-send")), (PasteImage, t!("hint-paste-image"))],
        (None, None, _) => vec![(Send, t!("hint-send")), (Previous, t!("hint-back"))],
        (None, Some(at), Stop::Row(_)) => on_table_row(app, at, view),
        (None, Some(at), _) => on_question(app, at, enter, view),
    }
}

/// What Esc does once there is no field to leave.
fn leave_hint(app: &App) -> &'static str {
    if app.session.outlasts_form() { t!("hint-leave-waiting") } else { t!("hint-cancel") }
}

fn on_table_row(app: &App, at: QuestionIndex, view: &View) -> Vec<(Action, &'static str)> {
    use Action::*;
    let Some((_, table)) = app.session.table(at) else { return Vec::new() };
    if app.is_in_field() {
        return vec![(NewLine, t!("hint-new-line")), (Editor, t!("hint-editor"))];
    }
    let hints = [
        (Right, t!("hint-choose"), !table.is_numbered()),
        (Read, t!("hint-review-lines"), app.shows_file()),
        (SelectAll, t!("hint-same-for-rest"), app.session.last_pick(at).is_some()),
        (Recommend, t!("hint-all-recommended"), view.columns.has_recommendation),
        (Next, if app.draft().asked_after(at).is_none() { t!("hint-review") } else { t!("hint-next") }, true),
        (Jump, t!("hint-jump"), true),
        (OptionNote, t!("hint-note"), true),
        (Explain, t!("hint-explain"), true),
        (Back, leave_hint(app), !app.is_in_line()),
    ];
    hints.into_iter().filter_map(|(action, what, wanted)| wanted.then_some((action, what))).collect()
}

fn on_question(app: &App, at: QuestionIndex, enter: &EnterAction, view: &View) -> Vec<(Action, &'static str)> {
    use Action::*;
    let (question, cursor, list) = (&app.form[at], app.session.cursor(), app.session.list(at));
    let (row, is_last, is_alone) = (cursor.stop, app.draft().asked_after(at).is_none(), app.form.questions.len() == 1);
    let (has_answer, has_line) = (app.draft().entry(at).has_answer(), !app.session.text(Slot::Line(at)).is_empty());
    let recommends = view.columns.has_recommendation && !is_alone && !has_answer;
    let tree = list.filter(|list| list.shows_tree() && !cursor.is_editing && matches!(row, Stop::Option(_)));
    let node = tree.zip(app.previewed()).filter(|(list, at)| list.options().has_children(*at));
    let is_open = node.map(|(list, at)| list.is_open(at));
    let closes = (!app.is_typing() || app.session.is_at_empty_answer()) && !has_line;
    let enter_stays = matches!(enter, EnterAction::Tick(_) | EnterAction::Rank(_) | EnterAction::NewLine);
    let is_pending = app.session.line(at).is_none_or(|line| line.is_pending());
    let hints = [
        (Read, t!("hint-review-lines"), app.shows_file()),
        (MoveUp, t!("hint-move-up"), true),
        (
            Toggle,
            t!("hint-toggle"),
            matches!(question.picking(), Picking::Several | Picking::InOrder)
                && !list.is_some_and(OptionList::is_numbered),
        ),
        (Send, t!("hint-send"), is_alone && enter_stays),
        (ScrollDown, t!("hint-next-month"), row == Stop::Calendar),
        (Down, t!("hint-calendar"), row == Stop::Text && app.days[at].is_some()),
        (Right, t!("hint-unfold"), is_open == Some(false)),
        (Left, t!("hint-fold"), is_open == Some(true)),
        (Next, if is_last { t!("hint-review") } else { t!("hint-next") }, app.form.questions.len() > 1),
        (Explain, t!("hint-explain"), view.hides_explain_row && row != Stop::Explain && !app.is_typing()),
        (Back, t!("hint-leave-waiting"), closes && app.session.outlasts_form()),
        (Recommend, t!("hint-all-recommended"), recommends),
        (
            NewLine,
            t!("hint-new-line"),
            *enter != EnterAction::NewLine && app.is_in_field() && (row == Stop::Note || list.is_some()),
        ),
        (SelectAll, t!("hint-all"), true),
        (Send, t!("hint-send"), !is_alone && has_answer),
        (Back, t!("hint-clear"), has_line && is_pending && !app.is_in_field()),
        (Back, t!("hint-back"), app.is_in_field() && (list.is_some() || row != Stop::Text)),
        (Back, t!("hint-cancel"), closes && !app.session.outlasts_form()),
        (NextRound, t!("hint-next-round"), true),
        (Later, t!("hint-later"), true),
        (Collapse, t!("hint-transcript"), app.is_borrowed),
        (Editor, t!("hint-editor"), app.is_in_field()),
        (Explain, t!("hint-explain"), row != Stop::Explain && (!view.hides_explain_row || app.is_typing())),
        (PasteImage, t!("hint-paste-image"), true),
        (Next, t!("hint-review"), app.form.questions.len() == 1),
        (Note, t!("hint-note"), row != Stop::Note && app.shows_filter()),
        (OptionNote, t!("hint-option-note"), !cursor.is_editing),
        (Collapse, t!("hint-collapse"), !app.is_borrowed),
    ];
    hints.into_iter().filter_map(|(action, what, wanted)| wanted.then_some((action, what))).collect()
}
