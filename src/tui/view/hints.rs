//! The hint line: the keys that matter where the cursor is, named by the key map, as many as fit whole.

use super::Drawing;
use super::text::{self, muted, span};
use crate::form::{Question, QuestionIndex};
use crate::session::{OptionList, Slot};
use crate::source::Status;
use crate::tui::keymap::Action;
use crate::tui::state::{App, Overlay, Row};
use crate::tui::theme::Role;

/// " · ctrl+f", if a key does this now.
pub fn beside(app: &App, action: Action) -> String {
    app.key_for(action).map(|key| format!(" · {key}")).unwrap_or_default()
}

impl Drawing<'_> {
    pub(super) fn hints(&mut self) {
        let app = &*self.app;
        let hint = |key: String, what: &str| vec![span(key, Role::Text), muted(format!(" {what}   "))];
        let named = |(action, what): (Action, &str)| app.key_for(action).map(|key| hint(key.to_string(), what));
        if app.typeahead.is_inert() {
            return self.lines.push(hint("tab".into(), "start answering"));
        }
        let is_multi = app.question().is_some_and(Question::is_multi);
        let numbered =
            app.focused_options().filter(|list| list.is_numbered() && list.options().len() > 1 && !app.is_typing());
        let digits =
            numbered.map(|list| hint(format!("1-{}", list.options().len()), if is_multi { "toggle" } else { "pick" }));
        let help = named((Action::Help, "keys")).filter(|_| app.overlay.is_none()).unwrap_or_default();
        // The last hint's trailing blanks may hang over the edge.
        let room = (self.width + 3).saturating_sub(text::width(&help));
        let mut line = named((Action::Read, "more")).filter(|_| self.hides_text).unwrap_or_default();
        for hint in
            digits.into_iter().chain(wanted(app, self.view.columns.has_recommendation).into_iter().filter_map(named))
        {
            if text::width(&line) + text::width(&hint) <= room {
                line.extend(hint);
            }
        }
        self.lines.push([line, help].concat());
    }
}

/// The most useful first.
fn wanted(app: &App, has_recommendation: bool) -> Vec<(Action, &'static str)> {
    use Action::*;
    let row = app.list().current();
    match (&app.overlay, app.at) {
        _ if !app.offered_paths().is_empty() => vec![(Next, "complete"), (Down, "choose"), (Back, "dismiss")],
        (Some(Overlay::Closing(_)), _) => vec![(Enter, "copy"), (Back, "close"), (Down, "scroll")],
        (Some(Overlay::Reader | Overlay::Collapsed), _) => vec![(Back, "back"), (Down, "scroll"), (ScrollDown, "page")],
        (Some(Overlay::Help(_)), _) => vec![(Enter, "do it"), (Back, "back")],
        (Some(Overlay::Cancel(_)), _) if row == Row::Keep => vec![(Enter, "keep answering"), (Cancel, "cancel")],
        (Some(Overlay::Cancel(_)), _) => vec![(Enter, "cancel"), (Back, "keep answering")],
        (None, None) => match row {
            Row::RoundNote => vec![(Enter, "done"), (Send, "send"), (NewLine, "new line"), (Editor, "editor")],
            Row::Send => vec![(Enter, "send"), (Previous, "back"), (Read, "read all"), (Back, "cancel")],
            Row::Answer(_) => vec![(Enter, "change"), (Send, "send"), (Read, "read all"), (Back, "cancel")],
            _ => vec![(Enter, "choose"), (Send, "send"), (Previous, "back")],
        },
        (None, Some(at)) => on_question(app, at, has_recommendation),
    }
}

/// What Enter does at the question. Nothing, if that is nothing.
fn enter_hint(app: &App, at: QuestionIndex) -> Option<&'static str> {
    let (session, page, is_multi) = (&app.session, &app.pages[at], app.form[at].is_multi());
    let go_on = if session.would_send_from(at) && app.draft().entry(at).has_answer() { "send" } else { "go on" };
    Some(match (page.list.current(), app.option_under_cursor()) {
        _ if app.named_option().is_some() => {
            if is_multi {
                "tick"
            } else {
                "pick"
            }
        }
        (Row::Option(_), _) if page.list.editing => "done",
        (_, Some((_, option))) if !session.enter_picks(at, option) => go_on,
        (Row::Option(_), _) if is_multi => "tick",
        (Row::Option(_) | Row::Calendar, _) => "pick",
        (Row::Status, _) => match session.list(at)?.status()? {
            Status::Failed(_) => "retry",
            Status::Loading => return None,
            _ => "load more",
        },
        (Row::UseFilter, _) if !session.takes_text(at) || session.list(at)?.incomplete().is_some() => return None,
        (Row::UseFilter, _) => "use this text",
        (Row::Text, _) if app.form[at].is_textarea() => "new line",
        (Row::Continue, _) => go_on,
        (Row::Text | Row::Note, _) if app.draft().entry(at).has_answer() => go_on,
        (Row::Text, _) if app.options().is_none() => return None,
        (Row::Text | Row::Note, _) => "done",
        _ => "choose",
    })
}

fn on_question(app: &App, at: QuestionIndex, has_recommendation: bool) -> Vec<(Action, &'static str)> {
    use Action::*;
    let (question, page, list) = (&app.form[at], &app.pages[at], app.session.list(at));
    let row = page.list.current();
    let (is_last, sends) = (app.draft().asked_after(at).is_none(), app.session.would_send_from(at));
    let has_answer = app.draft().entry(at).has_answer();
    let enter = enter_hint(app, at).unwrap_or_default();
    let recommends = has_recommendation && app.form.questions.len() > 1 && !has_answer;
    let tree = list.filter(|list| list.shows_tree() && !page.list.editing);
    let node = tree.zip(page.highlighted()).filter(|(list, at)| list.options().has_children(*at));
    let is_open = node.map(|(list, at)| list.is_open(at));
    let hints = [
        (Enter, enter, !enter.is_empty()),
        (Toggle, "toggle", question.is_multi() && !list.is_some_and(OptionList::is_numbered)),
        (Send, "send", sends && enter != "send" && (question.is_multi() || question.is_textarea())),
        (ScrollDown, "next month", row == Row::Calendar),
        (Down, "calendar", row == Row::Text && page.day.is_some()),
        (Right, "unfold", is_open == Some(false)),
        (Left, "fold", is_open == Some(true)),
        (Next, if is_last { "review" } else { "next" }, app.form.questions.len() > 1),
        (Recommend, "all recommended", recommends),
        (NewLine, "new line", enter != "new line" && (row == Row::Note || list.is_some())),
        (SelectAll, "all", true),
        (Send, "send", !sends && has_answer),
        (Back, "clear", !app.session.text(Slot::Filter(at)).is_empty() && !app.is_in_field()),
        (Back, "back", app.is_in_field() && page.list.cursor > 0),
        (Back, "cancel", !app.is_typing()),
        (Editor, "editor", app.is_in_field()),
        (Next, "review", app.form.questions.len() == 1),
        (Note, "note", row != Row::Note && app.shows_filter()),
        (OptionNote, "option note", !page.list.editing),
        (Collapse, "collapse", true),
    ];
    hints.into_iter().filter_map(|(action, what, wanted)| wanted.then_some((action, what))).collect()
}
