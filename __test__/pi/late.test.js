// Answers that reach the real pi after its call has returned.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const h = require("../harness");
const { OPENING, answerInInbox, correctInInbox, gate, lastRound, repliesIn } = require("../harness/late.js");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

const { test, toolCall } = h;

const CHOICE = { question: "Which one?", options: ["Alpha", "Beta"] };
const POSTED = { ...CHOICE, wait: false };
const WAITING = "1 question waits for you · /questions";
const ANSWER = /\[Q1\] “Which one\?”\n \[2\] “Beta”/;

/** Has the model make a call that returns at once, and resolves with its result when the turn is over. */
async function turn(model, terminal, input) {
  const call = model.call("ask_user_more", input);
  model.reply(`End of ${call.id}.`);
  await terminal.prompt("go");
  await terminal.waitFor(`End of ${call.id}.`);
  return model.result(call);
}

test("a late answer wakes pi", async (t) => {
  const { box, model, open } = await setUpForms(t, { compaction: { keepRecentTokens: 1 } });
  const terminal = await open([]);
  const replies = (round) => repliesIn(model.requests.at(-1).messages, round);

  await t.test("idle, as a message from the user, with a half-typed prompt kept", async () => {
    assert.match((await turn(model, terminal, POSTED)).text, /^The questions are posted.*will come by itself/s);
    await terminal.waitFor(WAITING);
    await terminal.type("half typed");
    model.reply("Woken.");
    await (await answerInInbox(box, lastRound(box), "2", "Enter")).waitFor(/(Delivered|on their way) to pi/);
    await terminal.waitFor(
      (screen) => /Which one\? Beta.*Woken\..*half typed/s.test(screen) && !screen.includes(WAITING),
    );
    const [{ role, text }, ...more] = replies(lastRound(box));
    assert.deepEqual([role, text.startsWith(OPENING), more, model.requests.length], ["user", true, [], 3]);
    assert.match(text, ANSWER);
    await terminal.keys("C-u");
  });

  await t.test("busy, after the running tool, with /questions opened meanwhile", async () => {
    const [step, isAnswered] = [toolCall("bash", { command: "echo busy" }), gate()];
    model.reply(toolCall("ask_user_more", POSTED), () => isAnswered.then(() => step), "Went on.");
    await terminal.prompt("busy");
    await terminal.waitFor(WAITING);
    await terminal.prompt("/questions");
    await formReady(terminal, "Beta");
    await terminal.keys("2", "Enter");
    await terminal.waitForGone(/ctrl\+p keys|question waits/);
    isAnswered.open();
    await terminal.waitFor("Went on.");
    const { messages } = model.requests.find((body) => model.results(body).some(({ id }) => id === step.id));
    assert.deepEqual(
      messages.slice(-2).map(({ role }) => role),
      ["tool", "user"],
    );
    assert.match(repliesIn(messages, lastRound(box))[0].text, ANSWER);
  });

  await t.test("after Later, and Esc in /questions leaves it waiting", async () => {
    const call = model.call("ask_user_more", { question: "Name?" });
    model.reply("Going on.");
    await terminal.prompt("later");
    await formReady(terminal, "Name?");
    await terminal.type("pot");
    await terminal.keys("F7");
    assert.match((await model.result(call)).text, /^The user will answer later/);
    await terminal.waitFor(/Going on\..*1 question waits/s);
    await terminal.prompt("/questions");
    await formReady(terminal, "pot");
    await terminal.keys("C-c");
    await terminal.waitForGone("ctrl+p keys");
    model.reply("Got the name.");
    await terminal.prompt("/questions");
    await formReady(terminal, "pot");
    await terminal.type("ato");
    await terminal.keys("Enter");
    await terminal.waitFor("Got the name.");
    assert.match(replies(lastRound(box))[0].text, /\[Text\] potato$/);
  });

  await t.test("not if the agent has withdrawn the question", async () => {
    const { text } = await turn(model, terminal, POSTED);
    await terminal.waitFor(WAITING);
    const withdrawal = JSON.parse(/\{"withdraw".*\}/.exec(text)[0]);
    assert.equal((await turn(model, terminal, withdrawal)).text, "The questions are withdrawn.");
    await terminal.waitForGone(WAITING);
    assert.deepEqual(replies(lastRound(box)), []);
  });

  await t.test("an earlier form can be chosen and corrected", async () => {
    model.reply("Corrected.");
    await terminal.prompt("/ask:replay name");
    await terminal.waitFor("1. Name?");
    await terminal.keys("Enter");
    await formReady(terminal, "potato");
    await terminal.type("es");
    await terminal.keys("Enter");
    await terminal.waitFor("Corrected.");
    assert.match(
      replies(lastRound(box))[0].text,
      /\[Correction\].*Changed: Q1 from “potato” to “potatoes”\.\n\[Q1\] “Name\?”\n \[Text\] potatoes$/,
    );
  });

  await t.test("and after a compaction every answer is put back, newest first", async () => {
    model.reply("A summary.");
    await terminal.prompt("/compact");
    await terminal.waitFor(/compacted/i);
    const before = model.requests.length;
    await terminal.prompt("next");
    const { messages } = await model.request(before);
    assert.match(JSON.stringify(messages), /put back after it was compacted.*potatoes.*“Beta”/);
  });
});

test("a posted round outlives pi, and its answer goes once to that session and to no other", async (t) => {
  const { box, model, open } = await setUpForms(t);
  const first = await open([]);
  await turn(model, first, POSTED);
  const round = lastRound(box);
  const sessions = box.path("~/.pi/agent/sessions");
  const session = path.join(
    sessions,
    fs.readdirSync(sessions, { recursive: true }).find((file) => file.endsWith(".jsonl")),
  );
  process.kill(Number(await first.info("pane_pid")), "SIGKILL");
  await first.hangUp();

  const resumed = await open(["--session", session]);
  await resumed.waitFor(WAITING);
  await resumed.prompt("/new");
  await resumed.waitForGone(WAITING);
  assert.match((await turn(model, resumed, { withdraw: round })).text, /not given to this conversation/);
  await (await answerInInbox(box, round, "2", "Enter")).waitFor("resume its conversation");
  const ask = async (terminal, end) => {
    model.reply(end);
    await terminal.prompt("anything new?");
    await terminal.waitFor(end);
    return repliesIn(model.requests.at(-1).messages, round).length;
  };
  assert.equal(await ask(resumed, "New session."), 0);
  assert.equal(await ask(await open(["--fork", session]), "Fork."), 0);

  model.reply("Resumed and woken.");
  const woken = await open(["--session", session], { ready: "Resumed and woken." });
  await woken.keys("C-d");
  await woken.exitCode();
  // As if pi had died between writing the message and recording that.
  const folder = box.path(`~/.local/state/ask-user-more/rounds/${round}`);
  const { data } = JSON.parse(box.read(`${folder}/state.json`));
  const unconfirmed = { handover: data.delivered[0], holder: null };
  box.write(`${folder}/state.json`, { version: 3, data: { ...data, delivered: [], unconfirmed } });
  box.write(
    `~/.local/state/ask-user-more/mail/${JSON.parse(box.read(`${folder}/round.json`)).data.lateRoute.mailbox}.${round}`,
    "",
  );
  assert.equal(await ask(await open(["--session", session]), "Again."), 1);
});

test("a round is held while /tree has left its call behind, and its latest answer comes on the way back", async (t) => {
  const { box, model, open, probe, settled } = await setUpForms(t);
  const terminal = await open([]);
  model.reply("Before.");
  await terminal.prompt("first");
  await settled(terminal, "Before.");
  const before = await probe.order("leaf");
  await turn(model, terminal, POSTED);
  await settled(terminal, WAITING);
  const [round, asking] = [lastRound(box), await probe.order("leaf")];

  await probe.order("navigate", before);
  await terminal.waitForGone(WAITING);
  await (await answerInInbox(box, round, "1", "Enter")).waitFor("branch");
  await correctInInbox(box, round, "2", "Enter");
  model.reply("Elsewhere.");
  await terminal.prompt("anything new?");
  await settled(terminal, "Elsewhere.");
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1).messages), /Which one/);

  model.reply("Back and woken.");
  await probe.order("navigate", asking);
  await terminal.waitFor("Back and woken.");
  const { messages } = model.requests.at(-1);
  const [{ text }, ...more] = [round, lastRound(box)].flatMap((id) => repliesIn(messages, id));
  assert.deepEqual([ANSWER.test(text), text.includes("[Correction]"), more], [true, false, []]);
});
