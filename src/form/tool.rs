//! The tool as a model sees it. Every word is paid for in every request, so it lists only what is needed day to day.

use serde::Serialize;
use serde_json::{Value, json};

pub const NAME: &str = "ask_user_more";

const DESCRIPTION: &str = "Ask the user questions in a form and wait for the answers. Use it when a decision, preference \
    or missing fact is theirs to give, instead of guessing or asking in chat. Put related questions in one call. They can \
    always type their own answer and add notes, so never add an \"Other\" option. Never ask for passwords, keys or other \
    secrets.";

/// What an agent needs in order to register the tool.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    #[cfg_attr(test, ts(type = r#"{ type: "object"; properties: Record<string, object>; required: string[] }"#))]
    pub input_schema: Value,
}

/// The schema keeps to one `type` a node, `properties`, `required`, `items`, string `enum` and `description`: some
/// provider refuses each of the other keywords.
pub fn definition() -> Tool {
    let string = || json!({ "type": "string" });
    let boolean = || json!({ "type": "boolean" });
    let about = |description: &str| json!({ "type": "string", "description": description });
    let option = json!({
        "type": "object",
        "properties": {
            "label": string(),
            "description": string(),
            "recommended": boolean(),
            "preview": about("Markdown, code or diff"),
            "parent": about("Another option's label; makes a tree"),
        },
        "required": ["label"],
    });
    let question = json!({
        "type": "object",
        "properties": {
            "id": string(),
            "header": about("Short tab label"),
            "question": string(),
            "options": { "type": "array", "items": option },
            "multiSelect": boolean(),
            "type": {
                "type": "string",
                "enum": ["text", "textarea", "number", "date", "confirm"],
                "description": "Omit with options",
            },
            "default": string(),
            "required": boolean(),
            "min": { "type": "number", "description": "Picks, length or value" },
            "max": { "type": "number" },
            "when": {
                "type": "object",
                "description": "Ask only if that earlier question got one of these answers",
                "properties": { "id": string(), "is": { "type": "array", "items": string() } },
            },
        },
        "required": ["question"],
    });
    let input_schema = json!({
        "type": "object",
        "properties": {
            "title": string(),
            "context": about("Markdown the user needs in order to decide"),
            "questions": { "type": "array", "items": question },
        },
        "required": ["questions"],
    });
    Tool { name: NAME, description: DESCRIPTION, input_schema }
}
