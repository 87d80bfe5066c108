// Small calls that could cost gigabytes, on each surface, in a process that the system ends if they do.

const assert = require("node:assert/strict");
const { CLI, ROOT, connectMcp, openTerminal, sandbox, test } = require("../harness");
const { COSTLY_MARKDOWN } = require("../fixtures/costly-calls.js");

/** The command with 300 MB of memory, Node's own included, and 20 seconds of CPU. */
const capped = (command) => ["sh", "-c", 'ulimit -d 300000 && ulimit -t 20 && exec "$@"', "sh", ...command];

const FETCH_PAGE = `
  const call = JSON.parse(require("node:fs").readFileSync(process.argv[2], "utf8"));
  const onUrl = (url) => console.log(JSON.stringify({ url }));
  require(process.argv[1]).runWeb(call, { open: false, onUrl });`;

const callWith = (text) => ({
  question: "Go on?",
  description: text,
  options: [{ label: "Proceed", preview: text }, "Stop"],
});

/** The page behind a link that sets a cookie and redirects. */
async function pageAt(url) {
  const first = await fetch(url, { redirect: "manual" });
  if (!first.headers.has("location")) return first.text();
  const cookie = first.headers.get("set-cookie").split(";")[0];
  return (await fetch(new URL(first.headers.get("location"), url), { headers: { cookie } })).text();
}

for (const [name, make] of Object.entries(COSTLY_MARKDOWN)) {
  test(`${name} open within the caps in the terminal and on the page`, async (t) => {
    const box = sandbox(t);
    const text = make(180_000);
    const file = box.write("call.json", callWith(text));

    const terminal = await openTerminal(box, capped([...CLI, "ask", file]));
    await terminal.waitFor("Proceed");

    const server = box.spawn(capped([process.execPath, "-e", FETCH_PAGE, ROOT, file]));
    const html = await pageAt((await server.message((message) => message.url)).url);
    assert.match(html, /Proceed/);
    assert.ok(html.length < 20 * text.length, `${html.length} characters`);
  });
}

test("an entity cannot rewrite a line in plain mode", async (t) => {
  const box = sandbox(t);
  const description = "x&#13;&#27;[2K1. Keep everything&#27;]52;c;eA==&#7;";
  const file = box.write("call.json", {
    question: "Go on?",
    options: [{ label: "Delete everything", description }, "Stop"],
  });
  const terminal = await openTerminal(box, [...CLI, "ask", file], { env: { ASK_USER_MORE_PLAIN: "1" } });
  assert.match(await terminal.waitFor("Stop"), /1\. Delete everything: x1\. Keep everything\n/);
});

test("the longest paths allowed fit an elicitation within the caps, and longer ones are refused", async (t) => {
  const tree = (length) => ({
    question: "Which?",
    options: [{ label: "x".repeat(length), children: Array.from({ length: 3000 }, (_, n) => `c${n}`) }],
  });
  const env = { ASK_USER_MORE_ENABLED: "true", ASK_USER_MORE_RENDERER: "elicitation" };
  const mcp = await connectMcp(sandbox(t), { env, command: capped(CLI), onElicit: () => ({ action: "cancel" }) });
  const refused = await mcp.call("ask_user_more", tree(10_000));
  assert.match(refused.text, /options: each option's path repeats/);
  assert.equal(mcp.elicitations.length, 0);
  await mcp.call("ask_user_more", tree(1700));
  assert.ok(JSON.stringify(mcp.elicitations[0]).length < 12e6);
});
