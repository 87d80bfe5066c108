// The `notify` commands: what they are told, and when.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { startNtfy } = require("../harness/servers.js");
const { CLI, openTerminal, sandbox, test, until } = h;

const CONFIG = "~/.config/ask-user-more/config.json";
const CALL = { question: "Which database?", options: ["Postgres", "SQLite"] };
const ORIGIN = "https://desk.example.com";

/** Stores these settings with a command that records its variables, and returns a function that lists its runs. */
function recordNotices(box, settings) {
  const fields = ["EVENT", "ID", "TITLE", "MESSAGE", "OPTIONS", "LINK", "STATUS"];
  const command = `echo "${fields.map((name) => `$ASK_NOTIFY_${name}`).join("|")}" >> ~/notices`;
  box.write(CONFIG, { notify: [command], ...settings });
  const read = (line) => Object.fromEntries(line.split("|").map((value, at) => [fields[at].toLowerCase(), value]));
  return () => (box.read("~/notices") ?? "").split("\n").slice(0, -1).map(read);
}

async function ask(box, call = CALL) {
  const terminal = await openTerminal(box, [...CLI, "ask", box.write("call.json", call)]);
  await terminal.waitFor(call.options[0]);
  return terminal;
}

test("a command gets the id, the options and the link, and is told once when the round closes", async (t) => {
  const box = sandbox(t);
  const notices = recordNotices(box, { publicOrigin: ORIGIN });
  const inbox = await openTerminal(box, [...CLI, "answer", "--watch"]);
  await inbox.waitFor("Waiting for questions");
  const terminal = await ask(box);
  const [id] = fs.readdirSync(box.path(`${h.STATE}/rounds`));
  // The inbox would send its own by now, if it did not know of the agent's.
  await sleep(1500);
  await terminal.keys("2", "Enter");
  await terminal.exitCode();
  await inbox.waitFor("delivered");
  await until("the closing notice", () => notices().length > 1);
  const about = { id, message: CALL.question, options: "Postgres / SQLite", link: `${ORIGIN}/inbox/round/${id}/` };
  assert.deepEqual(notices(), [
    { event: "question.waiting", title: "Question in project", status: "", ...about },
    { event: "question.closed", title: "Answered in project", status: "answered", ...about },
  ]);
});

test("a running inbox closes the notice of an agent that was killed", async (t) => {
  const box = sandbox(t);
  const notices = recordNotices(box);
  const inbox = await openTerminal(box, [...CLI, "answer", "--watch"]);
  await inbox.waitFor("Waiting for questions");
  const agent = box.spawn([...CLI, "ask", box.write("call.json", CALL)]);
  await inbox.waitFor("Postgres");
  assert.equal((await until("the notice", () => notices()[0])).link, "");
  agent.child.kill("SIGKILL");
  assert.equal((await until("the closing notice", () => notices()[1])).status, "abandoned");
});

test("notifyAfterSeconds holds the commands back, and a round that is answered in time has no notice", async (t) => {
  const box = sandbox(t);
  const notices = recordNotices(box, { notifyAfterSeconds: 3600 });
  const answered = await ask(box);
  await answered.keys("1", "Enter");
  await answered.exitCode();

  recordNotices(box, { notifyAfterSeconds: 1.5 });
  const asked = Date.now();
  await ask(box, { ...CALL, question: "Left alone?" });
  await until("the notice", () => notices().length);
  assert.ok(Date.now() - asked >= 1500);
  assert.deepEqual(
    notices().map(({ event, message }) => [event, message]),
    [["question.waiting", "Left alone?"]],
  );
});

test("the manual's recipe publishes to a real ntfy, and takes the notice back", async (t) => {
  const box = sandbox(t);
  const ntfy = await startNtfy(box);
  const manual = fs.readFileSync(path.join(h.ROOT, "docs/phone.md"), "utf8");
  const recipe = /^```sh ntfy\n(.*?)^```$/ms.exec(manual)[1].replace(/^topic=.*$/m, `topic=${ntfy.origin}/mine`);
  const settings = JSON.parse(/^```json settings\n(.*"notify".*)$/m.exec(manual)[1]);
  box.write("~/.config/ask-user-more/ntfy.sh", recipe);
  box.write(CONFIG, { ...settings, notifyAfterSeconds: 0, publicOrigin: ORIGIN });
  box.link("curl");
  const cwd = path.dirname(box.write("~/café 日本/notes", "private"));

  const call = { question: '@notes "or" $(touch ran)?', options: ["Größe", "-d x"] };
  const terminal = await openTerminal(box, [...CLI, "ask", box.write("call.json", call)], { cwd });
  const {
    title,
    message,
    click,
    sequence_id: id,
  } = await until("the notice", async () => (await ntfy.events("mine"))[0]);
  assert.deepEqual([title, message], ["Question in café 日本", `${call.question}\nGröße / -d x`]);
  assert.equal(click, `${ORIGIN}/inbox/round/${id}/`);
  await terminal.waitFor("Größe");
  await terminal.keys("1", "Enter");
  const isWithdrawn = ({ event, sequence_id }) => event === "message_delete" && sequence_id === id;
  await until("the notice to be taken back", async () => (await ntfy.events("mine")).some(isWithdrawn));
  assert.deepEqual(fs.readdirSync(cwd), ["notes"]);
});
