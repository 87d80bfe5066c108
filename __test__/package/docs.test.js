// The examples in the manual work, and its links lead somewhere.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { CLI, ROOT, formShown, openTerminal, sandbox, shellQuote, test } = require("../harness");
const { PAGES, compile, examples, linkPackages, read } = require("../harness/manual.js");
const { validate } = require(ROOT);

test("every call in the manual is valid and has no unknown key", () => {
  for (const { page, code } of examples("json call")) {
    const { errors, warnings } = validate(JSON.parse(code));
    assert.deepEqual([errors, warnings], [undefined, []], page);
  }
});

test("every settings file in the manual is read without a problem", async (t) => {
  const box = sandbox(t);
  for (const { page, code } of examples("json settings")) {
    box.write("~/.config/ask-user-more/config.json", code);
    const doctor = await box.run([...CLI, "doctor"]);
    assert.equal(doctor.code, 0, `${page}: ${doctor.stdout}`);
  }
});

test("the manual's script goes ahead on Yes alone, with the values that were given", async (t) => {
  const box = sandbox(t);
  box.script("ask-user-more", `exec ${CLI.map(shellQuote).join(" ")} "$@"`);
  const [{ code }] = examples("sh run");
  const run = async (steps) => {
    const terminal = await openTerminal(box, ["sh", "-c", `{ ${code} } > printed`]);
    for (const [question, key] of steps) await (await formShown(terminal, question)).keys(key, "Enter");
    await terminal.exitCode();
    return box.read("printed");
  };
  assert.equal(await run([["Deploy?", "n"]]), "No\n");
  const steps = { "Deploy?": "y", "To which region?": "2", "With which tag?": "7" };
  assert.equal(await run(Object.entries(steps)), "Yes\nDeploying 7 to us\n");
});

test("the manual's program passes a strict type check, and reads a pick, a number and a confirm", async (t) => {
  const box = sandbox(t);
  linkPackages(box, { "ask-user-more": ROOT });
  await compile(box, { program: examples("ts ask")[0].code });
  const terminal = await openTerminal(box, [process.execPath, "program.mjs"]);
  const steps = { PostgreSQL: "2", "How many replicas?": "3", "Create it now?": "y" };
  for (const [text, key] of Object.entries(steps)) await (await formShown(terminal, text)).keys(key, "Enter");
  await (await formShown(terminal, "Send")).keys("Enter");
  await terminal.waitFor("PostgreSQL 3");
  assert.equal(await terminal.exitCode(), 0);
});

test("`Call` takes every call of the manual and the examples, and refuses a misspelling", async (t) => {
  const box = sandbox(t);
  linkPackages(box, { "ask-user-more": ROOT });
  const files = fs.readdirSync(path.join(ROOT, "examples")).filter((name) => name.endsWith(".json"));
  const calls = [...examples("json call").map(({ code }) => code), ...files.map((name) => read(`examples/${name}`))];
  const wrong = [
    { question: "Which?", optoins: ["A"] },
    { questions: [{ question: "Go?", type: "confrim" }] },
    { questions: [{ question: "Which?", options: [{ lable: "A" }] }] },
    { title: "No question" },
  ];
  const lines = [
    'import type { Call } from "ask-user-more";',
    // `later` is for a model. A program uses `post`.
    ...calls.map((call) => `(${JSON.stringify({ ...JSON.parse(call), later: undefined })}) satisfies Call;`),
    ...wrong.map((call) => `// @ts-expect-error\n(${JSON.stringify(call)}) satisfies Call;`),
  ];
  await compile(box, { calls: lines.join("\n") });
});

test("the result text in the manual is the one that the code is tested against", () => {
  assert.ok(read("docs/call.md").includes(read("__test__/fixtures/sample.txt")));
});

test("every link between the pages has its file and its heading", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of PAGES) {
    const prose = read(page).replace(/^```.*?^```$|`[^`\n]*`/gms, "code");
    for (const [, file, heading] of prose.matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(fs.existsSync(path.join(ROOT, target)), `${page} links to ${file}`);
      const headings = heading ? [...read(target).matchAll(/^#+ (.*)/gm)].map(([, text]) => anchor(text)) : [""];
      assert.ok(headings.includes(heading), `${page} links to ${file}#${heading}`);
    }
  }
});
