//! The call's Markdown as HTML. What is costly to render is left out of the page, and fetched when it comes into view.

use std::collections::HashMap;
use std::sync::Arc;

use maud::{Markup, html};
use serde::Deserialize;

use super::id;
use crate::form::{Form, Opt, QuestionIndex, shortened};
use crate::markup;

/// How much is rendered before the page is first sent, in bytes of highlighted code.
const BUDGET: usize = 128 * 1024;
/// Starting a highlighter costs about this many such bytes.
const CODE_BLOCK: usize = 1024;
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
    /// The option's position.
    option: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash)]
enum Part {
    Context,
    /// A question's title and description.
    Question,
    Description,
    Preview,
}

impl ProseId {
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

    /// The text and what follows it. Nothing, if the form has no such question or option.
    fn texts(self, form: &Form) -> Option<[&str; 2]> {
        let question = form.questions.get(self.question.0)?;
        let option = || -> Option<&Opt> { question.choice()?.options.get(self.option) };
        Some(match self.part {
            Part::Context => [&form.context, ""],
            Part::Question => [&question.text, &question.description],
            Part::Description => [&option()?.description, ""],
            Part::Preview => [&option()?.preview, ""],
        })
    }

    fn cost(self, form: &Form) -> usize {
        let [text, more] = self.texts(form).unwrap_or_default();
        let fences: usize = [text, more].iter().map(|it| it.matches("```").count() + it.matches("~~~").count()).sum();
        // A preview may be code without a fence.
        let code_blocks = fences.div_ceil(2) + usize::from(self.part == Part::Preview && !text.is_empty());
        text.len() + more.len() + code_blocks * CODE_BLOCK
    }

    pub fn render(self, form: &Form) -> Option<Markup> {
        let [text, more] = self.texts(form)?;
        Some(match self.part {
            Part::Context | Part::Description => markup::html(text),
            Part::Preview => markup::preview_html(text),
            Part::Question => {
                let (headline, rest) = markup::headline_html(text);
                html! { (self.title(headline)) .part.prose { (rest) (markup::html(more)) } }
            }
        })
    }

    fn title(self, headline: Markup) -> Markup {
        html! { h2 id=(id::part(self.question, "title")) {
            @if headline.0.is_empty() { "Question " (self.question.number()) } @else { (headline) }
        } }
    }

    fn placeholder(self, form: &Form) -> Markup {
        let [text, _] = self.texts(form).unwrap_or_default();
        let beginning = html! { (shortened(text, BEGINNING)) };
        let Self { part, question, option } = self;
        html! { .deferred aria-busy="true" data-address=(format!("prose?part={part:?}&question={}&option={option}", question.0)) {
            @if part == Part::Question { (self.title(beginning)) } @else { (beginning) }
        } }
    }
}

/// The texts that come with the page. They are chosen once, so a row's HTML is the same in every view.
pub struct Prose {
    form: Arc<Form>,
    rendered: HashMap<ProseId, Markup>,
}

impl Prose {
    pub fn new(form: Arc<Form>) -> Self {
        let of_question = |question| {
            let options = form[question].choice().map_or(0, |choice| choice.options.len()).min(FIRST_OPTIONS);
            let of_option = move |at| [ProseId::description(question, at), ProseId::preview(question, at)];
            [ProseId::question(question)].into_iter().chain((0..options).flat_map(of_option))
        };
        let (mut rendered, mut budget) = (HashMap::new(), BUDGET);
        for id in [ProseId::CONTEXT].into_iter().chain(form.indexes().flat_map(of_question)) {
            let cost = id.cost(&form);
            if (CHEAP + 1..=budget).contains(&cost) {
                budget -= cost;
                rendered.extend(id.render(&form).map(|markup| (id, markup)));
            }
        }
        Self { form, rendered }
    }

    /// The text, or a placeholder that the script replaces with it.
    pub fn html(&self, id: ProseId) -> Markup {
        let cheap = || (id.cost(&self.form) <= CHEAP).then(|| id.render(&self.form))?;
        self.rendered.get(&id).cloned().or_else(cheap).unwrap_or_else(|| id.placeholder(&self.form))
    }
}
