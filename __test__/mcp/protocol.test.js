// The MCP server as a process and as a speaker of the protocol.

const assert = require("node:assert/strict");
const h = require("../harness");
const { CLI, connectMcp, inspectMcp, rawMcp, sandbox, test } = h;

const ON = { ASK_USER_MORE_ENABLED: "true" };
const QUESTION = { question: "Name?" };
const FORMS = { capabilities: { elicitation: {} } };

for (const era of ["legacy", "modern"]) {
  test(`the inspector's strict check accepts the tools (${era})`, async (t) => {
    const flags = ["--method", "tools/list", "--strict", "--protocol-era", era];
    const { code, stdout, stderr } = await inspectMcp(sandbox(t), flags);
    assert.equal(code, 0, stderr);
    const names = JSON.parse(stdout).tools.map(({ name }) => name);
    assert.deepEqual(names, ["ask_user_more", "ask_user_more_wait"]);
  });
}

test("start-up leaves nothing on the disk, and the instructions name the tool early", async (t) => {
  const box = sandbox(t);
  const { client } = await connectMcp(box);
  await client.listTools();
  assert.match(client.getInstructions().slice(0, 250), /ask_user_more\b/);
  assert.deepEqual(require("node:fs").readdirSync(box.home), ["project"]);
});

test("a bad call gets every error by path, and no form opens", async (t) => {
  const mcp = await connectMcp(sandbox(t), { env: ON, onElicit: () => assert.fail("a form opened") });
  const { isError, text } = await mcp.call("ask_user_more", { questions: [{}, { question: "?", options: [""] }] });
  assert.equal(isError, true);
  assert.match(text, /\nquestions\[0\]\.question: .*\nquestions\[1\]\.options\[0\]\.label: /);
  assert.deepEqual(mcp.elicitations, []);
});

for (const sdk of ["v1", "v2"]) {
  test(`a call past the limit is refused at any size, and the session goes on (${sdk})`, async (t) => {
    const onElicit = () => ({ action: "accept", content: { q01_answer: "x" } });
    const mcp = await connectMcp(sandbox(t), { sdk, env: ON, onElicit });
    for (const mebibytes of [9, 17]) {
      const { text } = await mcp.call("ask_user_more", { question: "x".repeat(mebibytes << 20) });
      assert.match(text, /limit of 8 MiB/);
    }
    assert.equal((await mcp.call("ask_user_more", QUESTION)).text, "[Q1] Name?\n [Text] x");
  });
}

test("a call with a byte that is not UTF-8 still gets its reply", async (t) => {
  const server = rawMcp(sandbox(t), { env: ON });
  await server.initialize(FORMS);
  const params = { name: "ask_user_more", arguments: { question: "Café?" } };
  const call = JSON.stringify({ jsonrpc: "2.0", id: "latin", method: "tools/call", params });
  server.child.stdin.write(`${call}\n`, "latin1");
  const form = await server.message(({ method }) => method === "elicitation/create");
  assert.match(JSON.stringify(form.params), /Caf\ufffd\?/);
});

test("it answers what was piped in, writes only protocol, and exits when stdin ends", async (t) => {
  const server = rawMcp(sandbox(t), { env: { ASK_USER_MORE_RENDERER: "tv" } });
  await server.initialize();
  server.child.stdin.write("not JSON\n");
  server.request("tools/call", { name: "ask_user_more", arguments: {} });
  const { id } = server.request("tools/list");
  server.child.stdin.end();
  const { code, stderr } = await server.exited();
  assert.equal(code, 0);
  assert.ok(server.messages().every((message) => message.jsonrpc === "2.0"));
  assert.equal(server.messages().find((message) => message.id === id).result.tools.length, 2);
  assert.match(stderr, /ASK_USER_MORE_RENDERER: "renderer" is ignored/);
});

test("it exits when stdin ends in the middle of a form", async (t) => {
  const server = rawMcp(sandbox(t), { env: ON });
  await server.initialize(FORMS);
  server.request("tools/call", { name: "ask_user_more", arguments: QUESTION });
  await server.message(({ method }) => method === "elicitation/create");
  server.child.stdin.end();
  assert.equal((await server.exited()).code, 0);
});

test("pipes that Node has made non-blocking cut neither the session nor a long reply", async (t) => {
  const box = sandbox(t);
  const command = [CLI[0], "--require", box.write("touch.js", "process.stdin; process.stdout;"), CLI[1]];
  const long = "é".repeat(500_000);
  const onElicit = () => ({ action: "accept", content: { q01_answer: long } });
  const mcp = await connectMcp(box, { command, env: ON, onElicit });
  assert.ok((await mcp.call("ask_user_more", QUESTION)).text === `[Q1] Name?\n [Text] ${long}`);
});

test("half an emoji in a call does not lose the message", async (t) => {
  const onElicit = () => ({ action: "accept", content: { q01_answer: "x" } });
  const mcp = await connectMcp(sandbox(t), { env: ON, onElicit });
  assert.equal((await mcp.call("ask_user_more", { question: "Cut \ud83d" })).text, "[Q1] Cut \ufffd\n [Text] x");
});

test("cancelling a call withdraws its form", async (t) => {
  const server = rawMcp(sandbox(t), { env: ON });
  await server.initialize(FORMS);
  const call = server.request("tools/call", { name: "ask_user_more", arguments: QUESTION });
  const form = await server.message(({ method }) => method === "elicitation/create");
  server.notify("notifications/cancelled", { requestId: call.id });
  const withdrawal = await server.message(({ method }) => method === "notifications/cancelled");
  assert.equal(withdrawal.params.requestId, form.id);
  assert.ok(!server.messages().some((message) => message.id === call.id && !message.method));
});

test("a session with no user is unavailable at once", async (t) => {
  const env = { ...ON, CLAUDE_CODE_ENTRYPOINT: "sdk-cli" };
  const mcp = await connectMcp(sandbox(t), { name: "claude-code", env, onElicit: () => assert.fail("a form opened") });
  assert.match((await mcp.call("ask_user_more", QUESTION)).text, /nobody saw it.*Ask in chat/);
});

test("consent is asked once, before the first form, and is no part of the result", async (t) => {
  const box = sandbox(t);
  const onElicit = ({ message }) => ({
    action: "accept",
    content: /Let your agents ask/.test(message) ? { q00_answer: "Yes" } : { q01_answer: "potato" },
  });
  const mcp = await connectMcp(box, { onElicit });
  for (const forms of [2, 3]) {
    assert.equal((await mcp.call("ask_user_more", QUESTION)).text, "[Q1] Name?\n [Text] potato");
    assert.equal(mcp.elicitations.length, forms);
  }
  assert.deepEqual(JSON.parse(box.read("~/.config/ask-user-more/config.json")), { enabled: true });
});

test("refused consent hides the tool, whatever the environment says", async (t) => {
  const box = sandbox(t);
  const first = await connectMcp(box, { onElicit: () => ({ action: "accept", content: { q00_answer: "No" } }) });
  assert.match((await first.call("ask_user_more", QUESTION)).text, /Ask in chat.*\n.*turned ask-user-more off/);
  assert.equal(first.elicitations.length, 1);
  const later = await connectMcp(box, { env: ON });
  assert.deepEqual((await later.client.listTools()).tools, []);
  assert.match((await later.call("ask_user_more", QUESTION)).text, /turned ask-user-more off/);
});

test("an old ticket does not overrule a later no", async (t) => {
  const box = sandbox(t);
  const mcp = await connectMcp(box);
  const first = await mcp.call("ask_user_more", QUESTION);
  const terminal = await h.openTerminal(box, ["sh", "-c", first.text.split("\n")[1]]);
  await (await h.formShown(terminal, "Let your agents ask")).keys("Enter");
  await (await h.formShown(terminal, "Name?")).keys("x", "Enter");
  for (const enabled of [true, false]) {
    assert.equal(await h.outcomeOf(mcp, first), "[Q1] Name?\n [Text] x");
    assert.deepEqual(JSON.parse(box.read("~/.config/ask-user-more/config.json")), { enabled });
    await box.run([...CLI, "config", "enabled", "false"]);
  }
});

test("a call that is nested deeper than a parser follows gets the tree's limit", async (t) => {
  let options = [];
  for (let depth = 0; depth < 300; depth++) options = [{ label: '"[{\\', children: options }];
  const mcp = await connectMcp(sandbox(t), { env: ON });
  assert.match((await mcp.call("ask_user_more", { ...QUESTION, options })).text, /limit of 32 levels/);
});

test("no variable sets a command", async (t) => {
  const { stdout } = await sandbox(t).run([...CLI, "config", "notify"], {
    env: { ASK_USER_MORE_PLUGIN_NOTIFY: "true" },
  });
  assert.match(stdout, /^notify +\["bell"\] +default\n\nHow/);
});
