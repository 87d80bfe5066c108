// Reading and comparing previews on the page, by pointer and keyboard.

const assert = require("node:assert/strict");
const { accessibilityViolations, test, until } = require("../harness");
const support = require("../harness/page.js");

const { LAPTOP, askInPage, button, hasFocus, inView, longDiff, pick, saved, send, stopClock, type } = support;

const NAMES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"];
const withPreviews = (more = () => ({})) => ({
  question: "Which?",
  options: NAMES.map((label) => ({ label, preview: `About ${label}.`, ...more(label) })),
});
const pane = (page) => page.getByRole("group", { name: "Preview", exact: true });
const shows = (page, name) => pane(page).getByText(`About ${name}.`).waitFor();

/** Moves the pointer in a straight line, as a hand does, on the page's stopped clock. Resolves with the previews seen. */
async function glide(page, from, to, msPerStep) {
  const seen = new Set();
  for (let step = 0; step <= 20; step++) {
    await page.mouse.move(...["x", "y"].map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / 20)));
    await page.clock.runFor(msPerStep);
    seen.add(await pane(page).innerText());
  }
  await page.clock.runFor(1000);
  return [...seen.add(await pane(page).innerText())];
}

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a preview stays while the pointer crosses other rows to it, and the pick's is back once it leaves", async (t) => {
  const { page } = await askInPage(t, [withPreviews()], LAPTOP);
  await pick(page, "Bravo").check();
  await saved(page, "Bravo");
  await stopClock(page);
  const [foxtrot, preview] = [await middle(pick(page, "Foxtrot")), await middle(pane(page))];
  for (const msPerStep of [16, 250]) {
    await page.mouse.move(foxtrot.x, foxtrot.y);
    await page.clock.runFor(1000);
    assert.deepEqual(await glide(page, foxtrot, preview, msPerStep), ["About Foxtrot."]);
    assert.deepEqual(await glide(page, preview, { x: preview.x, y: 5 }, 16), ["About Foxtrot.", "About Bravo."]);
  }
  const alpha = await middle(pick(page, "Alpha"));
  assert.deepEqual(await glide(page, alpha, { x: alpha.x, y: 600 }, 16), ["About Bravo."]);
});

test("the preview follows a filter and a recommendation", async (t) => {
  const options = Array.from({ length: 300 }, (_, n) => ({
    label: `Host ${n + 1}`,
    preview: `About ${n + 1}.`,
    recommended: n === 249,
  }));
  const { page } = await askInPage(t, [{ question: "Which?", options }], LAPTOP);
  await shows(page, 250);
  await page.getByLabel("Filter").fill("host 17");
  await shows(page, 17);
  await page.getByLabel("Filter").fill("hst299");
  await shows(page, 299);
  await page.getByLabel("Filter").fill("nothing like it");
  await until("an empty preview", async () => (await pane(page).innerText()) === "");
  await page.getByLabel("Filter").clear();
  await button(page, "Preview Host 3").click();
  await shows(page, 3);
  await button(page, "Use recommendations").click();
  await shows(page, 250);
});

test("the preview of the last of six described options is in view on a laptop", async (t) => {
  const description = "A description that goes on for long enough to take up several lines of the list. ".repeat(2);
  const { page } = await askInPage(t, [withPreviews(() => ({ description }))], LAPTOP);
  for (const name of NAMES.slice(1)) {
    await type(page, "<ArrowDown>");
    await inView(pane(page).getByText(`About ${name}.`));
    await inView(page.getByRole("radio", { name }));
  }
});

test("a long diff uses the width, and scrolls inside the window", async (t) => {
  const question = withPreviews((label) => ({ preview: longDiff(label) }));
  const { page } = await askInPage(t, [question], { viewport: { width: 1900, height: 1000 } });
  const line = pane(page).locator(".added").first();
  assert.ok((await line.boundingBox()).height < 25, "a line of 110 columns is not wrapped");
  await page.setViewportSize(LAPTOP.viewport);
  const { y, height } = await pane(page).boundingBox();
  assert.ok(y + height < 680);
  assert.ok(await pane(page).evaluate((it) => it.scrollWidth === it.clientWidth), "what is too wide wraps");
  await type(page, "<PageDown>");
  await until("the preview to scroll", () => pane(page).evaluate((it) => it.scrollTop > 0 && scrollY === 0));
});

test("a drawing is not wrapped, and its scrollbar is in the window", async (t) => {
  const drawing = `+${"-".repeat(400)}+\n${`|${" ".repeat(400)}|\n`.repeat(100)}`;
  const { page } = await askInPage(t, [withPreviews(() => ({ preview: drawing }))], LAPTOP);
  assert.ok(await pane(page).evaluate((it) => it.scrollWidth > 2 * it.clientWidth));
  assert.ok(await pane(page).evaluate((it) => it.getBoundingClientRect().bottom < innerHeight));
});

test("previews are compared side by side, and one is picked there", async (t) => {
  const round = await askInPage(t, [withPreviews((label) => ({ preview: longDiff(label) }))], LAPTOP);
  const { page } = round;
  await button(page, "Compare previews").click();
  const dialog = page.getByRole("dialog", { name: "Which?" });
  const column = (name) => dialog.getByRole("group", { name });
  for (const _ of ["Alpha", "Bravo"]) await button(dialog, "Hide").first().click();
  for (const name of ["Charlie", "Delta"]) await inView(column(name).getByText(`${name}(1,`));
  assert.equal((await column("Charlie").boundingBox()).y, (await column("Delta").boundingBox()).y);
  assert.deepEqual(await accessibilityViolations(page), []);
  await button(dialog, "Pick Delta").click();
  await hasFocus(pick(page, "Delta"));
  await pane(page).getByText("Delta(1,").waitFor();
  assert.deepEqual(await send(round), ["Delta"]);
});

test("in a multi-select the keyboard reaches each preview, and one key leaves", async (t) => {
  const round = await askInPage(t, [{ ...withPreviews(), multiSelect: true }, { question: "Why?" }], LAPTOP);
  const { page } = round;
  await type(page, "<ArrowDown><Space><ArrowDown>");
  // A Tab that outruns the server leaves before the page has been on this row.
  await hasFocus(pick(page, "Charlie"));
  await type(page, "<Tab>");
  await hasFocus(page.getByLabel("Your own answer"));
  await type(page, "<Tab>");
  await hasFocus(pane(page));
  await shows(page, "Charlie");
  await type(page, "<Shift+Tab><Shift+Tab>");
  await hasFocus(pick(page, "Charlie"));
  await type(page, "<ArrowUp><ArrowUp><Shift+Enter>not this<Escape><ArrowRight>because");
  await shows(page, "Bravo");
  assert.deepEqual(await send(round), ["Bravo", "because"]);
  assert.deepEqual(
    (await round.outcome()).answers[0].optionNotes.map(({ label, note }) => [label, note]),
    [["Alpha", "not this"]],
  );
});

test("costly texts are fetched when they come into view, and again if that failed", async (t) => {
  const code = (name) => `\`\`\`js\nconst ${name} = 1;\n${"let filler = 2;\n".repeat(2700)}\`\`\``;
  const options = Array.from({ length: 150 }, (_, n) => ({ label: `Plan ${n}`, preview: code(`plan${n}`) }));
  const last = { question: "Last?", description: code("last") };
  const { page } = await askInPage(t, [{ question: "Which?", options }, last], LAPTOP);
  await page.route("**/prose?*option=77", (route) => route.abort(), { times: 1 });
  await type(page, "plan 77");
  await pane(page).locator("pre", { hasText: "const plan77 = 1;" }).waitFor();
  await type(page, "<Enter>");
  await inView(page.getByRole("heading", { name: "Last?" }));
  await page.locator("pre", { hasText: "const last = 1;" }).waitFor();
  assert.ok((await page.locator("pre").count()) < 5);
});
