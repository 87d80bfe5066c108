// The table of scenarios and the typing cases in Chromium.

const { setTimeout: sleep } = require("node:timers/promises");
const { GUARD_MS, openBrowser, sandbox, test } = require("../harness");
const { askForExplanation, bounceEnter, button, heading, openTab, pick, startRounds } = require("../harness/page.js");
const { runTable } = require("./table.js");
const { runTyping } = require("./typing.js");

const BUTTONS = { SelectAll: "Select all or none", Recommend: "Use recommendations", Restore: "Restore it" };
const KEYS = {
  Send: "Control+Enter",
  First: "ArrowDown",
  Second: "ArrowUp",
  Undo: "Control+z",
  Up: "ArrowUp",
  Down: "ArrowDown",
};

/** Opens the call in a new tab, and resolves with what both drivers do alike. */
async function open(box, context, call) {
  const [{ url, agent }] = await startRounds(box, [{ call }]);
  const page = await openTab(box, context, url, { isHurried: true });
  box.defer(() => page.close());
  const devtools = await context.newCDPSession(page);
  return {
    page,
    devtools,
    async type(text) {
      // Playwright would insert a character that no US key has, without any key event.
      for (const key of text) await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key });
    },
    press: (name) => page.keyboard.press(KEYS[name] ?? name),
    async shown() {
      const typed = await page.locator("textarea:visible").evaluateAll((fields) => fields.map(({ value }) => value));
      return [await page.locator("body").innerText(), ...typed].join("\n");
    },
    close: () => Promise.all([page.close(), agent.kill()]),
  };
}

test("the page", { timeout: 900_000 }, async (t) => {
  const box = sandbox(t);
  const context = await (await openBrowser(box)).newContext();
  await runTable(t, box, "page", async (call) => {
    const driver = await open(box, context, call);
    const { page, devtools } = driver;
    await sleep(GUARD_MS);
    const step = async (name, label) => {
      if (name === "SelectAll" && call.rows) return page.keyboard.press("Alt+a");
      if (name === "Twice") return bounceEnter(devtools, 1);
      if (["Pick", "First", "Second"].includes(name)) {
        await (name === "Pick" ? pick(page, label).first().click() : driver.press(name));
        return driver.press("Enter");
      }
      if (name === "Explain") return askForExplanation(page);
      return name in BUTTONS ? button(page, BUTTONS[name]).click() : driver.press(name);
    };
    return { ...driver, step };
  });
});

test("typing on the page", { concurrency: 20, timeout: 900_000 }, async (t) => {
  const context = await (await openBrowser(sandbox(t))).newContext();
  await runTyping(t, "page", async (box, call, { follows }) => {
    if (follows) {
      const { page } = await open(box, context, { question: "First?" });
      await button(page, "Send").click();
      await heading(page, "Sent");
    }
    const driver = await open(box, context, call);
    return {
      ...driver,
      enter: (bounces) => bounceEnter(driver.devtools, bounces),
      click: (number) =>
        driver.page
          .locator(".pick")
          .nth(number - 1)
          .click(),
      send: () => driver.press("Send"),
    };
  });
});
