// What the tests of the Claude Code plugin share.

const fs = require("node:fs");
const path = require("node:path");
const { ROOT, toolCall } = require("../harness");

const PLUGIN = ["--plugin-dir", ROOT];
const TOOL = "mcp__plugin_ask-user-more_form__ask_user_more";
const CHOICE = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };
const BETA = "[Q1] Which one?\n [2] Beta";
/** Claude Code then has no multiplexer, and no display. */
const ALONE = { TMUX: undefined, TMUX_PANE: undefined };

const builtInQuestion = (question, labels, multiSelect = false) => {
  return { question, header: "Topic", multiSelect, options: labels.map((label) => ({ label, description: "" })) };
};
const BUILT_IN = { questions: [builtInQuestion("Which colour?", ["Red", "Green"])] };

const withOptions = (options) => ({ settings: { pluginConfigs: { "ask-user-more@inline": { options } } } });

/** The arguments for the plugin as it runs where mods are turned off. */
function pluginWithoutMod(box) {
  const copy = box.path("~/plugin");
  for (const name of ["plugin.json", "check-addon.js", "commands"])
    fs.cpSync(path.join(ROOT, ".claude-plugin", name), path.join(copy, ".claude-plugin", name), { recursive: true });
  for (const name of ["cli.js", "lib"]) fs.symlinkSync(path.join(ROOT, name), path.join(copy, name));
  fs.cpSync(path.join(ROOT, "skills"), path.join(copy, "skills"), { recursive: true });
  const { hooks } = JSON.parse(fs.readFileSync(path.join(ROOT, ".claude-plugin/hooks.json"), "utf8"));
  box.write(path.join(copy, ".claude-plugin/hooks.json"), { hooks });
  return ["--plugin-dir", copy];
}

/** Has a subagent with this task make the call, and its parent say `end` once it has. The two run side by side. */
function delegate(model, task, call, end) {
  const prompt = `Make ${call.id}.`;
  let hasAsked = false;
  model.reply(toolCall("Agent", { ...task, prompt, subagent_type: "general-purpose" }));
  const reply = (body) => {
    const isSubagent = JSON.stringify(body.messages[0]).includes(prompt);
    if (!isSubagent && hasAsked) return end;
    model.reply(reply);
    if (!isSubagent) return "Delegated.";
    hasAsked = model.results(body).length > 0;
    return hasAsked ? "Asked." : call;
  };
  model.reply(reply);
}

/** Waits until cancelling this question has ended the turn, and starts another, in which the model gets the result. */
async function goOnAfterStop(terminal, question) {
  await terminal.waitFor(`You cancelled: ${question}`);
  await terminal.waitForGone(/esc to interrupt/);
  await terminal.prompt("onward");
}

module.exports = {
  ALONE,
  BETA,
  BUILT_IN,
  CHOICE,
  PLUGIN,
  TOOL,
  builtInQuestion,
  delegate,
  goOnAfterStop,
  pluginWithoutMod,
  withOptions,
};
