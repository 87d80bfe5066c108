// Stopping the real Claude Code at its question, and the form for a screen reader.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const h = require("../harness");
const { lastRound } = require("../harness/late.js");
const { openTab } = require("../harness/page.js");
const { ALONE, BETA, BUILT_IN, CHOICE, PLUGIN, delegate, goOnAfterStop } = require("./support.js");

const { formShown, sandbox, setUpClaude, test, toolCall } = h;

const FORM = "ctrl+p keys";

test("at Claude's question", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box, { settings: { permissions: { allow: ["Bash"] } } });
  const { model } = claude;
  assert.equal((await box.run([...h.CLI, "setup", "claude"])).code, 0);
  const terminal = await claude.open([], { env: ALONE });

  await t.test("Reply in chat sends the answers so far, ends the turn and denies the next call", async () => {
    const call = toolCall("ask_user_more", { questions: [...CHOICE.questions, { question: "Why?", required: true }] });
    model.reply([call, toolCall("Bash", { command: "touch early" })]);
    await terminal.prompt("ask");
    await (await formShown(terminal, FORM)).keys("2", "Enter");
    await terminal.waitFor(/Why\?.*Reply in chat/s);
    await terminal.keys("Up", "Enter");
    await terminal.waitFor(/You chose to reply in chat.*Which one\? Beta/s);
    await terminal.waitForGone(/esc to interrupt/);
    assert.equal(model.requests.length, 1);
    model.reply("Chatted.");
    await terminal.prompt("because");
    await terminal.waitFor("Chatted.");
    assert.match((await model.result(call)).text, /^The user wants to reply in chat.*\[2\] Beta.*Why\?\n \(none\)/s);
    assert.equal(fs.existsSync(box.path("early")), false);
  });

  await t.test("Esc that meets work offers the chat, also at the built-in question", async () => {
    const call = toolCall("AskUserQuestion", BUILT_IN);
    model.reply(call);
    await terminal.prompt("ask");
    await (await formShown(terminal, FORM)).keys("2", "Escape", "Escape");
    await terminal.waitFor(/Cancel without answering.*Reply in chat/s);
    await terminal.keys("Down", "Down", "Enter");
    await terminal.waitFor(/You chose to reply in chat.*Which colour\? Green/s);
    await terminal.waitForGone(/esc to interrupt/);
    model.reply("Chatted again.");
    await terminal.prompt("because");
    await terminal.waitFor("Chatted again.");
    assert.match((await model.result(call)).text, /"Green".*wants to reply in chat/s);
  });

  await t.test("a posted question has Claude's message in /questions, the inbox and the page", async () => {
    const call = toolCall("ask_user_more", { question: "Which shape above?", options: ["A", "B"], later: true });
    model.reply(["A is a **tree**, and B is a list.", call], "Posted it.");
    await terminal.prompt("shapes");
    await terminal.waitFor(/Posted it.*1 question waits/s);
    const shown = /A is a tree, and B is a list.*Which shape above\?.*ctrl\+p keys/s;
    const inbox = await formShown(await h.openTerminal(box, [...h.CLI, "answer", lastRound(box)]), shown);
    assert.doesNotMatch(await inbox.screen(), /Reply in chat/);
    await inbox.keys("Escape");
    const links = h.catchLinks(box);
    const served = await h.openTerminal(box, [...h.CLI, "answer", "--web", lastRound(box)], { env: links.env });
    const page = await openTab(box, await (await h.openBrowser(box)).newContext(), await links.link());
    await page.locator(".lead-in strong", { hasText: "tree" }).waitFor();

    await terminal.prompt("/questions");
    await (await formShown(terminal, shown)).keys("C-t");
    await terminal.waitForGone(FORM);
    await terminal.waitFor("1 question waits");
    model.reply("Got the shape.");
    await terminal.keys("C-t");
    await (await formShown(terminal, shown)).keys("2", "Enter");
    await terminal.waitFor("Got the shape.");
    await served.exitCode();
    assert.doesNotMatch((await box.run([...h.CLI, "history", "--json"])).stdout, /tree/);
  });

  await t.test("Esc ends the turn and denies the next call, and the turn after it may run tools", async () => {
    const call = toolCall("ask_user_more", CHOICE);
    model.reply([call, toolCall("Bash", { command: "touch denied" })]);
    await terminal.prompt("ask");
    await (await formShown(terminal, FORM)).keys("Escape");
    model.reply(toolCall("Bash", { command: "touch allowed" }), "Went on.");
    await goOnAfterStop(terminal, "Which one?");
    await terminal.waitFor("Went on.");
    assert.match(JSON.stringify(model.requests.at(-1).messages), /onward/);
    assert.match((await model.result(call)).text, /^The form was cancelled/);
    assert.deepEqual([fs.existsSync(box.path("denied")), fs.existsSync(box.path("allowed"))], [false, true]);
  });

  await t.test("with a reason Claude goes on", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await (await formShown(terminal, FORM)).keys("C-r", "Down", "Down", "Down", "Down");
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
    await formShown(terminal, FORM);
    assert.doesNotMatch(await terminal.waitFor("Ask for an explanation"), /» Reply in chat/);
    await terminal.keys("Escape");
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
