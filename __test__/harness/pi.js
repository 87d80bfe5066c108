// The real pi, set up in a sandbox to talk to a scripted model.

const { newNode } = require("../../scripts/programs.js");
const { chat } = require("./dialects.js");
const { Host, installed } = require("./host.js");
const { startModel } = require("./model.js");
const { shellQuote } = require("./sandbox.js");

/**
 * Resolves with pi as a `Host`, and puts `pi` on the sandbox's PATH. `settings` go in ~/.pi/agent/settings.json.
 * The provider is "scripted", with the models "main" and "other".
 *
 *   pi.open(["-e", ROOT]); pi.run(["-e", ROOT, "-p", "go"]); pi.spawn(["--mode", "rpc"]); pi.run(["install", ROOT])
 */
async function setUpPi(box, { settings } = {}) {
  const model = await startModel(box, chat);
  const models = ["main", "other"].map((id) => ({ id, input: ["text", "image"] }));
  const scripted = { baseUrl: `${model.origin}/v1`, api: "openai-completions", apiKey: "made-up", models };
  box.write("~/.pi/agent/models.json", { providers: { scripted } });
  box.write("~/.pi/agent/settings.json", {
    defaultProvider: "scripted",
    defaultModel: "main",
    quietStartup: true,
    retry: { enabled: false },
    ...settings,
  });
  Object.assign(box.env, { PI_CODING_AGENT_DIR: box.path("~/.pi/agent"), PI_OFFLINE: "1" });
  const program = box.script("pi", `exec ${shellQuote(newNode)} ${shellQuote(installed(".bin/pi"))} "$@"`);
  return new Host(box, model, program, { args: [], ready: (terminal) => terminal.waitFor(/\bmain$/m) });
}

module.exports = { setUpPi };
