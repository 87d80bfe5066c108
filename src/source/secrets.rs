//! Which of a request's header and cookie values must not come back in an option.

use crate::form::Source;

/// A shorter value, such as `en` or `1`, is part of too many ordinary labels to be told from an echo.
const SHORTEST: usize = 6;

/// How the name ends of a header or cookie that only chooses what is listed. Its value belongs in the list, as a
/// tenant does in its ids. Any other name may hold a credential.
const SELECTORS: &[&str] = &[
    "accept",
    "account",
    "country",
    "currency",
    "environment",
    "lang",
    "language",
    "locale",
    "namespace",
    "org",
    "organisation",
    "organization",
    "origin",
    "project",
    "referer",
    "region",
    "team",
    "tenant",
    "type",
    "useragent",
    "version",
    "workspace",
];

/// Longest first.
pub struct Secrets<'a>(Vec<&'a str>);

impl<'a> Secrets<'a> {
    /// Each whole value, the token in `Bearer token`, and each value in `a=b; c=d`.
    pub fn of(source: &'a Source) -> Self {
        let mut secrets = Vec::new();
        for (name, value) in source.headers.iter().chain(&source.cookies).filter(|(name, _)| !is_selector(name)) {
            let pairs = value.split(';').filter_map(|part| part.trim().split_once([' ', '=']));
            let is_jar = name.eq_ignore_ascii_case("cookie");
            secrets.push(value.trim());
            secrets.extend(pairs.filter(|(name, _)| !(is_jar && is_selector(name))).map(|(_, token)| token));
        }
        secrets.retain(|secret| secret.len() >= SHORTEST);
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        Self(secrets)
    }

    pub fn are_in(&self, text: &str) -> bool {
        self.0.iter().any(|secret| text.contains(secret))
    }

    pub fn mask(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "•••"))
    }
}

fn is_selector(name: &str) -> bool {
    let name = name.to_lowercase().replace(['-', '_'], "");
    let subject = ["id", "name", "slug"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    SELECTORS.iter().any(|selector| subject.ends_with(selector))
}
