// Answering on the page: every kind of question and every outcome.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { accessibilityViolations, test, until } = require("../harness");
const support = require("../harness/page.js");

const { DATABASE, EVERYTHING, PNG, askInPage, button, hasFocus, hasValue, heading, pick, question, said } = support;
const { askForExplanation, saved, send } = support;

test("every kind of question is answered, with notes on an option, a question and the round", async (t) => {
  const round = await askInPage(t, EVERYTHING);
  const { page } = round;
  assert.match(await page.locator("header").innerText(), /Asked by .+ in project\s+Plan the v1 backend/);
  assert.equal(await question(page, "How many replicas?").count(), 0);

  await page.getByRole("radio", { name: "Postgres" }).check();
  await page.getByRole("textbox", { name: "How many replicas?" }).fill("3");
  await page.getByRole("radio", { name: "SQLite" }).hover();
  await button(page, "Add a note on SQLite").click();
  await page.keyboard.type("never this one");
  const scope = question(page, "What is in scope?");
  await pick(scope, "Search").check();
  await pick(scope, "Auth").check();
  await scope.getByLabel("Your own answer").fill("Exports");
  await button(scope, "Add a note").click();
  await page.keyboard.type("in this order");
  await question(page, "Which region?").getByLabel("Filter").fill("Region 27");
  await page.keyboard.press("Enter");
  await hasFocus(pick(page, "Product"));
  await pick(page, "Mobile").check();
  await page.getByLabel("Calendar").fill("2027-02-28");
  await hasValue(page.getByRole("textbox", { name: "Deadline?" }), "28/02/2027");
  await page.getByRole("textbox", { name: "Anything to avoid?" }).pressSequentially("ORMs\n日本語");
  await pick(page, "No").check();
  await page.getByLabel("Anything else?").fill("thanks");

  const expected = [
    "Postgres",
    "3",
    "Auth | Search | Exports",
    "Region 27",
    "Mobile",
    "potato",
    "28/02/2027",
    "ORMs\n日本語",
  ];
  assert.deepEqual((await send(round)).slice(0, -1), expected);
  const { status, answers, note } = await round.outcome();
  assert.deepEqual(
    [status, note, answers[2].note, answers[5].state],
    ["answered", "thanks", "in this order", "default"],
  );
  assert.deepEqual(answers[0].optionNotes, [{ index: 1, label: "SQLite", value: "SQLite", note: "never this one" }]);
  assert.deepEqual([answers[4].selected[0].label, answers[8].selected[0].label], ["Product > Mobile", "No"]);
  await heading(page, "Sent");
});

test("a hidden follow-up keeps its text and stays out of the result", async (t) => {
  const round = await askInPage(t, EVERYTHING.questions.slice(0, 2));
  const { page } = round;
  const replicas = page.getByRole("textbox", { name: "How many replicas?" });
  await page.getByRole("radio", { name: "Postgres" }).check();
  await replicas.fill("99");
  await page.getByRole("radio", { name: "SQLite" }).check();
  await replicas.waitFor({ state: "hidden" });
  await page.getByRole("radio", { name: "Postgres" }).check();
  await hasValue(replicas, "99");
  await page.getByRole("radio", { name: "SQLite" }).check();
  assert.deepEqual(await send(round), ["SQLite", ""]);
  assert.equal((await round.outcome()).answers[1].state, "skipped");
});

test("Send goes to each broken rule and keeps what was typed", async (t) => {
  const round = await askInPage(t, [
    { question: "Name?", required: true },
    { question: "When?", type: "date" },
    { question: "Which?", multiSelect: true, max: 2, options: ["a", "b", "c"] },
  ]);
  const { page } = round;
  const [name, when] = ["Name?", "When?"].map((name) => page.getByRole("textbox", { name }));
  await when.fill("2027-02-31");
  await button(page, "Select all or none").click();
  for (const [message, control, mend] of [
    ["needs an answer", name, () => name.fill("x")],
    ["not a real date", when, () => when.press("Backspace").then(() => when.fill("2027-02-28"))],
    ["You have 3", pick(page, "a"), () => pick(page, "a").uncheck()],
  ]) {
    await button(page, "Send").click();
    await hasFocus(control);
    await page.getByText(message).waitFor();
    await mend();
  }
  assert.deepEqual(await send(round), ["x", "2027-02-28", "b | c"]);
});

test("an own answer replaces the pick, and a later pick turns it into the note", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const { page } = round;
  await pick(page, "Postgres").check();
  await page.getByLabel("Your own answer").fill("potato");
  await page.getByRole("radio", { checked: true }).waitFor({ state: "detached" });
  await pick(page, "DuckDB").click();
  await hasValue(page.getByRole("textbox", { name: "Note", exact: true }), "potato");
  await button(page, "Clear").click();
  assert.deepEqual(await send(round), [""]);
  assert.equal((await round.outcome()).answers[0].note, "potato");
});

test("the recommendations can be used, and an explanation asked for", async (t) => {
  const { page, outcome } = await askInPage(t, [DATABASE, { question: "Name?", required: true }]);
  await button(page, "Use recommendations").click();
  await page.getByRole("radio", { name: "SQLite", checked: true }).waitFor();
  await askForExplanation(page);
  assert.deepEqual([(await outcome()).status, said(await outcome())], ["elaborate", ["SQLite", ""]]);
  await heading(page, "Sent, with a request to explain");
});

test("cancelling asks first, and sends only the reason", async (t) => {
  const { page, outcome } = await askInPage(t, [DATABASE]);
  await page.getByLabel("Your own answer").fill("private");
  await button(page, "Cancel").click();
  await button(page, "Keep answering").click();
  await button(page, "Cancel").click();
  await page.getByLabel("Reason").fill("wrong project");
  await saved(page, "private");
  await page.reload();
  await button(page, "Cancel").click();
  await hasValue(page.getByLabel("Reason"), "wrong project");
  assert.deepEqual(await accessibilityViolations(page), []);
  await button(page, "Cancel the questions").click();
  assert.deepEqual(await outcome(), { status: "cancelled", answers: [], note: "wrong project" });
  await heading(page, "Cancelled");
  await hasValue(page.getByLabel("Your own answer"), "private");
});

test("the second half of a double click hits nothing that the first has uncovered", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const { page } = round;
  await button(page, "Cancel").click();
  await button(page, "Keep answering").click();
  await pick(page, "DuckDB").dispatchEvent("click", { detail: 2 });
  assert.deepEqual(await send(round), [""]);
});

test("a long list grows as it is scrolled, and a pick survives filtering", async (t) => {
  const options = Array.from({ length: 5000 }, (_, n) => `Host ${n + 1}`);
  const round = await askInPage(t, [{ question: "Which?", multiSelect: true, options }]);
  const { page } = round;
  await pick(page, "Host 100").scrollIntoViewIfNeeded();
  await pick(page, "Host 101").check();
  await page.getByLabel("Filter").fill("host 4999");
  await pick(page, "Host 4999").check();
  await button(page, "Unpick Host 101").waitFor();
  assert.deepEqual(await send(round), ["Host 101 | Host 4999"]);
});

test("a filter changes no answer until its own row is taken", async (t) => {
  const region = { ...EVERYTHING.questions[3], id: "region", default: "Region 1" };
  const round = await askInPage(t, [region, { question: "Why?", when: { id: "region", is: ["Region 1"] } }]);
  const { page } = round;
  await page.getByLabel("Filter").fill("the moon");
  await button(page, "Send").click();
  await page.getByText("Not sent yet").waitFor();
  await button(page, "Unpick Region 1").waitFor();
  await button(page, "Your own answer: the moon").click();
  await question(page, "Why?").waitFor({ state: "hidden" });
  assert.deepEqual(await send(round), ["the moon", ""]);
});

test("a deep tree leaves room for its labels on a phone", async (t) => {
  const options = Array.from({ length: 20 }, (_, n) => ({ label: `Level ${n}`, parent: n ? `Level ${n - 1}` : null }));
  const { page } = await askInPage(t, [{ question: "Which?", options }], { viewport: { width: 375, height: 700 } });
  const height = async (label) => (await page.getByText(label, { exact: true }).boundingBox()).height;
  assert.ok((await height("Level 19")) < 3 * (await height("Level 0")));
});

test("Markdown is drawn, and the preview follows the option, highlighted", async (t) => {
  const { page } = await askInPage(t, EVERYTHING);
  await page.getByRole("cell", { name: "14,000" }).waitFor();
  const preview = page.getByRole("group", { name: "Preview" });
  assert.deepEqual(await preview.locator(".keyword").allTextContents(), ["const", "new"]);
  await page.getByRole("radio", { name: "Postgres" }).focus();
  assert.equal(await preview.locator(".added").textContent(), "+  host: db");
});

test("images can be attached, pasted, dropped and removed, and other files are refused", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const { page } = round;
  let files = 0;
  const attach = (bytes) => page.getByLabel("Attach images").setInputFiles(round.box.write(`${files++}.png`, bytes));
  await attach(Buffer.from("<svg/>"));
  await page.getByText("Only PNG, JPEG, GIF and WebP").waitFor();
  await attach(Buffer.concat([PNG, Buffer.alloc(21 * 1024 * 1024)]));
  await page.getByText("may come to 20 MiB").waitFor();
  await attach(PNG);
  await page.evaluate(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
      document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData: data }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true }));
    },
    [...PNG],
  );
  await until("a thumbnail", () => page.getByAltText("Image 3").evaluate((image) => image.naturalWidth));
  await button(page, "Remove image 1").click();
  await button(page, "Send").click();
  await page.getByText("Send again").waitFor();
  await send(round);
  const images = (await round.outcome()).images.map(({ path, mimeType }) => [fs.readFileSync(path), mimeType]);
  assert.deepEqual(images, Array(2).fill([PNG, "image/png"]));
});
