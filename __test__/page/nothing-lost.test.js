// Earlier work, a stopped asker, files, the time limit and the calendar lose and overrule nothing on the page.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, STATE, draftSaved, openTerminal, stateFiles, test, until } = require("../harness");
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

test("Restore joins no texts: the new one stands, and the earlier one is beside it", async (t) => {
  const first = await askInPage(t, [WHY]);
  await why(first.page).fill("a long explanation");
  const second = await askAgain(first, "a long explanation", [WHY]);
  await why(second.page).fill("brief");
  await button(second.page, "Restore it").click();
  await second.page.locator(".other-text", { hasText: "a long explanation" }).waitFor();
  assert.deepEqual(await send(second), ["brief"]);
});

test("a default that was unticked or cleared stays so through a crash and Restore", async (t) => {
  const drop = {
    question: "Which?",
    multiSelect: true,
    options: ["Drop old table", "Back up"],
    default: ["Drop old table"],
  };
  const questions = [drop, { ...WHY, default: "because" }];
  const first = await askInPage(t, questions);
  await pick(first.page, "Drop old table").uncheck();
  await why(first.page).clear();
  await first.page.getByLabel("Anything else?").fill("careful");
  const second = await askAgain(first, "careful", questions);
  await button(second.page, "Restore it").click();
  assert.deepEqual(await send(second), ["", ""]);
});

test("a tab that lags cannot send what it has not shown", async (t) => {
  const round = await askInPage(t, [{ question: "The table?", options: ["Keep it", "Drop it"], default: "Keep it" }]);
  const slow = await round.context.newPage();
  await slow.route("**/view?*", () => {});
  await slow.goto(round.url);
  await pick(round.page, "Drop it").check();
  await draftSaved(round.box, "Drop it");
  await button(slow, "Send").click();
  await slow.getByText("changed in another window").waitFor();
  assert.ok(await pick(slow, "Drop it").isChecked());
  await pick(slow, "Keep it").check();
  assert.deepEqual(await send({ ...round, page: slow }), ["Keep it"]);
});

test("what is typed in a terminal shows on the page, and is sent from there", async (t) => {
  const round = await askInPage(t, [WHY]);
  const [id] = fs.readdirSync(round.box.path(`${STATE}/rounds`));
  const terminal = await openTerminal(round.box, [...CLI, "answer", id]);
  await terminal.waitFor("ctrl+p");
  await terminal.type("a paragraph");
  await hasValue(why(round.page), "a paragraph");
  assert.deepEqual(await send(round), ["a paragraph"]);
});

test("notes in a follow-up that is no longer asked are given back, with their question", async (t) => {
  const later = { question: "Which version?", options: ["16", "17"], when: { id: "db", is: ["Postgres"] } };
  const round = await askInPage(t, [{ ...DATABASE, id: "db" }, later]);
  await type(round.page, "1<Enter><Shift+Enter>too old");
  await saved(round.page, "too old");
  await pick(round.page, "DuckDB").check();
  await send(round);
  assert.match(await round.page.locator("#notice textarea").inputValue(), /Which version\?.*too old/s);
});

test("a coloured paste leaves the caret after it", async (t) => {
  const { page } = await askInPage(t, [WHY]);
  await type(page, "before after<Control+ArrowLeft>");
  await page.keyboard.insertText("\x1b[31mred\x1b[0m ");
  await hasValue(why(page), "before red after");
  await type(page, "and ");
  await hasValue(why(page), "before red and after");
});

test('"What the agent will get" shows an edited plan as its diff', async (t) => {
  const plan = Array.from({ length: 40 }, (_, n) => `Step ${n} of the plan`).join("\n");
  const { page } = await askInPage(t, [{ ...WHY, default: plan }]);
  await why(page).fill(plan.replace("Step 20", "Never step 20"));
  await page.getByText("What the agent will get").click();
  await saved(page, "+Never step 20");
});

test("a file that was refused is no longer named once it has been attached", async (t) => {
  const { page } = await askInPage(t, [WHY]);
  await attach(page, file("big.png", Buffer.alloc(0)));
  await page.getByText("big.png was not attached").waitFor();
  await attach(page, file("big.png", PNG));
  await page.getByText("big.png was not attached").waitFor({ state: "detached" });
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
