// `confirm`, `choose` and `input`, and the exit codes that a script's `if` rests on.

const assert = require("node:assert/strict");
const h = require("../harness");
const { answerInInbox, lastRound } = require("../harness/late.js");

const { CLI, formShown, openTerminal, sandbox, test } = h;

/** Runs a command in a terminal, with `input` on stdin. `result()` resolves with its exit code and stdout. */
async function start(t, words, shown, { box = sandbox(t), input, env } = {}) {
  const stdin = input === undefined ? "" : `< ${box.write("input", input)}`;
  const terminal = await openTerminal(box, ["sh", "-c", `"$@" > printed ${stdin}`, "sh", ...CLI, ...words], { env });
  await formShown(terminal, shown);
  return Object.assign(terminal, { result: async () => [await terminal.exitCode(), box.read("printed")] });
}

const CASES = {
  "confirm exits with 0 on Yes": [["confirm", "Go?"], ["y", "Enter"], 0, "Yes\n"],
  "confirm exits with 1 on No": [["confirm", "Go?"], ["2", "Enter"], 1, "No\n"],
  "Enter takes confirm's default": [["confirm", "Go?", "--default", "no"], ["Enter"], 1, "No\n"],
  "Esc prints nothing, whatever the default": [["confirm", "Go?", "--default=yes"], ["Escape"], 130, ""],
  "an option is never mended": [["choose", "Go?", "Other", "A (Recommended)"], ["2", "Enter"], 0, "A (Recommended)\n"],
  "several picks come one to a line": [["choose", "Go?", "a", "b", "c", "--multi"], ["3", "1", "Enter"], 0, "a\nc\n"],
  "defaults are ticked": [["choose", "Go?", "a", "b", "--multi", "--default=b", "--default=a"], ["Enter"], 0, "a\nb\n"],
  "input prints the text": [["input", "Go?"], ["a", "Space", "*", "Enter"], 0, "a *\n"],
  "Enter takes input's default": [["input", "Go?", "--default", "-x"], ["Enter"], 0, "-x\n"],
  "a blank input is no value": [["input", "Go?"], ["Enter", "Enter"], 1, ""],
};

for (const [name, [words, keys, ...expected]] of Object.entries(CASES)) {
  test(name, async (t) => {
    const terminal = await start(t, words, "Go?");
    assert.doesNotMatch(await terminal.screen(), /note|explain|own answer/i);
    await terminal.keys(...keys);
    assert.deepEqual(await terminal.result(), expected);
  });
}

test("a pasted option is that option, and a pasted line loses its line end", async (t) => {
  for (const words of [
    ["choose", "Go?", "eu", "us"],
    ["input", "Go?"],
  ]) {
    const terminal = await start(t, words, "Go?");
    await terminal.paste("us\n");
    await terminal.waitFor("us");
    await terminal.keys("Enter");
    assert.deepEqual(await terminal.result(), [0, "us\n"]);
  }
});

test("options come from stdin, and each is printed as it was given", async (t) => {
  const input = "a &amp; b\r\n\na &amp; b\n  indented\n\x1b[31mred\n";
  const terminal = await start(t, ["choose", "--multi", "Which?"], '"  indented"', { input });
  await terminal.waitFor('"\\u{1b}[31mred"');
  await terminal.keys("1", "2", "3", "Enter");
  assert.deepEqual(await terminal.result(), [0, "a &amp; b\n  indented\n\x1b[31mred\n"]);
});

test("the question keeps every character, and a file is shown under it", async (t) => {
  const box = sandbox(t);
  box.write("plan.txt", "drop the table\n");
  const lines = ["# rm *old* `x` ![a](b.png) &amp; \\n", '- {"question": "Other"}', "1) <b>~~x~~</b>"];
  const terminal = await start(t, ["confirm", lines.join("\n"), "--file", "plan.txt"], "drop the table", { box });
  for (const line of lines) await terminal.waitFor(line);
});

test("words after a Yes are no Yes, and no note", async (t) => {
  const terminal = await start(t, ["confirm", "Go?"], "Go?");
  await terminal.type("yes but only staging");
  await terminal.keys("Enter");
  await terminal.waitFor("Pick one, or clear the text");
  await terminal.keys("Escape");
  await terminal.waitForGone("staging");
  await terminal.keys("n", "Enter");
  assert.deepEqual(await terminal.result(), [1, "No\n"]);
});

test("plain mode refuses a note, and keeps words that were no option for `answer --last`", async (t) => {
  const box = sandbox(t);
  const terminal = await start(t, ["confirm", "Go?"], "Go?", { box, env: { TERM: "dumb" } });
  for (const [line, reply] of [
    ["/note hm", "takes no note"],
    ["1 if it builds", "not one of the options"],
  ]) {
    await terminal.type(line);
    await terminal.keys("Enter");
    await terminal.waitFor(reply);
  }
  await terminal.keys("n", "Enter");
  assert.deepEqual(await terminal.result(), [1, "No\n"]);
  await (await openTerminal(box, [...CLI, "answer", "--last"])).waitFor("1 if it builds");
});

test("the time limit never takes the default", async (t) => {
  const box = sandbox(t);
  const script = '"$@" confirm Go? --default yes --timeout 0.2 > printed';
  const terminal = await openTerminal(box, ["sh", "-c", script, "sh", ...CLI]);
  assert.deepEqual([await terminal.exitCode(), box.read("printed")], [124, ""]);
});

test("with no terminal the page asks, and offers no note", async (t) => {
  const box = sandbox(t);
  const { env, link } = h.catchLinks(box);
  box.write("plan.txt", "drop the table\n");
  const run = box.run([...CLI, "choose", "Is *this* it?", "a", "b", "--file=plan.txt"], { env, timeout: 60_000 });
  const page = await h.openPage(box, await link());
  await page.getByRole("radio", { name: "b" }).waitFor();
  await page.locator(".gutter").click();
  const text = await page.locator("#form").innerText();
  assert.match(text, /Is \*this\* it\?/);
  assert.doesNotMatch(text, /note|explain/i);
  assert.equal(await page.locator("textarea:visible").count(), 0);
  await h.until("the pick", async () => {
    await page.getByRole("radio", { name: "b" }).click();
    return (await page.locator("#review").textContent()).includes("[2] b");
  });
  await page.getByRole("button", { name: "Send" }).click();
  const { code, stdout } = await run;
  assert.deepEqual([code, stdout], [0, "b\n"]);
});

test("with nowhere to ask or with bad input, nothing is printed and stderr says why", async (t) => {
  const box = sandbox(t);
  for (const [words, expected, why] of [
    [["confirm", "Go?"], 1, /terminal/],
    [["confirm", " "], 2, /question is empty/],
    [["confirm", "Go?", "--default", "maybe"], 2, /maybe/],
    [["confirm", "Go?", "--timeout=-1"], 2, /number of seconds/],
    [["input", "Go?", "--file", "missing"], 2, /--file "missing" was not found/],
    [["choose", "Go?"], 2, /no options/],
    [["choose", "Go?", "a\nb"], 2, /several lines/],
    [["choose", "Go?", "a", "--default", "b"], 2, /"b" is not one of the options/],
    [["choose", "Go?", "a", "b", "--default=a", "--default=b"], 2, /only one --default/],
    [["ask", "Deploy?"], 2, /use `confirm`/],
  ]) {
    const { code, stdout, stderr } = await box.run([...CLI, ...words]);
    assert.deepEqual([code, stdout], [expected, ""], words.join(" "));
    assert.match(stderr, why);
  }
});

const GO = { id: "go", question: "Go?", type: "confirm" };
const WHY = { question: "Why?" };
const GATES = {
  "a Yes": [[GO], ["y", "Enter"], 0, /Yes/],
  "a lone No": [[GO], ["n", "Enter"], 1, /No/],
  "a No whose follow-up was not asked": [
    [GO, { ...WHY, when: { id: "go", is: "Yes" } }],
    ["n", "Enter", "Enter"],
    1,
    /No/,
  ],
  "a No among other answers": [[GO, WHY], ["n", "Enter", "x", "Enter", "Enter"], 0, /No/],
  "a Yes that is only the default": [[{ ...GO, default: true }], ["C-s"], 1, /did not confirm/],
  "a No among two options": [[{ question: "Go?", options: ["no", "Yes"] }], ["n", "Enter"], 1, /no/],
  "a blank form": [[WHY], ["Enter", "Enter"], 1, /\(none\)/],
  "a request for an explanation": [[{ ...GO, default: true }], ["C-e", "Enter"], 1, /wants an explanation/],
};

for (const [name, [questions, keys, code, printed]] of Object.entries(GATES)) {
  test(`ask and collect exit with ${code} for ${name}, and print the result`, async (t) => {
    const box = sandbox(t);
    const terminal = await start(t, ["ask", box.write("call.json", { questions })], /Go\?|Why\?/, { box });
    await terminal.keys(...keys);
    const asked = await terminal.result();
    assert.equal(asked[0], code);
    assert.match(asked[1], printed);
    const collected = await box.run([...CLI, "collect", lastRound(box)]);
    assert.deepEqual([collected.code, collected.stdout], asked);
  });
}

test("one key gives one round in a project, from any number of processes, until it is withdrawn", async (t) => {
  const box = sandbox(t);
  box.write("~/.config/ask-user-more/config.json", { notify: ['echo "$ASK_NOTIFY_EVENT" >> ~/events'] });
  const run = (words, options) => box.run([...CLI, ...words], options);
  const post = (call, cwd) => run(["ask", "-", "--no-wait", "--key", "step"], { input: JSON.stringify(call), cwd });
  const id = async (...args) => (await post(...args)).stdout.trim();
  const [first, ...others] = await Promise.all([GO, GO, GO, GO].map((call) => id(call)));
  assert.deepEqual([others, box.read("~/events")], [[first, first, first], "question.waiting\n"]);
  const other = await post(WHY);
  assert.equal(other.code, 2);
  assert.match(other.stderr, new RegExp(`"step" belongs to other questions, with the id ${first}`));

  const collecting = run(["collect", first]);
  assert.equal((await run(["withdraw", first])).code, 0);
  assert.match((await collecting).stdout, /withdrew/);
  assert.equal(box.read("~/events"), "question.waiting\nquestion.closed\n");
  const second = await id(GO);
  assert.notEqual(second, first);
  assert.notEqual(await id(GO, box.home), second);
  await answerInInbox(box, second, "y", "Enter");
  assert.equal(await id(GO), second);
  assert.equal((await run(["withdraw", second])).code, 0);
  assert.notEqual(await id(GO), second);
});

test("an agent's questions cannot be withdrawn by a program", async (t) => {
  const box = sandbox(t);
  await (await h.connectAgent(box)).call("ask_user_more", { ...GO, later: true });
  const { code, stderr } = await box.run([...CLI, "withdraw", lastRound(box)]);
  assert.equal(code, 2);
  assert.match(stderr, /not posted by a program/);
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "1\n");
});
