// The library and the command line with nothing but Node, so that these also run on macOS and Windows.

const assert = require("node:assert/strict");
const { execFileSync, execSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { CLI, ROOT } = require("../harness/project.js");
const { test, until } = require("../harness/wait.js");

const WINDOWS = process.platform === "win32";

/** Gives this process, and all that it starts, an empty home with a space in its name. */
function moveHome(t) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "aum home ")));
  for (const name of Object.keys(process.env)) if (name.startsWith("ASK_USER_MORE_")) delete process.env[name];
  Object.assign(process.env, { HOME: home, USERPROFILE: home, ASK_USER_MORE_STATE_DIR: path.join(home, "state") });
  t.after(() => fs.promises.rm(home, { recursive: true, force: true, maxRetries: 10 }));
  return home;
}

const run = (...words) => execFileSync(CLI[0], [CLI[1], ...words], { encoding: "utf8" });

test("a round is served and stored, its text reaches `notify` as text, and an abort ends it", async (t) => {
  const home = moveHome(t);
  const [told, stray] = ["told", "stray"].map((name) => path.join(home, name));
  run("config", "notify", `echo ${WINDOWS ? "%ASK_NOTIFY_MESSAGE%" : '"$ASK_NOTIFY_MESSAGE"'} > "${told}"`);
  const abort = new AbortController();
  let link;
  const options = { open: false, signal: abort.signal, onUrl: (url) => (link = url) };
  const asking = require(ROOT).runWeb({ question: `Tea & echo milk > "${stray}" &` }, options);
  t.after(() => abort.abort());

  const reply = await fetch(await until("the link", () => link), { redirect: "manual" });
  assert.ok(reply.status < 400, `${reply.status}`);
  await reply.arrayBuffer();
  await until("the notice", () => fs.existsSync(told) && /^Tea .*milk/.test(fs.readFileSync(told, "utf8")));
  assert.equal(fs.existsSync(stray), false);
  assert.equal(fs.readdirSync(path.join(home, "state", "rounds")).length, 1);
  abort.abort();
  await assert.rejects(asking, { name: "AbortError" });
});

test("`setup` writes an entry that starts, and shows a command that this system's shell runs", (t) => {
  const home = moveHome(t);
  // In a clone, `setup` would first build the release addon if it found cargo.
  const hasCargo = (folder) => fs.existsSync(path.join(folder, WINDOWS ? "cargo.exe" : "cargo"));
  const folders = process.env.PATH.split(path.delimiter);
  process.env.PATH = folders.filter((folder) => !hasCargo(folder)).join(path.delimiter);
  const [, shown] = /run: (.*) demo/.exec(run("setup", "cursor"));
  assert.match(execSync(`${shown} --version`, { encoding: "utf8" }), /^ask-user-more \d/);
  const { command, args } = require(path.join(home, ".cursor", "mcp.json")).mcpServers["ask-user-more"];
  assert.match(execFileSync(command, [args[0], "setup"], { encoding: "utf8" }), /Cursor +set up/);
});
