//! What each dialog says. A dialog has only a title, so everything that is to be read goes there.

use std::collections::HashSet;
use std::time::Instant;

use super::{Choice, Dialog, Dialogs, EXPLAIN, Host, Prompt, SideDialog};
use crate::form::{Kind, OptionIndex, Pick, Picking, QuestionIndex, one_line, shortened};
use crate::prompts::{describe, intents};
use crate::session::{self, Intent, Load, OptionList, Place, Side, Sight, Slot, Stop, Target, review, wording};
use crate::source::Status;

/// A longer title would push the rows of a dialog off a terminal, since pi does not scroll it.
const TITLE_LINES: usize = 5;
const TITLE_CHARACTERS: usize = 300;

pub(super) type Rows = Vec<(String, Choice)>;

/// A dialog before its title is put together.
enum Body {
    Menu(Rows),
    Text { prefill: String, placeholder: String, multiline: bool },
}

pub(super) fn run(label: &str, intents: impl Into<Vec<Intent>>) -> (String, Choice) {
    (label.to_owned(), Choice::Run(intents.into()))
}

pub(super) fn line_row(question: QuestionIndex) -> (String, Choice) {
    (t!("type-answer").into(), Choice::Open(SideDialog::Line(question)))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The label of a row that leads to a text, with the start of that text.
fn with(label: &str, text: &str) -> String {
    match text.trim() {
        "" => format!("{label}…"),
        text => format!("{label}: {}", shortened(&one_line(text), 60)),
    }
}

impl Dialogs {
    /// The dialog to show now.
    pub fn prompt(&mut self) -> Prompt {
        self.rows.clear();
        let list = self.question_on_show().and_then(|question| self.session.list(question));
        if list.is_some_and(|list| list.status() == Some(&Status::Loading)) {
            return Prompt { dialog: Dialog::Wait, brief: None };
        }
        let other = self.session.other_texts_here().find(|other| !self.shown_texts.contains(other));
        if let Some(other) = other.filter(|_| self.side_dialog.is_none() && self.session.dialog().is_none()) {
            self.shown_texts.push(other.clone());
            self.side_dialog = Some(SideDialog::OtherText);
        }
        let (parts, body) = match (self.side_dialog, self.session.dialog(), self.session.place()) {
            (Some(side_dialog), ..) => self.side_dialog(side_dialog),
            (None, Some(session::Dialog::Explain), _) => self.text_dialog(Slot::ToExplain),
            (None, Some(session::Dialog::Cancel), _) => self.cancel_dialog(),
            (None, None, Place::Question(question)) => self.question_dialog(question),
            (None, None, Place::Review) => {
                (describe::heading(&self.session, self.host.files()), Body::Menu(self.review_rows()))
            }
        };
        if self.side_dialog.is_none() && self.host == Host::Pi {
            self.session.input(Intent::Shown(Sight::default()), Instant::now());
        }
        let title = paragraphs(self.taken_as.clone().into_iter().chain(parts).chain(self.problem.clone()));
        let brief = self.brief(&title);
        let dialog = match body {
            Body::Menu(rows) => {
                self.rows = rows;
                Dialog::Select { title, options: self.rows.iter().map(|(label, _)| label.clone()).collect() }
            }
            // Only pi's editor can start from a text.
            Body::Text { prefill, multiline, .. } if multiline || !prefill.is_empty() => {
                Dialog::Editor { title, prefill }
            }
            Body::Text { placeholder, .. } => Dialog::Input { title, placeholder },
        };
        Prompt { dialog, brief }
    }

    fn brief(&self, title: &str) -> Option<String> {
        if title.lines().count() <= TITLE_LINES && title.chars().count() <= TITLE_CHARACTERS {
            return None;
        }
        let gist = match self.question_on_show() {
            Some(question) if self.session.table(question).is_some() => {
                describe::current_row(self.session(), question).remove(0)
            }
            Some(question) => review::without_markdown(&self.session().form()[question].text),
            None => title.lines().next()?.to_owned(),
        };
        let gist = t!("gist-more-above", gist = shortened(&gist, TITLE_CHARACTERS / 2));
        Some(paragraphs(self.taken_as.clone().into_iter().chain([gist]).chain(self.problem.clone())))
    }

    /// The question that the dialog asks, unless it asks for something beside the answer.
    pub fn question_on_show(&self) -> Option<QuestionIndex> {
        self.session.question().filter(|_| self.side_dialog.is_none() && self.session.dialog().is_none())
    }

    fn side_dialog(&self, side_dialog: SideDialog) -> (Vec<String>, Body) {
        let session = &self.session;
        let one_line = Body::Text { prefill: String::new(), placeholder: String::new(), multiline: false };
        let (title, body) = match side_dialog {
            SideDialog::Typeahead => {
                let how = t!("press-enter-on-empty-line");
                (format!("{}\n{how}", t!("question-waiting-summary", summary = session.form().summary())), one_line)
            }
            SideDialog::Offer => {
                let rows =
                    vec![run(t!("restore-it"), [Intent::Restore]), run(t!("start-afresh"), [Intent::DeclineRestore])];
                let earlier = session.offer().map(review::unsent_in_words).unwrap_or_default();
                (format!("{}:\n{earlier}", session.offer_in_words()), Body::Menu(rows))
            }
            SideDialog::OtherText => {
                let other = self.shown_texts.last().expect("the dialog was opened for one");
                let rows = vec![
                    run(t!("leave-it-aside"), []),
                    run(t!("take-it"), [Intent::TakeOtherText(other.clone())]),
                    run(t!("drop-it"), [Intent::DropOtherText(other.clone())]),
                ];
                (format!("{}\n{}", wording::other_text(session.draft(), other.slot), other.text), Body::Menu(rows))
            }
            SideDialog::QuestionToChange => (describe::review(session), Body::Menu(self.change_rows())),
            SideDialog::QuestionToNote => (describe::review(session), Body::Menu(self.note_rows())),
            SideDialog::Write(slot) => return self.text_dialog(slot),
            SideDialog::Line(question) => (self.title_for_line(question), one_line),
            SideDialog::OptionToNote(question) => {
                let row = |list: &OptionList, position: usize| {
                    let pick = list.options().pick(position);
                    self.writing_row(&describe::numbered(list, &pick), Slot::OptionNote(question, pick.index))
                };
                let rows = session
                    .list(question)
                    .map(|list| describe::listed(list).into_iter().map(|at| row(list, at)).collect());
                (t!("note-on-which-option").into(), Body::Menu(rows.unwrap_or_default()))
            }
            SideDialog::RowToAnswer(question) => (t!("which-row").into(), Body::Menu(self.rows_to_answer(question))),
        };
        (vec![title], body)
    }

    fn text_dialog(&self, slot: Slot) -> (Vec<String>, Body) {
        let multiline = matches!(slot, Slot::Note(_) | Slot::OptionNote(..) | Slot::RowNote(..) | Slot::RoundNote);
        let prefill = self.session.text(slot).into();
        (vec![self.title_for(slot)], Body::Text { prefill, placeholder: String::new(), multiline })
    }

    fn cancel_dialog(&self) -> (Vec<String>, Body) {
        if self.session.cursor().stop == Stop::Reason {
            return self.text_dialog(Slot::Reason);
        }
        let mut rows = vec![run(t!("keep-answering"), [Intent::Back]), run(t!("cancel-form"), [Intent::Cancel])];
        rows.extend(self.chat_row());
        (
            vec![format!("{} {}", t!("cancel-without-answering"), t!("none-of-your-answers-will-be-sent"))],
            Body::Menu(rows),
        )
    }

    /// The menu is gone while the line is typed, so the title repeats its options.
    fn title_for_line(&self, question: QuestionIndex) -> String {
        let session = &self.session;
        let positions = 0..session.form()[question].options().map_or(0, |options| options.len());
        let option = |position| match session.list(question) {
            Some(list) => describe::numbered(list, &list.options().pick(position)),
            None => describe::table_option(session, question, position),
        };
        let about = describe::current_row(session, question).into_iter().next();
        let about = about.unwrap_or_else(|| review::without_markdown(&session.form()[question].text));
        format!("{about}\n{}", positions.map(option).collect::<Vec<_>>().join(", "))
    }

    /// The two readings of a line that waits for one of them.
    pub(super) fn reading_rows(&self, question: QuestionIndex) -> Rows {
        let readings = describe::readings(&self.session).into_iter().flatten().zip([Side::First, Side::Second]);
        readings.map(|(words, side)| run(&t!("i-meant-words", words), [Intent::Read(question, side)])).collect()
    }

    fn title_for(&self, slot: Slot) -> String {
        let about = |what: &str, question| {
            format!("{what}: {}", review::without_markdown(&self.session().form()[question].text))
        };
        match slot {
            Slot::Text(question) => about(t!("your-own-answer"), question),
            Slot::Note(question) | Slot::LineNote(question, ..) => about(t!("your-note"), question),
            Slot::Line(question) => about(t!("search"), question),
            Slot::OptionNote(question, option) => {
                let pick = self.session().list(question).and_then(|list| list.pick(option));
                t!("your-note-on-label", label = pick.map(|pick| pick.shown_label().to_owned()).unwrap_or_default())
            }
            Slot::RowNote(question, row) => {
                t!(
                    "your-note-on-label",
                    label = self.session().form()[question].table().map_or("", |it| &it.rows[row].label)
                )
            }
            Slot::RoundNote => t!("your-note-on-whole-form").into(),
            Slot::Reason => t!("why-cancel-this-may-be-left-empty").into(),
            Slot::ToExplain => format!("{} {}", t!("ask-what-to-explain"), t!("this-may-be-left-empty")),
        }
    }

    pub(super) fn writing_row(&self, label: &str, slot: Slot) -> (String, Choice) {
        (with(label, self.session().text(slot)), Choice::Open(SideDialog::Write(slot)))
    }

    fn question_dialog(&self, index: QuestionIndex) -> (Vec<String>, Body) {
        let (session, form) = (self.session(), self.session().form());
        // While the call waits, its lead-in is the end of the host's transcript.
        let introduction = || describe::introduction(session, session.round().was_posted());
        let mut parts = if index == QuestionIndex::FIRST { introduction() } else { Vec::new() };
        parts.extend(describe::heading(session, self.host.files()));
        let body = match (&form[index].kind, session.list(index)) {
            (Kind::Rows(_), _) => {
                let (about_row, rows) = self.row_dialog(index);
                parts.extend(about_row);
                Body::Menu(rows)
            }
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Multi(..) | Kind::Rank(..), Some(list)) => {
                parts.extend(describe::list_state(list, session.draft().entry(index)));
                parts.extend(wording::option_count(list).filter(|_| list.remote().is_some()));
                let previewed = list.options().iter().filter(|option| option.has_preview());
                let is_unloaded = list.remote().is_none() && list.options().is_empty();
                parts.extend(is_unloaded.then(|| t!("no-option-can-be-loaded").into()));
                parts.extend(previewed.map(|it| {
                    format!(
                        "{}\n{}",
                        t!("preview-of-label", label = it.shown_label()),
                        describe::preview(session, &it.preview, &it.file, self.host.files())
                    )
                }));
                Body::Menu(self.choice_rows(index, list))
            }
            (Kind::Field(_), _) | (_, None) => {
                parts.push(t!("to-ask-for-explanation-type-command", command = EXPLAIN));
                Body::Text {
                    prefill: session.text(Slot::Text(index)).into(),
                    placeholder: form[index].placeholder.clone(),
                    multiline: form[index].is_textarea(),
                }
            }
        };
        parts.push(describe::pending_line(session));
        (parts, body)
    }

    fn choice_rows(&self, question: QuestionIndex, list: &OptionList) -> Rows {
        let (session, entry) = (&self.session, self.session.draft().entry(question));
        let mut rows = self.reading_rows(question);
        if list.awaits_consent() {
            let without = match session.takes_text(question) {
                true => Choice::Open(SideDialog::Write(Slot::Text(question))),
                false => Choice::Run(vec![intents::go_on()]),
            };
            rows.extend([(t!("no").into(), without), run(t!("yes-load-them"), intents::load(question))]);
        }
        let listed = describe::listed(list);
        let use_filter = (list.is_long() && entry.has_unread_line() && session.takes_text(question)).then(|| {
            let intents = [intents::focus(question, Stop::UseFilter), Intent::Enter];
            run(&with(t!("use-as-your-own-answer"), &entry.filter), intents)
        });
        // A menu starts on its first row, which must not be a loose match.
        let (before, after) = if list.best_match().is_none() { (use_filter, None) } else { (None, use_filter) };
        rows.extend(before);
        rows.extend(listed.iter().map(|&position| self.option_row(question, list, position)));
        // A pick stays in view when a search has taken it off the list.
        let shown: HashSet<_> = listed.iter().map(|&position| list.options()[position].index).collect();
        let untick = |pick: &Pick| {
            let others: Vec<OptionIndex> = entry.picks.keys().copied().filter(|other| *other != pick.index).collect();
            run(&format!("[x] {}", describe::numbered(list, pick)), [Intent::SetPicks(question, others)])
        };
        rows.extend(entry.picks.values().filter(|pick| !shown.contains(&pick.index)).map(untick));
        rows.extend(after);
        let load = |label: &str, load| run(label, [Intent::Load(question, load)]);
        rows.extend(matches!(list.status(), Some(Status::Failed(_))).then(|| load(t!("retry"), Load::Retry)));
        rows.extend(list.has_more().then(|| load(t!("more"), Load::More)));
        if !list.is_long() {
            rows.push(line_row(question));
        } else if list.takes_filter() || !entry.filter.is_empty() {
            rows.push(self.writing_row(t!("search"), Slot::Line(question)));
        }
        if session.form()[question].picking() != Picking::One && listed.len() > 1 {
            rows.push(run(t!("select-all-or-none"), [Intent::SelectAll(question)]));
        }
        rows.extend(self.undo_row());
        // A single choice's line takes an own answer too, and a host's own form needs short menus.
        let has_line_for_it = self.host == Host::Form
            && session.form()[question].picking() == Picking::One
            && !list.is_long()
            && entry.text.is_empty();
        rows.extend(
            (session.takes_text(question) && !has_line_for_it)
                .then(|| self.writing_row(t!("your-own-answer"), Slot::Text(question))),
        );
        rows.push(self.writing_row(t!("note"), Slot::Note(question)));
        if !listed.is_empty() {
            let noted: Vec<_> = entry.option_notes.values().map(|noted| noted.option.shown_label()).collect();
            let open = Choice::Open(SideDialog::OptionToNote(question));
            rows.push((with(t!("note-on-option"), &noted.join(", ")), open));
        }
        rows.extend(self.explain_row());
        // Without numbers, a short word here could pass for an option.
        let (with_answer, without) = match self.host {
            Host::Pi => (t!("continue"), t!("skip")),
            Host::Form => (t!("continue-with-this-answer"), t!("skip-this-question")),
        };
        rows.push(run(if entry.has_answer() { with_answer } else { without }, [intents::go_on()]));
        rows.extend(self.chat_row());
        rows.extend(session.can_leave_for_later().then(|| run(t!("answer-later"), [Intent::Later])));
        rows
    }

    /// In a single choice the row answers and goes on. Otherwise it toggles.
    fn option_row(&self, question: QuestionIndex, list: &OptionList, position: usize) -> (String, Choice) {
        let (option, picking) = (list.options()[position].index, self.session.form()[question].picking());
        let target = Target::new(Place::Question(question), Stop::Option(option));
        let (unpicked, intents) = match picking {
            Picking::Several | Picking::InOrder => ("[ ] ", vec![Intent::Click(target)]),
            Picking::One | Picking::OnePerRow | Picking::Nothing => ("", vec![Intent::Focus(target), Intent::Enter]),
        };
        let mark = match self.session.draft().entry(question).place_of(option) {
            Some(place) if picking == Picking::InOrder => format!("[{}] ", wording::ordinal(place)),
            Some(_) => "[x] ".into(),
            None => unpicked.into(),
        };
        let words = match self.host {
            Host::Pi => describe::option(list, position, ""),
            Host::Form => describe::unnumbered_option(list, position, ""),
        };
        run(&format!("{mark}{}", one_line(&words)), intents)
    }

    pub(super) fn undo_row(&self) -> Option<(String, Choice)> {
        self.session.can_undo().then(|| run(t!("undo"), [Intent::Undo]))
    }

    fn explain_row(&self) -> Option<(String, Choice)> {
        let label = with(t!("ask-for-explanation"), self.session.text(Slot::ToExplain));
        self.session.has_agent().then(|| run(&label, [Intent::AskWhatToExplain]))
    }

    /// In a host's own form a typed digit takes a row, so there only Review may send answers.
    pub(super) fn chat_row(&self) -> Option<(String, Choice)> {
        let may_send = self.host == Host::Pi || self.session.place() == Place::Review;
        (may_send && self.session.can_chat()).then(|| run(t!("reply-in-chat"), [Intent::Chat]))
    }

    fn change_rows(&self) -> Rows {
        self.session
            .draft()
            .asked()
            .map(|it| run(&t!("change-q-number", number = it.number()), intents::change(it)))
            .collect()
    }

    fn note_rows(&self) -> Rows {
        let write = |question| Choice::Open(SideDialog::Write(Slot::Note(question)));
        self.session.draft().asked().map(|it| (t!("note-on-q-number", number = it.number()), write(it))).collect()
    }

    fn review_rows(&self) -> Rows {
        // In a host's own form the 1 of a tenth row's number would send, so Review has at most nine.
        let folded = |rows: Rows, label: &str, dialog| match rows.len() {
            2.. if self.host == Host::Form => vec![(label.to_owned(), Choice::Open(dialog))],
            _ => rows,
        };
        let mut rows = vec![run(t!("send"), [Intent::Send])];
        rows.extend(self.explain_row());
        rows.extend(folded(self.change_rows(), t!("change-an-answer-menu"), SideDialog::QuestionToChange));
        rows.extend(self.undo_row());
        rows.extend(folded(self.note_rows(), t!("note-on-a-question-menu"), SideDialog::QuestionToNote));
        rows.push((t!("note-on-whole-form").into(), Choice::Open(SideDialog::Write(Slot::RoundNote))));
        rows.extend(self.chat_row());
        rows.extend(self.session.can_leave_for_later().then(|| run(t!("answer-later"), [Intent::Later])));
        rows.push(run(t!("cancel-menu"), [Intent::Focus(Target::new(Place::Review, Stop::Reason))]));
        rows
    }
}
