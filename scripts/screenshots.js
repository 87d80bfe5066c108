// Takes the README's pictures again: the demo in a real terminal and in a real browser.

const { createRequire } = require("node:module");
const path = require("node:path");
const { build } = require("./build.js");
const { installEverything } = require("./install.js");
const { main, root } = require("./run.js");

/** Loaded this way because tests carry no types. */
const harness = createRequire(__filename)("../__test__/harness/index.js");

/** Stands above the form, as an agent's message would. */
const MESSAGE = `
 The routes and their tests are in place.
 Before I write the data layer, there are a few things that only you can decide.

`;

const picture = (/** @type {string} */ name) => path.join(root, "docs", "images", `${name}.png`);

main(async () => {
  installEverything();
  build({ dev: true, ifStale: true });
  const box = harness.sandbox({ after() {} });
  try {
    // With a background of its own, tmux tells the form that it is dark.
    const look = { cols: 100, rows: 25, config: 'set -g window-style "bg=#1c1c1c"' };
    const terminal = await harness.openTerminal(
      box,
      ["sh", "-c", 'printf "$0"; exec "$@"', MESSAGE, ...harness.CLI, "demo"],
      look,
    );
    await terminal.waitFor("PostgreSQL");
    await terminal.keys("Down", "Space");
    await terminal.type("we expect a second writer by spring");
    await terminal.waitFor("spring");
    const window = await (await harness.openDisplay(box)).show(terminal, { theme: "dark" });
    await window.screenshot(picture("terminal"));

    const browser = harness.catchLinks(box);
    box.spawn([...harness.CLI, "demo", "--renderer", "web"], { env: browser.env });
    const page = await harness.openPage(box, await browser.link(), { viewport: { width: 900, height: 640 } });
    await page.getByRole("radio", { name: /PostgreSQL/ }).check();
    await page.getByText("postgres:18").waitFor();
    await page.screenshot({ path: picture("page") });
  } finally {
    await box.close();
  }
});
