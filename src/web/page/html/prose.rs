//! The call's Markdown as HTML. What is costly to render is left out of the page, and fetched when it comes into view.

use std::collections::HashMap;

use maud::{Markup, html};
use serde::Deserialize;

use super::{file, id};
use crate::answer::FileOwner;
use crate::form::{Opt, QuestionIndex, TableRow, shortened};
use crate::markup::{self, Listing};
use crate::round::Round;

/// How much is rendered before the page is first sent, in bytes of highlighted code.
const BUDGET: usize = 64 * 1024;
/// Starting a highlighter costs about this many such bytes.
const CODE_BLOCK: usize = 1024;
/// A mark of Markdown may become an element, which costs the browser about this many.
const MARK: usize = 8;
/// A text that costs less than a code block is rendered whenever it is needed.
const CHEAP: usize = CODE_BLOCK - 1;
/// The options of one question that share in the budget.
const FIRST_OPTIONS: usize = 12;
/// How many characters of a text stand in for it until it is fetched.
const BEGINNING: usize = 200;

/// Names one text of the form.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, Hash)]
pub struct ProseId {
    part: Part,
    question: QuestionIndex,
    /// The position of the option or the row.
    option: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash)]
enum Part {
    LeadIn,
    Context,
    /// A question's title and description.
    Question,
    Description,
    Preview,
    RowDescription,
    RowPreview,
}

impl ProseId {
    pub const LEAD_IN: Self = Self { part: Part::LeadIn, ..Self::CONTEXT };
    pub const CONTEXT: Self = Self { part: Part::Context, question: QuestionIndex::FIRST, option: 0 };

    pub fn question(question: QuestionIndex) -> Self {
        Self { part: Part::Question, question, option: 0 }
    }

    pub fn description(question: QuestionIndex, option: usize) -> Self {
        Self { part: Part::Description, question, option }
    }

    pub fn preview(question: QuestionIndex, option: usize) -> Self {
        Self { part: Part::Preview, question, option }
    }

    pub fn row_description(question: QuestionIndex, row: usize) -> Self {
        Self { part: Part::RowDescription, question, option: row }
    }

    pub fn row_preview(question: QuestionIndex, row: usize) -> Self {
        Self { part: Part::RowPreview, question, option: row }
    }

    /// The text, what follows it, and the name of its file. `None`, if the form has no such question, option or row.
    fn texts(self, round: &Round) -> Option<[&str; 3]> {
        let form = round.form();
        let question = form.questions.get(self.question.0)?;
        let option = || -> Option<&Opt> { question.options()?.get(self.option) };
        let row = || -> Option<&TableRow> { question.table()?.rows.get(self.option) };
        Some(match self.part {
            Part::LeadIn => [round.lead_in(), "", ""],
            Part::Context => [&form.context, "", ""],
            Part::Question => [&question.text, &question.description, &question.file],
            Part::Description => [&option()?.description, "", ""],
            Part::Preview => [&option()?.preview, "", &option()?.file],
            Part::RowDescription => [&row()?.description, "", ""],
            Part::RowPreview => [&row()?.preview, "", &row()?.file],
        })
    }

    fn cost(self, round: &Round) -> usize {
        let [text, more, file] = self.texts(round).unwrap_or_default();
        let fences: usize = [text, more].iter().map(|it| it.matches("```").count() + it.matches("~~~").count()).sum();
        // A preview may be code without a fence.
        let is_preview = matches!(self.part, Part::Preview | Part::RowPreview);
        let code_blocks = fences.div_ceil(2) + usize::from(is_preview && !text.is_empty());
        let file = round.files().text(file).map_or(0, |file| file.text.len().min(2 * file::FIRST_BYTES) + CODE_BLOCK);
        let marks = text.bytes().chain(more.bytes()).filter(|byte| b"*_`~[|>\n".contains(byte)).count();
        text.len() + more.len() + marks * MARK + code_blocks * CODE_BLOCK + file
    }

    pub fn render(self, round: &Round) -> Option<Markup> {
        let [text, more, file] = self.texts(round)?;
        let file = self.file(round, file).unwrap_or_default();
        Some(match self.part {
            Part::LeadIn | Part::Context | Part::Description | Part::RowDescription => markup::html(text),
            Part::Preview => html! { (markup::preview_html(text)) (file) },
            Part::RowPreview => html! { (file) (markup::preview_html(text)) },
            Part::Question => {
                let (headline, rest) = markup::headline_html(text);
                html! { (self.title(headline)) .part.prose { (rest) (markup::html(more)) (file) } }
            }
        })
    }

    fn file(self, round: &Round, name: &str) -> Option<Markup> {
        let owner = match self.part {
            Part::Question => FileOwner::Question,
            Part::Preview => FileOwner::Option(round.form()[self.question].options()?.get(self.option)?.index),
            Part::RowPreview => FileOwner::Row(self.option),
            Part::LeadIn | Part::Context | Part::Description | Part::RowDescription => return None,
        };
        (!name.is_empty()).then(|| file::file(self.question, owner, &Listing::new(name, round.files().text(name))))
    }

    fn title(self, headline: Markup) -> Markup {
        html! { h2 id=(id::part(self.question, "title")) {
            @if headline.0.is_empty() { (t!("question-number", number = self.question.number())) } @else { (headline) }
        } }
    }

    fn placeholder(self, round: &Round) -> Markup {
        let [text, _, file] = self.texts(round).unwrap_or_default();
        let beginning = html! { (shortened(if text.is_empty() { file } else { text }, BEGINNING)) };
        let Self { part, question, option } = self;
        html! { .deferred
            aria-busy="true" data-address=(format!("prose?part={part:?}&question={}&option={option}", question.0)) {
            @if part == Part::Question { (self.title(beginning)) } @else { (beginning) }
        } }
    }
}

/// The texts that come with the page. They are chosen once, so a row's HTML is the same in every view.
pub struct Prose {
    round: Round,
    rendered: HashMap<ProseId, Markup>,
}

impl Prose {
    pub fn new(round: Round) -> Self {
        let form = round.form();
        let of_question = |question| {
            let options = form[question].choice().map_or(0, |choice| choice.options.len()).min(FIRST_OPTIONS);
            let of_option = move |at| [ProseId::description(question, at), ProseId::preview(question, at)];
            [ProseId::question(question)].into_iter().chain((0..options).flat_map(of_option))
        };
        let (mut rendered, mut budget) = (HashMap::new(), BUDGET);
        for id in [ProseId::CONTEXT].into_iter().chain(form.indexes().flat_map(of_question)).chain([ProseId::LEAD_IN]) {
            let cost = id.cost(&round);
            if (CHEAP + 1..=budget).contains(&cost) {
                budget -= cost;
                rendered.extend(id.render(&round).map(|markup| (id, markup)));
            }
        }
        Self { round, rendered }
    }

    /// The text, or a placeholder that the script replaces with it.
    pub fn html(&self, id: ProseId) -> Markup {
        let cheap = || (id.cost(&self.round) <= CHEAP).then(|| id.render(&self.round))?;
        self.rendered.get(&id).cloned().or_else(cheap).unwrap_or_else(|| id.placeholder(&self.round))
    }
}
