// Answers that reach the real Codex after its call has returned.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setImmediate } = require("node:timers/promises");
const h = require("../harness");
const { OPENING, answerInInbox, gate, isDelivered, lastRound, repliesIn } = require("../harness/late.js");

const { CLI, sandbox, setUpCodex, test, toolCall } = h;

const POSTED = { questions: [{ question: "Which one?", options: ["Alpha", "Beta"] }], wait: false };

test("a late answer wakes Codex", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box);
  const { model } = codex;
  assert.equal((await box.run([...CLI, "setup", "codex"])).code, 0);
  const terminal = await codex.open();
  const replies = (round) => repliesIn(model.requests.at(-1).input, round);
  function assertOneFromTheUser(round) {
    const [{ role, text }, ...more] = replies(round);
    assert.deepEqual([role, text.startsWith(OPENING), more], ["user", true, []]);
    assert.match(text, /\[Q1\] “Which one\?”\n \[2\] “Beta”/);
  }

  await t.test("idle, with a half-typed prompt kept", async () => {
    const { result } = await terminal.turn("ask_user_more", POSTED);
    assert.match((await result()).text, /will come by itself.*this opens the form/s);
    await terminal.type("half typed");
    model.reply("Woken.");
    await answerInInbox(box, lastRound(box), "2", "Enter");
    await terminal.waitFor(/Woken\..*half typed/s);
    assertOneFromTheUser(lastRound(box));
    await terminal.keys("C-u");
  });

  await t.test("busy, when its turn has ended", async () => {
    const [call, isAnswered] = [toolCall("ask_user_more", POSTED), gate()];
    model.reply(call, () => isAnswered.then(() => "Turn over."), "Woken again.");
    await terminal.prompt("busy");
    await model.result(call);
    await answerInInbox(box, lastRound(box), "2", "Enter");
    isAnswered.open();
    await terminal.waitFor("Woken again.");
    assertOneFromTheUser(lastRound(box));
  });

  await t.test("when the conversation is resumed, and not in another", async () => {
    await (await terminal.turn("ask_user_more", POSTED)).result();
    const round = lastRound(box);
    const thread = JSON.parse(box.read(`~/.local/state/ask-user-more/rounds/${round}/round.json`)).data.origin.session;
    await terminal.hangUp();
    await answerInInbox(box, round, "2", "Enter");
    const other = await codex.open();
    model.reply("Another conversation.");
    await other.prompt("anything new?");
    await other.waitFor("Another conversation.");
    assert.deepEqual(replies(round), []);
    model.reply("Resumed and woken.");
    await codex.open(["resume", thread], { ready: "Resumed and woken." });
    assertOneFromTheUser(round);
  });
});

test("an answer is not queued again if our server is killed while `codex queue` runs", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box);
  const { model } = codex;
  assert.equal((await box.run([...CLI, "setup", "codex"])).code, 0);
  const terminal = await codex.open();
  await (await terminal.turn("ask_user_more", POSTED)).result();
  const round = lastRound(box);
  const thread = JSON.parse(box.read(`${h.STATE}/rounds/${round}/round.json`)).data.origin.session;
  const server = Number(/listener-(\d+)/.exec(h.stateFiles(box).join())[1]);
  const children = () =>
    fs.readdirSync(`/proc/${server}/task`).some((task) => box.read(`/proc/${server}/task/${task}/children`));
  model.reply("Woken.");
  const answered = answerInInbox(box, round, "2", "Enter");
  while (!children()) await setImmediate();
  process.kill(server, "SIGKILL");
  await answered;
  await terminal.waitFor("Woken.");
  assert.equal(await isDelivered(box, round), false);
  await terminal.hangUp();

  const resumed = await codex.open(["resume", thread], { ready: "Woken." });
  await h.until("the next server to find the receipt", () => isDelivered(box, round));
  model.reply("Nothing more.");
  await resumed.prompt("more");
  await resumed.waitFor("Nothing more.");
  assert.equal(repliesIn(model.requests.at(-1).input, round).length, 1);
});

test("another thread of Codex cannot withdraw a round by its id", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box);
  assert.equal((await box.run([...CLI, "setup", "codex"])).code, 0);
  const [own, other] = [await codex.open(), await codex.open()];
  await (await own.turn("ask_user_more", POSTED)).result();
  const withdraw = async (terminal) =>
    (await (await terminal.turn("ask_user_more_wait", { ticket: lastRound(box), withdraw: true })).result()).text;
  assert.match(await withdraw(other), /not given to this conversation/);
  assert.match(await withdraw(own), /The questions are withdrawn/);
});
