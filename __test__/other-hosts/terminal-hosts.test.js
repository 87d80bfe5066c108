// Gemini CLI, opencode, Copilot CLI and Qwen Code, each set up by `setup`.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { formPane, sandbox, test } = require("../harness");
const { FINDINGS_CALL } = require("../fixtures/large-decisions.js");
const { setup } = require("../harness/setup.js");
const drivers = require("./drivers/terminal-hosts.js");

const CONFIG = "~/.config/ask-user-more/config.json";
const CALL = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };

for (const [name, setUp, oneShot] of [
  ["gemini", drivers.setUpGemini, ["-p", "go"]],
  ["opencode", drivers.setUpOpencode, ["run", "go"]],
  ["copilot", drivers.setUpCopilot, ["-p", "go"]],
  ["qwen", drivers.setUpQwen, ["go"]],
]) {
  test(`${name}: after \`setup\` a question is answered with no prompt for permission`, async (t) => {
    const box = sandbox(t);
    const host = await setUp(box);
    await setup(box, name);
    const call = host.model.call(host.tool, CALL);
    const terminal = await host.startWith("go");
    await (await formPane(terminal, "Beta")).keys("2", "Enter");
    assert.match((await host.model.result(call)).text, /\[Q1\] Which one\?\n \[2\] Beta/);
    assert.ok(host.model.tools().some((tool) => tool.name === host.tool));
  });

  test(`${name}: options and rows as plain strings pass its check of the call`, async (t) => {
    const box = sandbox(t);
    const host = await setUp(box);
    await setup(box, name);
    const call = host.model.call(host.tool, FINDINGS_CALL);
    const pane = await formPane(await host.startWith("go"), "Row 1 of 30");
    await pane.keys("C-r");
    await pane.waitFor("3 × Later");
    await pane.keys("Enter");
    assert.match((await host.model.result(call)).text, /\[Row 9\] Dead code in legacy exporter \| \[3\] Later/);
  });

  test(`${name}: a one-shot run is told that nobody is there, although it has a terminal`, async (t) => {
    const box = sandbox(t);
    const host = await setUp(box);
    await setup(box, name);
    const call = host.model.call(host.tool, CALL);
    const terminal = await host.start(oneShot);
    assert.match((await host.model.result(call)).text, /no user present/);
    assert.deepEqual(await terminal.otherPanes(), []);
  });
}

/** Has Copilot CLI ask in its own form. `at(text)` waits for a screen, and for as long as a person takes to see it. */
async function askInCopilot(t, input, { hasConsent = true } = {}) {
  const box = sandbox(t);
  const host = await drivers.setUpCopilot(box);
  await setup(box, "copilot");
  if (!hasConsent) box.write(CONFIG, {});
  const call = host.model.call(host.tool, { ...input, renderer: "elicitation" });
  const terminal = await host.startWith("go");
  const at = async (text) => {
    await terminal.waitFor(text);
    await sleep(800);
    return terminal;
  };
  return { at, box, result: async () => (await host.model.result(call)).text };
}

/** Types "no" and Enter at a menu, which drops the letters, and then again in the field that this opens. */
async function sayNo(at) {
  for (const screen of ["❯ Type an answer", "A number or your own words"]) {
    const terminal = await at(screen);
    await terminal.type("no");
    await terminal.keys("Enter");
  }
}

test("copilot: in its own form, a typed no and Enter do not consent", async (t) => {
  const { at, box, result } = await askInCopilot(t, CALL, { hasConsent: false });
  await at("Let your agents ask you");
  await sayNo(at);
  assert.match(await result(), /^The form could not be shown/);
  assert.equal(JSON.parse(box.read(CONFIG)).enabled, false);
});

test("copilot: in its own form, a typed no and Enter do not take a default", async (t) => {
  const { at, result } = await askInCopilot(t, {
    questions: [{ question: "Drop it?", type: "confirm", default: true }],
  });
  await sayNo(at);
  await (await at(/Drop it\? No[\s\S]*❯ Change/)).keys("Up", "Up", "Enter");
  assert.equal(await result(), "[Q1] Drop it?\n [2] No");
});

test("copilot: its Other entry is the own answer, and a multi-select has checkboxes", async (t) => {
  const multi = { question: "And?", options: ["Auth", "Billing"], multiSelect: true };
  const { at, result } = await askInCopilot(t, { questions: [...CALL.questions, multi] });
  const terminal = await at("❯ Type an answer");
  for (const row of ["Note…", "Note on an", "Ask for an", "Skip", "Answer later", "Other"]) {
    await terminal.keys("Down");
    await terminal.waitFor(`❯ ${row}`);
  }
  await terminal.type("Gamma");
  await (await at("❯ Gamma")).keys("Enter");
  await (await at("space toggle")).keys("Space", "Enter");
  await (await at(/And\? Auth[\s\S]*❯ Change/)).keys("Up", "Up", "Enter");
  assert.equal(await result(), "[Q1] Which one?\n [Text] Gamma\n[Q2] And?\n [1] Auth");
});
