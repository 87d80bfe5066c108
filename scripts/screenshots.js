// Takes the manual's pictures again: the demo in the real Claude Code, with a scripted model, and in a real browser.

const { createRequire } = require("node:module");
const path = require("node:path");
const { build } = require("./build.js");
const { installEverything } = require("./install.js");
const { main, root } = require("./run.js");

/** Loaded this way because tests carry no types. */
const harness = createRequire(__filename)("../__test__/harness/index.js");

const MESSAGE =
  "The routes and their tests are in place. Before I write the data layer, a few things are yours to decide.";

const picture = (/** @type {string} */ name) => path.join(root, "docs", "images", `${name}.png`);

main(async () => {
  installEverything();
  build({ dev: true, ifStale: true });
  const box = harness.sandbox({ after() {} });
  try {
    const claude = await harness.setUpClaude(box);
    const terminal = await claude.open(["--plugin-dir", root], {
      cols: 110,
      rows: 21,
      env: { TMUX: undefined, TMUX_PANE: undefined },
      // With a background of its own, tmux tells the form that it is dark.
      config: 'set -g window-style "bg=#1c1c1c"',
    });
    const demo = JSON.parse(box.read(path.join(root, "examples", "demo.json")));
    claude.model.reply([MESSAGE, harness.toolCall("ask_user_more", { ...demo, context: "" })]);
    await terminal.prompt("Build the v1 backend");
    await harness.formShown(terminal, "PostgreSQL");
    await terminal.keys("Down", "Space");
    await terminal.type("we expect a second writer by spring");
    await terminal.waitFor("spring");
    const window = await (await harness.openDisplay(box)).show(terminal, { theme: "dark" });
    await window.screenshot(picture("claude-code"));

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
