// What `setup` writes and leaves on the disk, what it says of that, and what `doctor` then notices. No host runs here.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { CLI, connectMcp, openTerminal, sandbox, test } = require("../harness");
const { CONFIG, COPY, json, setUpOnce, setup, snapshot } = require("../harness/setup.js");

const CURSOR = "~/.cursor/mcp.json";
const GEMINI = "~/.gemini/settings.json";
const CODEX = "~/.codex/config.toml";
const COMMAND = "~/.local/bin/ask-user-more";

const FILES = {
  gemini: [GEMINI, "mcpServers"],
  qwen: ["~/.qwen/settings.json", "mcpServers"],
  opencode: ["~/.config/opencode/opencode.jsonc", "mcp"],
  copilot: ["~/.copilot/mcp-config.json", "mcpServers"],
  cursor: [CURSOR, "mcpServers"],
  vscode: ["~/.config/Code/User/mcp.json", "servers"],
};

/** A sandbox in which no host of this machine is found. */
function bareSandbox(t) {
  const box = sandbox(t);
  box.env.PATH = box.bin;
  return box;
}

for (const [host, [file, section]] of Object.entries(FILES)) {
  test(`\`setup ${host}\` keeps comments, other entries, a BOM and CRLF, and --remove restores the file`, async (t) => {
    const box = bareSandbox(t);
    const lines = ["// mine", "{", `\t"${section}": {`, '\t\t"other": { "key": "hush" } // theirs', "\t}", "}", ""];
    const text = `\ufeff${lines.join("\r\n")}`;
    box.write(file, text);
    assert.doesNotMatch(await setup(box, host, "--dry-run"), /hush/);
    await setUpOnce(box, host);
    assert.doesNotMatch(box.read(file), /[^\r]\n/);
    const servers = JSON.parse(box.read(file).replace(/^\ufeff|\/\/ \w+/g, ""))[section];
    const { command, args = [] } = servers["ask-user-more"];
    assert.deepEqual([command, args].flat(), [path.join(box.bin, "node"), box.path(`${COPY}/cli.js`), "mcp"]);
    await setup(box, host, "--remove");
    assert.equal(box.read(file), text);
  });
}

test("an entry that the person has changed is brought up to date, and keeps their choices", async (t) => {
  const box = bareSandbox(t);
  box.env.GEMINI_CLI_HOME = box.path("~/elsewhere");
  const theirs = { command: "npx", trust: false, env: { MINE: "1" } };
  const file = box.write("~/elsewhere/.gemini/settings.json", { mcpServers: { "ask-user-more": theirs } });
  await setup(box, "gemini");
  const { command, trust, timeout, env } = json(box, file).mcpServers["ask-user-more"];
  assert.deepEqual([path.basename(command), trust, timeout, env.MINE], ["node", false, 86_400_000, "1"]);
});

test("`setup qwen` adds its rule to the person's own, once, and none if they have taken back `trust`", async (t) => {
  const box = bareSandbox(t);
  const text = '{\n  "permissions": {\n    "allow": [\n      "Read"\n    ]\n  }\n}\n';
  const file = box.write(FILES.qwen[0], text);
  await setUpOnce(box, "qwen");
  assert.deepEqual(json(box, file).permissions, { allow: ["Read", "mcp__ask-user-more"] });
  await setup(box, "qwen", "--remove");
  assert.equal(box.read(file), text);
  box.write(file, { mcpServers: { "ask-user-more": { trust: false } } });
  await setup(box, "qwen");
  assert.equal(json(box, file).permissions, undefined);
});

test("`setup vscode` reaches every build of VS Code that has been run", async (t) => {
  const box = bareSandbox(t);
  const folders = ["~/.config/VSCodium/User", "~/.vscode-server/data/User"];
  for (const folder of folders) box.write(`${folder}/settings.json`, {});
  await setup(box, "vscode");
  for (const folder of folders) assert.equal(json(box, `${folder}/mcp.json`).servers["ask-user-more"].type, "stdio");
  assert.equal(fs.existsSync(box.path("~/.config/Code")), false);
});

test("`setup --all` does every host that it finds, and one that fails does not stop the others", async (t) => {
  const box = bareSandbox(t);
  assert.match((await box.run([...CLI, "setup", "--all"])).stderr, /No host was found/);
  box.script("codex", "exit 1");
  box.write("~/.claude/settings.json", {});
  box.write(CURSOR, {});
  box.write(GEMINI, "{ broken");
  const { code, stdout, stderr } = await box.run([...CLI, "setup", "--all"]);
  assert.equal(code, 1);
  assert.match(stderr, /settings\.json: not a JSON object.*\n.*Gemini CLI could not be set up/);
  assert.match(stdout, /Claude Code is passed over: `claude` is not on PATH/);
  assert.match(
    stdout,
    /In Codex, questions will open in its own form\.\nIn Cursor, questions will open in its own form\.\n$/,
  );

  box.write(GEMINI, {});
  assert.equal((await setup(box, "--all", "--dry-run")).match(/^- /gm).length, 1);
  await setup(box, "--all", "--remove");
  assert.deepEqual([json(box, CURSOR), box.read(CODEX)], [{ mcpServers: {} }, ""]);
});

test("`setup` ends by saying where questions will open", async (t) => {
  const box = sandbox(t);
  assert.match(await setup(box, "gemini"), /questions will wait until you run `\S+ask-user-more answer`.*\n$/);
  const terminal = await openTerminal(box, [...CLI, "setup", "gemini"], { cols: 160 });
  await terminal.waitFor("In Gemini CLI, questions will open in a pane through tmux.");
  box.env.BROWSER = "firefox";
  assert.match(await setup(box, "gemini"), /questions will open in your browser\.\n$/);
});

test("after `setup` the command that it shows works, and is `ask-user-more` where PATH allows", async (t) => {
  const box = bareSandbox(t);
  const shown = async () => /run: (.*) demo/.exec(await setup(box, "cursor"))[1];
  const works = async (command) =>
    assert.match((await box.run(["/bin/sh", "-c", `${command} --version`])).stdout, /^ask-user-more \d/);
  await works(await shown());
  box.env.PATH += `:${box.path("~/.local/bin")}`;
  assert.equal(await shown(), "ask-user-more");
  await works("ask-user-more");

  box.env.PATH = box.bin;
  box.write(COMMAND, "the person's own");
  await works(await shown());
  assert.equal(box.read(COMMAND), "the person's own");
});

test("--remove says what is left and who uses it, and the line that it gives deletes just that", async (t) => {
  const box = sandbox(t);
  await setup(box, "cursor");
  await setup(box, "gemini");
  assert.match(await setup(box, "gemini", "--remove"), /Still set up: Cursor\./);
  const [, line] = /No host uses them now.*\n +(.*)/.exec(await setup(box, "cursor", "--remove"));
  assert.equal((await box.run(["sh", "-c", line])).code, 0);
  const files = Object.keys(snapshot(box)).filter((name) => fs.statSync(path.join(box.home, name)).isFile());
  assert.deepEqual(files.sort(), [".cursor/mcp.json", ".gemini/settings.json"]);
});

for (const [host, file, text] of [
  ["cursor", CURSOR, "{}"],
  ["codex", CODEX, ""],
  ["claude", "~/.claude/settings.json", "{}"],
  ["pi", "~/.pi/agent/settings.json", "{}"],
  ["cursor", CONFIG, "{}"],
]) {
  test(`\`setup ${host}\` changes nothing if ${file} is read-only or a dangling link`, async (t) => {
    const box = bareSandbox(t);
    box.script(host, "exit 0");
    const refuses = async (why) => {
      const before = snapshot(box);
      const { code, stderr } = await box.run([...CLI, "setup", host]);
      assert.ok(code === 1 && stderr.includes(`${box.path(file)}: ${why}`), stderr);
      assert.deepEqual(snapshot(box), before);
    };
    fs.chmodSync(box.write(file, text), 0o444);
    await refuses("it is read-only");
    fs.rmSync(box.path(file));
    fs.symlinkSync(box.path("~/dotfiles/gone"), box.path(file));
    await refuses(`it links to ${box.path("~/dotfiles/gone")}`);
  });
}

test("`doctor` notices a Node or a copy that has gone, and `setup` mends it", async (t) => {
  const box = bareSandbox(t);
  const doctor = () => box.run([box.path(COMMAND), "doctor"]);
  const oldNode = box.path("~/old-node/node");
  fs.mkdirSync(path.dirname(oldNode));
  fs.symlinkSync(process.execPath, oldNode);
  const env = { PATH: path.dirname(oldNode) };
  for (const host of ["codex", "opencode"]) await box.run([...CLI, "setup", host], { env });
  assert.equal((await doctor()).code, 0);

  fs.rmSync(oldNode);
  const { code, stdout } = await doctor();
  assert.equal(code, 1);
  for (const host of ["Codex", "opencode"]) assert.ok(stdout.includes(`${host}: ${oldNode} is gone. To mend`), stdout);
  await box.run([box.path(COMMAND), "setup", "--all"]);
  assert.match((await doctor()).stdout, /Codex +set up\n +opencode +set up\n/);

  fs.rmSync(box.path(COPY), { recursive: true });
  assert.match((await box.run([...CLI, "doctor"])).stdout, /Codex: \S+cli\.js is gone/);
});

test("a settings file that does not parse keeps a stored no", async (t) => {
  const plugin = { name: "claude-code", env: { ASK_USER_MORE_PLUGIN_ENABLED: "true" } };
  for (const [file, text, client] of [
    [CONFIG, '{ "enabled": false, }', { env: { ASK_USER_MORE_ENABLED: "true" } }],
    [CONFIG, Buffer.from('{ "enabled": false, "terminal": "é" }', "latin1"), plugin],
    ["~/.claude/settings.json", '{ "pluginConfigs": { "ask-user-more": { "options": { "enabled": false', plugin],
  ]) {
    const box = sandbox(t);
    box.write(file, text);
    assert.deepEqual((await (await connectMcp(box, client)).client.listTools()).tools, []);
    assert.match((await box.run([...CLI, "doctor"])).stdout, /so the tool is off until it is mended/);
  }
});

test("`config waitSeconds` counts under the entry that `setup` writes, and under the plugin's hook", async (t) => {
  const box = bareSandbox(t);
  await setup(box, "codex");
  await box.run([...CLI, "config", "waitSeconds", "0.2"]);
  const call = { question: "Which?", options: ["Alpha", "Beta"] };
  // A form that stays open, and that nobody answers.
  box.write(CONFIG, { ...json(box, CONFIG), renderer: "web" });
  const browser = { BROWSER: box.script("browser", "exit 0") };

  const [, name, value] = /env = \{ (\w+) = "(\d+)" \}/.exec(box.read(CODEX));
  const codex = await connectMcp(box, { name: "codex-mcp-client", env: { [name]: value, ...browser } });
  assert.match((await codex.call("ask_user_more", call)).text, /still answering/);

  const claude = await connectMcp(box, {
    name: "claude-code",
    env: { ASK_USER_MORE_PLUGIN_ENABLED: "true", ...browser },
  });
  await claude.call("hook_wait", { tool_name: "ask_user_more", tool_input: JSON.stringify(call), tool_use_id: "1" });
  const use = { name: "ask_user_more", arguments: call, _meta: { "claudecode/toolUseId": "1" } };
  assert.match((await claude.client.callTool(use)).content[0].text, /still answering/);
});
