// `ask-user-more history`.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const h = require("../harness");
const { CLI, sandbox, test } = h;

const history = async (box, ...words) => (await box.run([...CLI, "history", ...words])).stdout;

/** Asks in a terminal and presses these keys, and resolves with that terminal. */
async function ask(box, call, keys, cwd) {
  const terminal = await h.openTerminal(box, [...CLI, "ask", box.write("~/call.json", call)], { cwd });
  await terminal.waitFor(call.question);
  await terminal.keys(...keys);
  return terminal;
}

test("it lists what was sent in this project, newest first, and finds it by its words", async (t) => {
  const box = sandbox(t);
  assert.match(await history(box), /^No answers have been sent in ~\/project\. With --all/);
  const other = path.dirname(box.write("~/other/file", ""));
  const database = { question: "Which database?", options: ["Postgres", "SQLite"] };
  await (await ask(box, database, ["Down", "Space", "no server", "C-s"])).exitCode();
  await (await ask(box, { question: "Its name?" }, ["potato", "C-s"])).exitCode();
  await (await ask(box, { question: "Elsewhere?" }, ["far", "C-s"], other)).exitCode();
  const unsent = await ask(box, { question: "Unsent?" }, ["private"]);
  await h.draftSaved(box, "private");
  await unsent.keys("C-c", "C-c");
  await unsent.exitCode();

  const entry = (heading, items) => `## ${heading}\n\n~/project · the command line · TIME · \`ID\`\n\n${items}\n`;
  const general = (text) => text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME").replace(/`[\w-]+`/g, "`ID`");
  const [name, choice] = [
    entry("Its name?", "- Its name? potato"),
    entry("Which database?", "- Which database? SQLite\n  Note: no server"),
  ];
  assert.equal(general(await history(box)), `${name}\n${choice}`);
  assert.equal(general(await history(box, "SERVER", "sqlite")), choice);
  assert.match(await history(box, "far"), /^No sent answer holds those words/);
  assert.match(await history(box, "far", "--all"), /~\/other.*- Elsewhere\? far/s);
  assert.equal(await history(box, "private", "--all", "--json"), "[]\n");

  const [{ id, sentAt, answers, ...rest }] = JSON.parse(await history(box, "--json", "database"));
  assert.deepEqual(rest, {
    project: box.project,
    host: "the command line",
    title: "",
    delivered: true,
    corrects: null,
    correctedBy: null,
    status: "answered",
  });
  assert.deepEqual([answers[0].selected[0].label, answers[0].note], ["SQLite", "no server"]);
  assert.ok(Math.abs(Date.parse(sentAt) - Date.now()) < 3_600_000, sentAt);
  assert.equal(general(await history(box, id)), choice);
});

test("a round that the first release stored is in it, and a damaged one hides no other", async (t) => {
  const box = sandbox(t);
  fs.cpSync(path.join(h.ROOT, "__test__/fixtures/state-1"), box.path(h.STATE), { recursive: true });
  box.write(`${h.STATE}/rounds/1a2c5e00001-0000-00000000/round.json`, "{");
  assert.match(
    await history(box, "--all"),
    /not delivered yet.*\n\n- Which\? B\n {2}Note: why.*- Name\? potato\n- Note: all/s,
  );
});
