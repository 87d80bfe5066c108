// Answering on the page by keyboard, also faster than the server replies.

const assert = require("node:assert/strict");
const { draftSaved, test } = require("../harness");
const support = require("../harness/page.js");

const { DATABASE, EVERYTHING, askInPage, button, hasFocus, hasValue, holdEdits, question, said, saved } = support;
const { openTab, pick, send, stopClock, type } = support;

test("digits pick and go on, typing adds a note, and Ctrl+Enter sends", async (t) => {
  const multi = { question: "Which?", multiSelect: true, options: ["a", "b", "c", "d"] };
  const { page, outcome } = await askInPage(t, [DATABASE, DATABASE, DATABASE, multi]);
  await stopClock(page);
  await page.keyboard.type("21314x y");
  await page.keyboard.press("Control+Enter");
  assert.deepEqual(said(await outcome()), ["SQLite", "Postgres", "DuckDB", "a | d"]);
  assert.equal((await outcome()).answers[3].note, "x y");
});

test('in a multi too, "2 replicas" and "10 of them" are text', async (t) => {
  const multi = { question: "Which?", multiSelect: true, options: ["a", "b", "c"] };
  const { page, outcome } = await askInPage(t, [multi, multi]);
  await stopClock(page);
  await page.keyboard.type("2 replicas\n10 of them");
  await page.keyboard.press("Control+Enter");
  assert.deepEqual(said(await outcome()), ["2 replicas", "10 of them"]);
});

test('"2 replicas" and "12" are text, and a digit alone picks but never sends', async (t) => {
  const { page, outcome } = await askInPage(t, [DATABASE]);
  const own = page.getByLabel("Your own answer");
  await stopClock(page);
  for (const text of ["2 replicas", "12", "7"]) {
    await page.keyboard.type(text);
    await hasValue(own, text);
    assert.equal(await page.getByRole("radio", { checked: true }).count(), 0);
    await own.clear();
    await page.keyboard.press("Escape");
    await saved(page, "(none)");
  }
  await page.keyboard.press("3");
  await page.locator(".pending").waitFor();
  await page.clock.runFor(400);
  await saved(page, "DuckDB");
  await pick(page, "Postgres").dblclick();
  await saved(page, "Postgres");
  await page.keyboard.type("if managed");
  await page.keyboard.press("Meta+Enter");
  assert.deepEqual([said(await outcome()), (await outcome()).answers[0].note], [["Postgres"], "if managed"]);
});

test("arrows, Enter and typing answer a list, a tree and a field without a pointer", async (t) => {
  const [, , , region, team] = EVERYTHING.questions;
  const { page, outcome } = await askInPage(t, [DATABASE, region, region, team, { question: "Name?" }]);
  await type(page, "<ArrowDown><Enter>");
  await page.keyboard.type("27\nthe moon\n");
  await hasFocus(pick(page, "Product"));
  await type(page, "<ArrowLeft>");
  await pick(page, "Web").waitFor({ state: "detached" });
  await type(page, "<ArrowRight>");
  await pick(page, "Web").waitFor();
  await type(page, "<ArrowDown><Enter>");
  await page.keyboard.type("42\n");
  await hasFocus(button(page, "Send"));
  await type(page, "<Enter>");
  assert.deepEqual(said(await outcome()), ["DuckDB", "Region 27", "the moon", "Web", "42"]);
});

test("keys and pastes that outrun the server act in order, on the question that comes next", async (t) => {
  const questions = [{ question: "One?" }, { question: "Two?" }, DATABASE];
  const { page, outcome } = await askInPage(t, questions, { permissions: ["clipboard-write"] });
  await stopClock(page);
  const release = await holdEdits(page);
  await page.keyboard.type("first\nax");
  await page.keyboard.press("Backspace");
  await page.evaluate(() => navigator.clipboard.writeText("bc"));
  for (const key of ["Control+V", "Enter", "ArrowDown", "Enter", "Control+Enter"]) await page.keyboard.press(key);
  release();
  assert.deepEqual(said(await outcome()), ["first", "abc", "DuckDB"]);
});

test("a follow-up comes next without waiting for the server", async (t) => {
  const why = { question: "Why?", when: { id: "db", is: ["DuckDB"] } };
  const { page, outcome } = await askInPage(t, [{ ...DATABASE, id: "db" }, why, { question: "Name?" }]);
  await stopClock(page);
  const release = await holdEdits(page);
  await type(page, "3<Enter>columns<Enter>potato<Control+Enter>");
  await button(page, "Sending…").waitFor();
  await type(page, "too late");
  release();
  assert.deepEqual(said(await outcome()), ["DuckDB", "columns", "potato"]);
});

test("typing that runs on as the page opens answers nothing, and stays on show", async (t) => {
  const { box, context, url, outcome } = await askInPage(t, [DATABASE]);
  await stopClock(context);
  const page = await openTab(box, context, url, { isHurried: true });
  await type(page, "the tests<Enter><Enter><Tab>2<Control+Enter>");
  await page.getByText("the tests").waitFor();
  await draftSaved(box, "the tests");
  await page.clock.runFor(400);
  await type(page, "<Tab>3<Control+Enter>");
  assert.deepEqual(said(await outcome()), ["DuckDB"]);
});

test("a pause after a digit counts although the keys had to wait", async (t) => {
  const { page, outcome } = await askInPage(t, [{ question: "One?" }, DATABASE, { question: "Three?" }]);
  await stopClock(page);
  const release = await holdEdits(page);
  await type(page, "one<Enter>2");
  await page.clock.runFor(400);
  await type(page, "three<Control+Enter>");
  release();
  assert.deepEqual(said(await outcome()), ["one", "SQLite", "three"]);
});

test("a late reply does not take the focus from the field that was clicked since", async (t) => {
  const { page } = await askInPage(t, [{ question: "One?", required: true }, { question: "Two?" }]);
  await stopClock(page);
  const release = await holdEdits(page);
  await type(page, "x<Backspace><Enter>");
  await page.getByRole("textbox", { name: "Two?" }).click();
  await type(page, "tw");
  release();
  await saved(page, "[Text] tw");
  await type(page, "o");
  await saved(page, "[Text] two");
});

test("Send stops at a follow-up that the person has not seen", async (t) => {
  const drop = { question: "Drop the old one?", type: "confirm", default: true, when: { id: "db" } };
  const { page, outcome } = await askInPage(t, [{ ...DATABASE, id: "db" }, drop]);
  await stopClock(page);
  await type(page, "2<Control+Enter>");
  await question(page, "Drop the old one?").getByText("Not sent yet").waitFor();
  await hasFocus(pick(page, "Yes"));
  await type(page, "2<Control+Enter>");
  assert.deepEqual(said(await outcome()), ["SQLite", "No"]);
});

test("Tab gets past a long list, and selects a default", async (t) => {
  const long = { question: "Which?", options: Array.from({ length: 500 }, (_, n) => `Host ${n}`) };
  const round = await askInPage(t, [long, { ...long, multiSelect: true }, { question: "Name?", default: "potato" }]);
  // The own answer, Add a note and Explain this. Then those of a multi, its filter, a row and Select all.
  await type(round.page, `${"<Tab>".repeat(3 + 6 + 1)}leek`);
  assert.deepEqual(await send(round), ["", "", "leek"]);
});

test("typing replaces a one-line default, unless a click has placed the caret", async (t) => {
  const round = await askInPage(t, [
    { question: "Name?", default: "potato" },
    { question: "Replicas?", type: "number", default: 3 },
    { question: "Branch?", default: "fix/" },
  ]);
  const { page } = round;
  await page.keyboard.type("leek\n5");
  await saved(page, "[Text] 5");
  await page.getByRole("textbox", { name: "Branch?" }).click();
  await page.keyboard.type("login");
  assert.deepEqual(await send(round), ["leek", "5", "fix/login"]);
});

test("lines pasted at a long list stay apart in its filter", async (t) => {
  const round = await askInPage(t, [EVERYTHING.questions[3]], { permissions: ["clipboard-write"] });
  await round.page.evaluate(() => navigator.clipboard.writeText("the moon\nor Mars"));
  await type(round.page, "<ControlOrMeta+v>");
  await type(round.page, "<Enter>");
  assert.deepEqual(await send(round), ["the moon\nor Mars"]);
});

test("pasted lines and digits are text at a list, and neither pick nor go on", async (t) => {
  const round = await askInPage(t, [DATABASE, { question: "Why?" }], { permissions: ["clipboard-write"] });
  await round.page.evaluate(() => navigator.clipboard.writeText("2\n\n\n\tat main.js"));
  await type(round.page, "<ControlOrMeta+v>");
  await saved(round.page, "at main.js");
  assert.equal((await send(round))[0], "2\n\n\n\tat main.js");
});

test("typing on after the last Enter is kept, and its Space does not send", async (t) => {
  const round = await askInPage(t, [{ question: "Why?" }]);
  await round.page.keyboard.type("one line\nand another one");
  await saved(round.page, "and another one");
  assert.deepEqual([await send(round), (await round.outcome()).note], [["one line"], "and another one"]);
});

test("a late space after a digit picks nothing at the next question", async (t) => {
  const { page, outcome } = await askInPage(t, [DATABASE, { question: "Drop it?", type: "confirm" }]);
  await stopClock(page);
  await page.keyboard.press("2");
  await page.clock.runFor(500);
  await page.keyboard.press("Space");
  await page.keyboard.press("Control+Enter");
  assert.deepEqual(said(await outcome()), ["SQLite", ""]);
});

test("a text that a pick passes over is named before Send", async (t) => {
  const round = await askInPage(t, [{ question: "Delete?", type: "confirm" }, { question: "Why?" }]);
  await round.page.keyboard.type("only staging");
  await pick(round.page, "Yes").click();
  await round.page.locator("#bar").getByText("“only staging” named no option").waitFor();
  assert.deepEqual(await send(round), ["Yes", ""]);
});

test("typing among the compared previews, or on the button that attaches, is kept", async (t) => {
  const options = ["Alpha", "Beta"].map((label) => ({ label, preview: `${label} code` }));
  const round = await askInPage(t, [{ question: "Which?", options }]);
  await button(round.page, "Compare previews").click();
  await round.page.keyboard.type("both of them");
  await round.page.locator("#attach").focus();
  await round.page.keyboard.type("see the picture");
  assert.deepEqual(await send(round), ["both of them"]);
  assert.equal((await round.outcome()).note, "see the picture");
});
