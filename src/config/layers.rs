//! Finds the layers of settings and lets the highest one win.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use super::file::{self, JsonObject, variable};
use super::{DEFINITIONS, Definition, Settings, definition, refusal};
use crate::form::{WarnAt, quoted, same_name};

/// The key under which pi's settings hold ours.
pub(super) const PI_SECTION: &str = "askUserMore";

/// The key under which Claude Code's settings hold those of plugins.
const CLAUDE_SECTION: &str = "pluginConfigs";

/// The variables in which the Claude Code plugin passes its options start with this, followed by the key.
const PLUGIN_PREFIX: &str = "ASK_USER_MORE_PLUGIN_";

/// A project can set these variables too, so there is none for a command or an origin.
const PLUGIN_OPTIONS: [&str; 6] = ["enabled", "force", "renderer", "warnOptionsAt", "warnQuestionsAt", "multiStyle"];

/// The variable by which terminal programs are told of a screen reader.
pub const ACCESSIBLE: &str = "ACCESSIBLE";

/// The host whose own settings files count.
#[derive(Clone, Debug, PartialEq)]
pub enum Host {
    Other,
    ClaudeCode {
        project: PathBuf,
    },
    /// `project` is given only if pi trusts it.
    Pi {
        project: Option<PathBuf>,
    },
}

impl Host {
    /// The host that a round's origin names, for a surface in another process. No project setting concerns a surface.
    pub fn named(name: &str, project: &Path) -> Self {
        match name {
            "Claude Code" => Self::ClaudeCode { project: project.into() },
            "pi" => Self::Pi { project: None },
            _ => Self::Other,
        }
    }
}

/// The settings in force, where each came from, and what was wrong on the way.
#[derive(Clone)]
pub struct Config {
    pub settings: Settings,
    pub resolved: Vec<Resolved>,
    /// Each names its place. The next layer has applied instead.
    pub problems: Vec<String>,
}

#[derive(Clone)]
pub struct Resolved {
    pub definition: &'static Definition,
    pub value: Value,
    /// A file, a variable, or "default".
    pub place: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// The environment, and what a host fills in by itself.
    Passing,
    Project,
    /// Stored by the person.
    User,
}

pub(super) struct Layer {
    scope: Scope,
    place: String,
    values: JsonObject,
}

pub(super) fn own_file() -> PathBuf {
    file::home().join(".config").join("ask-user-more").join("config.json")
}

pub fn claude_folder() -> PathBuf {
    variable("CLAUDE_CONFIG_DIR").map_or_else(|| file::home().join(".claude"), PathBuf::from)
}

pub fn pi_folder() -> PathBuf {
    match variable("PI_CODING_AGENT_DIR").map(PathBuf::from) {
        Some(folder) => folder.strip_prefix("~").map_or_else(|_| folder.clone(), |rest| file::home().join(rest)),
        None => file::home().join(".pi").join("agent"),
    }
}

/// Whether this process was started by the Claude Code plugin.
pub fn in_claude_plugin() -> bool {
    std::env::var_os(format!("{PLUGIN_PREFIX}ENABLED")).is_some()
}

impl Config {
    /// Reads every layer afresh, so a change counts from the next question.
    pub fn load(host: &Host) -> Self {
        let mut found = Found::default();
        for definition in DEFINITIONS {
            if let Some(name) = definition.variable() {
                found.add_variable(Scope::Passing, definition, name);
            }
        }
        match host {
            Host::Other => {}
            Host::ClaudeCode { project } => found.add_claude_code(project),
            Host::Pi { project } => found.add_pi(project.as_deref()),
        }
        found.add_file(Scope::User, &own_file(), "", |root| vec![root.into()]);
        if in_claude_plugin() {
            found.add(
                Scope::Passing,
                "the Claude Code plugin".into(),
                JsonObject::from_iter([("enabled".into(), true.into())]),
            );
        }
        found.add_screen_reader();
        Self::from_layers(&found.layers, found.problems)
    }

    /// The thresholds that [`Self::load`] would give with no host. Resolving every setting takes longer than reading a
    /// usual call, so it is done only if a layer names one of the two.
    pub fn load_warn_at() -> WarnAt {
        static DEFAULT: LazyLock<WarnAt> = LazyLock::new(|| Settings::default().warn_at());
        static VARIABLES: LazyLock<Vec<String>> = LazyLock::new(|| {
            DEFINITIONS.iter().filter(|it| is_threshold(it)).filter_map(Definition::variable).collect()
        });
        fn is_threshold(definition: &Definition) -> bool {
            matches!(definition.key, "warnOptionsAt" | "warnQuestionsAt")
        }
        let in_file = || {
            file::read_json(&own_file()).is_ok_and(|it| it.keys().filter_map(|key| definition(key)).any(is_threshold))
        };
        let is_set = VARIABLES.iter().any(|name| variable(name).is_some()) || in_file();
        if is_set { Self::load(&Host::Other).settings.warn_at() } else { *DEFAULT }
    }

    /// The settings, after writing their problems to stderr, which hosts keep as a server's log.
    pub fn reported(self) -> Settings {
        crate::language::choose(&self.settings.language);
        self.problems.iter().for_each(crate::stdio::complain);
        self.settings
    }

    /// `layers` come highest first.
    pub(super) fn from_layers(layers: &[Layer], mut problems: Vec<String>) -> Self {
        let mut given = Vec::new();
        for Layer { scope, place, values } in layers {
            for (key, value) in values.iter().filter(|(key, value)| !value.is_null() && *key != "$schema") {
                let checked = match definition(key) {
                    None => Err("no such setting".to_owned()),
                    Some(found) if *scope == Scope::Project && !found.project => {
                        Err("a project may not set this".into())
                    }
                    Some(definition) => definition.shape.check(value).map(|value| (definition, value)),
                };
                match checked {
                    Ok((definition, value)) => {
                        given.push((*scope, Resolved { definition, value, place: place.clone() }))
                    }
                    Err(why) if *scope == Scope::User && same_name(key, "enabled") => {
                        // Whatever the person meant by it, it was no plain yes.
                        problems.push(format!("{place}: {} counts as false: {why}", quoted(key)));
                        let off = |definition| Resolved { definition, value: false.into(), place: place.clone() };
                        given.extend(definition(key).map(|definition| (*scope, off(definition))));
                    }
                    Err(why) => problems.push(format!("{place}: {} is ignored: {why}", quoted(key))),
                }
            }
        }
        // A project can set a server's environment, so nothing may overrule the person's stored no.
        given
            .sort_by_key(|(scope, it)| !(*scope == Scope::User && it.definition.key == "enabled" && it.value == false));
        let resolve = |definition: &'static Definition| {
            let highest = given.iter().map(|(_, it)| it).find(|it| it.definition.key == definition.key);
            highest.cloned().unwrap_or_else(|| Resolved {
                definition,
                value: definition.default(),
                place: "default".into(),
            })
        };
        let resolved: Vec<_> = DEFINITIONS.iter().map(resolve).collect();
        let values = resolved.iter().map(|it| (it.definition.key, it.value.clone())).collect();
        let settings = serde_json::from_value(values).expect("each shape checks what its field takes");
        Self { settings, resolved, problems }
    }
}

#[derive(Default)]
struct Found {
    layers: Vec<Layer>,
    problems: Vec<String>,
}

impl Found {
    fn add(&mut self, scope: Scope, place: String, values: JsonObject) {
        self.layers.push(Layer { scope, place, values });
    }

    fn add_variable(&mut self, scope: Scope, definition: &Definition, name: String) {
        if let Some(value) = variable(&name) {
            self.add(scope, name, JsonObject::from_iter([(definition.key.into(), value.into())]));
        }
    }

    /// `sections` picks our parts out of the file. They follow the key `name`.
    fn add_file(&mut self, scope: Scope, path: &Path, name: &str, sections: fn(JsonObject) -> Vec<Value>) {
        let root = match file::read_json(path) {
            Ok(root) => root,
            Err(error) if scope == Scope::User && refusal::may_be_in(path, name) => {
                self.problems
                    .push(format!("{error}. It may hold `enabled: false`, so the tool is off until it is mended"));
                return self.add(
                    scope,
                    path.display().to_string(),
                    JsonObject::from_iter([("enabled".into(), false.into())]),
                );
            }
            Err(error) => return self.problems.push(error.to_string()),
        };
        for section in sections(root) {
            match section {
                Value::Object(values) => self.add(scope, path.display().to_string(), values),
                _ => self.problems.push(format!("{}: the settings of ask-user-more must be an object", path.display())),
            }
        }
    }

    /// It comes last, so that the person can still choose the drawn form.
    fn add_screen_reader(&mut self) {
        let is_on = |name: &&str| {
            variable(name).is_some_and(|value| super::Shape::Flag.check(&value.into()) == Ok(true.into()))
        };
        if let Some(name) = [ACCESSIBLE, "CLAUDE_AX_SCREEN_READER"].into_iter().find(is_on) {
            self.add(Scope::Passing, name.into(), JsonObject::from_iter([("plain".into(), true.into())]));
        }
    }

    fn add_pi(&mut self, project: Option<&Path>) {
        let section = |mut root: JsonObject| root.remove(PI_SECTION).into_iter().collect();
        if let Some(project) = project {
            self.add_file(Scope::Project, &project.join(".pi").join("settings.json"), PI_SECTION, section);
        }
        self.add_file(Scope::User, &pi_folder().join("settings.json"), PI_SECTION, section);
    }

    fn add_claude_code(&mut self, project: &Path) {
        let sections = |root: JsonObject| {
            let plugins = root.get(CLAUDE_SECTION).and_then(Value::as_object).into_iter().flatten();
            let ours = plugins.filter(|(name, _)| name.split('@').next() == Some("ask-user-more"));
            ours.filter_map(|(_, plugin)| plugin.get("options").cloned()).collect()
        };
        let user_folder = claude_folder();
        let levels = project.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0) + 1;
        for folder in
            project.ancestors().take(levels).map(|folder| folder.join(".claude")).filter(|it| *it != user_folder)
        {
            self.add_file(Scope::Project, &folder.join("settings.local.json"), CLAUDE_SECTION, sections);
            self.add_file(Scope::Project, &folder.join("settings.json"), CLAUDE_SECTION, sections);
        }
        self.add_file(Scope::User, &user_folder.join("settings.json"), CLAUDE_SECTION, sections);
        // Claude Code fills the plugin's defaults into these variables. A default must not hide the layers below.
        for definition in PLUGIN_OPTIONS.into_iter().filter_map(definition) {
            let name = format!("{PLUGIN_PREFIX}{}", definition.key.to_uppercase());
            let filled_in = if definition.key == "enabled" { true.into() } else { definition.default() };
            if variable(&name).is_some_and(|value| definition.shape.check(&value.into()) != Ok(filled_in)) {
                self.add_variable(Scope::User, definition, name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::form::Renderer;

    fn config(layers: &[(Scope, Value)]) -> Config {
        let layer = |((scope, values), number): (&(Scope, Value), u8)| Layer {
            scope: *scope,
            place: format!("layer {number}"),
            values: values.as_object().unwrap().clone(),
        };
        Config::from_layers(&layers.iter().zip(1..).map(layer).collect::<Vec<_>>(), Vec::new())
    }

    #[test]
    fn a_bad_value_is_reported_with_its_place_and_the_next_layer_applies() {
        let config =
            config(&[(Scope::Passing, json!({ "renderer": "tv" })), (Scope::User, json!({ "Renderer": "web" }))]);
        assert_eq!(config.settings.renderer, Renderer::Web);
        assert_eq!(
            config.problems,
            [r#"layer 1: "renderer" is ignored: expected one of auto, elicitation, terminal, web"#]
        );
    }

    #[test]
    fn a_project_sets_only_the_harmless_settings() {
        let everything = json!({
            "enabled": true, "force": false, "terminal": "x", "notify": ["x"], "timeoutSeconds": 1, "waitSeconds": 1,
            "remoteOrigins": ["https://example.com"], "keepDays": 0, "review": "never", "warnOptionsAt": 3,
        });
        let config = config(&[(Scope::Project, everything)]);
        assert_eq!(config.settings, Settings { warn_options_at: 3, ..Settings::default() });
        assert_eq!(config.problems.len(), 9);
    }

    #[test]
    fn a_mistyped_enabled_counts_as_a_no() {
        let config =
            config(&[(Scope::Passing, json!({ "enabled": true })), (Scope::User, json!({ "enabled": "flase" }))]);
        assert_eq!((config.settings.enabled, config.problems.len()), (Some(false), 1));
    }

    #[test]
    fn a_stored_no_beats_every_layer() {
        let yes = json!({ "enabled": true });
        let config =
            config(&[(Scope::Passing, yes.clone()), (Scope::User, yes), (Scope::User, json!({ "enabled": false }))]);
        assert_eq!(config.settings.enabled, Some(false));
    }
}
