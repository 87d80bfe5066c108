// `setup`, against the real hosts' commands and files.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { platform } = require("../../scripts/build.js");
const h = require("../harness");
const { CONFIG, COPY, json, setUpOnce, setup, snapshot } = require("../harness/setup.js");

const { CLI, ROOT, formPane, formShown, sandbox, test } = h;

const CODEX = "~/.codex/config.toml";
const CLAUDE = "~/.claude/settings.json";
const PI = "~/.pi/agent/settings.json";
const CHOICE = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };
const BETA = "[Q1] Which one?\n [2] Beta";

/** Claude Code writes its files as it exits. */
async function quit(terminal) {
  await terminal.prompt("/exit");
  await terminal.exitCode();
}

test("`setup claude` installs the plugin from its marketplace, a question is answered, and --remove undoes it", async (t) => {
  const box = sandbox(t);
  const claude = await h.setUpClaude(box);
  box.write(CLAUDE, '\ufeff{\r\n  "permissions": { "allow": ["Read"] },\r\n  "cleanupPeriodDays": 5\r\n}\r\n');
  await setUpOnce(box, "claude");
  const copied = fs.readdirSync(box.path("~/.claude/plugins"), { recursive: true });
  assert.deepEqual(
    copied.filter((name) => /node_modules|target|__test__/.test(name)),
    [],
  );
  assert.match(await setup(box), /Claude Code +set up/);

  const terminal = await claude.open();
  const options = ["Red", "Green"].map((label) => ({ label, description: "" }));
  const questions = [{ question: "Which colour?", header: "Colour", multiSelect: false, options }];
  const builtIn = await terminal.turn("AskUserQuestion", { questions });
  await (await formShown(terminal, "ctrl+p keys")).keys("2", "Enter");
  assert.match((await builtIn.result()).text, /"Which colour\?"="Green"/);
  await quit(terminal);

  // The rules are for a session without hooks.
  const hookless = await claude.open(["--settings", '{"disableAllHooks":true}']);
  const own = await hookless.turn("ask_user_more", CHOICE);
  await (await formPane(hookless, "Beta")).keys("2", "Enter");
  assert.equal((await own.result()).text, BETA);
  await quit(hookless);

  assert.match(await setup(box, "claude", "--remove"), /plugins\/cache\/ask-user-more: Claude Code's own copy/);
  assert.doesNotMatch(box.read(CLAUDE), /ask-user-more/);
  assert.deepEqual([json(box, CLAUDE).permissions.allow, json(box, CLAUDE).cleanupPeriodDays], [["Read"], 5]);
  assert.doesNotMatch((await claude.run(["plugin", "list"])).stdout, /ask-user-more/);
  assert.match(await setup(box, "claude", "--remove"), /is not set up/);
});

test("`setup pi` installs the package, a question is answered, and --remove undoes it", async (t) => {
  const box = sandbox(t);
  const pi = await h.setUpPi(box, { settings: { askUserMore: { enabled: false, hints: true } } });
  await setUpOnce(box, "pi");
  const terminal = await pi.open();
  const call = pi.model.call("ask_user_more", CHOICE);
  await terminal.prompt("go");
  await terminal.waitFor(/2 . Beta/);
  await sleep(h.GUARD_MS);
  await terminal.keys("2", "Enter");
  assert.equal((await pi.model.result(call)).text, BETA);

  await setup(box, "pi", "--remove");
  assert.deepEqual([json(box, PI).packages, json(box, PI).askUserMore], [[], { enabled: true, hints: true }]);
});

for (const [host, setUp, file, problem] of [
  ["claude", h.setUpClaude, ".claude-plugin/plugin.json", /Claude Code: it does not load/],
  ["pi", h.setUpPi, "pi/extension.js", /pi: it does not load: .*Failed to load extension/],
  ["codex", h.setUpCodex, `ask-user-more.${platform()}.node`, /Codex: it does not load: .*cannot load its addon/],
]) {
  test(`\`doctor\` passes ${host} only while the product loads there`, async (t) => {
    const box = sandbox(t);
    await setUp(box);
    await setup(box, host);
    const doctor = () => box.run([...CLI, "doctor"], { timeout: 90_000 });
    const sound = await doctor();
    assert.equal(sound.code, 0, sound.stdout);
    box.write(`${COPY}/${file}`, "not ( this");
    fs.rmSync(box.path("~/.claude/plugins/cache"), { recursive: true, force: true });
    const { code, stdout } = await doctor();
    assert.match(stdout, problem);
    assert.equal(code, 1);
  });
}

test("`setup pi` adds no second package beside one that pi has from elsewhere", async (t) => {
  for (const entry of ["npm:ask-user-more@1.0.0", { source: "git:example.com/a/ask-user-more.git" }, ROOT]) {
    const box = sandbox(t);
    box.write(PI, { packages: ["npm:ask-user-more-themes", entry] });
    assert.doesNotMatch(await setup(box, "pi", "--dry-run"), /Run/);
  }
});

const OLD_WAIT = 'ASK_USER_MORE_WAIT_SECONDS = "86000"';
const OTHER_SERVER = '[mcp_servers.other] # theirs\ncommand = "other"\n';
for (const [kind, text] of Object.entries({
  "comments and other entries": `# mine\nmodel = "x"  # why\n\n${OTHER_SERVER}\n[tui]\nanimations = false\n# the end\n`,
  "a BOM and CRLF": `\ufeff${`# mine\nmodel = "x"\n\n${OTHER_SERVER}`.replaceAll("\n", "\r\n")}`,
  "dotted keys": 'mcp_servers.other.command = "other"\n',
  "an inline table": 'mcp_servers = {other = { command = "other" }}\n',
})) {
  test(`\`setup codex\` writes what Codex reads into a file with ${kind}, and --remove restores it`, async (t) => {
    const box = sandbox(t);
    const codex = await h.setUpCodex(box);
    box.write(CODEX, text);
    await setUpOnce(box, "codex");
    const listed = await codex.run(["mcp", "list", "--json"]);
    assert.equal(listed.code, 0, listed.stderr);
    const [ours, other] = JSON.parse(listed.stdout);
    assert.deepEqual(
      [ours.transport.args, ours.tool_timeout_sec, ours.transport.env, other.name],
      [[box.path(`${COPY}/cli.js`), "mcp"], 86400, { ASK_USER_MORE_CLIENT_WAIT_SECONDS: "86000" }, "other"],
    );
    for (const name of ["TMUX", "ZELLIJ_PANE_ID", "WEZTERM_PANE", "KITTY_LISTEN_ON", "__CFBundleIdentifier"]) {
      assert.equal(ours.transport.env_vars.filter((it) => it === name).length, 1, name);
    }
    await setup(box, "codex", "--remove");
    assert.equal(box.read(CODEX), text);
  });
}

test("`setup codex` leaves each comment under the table that it was written in", async (t) => {
  const box = sandbox(t);
  const text = `${OTHER_SERVER}# args = ["-v"]\n\n[tui]\n# animations = false\n`;
  box.write(CODEX, text);
  await setup(box, "codex");
  assert.ok(box.read(CODEX).startsWith(`${text}\n[mcp_servers.ask-user-more]\n`), box.read(CODEX));
  const later = '\n# mine\n[projects."/a"]\ntrust_level = "trusted"\n';
  box.write(CODEX, box.read(CODEX) + later);
  await setup(box, "codex", "--remove");
  assert.equal(box.read(CODEX), text + later);
});

test("`setup codex` honours CODEX_HOME, and keeps what the person added to the entry", async (t) => {
  const box = sandbox(t);
  box.env.CODEX_HOME = box.path("~/elsewhere");
  const entry =
    '[mcp_servers.ask-user-more]\ncommand = "npx" # old\nenv_vars = ["MINE"]\nrequired = true\nenabled = false\n';
  box.write("~/elsewhere/config.toml", `${entry}[mcp_servers.ask-user-more.env]\nTOKEN = "hush"\n${OLD_WAIT}\n`);
  assert.doesNotMatch(await setup(box, "codex", "--dry-run"), /hush/);
  await setup(box, "codex");
  const written = box.read("~/elsewhere/config.toml");
  assert.match(
    written,
    /command = ".*node" # old\nenv_vars = \["MINE", "DISPLAY",.*\nrequired = true\nenabled = true\n/,
  );
  assert.match(written, /TOKEN = "hush"\nASK_USER_MORE_CLIENT_WAIT_SECONDS = "86000"\n$/);
});

for (const [host, file, text] of [
  ["codex", CODEX, "model = \n"],
  ["codex", CODEX, "mcp_servers = 3\n"],
  ["claude", CLAUDE, '{ "model": '],
  ["claude", CLAUDE, '{ "permissions": "all" }'],
  ["pi", PI, "{ // mine\n}"],
  ["codex", CONFIG, "[]"],
  ["gemini", "~/.gemini/settings.json", '{ "theme": "dark" "vim": true }'],
  ["cursor", "~/.cursor/mcp.json", '{ "mcpServers": [] }'],
]) {
  test(`\`setup ${host}\` names ${file} and changes nothing, if it holds ${JSON.stringify(text)}`, async (t) => {
    const box = sandbox(t);
    box.write(file, text);
    const before = snapshot(box);
    const { code, stderr } = await box.run([...CLI, "setup", host]);
    assert.ok(code === 1 && stderr.includes(box.path(file)), stderr);
    assert.deepEqual(snapshot(box), before);
  });
}

test("a host's command that is missing or fails is reported, and gives no consent", async (t) => {
  const box = sandbox(t);
  box.env.PATH = box.bin;
  const missing = await box.run([...CLI, "setup", "claude"]);
  assert.deepEqual([missing.code, Object.keys(snapshot(box))], [1, ["project"]]);
  assert.match(missing.stderr, /`claude` is not on PATH/);
  box.script("pi", "echo out of order >&2; exit 3");
  const failed = await box.run([...CLI, "setup", "pi"]);
  assert.match(failed.stderr, /pi install .* failed:\nout of order/);
  assert.deepEqual([failed.code, box.read(CONFIG)], [1, undefined]);
});

test("the entry outlives the npx cache that `setup` ran from, and a second run brings an upgrade", async (t) => {
  const box = sandbox(t);
  await setup(box, "cursor");
  // As npx lays it out: the addon in a package of its own.
  const modules = box.path("~/.npm/_npx/0123/node_modules");
  fs.mkdirSync(modules, { recursive: true });
  fs.renameSync(box.path(COPY), `${modules}/ask-user-more`);
  const addon = fs.readdirSync(`${modules}/ask-user-more`).find((name) => name.endsWith(".node"));
  const binary = `${modules}/@ask-user-more/${platform()}`;
  box.write(`${binary}/package.json`, { main: addon });
  fs.renameSync(`${modules}/ask-user-more/${addon}`, `${binary}/${addon}`);

  const fromCache = () => box.run([process.execPath, `${modules}/ask-user-more/cli.js`, "setup", "cursor"]);
  await fromCache();
  box.write(`${modules}/ask-user-more/docs/news.md`, "new");
  const manifest = json(box, `${modules}/ask-user-more/package.json`);
  box.write(`${modules}/ask-user-more/package.json`, { ...manifest, version: "99.0.0" });
  assert.ok((await fromCache()).stdout.includes(`Replace version ${manifest.version} with 99.0.0`));
  assert.equal(box.read(`${COPY}/docs/news.md`), "new");
  assert.match((await box.run([...CLI, "doctor"])).stdout, /The hosts run version 99\.0\.0/);
  fs.rmSync(box.path("~/.npm"), { recursive: true });

  const { command, args } = json(box, "~/.cursor/mcp.json").mcpServers["ask-user-more"];
  const onElicit = () => ({ action: "accept", content: { q01_answer: "Beta" } });
  const mcp = await h.connectMcp(box, { command: [command, ...args], onElicit });
  assert.equal((await mcp.call("ask_user_more", CHOICE)).text, BETA);
});

test("with no host `setup` lists those that it finds, and an unknown one is bad input", async (t) => {
  const box = sandbox(t);
  box.env.PATH = box.bin;
  assert.match(await setup(box), /^No host was found/);
  box.script("codex", "exit 1");
  box.write("~/.cursor/mcp.json", {});
  assert.match(
    await setup(box),
    /Codex +not set up.*\n +Cursor .*\nNot found: claude, pi, omp, gemini, opencode, copilot, qwen, vscode\n$/,
  );
  const unknown = await box.run([...CLI, "setup", "emacs"]);
  assert.ok(unknown.code === 2 && unknown.stderr.includes("claude, codex, pi"), unknown.stderr);
});

test("from a clone with a development build, setup builds the release addon before it copies the package", async (t) => {
  const box = sandbox(t);
  const addon = `ask-user-more.${platform()}.node`;
  for (const name of ["cli.js", "package.json", "lib", addon])
    fs.cpSync(`${ROOT}/${name}`, box.path(`clone/${name}`), { recursive: true });
  box.write("clone/scripts/build.js", 'require("node:fs").writeFileSync(__dirname + "/../lib/built", "")');
  box.script("cargo", "exit 1");
  // A release addon is within its limit of 13 MB, and needs no other.
  const isDev = fs.statSync(`${ROOT}/${addon}`).size > 20e6;
  const run = (...args) => box.run([process.execPath, box.path("clone/cli.js"), "setup", "cursor", ...args]);
  assert.equal((await run("--dry-run")).stdout.includes("the release addon is built first"), isDev);
  assert.ok(!fs.existsSync(box.path("clone/lib/built")));
  assert.equal((await run()).code, 0);
  assert.equal(fs.existsSync(box.path(`${COPY}/lib/built`)), isDev);
});
