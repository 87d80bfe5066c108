// Gemini CLI, opencode, Copilot CLI and Qwen Code, each set up by `setup`.

const assert = require("node:assert/strict");
const { formPane, formShown, sandbox, test } = require("../harness");
const { FINDINGS_CALL } = require("../fixtures/large-decisions.js");
const { setup } = require("../harness/setup.js");
const drivers = require("./drivers/terminal-hosts.js");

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

test("copilot: in its own form, a typed no and Enter twice do not send a default", async (t) => {
  const box = sandbox(t);
  const host = await drivers.setUpCopilot(box);
  await setup(box, "copilot");
  const questions = [{ question: "Drop it?", type: "confirm", default: true }];
  const call = host.model.call(host.tool, { questions, renderer: "elicitation" });
  const terminal = await host.startWith("go");
  const press = async (key, screen) => {
    await terminal.keys(key);
    await terminal.waitFor(screen);
  };
  await (await formShown(terminal, "❯ Yes")).type("no");
  await press("Enter", "❯ Not yet");
  await formShown(terminal, "❯ Not yet");
  await press("Enter", "❯ Yes");
  await press("Down", "❯ No");
  await press("Enter", "Not yet");
  await press("Down", "❯ Send");
  await terminal.keys("Enter");
  assert.equal((await host.model.result(call)).text, "[Q1] Drop it?\n [2] No");
});

test("copilot: its own form has a tab for each question and one to send, and its Other entry is the own answer", async (t) => {
  const box = sandbox(t);
  const host = await drivers.setUpCopilot(box);
  await setup(box, "copilot");
  const call = host.model.call(host.tool, { ...CALL, renderer: "elicitation" });
  const terminal = await host.startWith("go");
  await terminal.waitFor(/\[Which one\?\] +What next\?[\s\S]*❯ Skip/);
  await terminal.keys("Down");
  await terminal.waitFor("❯ Other");
  await terminal.type("Gamma");
  await terminal.waitFor("❯ Gamma");
  await terminal.keys("Enter");
  await terminal.waitFor("❯ Send");
  await terminal.keys("Enter");
  assert.equal((await host.model.result(call)).text, "[Q1] Which one?\n [Text] Gamma");
});
