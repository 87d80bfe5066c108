// The page in light and dark and at any width, in Chromium.

const assert = require("node:assert/strict");
const { accessibilityViolations, test } = require("../harness");
const { EVERYTHING, askForExplanation, askInPage, heading, pick } = require("../harness/page.js");

test("the page follows light and dark, fits a phone, and has no axe-core violation", async (t) => {
  const long = {
    question: "x".repeat(300),
    options: ["y".repeat(300), { label: "z", preview: `a  ${"b".repeat(300)}` }],
  };
  const round = await askInPage(t, { ...EVERYTHING, questions: [...EVERYTHING.questions, long] });
  const { page } = round;
  await page.getByRole("radio", { name: "Postgres" }).check();
  await page.getByRole("textbox", { name: "How many replicas?" }).fill("many");
  await pick(page, "Region 2").check();
  await pick(page, "z").focus();
  await page.getByText("not a number").waitFor();
  await pick(page, "Auth").focus();
  await page.keyboard.type("2FA");
  await page.getByText("can be read two ways").waitFor();
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    for (const width of [1200, 320]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      assert.deepEqual(await accessibilityViolations(page), [], `${colorScheme} at ${width}`);
      assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width);
      backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
    }
  }
  assert.equal(backgrounds.size, 2);
  await askForExplanation(page);
  await heading(page, "Sent, with a request to explain");
  assert.deepEqual(await accessibilityViolations(page), []);
});
