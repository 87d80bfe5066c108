// Calls in the dialect of pi's other question extensions, answered by keys in the real pi.

const assert = require("node:assert/strict");
const { stateFiles, test } = require("../harness");
const { SECRETS, startOptionsApi } = require("../harness/options-api.js");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

const SIZES = [
  { id: 0, label: "Small" },
  { id: "large", label: "Large" },
];
const PARTS = ["Auth", "Billing", "Search"].map((label) => ({ id: `id-${label.toLowerCase()}`, label }));
const TREE = [{ id: "eu", label: "Europe", children: [{ id: "eu-de", label: "Germany" }] }];

const answersIn = (text) => text.split("\n").filter((line) => line.startsWith(" "));

test("defaults, multi-selects, dates, optional choices and a mixed form each give their ids", async (t) => {
  const { ask, model, open, settled, turn } = await setUpForms(t);
  const terminal = await open();

  const defaults = ["Small", 0, "string:large", "large"];
  const grouped = defaults.map((given, at) => ({ id: `size${at}`, question: "Size?", options: SIZES, default: given }));
  let result = await ask(terminal, { questions: JSON.stringify(grouped) }, "Large");
  await terminal.keys("Tab", "Tab", "Tab", "Tab", "Enter");
  const [small, large] = [" [1] Small (0) (default)", " [2] Large (default)"];
  assert.deepEqual(answersIn(await result()), [small, small, large, large]);

  const parts = { question: "Parts?", options: PARTS, multiple: true, default: '["id-auth","id-search"]' };
  result = await ask(terminal, parts, /\[x\] Auth.*\[ \] Billing.*\[x\] Search/s);
  await terminal.keys("Space", "Down", "Space", "C-s");
  assert.deepEqual(answersIn(await result()), [" [2] Billing (id-billing) | [3] Search (id-search)"]);

  const date = { question: "Day?", inputType: "date", dateFormat: "dd/MM/yyyy", default: "02/01/2027" };
  const bad = model.call("ask_user_more", { ...date, default: "31/02/2027" });
  await settled(terminal, await turn(terminal));
  assert.match((await model.result(bad)).text, /^The call is invalid.*default/s);
  result = await ask(terminal, date, /dd\/MM\/yyyy.*02\/01\/2027/s);
  await terminal.keys("C-s");
  assert.deepEqual(answersIn(await result()), [" [Text] 02/01/2027 (default)"]);

  const optional = [
    { id: "size", question: "Size?", inputType: "select", options: SIZES, default: 0 },
    { id: "place", question: "Place?", inputType: "treeSelect", options: TREE },
  ];
  result = await ask(terminal, { questions: optional }, "Small");
  await terminal.keys("Space", "Tab");
  await terminal.waitFor("Europe");
  await terminal.type("Germany");
  await terminal.keys("Enter", "C-s");
  assert.deepEqual(answersIn(await result()), [" (none)", " [2] Europe > Germany (eu-de)"]);

  const mixed = [
    { id: "name", question: "Name?", inputType: "text", required: true },
    { id: "story", question: "Story?", inputType: "textarea" },
    { id: "size", question: "Size?", options: SIZES },
    { id: "parts", ...parts },
    { id: "day", ...date },
  ];
  result = await ask(terminal, { questions: mixed }, "Name?");
  await terminal.keys("Tab", "a", "Enter", "b", "Tab", "Down", "Space", "Tab");
  // pi skips frames between quick keys, and a default that was never drawn is not sent without Review.
  await terminal.waitFor("[ ] Billing");
  await terminal.keys("Tab");
  await terminal.waitFor("dd/MM/yyyy");
  await terminal.keys("C-s");
  await terminal.waitFor("This question needs an answer.");
  await terminal.keys("n", "C-s");
  assert.deepEqual(answersIn(await result()), [
    " [Text] n",
    ...[" [Text]", " | a", " | b"],
    " [2] Large",
    " [1] Auth (id-auth) (default) | [3] Search (id-search) (default)",
    " [Text] 02/01/2027 (default)",
  ]);
});

test("remote options are paged and searched after consent, also after a crash, and secrets stay out", async (t) => {
  const { box, model, open, sessionEntries, told } = await setUpForms(t);
  const api = await startOptionsApi(t);
  const { url, ...source } = api.source();
  const dataSource = { type: "api", endpoint: new URL(url).pathname, ...source };
  const input = { question: "Which project?", inputType: "treeSelect", dataSource, dataSourceBaseUrl: api.origin };
  async function choose(terminal) {
    const before = api.requests.length;
    await formReady(terminal, "No, do not load them");
    assert.equal(api.requests.length, before);
    await terminal.keys("Down", "Enter");
    await terminal.waitFor("2 of 5");
    await terminal.keys("End");
    await terminal.waitFor("4 of 5");
    await terminal.type("报表");
    await terminal.waitFor("1 of 1");
    const { params, headers } = api.requests.at(-1);
    assert.deepEqual(params, { q: "报表", page: "1", limit: "2" });
    assert.deepEqual(
      [headers.authorization, headers.cookie],
      [`Bearer ${SECRETS.header}`, `session=${SECRETS.cookie}`],
    );
    await terminal.keys("Enter");
    await terminal.waitFor("❯ Send");
    await terminal.keys("C-s");
  }

  const first = await open();
  const call = model.call("ask_user_more", input);
  model.call("ask_user_more", input);
  await first.prompt("go");
  await choose(first);
  const { text } = await model.result(call);
  assert.match(text, /^\[Q1\] Which project\?\n \[\d+\] Analytics > 数据报表 \(project-2-report\)$/);
  await formReady(first, /Analytics › 数据报表.*No, do not load them/s);
  process.kill(Number(await first.info("pane_pid")), "SIGKILL");
  await first.exitCode();

  const second = await open(["-c"]);
  await choose(second);
  const late = await told("project-2-report");
  await second.waitFor("The script has ended");
  await second.keys("C-o");
  await second.waitFor(/ask 1 question *\n ?Which project\?/);

  // The model's own message holds them, and pi keeps that.
  const ours = sessionEntries().filter(({ message }) => message?.role !== "assistant");
  const places = [text, late, JSON.stringify(ours), box.read("probe.jsonl"), first.output(), second.output()];
  for (const place of [...places, ...stateFiles(box).map((file) => box.read(file))]) {
    for (const secret of Object.values(SECRETS)) assert.ok(!place.includes(secret), place.slice(0, 300));
  }
});
