// Consent, settings and notifications in pi.

const assert = require("node:assert/strict");
const { formShown, stateFiles, test, until } = require("../harness");
const { PI_SETTINGS, formReady, setUpForms } = require("../harness/pi-forms.js");

const CONSENT = "Let your agents ask you questions";
const WHICH = { question: "Which one?", options: ["Red", "Green", "Blue"] };

const stored = (box) => JSON.parse(box.read(PI_SETTINGS));
const offersTool = (model) => model.tools().some(({ name }) => name === "ask_user_more");

test("consent is asked once, a project cannot give it, and the command changes it", async (t) => {
  const { ask, box, model, open, settled, turn } = await setUpForms(t, { askUserMore: { hints: true }, unknown: [1] });
  box.write(".pi/settings.json", { askUserMore: { enabled: true, warnOptionsAt: 2 } });
  let terminal = await open(["-a"], { ready: CONSENT });
  await formReady(terminal, CONSENT);
  await terminal.keys("2", "Enter");
  await terminal.waitForGone(CONSENT);
  await settled(terminal, "main");
  await settled(terminal, await turn(terminal));
  assert.deepEqual([stored(box).askUserMore, stored(box).unknown], [{ hints: true, enabled: false }, [1]]);
  assert.equal(offersTool(model), false);
  await terminal.keys("C-d");
  await terminal.exitCode();

  terminal = await open(["-a", "-c"]);
  await terminal.waitFor('"enabled" is ignored');
  const run = async (words, reply) => {
    await terminal.prompt(`/ask-user-more-config ${words}`);
    await terminal.waitFor(reply);
  };
  await run("enable", "enabled: true");
  const result = await ask(terminal, WHICH);
  await terminal.keys("1", "Enter");
  assert.match(await result(), /\[1\] Red\n\[Warning\] .*3 options/);
  assert.equal(offersTool(model), true);

  await run("warn-questions 4", "warnQuestionsAt: 4");
  await run("warn-options 5", /warnOptionsAt: 2 \(.*project/);
  await run("renderer web", "renderer: web");
  await run("renderer tv", "renderer: expected one of auto");
  await run("colour red", '"colour" is not a setting');
  await run("disable", "enabled: false");
  const all = { hints: true, enabled: false, warnQuestionsAt: 4, warnOptionsAt: 5, renderer: "web" };
  assert.deepEqual(stored(box).askUserMore, all);
  await settled(terminal, await turn(terminal));
  assert.equal(offersTool(model), false);
  await terminal.prompt("/reload ");
  await terminal.waitFor("Reloaded");
  await run("reset", "keepDays: 30 (default)");
  assert.deepEqual([stored(box).askUserMore, stored(box).defaultModel], [{}, "main"]);
  await settled(terminal, await turn(terminal));
  assert.equal(offersTool(model), true);
});

test("a note on the consent form goes to pi's editor", async (t) => {
  const { box, open, settled } = await setUpForms(t, { askUserMore: {} });
  const terminal = await open([], { ready: CONSENT });
  await formReady(terminal, CONSENT);
  await terminal.keys("Space", "C-n");
  await terminal.type("but keep it short");
  await terminal.keys("C-s");
  await terminal.waitForGone(CONSENT);
  await settled(terminal, "but keep it short");
  await until("the consent", () => stored(box).askUserMore.enabled);
});

test("dismissed consent is asked again at the first call, and settings that do not parse are kept", async (t) => {
  const { box, model, open, settled, turn } = await setUpForms(t, { askUserMore: {} });
  const terminal = await open([], { ready: CONSENT });
  await formReady(terminal, CONSENT);
  await terminal.keys("Escape");
  await terminal.waitForGone(CONSENT);
  await settled(terminal, "main");
  box.write(PI_SETTINGS, "{ broken");
  const call = model.call("ask_user_more", WHICH);
  await turn(terminal);
  await formReady(terminal, CONSENT);
  await terminal.keys("1", "Enter");
  await formReady(terminal, "Green");
  await terminal.waitFor("this session only");
  await terminal.keys("2", "Enter");
  assert.equal((await model.result(call)).text, "[Q1] Which one?\n [2] Green");
  assert.equal(box.read(PI_SETTINGS), "{ broken");
});

test("/ask-settings changes a setting, also over an open form, and each notify channel fires", async (t) => {
  const notify = ["bell", "osc9", "osc777", 'echo "$ASK_NOTIFY_MESSAGE" >> notified'];
  const { ask, box, open, settled } = await setUpForms(t, { askUserMore: { enabled: true, notify } });
  const terminal = await open([], { env: { TMUX: undefined } });
  await terminal.prompt("/ask-settings ");
  const screen = await terminal.waitFor(/Settings of ask-user-more.*Review before sending +with several questions/s);
  assert.doesNotMatch(screen.replace("iTerm2", ""), /[a-z][A-Z]|[{[]|explanation|true|null/);
  const find = async (words, row) => {
    await terminal.keys("C-u");
    await terminal.type(words);
    await terminal.waitFor(`→ ${row}`);
    await terminal.keys("Enter");
  };
  await find("keep answers", "Keep answers");
  await terminal.waitFor("Type a number of days");
  await terminal.keys("C-u", "x", "Enter");
  await terminal.waitFor(/> x.*Not saved/s);
  await terminal.keys("BSpace", "7", "0", "Enter");
  await terminal.waitFor(/drafts for +70 days/);
  await find("keys", "Keys");
  await find("collapse", "Collapse");
  await terminal.waitFor("> ctrl+t");
  await terminal.type(", f9");
  await terminal.keys("Enter");
  await terminal.waitFor(/Collapse +ctrl\+t, f9/);
  await terminal.keys("Escape");
  await terminal.waitFor(/Keys +1 changed/);
  await terminal.keys("Escape");
  await terminal.waitForGone("Settings of");

  const result = await ask(terminal, WHICH);
  await terminal.type("kept");
  await terminal.keys("F2");
  await terminal.waitFor("Settings of");
  await find("review", "Review");
  await terminal.waitFor(/sending +always/);
  await terminal.keys("Escape");
  await terminal.waitFor("kept");
  await terminal.keys("Enter");
  assert.equal(await result(), "[Q1] Which one?\n [Text] kept");
  const keys = { collapse: ["ctrl+t", "f9"] };
  assert.deepEqual(stored(box).askUserMore, { enabled: true, notify, keepDays: 70, keys, review: "always" });

  const escapes = "\x07\x1b]9;Question in project: Which one?\x07\x1b]777;notify;Question in project;Which one?\x07";
  await until("the escapes", () => terminal.output().includes(escapes));
  await until("the command", () => box.read("notified") === "Which one?\n");

  // Nobody needs telling of a form that they have called for.
  await terminal.prompt("/ask:replay ");
  await terminal.waitFor("ctrl+p keys");
  await terminal.keys("C-s");
  await settled(terminal, "Nothing was changed");
  await ask(terminal, { question: "And now?" });
  await until("the next command", () => box.read("notified").includes("And now?"));
  assert.equal(box.read("notified"), "Which one?\nAnd now?\n");
});

test("/ask-settings asks an RPC client in dialogs, and says where a value that it cannot change comes from", async (t) => {
  const { box, load, pi } = await setUpForms(t);
  const rpc = pi.spawn([...load, "--mode", "rpc"], { env: { ASK_USER_MORE_WARN_OPTIONS: "3" } });
  const answered = new Set();
  async function reply(title, value) {
    const dialog = await rpc.message((it) => /^(select|editor)$/.test(it.method) && !answered.has(it.id));
    answered.add(dialog.id);
    assert.match(dialog.title, title);
    rpc.send({ type: "extension_ui_response", id: dialog.id, value });
  }
  rpc.send({ type: "prompt", message: "/ask-settings" });
  await reply(/^Settings/, "Show key hints: on");
  await reply(/^Show key hints/, "off");
  await reply(/^Settings/, "Warn about a long list at: 3 options");
  await reply(/comes from .*ASK_USER_MORE_WARN_OPTIONS/, "many");
  await reply(/Not saved\. Type a number of options/, "12");
  await reply(/^Settings/, "Done");
  assert.deepEqual(stored(box).askUserMore, { enabled: true, hints: false, warnOptionsAt: 12 });
});

test("with plain set pi's own dialogs ask, keep typing out of the answer and keep the options in view", async (t) => {
  const { box, model, open, probe, settled, turn } = await setUpForms(t, {
    askUserMore: { enabled: true, plain: true },
  });
  const terminal = await open([], { rows: 26 });
  const context = Array.from({ length: 30 }, (_, at) => `Fact ${at + 1}.`).join("\n");
  const call = model.call("ask_user_more", { ...WHICH, context });
  const end = await turn(terminal);
  await formShown(terminal, "to start answering");
  await terminal.type("and also this");
  await terminal.waitFor("and also this");
  await until("a key to count as activity", () => stateFiles(box).some((file) => file.endsWith("draft.json")));
  await terminal.keys("Enter");
  await terminal.waitForGone("and also this");
  await terminal.keys("Enter");
  await terminal.waitFor(/Fact 30\..*Which one\? \(more above\).*2\. Green.*Skip/s);
  await terminal.keys("Down", "Enter");
  assert.equal((await model.result(call)).text, "[Q1] Which one?\n [2] Green");
  await settled(terminal, end);
  await terminal.waitFor(/─\n ?and also this *\n─/);

  await probe.order("ask", { question: "Which story?", type: "textarea" });
  await formShown(terminal, "to start answering");
  await terminal.keys("Enter");
  await terminal.waitForGone("to start answering");
  await terminal.type("once upon a time");
  await probe.order("stopAsking");
  await probe.seen("rejection");
  await terminal.keys("Enter");
  await terminal.waitFor(/this was not sent:\s+once upon a time/);
});

test("timeoutSeconds closes a form, drawn or plain", async (t) => {
  const { model, open, settled, turn } = await setUpForms(t, { askUserMore: { enabled: true, timeoutSeconds: 0.5 } });
  const terminal = await open();
  for (const plain of [true, false]) {
    await terminal.prompt(`/ask-user-more-config plain ${plain}`);
    await terminal.waitFor(`plain: ${plain}`);
    const call = model.call("ask_user_more", WHICH);
    await settled(terminal, await turn(terminal));
    assert.match((await model.result(call)).text, /^The form timed out/);
    await terminal.waitForGone(/Blue|to start answering/);
  }
});
