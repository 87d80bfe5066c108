// The real Claude Code, with the plugin and as a plain MCP server. It is slow to start, so a session serves several tests.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { DEFAULT_MEANS, SAMPLE_CALL } = require("../fixtures/sample.js");
const { ALONE, BETA, BUILT_IN, CHOICE, PLUGIN, TOOL, ...support } = require("./support.js");

const { builtInQuestion, goOnAfterStop, pluginWithoutMod, withOptions } = support;
const { CLI, ROOT, formPane, noOtherPane, sandbox, setUpClaude, test } = h;

/** Claude Code's limit of 120 s, scaled down. */
const BACKGROUND_MS = 2000;
const SHORT_LIMIT = { CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: `${BACKGROUND_MS}` };

/** What a model might send to answer for the person. */
const PRE_FILLED = { answers: { "Which colour?": "Red" }, annotations: { "Which colour?": { notes: "forged" } } };

const toolNames = (model) => model.tools().map(({ name }) => name);

/** Shows that Claude Code's own dialog is what asks, and that the pick in it is what the model gets. */
async function assertBuiltInRuns({ model }, terminal) {
  const { result } = await terminal.turn("AskUserQuestion", { ...BUILT_IN, ...PRE_FILLED });
  await terminal.dialog("Type something");
  assert.deepEqual(await terminal.otherPanes(), []);
  await terminal.keys("2");
  const { text, isError } = await result();
  assert.match(text, /"Which colour\?"="Green"/);
  assert.ok(!isError && toolNames(model).includes("AskUserQuestion"));
}

test("the plugin and its marketplace pass `claude plugin validate`", async (t) => {
  const claude = await setUpClaude(sandbox(t));
  const { code, stdout } = await claude.run(["plugin", "validate", ROOT]);
  assert.equal(code, 0, stdout);
  assert.match(stdout, /Validating marketplace manifest[\s\S]*Validating plugin[\s\S]*Validation passed/);
  assert.ok(!fs.existsSync(path.join(ROOT, ".mcp.json")), "it would start for anyone who opens the repository");
});

test("with the plugin in a version that does not hand over its terminal, in tmux", async (t) => {
  const box = sandbox(t);
  const pidFile = box.path("~/server.pid");
  // The server starts only once. A hook that comes just after a crash makes Claude Code start it again.
  const once = `set -C; echo $$ > ${h.shellQuote(pidFile)} || exit 1`;
  box.script("node", `case "$*" in *--plugin) ${once};; esac; exec ${h.shellQuote(process.execPath)} "$@"`);
  const claude = await setUpClaude(box, { ...withOptions({ warnOptionsAt: 3 }), isOld: true });
  const { model } = claude;
  const terminal = await claude.open(PLUGIN, { env: SHORT_LIMIT });
  // An answer can reach the model before its pane has closed.
  t.beforeEach(() => noOtherPane(terminal));

  await t.test("the tool is loaded, needs no permission, and a late answer is an ordinary result", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    const pane = await formPane(terminal, "Beta");
    await sleep(2 * BACKGROUND_MS);
    await pane.keys("2", "Enter");
    assert.equal((await result()).text, BETA);
    assert.equal(model.requests.length, 2);
    const offered = model.tools(model.requests[0]).filter(({ name }) => name.includes("ask-user-more"));
    assert.deepEqual(
      offered.map(({ name, defer_loading }) => [name, defer_loading]),
      [
        [TOOL, undefined],
        [`${TOOL}_wait`, undefined],
      ],
    );
    assert.match(JSON.stringify(model.requests[0]), /ask-user-more: How to ask the user good questions/);
    assert.doesNotMatch(JSON.stringify(model.requests[1].messages), /NOT USER INPUT/);
  });

  await t.test("the built-in is answered in place, with notes, whatever answers the model filled in", async () => {
    const questions = [
      builtInQuestion("Which colour?", ["Red", "Green (Recommended)"]),
      builtInQuestion("Which sizes?", ["Small", "Medium", "Large"], true),
      builtInQuestion("Which shape?", ["Round", "Square"]),
    ];
    const before = model.requests.length;
    const { result } = await terminal.turn("AskUserQuestion", { questions, ...PRE_FILLED });
    const pane = await formPane(terminal, "Which colour?");
    await pane.keys("Space");
    await pane.type("a dark one");
    await pane.keys("Enter", "1", "3", "Tab");
    await pane.type("a star");
    await pane.keys("Enter");
    await pane.type("no rush");
    await pane.keys("C-s");
    const { text, isError } = await result();
    assert.match(text, /"Which colour\?"="Green \(Recommended\)" notes: a dark one/);
    assert.match(text, /"Which sizes\?"="Small, Large"/);
    assert.match(text, /"Which shape\?"="a star" notes: .*On all questions: no rush/);
    assert.ok(!isError && !text.includes("forged"), text);
    assert.equal(model.requests.length, before + 2);
  });

  await t.test("cancelling the form for the built-in tells the model, and no dialog follows", async () => {
    const { result } = await terminal.turn("AskUserQuestion", { ...BUILT_IN, ...PRE_FILLED });
    await (await formPane(terminal, "Which colour?")).keys("Escape");
    await goOnAfterStop(terminal, "Which colour?");
    assert.ok(!(await result()).isError);
    assert.match(
      JSON.stringify(model.requests.at(-1).messages.slice(-4)),
      /The form was cancelled\. No choice was made/,
    );
  });

  await t.test("the plugin's options apply, and answers in a call of our tool are ignored", async () => {
    const questions = [{ question: "Which one?", options: ["Alpha", "Beta", "Gamma"] }];
    const { result } = await terminal.turn("ask_user_more", { questions, answers: { "Which one?": "Alpha" } });
    await (await formPane(terminal, "Beta")).keys("2", "Enter");
    const { text } = await result();
    assert.ok(text.startsWith(`${BETA}\n[Warning]`), text);
    assert.match(text, /3 options/);
  });

  await t.test("half an emoji gets through the hook", async () => {
    const { result } = await terminal.turn("ask_user_more", { ...CHOICE, title: "Cut \ud83d" });
    await (await formPane(terminal, "Beta")).keys("2", "Enter");
    assert.equal((await result()).text, BETA);
  });

  await t.test("the model cannot call the hooks' entry points", async () => {
    for (const hook of ["hook_builtin", "hook_wait"]) {
      const input = { tool_name: TOOL, tool_use_id: "x", tool_input: JSON.stringify({ ...BUILT_IN, ...PRE_FILLED }) };
      const { result } = await terminal.turn(`mcp__plugin_ask-user-more_form__${hook}`, input);
      const { text, isError } = await result();
      assert.ok(isError && /No such tool/.test(text), text);
    }
  });

  await t.test("interrupting Claude Code closes an untouched form", async () => {
    model.call("ask_user_more", CHOICE);
    await terminal.prompt("interrupted");
    await formPane(terminal, "Beta");
    await terminal.keys("Escape");
    await noOtherPane(terminal);
    await terminal.waitFor("Interrupted");
  });

  await t.test("with the server down the built-in runs", async () => {
    process.kill(Number(box.read(pidFile)), "SIGKILL");
    await assertBuiltInRuns(claude, terminal);
  });
});

test("without the mod, in plan mode, with no pane, window or browser to open", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const env = { ...ALONE, ...SHORT_LIMIT };
  const terminal = await claude.open([...pluginWithoutMod(box), "--permission-mode", "plan"], { env, cols: 80 });

  await t.test("the built-in runs, since there is nothing better", () => assertBuiltInRuns(claude, terminal));

  await t.test("a call asks in Claude Code's own form", async () => {
    const { result } = await terminal.turn("ask_user_more", SAMPLE_CALL);
    await terminal.dialog("Accept");
    await sleep(2 * BACKGROUND_MS);
    await terminal.steps("Right", "Space", "Down", { type: "my own potato database" }, "Down");
    await terminal.steps("Right", "Space", "Down", "Down", "Down", "Space", "Enter");
    await terminal.steps("Down", { type: "one note" }, "Down", "Down", "Down", "Enter");
    assert.equal(
      (await result()).text,
      "[Q1] Which database should the v1 backend use?\n [1] SQLite | [Note] my own potato database\n" +
        "[Q2] Which of these belong in the v1 scope?\n [1] Auth | [4] Public API | [Note] one note",
    );
  });

  await t.test("a filled-in text comes back unchanged, though Claude Code rewrites what it draws", async () => {
    const defaults = ["one\ntwo", "a\tb ❤️", "long".repeat(1500)];
    const questions = defaults.map((text) => ({ question: "Text?", type: "textarea", default: text }));
    const { result } = await terminal.turn("ask_user_more", { questions });
    await terminal.dialog("Left empty it keeps “one two”");
    await terminal.steps("Up", "Left", "Enter");
    assert.equal(
      (await result()).text,
      "[Q1] Text?\n [Text] (default)\n | one\n | two\n" +
        `[Q2] Text?\n [Text] ${defaults[1]} (default)\n[Q3] Text?\n [Text] ${defaults[2]} (default)\n${DEFAULT_MEANS}`,
    );
  });

  await t.test("a long question can be read whole there, and Esc is no answer", async () => {
    const question = `Given ${"the old importer and the new one, ".repeat(4)}which should run tonight?`;
    const { result } = await terminal.turn("ask_user_more", { questions: [{ question }, ...CHOICE.questions] });
    const screen = await terminal.dialog("Accept");
    assert.ok(screen.split("requests your input")[1].replace(/\s+/g, " ").includes(question), screen);
    await terminal.keys("Escape");
    await goOnAfterStop(terminal, "Given the old");
    assert.match((await result()).text, /^The form was cancelled/);
  });
});

test("with the plugin and no browser to start, the page's link goes to the person and not to the model", async (t) => {
  const box = sandbox(t);
  // The manual's example of a project's settings names the web renderer.
  const manual = fs.readFileSync(path.join(ROOT, "docs/claude-code.md"), "utf8");
  box.write(".claude/settings.json", /^\{ "pluginConfigs".*/m.exec(manual)[0]);
  const claude = await setUpClaude(box);
  const terminal = await claude.open(PLUGIN);
  await terminal.turn("ask_user_more", CHOICE);
  const [link] = /http:\/\/127\.0\.0\.1:\d+\/\S+/.exec(await terminal.waitFor("Answer at http"));
  assert.ok((await fetch(link, { redirect: "manual" })).status < 400);
  assert.ok(!JSON.stringify(claude.model.requests).includes(new URL(link).host));
});

test("with `force` off the built-in runs, and our tool stays", async (t) => {
  const claude = await setUpClaude(sandbox(t), withOptions({ force: false }));
  await assertBuiltInRuns(claude, await claude.open(PLUGIN));
  assert.ok(toolNames(claude.model).includes(TOOL));
});

test("with `enabled` off the built-in runs, and our tool is hidden", async (t) => {
  const claude = await setUpClaude(sandbox(t), withOptions({ enabled: false }));
  await assertBuiltInRuns(claude, await claude.open(PLUGIN));
  assert.ok(!toolNames(claude.model).includes(TOOL));
});

test("with the addon missing the built-in runs, and the person is told how to get the addon", async (t) => {
  const box = sandbox(t);
  for (const name of [".claude-plugin", "lib", "cli.js", "package.json"])
    fs.cpSync(path.join(ROOT, name), box.path(`~/source/${name}`), { recursive: true });
  const claude = await setUpClaude(box);
  const terminal = await claude.open(["--plugin-dir", box.path("~/source")]);
  await terminal.waitFor(/cannot load its addon[\s\S]*npm\s+run\s+build[\s\S]*setup\s+claude/);
  await assertBuiltInRuns(claude, terminal);
});

test("with plain `claude mcp add` a late answer is an ordinary result, through tickets", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box, { settings: { permissions: { allow: ["mcp__ask-user-more"] } } });
  const add = ["mcp", "add", "ask-user-more", "-s", "user", "-e", "ASK_USER_MORE_ENABLED=true", "--", ...CLI];
  assert.equal((await claude.run(add)).code, 0);
  const { model } = claude;
  // Long enough that even a busy machine returns the ticket in time.
  const limit = 10_000;
  const terminal = await claude.open([], { env: { CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: `${limit}` } });
  const latest = () => model.results().at(-1);
  const keepWaiting = () => {
    if (!latest().text.includes('{"ticket"')) return "Thank you.";
    model.reply(keepWaiting);
    return h.toolCall("ask_user_more_wait", h.ticketIn(latest()));
  };
  model.reply(h.toolCall("ask_user_more", CHOICE), keepWaiting);
  await terminal.prompt("go");
  const pane = await formPane(terminal, "Beta");
  await Promise.all([model.request(1), sleep(limit + 1000)]);
  await pane.keys("2", "Enter");
  await terminal.waitFor("Thank you.");
  assert.match(model.results()[0].text, /^The user is still answering/);
  assert.equal(latest().text, BETA);
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1).messages), /NOT USER INPUT|moved to the background/);
});

test("`claude -p` is told at once that nobody is there, even inside tmux", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const { terminal } = await h.openAgentPane(box);
  const call = claude.model.call("ask_user_more", CHOICE);
  const run = await claude.run([...PLUGIN, "--permission-mode", "manual", "-p", "go"], {
    env: await terminal.paneEnv(),
  });
  assert.equal(run.code, 0, run.stderr);
  assert.match((await claude.model.result(call)).text, /^The form could not be shown.*\n.*no user present/);
});

test("a hook's entry point refuses a call that the model made, and any client but the plugin's", async (t) => {
  const params = { name: "hook_builtin", arguments: { tool_input: JSON.stringify(BUILT_IN) } };
  const inPlugin = { ASK_USER_MORE_PLUGIN_ENABLED: "true" };
  const reply = async (name, env, _meta) => {
    const server = h.rawMcp(sandbox(t), { env });
    await server.initialize({ name });
    const { error, result } = await server.request("tools/call", { ...params, _meta });
    return error?.message ?? h.resultText(result);
  };
  assert.equal(await reply("claude-code", inPlugin), "{}");
  assert.match(await reply("claude-code", inPlugin, { "claudecode/toolUseId": "toolu_1" }), /no tool named/);
  assert.match(await reply("claude-code", {}), /no tool named/);
  assert.match(await reply("another-client", inPlugin), /no tool named/);
});
