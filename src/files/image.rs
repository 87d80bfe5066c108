//! An image's type, which its bytes decide and never its name, and the path that its address stands for.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::form::{ShownImage, bitmap_type};

pub fn recognise(bytes: Vec<u8>) -> Option<ShownImage> {
    let kind = bitmap_type(&bytes).or_else(|| is_svg(&bytes).then_some("svg+xml"))?;
    Some(ShownImage { mime_type: format!("image/{kind}"), bytes: bytes.into() })
}

/// Whether the first element is `svg`, after any declaration, doctype and comments.
fn is_svg(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(8192)]);
    let mut rest = start.trim_start_matches('\u{feff}').trim_start();
    while let Some(end) = [("<!--", "-->"), ("<?", "?>"), ("<!", ">"), ("]", ">")]
        .iter()
        .find_map(|(start, end)| rest.starts_with(start).then_some(end))
    {
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    rest.starts_with("<svg")
}

/// The path in a `file:` address, or in one that is written as in a URL: `my%20shot.png?raw=true`.
pub fn path_in(address: &str) -> Option<PathBuf> {
    match Url::parse(address) {
        Ok(url) if url.scheme() == "file" => url.to_file_path().ok(),
        _ => Some(percent_decode_str(address.split(['?', '#']).next()?).decode_utf8().ok()?.into_owned().into()),
    }
}
