// Text that lies in Claude Code's prompt when a form opens.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { formShown, sandbox, setUpClaude, test, toolCall } = require("../harness");
const { gate } = require("../harness/late.js");
const { ALONE, PLUGIN } = require("./support.js");

/** How long a key counts as typing. */
const TYPING_MS = 2000;

test("text that has been lying in Claude Code's prompt does not make the form inert, and is kept", async (t) => {
  const claude = await setUpClaude(sandbox(t));
  const { model } = claude;
  const terminal = await claude.open(PLUGIN, { env: ALONE });
  const [call, hasLain] = [toolCall("ask_user_more", { question: "Name?" }), gate()];
  model.reply(() => hasLain.then(() => call), "Done.");
  await terminal.prompt("go");
  await model.request(0);
  await terminal.type("left over");
  await terminal.waitFor("left over");
  await sleep(TYPING_MS);
  hasLain.open();
  await formShown(terminal, "Name?");
  assert.doesNotMatch(await terminal.screen(), /Press Tab/);
  await terminal.type("potato");
  await terminal.keys("C-s");
  assert.equal((await model.result(call)).text, "[Q1] Name?\n [Text] potato");
  await terminal.waitFor(/Done\..*❯.left over/s);
});
