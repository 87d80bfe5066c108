// The real Codex, set up in a sandbox to talk to a scripted model.

const { responses } = require("./dialects.js");
const { Host, installed } = require("./host.js");
const { startModel } = require("./model.js");
const { CLI } = require("./project.js");

/** A model whose metadata Codex knows. It gets code mode and deferred tools, as real users do. */
const CODE_MODE_MODEL = "gpt-6.2-sol";

/**
 * The TOML that registers the server, to which a test can append more of its keys.
 * It is `required`, because otherwise a server that starts slowly misses the first turn.
 */
function codexServer([program, ...args] = CLI) {
  return `[mcp_servers.ask-user-more]\ncommand = ${JSON.stringify(program)}\nargs = ${JSON.stringify(args)}\nrequired = true\n`;
}

/**
 * Resolves with Codex as a `Host`, and puts `codex` on the sandbox's PATH. `config` is more TOML for
 * ~/.codex/config.toml: top-level keys, then tables. The default `modelName` gets plain function tools.
 *
 *   setUpCodex(box, { config: codexServer() }); codex.open(); codex.run(["exec", "go"]); codex.run(["mcp", "list"])
 */
async function setUpCodex(box, { config = "", modelName = "scripted", trust = "trusted" } = {}) {
  const model = await startModel(box, responses);
  await box.run(["git", "init"]);
  box.write(
    "~/.codex/config.toml",
    `model = "${modelName}"
model_provider = "scripted"
check_for_update_on_startup = false
${config}

[model_providers.scripted]
name = "scripted"
base_url = "${model.origin}/v1"
wire_api = "responses"

[projects.${JSON.stringify(box.project)}]
trust_level = "${trust}"
`,
  );
  const program = box.link("codex", installed(".bin/codex"));
  const ready = (terminal) => terminal.waitFor("· ~/project");
  // Its daemon would outlive the test.
  return new Host(box, model, program, {
    args: ["--no-daemon"],
    size: { cols: 110, rows: 45 },
    ready,
    dialog: /Field \d|Codex cannot display/,
  });
}

module.exports = { CODE_MODE_MODEL, codexServer, setUpCodex };
