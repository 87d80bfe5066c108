// Notes on the lines of a diff that git made, in the real terminal and in plain mode.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { CLI, connectAgent, draftSaved, formShown, openTerminal, sandbox, test } = require("../harness");
const { lastRound } = require("../harness/late.js");

const NOTES = / \[2\] No\n \[Note on crlf\.txt:2\] why\?\n \[Note on gone\.sql:1 \(removed\)\] keep it$/m;

/** Writes a call that shows a commit with CRLF, no final newline, a deletion, a binary file and a rename. */
function commitCall(box) {
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...words], {
      cwd: box.project,
      env: box.env,
    });
  const commit = (files) => {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(box.path(name));
      else box.write(name, content);
    }
    git("add", "-A");
    git("commit", "-m", "Change things");
  };
  git("init", "-q");
  commit({ "crlf.txt": "a\r\nb", "gone.sql": "-- a comment\n", "logo.bin": "\0a", "old name.txt": "same\n" });
  commit({ "crlf.txt": "a\r\nc", "gone.sql": null, "logo.bin": "\0b", "old name.txt": null, "new name.txt": "same\n" });
  fs.writeFileSync(box.path("change.diff"), git("show"));
  return box.write("call.json", { question: "Commit this?", type: "confirm", file: "change.diff" });
}

const open = async (box, ...words) =>
  formShown(await openTerminal(box, [...CLI, ...words], { rows: 40 }), "Commit this?");

test("notes on lines survive a crash, are in the history, and can be corrected", async (t) => {
  const box = sandbox(t);
  const agent = await connectAgent(box);
  const posted = await agent.call("ask_user_more", { ...JSON.parse(box.read(commitCall(box))), later: true });
  const [id, [, ticket]] = [lastRound(box), /"ticket": "([^"]+)"/.exec(posted.text)];
  const collect = async () => (await agent.call("ask_user_more_wait", { ticket })).text;
  const first = await open(box, "answer", id);
  await first.waitFor("4 files");
  await first.keys("C-f", "]", "Down", "Down");
  await first.type("why?");
  await first.keys("Enter", "}");
  await first.type("keep it");
  await draftSaved(box, "keep it");
  process.kill(Number(await first.info("pane_pid")), "SIGKILL");

  const second = await open(box, "answer", id);
  await second.waitFor("keep it");
  await second.keys("2", "Enter");
  await second.exitCode();
  assert.match(await collect(), NOTES);
  assert.match((await box.run([...CLI, "history"])).stdout, /crlf\.txt:2.*why\?/);

  const correction = await open(box, "history", "--reopen", id);
  await correction.keys("C-f", ">", "C-x", "C-s");
  await correction.exitCode();
  const corrected = await collect();
  assert.match(corrected, /^ \[2\] No\n \[Note on gone\.sql:1 \(removed\)\] keep it$/m);
});

test("in plain mode a command notes a line, and refuses one that is not shown", async (t) => {
  const box = sandbox(t);
  const terminal = await openTerminal(box, [...CLI, "ask", commitCall(box)], { env: { TERM: "dumb" }, rows: 60 });
  await formShown(terminal, "Commit this?");
  for (const [line, reply] of [
    ["/line 99: what?", "no such line"],
    ["/line crlf.txt:2: why?", "Kept as a note on crlf.txt:2"],
    ["/line gone.sql:1 removed: keep it", "Kept as a note on gone.sql:1 (removed)"],
    ["2", "[Q1]"],
  ]) {
    await terminal.type(line);
    await terminal.keys("Enter");
    await terminal.waitFor(reply);
  }
  assert.match(await terminal.waitFor("] keep it"), NOTES);
});
