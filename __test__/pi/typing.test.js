// Text that lies in pi's editor when a form opens.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { test } = require("../harness");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

/** How long a key counts as typing. */
const TYPING_MS = 2000;

test("text that has been lying in pi's editor does not make the form inert, and is kept", async (t) => {
  const { open, probe } = await setUpForms(t);
  const terminal = await open();
  await terminal.type("left over");
  await terminal.waitFor("left over");
  await sleep(TYPING_MS);
  await probe.order("ask", { question: "Name?" });
  assert.doesNotMatch(await formReady(terminal, "Name?"), /Press Tab/);
  await terminal.type("potato");
  await terminal.keys("C-s");
  assert.equal((await probe.seen("outcome")).answers[0].text, "potato");
  await terminal.waitFor(/─\n ?left over *\n─/);
});
