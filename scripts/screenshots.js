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

/** With a background of its own, tmux tells the form that it is dark. */
const DARK = 'set -g window-style "bg=#1c1c1c"';

const DIFF = `--- a/src/db.ts
+++ b/src/db.ts
@@ -40,4 +40,6 @@
 export async function findUser(id: string): Promise<User | undefined> {
-  const result = await pool.query("select * from users where id = $1", [id]);
+  const client = await pool.connect();
+  const result = await client.query("select * from users where id = $1", [id]);
+  client.release();
   return result.rows[0];
 }
--- a/src/api.ts
+++ b/src/api.ts
@@ -16,3 +16,2 @@
 app.get("/users/:id", async (request, reply) => {
-  if (!request.user) return reply.code(401).send();
   return findUser(request.params.id);
`;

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
      config: DARK,
    });
    const demo = JSON.parse(box.read(path.join(root, "examples", "demo.json")));
    claude.model.reply([MESSAGE, harness.toolCall("ask_user_more", { ...demo, context: "" })]);
    await terminal.prompt("Build the v1 backend");
    await harness.formShown(terminal, "PostgreSQL");
    await terminal.keys("Down", "Space");
    await terminal.type("we expect a second writer by spring");
    await terminal.waitFor("spring");
    const display = await harness.openDisplay(box);
    const window = await display.show(terminal, { theme: "dark" });
    await window.screenshot(picture("claude-code"));

    box.write("change.diff", DIFF);
    const call = box.write("call.json", { question: "Commit this change?", type: "confirm", file: "change.diff" });
    const review = await harness.openTerminal(box, [...harness.CLI, "ask", call], {
      cols: 100,
      rows: 22,
      config: DARK,
    });
    await harness.formShown(review, "Commit this");
    await review.keys("C-f", "]", "Down", "S-Down");
    await review.type("this leaks the client if the query throws");
    await review.waitFor("throws");
    await (await display.show(review, { theme: "dark" })).screenshot(picture("review"));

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
