//! The catalogue of the words that a person reads: one Fluent file for each language, beside this one.
//!
//! A process has one language. A request for a page has that of its browser, and a text for the model is made within
//! [`in_english`].

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_langneg::{NegotiationStrategy, accepted_languages, negotiate_languages};
use unic_langid::LanguageIdentifier;

/// An entry of the catalogue: `t!("send")` is a `&'static str`, and `t!("note-on", label, line = 4)` a `String`.
macro_rules! t {
    ($id:literal) => {
        $crate::language::plain($id)
    };
    ($id:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::language::filled($id, &[$((stringify!($name), &t!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => {
        $name
    };
    (@value $name:ident $value:expr) => {
        $value
    };
}

#[cfg(test)]
mod tests;

// `FILES` has the tag and the text of each file, English first. `SETTINGS` has "auto" and those tags.
include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The entries that the page's scripts and styles use start with this.
const FOR_SCRIPTS: &str = "script-";

/// What the `language` setting names.
static CHOSEN: Mutex<Option<Language>> = Mutex::new(None);

tokio::task_local! {
    static SPOKEN: Language;
}

/// A position in `FILES`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Language(usize);

impl Language {
    const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len()).map(Self)
    }

    pub fn current() -> Self {
        static OF_LOCALE: LazyLock<Language> = LazyLock::new(|| Language::of_locale(|name| std::env::var(name).ok()));
        // The tests read English on any machine.
        let of_process = || if cfg!(test) { Self::ENGLISH } else { chosen().unwrap_or_else(|| *OF_LOCALE) };
        SPOKEN.try_get().unwrap_or_else(|_| of_process())
    }

    /// For a request with this Accept-Language header. The setting goes first.
    pub fn of_browser(accepted: Option<&str>) -> Self {
        chosen().or(accepted.map(Self::best_of)).unwrap_or_else(Self::current)
    }

    fn of_locale(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name| variable(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
        #[cfg(windows)]
        let locale = locale.or_else(sys_locale::get_locale);
        let without_encoding = |locale: &str| locale.split(['.', '@']).next().unwrap_or_default().to_owned();
        match locale.as_deref().map(without_encoding).as_deref() {
            None | Some("C" | "POSIX") => Self::ENGLISH,
            // As for gettext, LANGUAGE is a list of preferences that goes before the locale.
            Some(locale) => {
                let preferred: Vec<_> = set("LANGUAGE").unwrap_or_default().split(':').map(without_encoding).collect();
                Self::best_of(&format!("{},{locale}", preferred.join(",")))
            }
        }
    }

    /// `wanted` has tags with commas between them, the best first.
    fn best_of(wanted: &str) -> Self {
        let available: Vec<_> = Self::all().map(Self::identifier).collect();
        let found =
            negotiate_languages(&accepted_languages::parse(wanted), &available, None, NegotiationStrategy::Matching);
        Self::all().find(|it| found.first() == Some(&&available[it.0])).unwrap_or(Self::ENGLISH)
    }

    pub fn tag(self) -> &'static str {
        FILES[self.0].0
    }

    fn identifier(self) -> LanguageIdentifier {
        self.tag().parse().unwrap_or_default()
    }

    /// Runs `work` with this as the current language.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        SPOKEN.sync_scope(self, work)
    }

    pub async fn speak_during<T>(self, work: impl Future<Output = T>) -> T {
        SPOKEN.scope(self, work).await
    }

    /// A file is parsed when its first entry is needed.
    fn bundle(self) -> &'static Bundle {
        static BUNDLES: [OnceLock<Bundle>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        BUNDLES[self.0].get_or_init(|| bundle_of(self.identifier(), FILES[self.0].1))
    }
}

type Bundle = FluentBundle<FluentResource>;

fn bundle_of(language: LanguageIdentifier, text: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language]);
    // Terminals draw the marks that would isolate a placeholder.
    bundle.set_use_isolating(false);
    bundle.add_builtins().expect("a new bundle has no functions");
    bundle.add_resource_overriding(FluentResource::try_new(text.into()).unwrap_or_else(|(readable, _)| readable));
    bundle
}

fn chosen() -> Option<Language> {
    *CHOSEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the `language` setting for this process.
pub fn choose(setting: &str) {
    *CHOSEN.lock().unwrap_or_else(PoisonError::into_inner) = Language::all().find(|it| it.tag() == setting);
}

pub fn in_english<T>(work: impl FnOnce() -> T) -> T {
    Language::ENGLISH.speak(work)
}

/// Keeps the current language for work that another thread does.
pub fn carried<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    let language = Language::current();
    move || language.speak(work)
}

/// English stands in for an entry that `bundle` lacks.
fn entry<'a>(bundle: &'a Bundle, id: &'a str, arguments: Option<&FluentArgs>) -> Cow<'a, str> {
    let within =
        |bundle: &'a Bundle| Some(bundle.format_pattern(bundle.get_message(id)?.value()?, arguments, &mut Vec::new()));
    within(bundle).or_else(|| within(Language::ENGLISH.bundle())).unwrap_or(id.into())
}

/// For `t!`. An entry without placeholders is one line of text, which the bundle lends. A test sees to that.
pub fn plain(id: &'static str) -> &'static str {
    match entry(Language::current().bundle(), id, None) {
        Cow::Borrowed(text) => text,
        Cow::Owned(_) => id,
    }
}

/// For `t!`. Only `count` is a number, by which an entry can choose a plural.
pub fn filled(id: &'static str, values: &[(&'static str, &dyn std::fmt::Display)]) -> String {
    let argument = |name, text: String| match text.parse::<usize>() {
        Ok(count) if name == "count" => (name, FluentValue::from(count)),
        _ => (name, text.into()),
    };
    let arguments = values.iter().map(|(name, value)| argument(*name, value.to_string())).collect();
    entry(Language::current().bundle(), id, Some(&arguments)).into_owned()
}

/// The entries for `words.js`, in which a placeholder is left as `{$name}`.
pub fn for_scripts() -> serde_json::Value {
    let ids = FILES[0].1.lines().filter(|line| line.starts_with(FOR_SCRIPTS)).filter_map(|line| line.split(' ').next());
    ids.map(|id| (id, entry(Language::current().bundle(), id, None))).collect()
}
