// Typing on the page with an input method, which only Chromium lets a test play.

const assert = require("node:assert/strict");
const { test } = require("../harness");
const { askInPage, hasFocus, saved, send } = require("../harness/page.js");

test("an Enter that ends a composition neither sends nor leaves the field", async (t) => {
  const round = await askInPage(t, [{ question: "Name?" }]);
  const { page } = round;
  const field = page.getByRole("textbox", { name: "Name?" });
  const devtools = await round.context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", modifiers: 2 });
  await devtools.send("Input.insertText", { text: "日本" });
  // Safari's order: the composition has ended, and the key has the code 229.
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229, ctrlKey: true });
  await page.keyboard.type("!");
  await saved(page, "日本!");
  await hasFocus(field);
  assert.deepEqual(await send(round), ["日本!"]);
});
