// The terminal form as a person meets it, through `ask` and `demo` in a real terminal.

const assert = require("node:assert/strict");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, GUARD_MS, ROOT, openTerminal, sandbox, test, until } = require("../harness/index.js");
const { SECRETS, startOptionsApi } = require("../harness/options-api.js");

const example = (name) => require(path.join(ROOT, "examples", `${name}.json`));
const DATABASE = example("choice").questions[0];
const SETTINGS = "~/.config/ask-user-more/config.json";

/** Asks below a line that plays the agent's message. `said()` resolves with the result's lines but the questions. */
async function ask(box, call, { ready = "ctrl+p keys", ...options } = {}) {
  const script = 'seq 20; echo "The message of the agent."; exec "$@" > result';
  const command = ["sh", "-c", script, "sh", ...CLI, "ask", box.write("call.json", call)];
  const terminal = await openTerminal(box, command, options);
  await terminal.waitFor(ready);
  terminal.said = async (code = 0) => {
    assert.equal(await terminal.exitCode(), code);
    const lines = box.read("result").trimEnd().split("\n");
    return lines.filter((line) => !/^\[(Q|Warning)/.test(line)).map((line) => line.trim());
  };
  return terminal;
}

const EXAMPLES = {
  choice: {
    keys: "Space o k Enter 1 4 C-s",
    lines: ["/note ok", "1", "1 4", "1"],
    said: ["[1] SQLite | [Note] ok", "[1] Auth | [4] Public API"],
  },
  confirm: { keys: "2 Enter", lines: ["no"], said: ["[2] No"], code: 1 },
  text: { keys: "Enter", lines: [""], said: ["[Text] potato"] },
  textarea: { keys: "a Enter b C-s", lines: ["a", "b", "."], said: ["[Text]", "| a", "| b"] },
  number: { keys: "1 2 Enter BSpace Enter", lines: ["12", "1"], said: ["[Text] 1"] },
  date: {
    keys: "2 0 2 7 - 0 2 - 2 8 Down Right Enter",
    lines: ["2027-02-31", "2027-03-01"],
    said: ["[Text] 2027-03-01"],
  },
  tree: { keys: "Left Down Down Down Enter", lines: ["cluster"], said: ["[6] Server > Redis > Cluster"] },
  "follow-up": { keys: "Enter Enter Enter", lines: ["1", "", "1"], said: ["[1] Yes", "[Text] 30"] },
};

for (const [name, { keys, lines, said, code }] of Object.entries(EXAMPLES)) {
  test(`the ${name} example is answered by keys`, async (t) => {
    const terminal = await ask(sandbox(t), example(name));
    await terminal.keys(...keys.split(" "));
    assert.deepEqual(await terminal.said(code), said);
  });

  test(`the ${name} example is answered by lines on a dumb terminal, which gets no escape`, async (t) => {
    const terminal = await ask(sandbox(t), example(name), { env: { TERM: "dumb" }, ready: /^>$/m });
    await terminal.type(lines.map((line) => `${line}\r`).join(""));
    assert.deepEqual(await terminal.said(code), said);
    assert.ok(!terminal.output().includes("\x1b"));
  });
}

test("the demo is accepted as recommended in two keys, and leaves only its result", async (t) => {
  const terminal = await openTerminal(sandbox(t), [...CLI, "demo"]);
  await terminal.waitFor("journal_mode");
  await terminal.keys("C-r", "Enter");
  assert.equal(await terminal.exitCode(), 0);
  const screen = await terminal.screen({ history: true });
  assert.match(screen, /^\[Q1\] Which database.*\n \[1\] SQLite\n/);
  assert.doesNotMatch(screen, /ctrl\+p/);
});

test("the demo runs to its end with a digit and Enter for each question", async (t) => {
  const terminal = await openTerminal(sandbox(t), [...CLI, "demo"]);
  await terminal.waitFor("journal_mode");
  await terminal.type("2\r1 3\r1\r2099-03-01\r");
  await terminal.waitFor("❯ Send");
  await terminal.keys("Enter");
  assert.equal(await terminal.exitCode(), 0);
  assert.deepEqual((await terminal.screen({ history: true })).match(/^ \[.*/gm), [
    " [2] PostgreSQL",
    " [1] Auth | [3] Admin pages",
    " [1] Yes",
    " [Text] 2099-03-01",
  ]);
});

test("a sentence that starts with a digit is the person's own answer", async (t) => {
  const terminal = await ask(sandbox(t), DATABASE);
  await terminal.type("2 replicas is enough\r");
  assert.deepEqual(await terminal.said(), ["[Text] 2 replicas is enough"]);
});

test("Esc keeps the text, and cancelling gives the reason and none of the draft", async (t) => {
  const box = sandbox(t);
  const terminal = await ask(box, DATABASE);
  await terminal.type("my draft");
  await terminal.keys("Escape");
  await terminal.waitFor("esc cancel");
  await terminal.keys("Escape");
  await terminal.waitFor("Cancel without answering?");
  await terminal.type("wrong question\r");
  assert.equal(await terminal.exitCode(), 1);
  assert.match(box.read("result"), /^The form was cancelled.*\n\[Reason\] wrong question\n$/);
});

test("through resizes the form is drawn once, fits, and leaves the agent's message", async (t) => {
  const options = Array.from(
    { length: 30 },
    (_, at) => `Region ${at + 1} 日本語 with a label that is long enough to wrap`,
  );
  const terminal = await ask(sandbox(t), { question: "Where to?", options }, { cols: 100, rows: 40 });
  await terminal.type("27");
  await terminal.waitFor("1 of 30");
  for (const [cols, rows] of [
    [50, 40],
    [120, 30],
    [40, 10],
    [80, 24],
  ]) {
    await terminal.resize(cols, rows);
    const isWhole = (screen) => screen.includes(`\n ${"─".repeat(cols - 2)}\n`) && screen.endsWith("ctrl+p keys");
    const screen = await terminal.waitFor(isWhole, { history: true });
    assert.equal(screen.match(/Where to\?/g).length, 1, screen);
    assert.match(screen, /\n20\nThe message of the agent\.\n ─+\n Where to.*❯ ○ Region 27/s);
  }
  await terminal.keys("Enter");
  assert.deepEqual(await terminal.said(), [`[27] ${options[26]}`]);
});

test("collapsing leaves one line, and the form comes back as it was", async (t) => {
  const terminal = await ask(sandbox(t), DATABASE);
  await terminal.keys("x", "C-t");
  await terminal.waitFor(/\nThe message of the agent\.\n ─ ctrl\+t to answer: Which database[^\n]*$/);
  await terminal.keys("C-t", "Enter");
  assert.deepEqual(await terminal.said(), ["[Text] x"]);
});

for (const [mode, env, ready] of [
  ["the form", {}, "ctrl+p keys"],
  ["plain mode", { ASK_USER_MORE_PLAIN: "1" }, /^>$/m],
]) {
  test(`in ${mode} a large paste arrives whole, and none of it is a key`, async (t) => {
    const lines = Array.from({ length: 5000 }, (_, at) => `${at} 👨‍👩‍👧 日本語`);
    const terminal = await ask(sandbox(t), DATABASE, { env, ready });
    await terminal.paste(`\x1b[31m${lines.join("\n")}`);
    await terminal.keys("Enter");
    assert.deepEqual(await terminal.said(), ["[Text]", ...lines.map((line) => `| ${line}`)]);
  });

  test(`what was typed before ${mode} was drawn answers nothing, and stays on show`, async (t) => {
    const box = sandbox(t);
    const script = 'until [ -e go ]; do sleep 0.05; done; exec "$@"';
    const command = ["sh", "-c", script, "sh", ...CLI, "ask", box.write("call.json", DATABASE)];
    const terminal = await openTerminal(box, command, { env });
    await terminal.type("1\r1");
    await terminal.waitFor("1\n1");
    box.write("go", "");
    await terminal.waitFor(ready);
    await sleep(GUARD_MS);
    await terminal.type("2\r");
    await terminal.waitFor(/before the form was ready:\n1\n1\n\[Q1.*\n \[2\]/);
  });
}

test("Shift+Enter starts a line in each terminal's spelling, and the real cursor is at the caret", async (t) => {
  const terminal = await ask(sandbox(t), { question: "Notes?" });
  await terminal.keys("a", "S-Enter");
  await terminal.raw("b\x1b[13;2uc\x1b[27;2;13~d\x1bOM日本");
  const row = (await terminal.waitFor("日本")).split("\n").findIndex((line) => line.includes("日本"));
  const cursor = async () => (await terminal.info("cursor_flag},#{cursor_x},#{cursor_y")) === `1,7,${row}`;
  await until("the cursor to be at the caret", cursor);
  await terminal.keys("Enter");
  assert.deepEqual(await terminal.said(), ["[Text]", "| a", "| b", "| c", "| d", "| 日本"]);
});

test("the external editor gets the text and the terminal, and the form takes both back", async (t) => {
  const box = sandbox(t);
  const editor = box.script("an editor", 'printf "editing %s> " "$(cat "$2")"; read -r line; echo "$1 $line" > "$2"');
  const terminal = await ask(box, DATABASE, { env: { VISUAL: `'${editor}' now`, EDITOR: "false" } });
  await terminal.keys("o", "l", "d", "C-g");
  assert.doesNotMatch(await terminal.waitFor("editing old>"), /ctrl\+p/);
  await terminal.type("new\r");
  await terminal.waitFor("● now new");
  await terminal.keys("Enter");
  assert.deepEqual(await terminal.said(), ["[Text] now new"]);
});

test("an editor that fails says so and loses nothing", async (t) => {
  const terminal = await ask(sandbox(t), DATABASE, { env: { EDITOR: "no-such-editor" } });
  await terminal.keys("o", "k", "C-g");
  await terminal.waitFor("Could not edit with no-such-editor");
  await terminal.keys("Enter");
  assert.deepEqual(await terminal.said(), ["[Text] ok"]);
});

test("Ctrl+C in the external editor ends only the editor", async (t) => {
  const box = sandbox(t);
  const terminal = await ask(box, DATABASE, { env: { VISUAL: box.script("slow", "echo editing; read -r line") } });
  await terminal.keys("o", "l", "d", "C-g");
  await terminal.waitFor("editing");
  await terminal.keys("C-c");
  await terminal.waitFor("Could not edit");
  await terminal.keys("Enter");
  assert.deepEqual(await terminal.said(), ["[Text] old"]);
});

test("@ completes the project's files, without the ignored ones", async (t) => {
  const box = sandbox(t);
  for (const name of ["src/server.js", "dist/server.js"]) box.write(name, "");
  box.write(".gitignore", "dist\n");
  const terminal = await ask(box, { question: "Which file?" });
  await terminal.type("see @serv");
  assert.doesNotMatch(await terminal.waitFor("@src/server.js"), /dist/);
  await terminal.keys("Tab", "!", "Enter");
  assert.deepEqual(await terminal.said(), ["[Text] see @src/server.js !"]);
});

test("keys are rebound as the manual's example says", async (t) => {
  const box = sandbox(t);
  box.write(SETTINGS, /```json settings\n(.*)\n```/.exec(box.read(path.join(ROOT, "docs/keys.md")))[1]);
  const terminal = await ask(box, DATABASE);
  await terminal.keys("j", "j", "k", "Enter");
  assert.deepEqual(await terminal.said(), ["[2] PostgreSQL"]);
});

test("under Zellij the hints name no key that it keeps, and the help runs those actions", async (t) => {
  const terminal = await ask(sandbox(t), DATABASE, { env: { ZELLIJ: "0" }, ready: "f1 keys", cols: 160 });
  await terminal.type("mine");
  assert.doesNotMatch(await terminal.waitFor("mine"), /ctrl\+[gnopst]/);
  await terminal.keys("F1");
  await terminal.waitFor(/❯.*Send the answers/);
  await terminal.keys("Enter");
  assert.deepEqual(await terminal.said(), ["[Text] mine"]);
});

test("remote options wait for consent, then page, search and retry", async (t) => {
  const api = await startOptionsApi(t);
  const terminal = await ask(sandbox(t), { question: "Which project?", source: api.source() }, { rows: 30 });
  assert.match(await terminal.screen(), /GET http:\/\/127\.0\.0\.1:\d+\/api\/projects.*Authorization.*session.*❯ No/s);
  assert.equal(api.requests.length, 0);

  api.intercept((_request, response) => response.writeHead(500).end());
  await terminal.keys("Down", "Enter");
  await terminal.waitFor("Retry. The server answered 500");
  api.intercept((_request, _response, proceed) => proceed());
  await terminal.keys("Enter");
  await terminal.waitFor("2 of 5");
  await terminal.keys("End");
  await terminal.waitFor("4 of 5");
  await terminal.type("报表");
  await terminal.waitFor("1 of 1");
  await terminal.keys("Enter");
  await terminal.waitFor("❯ Send");
  await terminal.keys("C-s");
  assert.deepEqual(await terminal.said(), ["[4] Analytics > 数据报表 (project-2-report)"]);
  for (const secret of Object.values(SECRETS)) assert.ok(!terminal.output().includes(secret));
});
