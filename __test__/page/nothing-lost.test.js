// Earlier work, a stopped asker, files, the time limit and the calendar lose and overrule nothing on the page.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { draftSaved, stateFiles, test, until } = require("../harness");
const support = require("../harness/page.js");

const { DATABASE, LAPTOP, PNG, askInPage, button, hasFocus, hasValue, heading, inView, openTab, pick, said } = support;
const { saved, send, startRounds, type } = support;

const WHY = { question: "Why?", type: "textarea" };
const why = (page) => page.getByRole("textbox", { name: "Why?" });
const file = (name, buffer) => ({ name, buffer, mimeType: "image/png" });
const attach = (page, ...files) => page.getByLabel("Attach images").setInputFiles(files);
const imagesOnDisk = (box) => stateFiles(box).filter((name) => name.endsWith(".png"));

/** Kills the asker once its draft holds this text, and opens the same questions again. */
async function askAgain({ box, context, agent }, text, questions) {
  await draftSaved(box, text);
  await agent.kill();
  const [round] = await startRounds(box, [{ call: { questions } }]);
  return { box, context, ...round, page: await openTab(box, context, round.url) };
}

test("Restore keeps the earlier text beside a new one and a new pick, and a short draft hides no long one", async (t) => {
  const questions = [DATABASE, WHY];
  const first = await askInPage(t, questions);
  await first.page.getByLabel("Your own answer").fill("my own");
  await why(first.page).fill("a long explanation");
  const second = await askAgain(first, "a long explanation", questions);
  await why(second.page).fill("brief");
  const third = await askAgain(second, "brief", questions);
  await pick(third.page, "DuckDB").check();
  await why(third.page).fill("§");
  await saved(third.page, "§");
  await button(third.page, "Restore it").click();
  const [database, text] = await send(third);
  assert.deepEqual([database, (await third.outcome()).answers[0].note], ["DuckDB", "my own"]);
  assert.deepEqual(text.split("\n").sort(), ["a long explanation", "brief", "§"]);
});

test("while the asker is suspended, Send locks the form, so what is sent is what is on show", async (t) => {
  const { page, agent, outcome } = await askInPage(t, [DATABASE, WHY, { question: "When?", type: "date" }]);
  await pick(page, "Postgres").check();
  await why(page).fill("first");
  await saved(page, "first");
  agent.child.kill("SIGSTOP");
  try {
    await type(page, " thought<Control+Enter>");
    await button(page, "Sending…").waitFor();
    await type(page, "<Backspace>, corrected");
    await pick(page, "DuckDB").click();
    await type(page, "<ArrowUp>2");
    assert.equal(await why(page).inputValue(), "first thought");
    assert.ok(await pick(page, "Postgres").isChecked());
    assert.ok(!(await page.getByLabel("Calendar").isEditable()));
  } finally {
    agent.child.kill("SIGCONT");
  }
  assert.deepEqual(said(await outcome()), ["Postgres", "first thought", ""]);
  await heading(page, "Sent");
});

test("each refused file among good ones is named, and a Send right after stops once", async (t) => {
  const round = await askInPage(t, [DATABASE], LAPTOP);
  const { page } = round;
  await attach(page, file("notes.pdf", Buffer.from("%PDF")), file("good.png", PNG), file("empty.png", Buffer.alloc(0)));
  await type(page, "<Control+Enter>");
  for (const text of ["notes.pdf was not attached", "empty.png was not attached", "Send again"]) {
    await inView(page.getByText(text));
  }
  await send(round);
  assert.equal((await round.outcome()).images.length, 1);
});

test("a refused paste leaves the caret where it is, and its reason is in view", async (t) => {
  const round = await askInPage(t, [WHY, DATABASE, DATABASE, DATABASE], LAPTOP);
  const { page } = round;
  await type(page, "before after<Control+ArrowLeft>");
  await why(page).evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["II*"], "scan.tiff", { type: "image/tiff" }));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await inView(page.getByText("scan.tiff was not attached"));
  await hasFocus(why(page));
  await type(page, "and ");
  await hasValue(why(page), "before and after");
});

test("a removed image is deleted, and a restored one is copied", async (t) => {
  const first = await askInPage(t, [WHY]);
  const { box, page } = first;
  await attach(page, file("a.png", Buffer.concat([PNG, Buffer.from("private")])), file("b.png", PNG));
  await page.getByAltText("Image 2").waitFor();
  await button(page, "Remove image 1").click();
  await until("one image on disk", () => imagesOnDisk(box).length === 1);
  const [earlier] = imagesOnDisk(box);
  await why(page).fill("see the picture");
  const second = await askAgain(first, "see the picture", [WHY]);
  await button(second.page, "Restore it").click();
  await until("the thumbnail", () => second.page.getByAltText("Image 1").evaluate((image) => image.naturalWidth));
  await send(second);
  const { images } = await second.outcome();
  fs.rmSync(earlier, { force: true });
  assert.deepEqual(
    images.map(({ path }) => fs.readFileSync(path)),
    [PNG],
  );
});

for (const [opens, confirms, status] of [
  ["Cancel", "Cancel the questions", "cancelled"],
  ["Ask for an explanation", "Ask the agent", "elaborate"],
]) {
  test(`each key typed after "${opens}" restarts the time limit`, async (t) => {
    const [text, seconds] = ["a slow typist", 5];
    const first = await askInPage(t, [WHY]);
    // The browser is up before the time starts to run.
    const [round] = await startRounds(first.box, [{ call: { questions: [DATABASE], timeoutSeconds: seconds } }]);
    const page = await openTab(first.box, first.context, round.url);
    await button(page, opens).click();
    for (const key of text) {
      await page.keyboard.type(key);
      await sleep((1300 * seconds) / text.length);
    }
    await button(page, confirms).click();
    assert.deepEqual([(await round.outcome()).status, (await round.outcome()).note], [status, text]);
  });
}

test("the calendar's Clear removes the date, and a time on the last day is accepted", async (t) => {
  const round = await askInPage(t, [
    { question: "Start?", type: "date", default: "2027-01-05" },
    { question: "End?", type: "date", dateFormat: "yyyy-MM-dd HH:mm", max: "2027-01-31" },
  ]);
  const { page } = round;
  const [start, end] = await page.getByLabel("Calendar").all();
  await start.clear();
  await hasValue(page.getByRole("textbox", { name: "Start?" }), "");
  await end.fill("2027-01-31T18:30");
  assert.ok(await end.evaluate(({ validity }) => validity.valid));
  assert.deepEqual(await send(round), ["", "2027-01-31 18:30"]);
});

// Firefox does not run this file, which suits this test: its driver reports a double click as two single ones.
test("a double click ticks once", async (t) => {
  const round = await askInPage(t, [{ question: "Which?", multiSelect: true, options: ["Auth", "Billing"] }]);
  await round.page.getByText("Billing").dblclick();
  assert.deepEqual(await send(round), ["Billing"]);
});

test("over a slow connection no field can be typed in before the script is there to keep the text", async (t) => {
  const round = await askInPage(t, [WHY]);
  const { page } = round;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/assets/page.js", (route) => released.then(() => route.continue()));
  await page.reload({ waitUntil: "commit" });
  await page.locator("#send").waitFor({ state: "attached" });
  assert.equal(await why(page).isVisible(), false);
  release();
  await why(page).fill("slow");
  assert.deepEqual(await send(round), ["slow"]);
});
