// Replying in chat, and the agent's message beside its question, in the real pi.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { CLI, formShown, openTerminal, test, toolCall } = require("../harness");
const { lastRound } = require("../harness/late.js");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

const SHAPES = { question: "Which shape above?", options: ["A", "B"] };

test("Reply in chat sends the answers so far, ends the turn and skips the next call", async (t) => {
  const { box, model, open, probe, settled, turn } = await setUpForms(t);
  const terminal = await open();
  const call = toolCall("ask_user_more", { questions: [SHAPES, { question: "Why?", required: true }] });
  const end = await turn(terminal, [call, toolCall("bash", { command: "touch skipped" })]);
  await formReady(terminal, "Reply in chat");
  await terminal.keys("2", "Enter");
  await terminal.waitFor("Required");
  await terminal.keys("Up", "Enter");
  await settled(terminal, "You chose to reply in chat");
  assert.deepEqual([model.requests.length, fs.existsSync(box.path("skipped"))], [1, false]);
  assert.equal((await probe.seen("completed")).outcome.status, "chat");
  await terminal.prompt("because");
  assert.match((await model.result(call)).text, /^The user wants to reply in chat.*\[2\] B.*\(none\)/s);
  await settled(terminal, end);
});

test("words at the row Reply in chat are no answer and no note on one", async (t) => {
  const { ask, open } = await setUpForms(t);
  const terminal = await open();
  const result = await ask(terminal, SHAPES);
  await terminal.keys("1", "Up");
  await terminal.waitFor("❯   » Reply in chat");
  await terminal.type("wait, what is A");
  await terminal.keys("Enter");
  assert.match(await result(), /^The user wants an explanation.*\n \[1\] A\n\[Note\] wait, what is A(\n|$)/s);
});

test("a posted question has the agent's message since the last answer, in the inbox and in /questions", async (t) => {
  const { box, open, settled, turn } = await setUpForms(t);
  const terminal = await open();
  const first = ["About the name.", toolCall("ask_user_more", { question: "Name?", options: ["X", "Y"] })];
  const end = await turn(terminal, first, ["A is a tree.", toolCall("ask_user_more", { ...SHAPES, later: true })]);
  await formReady(terminal, "Name?");
  await terminal.keys("1", "Enter");
  await settled(terminal, end);

  const inbox = await openTerminal(box, [...CLI, "answer", lastRound(box)]);
  await formShown(inbox, /A is a tree.*Which shape above/s);
  assert.doesNotMatch(await inbox.screen(), /About the name/);
  await terminal.prompt("/questions ");
  await terminal.waitFor(new RegExp(`${end}.*A is a tree.*Which shape above.*ctrl\\+p keys`, "s"));
});
