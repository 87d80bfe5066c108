// The inbox in a terminal.

const assert = require("node:assert/strict");
const h = require("../harness");
const { CLI, connectAgent, formShown, openTerminal, outcomeOf, sandbox, test } = h;

const answer = (box, ...words) => openTerminal(box, [...CLI, "answer", ...words], { cols: 120 });
const count = async (box) => (await box.run([...CLI, "answer", "--count"])).stdout;
const said = (question, text) => `[Q1] ${question}\n [Text] ${text}`;

/** Asks through a server of its own, where nothing opens. `outcome()` resolves with what the model gets. */
async function ask(box, question, options) {
  const mcp = await connectAgent(box, options);
  const result = await mcp.call("ask_user_more", { question });
  return { mcp, outcome: () => outcomeOf(mcp, result) };
}

test("the list names project, host and age, sets gone agents apart, and two agents never share an answer", async (t) => {
  const box = sandbox(t);
  await (await answer(box)).waitFor("No question is waiting.");
  await (await ask(box, "Still there?", { name: "Zed" })).mcp.client.close();
  const inFolder = (name) => ({ cwd: box.write(`~/${name}/api/file`, "").replace(/\/file$/, "") });
  const [work, play] = [await ask(box, "Which?", inFolder("work")), await ask(box, "Which?", inFolder("play"))];
  assert.equal(await count(box), "2\n");

  const terminal = await answer(box);
  const list = await terminal.waitFor("No agent waits");
  assert.match(
    list,
    /2 waiting.*Which\?\s+work\/api · test-client · just now.*play\/api.*No agent.*Still there\?.*Zed/s,
  );
  await terminal.keys("2");
  await terminal.waitFor(/1 more waiting · play\/api · test-client.*Which\?/s);
  await terminal.keys("b", "C-s");
  assert.equal(await play.outcome(), said("Which?", "b"));

  await formShown(terminal, /─ work\/api · test-client/);
  await terminal.keys("a", "C-s");
  assert.equal(await work.outcome(), said("Which?", "a"));
  assert.equal(await terminal.exitCode(), 0);
  assert.equal(await count(box), "0\n");
  await (await answer(box, "--last")).waitFor(`Sent:\n${said("Which?", "b")}`);
});

test("Esc, Ctrl+C and a closed window leave the round waiting with its draft, and only Cancel cancels", async (t) => {
  const box = sandbox(t);
  const { outcome } = await ask(box, "Why?");
  let terminal = await answer(box);
  await terminal.waitFor("Why?");
  await terminal.keys("Escape");
  await terminal.waitFor(/Inbox.*1 waiting/);
  await terminal.keys("Enter");
  await terminal.waitForGone("Inbox");
  await terminal.keys("one", "C-c");
  await terminal.waitFor("1 question is still waiting.");
  assert.equal(await terminal.exitCode(), 0);

  terminal = await formShown(await answer(box, "--watch"), "one");
  await terminal.type(" two");
  await h.draftSaved(box, "one two");
  await terminal.hangUp();
  terminal = await formShown(await answer(box, "--watch"), "one two");
  await terminal.keys("C-c");
  assert.equal(await terminal.exitCode(), 0);
  assert.equal(await count(box), "1\n");

  terminal = await answer(box);
  await terminal.waitFor("one two");
  await terminal.keys("Tab");
  await terminal.waitFor("Cancel");
  await terminal.keys("Down", "Down", "Down", "Down", "Enter");
  await terminal.waitFor("Cancel without answering?");
  await terminal.keys("not now", "Enter");
  assert.match(await outcome(), /^The form was cancelled.*not now/s);
});

test("--watch opens a round as it comes, counts those behind it, and the agent says where it went", async (t) => {
  const box = sandbox(t);
  const terminal = await answer(box, "--watch");
  await terminal.waitFor("Waiting for questions");
  const mcp = await connectAgent(box, { onElicit: () => assert.fail("the inbox stands in for the pane") });
  const progress = [];
  const first = mcp.call("ask_user_more", { question: "First?" }, { onprogress: (it) => progress.push(it.message) });
  await formShown(terminal, "First?");
  await h.until("the progress", () => progress.includes("The form is open in the inbox"));
  const second = box.spawn([...CLI, "ask", box.write("call.json", { question: "Second?" })]);
  await second.waitFor("stderr", "the question waits in the inbox");
  await terminal.waitFor("1 more waiting");

  await terminal.keys("a", "F6");
  await terminal.waitFor("Second?");
  await terminal.keys("b", "C-s");
  assert.equal((await second.exited()).stdout, `${said("Second?", "b")}\n`);
  await formShown(terminal, /First\?.*started.*Second\?.* · delivered/s);
  await terminal.keys("Enter");
  await terminal.waitForGone("Inbox");
  await terminal.keys("C-s");
  assert.equal((await first).text, said("First?", "a"));
  await terminal.waitFor("Waiting for questions");
  await terminal.keys("C-c");
  assert.equal(await terminal.exitCode(), 0);
});

test("when the inbox closes, a round goes on to its pane, or else keeps waiting for the next inbox", async (t) => {
  const box = sandbox(t);
  let inbox = await answer(box, "--watch");
  await inbox.waitFor("Waiting for questions");
  const { terminal, connect } = await h.openAgentPane(box);
  const result = (await connect()).call("ask_user_more", { question: "Beside?" });
  await formShown(inbox, "Beside?");
  const alone = box.spawn([...CLI, "ask", box.write("call.json", { question: "Alone?" })]);
  await inbox.waitFor("1 more waiting");
  await inbox.keys("begun", "C-c");
  await (await h.formPane(terminal, "begun")).keys("C-s");
  assert.equal((await result).text, said("Beside?", "begun"));

  inbox = await answer(box);
  await inbox.waitFor("Alone?");
  await inbox.keys("x", "C-s");
  assert.equal((await alone.exited()).stdout, `${said("Alone?", "x")}\n`);
});

test("a form in the caller's own terminal opens there, and is in the inbox as well", async (t) => {
  const box = sandbox(t);
  const inbox = await answer(box, "--watch");
  await inbox.waitFor("Waiting for questions");
  const caller = await openTerminal(box, [...CLI, "ask", box.write("call.json", { question: "Where?" })]);
  await caller.waitFor("Where?");
  await (await formShown(inbox, "Where?")).keys("here", "C-s");
  await caller.waitFor(said("Where?", "here"));
});

test("rounds whose agents have gone are dismissed together, and a waiting one after a question", async (t) => {
  const box = sandbox(t);
  const [first, second, wanted] = [await ask(box, "One?"), await ask(box, "Two?"), await ask(box, "Wanted?")];
  await first.mcp.client.close();
  const terminal = await answer(box);
  await terminal.waitFor("2 waiting");
  process.kill(second.mcp.pid, "SIGKILL");
  await terminal.waitFor(/1 waiting.*Dismiss these 2/s);
  await terminal.keys("End", "Enter");
  await terminal.waitForGone("No agent waits");
  await terminal.keys("C-x");
  await terminal.waitFor("Cancel it?");
  await terminal.keys("C-x");
  await terminal.waitFor("No question is waiting.");
  assert.match(await wanted.outcome(), /^The form was cancelled/);
});

test("the key that opens a round does not answer it when it is pressed twice, nor does an Enter after it", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  for (const question of ["Delete it?", "Drop it?"]) await mcp.call("ask_user_more", { question, type: "confirm" });
  const terminal = await answer(box);
  await terminal.waitFor("2 waiting");
  await terminal.raw("11");
  await formShown(terminal, "○ Yes");
  await terminal.keys("Enter");
  await terminal.waitFor("Enter again to take “Yes”");
  assert.equal(await count(box), "2\n");
});

test("plain mode has the same list, as lines that are written once", async (t) => {
  const box = sandbox(t);
  const [first, second] = [await ask(box, "First?"), await ask(box, "Second?")];
  const terminal = await openTerminal(box, [...CLI, "answer", "--watch"], { env: { TERM: "dumb" }, rows: 60 });
  await terminal.waitFor("Inbox: 2 waiting.\n1. First? (project · test-client · just now)\n2. Second?");
  await terminal.type("2\r");
  await terminal.waitFor("1 more waiting · project · test-client\nEsc goes back");
  await terminal.type("half");
  await terminal.keys("Escape");
  await terminal.waitFor("2. Second? (project · test-client · just now · started)");
  await terminal.type("/dismiss 1\r");
  await terminal.waitFor("Cancel it?");
  await terminal.type("/dismiss 1\r");
  assert.match(await first.outcome(), /^The form was cancelled/);
  await terminal.waitFor("No longer open: First?");
  await terminal.type("2\r");
  await terminal.waitFor(/\nproject · test-client\nEsc goes back/);
  await terminal.waitFor(/Also typed.*half.*\/restore/s);
  await terminal.type("/restore\r/send\r");
  assert.equal(await second.outcome(), said("Second?", "half"));
  await terminal.waitFor("Waiting for questions");
  assert.ok(!terminal.output().includes("\x1b"));
});
