// Runs `setup` in a sandbox, and checks what every run must keep to.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { CLI } = require("./project.js");

const COPY = "~/.local/share/ask-user-more/package";
const CONFIG = "~/.config/ask-user-more/config.json";

/** Runs `setup`, which must succeed with no complaint, and resolves with what it printed. */
async function setup(box, ...args) {
  const { code, stdout, stderr } = await box.run([...CLI, "setup", ...args]);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" }, stdout + stderr);
  return stdout;
}

const json = (box, name) => JSON.parse(box.read(name));

/** The size and time of change of everything in the home. */
function snapshot(box) {
  const stamp = ({ size, mtimeMs }) => `${size} ${mtimeMs}`;
  const names = fs.readdirSync(box.home, { recursive: true });
  return Object.fromEntries(names.map((name) => [name, stamp(fs.lstatSync(path.join(box.home, name)))]));
}

/** Sets a host up, checking on the way that a dry run and a second run change nothing. */
async function setUpOnce(box, host) {
  const before = snapshot(box);
  const plan = await setup(box, host, "--dry-run");
  assert.deepEqual(snapshot(box), before);
  assert.match(plan, /this would:\n- /);
  assert.match(await setup(box, host), /^.* is set up\..*\nTo see the form.*\nTo take it out.*\nIn .*\n$/);
  assert.equal(json(box, CONFIG).enabled, true);
  const after = snapshot(box);
  assert.match(await setup(box, host), /is set up already/);
  assert.match(await setup(box, host, "--remove", "--dry-run"), /this would:\n- /);
  assert.deepEqual(snapshot(box), after);
}

module.exports = { CONFIG, COPY, json, setUpOnce, setup, snapshot };
