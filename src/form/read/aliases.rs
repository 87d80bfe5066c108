//! The names by which a call may say something. A key that is not here is judged by its words, in `meaning.rs`.
//!
//! Names match in any letter case, with or without `_`, `-` and spaces. The first is ours, and the earliest one that
//! holds something wins.

pub type Aliases = &'static [&'static str];

pub const QUESTIONS: Aliases = &["questions", "fields"];
pub const TITLE: Aliases = &["title", "heading"];
pub const CONTEXT: Aliases = &["context"];
/// Beside a list of questions, any other prose introduces them.
pub const INTRODUCTION: Aliases = &["context", "description", "instructions", "question", "prompt", "message"];
pub const RENDERER: Aliases = &["renderer"];
pub const LATER: Aliases = &["later"];
pub const WAIT: Aliases = &["wait", "blocking"];
pub const BASE_URL: Aliases = &["dataSourceBaseUrl", "baseUrl"];
/// What any list may be wrapped in, as when a model's arguments have passed through XML.
pub const LIST_WRAPPER: Aliases = &["item", "items", "list", "array", "elements"];
pub const QUESTIONS_WRAPPER: Aliases = &["questions", "question", "fields"];
pub const OPTIONS_WRAPPER: Aliases = &["options", "option", "choices", "choice"];
/// What a whole call may be wrapped in, when a model repeats its provider's envelope.
pub const CALL_WRAPPER: Aliases = &["arguments", "args", "input", "parameters", "params"];

pub const ID: Aliases = &["id", "key", "name"];
pub const QUESTION: Aliases = &["question", "prompt", "text", "message"];
pub const HEADER: Aliases = &["header", "title", "label"];
/// Short names of a question, which serve as the question when it has no other.
pub const QUESTION_FALLBACK: Aliases = &["title", "label"];
/// `text` is left for this only where there is a `question` or a `label` too.
pub const DESCRIPTION: Aliases = &["description", "desc", "details", "detail", "hint", "context", "text"];
pub const TYPE: Aliases = &["type", "inputType", "component", "kind"];
/// Says one or several beside a `type` that says only that there are options.
pub const SELECTION_MODE: Aliases = &["selectionMode"];
pub const CONFIRM: Aliases = &["confirm"];
pub const OPTIONS: Aliases = &["options", "choices", "suggestions", "enum"];
pub const ROWS: Aliases = &["rows"];
pub const ROWS_WRAPPER: Aliases = &["rows", "row"];
/// Types that say no more than `rows` does.
pub const TABLE_TYPES: Aliases = &["rows", "table", "matrix", "grid"];
pub const FILE: Aliases = &["file", "filePath"];
pub const MULTI: Aliases = &["multiSelect", "multiple", "multi", "multipleSelect", "allowMultiple", "isMultiSelect"];
pub const ALLOW_OTHER: Aliases = &["allowOther", "allowOwnVariant", "allowFreeform", "allowCustom"];
pub const DEFAULT: Aliases = &["default", "defaultValue", "defaultOptionID", "prefill", "value"];
pub const PLACEHOLDER: Aliases = &["placeholder"];
pub const MUST_ANSWER: Aliases = &["mustAnswer"];
pub const REQUIRED: Aliases = &["required"];
pub const MIN: Aliases = &["min", "minLength", "minSelections", "minimum", "minItems"];
pub const MAX: Aliases = &["max", "maxLength", "maxSelections", "maximum", "maxItems"];
pub const DATE_FORMAT: Aliases = &["dateFormat"];
pub const WHEN: Aliases = &["when"];
pub const WHEN_ID: Aliases = &["id", "question", "questionId"];
pub const WHEN_IS: Aliases = &["is", "equals", "value", "values", "in"];
pub const SOURCE: Aliases = &["source", "dataSource"];
pub const URL: Aliases = &["url", "endpoint"];

pub const LABEL: Aliases = &["label", "text", "title", "name", "option", "choice"];
pub const VALUE: Aliases = &["value", "id", "key"];
pub const PREVIEW: Aliases = &["preview", "markdown"];
pub const RECOMMENDED: Aliases = &["recommended", "isRecommended"];
pub const PARENT: Aliases = &["parent", "parentId"];
pub const CHILDREN: Aliases = &["children", "options"];
pub const EXTRA: Aliases = &["extra"];
pub const OPTION_KEYS: &[Aliases] = &[LABEL, VALUE, DESCRIPTION, PREVIEW, FILE, RECOMMENDED, PARENT, CHILDREN, EXTRA];
pub const ROW_LABEL: Aliases = &["label", "text", "title", "name", "question", "row"];
pub const ROW_DEFAULT: Aliases = &["default", "defaultValue"];

/// What hosts and models add to a call for themselves. None of it is meant for the person.
pub const BOOKKEEPING: Aliases = &["metadata", "meta", "answers", "annotations"];

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Text,
    Textarea,
    Number,
    Date,
    DateAndTime,
    Confirm,
    Single,
    Multi,
    Rank,
}

const TYPES: &[(Type, Aliases)] = &[
    (Type::Text, &["text", "input", "string", "open", "freeform", "freetext"]),
    (Type::Textarea, &["textarea", "multiline", "longtext"]),
    (Type::Number, &["number", "numeric", "integer", "int", "float"]),
    (Type::Date, &["date", "datepicker"]),
    (Type::DateAndTime, &["datetime"]),
    (Type::Confirm, &["confirm", "boolean", "bool", "yesno"]),
    (Type::Rank, &["rank", "ranking", "rankorder", "rankedchoice", "reorder"]),
    (
        Type::Multi,
        &[
            "multi",
            "multiselect",
            "multiple",
            "multipleselect",
            "selectmultiple",
            "multichoice",
            "checkbox",
            "checkboxes",
        ],
    ),
    (
        Type::Single,
        &[
            "choice",
            "single",
            "singleselect",
            "singlechoice",
            "multiplechoice",
            "radio",
            "select",
            "dropdown",
            "tree",
            "treeselect",
            "preview",
        ],
    ),
];

pub fn type_named(name: &str) -> Option<Type> {
    TYPES.iter().find(|(_, aliases)| is_among(name, &[aliases])).map(|(named, _)| *named)
}

pub fn is_among(given: &str, keys: &[Aliases]) -> bool {
    keys.iter().copied().flatten().any(|alias| same_name(given, alias))
}

pub fn same_name(given: &str, alias: &str) -> bool {
    if given.len() <= alias.len() {
        return given.eq_ignore_ascii_case(alias);
    }
    // Nearly every name that is not the alias is ruled out by its first letter.
    if let ([first, ..], [wanted, ..]) = (given.as_bytes(), alias.as_bytes())
        && first.is_ascii_alphabetic()
        && !first.eq_ignore_ascii_case(wanted)
    {
        return false;
    }
    let letters = given.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    letters.map(|byte| byte.to_ascii_lowercase()).eq(alias.bytes().map(|byte| byte.to_ascii_lowercase()))
}
