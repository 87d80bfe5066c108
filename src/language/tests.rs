use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use regex::Regex;

use super::*;
use crate::form::{self, WarnAt};

type Placeholders = BTreeSet<String>;

fn language(tag: &str) -> Language {
    Language::all().find(|it| it.tag() == tag).expect("there is such a file")
}

fn names_in(text: &str, pattern: &Regex) -> Placeholders {
    pattern.captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn entries(language: Language) -> BTreeMap<&'static str, Placeholders> {
    let file = fluent_syntax::parser::parse(FILES[language.0].1)
        .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", language.tag()));
    let variable = Regex::new(r#"VariableReference \{ id: Identifier \{ name: "([^"]+)""#).unwrap();
    let mut entries = BTreeMap::new();
    for entry in file.body {
        let Entry::Message(message) = entry else { continue };
        let earlier = entries.insert(message.id.name, names_in(&format!("{:?}", message.value), &variable));
        assert_eq!(earlier, None, "{} has {} twice", language.tag(), message.id.name);
    }
    entries
}

/// The names of the arguments in what follows a call's id, as in `, label, line = f(a, b))`.
fn argument_names(rest: &str, name: &Regex) -> Placeholders {
    let (mut depth, mut outermost) = (0, String::new());
    for character in rest.chars() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 => outermost.push(character),
            _ => {}
        }
    }
    names_in(&outermost, name)
}

/// Each use of an entry in Rust, a script or a style, with the values that it gives.
fn uses() -> Vec<(String, Placeholders)> {
    let call = Regex::new(r#"\bt!?\(\s*"([a-z0-9-]+)"(, \{)?|var\(--(script-[a-z-]+)"#).unwrap();
    let name = Regex::new(r"(?:^|,)\s*(\w+)").unwrap();
    let mut uses = Vec::new();
    for file in ignore::Walk::new("src").map(|file| file.unwrap().into_path()) {
        if file.is_dir() || file.starts_with("src/language") {
            continue;
        }
        let text = std::fs::read_to_string(file).unwrap();
        uses.extend(call.captures_iter(&text).map(|found| {
            let id = found.get(1).or(found.get(3)).unwrap().as_str();
            (id.to_owned(), argument_names(&text[found.get(0).unwrap().end()..], &name))
        }));
    }
    uses
}

#[test]
fn each_use_names_an_entry_and_gives_exactly_its_placeholders() {
    let english = entries(Language::ENGLISH);
    let wrong: Vec<_> = uses().into_iter().filter(|(id, given)| english.get(id.as_str()) != Some(given)).collect();
    assert_eq!(wrong, []);
}

#[test]
fn each_entry_is_used() {
    let used: BTreeSet<_> = uses().into_iter().map(|(id, _)| id).collect();
    let unused: Vec<_> = entries(Language::ENGLISH).into_keys().filter(|id| !used.contains(*id)).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn each_language_has_the_entries_and_placeholders_of_english() {
    let english = BTreeSet::from_iter(entries(Language::ENGLISH));
    for language in Language::all() {
        let translated = BTreeSet::from_iter(entries(language));
        let differences: Vec<_> = english.symmetric_difference(&translated).collect();
        assert!(differences.is_empty(), "{} and English differ in {differences:?}", language.tag());
    }
}

#[test]
fn an_entry_without_placeholders_is_plain_text() {
    for language in Language::all() {
        for (id, _) in entries(language).into_iter().filter(|(_, placeholders)| placeholders.is_empty()) {
            assert!(matches!(entry(language.bundle(), id, None), Cow::Borrowed(_)), "{id} in {}", language.tag());
        }
    }
}

#[test]
fn the_calendar_has_twelve_months_and_seven_narrow_days() {
    for language in Language::all() {
        let (months, days) = language.speak(|| (t!("months"), t!("weekdays")));
        let narrow = days.split(',').filter(|day| crate::markup::width(day.trim()) <= 3);
        assert_eq!((months.split(',').count(), narrow.count()), (12, 7), "{}", language.tag());
    }
}

#[test]
fn english_stands_in_for_a_missing_or_broken_entry() {
    let french = bundle_of("fr".parse().unwrap(), "send = Envoyer\ncancel = { Annuler\n");
    assert_eq!(["send", "cancel", "undo"].map(|id| entry(&french, id, None)), ["Envoyer", "Cancel", "Undo"]);
}

#[test]
fn a_count_chooses_the_plural_and_other_values_stay_as_they_are() {
    let images = |count: usize| t!("count-images", count);
    assert_eq!([images(1), images(2)], ["1 image", "2 images"]);
    assert_eq!(language("de").speak(|| [images(1), images(2)]), ["1 Bild", "2 Bilder"]);
    assert_eq!([1, 2, 3, 11, 22].map(|count| t!("ordinal", count)), ["1st", "2nd", "3rd", "11th", "22nd"]);
    assert_eq!(t!("note-on-label", label = "007 { $x }"), "Note on 007 { $x }");
}

#[test]
fn the_locale_chooses_as_it_does_for_other_programs() {
    for (variables, tag) in [
        ("LANG=ja_JP.UTF-8", "ja"),
        ("LANG=de_AT@euro", "de"),
        ("LANG=zh_SG.UTF-8", "zh-CN"),
        ("LANG=fr_FR.UTF-8", "en"),
        ("LANG=ko_KR LC_MESSAGES=es_MX", "es"),
        ("LANG=ko_KR LC_ALL=", "ko"),
        ("LANG=ko_KR LANGUAGE=ko LC_ALL=C.UTF-8", "en"),
        ("LANG=en_US LANGUAGE=fr:de_DE:en", "de"),
        ("LANG=?!", "en"),
    ] {
        let value = |name: &str| variables.split(' ').find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        assert_eq!(Language::of_locale(|name| value(name).map(str::to_owned)).tag(), tag, "{variables}");
    }
}

#[test]
fn a_browser_gets_the_first_of_its_languages_that_there_is() {
    for (accepted, tag) in [
        ("fr-CH, fr;q=0.9, es;q=0.8, en;q=0.7", "es"),
        ("en-GB,de;q=0.5", "en"),
        ("zh-Hans-CN", "zh-CN"),
        ("zh", "zh-CN"),
        ("*", "en"),
        ("", "en"),
    ] {
        assert_eq!(Language::best_of(accepted).tag(), tag, "{accepted}");
    }
}

#[test]
fn an_error_for_the_model_is_english_in_any_language() {
    let call = r#"{"question": "How many?", "type": "number", "max": 3, "default": "many"}"#;
    let said = || match form::read(call, WarnAt::default()) {
        Ok(reading) => reading.warnings.concat(),
        Err(error) => error.to_string(),
    };
    assert!(said().contains("Enter a number, at most 3."), "{}", said());
    assert_eq!(language("ja").speak(said), said());
}

#[test]
fn the_consent_form_is_known_in_any_language() {
    let japanese = language("ja").speak(form::consent_form);
    assert_ne!(japanese, form::consent_form());
    assert!(form::is_consent(&japanese.questions[0]));
    assert!(!form::is_consent(&form::Question { text: "Deploy?".into(), ..japanese.questions[0].clone() }));
}
