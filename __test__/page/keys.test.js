// Answering on the page by keyboard, also faster than the server replies.

const assert = require("node:assert/strict");
const { draftSaved, test, until } = require("../harness");
const support = require("../harness/page.js");

const { DATABASE, EVERYTHING, askInPage, button, hasFocus, hasValue, holdEdits, question, said, saved } = support;
const { openTab, pick, send, stopClock, type } = support;

const line = (page) => page.getByRole("textbox", { name: "What you have typed" });

test("a digit picks and Enter goes on, and Ctrl+Enter sends", async (t) => {
  const multi = { question: "Which?", multiSelect: true, options: ["a", "b", "c", "d"] };
  const { page, outcome } = await askInPage(t, [DATABASE, DATABASE, multi]);
  await type(page, "2");
  await question(page, "Which database?").first().getByText("Enter goes on").waitFor();
  await type(page, "<Enter>1<Enter>14<Control+Enter>");
  assert.deepEqual(said(await outcome()), ["SQLite", "Postgres", "a | d"]);
});

test("the line has a caret, and is read afresh after each edit", async (t) => {
  const { page, outcome } = await askInPage(t, [DATABASE]);
  await type(page, "uckdb");
  await hasValue(line(page), "uckdb");
  await type(page, "<Home>d");
  await page.getByRole("radio", { name: "DuckDB", checked: true }).waitFor();
  await page.getByText("Enter sends").waitFor();
  await type(page, "<Enter>");
  assert.deepEqual(said(await outcome()), ["DuckDB"]);
});

test("two readings stand under the line, Enter waits, and a click takes one", async (t) => {
  const options = ["30 days", "90 days", "1 year"];
  const { page, outcome } = await askInPage(t, [{ question: "How long?", options }]);
  await type(page, "1<Enter>");
  await page.getByText("Take one of them").waitFor();
  await page.locator("#keys", { hasText: "Enter waits" }).waitFor();
  assert.equal(await page.locator(".reading[aria-pressed=false]").count(), 2);
  await button(page, "↓ 30 days").click();
  await page.getByRole("button", { name: "30 days", pressed: true }).waitFor();
  await type(page, "<Enter>");
  assert.deepEqual(said(await outcome()), ["30 days"]);
});

test("a click that ends the line hits what it was aimed at", async (t) => {
  const round = await askInPage(t, [DATABASE, { question: "Drop it?", type: "confirm" }]);
  const { page } = round;
  await type(page, "2");
  await hasValue(line(page), "2");
  await pick(page, "Yes").click({ delay: 300 });
  assert.deepEqual(await send(round), ["SQLite", "Yes"]);
});

test("a second Enter is ignored, and the page says so and shows what was typed after it", async (t) => {
  const { page } = await askInPage(t, [DATABASE, { question: "Drop it?", type: "confirm" }]);
  await stopClock(page);
  await type(page, "<Enter><Enter>later");
  await question(page, "Drop it?").getByText("came too soon").waitFor();
  await page.locator("#bar").getByText("later", { exact: true }).waitFor();
  assert.equal(await question(page, "Drop it?").getByRole("radio", { checked: true }).count(), 0);
});

test("the arrows reach the note, Continue and Explain, and Esc cancels nothing", async (t) => {
  const round = await askInPage(t, [{ question: "Which?", multiSelect: true, options: ["a", "b"] }]);
  const { page } = round;
  await type(page, "<Escape><Escape><Space><ArrowUp>");
  await hasFocus(button(page, "Explain this"));
  await type(page, "<ArrowUp>");
  await hasFocus(button(page, "Continue"));
  await type(page, "<ArrowUp>soon<Enter>");
  assert.deepEqual([said(await round.outcome()), (await round.outcome()).answers[0].note], [["a"], "soon"]);
});

test("End comes to the last option of a long list", async (t) => {
  const options = Array.from({ length: 5000 }, (_, n) => `Host ${n + 1}`);
  const { page, outcome } = await askInPage(t, [{ question: "Which?", options }]);
  await type(page, "<End>");
  await hasFocus(pick(page, "Host 5000"));
  await type(page, "<Enter>");
  assert.deepEqual(said(await outcome()), ["Host 5000"]);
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
  await type(page, "<Pause><Enter>");
  assert.deepEqual(said(await outcome()), ["DuckDB", "Region 27", "the moon", "Web", "42"]);
});

test("keys and pastes that outrun the server act in order, on the question that comes next", async (t) => {
  const questions = [{ question: "One?" }, { question: "Two?" }, DATABASE];
  const { page, outcome } = await askInPage(t, questions, { permissions: ["clipboard-write"] });
  const release = await holdEdits(page);
  await page.keyboard.type("first\nax");
  await page.keyboard.press("Backspace");
  await page.evaluate(() => navigator.clipboard.writeText("bc"));
  for (const key of ["Control+V", "Enter", "ArrowDown", "Enter", "Control+Enter"]) await page.keyboard.press(key);
  release();
  assert.deepEqual(said(await outcome()), ["first", "abc", "DuckDB"]);
});

test("keys that outrun the server answer a follow-up, and none counts after Send", async (t) => {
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

test("Tab stays the browser's while the server has yet to confirm the first keys", async (t) => {
  const round = await askInPage(t, [{ question: "Which?", multiSelect: true, options: ["a", "b"] }]);
  const release = await holdEdits(round.page);
  await type(round.page, "<Space><Tab>mine");
  release();
  assert.deepEqual(await send(round), ["a | mine"]);
});

test("typing in a line that the session has ended since starts a new one, however late the replies are", async (t) => {
  const { page } = await askInPage(t, [{ question: "Order?", type: "rank", options: ["a", "b", "c"] }]);
  await type(page, "312");
  await hasValue(line(page), "312");
  const release = await holdEdits(page);
  await type(page, "<Tab><Shift+Tab>");
  await hasFocus(line(page));
  await type(page, "123<Enter>");
  release();
  await page.getByText("Only a, b, c").waitFor();
  await hasValue(line(page), "123");
});

test("a pause before Enter counts although the keys had to wait", async (t) => {
  const { page, outcome } = await askInPage(t, [{ question: "One?" }, DATABASE, { question: "Three?" }]);
  const release = await holdEdits(page);
  await type(page, "one<Enter><Pause><Enter>three<Control+Enter>");
  release();
  assert.deepEqual(said(await outcome()), ["one", "SQLite", "three"]);
});

test("keys that the server never got are in the text to copy", async (t) => {
  const { page, agent } = await askInPage(t, [DATABASE, { question: "Why?" }]);
  await agent.kill();
  await type(page, "mongox<Backspace><Enter>it scales");
  await until("the keys", async () =>
    /mongo\nit scales$/.test(await page.getByLabel("Your answers").first().inputValue()),
  );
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
  const release = await holdEdits(page);
  await type(page, "2<Control+Enter>");
  release();
  await question(page, "Drop the old one?").getByText("Not sent yet").waitFor();
  await hasFocus(pick(page, "Yes"));
  await type(page, "2<Control+Enter>");
  assert.deepEqual(said(await outcome()), ["SQLite", "No"]);
});

test("Tab gets past a long list, and selects a default", async (t) => {
  const long = { question: "Which?", options: Array.from({ length: 500 }, (_, n) => `Host ${n}`) };
  const round = await askInPage(t, [long, { ...long, multiSelect: true }, { question: "Name?", default: "potato" }]);
  // The own answer, Add a note and Explain this. Then those of a multi, its filter, a row, Continue and Select all.
  await type(round.page, `${"<Tab>".repeat(3 + 7 + 1)}leek`);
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
  assert.deepEqual(said(await round.outcome()), ["the moon\nor Mars"]);
});

test("pasted lines and digits are text at a list, and neither pick nor go on", async (t) => {
  const round = await askInPage(t, [DATABASE, { question: "Why?" }], { permissions: ["clipboard-write"] });
  await round.page.evaluate(() => navigator.clipboard.writeText("2\n\n\n\tat main.js"));
  await type(round.page, "<ControlOrMeta+v>");
  await saved(round.page, "at main.js");
  assert.equal((await send(round))[0], "2\n\n\n\tat main.js");
});

test("typing on after the last Enter is kept, and its Space does not send", async (t) => {
  const round = await askInPage(t, [DATABASE, { question: "Why?" }]);
  await round.page.keyboard.type("2\none line\nand another one");
  await saved(round.page, "and another one");
  assert.deepEqual([await send(round), (await round.outcome()).note], [["SQLite", "one line"], "and another one"]);
});

test("a text that names no option becomes the note of the option that is clicked", async (t) => {
  const round = await askInPage(t, [{ question: "Delete?", type: "confirm" }, { question: "Why?" }]);
  await round.page.keyboard.type("only staging");
  await round.page.getByText("Not an option").waitFor();
  await pick(round.page, "Yes").click();
  assert.deepEqual([await send(round), (await round.outcome()).answers[0].note], [["Yes", ""], "only staging"]);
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
