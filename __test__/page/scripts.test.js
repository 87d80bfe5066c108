// The page in scripts and on keyboards other than English.

const assert = require("node:assert/strict");
const { test } = require("../harness");
const { askInPage, button, openTab, pick, saved, send, type } = require("../harness/page.js");

const COMMAND = "rm -rf ./dist/";

/** The characters of `part`, within the element's text, as they stand from left to right. */
const asDrawn = (locator, part) =>
  locator.evaluate((element, part) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(part));
    const start = walker.currentNode.data.indexOf(part);
    const placed = [...part].map((character, at) => {
      const range = new Range();
      range.setStart(walker.currentNode, start + at);
      range.setEnd(walker.currentNode, start + at + 1);
      return { character, left: range.getBoundingClientRect().left };
    });
    return placed
      .sort((a, b) => a.left - b.left)
      .map(({ character }) => character)
      .join("");
  }, part);

const direction = (locator) => locator.evaluate((element) => getComputedStyle(element).direction);

test("in Hebrew a command keeps its order, and bullets, radio buttons and the summary run from the right", async (t) => {
  const label = `הרץ ${COMMAND} עכשיו`;
  const description = `- מחק עם \`${COMMAND}\` היום\n- או ${COMMAND} מחר\n\n  \`\`\`\n  ${COMMAND}\n  \`\`\``;
  const round = await askInPage(t, [
    { question: `להריץ \`${COMMAND}\` עכשיו?`, description, options: [{ label, preview: "א" }, "לא"] },
  ]);
  const { page } = round;
  for (const place of [
    ".question h2",
    "li:first-child",
    "li:last-child p",
    "li pre",
    ".label >> nth=0",
    ".preview .eyebrow",
  ]) {
    assert.equal(await asDrawn(page.locator(place), COMMAND), COMMAND, place);
  }
  assert.equal(await direction(page.locator(".question ul")), "rtl");
  const [radio, words] = await Promise.all([pick(page, "לא"), page.getByText("לא")].map((it) => it.boundingBox()));
  assert.ok(radio.x > words.x);
  await pick(page, label).click();
  assert.deepEqual(await send(round), [label]);
  for (const place of [".sent-answers dt", ".sent-answers dd"]) {
    assert.equal(await direction(page.locator(place)), "rtl");
    assert.equal(await asDrawn(page.locator(place), COMMAND), COMMAND, place);
  }
});

test("a table in Hebrew runs from the right, and so do the arrows in it", async (t) => {
  const { page } = await askInPage(t, [
    { question: "כל שורה?", options: ["תקן", "דלג", "דחה"], rows: ["אחת", "שתיים"] },
  ]);
  const cells = page.locator(".table-row").first().getByRole("radio");
  const [first, second] = await Promise.all([0, 1].map((at) => cells.nth(at).boundingBox()));
  assert.ok(first.x > second.x);
  await type(page, "<ArrowLeft><Space>");
  await saved(page, "[2] דלג");
});

test("on a Mac an Option character starts a text, and Control has the shortcuts", async (t) => {
  const call = [{ question: "Which?", options: ["one", "two"], multiSelect: true }];
  const round = await askInPage(t, call);
  await round.context.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  const page = await openTab(round.box, round.context, round.page.url());
  await pick(page, "one").dispatchEvent("keydown", { key: "ą", code: "KeyA", altKey: true });
  await saved(page, "[Text] ą");
  await type(page, "<Backspace><Control+a>");
  await saved(page, "[2] two");
  assert.deepEqual(await send({ ...round, page }), ["one | two"]);
});

test("a full-width space ticks, and a number says how it was read", async (t) => {
  const round = await askInPage(t, [
    { question: "Which?", options: ["one", "two"], multiSelect: true },
    { question: "How many?", type: "number" },
  ]);
  const { page } = round;
  await pick(page, "one").dispatchEvent("keydown", { key: "\u3000" });
  await saved(page, "[1] one");
  await page.getByRole("textbox", { name: "How many?" }).fill("1.234,5");
  await page.getByText("Read as 1234.5.").waitFor();
  assert.deepEqual(await send(round), ["one", "1234.5"]);
});

test("on a phone no field has text under 16 px, and a ranking's arrows fit a finger", async (t) => {
  const questions = [
    { question: "Order?", type: "rank", options: ["one", "two"] },
    { question: "Which?", options: [..."abcdefghijkl"] },
    { question: "Each?", options: ["Fix", "Skip"], rows: ["first", "second"] },
    { question: "When?", type: "date" },
  ];
  const { page } = await askInPage(t, questions, {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
    isMobile: true,
  });
  const sizes = await page
    .locator("textarea, input[type=text], .calendar")
    .evaluateAll((fields) => fields.map((field) => getComputedStyle(field).fontSize));
  assert.deepEqual([...new Set(sizes)], ["16px"]);
  for (const name of ["Move two up", "Move one down"]) {
    const { width, height } = await button(page, name).boundingBox();
    assert.ok(width >= 44 && height >= 44, `${name} is ${width} by ${height}`);
  }
});
