// Answering on the page with a finger.

const assert = require("node:assert/strict");
const { accessibilityViolations, test, until } = require("../harness");
const { askInPage, button, heading, inView, longDiff, pick, said } = require("../harness/page.js");

const touch = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const PLANS = { question: "Which?", options: ["a", "b", "c"].map((label) => ({ label, preview: `About ${label}.` })) };

for (const [device, looks] of Object.entries({ phone: touch(390, 800), tablet: touch(1180, 820) })) {
  test(`on a ${device} a preview is shown without picking its option`, async (t) => {
    const { page, outcome } = await askInPage(t, [PLANS], looks);
    await pick(page, "a").tap();
    await button(page, "Preview b").tap();
    await inView(page.getByText("About b."));
    assert.deepEqual(await accessibilityViolations(page), []);
    await button(page, "Send").tap();
    assert.deepEqual(said(await outcome()), ["a"]);
  });
}

test("on a phone previews stay open until they are closed, and a pick moves no row above it", async (t) => {
  const { page } = await askInPage(t, [PLANS], touch(390, 800));
  await button(page, "Preview b").tap();
  const before = await pick(page, "c").boundingBox();
  await pick(page, "c").tap();
  for (const name of ["a", "b", "c"]) await page.getByText(`About ${name}.`).waitFor();
  assert.deepEqual(await pick(page, "c").boundingBox(), before);
  await button(page, "Preview b").tap();
  await page.getByText("About b.").waitFor({ state: "detached" });
});

test("a finger that scrolls a list picks nothing, and more rows come", async (t) => {
  const options = Array.from({ length: 300 }, (_, n) => `Host ${n + 1}`);
  const { context, page, outcome } = await askInPage(t, [{ question: "Which?", options }], touch(390, 800));
  const devtools = await context.newCDPSession(page);
  const { x, y } = await pick(page, "Host 8").boundingBox();
  await until("row 101", async () => {
    const finger = (type, up) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 8, y: y - up }] });
    await finger("touchStart", 0);
    for (let up = 40; up <= 240; up += 40) await finger("touchMove", up);
    await finger("touchEnd", 240);
    return pick(page, "Host 101").count();
  });
  await page.keyboard.press("Control+Enter");
  assert.deepEqual(said(await outcome()), [""]);
});

test("on a phone Return in a note starts a new line, and leaves the next question alone", async (t) => {
  const { page, outcome } = await askInPage(t, [PLANS, { question: "Name?", default: "potato" }], touch(390, 800));
  await pick(page, "b").tap();
  await button(page, "Add a note").first().tap();
  await page.keyboard.type("first\n\nsecond");
  await button(page, "Send").tap();
  assert.deepEqual([said(await outcome()), (await outcome()).answers[0].note], [["b", "potato"], "first\n\nsecond"]);
});

test("in a default of several lines, Enter starts another", async (t) => {
  const { page, outcome } = await askInPage(
    t,
    [{ question: "Message?", default: "Fix it\n\nBecause" }],
    touch(390, 800),
  );
  await page.keyboard.type("\nit broke");
  await button(page, "Send").tap();
  assert.deepEqual(said(await outcome()), ["Fix it\n\nBecause\nit broke"]);
});

test("on a phone a question is asked about from where it stands", async (t) => {
  const { page, outcome } = await askInPage(t, [{ ...PLANS, description: longDiff("f") }], touch(390, 800));
  await button(page, "Explain this").tap();
  await page.keyboard.type("what is b");
  await button(page, "Ask the agent").tap();
  await heading(page, "Sent, with a request to explain");
  assert.equal((await outcome()).note, "what is b");
});
