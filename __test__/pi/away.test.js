// Settings by which the person is asked less, in the real pi.

const assert = require("node:assert/strict");
const { test } = require("../harness");
const { setUpForms } = require("../harness/pi-forms.js");

test("the person's guidance follows the tool's description", async (t) => {
  const askUserMore = { enabled: true, guidance: "Ask one thing in chat." };
  const { model, open, settled, turn } = await setUpForms(t, { askUserMore });
  const terminal = await open();
  await settled(terminal, await turn(terminal));
  const tools = model.tools().filter(({ name }) => name === "ask_user_more");
  assert.equal(tools.length, 1);
  assert.match(tools[0].description, /.\n\nThe user's own guidance.*: Ask one thing in chat\.$/);
});

test("a form that is left alone is posted", async (t) => {
  const { model, open, settled, turn } = await setUpForms(t, { askUserMore: { enabled: true, laterAfterSeconds: 1 } });
  const terminal = await open();
  const call = model.call("ask_user_more", { question: "Name?" });
  await settled(terminal, await turn(terminal));
  assert.match((await model.result(call)).text, /^The user seems to be away/);
  await terminal.waitFor("1 question waits");
});
