// The latest answer reaches the real Claude Code once, and only the conversation that asked.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { answerInInbox, correctInInbox, gate, isDelivered, lastRound, repliesIn } = require("../harness/late.js");
const { ALONE, BETA, CHOICE, PLUGIN, TOOL, pluginWithoutMod } = require("./support.js");

const { CLI, formShown, sandbox, setUpClaude, test, toolCall } = h;

const POSTED = { ...CHOICE, wait: false };
const WAITING = "1 question waits for you · /questions";
const FORM = "ctrl+p keys";
const SESSION = "11111111-2222-4333-8444-555555555555";

async function start(t, { plugin = () => PLUGIN, env, ...options } = {}) {
  const box = sandbox(t);
  const claude = await setUpClaude(box, options);
  const args = plugin(box);
  const open = (more, rest) => claude.open([...args, ...more], { env: { ...ALONE, ...env }, ...rest });
  const { model } = claude;
  /** Sends a prompt, and resolves with the messages of the request that it leads to. */
  async function ask(terminal, words) {
    model.reply(`Reply to ${words}.`);
    await terminal.prompt(words);
    await terminal.waitFor(`Reply to ${words}.`);
    return model.requests.at(-1).messages;
  }
  return { ask, box, model, open, terminal: await open(["--session-id", SESSION]) };
}

const resultOf = async (terminal, name, input) => (await terminal.turn(name, input)).result();
/** How often the model can read that the person picked Beta. */
const betasIn = (messages) => JSON.stringify(messages).match(/\[2\] “?Beta/g)?.length ?? 0;

async function kill(terminal) {
  process.kill(Number(await terminal.info("pane_pid")), "SIGKILL");
  await terminal.hangUp();
}

test("a fork can neither fetch nor withdraw the round whose ticket is in its transcript", async (t) => {
  const { box, model, open, terminal } = await start(t);
  const ticket = h.ticketIn(await resultOf(terminal, "ask_user_more", POSTED));
  const round = lastRound(box);
  await h.until("the transcript", () => transcriptOf(box).includes("End of"));
  await terminal.hangUp();
  const fork = await open(["--resume", SESSION, "--fork-session"]);
  const refusal = /not given to this conversation/;
  assert.match((await resultOf(fork, "ask_user_more_wait", { ticket: round, withdraw: true })).text, refusal);
  await answerInInbox(box, round, "2", "Enter");
  assert.match((await resultOf(fork, "ask_user_more_wait", ticket)).text, refusal);
  model.reply("Resumed and woken.");
  await open(["--resume", SESSION], { ready: "Resumed and woken." });
  assert.equal(repliesIn(model.requests.at(-1).messages, round).length, 1);
});

function transcriptOf(box) {
  const projects = box.path("~/.claude/projects");
  const name = fs.readdirSync(projects, { recursive: true }).find((file) => file.endsWith(`${SESSION}.jsonl`));
  return name ? box.read(`${projects}/${name}`) : "";
}

test("an answer that is corrected while Claude writes reaches it only as corrected", async (t) => {
  const { box, model, terminal } = await start(t);
  const isCorrected = gate();
  model.reply(toolCall("ask_user_more", POSTED), () => isCorrected.then(() => "Wrote it."), "Got it.");
  await terminal.prompt("busy");
  await terminal.waitFor(WAITING);
  const round = lastRound(box);
  await answerInInbox(box, round, "2", "Enter");
  await correctInInbox(box, round, "1", "Enter");
  isCorrected.open();
  await terminal.waitFor("Got it.");
  const { messages } = model.requests.at(-1);
  assert.equal(betasIn(messages), 0);
  assert.equal(repliesIn(messages, lastRound(box)).length, 1);
  assert.doesNotMatch(JSON.stringify(messages), /\[Correction\] This/);
});

test("a rewind withdraws the round whose call it removes, keeps its draft, and spares an earlier one", async (t) => {
  const { ask, box, model, terminal } = await start(t);
  await resultOf(terminal, "ask_user_more", POSTED);
  const kept = lastRound(box);
  const { text } = await resultOf(terminal, "ask_user_more", { question: "Name?", wait: false });
  assert.ok(text.endsWith(`do not ask these again:\n“Which one?” (${kept})`), text);
  const removed = lastRound(box);
  const form = await h.openTerminal(box, [...CLI, "answer", removed]);
  await form.waitFor(FORM);
  await form.type("half a name");
  await h.draftSaved(box, "half a name");

  await terminal.prompt("/rewind");
  await terminal.waitFor(/Rewind.*turn2/s);
  await terminal.keys("Up");
  await terminal.waitFor(/❯ turn2[^❯]*\(current\)/);
  await terminal.keys("Enter");
  await terminal.waitFor("Restore conversation");
  await terminal.keys("Enter");
  await form.waitFor(/rewound.*half a name/s);
  await terminal.waitFor(WAITING);
  await terminal.keys("C-u");
  model.reply("Woken.");
  await answerInInbox(box, kept, "2", "Enter");
  await terminal.waitFor("Woken.");
  const messages = await ask(terminal, "more");
  assert.deepEqual([repliesIn(messages, kept).length, repliesIn(messages, removed).length], [1, 0]);
});

test("a subagent is told that its late answer goes to the main agent, which is told whose it is", async (t) => {
  const { box, model, terminal } = await start(t);
  const call = toolCall("ask_user_more", POSTED);
  const task = { description: "pick a name", prompt: "Find a name.", subagent_type: "general-purpose" };
  // The subagent runs beside the main agent, so their requests come in any order.
  const subagent = [call, "Reported."];
  const main = ["Delegated.", "Heard back."];
  const reply = (body) => (JSON.stringify(body.messages[0]).includes(task.prompt) ? subagent : main).shift();
  model.reply(toolCall("Agent", task), reply, reply, reply, reply);
  await terminal.prompt("delegate");
  const { text } = await model.result(call);
  assert.match(text, /You are a subagent.*goes to the main agent/);
  assert.doesNotMatch(text, /will come by itself/);
  await terminal.waitFor("Heard back.");
  model.reply("Woken.");
  await answerInInbox(box, lastRound(box), "2", "Enter");
  await terminal.waitFor("Woken.");
  const last = JSON.stringify(model.requests.at(-1).messages);
  assert.match(last, /Your subagent with the task “pick a name” asked it.*\[2\] “Beta”/);
  assert.doesNotMatch(last, /your own form/);
});

for (const [kind, call] of [
  ["a posted form", POSTED],
  ["a form that it waits for", CHOICE],
]) {
  test(`killed as it takes the answer to ${kind}, Claude Code has that once when it is resumed`, async (t) => {
    const { ask, box, model, open, terminal } = await start(t);
    const { result } = await terminal.turn("ask_user_more", call);
    await (call.wait === false ? result() : formShown(terminal, FORM));
    const round = lastRound(box);
    await h.until("the call in the transcript", () => transcriptOf(box).includes("Which one?"));
    const pid = Number(await terminal.info("pane_pid"));
    // The model is asked before the transcript is written, so this is the worst moment.
    const isKilled = gate();
    model.forget();
    model.reply(() => {
      process.kill(pid, "SIGKILL");
      isKilled.open();
      return "Never seen.";
    });
    await answerInInbox(box, round, "2", "Enter");
    await isKilled;
    await terminal.hangUp();
    const resumed = await open(["--resume", SESSION], { ready: "❯" });
    await h.until("the delivery", () => isDelivered(box, round));
    assert.equal(betasIn(await ask(resumed, "more")), 1);
  });
}

test("without the mod, an answer that went with a prompt is not read again by its ticket", async (t) => {
  const env = { ASK_USER_MORE_WAIT_SECONDS: "1" };
  const { ask, box, model, terminal } = await start(t, { plugin: pluginWithoutMod, env });
  const inbox = await h.openTerminal(box, [...CLI, "answer", "--watch"]);
  await inbox.waitFor("Waiting for questions");
  const ticket = h.ticketIn(await resultOf(terminal, "ask_user_more", CHOICE));
  await answerInInbox(box, lastRound(box), "2", "Enter");
  assert.equal(betasIn(await ask(terminal, "answered")), 1);
  assert.match((await resultOf(terminal, "ask_user_more_wait", ticket)).text, /as a message/);
  assert.equal(betasIn(model.requests.at(-1).messages), 1);
});

test("without the mod, the person is told to resume a conversation that has been cleared", async (t) => {
  const { box, terminal } = await start(t, { plugin: pluginWithoutMod });
  await resultOf(terminal, "ask_user_more", POSTED);
  await terminal.prompt("/clear");
  await terminal.waitForGone("End of");
  const inbox = await answerInInbox(box, lastRound(box), "2", "Enter");
  assert.doesNotMatch(await inbox.waitFor("resume its conversation"), /write to it/);
});

test("where the delivery cannot be recorded, a restarted server does not repeat it", async (t) => {
  const { ask, box, open, terminal } = await start(t, { plugin: pluginWithoutMod });
  await resultOf(terminal, "ask_user_more", POSTED);
  const round = lastRound(box);
  await answerInInbox(box, round, "2", "Enter");
  // Permissions would not stop the superuser. This fails each change as a folder that is read-only does.
  const lock = box.path(`${h.STATE}/rounds/${round}/state.lock`);
  fs.rmSync(lock);
  fs.mkdirSync(lock);
  const mail = h.stateFiles(box).find((file) => file.endsWith(`.${round}`));
  assert.equal(betasIn(await ask(terminal, "first")), 1);
  await h.until("the transcript", () => transcriptOf(box).includes("Reply to first."));
  await kill(terminal);
  box.write(mail, "");
  const resumed = await open(["--resume", SESSION]);
  for (const words of ["second", "third"]) assert.equal(betasIn(await ask(resumed, words)), 1);
});

test("an answer waits for its tool behind a permission prompt, however long that takes", async (t) => {
  const { box, model, terminal } = await start(t, { settings: { permissions: { ask: [TOOL] } } });
  const { result } = await terminal.turn("ask_user_more", CHOICE);
  await (await formShown(terminal, FORM)).keys("2", "C-s");
  await terminal.waitFor("Do you want to proceed?");
  // Longer than anything is kept for a step that should follow at once.
  await sleep(31_000);
  await terminal.keys("Enter");
  assert.equal((await result()).text, BETA);
  await h.until("the delivery", () => isDelivered(box, lastRound(box)));
  assert.equal(betasIn(model.requests.at(-1).messages), 1);
});

test("/questions offers the conversation's sent answers, and a correction names both values", async (t) => {
  const { box, model, terminal } = await start(t);
  const { result } = await terminal.turn("ask_user_more", CHOICE);
  await (await formShown(terminal, FORM)).keys("2", "Enter");
  await result();
  const correct = async (command) => {
    await terminal.prompt(command);
    await (await formShown(terminal, /Which answer do you want to change\?.*Which one\?.*Beta/s)).keys("1", "Enter");
    await formShown(terminal, /Alpha.*Beta/s);
  };
  await correct("/questions");
  await terminal.keys("C-t");
  await terminal.waitForGone(FORM);
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "0\n");
  model.reply("Corrected.");
  await correct("/questions beta");
  await terminal.keys("1", "Enter");
  await terminal.waitFor("Corrected.");
  const [{ text }] = repliesIn(model.requests.at(-1).messages, lastRound(box));
  assert.match(text, /\[Correction\].* Changed: Q1 from “Beta” to “Alpha”\.\n/);
});
