// What the person has to see next on the page is in the window, and says plainly what has happened.

const assert = require("node:assert/strict");
const { accessibilityViolations, test, until } = require("../harness");
const support = require("../harness/page.js");

const { DATABASE, LAPTOP, askInPage, button, hasFocus, hasValue, heading, inView, longDiff, pick, question } = support;
const { said, saved, send, type } = support;

const DIFF = `\`\`\`diff\n${longDiff("change")}\n\`\`\``;
const hosts = (recommended) =>
  Array.from({ length: 300 }, (_, n) => ({ label: `Host ${n + 1}`, recommended: n + 1 === recommended }));

test("after loading, Down moves through the options, and the keys of each kind of question are in view", async (t) => {
  const multi = { question: "Which?", multiSelect: true, options: ["a", "b"] };
  const { page } = await askInPage(t, [DATABASE, multi, DATABASE, DATABASE], LAPTOP);
  await type(page, "<ArrowDown>");
  await hasFocus(pick(page, "DuckDB").first());
  assert.equal(await page.evaluate("scrollY"), 0);
  await inView(page.getByText("pick and go on"));
  await type(page, "<Enter>");
  await inView(page.getByText("Space tick"));
});

for (const [where, long] of Object.entries({
  description: { description: DIFF, options: ["a", "b"] },
  preview: { options: ["a", "b"].map((label) => ({ label, preview: DIFF })) },
})) {
  test(`Send shows why it stopped at a question with a long diff as its ${where}, and marks the options`, async (t) => {
    const { page } = await askInPage(t, [{ question: "Apply?", required: true, ...long }, DATABASE], LAPTOP);
    await button(page, "Send").click();
    await inView(page.getByText("needs an answer"));
    await inView(pick(page, "a"));
    assert.equal(await page.locator("[aria-invalid]").getByRole("radio").count(), 2);
    assert.equal(await page.locator("textarea[aria-invalid]").count(), 0);
    assert.deepEqual(await accessibilityViolations(page), []);
  });
}

test("going on to a question with a long description shows its title, by any key and in a long form", async (t) => {
  const long = (name) => ({ question: `${name}?`, description: DIFF, options: ["a", "b"] });
  const [few, many] = [["One", "Two", "Three"].map(long), Array.from({ length: 30 }, (_, n) => long(`More ${n}`))];
  const { page } = await askInPage(t, [DATABASE, ...few, ...many], LAPTOP);
  for (const [key, title] of [
    ["<Enter>", "One?"],
    ["2<Enter>", "Two?"],
    ["<ArrowRight>", "Three?"],
    ["<ArrowLeft>", "Two?"],
    ["<ArrowRight>".repeat(25), "More 23?"],
  ]) {
    await type(page, key);
    await inView(page.getByRole("heading", { name: title }));
  }
});

test("under a long diff Space turns the page and picks nothing, and Enter first shows what it would take", async (t) => {
  const { page, outcome } = await askInPage(t, [{ question: "Apply?", type: "confirm", description: DIFF }], LAPTOP);
  await type(page, "<Space>");
  await until("the page to turn", async () => (await page.evaluate("scrollY")) > 300);
  await type(page, "<Enter>");
  await inView(page.getByText("out of view"));
  await inView(pick(page, "Yes"));
  assert.equal(await page.locator(":checked").count(), 0);
  await type(page, "<Pause>n<Enter>");
  assert.deepEqual(said(await outcome()), ["No"]);
});

for (const row of [60, 250]) {
  test(`a recommendation on row ${row} is in view`, async (t) => {
    const round = await askInPage(t, [{ question: "Which?", options: hosts(row) }], LAPTOP);
    await inView(round.page.getByText("Recommended", { exact: true }));
    await type(round.page, "<Enter>");
    assert.deepEqual(said(await round.outcome()), [`Host ${row}`]);
  });
}

test("a note on row 250 stays in view, and Backspace and Esc edit the filter after a click on a match", async (t) => {
  const { page } = await askInPage(t, [{ question: "Which?", multiSelect: true, options: hosts() }], LAPTOP);
  const filter = page.getByLabel("Filter");
  await filter.fill("host 250");
  await pick(page, "Host 1").waitFor({ state: "detached" });
  await page.getByText("Host 250", { exact: true }).click();
  await type(page, "<Backspace>");
  await hasValue(filter, "host 25");
  await pick(page, "Host 25").waitFor();
  await page.getByText("Host 250", { exact: true }).click();
  await type(page, "<Shift+Enter>too slow<Escape><Escape>");
  await hasValue(filter, "");
  await pick(page, "Host 1").waitFor();
  await inView(page.getByRole("textbox", { name: "Note on Host 250" }));
  await filter.fill("host 7");
  await page.getByText("Note on Host 250: too slow").waitFor();
});

test("among many long lists, Send leads to the one that is required, which then fills its box", async (t) => {
  const questions = Array.from({ length: 100 }, (_, n) => ({
    question: `List ${n}?`,
    options: hosts(),
    required: n === 70,
  }));
  const round = await askInPage(t, questions, LAPTOP);
  const far = round.page.locator("#q70");
  await type(round.page, "<Control+Enter>");
  await pick(far, "Host 20").waitFor();
  await inView(far.getByText("needs an answer"));
  await inView(pick(far, "Host 5"));
  await pick(far, "Host 20").check();
  assert.equal((await send(round))[70], "Host 20");
});

test("a cancelled form shows the reason, and says that its answers were not sent", async (t) => {
  const { page } = await askInPage(t, [DATABASE], LAPTOP);
  await pick(page, "DuckDB").check();
  await button(page, "Cancel").click();
  await type(page, "wrong project");
  await button(page, "Cancel the questions").click();
  await inView(page.getByText("Reason: wrong project"));
  await inView(page.getByText("Nothing below was sent"));
  assert.deepEqual(await accessibilityViolations(page), []);
});

test("a tab's title starts with the project, and says when the asker has died", async (t) => {
  const { page, agent } = await askInPage(t, [{ ...DATABASE, question: "Which **database**?" }]);
  assert.equal(await page.title(), "project · Which database?");
  await agent.kill();
  await until("the title", async () => (await page.title()) === "project · Not connected · Which database?");
});

test("an explanation is asked for from a question, with what to explain added to the note on the round", async (t) => {
  const { page, outcome } = await askInPage(t, [DATABASE, { question: "Shards?", required: true }], LAPTOP);
  const note = page.getByLabel("Anything else?");
  await note.fill("no hurry");
  await button(question(page, "Which database?"), "Explain this").click();
  await type(page, "<Escape>");
  await pick(page, "DuckDB").check();
  await saved(page, "DuckDB");
  await hasValue(note, "no hurry");
  await button(question(page, "Shards?"), "Explain this").click();
  await heading(page, "What should the agent explain?");
  assert.deepEqual(await accessibilityViolations(page), []);
  await type(page, "what is <Escape>");
  await button(question(page, "Shards?"), "Explain this").click();
  await type(page, "a shard<Enter>");
  const result = await outcome();
  assert.deepEqual(
    [result.status, result.note, said(result)],
    ["elaborate", "no hurry\nAbout question 2: what is a shard", ["DuckDB", ""]],
  );
});

test("a heading has more space above it than below", async (t) => {
  const { page } = await askInPage(t, { context: "Before.\n\n## Heading\n\nAfter.", questions: [DATABASE] });
  const [before, title, after] = await Promise.all(
    ["Before.", "Heading", "After."].map((it) => page.getByText(it).boundingBox()),
  );
  assert.ok(title.y - before.y - before.height > 2 * (after.y - title.y - title.height));
});
