//! Mends text that was escaped as HTML, so that `&` arrived as `&amp;`.
//!
//! Escaping leaves no `&`, `<` or `>` of the text's own. So a text that has one is about its entities, and stays. So does
//! one that is only an entity, or has one in backticks.

/// What escaping writes. Any other entity is the text's own.
const ENTITIES: [(&str, &str); 10] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&#x22;", "\""),
    ("&apos;", "'"),
    ("&#39;", "'"),
    ("&#039;", "'"),
    ("&#x27;", "'"),
    // Last, so that it starts no other entity within one pass.
    ("&amp;", "&"),
];

fn starts_with_entity(text: &str) -> bool {
    ENTITIES.iter().any(|(entity, _)| text.starts_with(entity))
}

pub fn has_some(text: &str) -> bool {
    text.match_indices('&').any(|(at, _)| starts_with_entity(&text[at..]))
}

pub fn may_be_escaped(text: &str) -> bool {
    !text.contains(['<', '>'])
        && text.match_indices('&').all(|(at, _)| starts_with_entity(&text[at..]))
        && ENTITIES.iter().all(|(entity, _)| text != *entity)
        && !text.split('`').skip(1).step_by(2).any(has_some)
}

/// No text is escaped more often than this, and each pass reads all of it.
const MOST_PASSES: usize = 3;

pub fn mend(mut text: String) -> String {
    for _ in 0..MOST_PASSES {
        if !has_some(&text) || !may_be_escaped(&text) {
            break;
        }
        text = ENTITIES.iter().fold(text, |text, (entity, character)| text.replace(entity, character));
    }
    text
}
