// pi without its terminal, and for other extensions: RPC dialogs, events and askQuestion.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { ROOT, test } = require("../harness");
const { SECRETS, startOptionsApi } = require("../harness/options-api.js");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

const WHICH = { id: "colour", question: "Which one?", options: ["Red", "Green", "Blue"], required: true };

/** Plays an RPC client: waits for the next dialog, checks its title, and replies with a text or a matching row. */
function clientOf(rpc) {
  const answered = new Set();
  return async (method, title, reply) => {
    const isNew = ({ method, id }) => /^(select|input|editor)$/.test(method) && !answered.has(id);
    const dialog = await rpc.message(isNew);
    answered.add(dialog.id);
    assert.equal(dialog.method, method, dialog.title);
    assert.match(dialog.title, title);
    const value = reply instanceof RegExp ? dialog.options.find((row) => reply.test(row)) : reply;
    if (reply !== undefined) assert.notEqual(value, undefined, `${reply} in ${dialog.options}`);
    if (reply !== undefined) rpc.send({ type: "extension_ui_response", id: dialog.id, value });
    return dialog;
  };
}

test("RPC mode asks for consent and then every kind of question through dialogs", async (t) => {
  const { load, model, pi } = await setUpForms(t, { askUserMore: {} });
  const api = await startOptionsApi(t);
  const call = model.call("ask_user_more", {
    context: "For the launch.",
    questions: [
      WHICH,
      { question: "Which parts?", options: ["A", "B"], multiSelect: true, min: 2 },
      { question: "Which node?", options: [{ label: "Root", children: ["Leaf"] }] },
      { id: "sure", question: "Sure?", type: "confirm" },
      { question: "Why not?", when: { id: "sure", is: ["No"] } },
      { question: "Name?", default: "potato" },
      { question: "Story?", type: "textarea" },
      { question: "When?", type: "date" },
    ],
  });
  const remote = model.call("ask_user_more", {
    questions: [
      { question: "How many?", type: "number", max: 9 },
      { question: "Which project?", source: api.source() },
    ],
  });
  const last = model.call("ask_user_more", WHICH);
  const rpc = pi.spawn([...load, "--mode", "rpc"]);
  const reply = clientOf(rpc);
  rpc.send({ type: "prompt", message: "go" });
  await reply("select", /Let your agents ask/, /Yes/);
  await reply("select", /^For the launch\.\n\nQuestion 1 of 8: Which one\?\n\nRequired\.$/, /^Skip/);
  await reply("select", /needs an answer/, "Purple");
  await reply("select", /"Purple" is not in the list/, /^Note…/);
  await reply("editor", /Your note/, "dark");
  await reply("select", /Which one/, /Green/);
  await reply("select", /Pick at least 2/, /B$/);
  await reply("select", /Which parts/, /^Continue/);
  await reply("select", /You have 1/, /^Your own answer/);
  await reply("input", /Your own answer/, "C");
  await reply("select", /Which parts/, /^Continue/);
  await reply("select", /Which node/, /Root > Leaf/);
  await reply("select", /Sure/, /Yes/);
  assert.equal((await reply("editor", /Name/, "potato")).prefill, "potato");
  await reply("editor", /Story/, "one\ntwo");
  await reply("input", /yyyy-MM-dd/, "2027-02-31");
  await reply("editor", /not a real date/, "2027-02-28");
  await reply("select", /^Review/, /^Send/);
  const expected = `[Q1 colour] Which one?
 [2] Green | [Note] dark
[Q2] Which parts?
 [2] B | [Text] C
[Q3] Which node?
 [2] Root > Leaf
[Q4 sure] Sure?
 [1] Yes
[Q5] Why not?
 (not asked)
[Q6] Name?
 [Text] potato
[Q7] Story?
 [Text]
 | one
 | two
[Q8] When?
 [Text] 2027-02-28`;
  assert.equal((await model.result(call)).text, expected);

  await reply("input", /at most 9/, "3");
  const consent = await reply("select", /Load the options from.*GET/s);
  assert.deepEqual([consent.options[0], api.requests.length], ["No", 0]);
  rpc.send({ type: "extension_ui_response", id: consent.id, value: consent.options[1] });
  await reply("select", /2 of 5/, /^More/);
  await reply("select", /4 of 5/, /^Search/);
  await reply("input", /Search/, "报表");
  await reply("select", /1 of 1/, /数据报表/);
  await reply("select", /^Review/, /explanation/);
  await reply("input", /What should the agent explain/, "");
  assert.match((await model.result(remote)).text, /^The user wants an explanation.*\[Text\] 3.*\(project-2-report\)$/s);
  const dialogs = JSON.stringify(rpc.messages().filter(({ type }) => type === "extension_ui_request"));
  for (const secret of Object.values(SECRETS)) assert.ok(!dialogs.includes(secret));

  await reply("select", /Which one/);
  rpc.send({ type: "abort" });
  const ended = await rpc.message(({ type, toolCallId }) => type === "tool_execution_end" && toolCallId === last.id);
  assert.deepEqual([ended.isError, ended.result.details.aborted], [true, true]);
  await rpc.kill();

  const resumed = pi.spawn([...load, "--mode", "rpc", "-c"]);
  await clientOf(resumed)("select", /Which one/, /Blue/);
  assert.match(JSON.stringify((await model.request(3)).messages.at(-1)), /interrupted.*\[3\] “Blue”/);
});

test("another extension hears of a form, and its answer must pass the same rules", async (t) => {
  const { ask, open, probe } = await setUpForms(t);
  const terminal = await open();
  const result = await ask(terminal, WHICH);
  const { flowId, version, source, toolCallId, form } = await probe.seen("started");
  assert.deepEqual([version, source, form.questions[0].id], [1, "tool", "colour"]);
  let sent = 0;
  async function submit(payload) {
    await probe.order("emit", "ask-user-more:submit", { requestId: `r${sent}`, flowId, ...payload });
    const reply = await probe.seen("submit-result", sent);
    assert.equal(reply.requestId, `r${sent++}`);
    return reply.error ?? reply.ok;
  }
  const answering = (answers) => ({ response: { kind: "answer", answers } });
  assert.equal(await submit({ response: 7 }), "invalid_request");
  assert.equal(await submit({ ...answering({}), flowId: "other" }), "flow_not_found");
  assert.equal(await submit(answering({})), "invalid_answer");
  assert.equal(await submit(answering({ colour: { values: ["Purple"] } })), "invalid_answer");
  await terminal.type("mine");
  await terminal.waitFor("mine");
  assert.equal(await submit(answering({ colour: { values: ["Blue"], note: "remote" } })), true);
  assert.equal(await result(), "[Q1 colour] Which one?\n [3] Blue | [Note] remote");
  await terminal.waitFor(/not sent:.*Which one\? mine/s);
  const completed = await probe.seen("completed");
  assert.deepEqual(
    [completed.flowId, completed.toolCallId, completed.outcome.status],
    [flowId, toolCallId, "answered"],
  );
  assert.equal(await submit(answering({ colour: { values: ["Red"] } })), "flow_not_found");
});

test("askQuestion takes turns, rejects on a bad call or an abort, and works without the extension", async (t) => {
  const { box, open, pi, probe } = await setUpForms(t);
  let terminal = await open();
  await probe.order("ask", { questions: [] });
  assert.match((await probe.seen("rejection")).message, /^The call is invalid/);
  await probe.order("ask", WHICH);
  await probe.order("ask", { question: "And then?" });
  assert.doesNotMatch(await formReady(terminal, "Green"), /And then/);
  await terminal.keys("2", "Enter");
  assert.deepEqual((await probe.seen("outcome")).answers[0].selected, [{ index: 2, label: "Green", value: "Green" }]);
  await terminal.waitFor("And then?");
  await probe.order("stopAsking");
  assert.equal((await probe.seen("rejection", 1)).name, "AbortError");
  await terminal.waitForGone("And then?");
  assert.equal((await probe.seen("started")).source, "askQuestion");
  assert.equal((await probe.seen("completed", 1)).outcome, null);

  const extension = box.write(
    "~/other/index.ts",
    `import { askQuestion } from "ask-user-more/pi";
    export default (pi) => pi.registerCommand("pick", {
      handler: async (_, ctx) => ctx.ui.notify("got " + (await askQuestion(${JSON.stringify(WHICH)}, ctx)).answers[0].selected[0].value),
    });`,
  );
  fs.mkdirSync(box.path("~/other/node_modules"));
  fs.symlinkSync(ROOT, box.path("~/other/node_modules/ask-user-more"));
  terminal = await pi.open(["-e", extension]);
  await terminal.prompt("/pick ");
  await formReady(terminal, "Green");
  await terminal.keys("3", "Enter");
  await terminal.waitFor("got Blue");
});

test("the manual's examples for other extensions work", async (t) => {
  const { ask, box, open, probe } = await setUpForms(t);
  const manual = fs.readFileSync(`${ROOT}/docs/pi.md`, "utf8");
  const [asking, submitting, ...untested] = [...manual.matchAll(/^```js\n(.*?)^```$/gms)].map(([, code]) => code);
  assert.deepEqual(untested, []);
  const [imports, statements] = asking.split("\n\n");
  const extension = box.write(
    "~/other/index.ts",
    `${imports}
    export default (pi) => {
      let flowId;
      pi.events.on("ask-user-more:started", (event) => (flowId = event.flowId));
      pi.events.on("press", () => { ${submitting} });
      pi.registerCommand("deploy", {
        async handler(_, ctx) {
          const { signal } = new AbortController();
          ${statements}
          ctx.ui.notify("got " + outcome.answers[0].selected[0].label);
        },
      });
    };`,
  );
  fs.mkdirSync(box.path("~/other/node_modules"));
  fs.symlinkSync(ROOT, box.path("~/other/node_modules/ask-user-more"));
  const terminal = await open(["-e", extension]);
  await terminal.prompt("/deploy ");
  await formReady(terminal, "Deploy now?");
  await terminal.keys("2", "Enter");
  await terminal.waitFor("got No");

  const questions = [
    { id: "db", question: "Which database?", options: ["SQLite", "PostgreSQL"] },
    { id: "name", question: "Which name?" },
  ];
  const result = await ask(terminal, { questions });
  await probe.order("emit", "press");
  assert.match(await result(), /\[1\] SQLite \| \[Note\] for now\n.*\n \[Text\] potato$/);
});
