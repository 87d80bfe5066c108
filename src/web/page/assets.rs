//! The files that the page loads, each with its name and type.

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = concat!(
    include_str!("assets/controls.css"),
    include_str!("assets/page.css"),
    include_str!("assets/bar.css"),
    include_str!("assets/prose.css"),
    include_str!("assets/question.css"),
    include_str!("assets/line.css"),
    include_str!("assets/preview.css"),
    include_str!("assets/file.css"),
    include_str!("assets/table.css"),
    include_str!("assets/rank.css")
);
pub const ASSETS: &[(&str, &str, &str)] = &[
    ("page.css", "text/css; charset=utf-8", STYLE),
    ("icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
    ("page.js", SCRIPT, include_str!("assets/page.js")),
    ("bar.js", SCRIPT, include_str!("assets/bar.js")),
    ("compare.js", SCRIPT, include_str!("assets/compare.js")),
    ("connection.js", SCRIPT, include_str!("assets/connection.js")),
    ("cursor.js", SCRIPT, include_str!("assets/cursor.js")),
    ("deferred.js", SCRIPT, include_str!("assets/deferred.js")),
    ("dom.js", SCRIPT, include_str!("assets/dom.js")),
    ("draw.js", SCRIPT, include_str!("assets/draw.js")),
    ("file.js", SCRIPT, include_str!("assets/file.js")),
    ("focus.js", SCRIPT, include_str!("assets/focus.js")),
    ("keys.js", SCRIPT, include_str!("assets/keys.js")),
    ("line-notes.js", SCRIPT, include_str!("assets/line-notes.js")),
    ("lost.js", SCRIPT, include_str!("assets/lost.js")),
    ("pointer.js", SCRIPT, include_str!("assets/pointer.js")),
    ("previews.js", SCRIPT, include_str!("assets/previews.js")),
    ("rank.js", SCRIPT, include_str!("assets/rank.js")),
    ("sight.js", SCRIPT, include_str!("assets/sight.js")),
    ("unconfirmed.js", SCRIPT, include_str!("assets/unconfirmed.js")),
    ("words.js", SCRIPT, include_str!("assets/words.js")),
];
