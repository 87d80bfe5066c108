//! The hint line: the keys that matter where the cursor is, named by the key map, as many as fit whole.

use super::text::{self, blank, muted, span};
use super::{Drawing, View};
use crate::form::QuestionIndex;
use crate::session::{OptionList, Slot};
use crate::source::Status;
use crate::tui::keymap::Action;
use crate::tui::state::{App, Overlay, Row, calendar};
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
        let numbered =
            app.focused_options().filter(|list| list.is_numbered() && list.options().len() > 1 && !app.is_typing());
        if let Some((list, at)) = numbered.zip(app.at) {
            let digits = format!("1-{}", list.options().len());
            let what = match &app.form[at] {
                question if question.is_rank() => "rank",
                question if question.is_multi() => "toggle",
                _ => pick(app, at),
            };
            match hints.first_mut().filter(|(_, same)| *same == what) {
                Some((key, _)) => *key = format!("{digits}/{key}"),
                None => hints.insert(0, (digits, what)),
            }
        }
        if let Some((table, _)) =
            app.table_row().and_then(|(at, _)| app.session.table(at)).filter(|(_, it)| it.is_numbered())
        {
            hints.splice(..0, (!app.is_typing()).then(|| (format!("1-{}", table.options.len()), "answer")));
        }
        let has_images = app.overlay.is_none() && !app.session.round().files().images.is_empty();
        hints.splice(..0, named((Action::Browser, "see images")).filter(|_| has_images));
        hints.splice(..0, named((Action::Read, "more")).filter(|_| self.hides_text));
        let mut help = named((Action::Help, "keys")).filter(|_| app.overlay.is_none());
        if app.typeahead.is_inert() {
            (hints, help) = (vec![("tab".into(), "start answering")], None);
        }

        let gap = if self.width < ROOMY { 2 } else { 3 };
        let drawn = |(key, what): (String, &str)| vec![span(key, Role::Text), muted(format!(" {what}")), blank(gap)];
        let help = help.map(drawn).unwrap_or_default();
        // The last hint's trailing blanks may hang over the edge.
        let room = (self.width + gap).saturating_sub(text::width(&help));
        let mut line = Vec::new();
        for hint in hints.into_iter().map(drawn) {
            if text::width(&line) + text::width(&hint) <= room {
                line.extend(hint);
            }
        }
        self.lines.push([line, help].concat());
    }
}

/// What picking an option of a single choice does.
fn pick(app: &App, at: QuestionIndex) -> &'static str {
    let is_sure = app.options().zip(app.pages[at].highlighted()).is_none_or(|(list, at)| list.is_sure_at(at));
    if app.session.would_send_from(at) && is_sure { "pick and send" } else { "pick" }
}

/// The most useful first.
fn wanted(drawing: &Drawing) -> Vec<(Action, &'static str)> {
    use Action::*;
    let app = &*drawing.app;
    let scrolls = drawing.metrics.scroll_limit > 0;
    let scrolling = [(Down, "scroll"), (ScrollDown, "page")].into_iter().filter(|_| scrolls);
    let row = app.list().current();
    let leave = leave_hint(app);
    match (&app.overlay, app.at) {
        _ if !app.offered_paths().is_empty() => vec![(Next, "complete"), (Down, "choose"), (Back, "dismiss")],
        (Some(Overlay::Closing(_)), _) => [(Enter, "copy"), (Back, "close")].into_iter().chain(scrolling).collect(),
        _ if app.is_searching() => vec![(Enter, "done"), (Down, "next"), (Up, "previous"), (Back, "clear")],
        _ if app.search.is_some() => {
            [(FindNext, "next"), (FindPrevious, "previous"), (Back, "clear")].into_iter().chain(scrolling).collect()
        }
        (Some(Overlay::Reader | Overlay::Collapsed), _) => {
            [(Back, "back"), (Find, "search")].into_iter().chain(scrolling).collect()
        }
        (Some(Overlay::Browser), _) => vec![(Enter, "bring it back here")],
        (Some(Overlay::Explain(_)), _) => vec![(Enter, "ask"), (Back, "back"), (NewLine, "new line")],
        (Some(Overlay::Help(_)), _) => vec![(Enter, "do it"), (Back, "back")],
        (Some(Overlay::Cancel(_)), _) if row == Row::Keep && app.session.outlasts_form() => {
            vec![(Enter, "keep answering")]
        }
        (Some(Overlay::Cancel(_)), _) if row == Row::Later => vec![(Enter, "later"), (Back, "keep answering")],
        (Some(Overlay::Cancel(_)), _) if row == Row::Keep => vec![(Enter, "keep answering"), (Cancel, "cancel")],
        (Some(Overlay::Cancel(_)), _) => vec![(Enter, "cancel"), (Back, "keep answering")],
        (None, None) => match row {
            Row::RoundNote => vec![(Enter, "done"), (Send, "send"), (NewLine, "new line"), (Editor, "editor")],
            Row::Send => vec![(Enter, "send"), (Previous, "back"), (Read, "read all"), (Back, leave)],
            Row::Answer(_) => vec![(Enter, "change"), (Send, "send"), (Read, "read all"), (Back, leave)],
            Row::Image(_) => vec![(Enter, "remove"), (Send, "send"), (PasteImage, "paste image")],
            _ => vec![(Enter, "choose"), (Send, "send"), (Previous, "back")],
        },
        (None, Some(at)) if app.table_row().is_some() => on_table_row(app, at, drawing.view),
        (None, Some(at)) => on_question(app, at, drawing.view),
    }
}

/// What Esc does once there is no field to leave.
fn leave_hint(app: &App) -> &'static str {
    if app.session.outlasts_form() { "leave waiting" } else { "cancel" }
}

fn on_table_row(app: &App, at: QuestionIndex, view: &View) -> Vec<(Action, &'static str)> {
    use Action::*;
    let Some((_, table)) = app.session.table(at) else { return Vec::new() };
    if app.is_in_field() {
        return vec![
            (Enter, if table.named().is_some() { "pick" } else { "next row" }),
            (NewLine, "new line"),
            (Editor, "editor"),
        ];
    }
    let hints = [
        (Right, "choose", !table.is_numbered()),
        (Enter, "pick", !table.is_numbered()),
        (SelectAll, "same for the rest", table.last_pick().is_some()),
        (Recommend, "all recommended", view.columns.has_recommendation),
        (Next, if app.draft().asked_after(at).is_none() { "review" } else { "next" }, true),
        (Jump, "jump", true),
        (OptionNote, "note", true),
        (Explain, "explain", true),
        (Back, leave_hint(app), true),
    ];
    hints.into_iter().filter_map(|(action, what, wanted)| wanted.then_some((action, what))).collect()
}

/// What Enter does at the question. Nothing, if that is nothing.
fn enter_hint(app: &App, at: QuestionIndex) -> Option<&'static str> {
    let (session, page, is_multi) = (&app.session, &app.pages[at], app.form[at].is_multi());
    let go_on = if session.would_send_from(at) && app.draft().entry(at).has_answer() { "send" } else { "go on" };
    let tick = if app.form[at].is_rank() { "rank" } else { "tick" };
    Some(match (page.list.current(), app.option_under_cursor()) {
        (Row::Explain, _) => "choose",
        _ if app.lists_rows() => "take these rows",
        _ if app.named_option().is_some() && is_multi => tick,
        _ if app.named_option().is_some() => pick(app, at),
        (Row::Option(_), _) if page.list.editing => "done",
        (_, Some((_, option))) if !session.enter_picks(at, option) => go_on,
        (Row::Option(_), _) if is_multi => tick,
        (Row::Calendar, _) if calendar::rules(&app.form[at])?.0.has_time() => "pick",
        (Row::Option(_) | Row::Calendar, _) => pick(app, at),
        (Row::Status, _) => match session.list(at)?.status()? {
            Status::Failed(_) => "retry",
            Status::Loading => return None,
            _ => "load more",
        },
        (Row::UseFilter, _) if !session.takes_text(at) || session.list(at)?.incomplete().is_some() => return None,
        (Row::UseFilter, _) if session.would_send_from(at) && !is_multi => "send this text",
        (Row::UseFilter, _) => "use this text",
        (Row::Text, _) if app.form[at].is_textarea() => "new line",
        (Row::Continue, _) => go_on,
        (Row::Text | Row::Note, _) if app.draft().entry(at).has_answer() => go_on,
        (Row::Text, _) if app.options().is_none() => return None,
        (Row::Text | Row::Note, _) => "done",
        _ => "choose",
    })
}

fn on_question(app: &App, at: QuestionIndex, view: &View) -> Vec<(Action, &'static str)> {
    use Action::*;
    let (question, page, list) = (&app.form[at], &app.pages[at], app.session.list(at));
    let row = page.list.current();
    let (is_last, sends) = (app.draft().asked_after(at).is_none(), app.session.would_send_from(at));
    let has_answer = app.draft().entry(at).has_answer();
    let enter = enter_hint(app, at).unwrap_or_default();
    let recommends = view.columns.has_recommendation && app.form.questions.len() > 1 && !has_answer;
    let tree = list.filter(|list| list.shows_tree() && !page.list.editing);
    let node = tree.zip(page.highlighted()).filter(|(list, at)| list.options().has_children(*at));
    let is_open = node.map(|(list, at)| list.is_open(at));
    let closes = !app.is_typing() || app.is_at_empty_answer();
    let hints = [
        (Enter, enter, !enter.is_empty()),
        (MoveUp, "move up", true),
        (Toggle, "toggle", question.is_multi() && !list.is_some_and(OptionList::is_numbered)),
        (Send, "send", sends && enter != "send" && (question.is_multi() || question.is_textarea())),
        (ScrollDown, "next month", row == Row::Calendar),
        (Down, "calendar", row == Row::Text && page.day.is_some()),
        (Right, "unfold", is_open == Some(false)),
        (Left, "fold", is_open == Some(true)),
        (Next, if is_last { "review" } else { "next" }, app.form.questions.len() > 1),
        (Explain, "explain", view.hides_explain_row && row != Row::Explain && !app.is_typing()),
        (Back, "leave waiting", closes && app.session.outlasts_form() && app.session.text(Slot::Filter(at)).is_empty()),
        (Recommend, "all recommended", recommends),
        (NewLine, "new line", enter != "new line" && (row == Row::Note || list.is_some())),
        (SelectAll, "all", true),
        (Send, "send", !sends && has_answer),
        (Back, "clear", !app.session.text(Slot::Filter(at)).is_empty() && !app.is_in_field()),
        (Back, "back", app.is_in_field() && page.list.cursor > 0),
        (Back, "cancel", closes && !app.session.outlasts_form()),
        (NextRound, "next round", true),
        (Later, "later", true),
        (Collapse, "transcript", app.message.is_some()),
        (Editor, "editor", app.is_in_field()),
        (Explain, "explain", row != Row::Explain && (!view.hides_explain_row || app.is_typing())),
        (PasteImage, "paste image", true),
        (Next, "review", app.form.questions.len() == 1),
        (Note, "note", row != Row::Note && app.shows_filter()),
        (OptionNote, "option note", !page.list.editing),
        (Collapse, "collapse", app.message.is_none()),
    ];
    hints.into_iter().filter_map(|(action, what, wanted)| wanted.then_some((action, what))).collect()
}
