//! Copies of the files and images that a form shows, as they were when it was asked.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// None of this may reach a result, an error or an event.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    /// By the `file` that names each.
    pub texts: BTreeMap<String, Arc<Excerpt>>,
    /// By their addresses in the form's Markdown.
    pub images: BTreeMap<String, ShownImage>,
}

/// A text file, or a range of its lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    /// As the call gave it, without the range.
    pub path: String,
    pub first_line: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownImage {
    pub mime_type: String,
    pub bytes: Arc<[u8]>,
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.images.is_empty()
    }

    pub fn text(&self, name: &str) -> Option<&Excerpt> {
        self.texts.get(name).map(Arc::as_ref)
    }
}

/// `png`, `jpeg`, `gif` or `webp`, told from the first bytes.
pub fn bitmap_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpeg"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}
