// The command line: input, exit codes, `config` and `doctor`.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { CLI, connectAgent, openTerminal, sandbox, shellQuote, test } = require("../harness");

const CONFIG = "~/.config/ask-user-more/config.json";
const CALL = { question: "Café?", options: ["Oui", "Non"] };
const run = (box, words, options) => box.run([...CLI, ...words], options);

test("with no argument on a terminal it prints the help", async (t) => {
  const terminal = await openTerminal(sandbox(t), CLI, { rows: 40 });
  await terminal.waitFor("Usage: ask-user-more");
  assert.equal(await terminal.exitCode(), 0);
});

test("ask reads stdin, shows the form on the terminal, and writes the result alone to stdout", async (t) => {
  const box = sandbox(t);
  box.write("call.json", CALL);
  const line = `${CLI.map(shellQuote).join(" ")} ask - --json < call.json > result.json`;
  const terminal = await openTerminal(box, ["sh", "-c", line]);
  await terminal.waitFor("Non");
  await terminal.keys("2", "Enter");
  assert.equal(await terminal.exitCode(), 0);
  const answer = {
    id: "q1",
    question: "Café?",
    state: "answered",
    selected: [{ index: 2, label: "Non", value: "Non" }],
  };
  assert.deepEqual(JSON.parse(box.read("result.json")), { status: "answered", answers: [answer] });
});

test("a call file reads the same however it was saved", async (t) => {
  const box = sandbox(t);
  const text = `\ufeff${JSON.stringify({ ...CALL, options: ["é", "é"] }, null, 2).replaceAll("\n", "\r\n")}\r\n`;
  for (const encoding of ["utf8", "utf16le"]) {
    const { code, stderr } = await run(box, ["ask", box.write("call.json", Buffer.from(text, encoding))]);
    assert.equal(code, 2);
    assert.match(stderr, /options\[1\]\.label: duplicate label "é"/);
  }
});

test("bad input exits with 2 and says why, and no answer with 1", async (t) => {
  const box = sandbox(t);
  for (const [words, input, expected] of [
    [["ask", "missing.json"], "", /missing\.json: No such file/],
    [["ask", "-"], "{ question: 1 }", /call: not valid JSON \(.*line 1/],
    [["ask", "-"], Buffer.from(JSON.stringify(CALL), "latin1"), /save it as UTF-8/],
    [["ask", "/dev/zero"], "", /limit of 8 MiB/],
    [["ask", "-", "--renderer", "tv"], "", /not a renderer/],
    [["frobnicate"], "", /unrecognized subcommand/],
  ]) {
    const { code, stdout, stderr } = await run(box, words, { input });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, expected);
  }
  const { code, stdout } = await run(box, ["ask", "-"], { input: JSON.stringify(CALL) });
  assert.equal(code, 1);
  assert.match(stdout, /nobody saw it/);
});

test("config changes one setting, keeps the rest, and names each layer", async (t) => {
  const box = sandbox(t);
  fs.mkdirSync(box.path("~/.config/ask-user-more"), { recursive: true });
  fs.symlinkSync(box.write("~/dotfiles/ask.json", '\ufeff{\r\n "Hints": false\r\n}\r\n'), box.path(CONFIG));
  assert.equal((await run(box, ["config", "renderer", "Web"])).code, 0);
  assert.deepEqual(JSON.parse(box.read("~/dotfiles/ask.json")), { Hints: false, renderer: "web" });
  box.write(".pi/settings.json", { askUserMore: { warnQuestionsAt: 3 } });

  const { stdout } = await run(box, ["config"], { env: { ASK_USER_MORE_WARN_OPTIONS: "4" } });
  assert.match(
    stdout,
    /^renderer +web +\S+config\.json\nwarnOptionsAt +4 +ASK_USER_MORE_WARN_OPTIONS\n\w+ +9 +default$/m,
  );
  assert.match(stdout, /^hints +false /m);
  assert.match(stdout, /In pi.*\nwarnQuestionsAt +3 +\S+\.pi\/settings\.json/);
  assert.match((await run(box, ["config", "renderer", "default"])).stdout, /^renderer +auto +default/);
  for (const words of [["colour"], ["keepDays", "-1"]]) assert.equal((await run(box, ["config", ...words])).code, 2);
});

test("a file that does not parse is reported, and never overwritten", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, "{ renderer: web");
  for (const words of [["config", "hints", "false"], ["doctor"]]) {
    const { code, stdout, stderr } = await run(box, words);
    assert.equal(code, 1);
    assert.match(stdout + stderr, /config\.json: not a JSON object \(.*line 1/);
  }
  assert.equal(box.read(CONFIG), "{ renderer: web");
});

test("doctor says which surface would open, and why", async (t) => {
  const box = sandbox(t);
  const bare = await run(box, ["doctor"]);
  assert.equal(bare.code, 0);
  assert.match(bare.stdout, /no +terminal +no multiplexer and no display\n +no +web +no display/);
  box.write("~/.claude/settings.json", { pluginConfigs: { "ask-user-more": { options: { enabled: false } } } });
  box.write(".pi/settings.json", { askUserMore: { renderer: "web" } });
  const { stdout } = await run(box, ["doctor"]);
  assert.match(stdout, /In Claude Code: the tool is turned off.*\n\nIn pi.*: another renderer goes first/);
  await (await openTerminal(box, [...CLI, "doctor"], { cols: 140, rows: 40 })).waitFor(
    /yes terminal +a pane through tmux/,
  );
});

test("for Claude Code the layers rank: environment, local, project, user, our own file", async (t) => {
  const box = sandbox(t);
  const options = (warnOptionsAt) => ({ pluginConfigs: { "ask-user-more@market": { options: { warnOptionsAt } } } });
  box.write(".git/HEAD", "");
  box.write("sub/file", "");
  const onElicit = () => ({ action: "accept", content: { q01_answer: "Oui" } });
  const warns = async (env) => {
    // The plugin fills in its default, which must not hide our own file.
    env = { ASK_USER_MORE_PLUGIN_WARNOPTIONSAT: "7", CLAUDE_PROJECT_DIR: box.path("sub"), ...env };
    const mcp = await connectAgent(box, { name: "claude-code", env, onElicit });
    return (await mcp.call("ask_user_more", CALL)).text.includes("[Warning] questions[0]: 2 options");
  };
  box.write(CONFIG, { warnOptionsAt: 2 });
  assert.equal(await warns(), true);
  assert.equal(await warns({ ASK_USER_MORE_PLUGIN_WARNOPTIONSAT: "5" }), false);
  for (const [file, at] of [
    ["~/.claude/settings.json", 0],
    [".claude/settings.json", 2],
    [".claude/settings.local.json", 0],
  ]) {
    box.write(file, options(at));
    assert.equal(await warns(), at === 2, file);
  }
  assert.equal(await warns({ ASK_USER_MORE_WARN_OPTIONS: "2" }), true);
});
