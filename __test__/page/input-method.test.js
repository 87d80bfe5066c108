// Typing on the page with an input method, which only Chromium lets a test play.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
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

for (const [kind, question, typed, expected] of [
  ["a list", { options: ["認証", "請求"], allowOther: false }, "請求", /\[2\] 請求/],
  ["a multi-select", { options: ["A", "B", "C"], multiSelect: true }, "１、３", /\[1\] A \| \[3\] C/],
  ["a table", { options: ["残す", "削除"], rows: ["A"] }, "削除", /削除/],
]) {
  test(`what an input method composes at ${kind} is its line`, async (t) => {
    const round = await askInPage(t, [{ question: "Which?", ...question }]);
    const devtools = await round.context.newCDPSession(round.page);
    await round.page.locator(".pick:focus").waitFor({ state: "attached" });
    await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Process", windowsVirtualKeyCode: 229 });
    // An input method may start to compose later than the server could reply.
    await sleep(200);
    for (const text of ["s", "せい"]) {
      await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      await round.page.locator(".meaning .hint").first().waitFor();
    }
    await devtools.send("Input.insertText", { text: typed });
    await saved(round.page, expected);
  });
}
