//! How wide the page is. It is chosen once, from the whole form, so that nothing moves as previews come and go.

use crate::form::Form;

/// The columns of code that fit a preview on a wide page, and a description on a narrow one.
const PREVIEW_COLUMNS: usize = 64;
const TEXT_COLUMNS: usize = 80;

/// The class of `main`.
pub fn class(form: &Form) -> Option<&'static str> {
    let options = || form.choices().flat_map(|choice| choice.options.iter());
    let previews = || options().map(|option| &option.preview).filter(|preview| !preview.is_empty());
    let mut texts = form.questions.iter().flat_map(|it| [&it.text, &it.description]).chain([&form.context]);
    let is_widest = previews().any(|preview| has_code_wider_than(preview, PREVIEW_COLUMNS, true))
        || texts.any(|text| has_code_wider_than(text, TEXT_COLUMNS, false));
    let rows = || form.questions.iter().filter_map(|question| question.table()).flat_map(|table| &table.rows);
    // A file is code of any width, and beside a table so is a preview.
    let has_files_beside = form.questions.iter().any(|it| !it.file.is_empty())
        || options().any(|it| !it.file.is_empty())
        || rows().any(|it| !it.file.is_empty() || !it.preview.is_empty());
    let is_wide = previews().next().is_some() || rows().any(|it| it.has_details());
    if is_widest || has_files_beside { Some("widest") } else { is_wide.then_some("wide") }
}

/// A guess that parses nothing: code is fenced, or in a preview is any line that does not read as a sentence.
fn has_code_wider_than(text: &str, columns: usize, is_preview: bool) -> bool {
    let mut is_fenced = false;
    text.lines().any(|line| {
        is_fenced ^= ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        let is_sentence = || line.trim_end().ends_with(['.', '?', '!', ':', '。']);
        line.chars().nth(columns).is_some() && (is_fenced || (is_preview && !is_sentence()))
    })
}
