// The keyboard is the person's: forms in tmux beside several agents and an editor.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { GUARD_MS, formShown, sandbox, test, until } = h;

const confirm = (question) => ({ question, options: ["Yes, drop it", "No, keep it"] });
const said = (question, answer) => `[Q1] ${question}\n ${answer}`;
const DIFF = `\`\`\`diff\n${Array.from({ length: 60 }, (_, at) => `+ line ${at + 1}`).join("\n")}\n\`\`\``;

/** A window with an attached client, through which keys go to whichever pane has the focus, as a person's do. */
async function openDesk(t, { cols = 100, rows = 60 } = {}) {
  const box = sandbox(t);
  const { terminal, connect } = await h.openAgentPane(box, { cols, rows });
  const { tmux } = terminal;
  const attach = ["tmux", "-u", "-S", terminal.socket, "attach"];
  // Nobody is attached to the outer tmux, which must not tell the client that its window has lost the focus.
  const config = "set -s focus-events off\n";
  const person = await h.openTerminal(box, attach, { cols, rows, config, env: { TMUX: undefined } });
  await until("the client", () => tmux("list-clients"));
  const window = async (variable) => (await tmux("display-message", "-p", `#{${variable}}`)).trim();
  const paneOf = async (id) => (await terminal.otherPanes()).find((pane) => pane.id === id.trim());
  const split = (...command) => tmux("split-window", "-d", "-P", "-F", "#{pane_id}", ...command).then(paneOf);

  /** Waits until a form shows this and takes keys, and resolves with its pane. */
  async function form(text) {
    const showing = async () => {
      for (const pane of await terminal.otherPanes())
        if ((await pane.screen().catch(() => "")).includes(text)) return pane;
    };
    return formShown(await until(`a form with ${text}`, showing), text);
  }

  return {
    box,
    connect,
    form,
    person,
    split,
    terminal,
    tmux,
    /** The pane that has the focus, with a Z after it if it is zoomed. */
    focus: () => window("pane_id}#{?window_zoomed_flag,Z,"),
    gone: (pane) => until("the pane to close", async () => !(await paneOf(pane.id))),
    async agent(...where) {
      const pane = await split(...where, "sh");
      return Object.assign(await connect({ env: { TMUX_PANE: pane.id } }), { pane });
    },
  };
}

for (const zoom of ["", "Z"]) {
  test(`${zoom ? "a zoomed" : "an"} editor keeps the keyboard while a form opens, grows and closes`, async (t) => {
    const { box, connect, focus, form, gone, person, split, tmux } = await openDesk(t);
    const editor = await split("-h", "-c", box.project, "cat > typed");
    await tmux("select-pane", "-t", editor.id, ...(zoom ? [";", "resize-pane", "-Z"] : []));
    const stop = new AbortController();
    const call = { ...confirm("Drop it?"), description: DIFF };
    const result = (await connect()).call("ask_user_more", call, { signal: stop.signal });
    const pane = await form("Drop it?");
    assert.ok(Number(await pane.info("pane_height")) > 30);
    await person.type(":w\r");
    await until("the editor to get its keys", () => box.read("typed") === ":w\n");
    assert.equal(await focus(), editor.id + zoom);
    stop.abort();
    await assert.rejects(result);
    await gone(pane);
    assert.equal(await focus(), editor.id + zoom);
  });
}

test("of three agents' forms the one being read keeps the keys, and none gets them when it closes", async (t) => {
  const { agent, connect, focus, form, gone, person, terminal, tmux } = await openDesk(t);
  const [a, b, c] = [await connect(), await agent("-l", "40"), await agent("-h")];
  const results = [a.call("ask_user_more", confirm("From A?"))];
  const formA = await form("From A?");
  results.push(b.call("ask_user_more", confirm("From B?")), c.call("ask_user_more", confirm("From C?")));
  const [formB, formC] = [await form("From B?"), await form("From C?")];
  assert.equal(await focus(), formA.id);
  await person.type("1\r");
  assert.equal((await results[0]).text, said("From A?", "[1] Yes, drop it"));
  await gone(formA);
  assert.equal(await focus(), terminal.id);

  // tmux would go back to B's form, where the second Enter would pick.
  await tmux("select-pane", "-t", formB.id, ";", "select-pane", "-t", formC.id);
  await person.keys("Down", "Enter");
  await gone(formC);
  await person.hastyKeys("Enter");
  assert.equal(await focus(), c.pane.id);
  assert.equal((await results[2]).text, said("From C?", "[2] No, keep it"));

  await tmux("select-pane", "-t", formB.id);
  await person.type("2\r");
  assert.equal((await results[1]).text, said("From B?", "[2] No, keep it"));
});

test("a form that gets the focus because the editor closed takes no stray key", async (t) => {
  const { connect, form, person, split, tmux } = await openDesk(t);
  const result = (await connect()).call("ask_user_more", confirm("Drop it?"));
  const pane = await form("Drop it?");
  const editor = await split("-h", "-t", pane.id, "cat");
  await tmux("select-pane", "-t", editor.id);
  await sleep(GUARD_MS);
  await tmux("kill-pane", "-t", editor.id, ";", "run-shell", "-d", "0.1", ";", "send-keys", "Enter");
  await pane.waitFor("Press Tab");
  await h.wakeForm(person);
  await person.type("2\r");
  assert.equal((await result).text, said("Drop it?", "[2] No, keep it"));
});

test("a form that gets the focus because another was killed takes no stray key", async (t) => {
  const { agent, connect, form, person, tmux } = await openDesk(t);
  const [a, b] = [await connect(), await agent()];
  const results = [a.call("ask_user_more", confirm("From A?")), b.call("ask_user_more", confirm("From B?"))];
  const [formA, formB] = [await form("From A?"), await form("From B?")];
  await tmux("select-pane", "-t", formB.id, ";", "select-pane", "-t", formA.id);
  await sleep(GUARD_MS);
  await tmux("kill-pane", "-t", formA.id, ";", "run-shell", "-d", "0.1", ";", "send-keys", "1");
  await formB.waitFor("Press Tab");
  await h.wakeForm(person);
  await person.type("2\r");
  assert.match((await results[0]).text, /^The form was cancelled/);
  assert.equal((await results[1]).text, said("From B?", "[2] No, keep it"));
});

test("of two calls from one agent, the second Enter for the first answers nothing", async (t) => {
  const { connect, form, person, terminal } = await openDesk(t);
  const mcp = await connect();
  const [first, second] = ["First?", "Second?"].map((question) => mcp.call("ask_user_more", confirm(question)));
  await form("First?");
  assert.equal((await terminal.otherPanes()).length, 1);
  await person.hastyKeys("Enter", "Enter");
  assert.equal((await first).text, said("First?", "[1] Yes, drop it"));
  const pane = await form("Second?");
  if ((await pane.screen()).includes("Press Tab")) await h.wakeForm(person);
  await person.type("2\r");
  assert.equal((await second).text, said("Second?", "[2] No, keep it"));
});

test("ten calls at once come one after another, and a queued one's time does not run", async (t) => {
  const { connect, focus, form, person, terminal } = await openDesk(t, { rows: 24 });
  const mcp = await connect({ env: { ASK_USER_MORE_TIMEOUT_SECONDS: "5" } });
  const questions = Array.from({ length: 10 }, (_, at) => `Table ${at}?`);
  const results = questions.map((question) => mcp.call("ask_user_more", confirm(question)));
  for (const [at, question] of questions.entries()) {
    const pane = await form(question);
    assert.deepEqual([await focus(), await terminal.info("pane_height")], [pane.id, "15"]);
    await person.type("2\r");
    assert.equal((await results[at]).text, said(question, "[2] No, keep it"));
  }
});

test("commands that ask from one pane take turns too", async (t) => {
  const { box, form, person, terminal } = await openDesk(t);
  const [file, env] = [box.write("call.json", confirm("Drop it?")), await terminal.paneEnv()];
  const asking = [1, 2, 3].map(() => box.run([...h.CLI, "ask", file], { env }));
  for (const _ of asking) {
    const pane = await form("Drop it?");
    assert.equal((await terminal.otherPanes()).length, 1);
    await person.type("2\r");
    await until("its pane to close", async () => (await terminal.otherPanes()).every(({ id }) => id !== pane.id));
  }
  for (const { stdout } of await Promise.all(asking)) assert.match(stdout, /No, keep it/);
});

test("code that is being typed as the form opens answers nothing, stays on show, and holds no pane open", async (t) => {
  const { connect, form, gone, person, terminal } = await openDesk(t);
  const result = (await connect()).call("ask_user_more", confirm("Drop it?"));
  // tmux keeps the pace, which a busy test could not.
  const line = ["Tab", "return err", "Enter"].flatMap((key) => ["send-keys", key, ";", "run-shell", "-d", "0.05", ";"]);
  let isTyping = true;
  const typing = (async () => {
    while (isTyping) await terminal.tmux(...line, ...line);
  })();
  const pane = await form("return err return err return err");
  isTyping = false;
  await typing;
  await h.wakeForm(person);
  await person.type("2\r");
  assert.equal((await result).text, said("Drop it?", "[2] No, keep it"));
  await pane.waitFor(/Typed before the form was ready.*return err.*closes by itself/s);
  await gone(pane);
});

test("a form takes a zoomed agent's place, and gives it back zoomed", async (t) => {
  const { connect, focus, form, gone, person, split, terminal, tmux } = await openDesk(t);
  await split("-h", "cat");
  await tmux("resize-pane", "-Z", "-t", terminal.id);
  const result = (await connect()).call("ask_user_more", confirm("Drop it?"));
  const pane = await form("Drop it?");
  assert.equal(await focus(), `${pane.id}Z`);
  await person.type("2\r");
  await result;
  await gone(pane);
  assert.equal(await focus(), `${terminal.id}Z`);
});

test("the focus stays in the agent's pane while it is scrolled back, and in another window", async (t) => {
  const { agent, connect, focus, form, terminal, tmux } = await openDesk(t);
  const other = await agent();
  await tmux("copy-mode", "-t", terminal.id);
  (await connect()).call("ask_user_more", confirm("First?")).catch(() => {});
  await form("First?");
  assert.equal(await focus(), terminal.id);
  await tmux("select-pane", "-t", other.pane.id);
  const elsewhere = (await tmux("new-window", "-P", "-F", "#{pane_id}", "cat")).trim();
  other.call("ask_user_more", confirm("Second?")).catch(() => {});
  await form("Second?");
  assert.equal(await focus(), elsewhere);
});

test("a program that asks from the background leaves the keys to the one in the foreground", async (t) => {
  const { box, focus, form, person, terminal } = await openDesk(t);
  box.write("call.json", confirm("Drop it?"));
  const ask = `${h.CLI.join(" ")} ask call.json < /dev/null > result 2>&1`;
  await person.type(`${ask} & head -1 > typed\r`);
  const pane = await form("Drop it?");
  assert.equal(await focus(), terminal.id);
  await pane.type("2\r");
  await h.noOtherPane(terminal);
  await person.type(`mine\r${ask}\r`);
  assert.equal((await form("Drop it?")).id, await focus());
  assert.equal(box.read("typed"), "mine\n");
});

test("a pane is as high as its form, takes rows only from its agent, and is zoomed for the reader", async (t) => {
  const { connect, focus, form, person, split } = await openDesk(t, { rows: 70 });
  const below = await split("-l", "9", "cat");
  const questions = [
    { question: "Go on?", type: "confirm" },
    { ...confirm("Apply this?"), description: DIFF },
  ];
  const result = (await connect()).call("ask_user_more", { questions });
  const pane = await form("Go on?");
  const heightIs = (rows) => until(`${rows} rows`, async () => (await pane.info("pane_height")) === `${rows}`);
  const lines = (await pane.screen()).split("\n").length;
  assert.ok(lines < 14);
  await heightIs(lines);
  await person.type("1\r");
  await heightIs(44);
  await person.keys("C-f");
  await pane.waitFor(/line 1\n.*line 60/s);
  assert.equal(await focus(), `${pane.id}Z`);
  await person.keys("q");
  await heightIs(44);
  await person.keys("C-t");
  await heightIs(1);
  await person.keys("C-t");
  await heightIs(44);
  assert.deepEqual([await focus(), await below.info("pane_height")], [pane.id, "9"]);
  await person.keys("2", "C-s");
  assert.match((await result).text, /\[1\] Yes\n.*\[2\] No, keep it$/s);
});

test("a pane with a draft closes after its round has ended elsewhere, and the draft is kept", async (t) => {
  const { box, connect, form, gone, person } = await openDesk(t);
  const mcp = await connect({ env: { ASK_USER_MORE_TIMEOUT_SECONDS: "4" } });
  const result = mcp.call("ask_user_more", confirm("Drop it?"));
  const pane = await form("Drop it?");
  await person.type("half a thought");
  assert.doesNotMatch((await result).text, /half/);
  await pane.waitFor(/half a thought.*closes by itself/s);
  await gone(pane);
  await (await h.openTerminal(box, [...h.CLI, "answer", "--last"])).waitFor("half a thought");
});
