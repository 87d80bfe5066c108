// Checks that an installed copy of the package works, each by having a question answered through it.

const assert = require("node:assert/strict");
const { formReady } = require("./pi-forms.js");
const { connectAgent, formShown } = require("./rounds.js");
const { openTerminal } = require("./terminal.js");

const CALL = { questions: [{ question: "Is it installed?", options: ["Partly", "Wholly"] }] };
const ANSWER = "[Q1] Is it installed?\n [2] Wholly";

/** Installs unpack and link many files, and one from git may wait for cargo. */
const SLOW = { timeout: 200_000 };

/** Resolves with the stdout of a run, which must succeed. */
async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** Hides any Rust in /usr/bin behind programs that fail. */
function withoutRust(box) {
  for (const name of ["cargo", "rustc"]) box.script(name, `echo "${name} must not be needed" >&2; exit 127`);
}

/** Runs `npm install` in the sandbox's project. */
function npmInstall(box, ...args) {
  box.write("package.json", { private: true });
  return succeed(box.run(["npm", "install", ...args], SLOW));
}

const LOADS = {
  require: ["ask.cjs", 'const { format, runTui } = require("ask-user-more");'],
  import: ["ask.mjs", 'import { format, runTui } from "ask-user-more";'],
};

/** `how` is "require" or "import". */
async function answerThroughLibrary(box, how) {
  const [name, load] = LOADS[how];
  const script = box.write(name, `${load}\nrunTui(${JSON.stringify(CALL)}).then(format).then(console.log);`);
  const terminal = await openTerminal(box, ["sh", "-c", 'node "$0" > answer.txt', script]);
  await terminal.waitFor("Wholly");
  await terminal.keys("2", "Enter");
  assert.equal(await terminal.exitCode(), 0, await terminal.screen());
  assert.equal(box.read("answer.txt"), `${ANSWER}\n`);
}

/** Resolves with the version that the server gave. */
async function answerThroughMcp(box, command) {
  const onElicit = () => ({ action: "accept", content: { q01_answer: "Wholly" } });
  const mcp = await connectAgent(box, { command, onElicit });
  assert.equal((await mcp.call("ask_user_more", CALL)).text, ANSWER);
  return mcp.client.getServerVersion().version;
}

async function answerInPi(pi) {
  const call = pi.model.call("ask_user_more", CALL);
  const terminal = await pi.open([], { env: { ASK_USER_MORE_ENABLED: "true" } });
  await terminal.prompt("go");
  await formReady(terminal, /2\W+Wholly/);
  await terminal.keys("2", "Enter");
  assert.equal((await pi.model.result(call)).text, ANSWER);
}

async function answerInClaude(claude) {
  const call = claude.model.call("ask_user_more", CALL);
  const terminal = await claude.open();
  await terminal.prompt("go");
  await (await formShown(terminal, "Wholly")).keys("2", "Enter");
  assert.equal((await claude.model.result(call)).text, ANSWER);
}

async function answerInCodex(codex) {
  const terminal = await codex.open();
  const { result } = await terminal.turn("ask_user_more", CALL);
  await terminal.dialog("2. Wholly");
  await terminal.keys("2");
  // On Review the cursor starts two rows below Send.
  await terminal.dialog("Is it installed? Wholly");
  await terminal.keys("Up", "Up", "Enter");
  const { text } = await result();
  assert.ok(text.endsWith(`\n${ANSWER}`), text);
}

module.exports = {
  SLOW,
  answerInClaude,
  answerInCodex,
  answerInPi,
  answerThroughLibrary,
  answerThroughMcp,
  npmInstall,
  succeed,
  withoutRust,
};
