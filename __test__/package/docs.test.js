// The examples in the manual work, and its links lead somewhere.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { CLI, ROOT, openTerminal, sandbox, test } = require("../harness");
const { validate } = require(ROOT);

const manual = fs.readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "skills/ask-user-more/SKILL.md", ...manual.map((name) => `docs/${name}`)];
const read = (page) => fs.readFileSync(path.join(ROOT, page), "utf8");

/** Each `{ page, code }` whose fence says this. There is always one at least. */
function examples(fence) {
  const found = PAGES.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${fence}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => ({ page, code })),
  );
  assert.ok(found.length > 0, `no example is fenced as ${fence}`);
  return found;
}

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

test("every program in the manual asks its question and prints the answer", async (t) => {
  const box = sandbox(t);
  fs.mkdirSync(box.path("node_modules"));
  fs.symlinkSync(ROOT, box.path("node_modules/ask-user-more"));
  for (const { code } of examples("js run")) {
    const terminal = await openTerminal(box, [process.execPath, box.write("example.js", code)]);
    await terminal.waitFor("PostgreSQL");
    await terminal.keys("2", "Enter");
    await terminal.waitFor("[Q1] Which database?\n [2] PostgreSQL");
    assert.equal(await terminal.exitCode(), 0);
  }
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
