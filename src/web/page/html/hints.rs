//! The bar's line of keys. It follows the cursor, and starts with what Enter will do.

use maud::{Markup, html};

use super::question::has_previews;
use crate::form::{Picking, QuestionIndex};
use crate::session::{Line, Session, Slot, Stop, wording};

pub fn hint(keys: &[&str], does: &str) -> Markup {
    html! { span { @for key in keys { kbd { (key) } " " } (does) } }
}

/// Those that do not fit are dropped from the end.
pub fn hints(session: &Session) -> Vec<Markup> {
    let others = match (session.caret().filter(|_| session.is_typing()), session.question(), session.cursor().stop) {
        (Some(Slot::Line(question)), ..) => in_line(session, question),
        (Some(_), Some(question), Stop::Text) if session.form()[question].is_textarea() => {
            vec![hint(&["Tab"], t!("hint-leave-field"))]
        }
        (Some(_), ..) => vec![hint(&["Shift Enter"], t!("hint-new-line"))],
        (None, Some(question), Stop::Option(_) | Stop::Row(_)) => at_options(session, question),
        (None, ..) => vec![hint(&["↑", "↓"], t!("hint-move"))],
    };
    std::iter::once(hint(&["Enter"], wording::enter(&session.enter_action()))).chain(others).collect()
}

fn in_line(session: &Session, question: QuestionIndex) -> Vec<Markup> {
    let line = session.line(question);
    let arrows = if line.is_some_and(Line::is_in_doubt) { t!("hint-take-reading") } else { t!("hint-move") };
    let clears = line.is_none_or(Line::is_pending).then(|| hint(&["Esc"], t!("hint-clear")));
    std::iter::once(hint(&["↓", "↑"], arrows)).chain(clears).collect()
}

fn at_options(session: &Session, question: QuestionIndex) -> Vec<Markup> {
    let (list, table) = (session.list(question), session.table(question));
    let numbered = list.filter(|list| list.is_numbered()).map(|list| list.options().len());
    let numbered = numbered.or(table.filter(|(_, state)| state.is_numbered()).map(|(table, _)| table.options.len()));
    let digits = |does| numbered.map(|count| hint(&[&format!("1–{count}")], does));
    let typing = match list {
        Some(list) if list.is_long() => Some(hint(&[], t!("type-to-filter"))),
        _ => session.takes_text(question).then(|| hint(&[], t!("type-your-own-answer"))),
    };
    let moving = Some(hint(&["↑", "↓"], t!("hint-move")));
    let note = session.round().takes_notes().then(|| hint(&["Shift Enter"], t!("hint-note")));
    let hints = match session.form()[question].picking() {
        Picking::One => vec![digits(t!("hint-pick")), moving, typing, note],
        Picking::Several => {
            vec![digits(t!("hint-tick")), Some(hint(&["Space"], t!("hint-tick"))), moving, typing, note]
        }
        Picking::InOrder => vec![
            digits(t!("hint-rank")),
            Some(hint(&["Shift ↑", "↓"], t!("hint-move-it"))),
            Some(hint(&["→"], t!("hint-go-on"))),
        ],
        Picking::OnePerRow => vec![
            digits(t!("hint-answer-row")),
            table
                .filter(|(table, _)| table.has_recommendation())
                .map(|_| hint(&["Alt/⌃ R"], t!("hint-all-recommended"))),
            Some(hint(&["Alt/⌃ A"], t!("hint-same-for-rest"))),
            Some(hint(&["Alt/⌃ J"], t!("hint-jump"))),
            Some(hint(&[], t!("type-for-note"))),
        ],
        Picking::Nothing => Vec::new(),
    };
    let preview = list.filter(|list| has_previews(list.options())).map(|_| hint(&["PgDn"], t!("hint-scroll-preview")));
    hints.into_iter().flatten().chain(preview).collect()
}
