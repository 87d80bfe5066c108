// Posted rounds in a host that cannot be woken, and rounds in which something goes wrong on the way.

const assert = require("node:assert/strict");
const h = require("../harness");
const { answerInInbox, isDelivered, lastRound } = require("../harness/late.js");
const { button, openTab } = require("../harness/page.js");

const { CLI, connectAgent, sandbox, test, ticketIn } = h;

const CHOICE = { questions: [{ question: "Which one?", options: ["Alpha", "Beta"] }] };
const POSTED = { ...CHOICE, wait: false };
const BETA = "[Q1] Which one?\n [2] Beta";
const STATE = "~/.local/state/ask-user-more";

const own = (page) => page.locator("#q0-text");
const count = async (box) => (await box.run([...CLI, "answer", "--count"])).stdout.trim();

test("a posted round opens nothing, is not doubled, outlives its server, and is fetched by its ticket", async (t) => {
  const box = sandbox(t);
  const { terminal, connect } = await h.openAgentPane(box);
  const mcp = await connect();
  const posted = await mcp.call("ask_user_more", POSTED);
  assert.match(posted.text, /^The questions are posted.*will not come by itself.*opens the form/s);
  await mcp.call("ask_user_more", POSTED);
  assert.deepEqual(await terminal.otherPanes(), []);
  await mcp.client.close();
  assert.equal(await count(box), "1");
  await (await answerInInbox(box, lastRound(box), "2", "Enter")).waitFor("Tell the agent that you have answered");
  assert.equal((await (await connect()).call("ask_user_more_wait", ticketIn(posted))).text, BETA);
});

test("Later in a pane returns the call, and waiting again brings the form back with its draft", async (t) => {
  const { terminal, connect } = await h.openAgentPane(sandbox(t));
  const mcp = await connect();
  const call = mcp.call("ask_user_more", CHOICE);
  const pane = await h.formPane(terminal, "Beta");
  await pane.type("mine");
  await pane.keys("F7");
  assert.match((await call).text, /^The user will answer later/);
  await h.noOtherPane(terminal);
  const again = mcp.call("ask_user_more_wait", ticketIn(await call));
  await (await h.formPane(terminal, "mine")).keys("C-s");
  assert.equal((await again).text, "[Q1] Which one?\n [Text] mine");
});

test("withdrawing closes an open form, which gives back what was typed, and an answer beats it", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const withdraw = async (posted) =>
    (await mcp.call("ask_user_more_wait", { ...ticketIn(posted), withdraw: true })).text;
  const posted = await mcp.call("ask_user_more", POSTED);
  const terminal = await h.openTerminal(box, [...CLI, "answer", lastRound(box)]);
  await terminal.waitFor("Beta");
  await terminal.type("half");
  await terminal.waitFor("half");
  assert.equal(await withdraw(posted), "The questions are withdrawn.");
  await terminal.waitFor(/no longer needs.*half/s);
  const second = await mcp.call("ask_user_more", { ...POSTED, title: "Again" });
  await answerInInbox(box, lastRound(box), "2", "Enter");
  assert.equal(await withdraw(second), BETA);
});

test("an answer counts as received only once its reply has been written", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const ticket = ticketIn(await mcp.call("ask_user_more", POSTED));
  const round = lastRound(box);
  await answerInInbox(box, round, "2", "Enter");
  const lines = [
    {
      id: 0,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "x", version: "1" } },
    },
    { method: "notifications/initialized" },
    { id: 1, method: "tools/call", params: { name: "ask_user_more_wait", arguments: ticket } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  box.write("first", `${lines[0]}\n`);
  box.write("rest", `${lines.slice(1).join("\n")}\n`);
  // The client reads the first reply, and has gone before it sends the call.
  const script =
    '(cat first; until [ -e gone ]; do sleep 0.02; done; cat rest) | "$@" mcp | (head -1; exec <&-; touch gone)';
  await box.run(["sh", "-c", script, "sh", ...CLI]);
  const { unconfirmed, delivered } = JSON.parse(box.read(`${STATE}/rounds/${round}/state.json`)).data;
  assert.deepEqual([unconfirmed.handover.round, delivered], [round, []]);
  assert.equal((await mcp.call("ask_user_more_wait", ticket)).text, BETA);
  await h.until("the record", () => isDelivered(box, round));
});

test("a page whose tab was closed opens again when the call is cancelled and made again, and it has Later", async (t) => {
  const box = sandbox(t);
  box.script("browser", `echo "$1" >> ${h.shellQuote(box.path("links"))}`);
  box.write("links", "");
  const context = await (await h.openBrowser(box)).newContext();
  const opened = async (at) => openTab(box, context, await h.until("a link", () => box.read("links").split("\n")[at]));
  const mcp = await connectAgent(box, { env: { BROWSER: "browser" } });
  const cancel = new AbortController();
  const first = mcp.call("ask_user_more", CHOICE, { signal: cancel.signal });
  const page = await opened(0);
  await own(page).fill("typed before");
  await h.draftSaved(box, "typed before");
  await page.close();
  cancel.abort();
  await assert.rejects(first);
  await h.until("the agent to leave", async () => (await count(box)) === "0");
  const second = mcp.call("ask_user_more", CHOICE);
  const again = await opened(1);
  assert.equal(await own(again).inputValue(), "typed before");
  await button(again, "Later").click();
  assert.match((await second).text, /^The user will answer later/);
  await again.getByText("Left for later").waitFor();
});

test("when the state folder is deleted the agent is told, and a watching inbox gets the next round", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const inbox = await h.openTerminal(box, [...CLI, "answer", "--watch"]);
  await inbox.waitFor(/wait/i);
  const call = mcp.call("ask_user_more", { question: "First?" });
  await inbox.waitFor("First?");
  await h.until("the deletion", async () => (await box.run(["rm", "-rf", box.path(STATE)])).code === 0);
  assert.match((await call).text, /^The form was cancelled.*was deleted/s);
  await mcp.call("ask_user_more", { question: "Second?", wait: false });
  await inbox.waitFor("Second?");
  await h.until("the inbox's lock", () => h.stateFiles(box).some((file) => /inbox\/inbox-.*lock/.test(file)));
});
