// The tool in the real pi: loading, the definition, reading calls, and the guards that keep pi alive.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { tool, validate } = require("../../index.js");
const { SAMPLE_CALL, SAMPLE_TEXT } = require("../fixtures/sample.js");
const { ROOT, requireHost, test, toolCall, until, wakeForm } = require("../harness");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

const WHICH = { question: "Which one?", options: ["Red", "Green", "Blue"] };

async function answerSample(terminal) {
  await terminal.keys("Space");
  await terminal.type("my own potato database");
  await terminal.keys("Enter", "1", "4", "C-n");
  await terminal.type("line one");
  await terminal.keys("S-Enter");
  await terminal.type("line two");
  await terminal.keys("C-s");
}

for (const mode of ["fullscreen", "regular"]) {
  test(`in ${mode} mode the sample arrives byte for byte, and no input, size or fault takes pi down`, async (t) => {
    const { ask, box, open, probe } = await setUpForms(t);
    box.script("my-editor", 'printf "from outside: %s" "$(cat "$1")" > "$1"');
    const terminal = await open(["--tui-mode", mode], { env: { VISUAL: "my-editor", PI_PROGRAM_STATUS: "1" } });

    let result = await ask(terminal, SAMPLE_CALL, "One file, nothing to run");
    const waiting = Buffer.from(`Question waiting: ${SAMPLE_CALL.questions[0].question}`).toString("base64");
    await until("the status", () => terminal.output().includes(`state=blocked:app=pi:kind=question:msg=${waiting}`));
    await answerSample(terminal);
    assert.equal(await result(), SAMPLE_TEXT);
    const transcript = (await terminal.screen()).replace(/^ /gm, "").replace(/ +$/gm, "");
    assert.match(
      transcript,
      /ask 2 questions\nDatabase: SQLite\n +Note: my own potato database\nScope: Auth, Public API/,
    );

    result = await ask(terminal, { question: "Say?" });
    await terminal.type("👨‍👩‍👧 日本 ab");
    await terminal.raw("\x1b]11;rgb:0000/0000/0000\x07\x1b[?62;c\x1b[97:65;2u\x1b[27;2;66~");
    await terminal.waitFor("abAB");
    await terminal.keys("C-g");
    await terminal.waitFor("from outside: ");
    await terminal.paste("\tx\x1b[31m");
    await terminal.keys("Enter");
    assert.equal(await result(), "[Q1] Say?\n [Text] from outside: 👨‍👩‍👧 日本 abAB\tx");

    // pi takes these for wider than the addon does.
    const wide = "\u{1f1e6} ⌚\ufe0e\t".repeat(40);
    const options = Array.from({ length: 30 }, (_, at) => ({ label: `Region ${at + 1}`, description: wide }));
    result = await ask(terminal, { title: wide, question: `Where? ${wide}`, options });
    await probe.order("watchRenders");
    for (const [cols, rows] of [
      [12, 6],
      [41, 12],
      [60, 16],
    ]) {
      await terminal.resize(cols, rows);
      await until(`a frame of ${cols} columns`, async () => (await probe.order("renders")).at(-1) <= cols);
    }
    await terminal.type("Region 27");
    await terminal.waitFor(/Where\?.*❯ ○ Region 27.*ctrl\+p keys/s);
    await terminal.resize(100, 40);
    await terminal.keys("Enter");
    assert.match(await result(), /\n \[27\] Region 27\n/);

    for (const method of ["render", "input"]) {
      result = await ask(terminal, { question: `Before a fault in ${method}?` });
      await probe.order("breakOnce", method);
      await terminal.keys("x");
      assert.match(await result(), new RegExp(`^The form was cancelled.*The form failed \\(broken ${method}\\)`, "s"));
    }
    await terminal.keys("C-d");
    assert.equal(await terminal.exitCode(), 0);
  });
}

test("the form uses pi's theme, keys, editor, mouse and cursor, folds away, and is not drawn while idle", async (t) => {
  const { ask, box, open, probe } = await setUpForms(t, { theme: "dark", externalEditor: "pis-editor" });
  box.write("~/.pi/agent/keybindings.json", { "tui.select.down": ["down", "alt+j"], "app.editor.external": "alt+e" });
  box.script("pis-editor", 'echo "edited note" > "$1"');
  const terminal = await open([], { env: { VISUAL: "false" } });
  await probe.order("watchRenders");
  const result = await ask(terminal, { ...WHICH, multiSelect: true });
  assert.match(await terminal.screen({ styles: true }), /\x1b\[48;[25];[\d;]+m❯.*\x1b\[38;[25];/);

  const rows = (await terminal.screen()).split("\n");
  const belowList = rows.findIndex((line) => line.includes("Reply in chat")) + 1;
  assert.equal(await terminal.info("cursor_x},#{cursor_y"), `3,${belowList}`);

  const atRest = async () => {
    const before = (await probe.order("renders")).length;
    await sleep(500);
    return before > 0 && before === (await probe.order("renders")).length;
  };
  await until("half a second without a render", atRest);

  await terminal.keys("M-j");
  const lines = (await terminal.waitFor(/❯.*Green/)).split("\n");
  const row = lines.findIndex((line) => line.includes("Blue")) + 1;
  await terminal.raw(`\x1b[<0;12;${row}M\x1b[<0;12;${row}m`);
  await terminal.waitFor("[x] Blue");

  await terminal.keys("C-t");
  await terminal.waitForGone("Green");
  await terminal.keys("C-t");
  await terminal.type("zq");
  const typed = (await terminal.waitFor("› zq")).split("\n");
  const y = typed.findIndex((line) => line.includes("› zq"));
  const caret = `${typed[y].indexOf("zq") + 2},${y}`;
  await until("the cursor at the caret", async () => (await terminal.info("cursor_x},#{cursor_y")) === caret);
  await terminal.keys("M-e");
  await terminal.waitFor("edited note");
  box.script("pis-editor", "echo editing; read -r line");
  await terminal.keys("M-e");
  await terminal.waitFor("editing");
  await terminal.keys("C-c");
  await terminal.waitFor("Could not edit");
  await terminal.keys("C-s");
  assert.equal(await result(), "[Q1] Which one?\n [3] Blue | [Note] edited note");
});

test("PageUp moves through a long text, and is otherwise the transcript's", async (t) => {
  const { model, open, turn } = await setUpForms(t);
  const terminal = await open();
  const lines = (word) => Array.from({ length: 80 }, (_, at) => `${word} ${at + 1}.`);
  model.reply(lines("Fact").join("\n\n"));
  await terminal.prompt("tell me");
  await terminal.waitFor("Fact 80.");
  await turn(terminal, toolCall("ask_user_more", { question: "Why?", type: "textarea" }));
  await formReady(terminal, "Why?");
  await terminal.keys("PPage");
  await terminal.waitFor("Fact 61.");
  await terminal.paste(lines("Line").join("\n"));
  assert.doesNotMatch(await terminal.waitFor("Line 80."), /Line 50\./);
  await terminal.keys("PPage");
  assert.match(await terminal.waitFor("Line 50."), /Fact 61\./);
});

test("typing meant for the prompt answers nothing and goes back to pi's editor, at a reload too", async (t) => {
  const { model, open, probe, settled, turn } = await setUpForms(t);
  const terminal = await open();
  const call = toolCall("ask_user_more", WHICH);
  const end = await turn(terminal, () => terminal.waitFor("also do x").then(() => call));
  await terminal.type("also do x");
  await terminal.waitFor("Press Tab to start answering");
  await terminal.type(" 2 things");
  await terminal.keys("Enter");
  await terminal.waitFor("You typed:");
  await wakeForm(terminal);
  await terminal.keys("3", "Enter");
  assert.equal((await model.result(call)).text, "[Q1] Which one?\n [3] Blue");
  await settled(terminal, end);
  await terminal.waitFor(/─\n ?also do x 2 things *\n─/);

  await terminal.type(",");
  await terminal.waitFor("things,");
  await probe.order("ask", WHICH);
  await terminal.waitFor("Press Tab to start answering");
  await terminal.type(" then y");
  await terminal.waitFor("then y");
  await probe.order("reload");
  await terminal.waitFor(/Reloaded.*─\n ?also do x 2 things, then y *\n─/s);
});

test("the form makes room for a widget, and an abort or a fork leaves its text in pi's editor", async (t) => {
  const { model, open, probe, settled, turn } = await setUpForms(t);
  const terminal = await open([], { rows: 24 });
  await probe.order("widget", Array(9).fill("to do"));
  const options = Array.from({ length: 30 }, (_, at) => `Region ${at + 1}`);
  model.reply(() => terminal.waitFor("Steering").then(() => toolCall("ask_user_more", { ...WHICH, options })));
  await terminal.prompt("go");
  await model.request(0);
  await terminal.prompt("queued words");
  await formReady(terminal, "Region 1");
  await terminal.keys("End");
  await terminal.waitFor(/Which one\?.*❯ ○ Region 30.*ctrl\+p keys/s);
  await probe.order("widget");
  await probe.order("abort");
  await settled(terminal, /─\n ?queued words *\n─/);

  await terminal.keys("C-u");
  await settled(terminal, await turn(terminal));
  await terminal.prompt("/fork ");
  await terminal.waitFor("Message 2 of 2");
  await terminal.keys("Enter");
  await terminal.waitFor("Forked to new session");
  await formReady(terminal, "Region 1");
  await terminal.keys("Escape");
  await terminal.waitFor(/─\n ?go1 *\n─/);
});

test("parallel calls show in order, Esc ends the turn, an abort is an error, and the next turn can ask again", async (t) => {
  const { ask, box, model, open, probe, sessionEntries, settled, turn } = await setUpForms(t);
  const terminal = await open();
  const calls = ["First?", "Second?"].map((question) => toolCall("ask_user_more", { ...WHICH, question }));
  const end = await turn(terminal, [...calls, toolCall("bash", { command: "touch skipped" })]);
  assert.doesNotMatch(await formReady(terminal, "First?"), /Second\?/);
  await terminal.keys("2", "Enter");
  await formReady(terminal, "Second?");
  await terminal.keys("Escape");
  await settled(terminal, /Second\? *\n ?Cancelled/);
  assert.deepEqual([model.requests.length, fs.existsSync(box.path("skipped"))], [1, false]);
  await terminal.prompt("onward");
  assert.equal((await model.result(calls[0])).text, "[Q1] First?\n [2] Green");
  assert.match((await model.result(calls[1])).text, /^The form was cancelled\. No choice was made/);
  await settled(terminal, end);

  const aborted = model.call("ask_user_more", WHICH);
  await terminal.prompt("once more");
  await formReady(terminal, "Which one?");
  await probe.order("abort");
  await settled(terminal, "Interrupted");
  await terminal.waitForGone("ctrl+p keys");
  const stored = () => sessionEntries().find(({ message }) => message?.toolCallId === aborted.id)?.message;
  const { isError, details } = await until("the result in the session", stored);
  assert.deepEqual({ isError, details }, { isError: true, details: { aborted: true, version: 1 } });

  const result = await ask(terminal, WHICH);
  await terminal.keys("C-c");
  await settled(terminal, /Which one\? *\n ?Cancelled/);
  await terminal.prompt("onward");
  assert.match(await result(), /^The form was cancelled/);
});

test("a digit sends nothing, an Enter a second after one form does not answer the next, and ctrl+p finds Later", async (t) => {
  const { ask, model, open, settled, turn } = await setUpForms(t);
  const terminal = await open();
  const calls = ["First?", "Second?"].map((question) => toolCall("ask_user_more", { ...WHICH, question }));
  const end = await turn(terminal, calls);
  await formReady(terminal, "First?");
  await terminal.keys("2");
  await terminal.waitFor(/● Green.*Enter sends/);
  await sleep(1000);
  assert.doesNotMatch(await terminal.screen(), /Second\?/);
  await terminal.keys("Enter");
  await Promise.all([formReady(terminal, "Second?"), sleep(1000)]);
  await terminal.hastyKeys("Enter");
  await terminal.waitFor("Enter again to take “Red”");
  await terminal.keys("3", "Enter");
  assert.equal((await model.result(calls[0])).text, "[Q1] First?\n [2] Green");
  assert.equal((await model.result(calls[1])).text, "[Q1] Second?\n [3] Blue");
  await settled(terminal, end);

  const result = await ask(terminal, WHICH);
  await terminal.keys("C-p");
  await terminal.type("later");
  await terminal.waitFor(/❯.*Answer later/);
  await terminal.keys("Enter");
  assert.match(await result(), /^The user will answer later/);
});

test("pi refuses and changes nothing that validate accepts, and bad calls get our errors", async (t) => {
  const { load, model, pi, probe } = await setUpForms(t);
  const inputs = [
    ...require("../fixtures/model-inputs.json").map(({ input }) => input),
    ...["demo", "date", "source", "tree"].map((name) => require(`../../examples/${name}.json`)),
    { questions: [{ ...WHICH, multiSelect: true, default: ["Red", "Blue"], colour: "odd" }], call: "odd" },
    { questions: [{ question: "When?", type: "date", min: "2027-01-01", max: "2027-12-31" }] },
    { questions: [{ question: null, options: '["a","a"]' }] },
    {},
  ];
  const calls = inputs.map((input) => toolCall("ask_user_more", input));
  model.reply(calls);
  const rpc = pi.spawn([...load, "--mode", "rpc"]);
  rpc.send({ type: "prompt", message: "go" });
  const valid = inputs.map((input) => validate(input)).filter(({ ok }) => ok);
  assert.ok(valid.length > 10 && valid.length < inputs.length);
  for (const [index, { form }] of valid.entries()) {
    const { flowId, form: shown } = await probe.seen("started", index);
    const publicPart = (it) => JSON.stringify(it, (key, value) => (/^(headers|cookies)$/.test(key) ? null : value));
    assert.equal(publicPart(shown), publicPart(form));
    const response = { kind: "cancel", reason: "next" };
    await probe.order("emit", "ask-user-more:submit", { requestId: "r", flowId, response });
  }
  for (const call of calls) {
    const { text } = await model.result(call);
    const { ok, warnings, errors } = validate(call.input);
    assert.match(text, ok ? /^The form was cancelled/ : /^The call is invalid, so nothing was asked/);
    for (const part of warnings ?? errors.map(({ path, message }) => `${path}: ${message}`)) {
      assert.ok(text.includes(part), `${part} in ${text}`);
    }
  }
});

test("installed from its folder it brings the skill and costs under 465 tokens besides, and print and json modes give unavailable", async (t) => {
  const { model, pi } = await setUpForms(t);
  await pi.run(["-p", "bare"]);
  assert.equal((await pi.run(["install", ROOT])).code, 0);
  for (const mode of [["-p"], ["--mode", "json"]]) {
    const call = model.call("ask_user_more", WHICH);
    model.reply("Done.");
    assert.equal((await pi.run([...mode, "go"])).code, 0);
    assert.match((await model.result(call)).text, /^The form could not be shown, so nobody saw it/);
  }
  const offered = model.tools().find(({ name }) => name === tool.name);
  assert.deepEqual([offered.description, offered.parameters], [tool.description, tool.inputSchema]);
  const count = (text) => requireHost("gpt-tokenizer/encoding/o200k_base").encode(text).length;
  const [bare, ours] = [model.requests[0], model.requests.at(-1)].map(({ messages }) => messages[0].content);
  const skills = /^The following skills.*<\/available_skills>/ms;
  assert.match(skills.exec(ours)?.[0] ?? ours, /<name>ask-user-more<\/name>/);
  t.diagnostic(`${count(skills.exec(ours)[0])} tokens for pi's list of skills`);
  const added = ours
    .replace(skills, "")
    .split("\n")
    .filter((line) => !bare.includes(line));
  assert.ok(added.some((line) => line.includes(tool.name)));
  const tokens = count(JSON.stringify(offered)) + count(added.join("\n"));
  t.diagnostic(`${tokens} tokens`);
  assert.ok(tokens < 465, `${tokens} tokens: ${added.join("\n")}`);
});

test("if the addon cannot load, pi starts, and the person and the model get the cause", async (t) => {
  const { box, model, pi } = await setUpForms(t);
  for (const name of ["package.json", "lib", "pi"]) {
    fs.cpSync(path.join(ROOT, name), box.path(`~/copy/${name}`), { recursive: true });
  }
  const addon = fs.readdirSync(ROOT).find((name) => name.endsWith(".node"));
  box.write(`~/copy/${addon}`, "not a library");
  const terminal = await pi.open(["-e", box.path("~/copy")], { cols: 200, ready: "cannot load its addon" });
  await terminal.waitFor(/\bmain$/m);
  const call = model.call("ask_user_more", { ...WHICH, title: "never printed" });
  await terminal.prompt("go");
  assert.match((await model.result(call)).text, new RegExp(`cannot load its addon.*${addon}`));
  assert.doesNotMatch(await terminal.waitFor("The script has ended"), /never printed/);
});
