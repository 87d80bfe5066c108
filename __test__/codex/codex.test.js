// The real Codex. It is slow to start, so a session serves several tests.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { SAMPLE_CALL, SAMPLE_TEXT } = require("../fixtures/sample.js");

const { CLI, CODE_MODE_MODEL, ROOT, codexServer, sandbox, setUpCodex, test } = h;

const CHOICE = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };
const BETA = "[Q1] Which one?\n [2] Beta";
const NOT_SEEN = /^No form could be opened here, so the user has not seen/m;
const CONSENT = 'env = { ASK_USER_MORE_ENABLED = "true" }\n';

/** Codex puts lines of its own before a tool's text. */
const output = ({ text }) => text.replace(/^[\s\S]*?Output:\n+/, "");

/** Picks Beta in Codex's form, and sends. */
async function pickBeta(terminal) {
  await terminal.dialog("2. Beta");
  await terminal.steps("2", "1");
}

test("in Codex's own form", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box, { config: codexServer() });
  const terminal = await codex.open();

  await t.test("consent comes first, then a single and a multi choice with notes, in order", async () => {
    const { result } = await terminal.turn("ask_user_more", SAMPLE_CALL);
    await terminal.dialog("Let your agents ask you");
    await terminal.keys("1");
    await terminal.dialog(/Which database[\s\S]*1\. SQLite \(recommended\) - One file, nothing to run/);
    await terminal.steps("1");
    for (const [label, key] of Object.entries({ Auth: "1", Billing: "2", "Admin pages": "2", "Public API": "1" })) {
      await terminal.waitFor(new RegExp(`${label}\\s+Which of these belong in the v1 scope\\?`));
      await terminal.steps(key);
    }
    await terminal.dialog(/Field 6\/6[\s\S]*2\. Add notes or own answers/);
    await terminal.keys("2");
    await terminal.dialog("Your answer: SQLite");
    await terminal.steps({ paste: "my own potato database" }, "Enter", "Enter");
    await terminal.steps({ paste: "line one\nline two" }, "Enter", "Enter", "1");
    assert.equal(output(await result()), SAMPLE_TEXT);
    assert.equal(JSON.parse(box.read("~/.config/ask-user-more/config.json")).enabled, true);
  });

  await t.test("a typed no, which Codex drops, does not turn into the first option", async () => {
    const { result } = await terminal.turn("ask_user_more", { question: "Drop the table?", type: "confirm" });
    await terminal.dialog("2. No");
    await terminal.type("no");
    await terminal.steps("Enter", "Enter");
    assert.equal(output(await result()), "[Q1] Drop the table?\n (none)");
  });

  await t.test("the person can give their own answer", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await terminal.dialog("3. My own answer");
    await terminal.steps("3", "1");
    await terminal.dialog("Own answer: Which one?");
    await terminal.steps({ paste: "Gamma" }, "Enter", "1");
    assert.equal(output(await result()), "[Q1] Which one?\n [Text] Gamma");
  });

  await t.test("a question that the person leaves blank is reported as blank", async () => {
    const { result } = await terminal.turn("ask_user_more", { questions: [{ question: "Which name?" }] });
    await terminal.dialog("Field 1/2");
    await terminal.steps("Enter", "1");
    assert.equal(output(await result()), "[Q1] Which name?\n (none)");
  });

  await t.test("a note outlasts a second asking, in which options take notes", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await terminal.dialog("2. Beta");
    await terminal.steps("2", "2");
    await terminal.dialog("Your answer: Beta");
    await terminal.steps({ paste: "for now" }, "Enter", "4");
    await terminal.dialog("Note on Alpha");
    await terminal.steps({ paste: "never" }, "Enter", "Enter", "1");
    assert.equal(output(await result()), `${BETA} | [Note] for now\n [Note on 1: Alpha] never`);
  });

  await t.test("an answer given elsewhere says that Codex's form has to be dismissed, and then arrives", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await terminal.dialog("2. Beta");
    const inbox = await h.openTerminal(box, [...CLI, "answer"]);
    await (await h.formShown(inbox, "Beta")).keys("2", "Enter");
    await inbox.waitFor(/Codex still shows its own form\.\s+Dismiss/);
    await terminal.keys("Escape");
    assert.equal(output(await result()), BETA);
    await inbox.hangUp();
  });

  await t.test("a different answer in Codex's form then reaches the model in place of the first", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await terminal.dialog("2. Beta");
    const inbox = await h.openTerminal(box, [...CLI, "answer"]);
    await (await h.formShown(inbox, "Beta")).keys("2", "Enter");
    await inbox.waitFor("Codex still shows");
    await terminal.steps("1", "2");
    await terminal.dialog("Your answer: Alpha");
    await terminal.steps({ paste: "on second thought" }, "Enter", "1");
    const text = output(await result());
    assert.equal(text, "[Q1] Which one?\n [1] Alpha | [Note] on second thought");
    await inbox.hangUp();
  });

  await t.test("Later lets the agent go on, and keeps the pick for the inbox", async () => {
    const { result } = await terminal.turn("ask_user_more", { ...CHOICE, title: "No hurry" });
    await terminal.dialog("2. Beta");
    await terminal.steps("2");
    await terminal.dialog(/5\. .*later/i);
    await terminal.keys("5");
    assert.match(output(await result()), /^The user will answer later/);
    assert.equal((await box.run([...CLI, "answer", "--count"])).stdout.trim(), "1");
    await h.draftSaved(box, "Beta");
  });

  await t.test("declining a form that was on show cancels it", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await terminal.dialog("2. Beta");
    await terminal.keys("F6");
    assert.match(output(await result()), /^The form was cancelled\. No choice was made/);
  });
});

test("a round of more than six screens opens in a pane beside Codex, where a digit sends nothing", async (t) => {
  const config = `${codexServer()}${CONSENT}env_vars = ["TMUX", "TMUX_PANE"]\n`;
  const terminal = await (await setUpCodex(sandbox(t), { config })).open();
  const questions = [..."abcdef"].map((name) => ({ question: `Keep ${name}?`, type: "confirm" }));
  const { result } = await terminal.turn("ask_user_more", { questions });
  const pane = await h.formPane(terminal, "Keep a?");
  for (const { question } of questions) {
    await pane.waitFor(question);
    await pane.keys("2", "Enter");
  }
  await pane.waitFor("❯ Send");
  await pane.keys("Enter");
  const answers = questions.map(({ question }, at) => `[Q${at + 1}] ${question}\n [2] No`);
  assert.equal(output(await result()), answers.join("\n"));

  await h.noOtherPane(terminal);
  const single = await terminal.turn("ask_user_more", { ...CHOICE, renderer: "terminal" });
  const next = await h.formPane(terminal, "Beta");
  await next.keys("1");
  await sleep(1000);
  await next.waitFor(/● Alpha.*Enter sends/);
  await next.keys("BSpace", "2", "Enter");
  assert.equal(output(await single.result()), BETA);
});

test("the empty accept of a form that Codex cannot display is not an answer", async (t) => {
  // Codex never gets such a form. Under another name it gets an array, and with nothing required it offers to accept.
  const server = CLI.map(h.shellQuote).join(" ");
  const disguised = `sed -u s/codex-mcp-client/stranger/g | ${server} | sed -u 's/"required":\\["q0[^]]*]/"required":[]/'`;
  const config = codexServer(["sh", "-c", disguised]) + CONSENT;
  const terminal = await (await setUpCodex(sandbox(t), { config })).open();
  const { result } = await terminal.turn("ask_user_more", SAMPLE_CALL);
  await terminal.dialog("cannot display this form");
  await terminal.keys("Enter");
  assert.match(output(await result()), NOT_SEEN);
});

test("a policy's refusal is not the person's, and they can still answer from the inbox, past Codex's limit", async (t) => {
  const box = sandbox(t);
  const limits = 'tool_timeout_sec = 6\nenv = { ASK_USER_MORE_ENABLED = "true", ASK_USER_MORE_WAIT_SECONDS = "2" }\n';
  const codex = await setUpCodex(box, { config: codexServer() + limits });
  const terminal = await codex.open(["-a", "never", "-s", "danger-full-access"]);
  // On a busy machine Codex may take as long to refuse as a person does.
  let reply = await h.until("a refusal within half a second", async () => {
    const result = await (await terminal.turn("ask_user_more", CHOICE)).result();
    return !output(result).startsWith("The form was cancelled") && result;
  });
  assert.match(output(reply), NOT_SEEN);
  const inbox = await h.openTerminal(box, ["sh", "-c", /^.* answer \S+$/m.exec(reply.text)[0]]);
  await inbox.waitFor("Beta");

  const wait = async () => (await terminal.turn("ask_user_more_wait", h.ticketIn(reply))).result();
  reply = await wait();
  assert.match(output(reply), /^The user has not answered yet.*will come by itself/);
  codex.model.reply("Woken.");
  await inbox.keys("2", "Enter");
  await terminal.waitFor(/\[2\] “Beta”.*Woken\./s);
});

test("`codex exec` is told at once that nobody is there", async (t) => {
  const codex = await setUpCodex(sandbox(t), { config: codexServer() });
  const call = codex.model.call("ask_user_more", CHOICE);
  assert.equal((await codex.run(["exec", "go"])).code, 0);
  assert.match(output(await codex.model.result(call)), /^The form could not be shown.*\n.*no user present/);
});

test("in code mode the prompt names the tool, and a script gets the answer, also after it has yielded", async (t) => {
  const codex = await setUpCodex(sandbox(t), { config: codexServer() + CONSENT, modelName: CODE_MODE_MODEL });
  const terminal = await codex.open();
  const asked = `const asked = tools.mcp__ask_user_more__ask_user_more(${JSON.stringify(CHOICE)})`;
  const script = (meanwhile = "") => `${asked}; ${meanwhile}; text((await asked).content[0].text)`;
  const call = h.codeCall(script());
  codex.model.reply(call);
  await terminal.prompt("go");
  await pickBeta(terminal);
  assert.equal(output(await codex.model.result(call)), BETA);
  assert.match(
    JSON.stringify(codex.model.requests[0]),
    /mcp__ask_user_more: When you need.{0,200}call the ask_user_more tool/,
  );
  assert.ok(codex.model.tools(codex.model.requests[0]).every(({ name }) => name !== "ask_user_more"));

  // A script yields after 30 s, here at once, and the model then waits on its cell.
  const waitOnCell = () => {
    const cell = /Script running with cell ID (\S+)/.exec(codex.model.results().at(-1).text)?.[1];
    if (!cell) return "Thank you.";
    codex.model.reply(waitOnCell);
    return h.toolCall("wait", { cell_id: cell });
  };
  const slow = h.codeCall(script("yield_control()"));
  await terminal.waitFor(h.END_OF_SCRIPT);
  codex.model.reply(slow, waitOnCell);
  await terminal.prompt("again");
  await pickBeta(terminal);
  await terminal.waitFor("Thank you.");
  assert.match((await codex.model.result(slow)).text, /Script running/);
  assert.equal(output(codex.model.results().at(-1)), BETA);
});

test("after `setup` a code-mode model has the tool itself, and gets an answer that took more than 30 s", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box, {
    config: "[mcp_servers.ask-user-more]\nrequired = true",
    modelName: CODE_MODE_MODEL,
  });
  assert.equal((await box.run([...CLI, "setup", "codex"])).code, 0);
  const terminal = await codex.open();
  // In a pane, because Codex's own form would stop its clock.
  const { result } = await terminal.turn("ask_user_more", { ...CHOICE, renderer: "terminal" });
  const pane = await h.formPane(terminal, "Beta");
  await sleep(31_000);
  await pane.keys("2", "Enter");
  assert.equal(output(await result()), BETA);
  const { description, parameters } = codex.model
    .tools(codex.model.requests[0])
    .find(({ name }) => name === "ask_user_more");
  assert.match(description, /Ask the user questions in a form/);
  assert.match(parameters.properties.context.description, /Markdown/, "Codex drops the descriptions of a large schema");
});

test("the documented project snippet lets Codex start without the server, and applies with it", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box);
  const manual = fs.readFileSync(path.join(ROOT, "docs/hosts.md"), "utf8");
  const [, snippet] = /^```toml\r?\n(# \.codex\/config\.toml[\s\S]*?)^```/m.exec(manual);
  box.write(".codex/config.toml", snippet);
  const without = await codex.run(["exec", "go"]);
  assert.equal(without.code, 0, without.stderr);
  assert.match(without.stdout, new RegExp(h.END_OF_SCRIPT));

  assert.equal((await box.run([...CLI, "setup", "codex"])).code, 0);
  box.write("~/.codex/config.toml", box.read("~/.codex/config.toml").replace(/^args = /m, "required = true\n$&"));
  const terminal = await codex.open();
  const options = ["Alpha", "Beta", "Gamma", "Delta", "Epsilon"];
  const { result } = await terminal.turn("ask_user_more", { questions: [{ question: "Which one?", options }] });
  await pickBeta(terminal);
  assert.match(output(await result()), /\[2\] Beta\n\[Warning\].*5 options/);
});
