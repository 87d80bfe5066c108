// How pi loads pi/index.js.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { ROOT, newNode, sandbox, setUpPi, test } = require("../harness");
const { installed } = require("../harness/host.js");
const { succeed } = require("../harness/installed.js");

/** Starts pi by this file of its package, and resolves with the files that it has transpiled. */
async function transpiledBy(t, entry) {
  const box = sandbox(t);
  const { model } = await setUpPi(box);
  await succeed(box.run([newNode, installed(`@earendil-works/pi-coding-agent/${entry}`), "-e", ROOT, "-p", "go"]));
  assert.ok(model.tools().some(({ name }) => name === "ask_user_more"));
  return fs.readdirSync(box.env.TMPDIR, { recursive: true }).filter((name) => name.startsWith("jiti/"));
}

test("pi as npm installs it loads the extension without transpiling", async (t) => {
  assert.deepEqual(await transpiledBy(t, "dist/bundle/cli.js"), []);
});

test("a pi that is laid out differently loads it by transpiling the entry", async (t) => {
  assert.match((await transpiledBy(t, "dist/cli.js")).join(), /pi-index/);
});
