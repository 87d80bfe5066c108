// Answers that reach the real Claude Code after its call has returned.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { OPENING, answerInInbox, gate, lastRound, repliesIn } = require("../harness/late.js");
const { ALONE, BUILT_IN, CHOICE, PLUGIN, pluginWithoutMod } = require("./support.js");

const { formShown, sandbox, setUpClaude, test, toolCall } = h;

const POSTED = { ...CHOICE, wait: false };
const WAITING = "1 question waits for you · /questions";
const FORM = "ctrl+p keys";
const ANSWER = /\[Q1\] “Which one\?”\n \[2\] “Beta”/;

/** Has the model post a question and end its turn. */
async function post(box, terminal) {
  const { result } = await terminal.turn("ask_user_more", POSTED);
  return { result: await result(), round: lastRound(box) };
}

test("a late answer wakes Claude Code", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const { model } = claude;
  const terminal = await claude.open(PLUGIN, { env: ALONE });
  const replies = (round) => repliesIn(model.requests.at(-1).messages, round);

  await t.test("idle, as a message from the user, with a half-typed prompt kept", async () => {
    const { result, round } = await post(box, terminal);
    assert.match(result.text, /^The questions are posted.*will come by itself.*do not poll/s);
    await terminal.waitFor(WAITING);
    await terminal.type("half typed");
    model.reply("Woken.");
    await answerInInbox(box, round, "2", "Enter");
    await terminal.waitFor((screen) => /Woken\..*❯.half typed/s.test(screen) && !screen.includes(WAITING));
    const [{ role, text }, ...more] = replies(round);
    assert.deepEqual([role, text.startsWith(OPENING), more], ["user", true, []]);
    assert.match(text, ANSWER);
    assert.equal(model.requests.length, 3);
    await terminal.keys("C-u");

    const again = await terminal.turn("ask_user_more_wait", h.ticketIn(result));
    const { text: told } = await again.result();
    assert.ok(told.includes("as a message") && !told.includes("Beta"), told);
  });

  await t.test("busy, within the running turn", async () => {
    const [step, isAnswered] = [toolCall("Bash", { command: "echo busy" }), gate()];
    model.reply(toolCall("ask_user_more", POSTED), () => isAnswered.then(() => step), "Went on.");
    await terminal.prompt("busy");
    await terminal.waitFor(WAITING);
    const round = lastRound(box);
    await answerInInbox(box, round, "2", "Enter");
    await terminal.waitForGone(WAITING);
    isAnswered.open();
    await terminal.waitFor("Went on.");
    const first = model.requests.find((body) => model.results(body).some(({ id }) => id === step.id));
    const [{ text }, ...more] = repliesIn(first.messages, round);
    assert.match(text, /user sent a new message/i);
    assert.match(text, ANSWER);
    assert.deepEqual(more, []);
  });

  await t.test("after Later, through /questions, also for the built-in", async () => {
    const { result } = await terminal.turn("AskUserQuestion", BUILT_IN);
    await (await formShown(terminal, FORM)).type("a dark");
    await terminal.keys("F7");
    assert.ok(!(await result()).isError);
    assert.match(JSON.stringify(model.requests.at(-1).messages.slice(-2)), /The user will answer later/);
    await terminal.waitFor(WAITING);
    model.reply("Got the colour.");
    await terminal.prompt("/questions");
    await terminal.waitFor(/a dark.*ctrl\+p keys/s);
    await terminal.keys("C-s");
    await terminal.waitFor("Got the colour.");
    assert.match(replies(lastRound(box))[0].text, /\[Text\] a dark/);
  });

  await t.test("after Later from the list of actions, which is no own answer", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await (await formShown(terminal, FORM)).keys("C-p");
    await terminal.type("later");
    await terminal.waitFor(/❯.*Answer later/);
    await terminal.keys("Enter");
    assert.match((await result()).text, /^The user will answer later/);
    await terminal.waitFor(WAITING);
    model.reply("Got the pick.");
    await answerInInbox(box, lastRound(box), "2", "Enter");
    await terminal.waitFor((screen) => screen.includes("Got the pick.") && !screen.includes(WAITING));
    assert.match(replies(lastRound(box))[0].text, ANSWER);
  });

  await t.test("after Esc in Claude Code, with the next prompt, if the form had work in it", async () => {
    model.call("ask_user_more", { question: "Name?" });
    await terminal.prompt("interrupted");
    await (await formShown(terminal, FORM)).type("potato");
    await terminal.keys("C-t");
    await terminal.waitFor(WAITING);
    await terminal.keys("Escape");
    await terminal.waitFor(/Interrupted.*1 question waits/s);
    model.reply("Got the name.");
    await answerInInbox(box, lastRound(box), "C-s");
    await terminal.waitFor("Your answers go to the agent with your next message");
    await terminal.prompt("I have answered, continue");
    await terminal.waitFor((screen) => screen.includes("Got the name.") && !screen.includes("your next message"));
    assert.match(replies(lastRound(box))[0].text, /\[Text\] potato/);
  });

  await t.test("not if the agent has withdrawn the question", async () => {
    const { result } = await post(box, terminal);
    await terminal.waitFor(WAITING);
    const withdrawal = await terminal.turn("ask_user_more_wait", { ...h.ticketIn(result), withdraw: true });
    assert.equal((await withdrawal.result()).text, "The questions are withdrawn.");
    await terminal.waitForGone(WAITING);
    assert.deepEqual(replies(lastRound(box)), []);
  });

  await t.test("and after a compaction every answer is put back, newest first", async () => {
    model.reply("<summary>Some questions were asked.</summary>");
    await terminal.prompt("/compact");
    await terminal.waitFor("Compacted");
    model.reply("After compaction.");
    await terminal.prompt("next");
    await terminal.waitFor(/After compaction\.|The script has ended/);
    assert.match(
      JSON.stringify(model.requests.at(-1).messages),
      /put back after it was compacted.*potato.*a dark.*“Beta”/,
    );
  });
});

test("an answer goes to the conversation that asked: not after /clear, to a fork or a neighbour, but on resume", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const { model } = claude;
  const session = "11111111-2222-4333-8444-555555555555";
  const first = await claude.open([...PLUGIN, "--session-id", session], { env: ALONE });
  const { round } = await post(box, first);
  await first.waitFor(WAITING);
  await first.prompt("/clear");
  await first.waitForGone(WAITING);
  const inbox = await answerInInbox(box, round, "2", "Enter");
  await inbox.waitFor("resume its conversation");
  const fork = await claude.open([...PLUGIN, "--resume", session, "--fork-session"], { env: ALONE });
  for (const [at, terminal] of [first, fork].entries()) {
    model.reply(`Other ${at}.`);
    await terminal.prompt("anything new?");
    await terminal.waitFor(`Other ${at}.`);
    assert.deepEqual(repliesIn(model.requests.at(-1).messages, round), []);
  }
  await first.hangUp();
  model.reply("Resumed and woken.");
  await claude.open([...PLUGIN, "--resume", session], { env: ALONE, ready: "Resumed and woken." });
  assert.equal(repliesIn(model.requests.at(-1).messages, round).length, 1);
});

test("/resume in a running Claude Code delivers the answer that has waited", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const session = "11111111-2222-4333-8444-555555555555";
  const terminal = await claude.open([...PLUGIN, "--session-id", session], { env: ALONE });
  const { round } = await post(box, terminal);
  await terminal.waitFor(WAITING);
  await terminal.prompt("/clear");
  await terminal.waitForGone(WAITING);
  await (await answerInInbox(box, round, "2", "Enter")).waitFor("resume its conversation");
  claude.model.reply("Resumed and woken.");
  await terminal.prompt(`/resume ${session}`);
  await terminal.waitFor("Resumed and woken.");
  assert.equal(repliesIn(claude.model.requests.at(-1).messages, round).length, 1);
});

test("without the mod an answer goes with the next prompt, once", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box);
  const { model } = claude;
  const terminal = await claude.open(pluginWithoutMod(box), { env: ALONE });
  const { result, round } = await post(box, terminal);
  assert.match(result.text, /will not come by itself.*answer [\da-f-]+$/s);
  await (await answerInInbox(box, round, "2", "Enter")).waitFor("when you next write to it");
  await sleep(300);
  assert.equal(model.requests.length, 2);
  for (const words of ["I have answered, continue", "and again"]) {
    model.reply(`Reply to ${words}.`);
    await terminal.prompt(words);
    await terminal.waitFor(`Reply to ${words}.`);
    const [{ text }, ...more] = repliesIn(model.requests.at(-1).messages, round);
    assert.deepEqual([ANSWER.test(text), more], [true, []]);
  }
});
