// The table of scenarios in Chromium.

const { openBrowser, sandbox, test } = require("../harness");
const { askForExplanation, button, openTab, pick, startRounds } = require("../harness/page.js");
const { runTable } = require("./table.js");

const BUTTONS = {
  SelectAll: "Select all or none",
  Recommend: "Use recommendations",
  Restore: "Restore it",
};

test("the page", async (t) => {
  const box = sandbox(t);
  const context = await (await openBrowser(box)).newContext();
  await runTable(t, box, "page", async (call) => {
    const [{ url, agent }] = await startRounds(box, [{ call }]);
    const page = await openTab(box, context, url);
    const devtools = await context.newCDPSession(page);
    return {
      async type(text) {
        // Playwright would insert a character that no US key has, without any key event.
        for (const key of text) {
          await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key });
          await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", key });
        }
      },
      step(name, label) {
        if (name === "SelectAll" && call.rows) return page.keyboard.press("Alt+a");
        if (name === "Twice") return Promise.all([page.keyboard.press("Enter"), page.keyboard.press("Enter")]);
        if (name === "Pick") return pick(page, label).first().click();
        if (name === "Explain") return askForExplanation(page);
        return name in BUTTONS
          ? button(page, BUTTONS[name]).click()
          : page.keyboard.press(name === "Send" ? "Control+Enter" : name);
      },
      finish: () => page.keyboard.press("Control+Enter"),
      async shown() {
        const typed = await page.locator("textarea").evaluateAll((fields) => fields.map(({ value }) => value));
        return [await page.locator("body").innerText(), ...typed].join("\n");
      },
      close: () => Promise.all([page.close(), agent.kill()]),
    };
  });
});
