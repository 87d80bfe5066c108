// What the person is told of a delivery is true at that moment, and a correction says that it is one.

const assert = require("node:assert/strict");
const h = require("../harness");
const { enterInbox, startWebInbox } = require("../harness/inbox.js");
const { answerInInbox, lastRound } = require("../harness/late.js");
const { button, pick } = require("../harness/page.js");

const { CLI, connectAgent, sandbox, test, ticketIn } = h;

const POSTED = { question: "Which one?", options: ["Alpha", "Beta"], wait: false };
const CORRECTION = "This is a correction. You had sent: Beta";

async function posted(t) {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const ticket = ticketIn(await mcp.call("ask_user_more", POSTED));
  return { box, fetch: () => mcp.call("ask_user_more_wait", ticket), round: lastRound(box) };
}

async function openInbox(box, path) {
  const page = await enterInbox(box, (await startWebInbox(box)).link);
  await page.goto(new URL(path, page.url()).href);
  return page;
}

test("a page in the inbox follows its answer until the agent has it, also across a reload", async (t) => {
  const { box, fetch, round } = await posted(t);
  const page = await openInbox(box, `round/${round}/`);
  await pick(page, "Beta").check();
  await button(page, "Send").click();
  await page.getByText("Tell the agent that you have answered").waitFor();
  await page.reload();
  await page.getByText("Tell the agent that you have answered").waitFor();
  await fetch();
  await page.getByText("Your answers have been sent to the agent.").waitFor();
});

test("a page that opens on an answered round does not say that it was answered elsewhere", async (t) => {
  const { box, fetch, round } = await posted(t);
  await answerInInbox(box, round, "2", "Enter");
  const page = await openInbox(box, `round/${round}/`);
  await page.getByRole("heading", { name: "Already answered" }).waitFor();
  await fetch();
  await page.getByText("This has been answered. Your answers have been sent to the agent.").waitFor();
});

test("on the page a correction says what it corrects, waits only once changed, and its Cancel promises nothing", async (t) => {
  const { box, round } = await posted(t);
  await answerInInbox(box, round, "2", "Enter");
  const page = await openInbox(box, "history");
  await button(page, "Correct").click();
  await page.getByText(CORRECTION).waitFor();
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "0\n");
  await button(page, "Cancel").click();
  assert.match(await page.locator("#cancel").innerText(), /sent before stand, and the agent is told nothing/);
});

test("in the terminal a correction says what it corrects, drawn and plain, and sending it unchanged sends nothing", async (t) => {
  const { box, round } = await posted(t);
  await answerInInbox(box, round, "2", "Enter");
  const reopen = (env) => h.openTerminal(box, [...CLI, "history", "--reopen", round], { env });
  await (await reopen({ ASK_USER_MORE_PLAIN: "true" })).waitFor(CORRECTION);
  const terminal = await h.formShown(await reopen(), CORRECTION);
  await terminal.keys("C-s");
  await terminal.waitFor("Nothing was changed, so the agent is told nothing.");
  assert.equal(JSON.parse((await box.run([...CLI, "history", "--json"])).stdout).length, 1);
});
