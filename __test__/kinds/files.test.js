// Which files the real server shows, and what a model has to write. `src/files/tests.rs` has every kind of bad path.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const h = require("../harness");
const { DIFF_CALL, FINDINGS_CALL } = require("../fixtures/large-decisions.js");

const { CLI, ROOT, requireHost, sandbox, test } = h;
const { tool, validate } = require(ROOT);

const SECRET = "hunter2";
const about = (file) => ({ questions: [{ question: "Apply this?", type: "confirm", file }] });

test("a bad path is an error before any form opens, and the error holds no content", async (t) => {
  const box = sandbox(t);
  fs.symlinkSync(box.write("~/.ssh/id", SECRET), box.path("link"));
  box.write("data.bin", `${SECRET}\0`);
  const mcp = await h.connectAgent(box);
  for (const [file, why] of [
    ["../.ssh/id", /not found under/],
    ["link", /not found under/],
    ["data.bin", /not a text file/],
    [".", /a folder/],
  ]) {
    const { isError, text } = await mcp.call("ask_user_more", about(file));
    assert.ok(isError && !text.includes(SECRET));
    assert.match(text, /questions\[0\]\.file: /);
    assert.match(text, why);
    assert.ok(validate(about(file)).ok, "validate reads no file");
  }
  assert.deepEqual(h.stateFiles(box), []);
});

test("a server that was started in the home folder or the root shows nothing from there", async (t) => {
  const box = sandbox(t);
  const file = box.write("~/.ssh/id", SECRET);
  for (const cwd of [box.home, "/"]) {
    const { isError, text } = await (await h.connectAgent(box, { cwd })).call("ask_user_more", about(file));
    assert.ok(isError && text.includes(`not found under ${box.env.TMPDIR},`), text);
  }
});

test("the same call joins its round only while the file is the same", async (t) => {
  const box = sandbox(t);
  const file = `${box.env.TMPDIR}/change.diff`;
  const mcp = await h.connectAgent(box);
  const rounds = [];
  for (const content of ["+one", "+one", "+two"]) {
    fs.writeFileSync(file, content);
    rounds.push(h.ticketIn(await mcp.call("ask_user_more", about(file))).ticket.split("_")[0]);
  }
  assert.deepEqual([rounds[0] === rounds[1], rounds[1] === rounds[2]], [true, false]);
});

test("every example with a file opens from the package's folder", async (t) => {
  const box = sandbox(t);
  for (const [name, shown] of [
    ["rows", "Query in a loop"],
    ["file", "AbortSignal.timeout"],
    ["image", "Image: The new layout"],
  ]) {
    const terminal = await h.openTerminal(box, [...CLI, "ask", `examples/${name}.json`], { cwd: ROOT });
    await terminal.waitFor(shown);
  }
});

test("thirty findings take at most 450 tokens and a diff 40, and the schema allows both and the skill's calls", () => {
  const tokens = (call) => requireHost("gpt-tokenizer/encoding/o200k_base").encode(JSON.stringify(call)).length;
  assert.ok(tokens(FINDINGS_CALL) <= 450 && tokens(DIFF_CALL) <= 40);
  const Ajv = requireHost("ajv").default ?? requireHost("ajv");
  const fits = new Ajv({ strict: true }).compile(tool.inputSchema);
  const skill = fs.readFileSync(`${ROOT}/skills/ask-user-more/SKILL.md`, "utf8");
  const taught = [...skill.matchAll(/^```json call\r?\n(.*?)^```/gms)].map(([, code]) => JSON.parse(code));
  for (const call of [FINDINGS_CALL, DIFF_CALL, ...taught]) assert.ok(fits(call), JSON.stringify(fits.errors));
});
