//! The tool as a model sees it. It is a JSON file, so that pi can register it even where the addon does not load.
//!
//! Every word is paid for in every request, so it lists only what is needed day to day. The schema keeps to one `type` a
//! node, `properties`, `required`, `items`, string `enum` and `description`: some provider refuses each other keyword.
//! The exception is an `anyOf` for an item that is a string or an object, since some hosts check calls against the schema.
//!
//! Under a strict schema a model fills in every field, so an empty or false value must mean "not given". No property is
//! named as a keyword is, such as `required`: Moonshot refuses that, and with it every request of the session.

use serde_json::Value;

pub const NAME: &str = "ask_user_more";

/// `name`, `description` and `inputSchema`.
pub fn definition() -> Value {
    serde_json::from_str(include_str!("../../lib/tool.json")).expect("the definition is JSON")
}
