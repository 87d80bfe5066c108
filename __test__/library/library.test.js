// The parts of the library that need no surface: reading calls, the result text and the tool's definition.

const assert = require("node:assert/strict");
const { ROOT, requireHost, sandbox, test } = require("../harness");
const { SAMPLE_CALL, SAMPLE_TEXT } = require("../fixtures/sample.js");
const { ask, format, runTui, tool, validate } = require(ROOT);

// Invented calls of the kinds that the linked threads report. The expected results are model-labelled.
const CASES = require("../fixtures/model-inputs.json");

function shown(form) {
  return form.questions.map(({ question, header, type, multiSelect, allowOther, options, rows, min, max }) => ({
    question,
    header,
    type,
    multiSelect,
    allowOther,
    rows,
    min,
    max,
    options: options?.map(({ label, description, recommended }) => ({ label, description, recommended })),
  }));
}

// Where a clear error is as right as a mended call, these are the words that the error has.
const REFUSED = {
  array_tail_spilled_into_item_key: ["item", "would not see"],
  recommended_as_an_index_on_the_question: ["recommended: true"],
  content_block_that_would_be_dropped: ["questions[0].content", "options[0].content", "preview"],
  the_next_parameter_inside_the_title: ["title", "the tool call itself"],
  options_swallowed_by_the_question: ["question", "the tool call itself"],
};

for (const { name, input, same_as, keeps, warning_mentions = [], or_refused, ...rest } of CASES) {
  test(`an untidy call: ${name.replaceAll("_", " ")}`, () => {
    const result = validate(input);
    const error_mentions = or_refused ? REFUSED[name] : rest.error_mentions;
    assert.equal(result.ok, !error_mentions, JSON.stringify(result));
    const errors = JSON.stringify(result.errors ?? []).toLowerCase();
    for (const word of error_mentions ?? []) assert.ok(errors.includes(word.toLowerCase()), errors);
    if (!result.ok) return;
    for (const word of warning_mentions) assert.match(result.warnings.join(), new RegExp(word));
    if (same_as) assert.deepEqual(shown(result.form), shown(validate(same_as).form));
    if (keeps) assert.ok(JSON.stringify(result.form).includes(JSON.stringify(keeps).slice(1, -1)));
  });
}

test("format gives the sample byte for byte", () => {
  const pick = (index, label) => ({ index, label, value: label });
  const [database, scope] = SAMPLE_CALL.questions.map(({ question }, at) => ({ id: `q${at + 1}`, question }));
  const answers = [
    { ...database, state: "answered", selected: [pick(1, "SQLite")], note: "my own potato database" },
    { ...scope, state: "answered", selected: [pick(1, "Auth"), pick(4, "Public API")], note: "line one\nline two" },
  ];
  assert.equal(format({ status: "answered", answers }), SAMPLE_TEXT);
  assert.throws(() => format({ status: "maybe" }), /Bad outcome/);
});

test("import gives the same exports as require", async () => {
  const { default: _, "module.exports": __, ...named } = await import("../../index.js");
  assert.deepEqual(Object.keys(named), Object.keys(require(ROOT)).sort());
  assert.equal(named.validate, validate);
});

test("validate refuses what is no call, and takes its thresholds from the options", () => {
  for (const nothing of [undefined, null, 5, true, [], ""]) assert.equal(validate(nothing).errors[0].path, "questions");
  assert.equal(validate({ question: 1n }).errors[0].path, "call");
  assert.deepEqual(validate(SAMPLE_CALL, { warnOptionsAt: 4, warnQuestionsAt: 0 }).warnings, [
    "questions[1]: 4 options; keep every real one, and if they are hard to weigh, group them or mark your recommendation",
  ]);
});

test("validate takes its thresholds from the settings and the environment", async (t) => {
  const box = sandbox(t);
  const script = `console.log(require(process.argv[1]).validate({ question: "?", options: [1, 2] }).warnings.length)`;
  const warnings = async (env) => Number((await box.run([process.execPath, "-e", script, ROOT], { env })).stdout);
  assert.deepEqual([await warnings(), await warnings({ ASK_USER_MORE_WARN_OPTIONS: "2" })], [0, 1]);
  box.write("~/.config/ask-user-more/config.json", { warn_questions_at: 1 });
  assert.equal(await warnings(), 1);
});

test("a bad call rejects with every problem, and an aborted signal with AbortError", async () => {
  const bad = { questions: [{}, { question: "?", options: ["a", "a"] }] };
  await assert.rejects(runTui(bad), ({ message, errors }) => {
    assert.deepEqual(errors, validate(bad).errors);
    return /questions\[0\]\.question: .*\nquestions\[1\]\.options\[1\]\.label: /.test(message);
  });
  await assert.rejects(ask(SAMPLE_CALL, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("with no surface the library says unavailable and why, and lets Node exit", async (t) => {
  const script = `require(process.argv[1]).ask({ question: "?" }).then((it) => console.log(JSON.stringify(it)))`;
  const { code, stdout } = await sandbox(t).run([process.execPath, "-e", script, ROOT]);
  const { status, answers, note } = JSON.parse(stdout);
  assert.deepEqual([code, status, answers], [0, "unavailable", []]);
  assert.match(note, /this terminal: .*; terminal: .*; web: there is no browser here/);
});

test("the tool costs at most 445 tokens and says what a model must know", () => {
  const tokens = requireHost("gpt-tokenizer/encoding/o200k_base").encode(JSON.stringify(tool)).length;
  assert.ok(tokens <= 445, `${tokens} tokens`);
  assert.equal(tool.name, "ask_user_more");
  for (const words of [/unless they prefer chat/, /Never ask .* secrets/, /may see only the form/, /no "Other"/])
    assert.match(tool.description, words);
});

/** Each `[name, schema]` of a property, at any depth. */
const propertiesOf = ({ properties = {}, items, anyOf = [] }) => [
  ...Object.entries(properties),
  ...[...Object.values(properties), items ?? [], anyOf].flat().flatMap(propertiesOf),
];

test("no property has a name that Moonshot's validator reserves", () => {
  const names = propertiesOf(tool.inputSchema).map(([name]) => name);
  assert.ok(names.includes("mustAnswer") && names.includes("preview"));
  for (const reserved of ["required", "anyOf", "additionalProperties", "$ref", "$defs"])
    assert.ok(!names.includes(reserved), reserved);
});

test("a model that must fill in every field asks the same as one that need not", () => {
  // It has no value that means "not given" for a number, so the schema has none.
  const filledIn = (schema, given) => {
    const { type, properties, items, enum: names } = schema.anyOf?.at(-1) ?? schema;
    if (type === "array") return (given ?? []).map((item) => filledIn(items, item));
    if (type !== "object") return given ?? names?.[0] ?? { string: "", boolean: false }[type] ?? assert.fail(type);
    return Object.fromEntries(Object.entries(properties).map(([name, it]) => [name, filledIn(it, given?.[name])]));
  };
  const options = [{ label: "Fix" }, { label: "Skip" }];
  const types = ["text", "textarea", "number", "date", "confirm"].map((type) => ({ type }));
  const choices = [{}, { multiSelect: true }, { type: "rank" }, { rows: [{ label: "One" }] }];
  for (const question of [...types, ...choices.map((it) => ({ ...it, options }))]) {
    const call = { questions: [{ question: "Which?", ...question }] };
    assert.deepEqual(validate(filledIn(tool.inputSchema, call)), { ...validate(call), ok: true, warnings: [] });
  }
});

test("the schema uses only the keywords that every provider takes", () => {
  const check = ({ anyOf, type, properties = {}, items, required, description, enum: names = [], ...rest }) => {
    assert.deepEqual(rest, {});
    if (anyOf) {
      assert.deepEqual([type, ...anyOf.map((it) => it.type)], [undefined, "string", "object"]);
      return anyOf.forEach(check);
    }
    assert.equal(typeof type, "string");
    assert.equal(type === "array", items !== undefined);
    assert.ok(names.every((name) => typeof name === "string"));
    for (const child of [...Object.values(properties), ...(items ? [items] : [])]) check(child);
  };
  check(tool.inputSchema);
});
