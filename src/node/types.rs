//! Generates `index.d.ts` and `pi/data.d.ts` from the Rust types, and fails when a committed file is out of date.

use ts_rs::{Config, TS, TypeVisitor};

use super::library::{ValidateOptions, Validation};
use super::pi::flow::HostRequest;
use crate::answer::Outcome;
use crate::{pi, prompts};

const HEADER: &str = "// Generated from the Rust types. Run `UPDATE_TYPES=1 cargo test types` to write it again.\n";

const FUNCTIONS: &str = r#"export type RunOptions = {
  /** Closes the form, and rejects with an `AbortError`. */
  signal?: AbortSignal;
  /** Gives the `timeout` outcome after this long without activity. */
  timeoutSeconds?: number;
};

export type WebOptions = RunOptions & {
  /** Whether to open the browser. The default is true. */
  open?: boolean;
  port?: number;
  /** Gets the page's link, which is for the person alone. Without it the link goes to stderr. */
  onUrl?: (url: string) => void;
};

export type AskOptions = RunOptions & { renderer?: Renderer; onUrl?: WebOptions["onUrl"] };

/** Reads a call, however untidy, or lists all its problems. */
export declare function validate(call: unknown, options?: ValidateOptions): Validation;
/** The text of an outcome, as the model gets it. */
export declare function format(outcome: Outcome): string;
/** Asks on the controlling terminal. A bad call rejects with an error whose `errors` lists its problems. */
export declare function runTui(call: unknown, options?: RunOptions): Promise<Outcome>;
/** Asks in the browser. */
export declare function runWeb(call: unknown, options?: WebOptions): Promise<Outcome>;
/** Asks on the best surface, by the settings. */
export declare function ask(call: unknown, options?: AskOptions): Promise<Outcome>;
/** Leaves the questions in the person's inbox, and gives the id to collect the answers by. It opens nothing. */
export declare function post(call: unknown): Promise<string>;
/** Waits for the outcome of posted questions, in any process. `signal` stops the wait, and the questions stay. */
export declare function collect(id: string, options?: { signal?: AbortSignal }): Promise<Outcome>;
/** What an agent needs in order to register the tool. */
export declare const tool: {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, object>; required: string[] };
};
"#;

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

    fn check(mut self, file: &str, before: &str, after: &str) {
        // The order in which ts-rs visits differs from one build to the next.
        self.0.sort_by_key(|declaration| declaration.split("export type ").nth(1).map(str::to_owned));
        let text = format!("{HEADER}\n{before}{}{after}", self.0.join("\n"));
        let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        assert!(!text.contains(": any"));
        assert_eq!(std::fs::read_to_string(file).unwrap().replace('\r', ""), text, "{HEADER}");
    }
}

#[test]
fn the_published_types_are_those_of_the_code() {
    Declarations::of_library().check("index.d.ts", "", &format!("\n{FUNCTIONS}"));
}

#[test]
fn the_types_of_pis_edge_are_those_of_the_code() {
    let (mut found, library) = (Declarations::default(), Declarations::of_library());
    found.visit::<pi::closing::Opening>();
    found.visit::<pi::closing::Closing>();
    found.visit::<pi::session::Request>();
    found.visit::<pi::events::SubmitResult>();
    found.visit::<pi::settings::ConsentState>();
    found.visit::<pi::settings::ConsentReply>();
    found.visit::<pi::settings_screen::Screen>();
    found.visit::<pi::extract::Step>();
    found.visit::<pi::transcript::Card>();
    found.visit::<prompts::Prompt>();
    found.visit::<HostRequest>();
    found.0.retain(|declaration| !library.0.contains(declaration));
    found.check("pi/data.d.ts", "import type { Form, Outcome } from \"../index.js\";\n\n", "");
}
