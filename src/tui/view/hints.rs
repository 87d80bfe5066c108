//! The hint line: the keys that matter where the cursor is, named by the key map, as many as fit whole.

use super::Drawing;
use super::text::{self, muted, span};
use crate::source::Status;
use crate::tui::keymap::Action;
use crate::tui::state::{App, Overlay, Page, Row};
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
        let short_list = app.focus().filter(|page| !page.filters() && !page.list.editing && page.options().len() > 1);
        let digits = short_list
            .map(|page| hint(format!("1-{}", page.options().len()), if page.is_multi() { "toggle" } else { "pick" }));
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
    match (&app.overlay, app.page()) {
        _ if !app.offered_paths().is_empty() => vec![(Next, "complete"), (Down, "choose"), (Back, "dismiss")],
        (Some(Overlay::ClosingNotice), _) => vec![(Enter, "copy"), (Back, "close"), (Down, "scroll")],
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
        (None, Some(page)) => on_question(app, page, has_recommendation),
    }
}

fn on_question(app: &App, page: &Page, has_recommendation: bool) -> Vec<(Action, &'static str)> {
    use Action::*;
    let row = page.list.current();
    let is_last = app.draft().asked().next_back() == app.at;
    let sends = is_last && app.sitting.skips_review();
    let go_on = if sends { "send" } else { "go on" };
    let has_answer = app.at.is_some_and(|at| app.draft().entry(at).has_answer());
    let enter = match row {
        Row::Option(_) if page.list.editing => "done",
        Row::Option(_) if page.is_multi() => "toggle",
        Row::Option(_) | Row::Calendar => "pick",
        Row::Status if matches!(page.status(), Some(Status::Failed(_))) => "retry",
        Row::Text if page.is_textarea() => "new line",
        Row::Text | Row::Note | Row::Continue if has_answer => go_on,
        Row::Text | Row::Note => "done",
        _ => "choose",
    };
    let is_digit_list = !page.filters() && page.highlighted().is_some() && !page.list.editing;
    let recommends = has_recommendation && app.form.questions.len() > 1 && !has_answer;
    let node = page.highlighted().filter(|at| page.folds() && !page.list.editing && page.options().has_children(*at));
    let hints = [
        (Enter, enter, !is_digit_list),
        (Send, "send", sends && (page.is_multi() || page.is_textarea())),
        (ScrollDown, "next month", row == Row::Calendar),
        (Down, "calendar", row == Row::Text && page.day.is_some()),
        (Right, "unfold", node.is_some_and(|node| !page.is_open(node))),
        (Left, "fold", node.is_some_and(|node| page.is_open(node))),
        (Next, if is_last { "review" } else { "next" }, app.form.questions.len() > 1),
        (Recommend, "all recommended", recommends),
        (NewLine, "new line", enter != "new line" && (row == Row::Note || !page.options().is_empty())),
        (SelectAll, "all", true),
        (Send, "send", !sends && has_answer),
        (Back, "clear", page.is_filtered() && !app.is_in_field()),
        (Back, "back", app.is_in_field() && page.list.cursor > 0),
        (Back, "cancel", !app.is_typing()),
        (Editor, "editor", app.is_in_field()),
        (Next, "review", app.form.questions.len() == 1),
        (Note, "note", row != Row::Note && page.filters()),
        (OptionNote, "option note", !page.list.editing),
        (Collapse, "collapse", true),
    ];
    hints.into_iter().filter_map(|(action, what, wanted)| wanted.then_some((action, what))).collect()
}
