// Every kind of question through the official clients' elicitation.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { connectMcp, draftSaved, outcomeOf, rawMcp, sandbox, stateFiles, test, until } = require("../harness");
const { answerInInbox, lastRound } = require("../harness/late.js");
const { BLANK_MEANS, DEFAULT_MEANS, SAMPLE_CALL, SAMPLE_TEXT } = require("../fixtures/sample.js");

const example = (name) => require(`../../examples/${name}.json`);
const accept = (content) => ({ action: "accept", content });
const fields = (form) => form.requestedSchema.properties;
const NOT_SEEN = /^No form could be opened here, so the user has not seen/;

/** A reply that takes less is the host's own. */
const HUMAN_MS = 500;
const slowly = (reply) => () => sleep(HUMAN_MS + 100, reply);

/** Asks, and gives each of `replies` in turn: a content to accept with, or a function. */
async function converse(t, call, replies, { env, ...options } = {}) {
  const onElicit = (form) => {
    const reply = replies.shift();
    return typeof reply === "function" ? reply(form) : accept(reply);
  };
  const box = sandbox(t);
  const mcp = await connectMcp(box, { env: { ASK_USER_MORE_ENABLED: "true", ...env }, onElicit, ...options });
  const start = performance.now();
  const result = await mcp.call("ask_user_more", call);
  return { ...result, box, mcp, forms: mcp.elicitations, took: performance.now() - start };
}

/** As `converse`, for replies that must come at once. On a busy machine one may come as late as a person's. */
const converseAtOnce = (t, call, replies) =>
  until("a run in which the client is prompt", async () => {
    const result = await converse(t, call, [...replies]);
    return (NOT_SEEN.test(result.text) || result.took < HUMAN_MS) && result;
  });

const NOTES = { q01_note: "my own potato database", q02_note: "line one\rline two" };

for (const sdk of ["v1", "v2"]) {
  test(`the ${sdk} client completes the sample with a list`, async (t) => {
    const reply = { q01_answer: "SQLite", q02_answer: ["Public API", "Auth"], ...NOTES };
    const { text, forms, structuredContent } = await converse(t, SAMPLE_CALL, [reply], { sdk });
    assert.equal(text, SAMPLE_TEXT);
    assert.equal(structuredContent, undefined);
    assert.deepEqual(forms[0].requestedSchema.required, ["q01_answer", "q02_answer", "then_do"]);
    assert.deepEqual(
      fields(forms[0]).q01_answer.oneOf.map(({ title }) => title),
      [
        "SQLite (recommended): One file, nothing to run",
        "PostgreSQL: A server, with room to grow",
        "MySQL: What the team already runs",
        "My own answer (next field)",
        "Skip",
      ],
    );
  });

  test(`the ${sdk} client completes the sample with booleans`, async (t) => {
    const reply = { q01_answer: "SQLite", q02_answer_1: true, q02_answer_2: false, q02_answer_4: true, ...NOTES };
    const env = { ASK_USER_MORE_MULTI_STYLE: "booleans" };
    assert.equal((await converse(t, SAMPLE_CALL, [reply], { sdk, env })).text, SAMPLE_TEXT);
  });

  test(`a follow-up comes in a round of its own, and its default is reported as one (${sdk})`, async (t) => {
    const { text, forms } = await converse(
      t,
      example("follow-up"),
      [{ q01_answer: "Yes" }, slowly(accept({ q02_answer: 30, then_do: "send" }))],
      {
        sdk,
      },
    );
    assert.equal(
      text,
      `[Q1 store] Should uploads be stored?\n [1] Yes\n[Q2 days] For how many days?\n [Text] 30 (default)\n${DEFAULT_MEANS}`,
    );
    assert.equal(fields(forms[0]).q02_answer, undefined);
    assert.deepEqual([fields(forms[1]).q02_answer.type, fields(forms[1]).q02_answer.default], ["number", 30]);
  });

  test(`a bad value is asked again with the rest filled in (${sdk})`, async (t) => {
    const call = { questions: [example("date"), SAMPLE_CALL.questions[0]] };
    const rest = { q02_answer: "MySQL", q02_note: "kept" };
    const replies = ["2027-02-31", "2027-01-02banana", "2027-02-28"].map((date) => ({ q01_answer: date, ...rest }));
    const { text, forms } = await converse(t, call, replies, { sdk });
    assert.match(text, / \[Text\] 2027-02-28\n.*\n \[3\] MySQL \| \[Note\] kept$/);
    assert.match(forms[1].message, /Please correct “When is the launch\?”.*not a real date/);
    const filledIn = ["q01_answer", "q02_answer", "q02_note"].map((key) => fields(forms[2])[key].default);
    assert.deepEqual(filledIn, ["2027-01-02banana", "MySQL", "kept"]);
  });

  test(`a refusal is the person's only if they had time to see the form (${sdk})`, async (t) => {
    const { text } = await converse(t, SAMPLE_CALL, [slowly({ action: "decline" })], { sdk });
    assert.match(text, /^The form was cancelled\. No choice was made and none may be assumed/);
  });

  test(`an empty accept is never an answer (${sdk})`, async (t) => {
    // The second is what comes from a client that fills defaults in.
    for (const content of [{}, { then_do: "send" }])
      assert.match((await converse(t, SAMPLE_CALL, [slowly(accept(content))], { sdk })).text, NOT_SEEN);
  });
}

for (const [name, reply, expected] of [
  ["text", { q01_answer: "carrot" }, " [Text] carrot"],
  ["textarea", { q01_answer: "one\r\ntwo" }, " [Text]\n | one\n | two"],
  ["number", { q01_answer: 3 }, " [Text] 3"],
  ["date", { q01_answer: "2028-02-29" }, " [Text] 2028-02-29"],
  ["confirm", { q01_answer: "No" }, " [2] No"],
  ["confirm", { q01_answer: "(skip)" }, ` (none)\n${BLANK_MEANS}`],
  ["tree", { q01_answer: "Server > Redis > Cluster" }, " [6] Server > Redis > Cluster"],
  ["tree", { q01_answer: "(own answer)", q01_note: "on tape" }, " [Text] on tape"],
  ["tree", { q01_answer: "Server", q01_note: "a small one" }, " [4] Server | [Note] a small one"],
  ["source", { q01_answer: "Billing" }, " [Text] Billing"],
]) {
  test(`a ${name} question gives ${JSON.stringify(expected)}`, async (t) => {
    assert.equal((await converse(t, example(name), [reply])).text, `[Q1] ${example(name).question}\n${expected}`);
  });
}

test("the rules judge what comes back: picks, counts and required answers", async (t) => {
  const call = { question: "Which?", options: ["A", "B", "C"], multiSelect: true, max: 2, required: true };
  const tries = [["Z"], ["A", "B", "C"], ["(own answer)"], ["C"]].map((picks) => ({ q01_answer: picks }));
  const { text, forms } = await converse(t, call, tries);
  assert.equal(text, "[Q1] Which?\n [3] C");
  assert.deepEqual(
    forms.slice(1).map(({ message }) => message.split("\n")[0].split(": ")[1]),
    [
      "That is not one of the options.",
      "Pick at most 2. You have 3.",
      "Type your own answer in its field, or pick an option.",
    ],
  );
});

test("required questions need an answer to send, and none to ask for an explanation", async (t) => {
  const questions = ["confirm", "number"].map((type) => ({ question: `${type}?`, type, required: true }));
  const replies = ["send", "explain"].map((then_do) => ({ q01_answer: "(skip)", round_note: "why?", then_do }));
  const { text, forms } = await converse(t, { questions }, replies);
  assert.deepEqual(forms[0].requestedSchema.required, ["q01_answer", "then_do"]);
  assert.equal(forms[1].message.match(/needs an answer/g).length, 2);
  assert.match(text, /^The user wants an explanation.*\n.*\n \(none\)\n.*\n \(none\)\n\[Note\] why\?$/);
});

test("notes on options have fields once the person asks for them, with the rest filled in", async (t) => {
  const call = { question: "Which?", options: ["A", "B"] };
  const first = { q01_answer: "A", q01_note: "kept", then_do: "option_notes" };
  const { text, forms } = await converse(t, call, [
    first,
    { q01_answer: "A", q01_note: "kept", q01_note_on_2: "never", then_do_option_notes: "send" },
  ]);
  assert.equal(text, "[Q1] Which?\n [1] A | [Note] kept\n [Note on 2: B] never");
  assert.deepEqual(Object.keys(fields(forms[0])), ["q01_answer", "q01_note", "then_do"]);
  assert.deepEqual(
    Object.values(fields(forms[1])).map((field) => field.default ?? field.title),
    ["A", "kept", "↳ Note on A", "↳ Note on B", "What next?"],
  );
});

test("the person can ask for an explanation, or cancel with a reason that alone reaches the model", async (t) => {
  const reply = { q01_answer: "MySQL", q02_answer: ["(skip)"], round_note: "what is v1?" };
  const explain = await converse(t, SAMPLE_CALL, [{ ...reply, then_do: "explain" }]);
  assert.match(
    explain.text,
    /^The user wants an explanation.*\n\[Q1\].*\n \[3\] MySQL\n.*\n \(none\)\n\[Note\] what is v1\?$/,
  );
  const cancel = await converse(t, SAMPLE_CALL, [{ ...reply, then_do: "cancel" }]);
  assert.match(cancel.text, /^The form was cancelled.*\n\[Reason\] what is v1\?$/);
});

test("more than ten rounds of follow-ups go on in the next wait", async (t) => {
  const numbers = Array.from({ length: 12 }, (_, at) => at + 1);
  const questions = numbers.map((n) => ({ question: `Step ${n}?`, when: n > 1 ? { id: `q${n - 1}` } : null }));
  const replies = numbers.map((n) => ({ [`q${String(n).padStart(2, "0")}_answer`]: `a${n}` }));
  const { text, mcp } = await converse(t, { questions }, replies, {
    sdk: "v2",
    env: { ASK_USER_MORE_WARN_QUESTIONS: "0" },
  });
  const rest = await mcp.call("ask_user_more_wait", JSON.parse(/\{.*\}/.exec(text)));
  assert.equal(rest.text, numbers.map((n) => `[Q${n}] Step ${n}?\n [Text] a${n}`).join("\n"));
});

test("a request for roots and the forms together stay within a modern client's ten rounds", async (t) => {
  const numbers = Array.from({ length: 10 }, (_, at) => at + 1);
  const questions = numbers.map((n) => ({ question: `Step ${n}?`, when: n > 1 ? { id: `q${n - 1}` } : null }));
  const box = sandbox(t);
  const mcp = await connectMcp(box, {
    sdk: "v2",
    cwd: box.home,
    env: { ASK_USER_MORE_ENABLED: "true" },
    capabilities: { elicitation: { form: {} }, roots: {} },
    onElicit: (form) => accept({ [Object.keys(fields(form))[0]]: "done" }),
  });
  let askedForRoots = 0;
  mcp.client.setRequestHandler("roots/list", () => {
    askedForRoots++;
    return { roots: [{ uri: `file://${box.project}` }] };
  });
  assert.match(await outcomeOf(mcp, mcp.call("ask_user_more", { questions })), /\[Q10\] Step 10\?\n \[Text\] done/);
  assert.equal(askedForRoots, 1);
});

test("Codex gets one field at a time, with no array and no title on the schema", async (t) => {
  const replies = [{ q1: "Skip this question" }, { q2: "[ ] Auth" }, slowly({ action: "cancel" })];
  const { forms } = await converse(t, SAMPLE_CALL, replies, { sdk: "v2", name: "codex-mcp-client" });
  const schemas = forms.map((form) => [
    form.requestedSchema.title,
    ...Object.values(fields(form)).map(({ type }) => type),
  ]);
  assert.deepEqual(schemas, Array(3).fill([undefined, "string"]));
});

test("a host's form names a file, and holds nothing of it", async (t) => {
  for (const name of ["codex-mcp-client", "test-client"]) {
    const box = sandbox(t);
    box.write("notes.txt", "private words");
    const env = { ASK_USER_MORE_ENABLED: "true" };
    const mcp = await connectMcp(box, { name, env, onElicit: slowly({ action: "cancel" }) });
    const file = "notes.txt";
    await mcp.call("ask_user_more", {
      question: "?",
      file,
      options: [{ label: "A", file }],
      rows: [{ label: "a", file }],
    });
    assert.match(JSON.stringify(mcp.elicitations), /See the file notes\.txt/);
    assert.doesNotMatch(JSON.stringify(mcp.elicitations), /private words/);
  }
});

test("where a client cannot fill a text in, an empty field keeps it and a dash clears it", async (t) => {
  const call = { questions: ["one", "two", "three"].map((text) => ({ question: "?", default: text })) };
  const replies = [slowly(accept({})), { q2: "-" }, { q3: "3" }, slowly(accept({ review: "Send" }))];
  const { text, forms } = await converse(t, call, replies, { name: "codex-mcp-client" });
  assert.equal(text, `[Q1] ?\n [Text] one\n[Q2] ?\n (none)\n[Q3] ?\n [Text] 3\n${BLANK_MEANS}`);
  assert.match(fields(forms[0]).q1.description, /keeps “one”\. Type - to clear/);
});

test("Claude Code gets no line break in a description", async (t) => {
  const call = { question: "Which?", options: [{ label: "A", preview: "one\ntwo" }] };
  const { forms } = await converse(t, call, [{ q01_answer: "A" }], { name: "claude-code" });
  assert.equal(fields(forms[0]).q01_answer.description, "A: one two");
});

test("Claude Code gets a long question by itself, in lines that it does not cut", async (t) => {
  const long = `Given ${"the old importer and the new one, ".repeat(3)}which should run?`;
  const questions = [{ question: "Name?" }, { question: "Port?" }, { question: long }, { question: "When?" }];
  const replies = [{ q01_answer: "a", q02_answer: "b" }, { q03_answer: "c" }, { q04_answer: "d" }];
  const { text, forms } = await converse(t, { questions }, replies, { name: "claude-code" });
  assert.equal(text, questions.map(({ question }, at) => `[Q${at + 1}] ${question}\n [Text] ${"abcd"[at]}`).join("\n"));
  const lines = forms[1].message.split("\n");
  assert.ok(lines.every((line) => line.length <= 74));
  assert.equal(lines.join(" "), `Part 2 of 3: ${long}`);
});

test("an own answer that is asked again is still there, and a multi has a note beside its own answer", async (t) => {
  const multi = { q02_answer: ["Auth", "(own answer)"], q02_custom: "Search", q02_note: "in that order" };
  const own = { q01_answer: "(own answer)", q01_note: "DuckDB" };
  const { text, forms } = await converse(t, SAMPLE_CALL, [
    { ...own, q02_answer: ["Nothing"] },
    { ...own, ...multi },
  ]);
  assert.deepEqual(
    [fields(forms[1]).q01_answer.default, fields(forms[1]).q01_note.default],
    ["(own answer)", "DuckDB"],
  );
  assert.match(text, /\n \[Text\] DuckDB\n.*\n \[1\] Auth \| \[Text\] Search \| \[Note\] in that order$/);
});

for (const reply of [{ action: "decline" }, accept({}), accept({ q02_answer: 30, then_do: "send" })]) {
  test(`a host that replies ${JSON.stringify(reply)} at once to a later form has not shown that one`, async (t) => {
    const { text, box } = await converseAtOnce(t, example("follow-up"), [
      { q01_answer: "Yes", q01_note: "kept" },
      () => reply,
    ]);
    assert.match(text, NOT_SEEN);
    await draftSaved(box, "kept");
  });
}

test("a question's note is the reason for cancelling too", async (t) => {
  const { text } = await converse(t, SAMPLE_CALL, [{ q01_answer: "MySQL", q01_note: "too soon", then_do: "cancel" }]);
  assert.match(text, /^The form was cancelled.*\n\[Reason\] too soon$/);
});

test("Skip overrules a default in a multi, and is asked again beside a new pick", async (t) => {
  const call = { question: "Which?", options: ["A", "B"], multiSelect: true, default: ["A"] };
  assert.equal(
    (await converse(t, call, [{ q01_answer: ["A", "(skip)"] }])).text,
    `[Q1] Which?\n (none)\n${BLANK_MEANS}`,
  );
  const { forms } = await converse(t, call, [{ q01_answer: ["B", "(skip)"] }, { q01_answer: ["A", "B"] }]);
  assert.match(forms[1].message, /not both/);
});

test("a multi as booleans carries each preview once", async (t) => {
  const options = ["A", "B", "C"].map((label) => ({ label, preview: `preview of ${label}` }));
  const call = { question: "Which?", options, multiSelect: true };
  const { forms } = await converse(t, call, [{ q01_answer_2: true }], {
    env: { ASK_USER_MORE_MULTI_STYLE: "booleans" },
  });
  assert.equal(JSON.stringify(forms[0]).match(/preview of/g).length, 3);
});

test("a restored own answer and its note have a field each, and stay apart", async (t) => {
  const call = { question: "Which?", options: ["A", "B"] };
  const asSent = (form) => {
    const defaults = Object.entries(fields(form)).map(([key, field]) => [key, field.default]);
    return slowly(accept({ ...Object.fromEntries(defaults), then_do: "send" }))();
  };
  const box = sandbox(t);
  const inCopilot = [{ q1: "Note…" }, { q1_text: "if it is free" }, { q1: "DuckDB" }];
  const env = { ASK_USER_MORE_ENABLED: "true" };
  const answer = () => (inCopilot.length > 0 ? accept(inCopilot.shift()) : { action: "cancel" });
  await (await connectMcp(box, { name: "copilot-cli", env, onElicit: answer })).call("ask_user_more", call);
  const onElicit = (form) => (fields(form).earlier_work ? slowly(accept({ earlier_work: "restore" }))() : asSent(form));
  const mcp = await connectMcp(box, { env, onElicit });
  const forms = mcp.elicitations;
  assert.equal((await mcp.call("ask_user_more", call)).text, "[Q1] Which?\n [Text] DuckDB | [Note] if it is free");
  const { q01_custom, q01_note } = fields(forms.at(-1));
  assert.deepEqual([q01_custom.default, q01_note.default], ["DuckDB", "if it is free"]);
});

for (const [way, note] of [
  ["restore", "half a thought"],
  ["afresh", undefined],
]) {
  test(`earlier work on the same form is offered, and is filled in only by "restore" (${way})`, async (t) => {
    const unsent = { q01_answer: "MySQL", q01_note: "half a thought", q02_answer: ["Nothing"] };
    const replies = [unsent, slowly({ action: "cancel" }), { earlier_work: way }, { q01_answer: "SQLite" }];
    const { mcp, forms } = await converse(t, SAMPLE_CALL, replies);
    assert.match((await mcp.call("ask_user_more", SAMPLE_CALL)).text, /\[1\] SQLite\n/);
    assert.equal(fields(forms[2]).earlier_work.default, undefined);
    assert.equal(fields(forms[3]).q01_note.default, note);
  });
}

test("a modern client's reply counts although the server was restarted while its form was open", async (t) => {
  const box = sandbox(t);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
    threadId: "one",
  };
  const callOnce = async (more) => {
    const server = rawMcp(box, { env: { ASK_USER_MORE_ENABLED: "true" } });
    const { result } = await server.request("tools/call", {
      name: "ask_user_more",
      arguments: SAMPLE_CALL,
      _meta,
      ...more,
    });
    await server.kill();
    return result;
  };
  const { requestState } = await callOnce();
  const form = accept({ q01_answer: "SQLite", q02_answer: ["Auth", "Public API"], ...NOTES });
  assert.equal((await callOnce({ requestState, inputResponses: { form } })).content[0].text, SAMPLE_TEXT);
});

test("a GUI host gets a round of six screens, and a larger one tries the browser first", async (t) => {
  for (const count of [5, 6]) {
    const box = sandbox(t);
    const env = { ASK_USER_MORE_ENABLED: "true", BROWSER: box.script("browser", "touch tried; exit 1") };
    const onElicit = (form) =>
      accept(fields(form).review ? { review: "Send" } : { [Object.keys(fields(form))[0]]: "so" });
    const mcp = await connectMcp(box, { name: "Visual Studio Code", env, onElicit });
    const questions = Array.from({ length: count }, (_, n) => ({ question: `Why ${n}?` }));
    assert.match((await mcp.call("ask_user_more", { questions })).text, /\[Text\] so/);
    assert.equal(box.read("tried") !== undefined, count === 6);
  }
});

test("a form that its host would cut or may drop tries the browser first, and any other does not", async (t) => {
  const triesBrowser = async (name, description, question = "Which?") => {
    const box = sandbox(t);
    const env = { ASK_USER_MORE_ENABLED: "true", BROWSER: box.script("browser", "touch tried; exit 1") };
    const mcp = await connectMcp(box, { name, env, onElicit: slowly({ action: "cancel" }) });
    await mcp.call("ask_user_more", { question, options: [{ label: "A", description }] });
    assert.equal(mcp.elicitations.length, 1);
    return box.read("tried") !== undefined;
  };
  const long = "with a reason that is longer than an option's title may be";
  assert.equal(await triesBrowser("claude-code", long), true);
  assert.equal(await triesBrowser("claude-code", "short"), false);
  assert.equal(await triesBrowser("cursor-vscode", "short"), true);
  assert.equal(await triesBrowser("codex-mcp-client", long), false);
  assert.equal(await triesBrowser("codex-mcp-client", "short", long.repeat(12)), true);
});

/** A raw client that has a form open. */
async function rawForm(t, call, protocolVersion) {
  const server = rawMcp(sandbox(t), { env: { ASK_USER_MORE_ENABLED: "true" } });
  await server.initialize({ protocolVersion, capabilities: { elicitation: {} } });
  const result = server.request("tools/call", { name: "ask_user_more", arguments: call });
  const form = await server.message(({ method }) => method === "elicitation/create");
  return { server, form, text: async () => (await result).result.content[0].text };
}

test("a client of 2025-06-18 gets enums with names, and booleans", async (t) => {
  const { form } = await rawForm(t, SAMPLE_CALL, "2025-06-18");
  const { q01_answer, q02_answer_4 } = fields(form.params);
  assert.deepEqual([q01_answer.enum[0], q01_answer.enumNames.at(-1), q02_answer_4.type], ["SQLite", "Skip", "boolean"]);
});

test("a client's error is not the person's refusal", async (t) => {
  const { server, form, text } = await rawForm(t, SAMPLE_CALL);
  server.send({ jsonrpc: "2.0", id: form.id, error: { code: -32601, message: "no" } });
  assert.match(await text(), NOT_SEEN);
});

for (const reply of [{ action: "decline" }, { action: "cancel" }, accept({ q01_answer: "potato" })]) {
  test(`a host that replies ${JSON.stringify(reply)} at once has shown nobody`, async (t) => {
    assert.match((await converseAtOnce(t, example("text"), [() => reply])).text, NOT_SEEN);
  });
}

test("a blank form is the person's reply only if they had time to see it", async (t) => {
  const blank = accept({ then_do: "send" });
  assert.equal((await converse(t, { question: "Why?" }, [slowly(blank)])).text, `[Q1] Why?\n (none)\n${BLANK_MEANS}`);
  assert.match((await converseAtOnce(t, { question: "Why?" }, [() => blank])).text, NOT_SEEN);
});

test("a form that a host accepts with its defaults is no answer, however long it was open", async (t) => {
  assert.match((await converse(t, example("text"), [slowly(accept({ q01_answer: "potato" }))])).text, NOT_SEEN);
});

test("a default that the person takes their time over is their reply", async (t) => {
  const { text } = await converse(t, example("text"), [slowly(accept({ q01_answer: "potato", then_do: "send" }))]);
  assert.match(text, /\n \[Text\] potato \(default\)$/m);
});

for (const [name, sdk, key] of [
  ["test-client", "v2", "q01_answer"],
  ["Visual Studio Code", "v1", "q1"],
]) {
  for (const later of ["A", "B"]) {
    test(`after B in the inbox, ${later} in a form that stayed open is what the agent is left with (${name})`, async (t) => {
      const box = sandbox(t);
      let reply;
      const onElicit = (form) =>
        fields(form).review ? accept({ review: "Send" }) : new Promise((resolve) => (reply = resolve));
      const mcp = await connectMcp(box, { name, sdk, env: { ASK_USER_MORE_ENABLED: "true" }, onElicit });
      const call = mcp.call("ask_user_more", { question: "Which?", options: ["A", "B"] });
      await until("the form", () => reply);
      const round = lastRound(box);
      await (await answerInInbox(box, round, "2", "Enter")).waitFor("still shows its own form");
      // A legacy client's call returns while its form is still open.
      if (sdk === "v1") await call;
      reply(accept({ [key]: later }));
      const { text } = await call;
      if (sdk === "v2") return assert.equal(text, `[Q1] Which?\n ${later === "A" ? "[1] A" : "[2] B"}`);
      assert.equal(text, "[Q1] Which?\n [2] B");
      const stored = (name) => stateFiles(box).filter((file) => file.includes(name)).length;
      await until("the reply", () => (later === "A" ? stored("outcome.json") === 2 : stored("hostform-") === 0));
      const next = async () => (await mcp.call("ask_user_more", { question: "Next?", later: true })).text;
      const corrections = `${await next()}${await next()}`.match(/\[Correction\].* from “B” to “A”/g) ?? [];
      assert.equal(corrections.length, later === "A" ? 1 : 0);
    });
  }
}

test("Later is offered in the last field, and returns the call", async (t) => {
  const { text } = await converse(t, SAMPLE_CALL, [{ q01_answer: "MySQL", then_do: "later" }]);
  assert.match(text, /^The user will answer later/);
});
