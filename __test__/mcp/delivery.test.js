// A round and its corrections are one decision, whose latest answer only its own ticket can fetch.

const assert = require("node:assert/strict");
const h = require("../harness");
const { answerInInbox, correctInInbox, lastRound } = require("../harness/late.js");

const { CLI, connectAgent, sandbox, test, ticketIn } = h;

const POSTED = { question: "The old table?", options: ["Delete it", "Keep it"], wait: false };
const KEEP = "[Q1] The old table?\n [2] Keep it";

for (const restarts of [false, true]) {
  test(`a ticket gives only the correction of an answer that it never fetched${restarts ? ", after a restart" : ""}`, async (t) => {
    const box = sandbox(t);
    let mcp = await connectAgent(box);
    const ticket = ticketIn(await mcp.call("ask_user_more", POSTED));
    const round = lastRound(box);
    if (restarts) {
      await mcp.client.close();
      mcp = await connectAgent(box);
    }
    await answerInInbox(box, round, "1", "Enter");
    await (await correctInInbox(box, round, "2", "Enter")).waitFor("Tell the agent that you have answered");
    for (const _ of [1, 2]) assert.equal((await mcp.call("ask_user_more_wait", ticket)).text, KEEP);
  });
}

test("once the agent has the answer, its correction is offered for copying, and a ticket names both values", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  const ticket = ticketIn(await mcp.call("ask_user_more", POSTED));
  const round = lastRound(box);
  await answerInInbox(box, round, "1", "Enter");
  await mcp.call("ask_user_more_wait", ticket);
  await mcp.client.close();
  await (await correctInInbox(box, round, "2", "Enter")).waitFor(/Copy them into the chat.*\[2\] Keep it/s);
  const { text } = await (await connectAgent(box)).call("ask_user_more_wait", ticket);
  assert.match(text, /^\[Correction\].* Changed: Q1 from “Delete it” to “Keep it”\.\n/);
  assert.ok(text.endsWith(KEEP), text);
});

test("the id that the history prints neither withdraws a round nor uses it up", async (t) => {
  const box = sandbox(t);
  const [own, other] = [await connectAgent(box), await connectAgent(box)];
  const ticket = ticketIn(await own.call("ask_user_more", POSTED));
  const id = lastRound(box);
  assert.ok((await other.call("ask_user_more_wait", { ticket: id, withdraw: true })).isError);
  await answerInInbox(box, id, "2", "Enter");
  assert.ok((await other.call("ask_user_more_wait", { ticket: id })).isError);
  assert.equal((await box.run([...CLI, "collect", id])).stdout, `${KEEP}\n`);
  assert.match((await box.run([...CLI, "history"])).stdout, /not delivered yet/);
  assert.equal((await own.call("ask_user_more_wait", ticket)).text, KEEP);
});

test("`history --reopen` takes the start of an id or words, and with neither a list", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box);
  for (const question of ["The old table?", "The old index?"]) {
    await mcp.call("ask_user_more", { ...POSTED, question });
    await answerInInbox(box, lastRound(box), "1", "Enter");
  }
  const reopen = (...words) => h.openTerminal(box, [...CLI, "history", "--reopen", ...words]);
  await (await reopen(lastRound(box).slice(0, 11))).waitFor(/The old index\?.*Keep it/s);
  await (await reopen("table")).waitFor(/The old table\?.*Keep it/s);
  const list = await h.formShown(await reopen(), /to change\?.*1.*The old index\?.*Delete it.*2.*The old table\?/s);
  await list.keys("2", "Enter");
  await list.waitFor(/The old table\?.*Keep it/s);
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "0\n");
  const { stdout } = await box.run([...CLI, "history", "--limit", "1"]);
  assert.match(stdout, /^## The old index\?\n[^#]*Older rounds that are not shown: 1\.\n$/);
});
