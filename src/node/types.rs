//! Generates `index.d.ts` and `pi/data.d.ts` from the Rust types, and fails when a committed file is out of date.

use regex::{Captures, Regex};
use ts_rs::{Config, TS, TypeVisitor};

use super::library::{ValidateOptions, Validation};
use super::pi::flow::HostRequest;
use crate::answer::Outcome;
use crate::{pi, prompts};

const HEADER: &str = "// Generated from the Rust types. Run `UPDATE_TYPES=1 cargo test types` to write it again.\n";

const FUNCTIONS: &str = include_str!("functions.d.ts");

/// Collects the declaration of each type that it is shown, and of those that they use.
#[derive(Default)]
struct Declarations(Vec<String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Lists, options and primitives have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::new()));
        if !self.0.contains(&declaration) {
            self.0.push(declaration);
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    fn of_library() -> Self {
        let mut found = Self::default();
        found.visit::<Outcome>();
        found.visit::<Validation<'static>>();
        found.visit::<ValidateOptions>();
        found
    }

    fn check(mut self, file: &str, before: &str) {
        // The order in which ts-rs visits differs from one build to the next.
        self.0.sort_by_key(|declaration| declaration.split("export type ").nth(1).map(str::to_owned));
        let text = format!("{HEADER}\n{before}{}", self.0.join("\n"));
        let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        assert!(!text.contains(": any"));
        assert_eq!(std::fs::read_to_string(file).unwrap().replace('\r', ""), text, "{HEADER}");
    }
}

/// A declaration of ts-rs as a person would write it: a field to a line, each under its comment.
fn laid_out(declaration: &str) -> String {
    let replaced =
        |text: &str, pattern: &str, by: &str| Regex::new(pattern).unwrap().replace_all(text, by).into_owned();
    let text = replaced(declaration, r"/\*\*\n \* (.*)\n \*/", "/** $1 */");
    let text = replaced(&text, r"Array<(\w+)>", "$1[]");
    let text = replaced(&text, r"\{ \[key in string\]: (\w+) \}", "Record<string, $1>");
    let Some((head, body)) = text.split_once(" = {").filter(|_| !text.contains("} | {")) else {
        return text.replace(", }", " }").replace(", ", "; ");
    };
    let part = Regex::new(r"(?s)/\*\*.*?\*/|(\w+\??: (?:<[^>]*>|[^,])*),").unwrap();
    let line = |part: Captures| match part.get(1) {
        Some(field) => format!("  {};\n", field.as_str()),
        None => format!("  {}\n", part[0].replace('\n', "\n  ")),
    };
    format!("{head} = {{\n{}}};\n", part.captures_iter(body).map(line).collect::<String>())
}

#[test]
fn the_published_types_are_those_of_the_code() {
    let laid_out = Declarations::of_library().0.iter().map(|declaration| laid_out(declaration)).collect();
    Declarations(laid_out).check("index.d.ts", &format!("{FUNCTIONS}\n"));
}

#[test]
fn the_types_of_pis_edge_are_those_of_the_code() {
    let (mut found, library) = (Declarations::default(), Declarations::of_library());
    found.visit::<pi::closing::Opening>();
    found.visit::<pi::closing::Closing>();
    found.visit::<pi::log::Request>();
    found.visit::<pi::events::SubmitResult>();
    found.visit::<pi::settings::ConsentState>();
    found.visit::<pi::settings::ConsentReply>();
    found.visit::<pi::settings_screen::Screen>();
    found.visit::<pi::extract::Step>();
    found.visit::<pi::transcript::Card>();
    found.visit::<prompts::Prompt>();
    found.visit::<HostRequest>();
    found.0.retain(|declaration| !library.0.contains(declaration));
    found.check("pi/data.d.ts", "import type { Form, Outcome } from \"../index.js\";\n\n");
}
