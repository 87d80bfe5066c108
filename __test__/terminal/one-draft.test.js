// Several terminals on one round, each in a process of its own: what is on the screen is what is sent.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { CLI, STATE, draftSaved, formShown, openTerminal, sandbox, test } = require("../harness");

const CLEAN_UP = {
  question: "Also?",
  options: ["Drop old table", "Vacuum"],
  multiSelect: true,
  default: ["Drop old table"],
};

/** Posts a round, and resolves with ways to open it and to get what was sent. */
async function post(box, call) {
  const id = (await box.run([...CLI, "ask", "--no-wait", box.write("call.json", call)])).stdout.trim();
  const open = async (shown) => formShown(await openTerminal(box, [...CLI, "answer", id], { rows: 30 }), shown);
  return { id, open, sent: async () => (await box.run([...CLI, "collect", id])).stdout };
}

async function askAndKill(box, call, shown, edit, saved) {
  const terminal = await openTerminal(box, [...CLI, "ask", box.write("call.json", call)], { rows: 30 });
  await edit(await formShown(terminal, shown));
  await draftSaved(box, saved);
  process.kill(Number(await terminal.info("pane_pid")), "SIGKILL");
  await terminal.exitCode().catch(() => {});
  return formShown(await openTerminal(box, [...CLI, "ask", "call.json"], { rows: 30 }), "ctrl+l restores");
}

test("a default that was unticked stays unticked when the round is left and opened again", async (t) => {
  const round = await post(sandbox(t), CLEAN_UP);
  const first = await round.open("[x] Drop old table");
  await first.keys("Space", "C-c");
  await first.exitCode();
  await (await round.open("[ ] Drop old table")).keys("C-s");
  assert.match(await round.sent(), /^ \(none\)$/m);
});

test("a default text that was cleared stays cleared after a kill and a restore", async (t) => {
  const call = { question: "Name?", default: "potato" };
  const terminal = await askAndKill(sandbox(t), call, "potato", (form) => form.keys("C-u"), '"touched":true');
  await terminal.keys("C-l");
  await terminal.waitForGone("potato");
  await terminal.keys("C-s");
  await terminal.waitFor("(none)");
});

test("a restore that meets an edited plan keeps it, and shows the earlier one beside it", async (t) => {
  const lines = Array.from({ length: 40 }, (_, at) => `step ${at + 1}`);
  const call = { question: "The plan?", default: lines.join("\n") };
  const terminal = await askAndKill(sandbox(t), call, "step 2", (form) => form.type("early "), "early step 1");
  await terminal.keys("Down");
  await terminal.type("late ");
  await terminal.keys("C-l");
  await terminal.waitFor(/late step 2.*Also typed/s);
  await terminal.keys("C-s");
  const screen = await terminal.waitFor("[Q1]", { history: true });
  const [givenBack, result] = screen.split("[Q1]");
  assert.match(givenBack, /early step 1/);
  assert.match(result, /\+late step 2/);
  assert.doesNotMatch(result, /early/);
});

test("two terminals follow each other's edits, a deletion too", async (t) => {
  const round = await post(sandbox(t), { question: "The old table?", options: ["Keep it", "Drop it"] });
  const [one, other] = [await round.open("Keep it"), await round.open("Keep it")];
  await one.keys("1", "C-n");
  await one.type("for now");
  await other.waitFor(/● Keep it.*for now/s);
  await other.keys("2", "C-n", "C-u");
  await one.waitFor("● Drop it");
  await one.waitForGone("for now");
  await one.keys("C-s");
  assert.match(await round.sent(), /^ \[2\] Drop it$/m);
});

test("an answer that another terminal has changed is shown before it is sent", async (t) => {
  const round = await post(sandbox(t), [{ question: "Drop it?", type: "confirm" }, { question: "Why?" }]);
  const [one, other] = [await round.open("Drop it?"), await round.open("Drop it?")];
  await one.keys("2", "Enter");
  await other.waitFor("● No");
  await other.keys("1", "Enter");
  await other.type("unused");
  await one.waitFor("unused");
  await one.keys("C-s");
  await one.waitFor(/changed in another window.*Drop it\? Yes/s);
  await one.keys("C-s");
  assert.match(await round.sent(), /\[1\] Yes.*unused/s);
});

test("a form whose draft cannot be saved gives the text back when it is left", async (t) => {
  const box = sandbox(t);
  const round = await post(box, { question: "Why?" });
  fs.mkdirSync(box.path(`${STATE}/rounds/${round.id}/draft.lock`));
  const terminal = await round.open("Why?");
  await terminal.type("a whole paragraph");
  await terminal.waitFor("cannot be saved");
  await terminal.keys("C-c");
  await terminal.waitFor(/could not be saved.*a whole paragraph/s);
});
