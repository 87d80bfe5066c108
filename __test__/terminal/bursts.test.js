// Input that arrives together, or in pieces: pastes that the terminal does not mark, and keys on a slow link.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, formShown, openTerminal, sandbox, test } = require("../harness");
const { setUpForms } = require("../harness/pi-forms.js");

const DROP = { question: "Drop the table?", options: ["Yes, drop it", "No, keep it"] };
const SURE = { question: "Are you sure?", type: "confirm" };
const TWO = { questions: [{ question: "What went wrong?" }, DROP] };
const TRACE = "Error: boom\n\n\nat main.js";
const TRACE_SAID = "[Q1] What went wrong?\n [Text]\n | Error: boom\n |\n |\n | at main.js";
/** Longer than the gap between two pieces of a paste. */
const PAUSE_MS = 600;

async function inTerminal(t, call, env, ready) {
  const box = sandbox(t);
  const command = ["sh", "-c", 'exec "$@" > result', "sh", ...CLI, "ask", box.write("call.json", call)];
  const terminal = await openTerminal(box, command, { env });
  await terminal.waitFor(ready);
  return { terminal, result: () => terminal.exitCode().then(() => box.read("result").trimEnd()) };
}

const SURFACES = {
  "the form": (t, call) => inTerminal(t, call, {}, "ctrl+p keys"),
  "plain mode": (t, call) => inTerminal(t, call, { ASK_USER_MORE_PLAIN: "1" }, /^>$/m),
  "pi's form": async (t, call) => {
    const { ask, open } = await setUpForms(t);
    const terminal = await open();
    return { terminal, result: await ask(terminal, call) };
  },
};

/** Gives the form time to do the wrong thing, and checks that it still shows this. */
async function stillShows(terminal, text) {
  await terminal.waitFor(text);
  await terminal.allRead();
  await sleep(PAUSE_MS);
  assert.ok((await terminal.screen()).includes(text), await terminal.screen());
  assert.equal(await terminal.info("pane_dead"), "0");
}

for (const [surface, open] of Object.entries(SURFACES)) {
  const isPlain = surface === "plain mode";

  test(`in ${surface} an unmarked paste is text, and neither picks nor goes on`, async (t) => {
    const { terminal, result } = await open(t, TWO);
    await terminal.paste(TRACE, { bracketed: false });
    await stillShows(terminal, "at main.js");
    await terminal.type(isPlain ? "\r2\r1\r" : "\r2");
    if (!isPlain) await terminal.keys("C-s");
    assert.equal((await result()).replace(/ +$/gm, ""), `${TRACE_SAID}\n[Q2] Drop the table?\n [2] No, keep it`);
  });

  test(`in ${surface} 100 KB pasted unmarked arrive whole`, async (t) => {
    const lines = Array.from({ length: 4000 }, (_, at) => `${at}\tat main.js 日本語 😀`);
    const { terminal, result } = await open(t, DROP);
    await terminal.paste(lines.join("\n"), { bracketed: false });
    await stillShows(terminal, "3999");
    await terminal.keys("Enter");
    assert.deepEqual(
      (await result()).split("\n").slice(2),
      lines.map((line) => ` | ${line}`),
    );
  });

  test(`in ${surface} a word that arrives with its Enter waits for the next one`, async (t) => {
    const { terminal, result } = await open(t, SURE);
    await terminal.raw("no\r");
    await stillShows(terminal, " no");
    await terminal.keys("Enter");
    assert.equal(await result(), "[Q1] Are you sure?\n [2] No");
  });

  test(`in ${surface} a digit that arrives with its Enter answers`, async (t) => {
    const { terminal, result } = await open(t, SURE);
    await terminal.raw("2\r");
    assert.equal(await result(), "[Q1] Are you sure?\n [2] No");
  });

  if (isPlain) continue;

  test(`in ${surface} four digits that arrive together stay at their question`, async (t) => {
    const questions = [1, 2, 3, 4].map((number) => ({ question: `Part ${number}?`, options: ["A", "B", "C"] }));
    const { terminal, result } = await open(t, { questions });
    await terminal.raw("2132");
    await stillShows(terminal, "2132");
    assert.match(await terminal.screen(), /Part 1\?/);
    await terminal.keys("BSpace", "BSpace", "BSpace", "Enter");
    await terminal.type("1\r3\r2\r\r");
    assert.deepEqual((await result()).match(/(?<= \[)\d/g), [..."2132"]);
  });

  test(`in ${surface} an arrow whose bytes come 40 ms apart is an arrow, and Esc alone is Esc`, async (t) => {
    const { terminal, result } = await open(t, DROP);
    await terminal.keys("Space");
    await terminal.waitFor("● Yes");
    const send = (hex) => ["send-keys", "-t", terminal.id, "-H", hex];
    const gap = [";", "run-shell", "-d", "0.04", ";"];
    await terminal.tmux(...send("1b"), ...gap, ...send("5b"), ...gap, ...send("42"));
    await terminal.waitFor(/❯ 2/);
    await terminal.keys("Escape");
    await terminal.waitFor("Cancel without answering?");
    await terminal.keys("Enter", "Enter");
    assert.equal(await result(), "[Q1] Drop the table?\n [2] No, keep it");
  });
}

test("in pi's dialogs an unmarked paste picks nothing", async (t) => {
  const { model, open, turn } = await setUpForms(t, { askUserMore: { enabled: true, plain: true } });
  const terminal = await open();
  const call = model.call("ask_user_more", DROP);
  await turn(terminal);
  await formShown(terminal, "Press Enter on an empty line");
  await terminal.keys("Enter");
  await terminal.waitFor("No, keep it");
  await terminal.paste(`\n${TRACE}\n`, { bracketed: false });
  await stillShows(terminal, "No, keep it");
  await terminal.keys("Down", "Enter");
  assert.equal((await model.result(call)).text, "[Q1] Drop the table?\n [2] No, keep it");
});

test("in a shell like Emacs's, a line that comes with its Enter is taken, and is not shown a second time", async (t) => {
  const box = sandbox(t);
  const script = 'stty -echo; exec "$@" > result';
  const call = box.write("call.json", { questions: [{ question: "What went wrong?" }] });
  const terminal = await openTerminal(box, ["sh", "-c", script, "sh", ...CLI, "ask", call], { env: { TERM: "dumb" } });
  await terminal.waitFor(/^>$/m);
  await terminal.raw("the disk was full\n");
  assert.equal(await terminal.exitCode(), 0);
  assert.match(box.read("result"), /\[Text\] the disk was full/);
  assert.doesNotMatch(terminal.output(), /disk/);
});
