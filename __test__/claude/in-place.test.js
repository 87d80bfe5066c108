// Our form on the real Claude Code's own terminal, with no multiplexer and no display.

const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { text } = require("node:stream/consumers");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { gate } = require("../harness/late.js");
const { PNG } = require("../harness/page.js");
const { ALONE, BETA, BUILT_IN, CHOICE, PLUGIN, TOOL, goOnAfterStop, withOptions } = require("./support.js");

const { CLI, formShown, sandbox, setUpClaude, test, toolCall } = h;

const FORM = "ctrl+p keys";
const choice = (question) => ({ questions: [{ ...CHOICE.questions[0], question }] });

test("in Claude Code's own terminal", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const { model } = claude;
  const terminal = await claude.open(PLUGIN, { env: { ...ALONE, CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: "500" } });

  await t.test("a digit sends nothing until Enter, and the transcript shows the answer", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await formShown(terminal, FORM);
    await terminal.keys("2");
    await terminal.waitFor(/● Beta.*Enter sends/);
    await sleep(1000);
    assert.equal(model.requests.length, 1);
    await terminal.keys("Enter");
    assert.equal((await result()).text, BETA);
    await terminal.waitFor("Which one? Beta");
    assert.equal(model.requests.length, 2);
    assert.doesNotMatch(JSON.stringify(model.requests[1].messages), /NOT USER INPUT|Which one\? Beta/);
  });

  await t.test("the built-in is answered there, and cancelling it is no error", async () => {
    let { result } = await terminal.turn("AskUserQuestion", BUILT_IN);
    await (await formShown(terminal, FORM)).keys("2", "Enter");
    assert.match((await result()).text, /"Which colour\?"="Green"/);
    ({ result } = await terminal.turn("AskUserQuestion", { ...BUILT_IN, answers: { "Which colour?": "Red" } }));
    await (await formShown(terminal, FORM)).keys("Escape");
    await goOnAfterStop(terminal, "Which colour?");
    const { text, isError } = await result();
    assert.ok(!isError && !text.includes("Red"), text);
    assert.match(JSON.stringify(model.requests.at(-1).messages.slice(-4)), /The form was cancelled\. No choice/);
    assert.doesNotMatch(await terminal.screen(), /error|Type something else/i);
  });

  await t.test("the agent's message stands above the form and scrolls, and the form collapses", async () => {
    const plan = Array.from({ length: 120 }, (_, at) => `- Step ${at + 1} of the plan`).join("\n");
    const call = toolCall("ask_user_more", CHOICE);
    model.reply([plan, call], "Collapsed and done.");
    await terminal.prompt("plan");
    await formShown(terminal, /Step 120 of.*more · pageup.*Which one\?.*ctrl\+p keys/s);
    await terminal.keys("PPage", "PPage", "PPage", "PPage", "PPage");
    await terminal.waitFor(/Step 1 of.*Which one\?/s);
    await terminal.type("half");
    await terminal.waitFor("half");
    await terminal.keys("C-t");
    await terminal.waitFor("1 question waits for you · /questions");
    await terminal.prompt("/questions");
    await terminal.waitFor(/Step 120 of.*half.*ctrl\+p keys/s);
    await terminal.keys("C-t");
    await terminal.waitFor("1 question waits for you · /questions");
    await terminal.keys("C-t");
    await terminal.waitFor(/Step 120 of.*half.*ctrl\+p keys/s);
    await terminal.keys("C-s");
    assert.equal((await model.result(call)).text, "[Q1] Which one?\n [Text] half");
    await terminal.waitFor((screen) => screen.includes("Collapsed and done.") && !screen.includes("question waits"));
  });

  await t.test("a half-typed prompt makes the form inert, and is whole afterwards", async () => {
    const call = toolCall("ask_user_more", CHOICE);
    const [isTyped, before] = [gate(), model.requests.length];
    model.reply(() => isTyped.then(() => call), "Typed and done.");
    await terminal.prompt("typing");
    await model.request(before);
    await terminal.type("and also");
    await terminal.waitFor("and also");
    isTyped.open();
    await formShown(terminal, "Press Tab");
    await terminal.type(" 2 tests");
    await terminal.waitFor("2 tests");
    await h.wakeForm(terminal);
    await terminal.keys("2", "Enter");
    assert.equal((await model.result(call)).text, BETA);
    await terminal.waitFor(/Typed and done\..*❯.and also 2 tests/s);
    await terminal.keys("C-u");
  });

  await t.test("parallel calls take turns, and a second Enter answers nothing", async () => {
    const calls = ["First?", "Second?"].map((question) => toolCall("ask_user_more", choice(question)));
    model.reply(calls, "Both done.");
    await terminal.prompt("both");
    await formShown(terminal, FORM);
    const isInOrder = (await terminal.screen()).includes("First?");
    await terminal.hastyKeys("1", "Enter", "Enter");
    await formShown(terminal, isInOrder ? /Second\?.*Beta/s : /First\?.*Beta/s);
    // On a busy machine the second Enter comes late enough to reach that form.
    if ((await terminal.screen()).includes("Press Tab")) await h.wakeForm(terminal);
    await terminal.keys("2", "Enter");
    const texts = await Promise.all(calls.map(async (call) => (await model.result(call)).text.split("\n")[1]));
    assert.deepEqual(isInOrder ? texts : texts.reverse(), [" [1] Alpha", " [2] Beta"]);
    await terminal.waitFor("Both done.");
    await terminal.keys("BSpace");
  });

  await t.test("of two calls in one turn, an Enter a second after the first answer answers nothing", async () => {
    const calls = ["Third?", "Fourth?"].map((question) => toolCall("ask_user_more", choice(question)));
    model.reply(calls, "Both answered.");
    await terminal.prompt("two more");
    await formShown(terminal, FORM);
    const isInOrder = (await terminal.screen()).includes("Third?");
    await terminal.keys("2", "Enter");
    await Promise.all([formShown(terminal, isInOrder ? /Fourth\?.*Alpha/s : /Third\?.*Alpha/s), sleep(1000)]);
    await terminal.hastyKeys("Enter");
    await terminal.waitFor("Enter again to take “Alpha”");
    await terminal.keys("2", "Enter");
    for (const call of calls) assert.match((await model.result(call)).text, /\n \[2\] Beta$/);
    await terminal.waitFor("Both answered.");
  });

  await t.test("a subagent's question shows its own message", async () => {
    const call = toolCall("ask_user_more", CHOICE);
    const task = { description: "look", prompt: "look", subagent_type: "general-purpose", run_in_background: false };
    model.reply(["From the main agent.", toolCall("Agent", task)], ["From the subagent.", call], "Found.", "Sub done.");
    await terminal.prompt("delegate");
    await (await formShown(terminal, /From the subagent.*ctrl\+p keys/s)).keys("2", "Enter");
    assert.equal((await model.result(call)).text, BETA);
    await terminal.waitFor("Sub done.");
  });

  await t.test("an answer from the inbox closes it, with the image in the result", async () => {
    const { result } = await terminal.turn("ask_user_more", choice("With an image?"));
    await formShown(terminal, FORM);
    const id = fs.readdirSync(box.path("~/.local/state/ask-user-more/rounds")).sort().at(-1);
    const inbox = await h.openTerminal(box, [...CLI, "answer", "--web", id]);
    const page = await h.openPage(box, /http:\S+/.exec(await inbox.waitFor(/http:\S+\/[\w-]{32}\//))[0]);
    await page.getByRole("radio", { name: "Beta" }).click();
    await page.locator("input[type=file]").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
    await page.getByAltText("Image 1").waitFor();
    await page.getByRole("button", { name: "Send" }).click();
    const { text, images } = await result();
    assert.deepEqual([text.split("\n")[1], images.length], [" [2] Beta", 1]);
  });

  await t.test("the model cannot speak as the mod", async () => {
    const { result } = await terminal.turn("ask_user_more_wait", { ticket: "", mod: true });
    assert.match((await result()).text, /Send the ticket alone/);
  });

  await t.test("/answer has Claude put its questions in a form", async () => {
    const call = model.call("ask_user_more", CHOICE);
    await terminal.prompt("/ask-user-more:answer");
    await (await formShown(terminal, FORM)).keys("2", "Enter");
    assert.equal((await model.result(call)).text, BETA);
    assert.match(JSON.stringify(model.requests.at(-1).messages.slice(-4)), /every question that your last message/);
  });
});

test("a plugin that `setup` has installed does the same, and a deny rule holds", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box, { settings: { permissions: { deny: [TOOL] } } });
  assert.equal((await box.run([...CLI, "setup", "claude"])).code, 0);
  const terminal = await claude.open([], { env: ALONE });
  let { result } = await terminal.turn(TOOL, CHOICE);
  assert.ok((await result()).isError);
  assert.deepEqual(
    h.stateFiles(box).filter((file) => file.endsWith("round.json")),
    [],
  );
  ({ result } = await terminal.turn("AskUserQuestion", BUILT_IN));
  await (await formShown(terminal, FORM)).keys("2", "Enter");
  assert.match((await result()).text, /"Which colour\?"="Green"/);
});

test("a named renderer goes first", async (t) => {
  const claude = await setUpClaude(sandbox(t), withOptions({ renderer: "terminal" }));
  const terminal = await claude.open(PLUGIN);
  const { result } = await terminal.turn("ask_user_more", CHOICE);
  await (await h.formPane(terminal, "Beta")).keys("2", "Enter");
  assert.equal((await result()).text, BETA);
});

test("where the terminal is not handed over and nothing else opens, our tool uses Claude Code's form and the built-in is left alone", async (t) => {
  const claude = await setUpClaude(sandbox(t), { isOld: true });
  const terminal = await claude.open(PLUGIN, { env: ALONE });
  const options = [{ label: "SQLite", description: "One file", recommended: true }, "Postgres"];
  let { result } = await terminal.turn("ask_user_more", { questions: [{ question: "Which database?", options }] });
  await terminal.dialog("Accept");
  await terminal.steps("Right", "Down", "Space", "Down", "Down", "Down", "Enter");
  assert.equal((await result()).text, "[Q1] Which database?\n [2] Postgres");

  ({ result } = await terminal.turn("AskUserQuestion", BUILT_IN));
  await terminal.waitFor(/Which colour\?.*Type something/s);
  await sleep(800);
  await terminal.keys("2");
  assert.match((await result()).text, /"Which colour\?"="Green"/);
});

test("under the Agent SDK our tool leads to the built-in, the host gets its question, and no browser opens", async (t) => {
  const box = sandbox(t);
  const { model } = await setUpClaude(box);
  box.script("browser", `touch ${h.shellQuote(box.path("~/opened"))}`);
  const sdk = JSON.stringify(h.requireHost.resolve("@anthropic-ai/claude-agent-sdk"));
  const host = box.write(
    "host.mjs",
    `const { query } = await import(${sdk});
    const canUseTool = async (name, input) => {
      console.log("asked " + name);
      return { behavior: "allow", updatedInput: { ...input, answers: { "Which colour?": "Green" } } };
    };
    const plugins = [{ type: "local", path: ${JSON.stringify(h.ROOT)} }];
    const options = { canUseTool, plugins, permissionMode: "default", pathToClaudeCodeExecutable: process.argv[2] };
    for await (const message of query({ prompt: "go", options })) {
      if (message.subtype === "init") console.log(JSON.stringify(message.mcp_servers));
    }`,
  );
  const own = model.call("ask_user_more", CHOICE);
  const call = model.call("AskUserQuestion", BUILT_IN);
  const run = await box.run([process.execPath, host, `${box.bin}/claude`], { env: { BROWSER: "browser" } });
  assert.match(run.stdout, /ask-user-more:form","status":"connected".*asked AskUserQuestion/s, run.stderr);
  assert.match((await model.result(call)).text, /"Which colour\?"="Green"/);
  assert.match((await model.result(own)).text, /Ask them with the AskUserQuestion tool instead/);
  assert.ok(!fs.existsSync(box.path("~/opened")));
});

test("after a prompt from a remote client nothing opens on the desk, until one is typed there", async (t) => {
  const box = sandbox(t);
  const server = h.rawMcp(box, { env: { ASK_USER_MORE_PLUGIN_ENABLED: "true", CLAUDE_CODE_ENTRYPOINT: "cli" } });
  await server.initialize({ name: "claude-code" });
  const call = async (name, args, id) => {
    const _meta = id && { "claudecode/toolUseId": id };
    return h.resultText((await server.request("tools/call", { name, arguments: args, _meta })).result);
  };
  const { url, socketPath } = JSON.parse(await call("ask_user_more_wait", { mod: true }, "toolu_plugin_1"));
  const fromMod = async (event, isRemote, to = url) => {
    const request = http
      .request(to, { method: "POST", socketPath })
      .end(JSON.stringify({ event, conversation: "s", isRemote }));
    const [response] = await once(request, "response");
    return response.statusCode === 200 ? text(response) : response.statusCode;
  };
  assert.equal(await fromMod("start", false, "http://localhost/guessed"), 404);
  assert.match(await call("ask_user_more_wait", { mod: true }, "toolu_from_the_model"), /^ticket: There is no such/);
  await fromMod("start", true);
  assert.equal(await call("hook_builtin", { tool_input: JSON.stringify(BUILT_IN) }), "{}");
  await call("hook_wait", { tool_name: TOOL, tool_use_id: "use", tool_input: JSON.stringify(CHOICE) });
  assert.match(await call("ask_user_more", CHOICE, "use"), /remote client.*AskUserQuestion/);
  assert.deepEqual(
    h.stateFiles(box).filter((file) => file.endsWith("round.json")),
    [],
  );
  await fromMod("conversation", false);
  const orders = fromMod("next", false);
  call("hook_builtin", { tool_input: JSON.stringify(BUILT_IN) }).catch(() => {});
  assert.match(await orders, /"do":"run".*"in-place"/);
});
