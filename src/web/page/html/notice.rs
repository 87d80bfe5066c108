//! What the page says about the round as a whole: that it is over and how, or that something needs attention.

use maud::{Markup, html};

use crate::form::shortened;
use crate::markup;
use crate::session::{Cause, Ending, Guard, Session, review, wording};

pub fn notices(session: &Session) -> Vec<Markup> {
    if let Some(ending) = session.ending() {
        let stray = stray(session).map(|stray| html! { .notice { (stray) } });
        return std::iter::once(ended(session, ending)).chain(stray).collect();
    }
    let abandoned = session.is_abandoned().then(|| {
        html! { .notice {
            h2 { (t!("agent-has-stopped-waiting")) }
            p { (wording::if_sent(session.round())) }
        } }
    });
    let correction = session.correction().map(|words| html! { p.notice.neutral { (words) } });
    let storage = session.round().storage_problem().map(|problem| html! { p.notice.hint { (problem) } });
    let inert = (session.guard() == Guard::Inert).then(|| inert(session));
    [inert, correction, abandoned, offer(session), storage].into_iter().flatten().collect()
}

fn offer(session: &Session) -> Option<Markup> {
    let earlier = session.offer()?;
    Some(html! { .notice {
        h2 { (session.offer_in_words()) }
        details { summary { (t!("see-that-draft")) } pre.answers { (review::unsent_in_words(earlier)) } }
        .buttons { button data-do="restore" { (t!("restore-it")) } button data-do="dismiss" { (t!("start-afresh")) } }
    } })
}

fn ended(session: &Session, ending: &Ending) -> Markup {
    let words = ending.notice();
    let to_copy = Some(words.text.as_str()).filter(|text| !text.is_empty());
    match &ending.cause {
        Cause::Here(outcome, delivery) if outcome.was_sent() && delivery.is_under_way() => html! { .notice.good {
            h2 { (words.title) }
            p { (words.message) @if to_copy.is_none() { " " (t!("you-can-close-tab")) } }
            @if let Some(text) = to_copy { (copy(text)) }
            (answer_rows(review::rows(Some(session.form()), outcome), &review::closing_lines(outcome)))
        } },
        Cause::Here(outcome, _) if !outcome.was_sent() => html! { .notice.neutral {
            h2 { (words.title) }
            p { (words.message) " " (t!("you-can-close-tab")) }
            @for line in review::closing_lines(outcome) { p.plain { (line) } }
        } },
        _ => notice(words.title, &words.message, to_copy),
    }
}

/// A row for each question, as on Review.
pub fn answer_rows(rows: impl IntoIterator<Item = review::AnswerRow>, closing_lines: &[String]) -> Markup {
    html! { .sent-answers {
        dl dir="auto" { @for row in rows {
            dt { (markup::plain_html(&shortened(&row.title, 200))) }
            dd.plain {
                (markup::plain_html(&row.answer))
                @if let Some(mark) = row.mark() { @if !row.answer.is_empty() { " " } span.muted { (mark) } }
                @for (about, note) in row.all_notes() { div { span.muted { (about) ": " } (markup::plain_html(note)) } }
            }
        } }
        @for line in closing_lines { .plain { (markup::plain_html(line)) } }
    } }
}

/// Heads a form that is over and whose answers stay here, so that it cannot be taken for what the agent got.
pub fn unsent(session: &Session) -> Option<Markup> {
    let was_sent = matches!(&session.ending()?.cause, Cause::Here(outcome, _) if outcome.was_sent());
    (!was_sent).then(|| html! { h2 { (t!("nothing-below-was-sent-from-this-page")) } })
}

fn notice(title: &str, detail: &str, to_copy: Option<&str>) -> Markup {
    html! { .notice { h2 { (title) } p { (detail) } @if let Some(text) = to_copy { (copy(text)) } } }
}

/// The script shows this one and fills it in, since by then the server cannot.
pub fn lost() -> Markup {
    html! { #lost.notice role="alert" hidden {
        h2 { (t!("connection-to-agent-is-lost")) }
        p { (t!("page-keeps-trying")) }
        (copy(""))
    } }
}

fn inert(session: &Session) -> Markup {
    html! { .notice {
        h2 { (t!("this-page-opened-while-you-were-typing")) }
        p { (t!("nothing-has-been-answered")) }
        @if let Some(stray) = stray(session) { (stray) }
    } }
}

/// What was typed and set aside.
pub fn stray(session: &Session) -> Option<Markup> {
    let text = Some(session.stray()).filter(|text| !text.trim().is_empty())?;
    Some(html! { .stray { span.hint { (t!("typed-before-form-was-ready")) } " " span.plain { (text) } } })
}

/// The script shows this one if the form ends before the server has had every change.
pub fn late() -> Markup {
    html! { #late.notice role="alert" hidden { h2 { (t!("these-changes-came-too-late")) } (copy("")) } }
}

fn copy(text: &str) -> Markup {
    html! {
        textarea.long readonly aria-label=(t!("your-answers")) { (text) }
        .buttons { button.copy { (t!("copy-answers")) } }
    }
}
