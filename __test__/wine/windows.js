// The packed package in Node for Windows, under Wine. Only `npm run test:wine` runs this file, and prepares Wine for it.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before } = require("node:test");
const { dist, tarballName } = require("../../scripts/dist.js");
const { choosePlatforms } = require("../../scripts/platforms.js");
const { hostsDir, windowsAddonsDir, windowsNode } = require("../../scripts/programs.js");
const { run } = require("../../scripts/run.js");
const { SLOW } = require("../harness/installed.js");
const { OPENING } = require("../harness/late.js");
const { rawMcp, resultText } = require("../harness/mcp.js");
const { ROOT } = require("../harness/project.js");
const { formShown } = require("../harness/rounds.js");
const { sandbox } = require("../harness/sandbox.js");
const { openTerminal } = require("../harness/terminal.js");
const { test, until } = require("../harness/wait.js");

/** Wine shows the whole file system as this drive. */
const windowsPath = (file) => `Z:${file.replaceAll("/", "\\")}`;

const output = path.dirname(windowsAddonsDir);
const trial = path.join(output, "with a space");
const installed = path.join(trial, "node_modules", "ask-user-more");
const PACKAGE = windowsPath(installed);
const NODE = ["wine", windowsNode];
const CLI = `${PACKAGE}\\cli.js`;

/** A batch file would act on some of these characters. */
const QUESTION = "Tea & café, or %PATH%?";

before(() => {
  const [platform] = choosePlatforms(["win32-x64-msvc"]);
  dist([platform], output);
  const tarballs = ["ask-user-more", platform.manifest.name].map((name) => path.join(output, tarballName(name)));
  // Without --force, npm refuses a package for another system.
  run(["npm", "install", "--prefix", trial, "--offline", "--no-audit", "--force", "--loglevel=error", ...tarballs]);
});

after(() => fs.rmSync(trial, { recursive: true, force: true }));

/** A sandbox whose programs use the prepared Wine, and end with the test. */
function windows(t) {
  const box = sandbox(t);
  for (const [name, value] of Object.entries(process.env)) if (name.startsWith("WINE")) box.env[name] = value;
  box.env.ASK_USER_MORE_ENABLED = "true";
  box.env.ASK_USER_MORE_STATE_DIR = windowsPath(box.path("~/state"));
  box.link("wine");
  const wineserver = box.link("wineserver");
  box.defer(() => box.run(["sh", "-c", '"$0" --kill; "$0" --wait', wineserver]));
  return box;
}

/** Resolves with what Node printed, which goes through a file: under Wine, Node cannot write to a Unix pipe. */
async function runNode(box, args) {
  const { code } = await box.run(["sh", "-c", '"$@" > printed 2>&1 < /dev/null', "sh", ...NODE, ...args], SLOW);
  assert.equal(code, 0, box.read("printed"));
  return box.read("printed");
}

/** Asks as Codex does, with a call that does not wait, and resolves with the text of its result. */
async function askAsCodex(box, env) {
  const server = rawMcp(box, { command: [...NODE, CLI], env });
  await server.initialize({ name: "codex-mcp-client" });
  const call = { questions: [{ question: QUESTION, options: ["Alpha", "Beta"] }], wait: false };
  const params = { name: "ask_user_more", arguments: call, _meta: { threadId: "thread-1" } };
  return resultText((await server.request("tools/call", params)).result);
}

/** Picks Beta in a Windows console. The form is plain, since Wine draws no escapes. */
async function answerInConsole(box) {
  const [round] = fs.readdirSync(box.path("~/state/rounds"));
  const terminal = await openTerminal(box, [...NODE, CLI, "answer", "--plain", round]);
  await formShown(terminal, "Beta");
  await terminal.keys("2", "Enter");
  assert.equal(await terminal.exitCode(), 0, await terminal.screen());
}

test("the smoke test passes", async (t) => {
  const printed = await runNode(windows(t), [windowsPath(path.join(ROOT, "scripts", "smoke.js")), PACKAGE]);
  assert.match(printed, /^A question was answered on win32-x64/);
});

test("the library's tests that the workflow runs on Windows pass", async (t) => {
  const workflow = fs.readFileSync(path.join(ROOT, ".github", "workflows", "ci.yml"), "utf8");
  const [, leftOut, files] = /run: node --test --test-skip-pattern="(.*)" (.*)/.exec(workflow);
  // They test the package that they lie in.
  for (const folder of ["scripts", "__test__/harness", "__test__/fixtures", "__test__/library"]) {
    fs.cpSync(path.join(ROOT, folder), path.join(installed, folder), { recursive: true });
  }
  fs.symlinkSync(hostsDir, path.join(installed, "__test__", "hosts"));
  const tests = files.split(" ").map((file) => windowsPath(path.join(installed, file)));
  const pattern = `${leftOut}|a round is served`;
  t.diagnostic(`Left out: ${pattern}. Under Wine, Node cannot connect to a port, so the next test replaces the last.`);
  const printed = await runNode(windows(t), ["--test", `--test-skip-pattern=${pattern}`, ...tests]);
  assert.match(printed, /^# pass [1-9]\d+\n# fail 0\n# cancelled 0\n# skipped 0$/m);
});

const SERVE = `
  const fs = require("node:fs");
  process.env.USERPROFILE = process.argv[2];
  const stop = new AbortController();
  const options = { open: false, signal: stop.signal, onUrl: (url) => fs.writeFileSync("link", url) };
  const timer = setInterval(() => fs.existsSync("stop") && stop.abort(), 25);
  require(process.argv[1])
    .runWeb({ question: "Tea & echo milk > stray &" }, options)
    .catch((error) => console.log(error.name))
    .finally(() => clearInterval(timer));`;

test("a page is served, its question reaches `notify` as text, and an abort ends it", async (t) => {
  const box = windows(t);
  box.write("~/.config/ask-user-more/config.json", { notify: ["echo %ASK_NOTIFY_MESSAGE% > told"] });
  const serving = runNode(box, ["-e", SERVE, PACKAGE, windowsPath(box.home)]);
  const reply = await fetch(await until("the link", () => box.read("link")));
  assert.match(await reply.text(), /Tea &amp; echo milk/);
  await until("the notice", () => /^Tea .*milk/.test(box.read("told")));
  assert.equal(box.read("stray"), undefined);
  box.write("stop", "");
  assert.equal(await serving, "AbortError\n");
});

test("the history gives the time in the zone that Windows is set to", async (t) => {
  const box = windows(t);
  // Wine takes its zone from this variable. Windows has none, so the command must not see it.
  box.env.TZ = "Asia/Kolkata";
  const withoutVariable = `delete process.env.TZ;
    require("node:child_process").execFileSync(process.execPath, process.argv.slice(1), { stdio: "inherit" });`;
  const now = () => new Date().toLocaleString("sv", { timeZone: box.env.TZ }).slice(0, 16);
  await askAsCodex(box);
  const earliest = now();
  await answerInConsole(box);
  const latest = now();
  const history = await runNode(box, ["-e", withoutVariable, CLI, "history", "--all"]);
  const [shown] = /\d{4}-\d\d-\d\d \d\d:\d\d/.exec(history) ?? [];
  assert.ok(earliest <= shown && shown <= latest, `It is ${latest} there, but the history says:\n${history}`);
});

/** Node plays codex.exe, so `codex queue` runs the script of that name in the working folder. */
const QUEUE = `
  const fs = require("node:fs");
  const args = process.argv.slice(2);
  if (args[0] !== "--help") fs.appendFileSync("queued", JSON.stringify(args) + "\\n");
  fs.writeSync(1, args[0] === "--help" ? "--thread" : "Queued");`;

test("a late answer of several lines reaches the codex.exe behind npm's codex.cmd", async (t) => {
  const box = windows(t);
  const addon = "node_modules/@openai/codex/node_modules/@openai/codex-win32-x64";
  box.write(`~/npm/${addon}/vendor/x86_64-pc-windows-msvc/bin/codex.exe`, fs.readFileSync(windowsNode));
  box.write("~/npm/codex.cmd", "@exit /b 1\r\n");
  box.write("queue", QUEUE);
  const WINEPATH = `${box.env.WINEPATH};${windowsPath(box.path("~/npm"))}`;
  assert.match(await askAsCodex(box, { WINEPATH }), /will come by itself/);

  await answerInConsole(box);
  const isDelivered = async () => JSON.parse(await runNode(box, [CLI, "history", "--all", "--json"]))[0].delivered;
  await until("the delivery", () => box.read("queued") && isDelivered());
  const [thread, message] = JSON.parse(box.read("queued"));
  assert.equal(thread, "--thread=thread-1");
  assert.ok(message.startsWith(`--message=${OPENING}`), message);
  assert.ok(message.includes(`[Q1] “${QUESTION}”\n [2] “Beta”`), message);
});
