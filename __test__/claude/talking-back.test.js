// Stopping the real Claude Code at its question, and the form for a screen reader.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const h = require("../harness");
const { ALONE, BETA, CHOICE, PLUGIN, delegate, goOnAfterStop } = require("./support.js");

const { formShown, sandbox, setUpClaude, test, toolCall } = h;

const FORM = "ctrl+p keys";

test("at Claude's question", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box, { settings: { permissions: { allow: ["Bash"] } } });
  const { model } = claude;
  const terminal = await claude.open(PLUGIN, { env: ALONE });

  await t.test("Esc ends the turn and denies the next call, and the turn after it may run tools", async () => {
    const call = toolCall("ask_user_more", CHOICE);
    model.reply([call, toolCall("Bash", { command: "touch denied" })]);
    await terminal.prompt("ask");
    await (await formShown(terminal, FORM)).keys("Escape");
    model.reply(toolCall("Bash", { command: "touch allowed" }), "Went on.");
    await goOnAfterStop(terminal, "Which one?");
    await terminal.waitFor("Went on.");
    assert.match(JSON.stringify(model.requests[1].messages), /onward/);
    assert.match((await model.result(call)).text, /^The form was cancelled/);
    assert.deepEqual([fs.existsSync(box.path("denied")), fs.existsSync(box.path("allowed"))], [false, true]);
  });

  await t.test("with a reason Claude goes on", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await (await formShown(terminal, FORM)).keys("C-r", "Down", "Down", "Down");
    await terminal.type("not now");
    await terminal.keys("Enter");
    assert.match((await result()).text, /^The form was cancelled.*\n\[Reason\] not now$/);
  });

  await t.test("the transcript gives the question, and of a plan only what changed", async () => {
    const plan = Array.from({ length: 40 }, (_, at) => `Step ${at + 1}.`).join("\n");
    const questions = [{ header: "Plan", question: "Is this the plan?", type: "textarea", default: plan }];
    const { result } = await terminal.turn("ask_user_more", { questions });
    await formShown(terminal, FORM);
    await terminal.type("Careful");
    await terminal.keys("C-s");
    await result();
    assert.doesNotMatch(await terminal.waitFor(/Is this the plan\? with these edits.*\+.*Careful/s), /Step 20/);
  });

  await t.test("a message from before the last answer does not stand above the next form", async () => {
    const next = toolCall("ask_user_more", { question: "And then?", options: ["Left", "Right"] });
    model.reply(["About the first.", toolCall("ask_user_more", CHOICE)], next, "Two done.");
    await terminal.prompt("twice");
    await (await formShown(terminal, /About the first.*ctrl\+p keys/s)).keys("2", "Enter");
    await formShown(terminal, /And then\?.*Right.*ctrl\+p keys/s);
    assert.doesNotMatch(await terminal.screen(), /About the first/);
    await terminal.keys("2", "Enter");
    await terminal.waitFor("Two done.");
  });

  await t.test("a subagent is told to stop, and reports to its parent", async () => {
    const call = toolCall("ask_user_more", CHOICE);
    delegate(model, { description: "look" }, call, "Sub done.");
    await terminal.prompt("delegate");
    await (await formShown(terminal, FORM)).keys("Escape");
    assert.match((await model.result(call)).text, /\nStop here/);
    await terminal.waitFor("Sub done.");
  });
});

test("in Claude Code's screen-reader mode the form is plain", async (t) => {
  const claude = await setUpClaude(sandbox(t));
  const call = claude.model.call("ask_user_more", CHOICE);
  const terminal = await claude.open([...PLUGIN, "--ax-screen-reader"], { env: ALONE, ready: /Claude Code/ });
  await terminal.type("ask");
  await terminal.waitFor("ask");
  await terminal.keys("Enter");
  await formShown(terminal, /2\. Beta/);
  assert.doesNotMatch(await terminal.screen(), /ctrl\+p keys/);
  await terminal.type("2");
  await terminal.keys("Enter");
  assert.equal((await claude.model.result(call)).text, BETA);
});

test("ACCESSIBLE=1 turns plain mode on, unless the person has turned it off", async (t) => {
  const box = sandbox(t);
  const plain = async () => (await box.run([...h.CLI, "config", "plain"], { env: { ACCESSIBLE: "1" } })).stdout;
  assert.match(await plain(), /true/);
  box.write("~/.config/ask-user-more/config.json", { plain: false });
  assert.match(await plain(), /false/);
});

test("the person's guidance follows the tool's description", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  assert.equal((await box.run([...h.CLI, "config", "guidance", "Ask one thing in chat."])).code, 0);
  await claude.run(["-p", "go", ...PLUGIN]);
  const { description } = claude.model.tools().find(({ name }) => name.endsWith("ask_user_more"));
  assert.match(description, /.\n\nThe user's own guidance.*: Ask one thing in chat\.$/);
});

test("a form that is left alone is posted, and can be answered later", async (t) => {
  const box = sandbox(t);
  box.write("~/.config/ask-user-more/config.json", { laterAfterSeconds: 2 });
  const claude = await setUpClaude(box);
  const terminal = await claude.open(PLUGIN, { env: ALONE });
  const { result } = await terminal.turn("ask_user_more", CHOICE);
  assert.match((await result()).text, /^The user seems to be away.*Assume nothing/s);
  await terminal.waitFor("1 question waits for you");
  claude.model.reply("Got it.");
  await terminal.prompt("/questions");
  await (await formShown(terminal, FORM)).keys("2", "Enter");
  await terminal.waitFor("Got it.");
});
