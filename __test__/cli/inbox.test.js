// `ask-user-more answer`, and several agents and surfaces at once.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const h = require("../harness");
const { CLI, connectAgent, openTerminal, outcomeOf, sandbox, test, ticketIn } = h;

const QUESTION = { question: "Your thoughts?" };
const said = (text) => `[Q1] Your thoughts?\n [Text] ${text}`;
const roundOf = (result) => ticketIn(result).ticket.split("_")[0];
const answer = (box, ...words) => openTerminal(box, [...CLI, "answer", ...words], { cols: 120 });

test("where nothing opens, the call returns at once with a command that works", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box, { env: { ASK_USER_MORE_STATE_DIR: box.path("odd folder") } });
  const first = await mcp.call("ask_user_more", QUESTION);
  const command = ["sh", "-c", first.text.split("\n")[1]];
  const byTheAgent = await box.run(command);
  assert.deepEqual([byTheAgent.code, byTheAgent.stdout], [2, ""]);
  const terminal = await openTerminal(box, command);
  await terminal.waitFor("Your thoughts?");
  await terminal.keys("x", "C-s");
  assert.equal(await outcomeOf(mcp, first), said("x"));
  assert.equal(await terminal.exitCode(), 0);
});

test("--web opens a round in the browser", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const first = await mcp.call("ask_user_more", QUESTION);
  const terminal = await answer(box, "--web", roundOf(first));
  const page = await h.openPage(box, /http:\S+/.exec(await terminal.waitFor(/http:\S+\/[\w-]{32}\//))[0]);
  await page.getByRole("textbox").first().click();
  await page.keyboard.type("from the page");
  await page.keyboard.press("Control+Enter");
  assert.equal(await outcomeOf(mcp, first), said("from the page"));
  assert.equal(await terminal.exitCode(), 0);
});

test("two surfaces that send at once give one outcome", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const first = await mcp.call("ask_user_more", QUESTION);
  const terminals = await Promise.all([1, 2].map(() => answer(box, roundOf(first))));
  await Promise.all(terminals.map((terminal) => terminal.waitFor("Your thoughts?")));
  await terminals[0].type("one text");
  await Promise.all(terminals.map((terminal) => terminal.waitFor("one text")));
  await Promise.all(terminals.map((terminal) => terminal.keys("C-s")));
  assert.equal(await outcomeOf(mcp, first), said("one text"));
  await Promise.all(terminals.map((terminal) => terminal.exitCode()));
  const screens = await Promise.all(terminals.map((terminal) => terminal.screen()));
  assert.equal(screens.filter((screen) => screen.includes("elsewhere")).length, 1, screens.join("\n"));
});

test("a line that was being typed when another surface sent is kept", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const first = await mcp.call("ask_user_more", QUESTION);
  const [form, plain] = await Promise.all([answer(box, roundOf(first)), answer(box, roundOf(first), "--plain")]);
  await Promise.all([form.waitFor("Your thoughts?"), plain.waitFor(/^>$/m)]);
  await plain.type("right text");
  await form.waitFor(/Also typed.*right text/);
  await form.type("left text");
  await form.keys("C-s");
  assert.equal(await outcomeOf(mcp, first), said("left text"));
  await plain.waitFor(/elsewhere.*right text/s);
  await (await answer(box, "--last")).waitFor(
    `Sent:\n${said("left text")}\n\nTyped, but no part of any answer:\nYour thoughts? right text`,
  );
});

test("keys that were pressed while --watch waited answer nothing", async (t) => {
  const box = sandbox(t);
  const terminal = await answer(box, "--watch");
  await terminal.waitFor("Waiting for questions");
  await terminal.keys("1", "Enter");
  await terminal.allRead();
  const result = (await connectAgent(box)).call("ask_user_more", { question: "Delete it all?", type: "confirm" });
  await (await h.formShown(terminal, "Delete it all?")).keys("2", "Enter");
  assert.equal((await result).text, "[Q1] Delete it all?\n [2] No");
});

for (const [mode, flags] of [
  ["the form", []],
  ["plain mode", ["--plain"]],
]) {
  test(`what was typed while ${mode} was inert outlives its window`, async (t) => {
    const box = sandbox(t);
    const terminal = await answer(box, "--watch", ...flags);
    await terminal.waitFor("Waiting for questions");
    (await connectAgent(box)).call("ask_user_more", QUESTION).catch(() => {});
    await h.until("the form to turn inert", async () => {
      await terminal.type("x");
      return /Press Tab/.test(await terminal.screen());
    });
    await terminal.type(" meant for the prompt");
    await h.draftSaved(box, "the prompt");
    await terminal.hangUp();
    await (await answer(box, "--last")).waitFor(/Typed, but no part of any answer:\nx+ meant for the prompt/);
  });
}

test("50 rounds at once from 10 servers each get their own answer", async (t) => {
  const box = sandbox(t);
  const servers = await Promise.all(Array.from({ length: 10 }, () => connectAgent(box)));
  const numbers = Array.from({ length: 50 }, (_, at) => at);
  const opened = await Promise.all(numbers.map((at) => servers[at % 10].call("ask_user_more", { question: `${at}?` })));
  const outcomes = Promise.all(numbers.map((at) => outcomeOf(servers[at % 10], opened[at])));
  for (const at of numbers.toReversed()) {
    const terminal = await answer(box, roundOf(opened[at]));
    await terminal.waitFor(`${at}?`);
    await terminal.type(`reply ${at}\r`);
  }
  assert.deepEqual(
    await outcomes,
    numbers.map((at) => `[Q1] ${at}?\n [Text] reply ${at}`),
  );
});

test("a damaged round is named, and the others still open", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const [damaged, future] = [
    await mcp.call("ask_user_more", { question: "A?" }),
    await mcp.call("ask_user_more", { question: "B?" }),
  ];
  await mcp.call("ask_user_more", QUESTION);
  await mcp.client.close();
  box.write(`${h.STATE}/rounds/${roundOf(damaged)}/round.json`, '{"version":1,"da');
  box.write(`${h.STATE}/rounds/${roundOf(future)}/round.json`, { version: 99, data: {} });
  const screen = await (await answer(box)).waitFor("Your thoughts?");
  assert.match(screen.replace(/\s+/g, " "), /round\.json is damaged.*round\.json was written by a newer/);
  const { isError, text } = await (await connectAgent(box)).call("ask_user_more_wait", ticketIn(damaged));
  assert.ok(isError && /round\.json is damaged/.test(text), text);
});

/** A command that runs with the state folder on a file system of its own, mounted with these options. */
function onOwnDisk(box, options, prepare, command) {
  const folder = box.path(h.STATE);
  fs.mkdirSync(folder, { recursive: true });
  const script = `mount -t tmpfs -o ${options} none "$0" && { ${prepare}; } 2>/dev/null; exec "$@"`;
  return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder, ...command];
}

for (const [state, options, prepare, cause] of [
  ["read-only", "ro", "true", "Read-only file system"],
  ["full", "size=4k", 'cat /dev/zero > "$0/filler"', "No space left"],
]) {
  test(`with a ${state} state folder a form in this process still works, and the cause is told`, async (t) => {
    const box = sandbox(t);
    const command = onOwnDisk(box, options, prepare, [...CLI, "ask", box.write("call.json", QUESTION)]);
    const terminal = await openTerminal(box, command, { cols: 160 });
    await terminal.waitFor(cause);
    await terminal.keys("x", "C-s");
    await terminal.waitFor(said("x"));
    assert.equal(await terminal.exitCode(), 0);

    const mcp = await connectAgent(box, { command: onOwnDisk(box, options, prepare, CLI) });
    assert.match((await mcp.call("ask_user_more", QUESTION)).text, new RegExp(`Ask in chat.*${cause}`, "s"));
  });
}
