// The real Codex. It is slow to start, so a session serves several tests.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { BLANK_MEANS, SAMPLE_CALL, SAMPLE_TEXT } = require("../fixtures/sample.js");

const { CLI, CODE_MODE_MODEL, ROOT, codexServer, sandbox, setUpCodex, test } = h;

const CHOICE = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };
const BETA = "[Q1] Which one?\n [2] Beta";
const NOT_SEEN = /^No form could be opened here, so the user has not seen/m;
const CONSENT = 'env = { ASK_USER_MORE_ENABLED = "true" }\n';

/** Codex puts lines of its own before a tool's text. */
const output = ({ text }) => text.replace(/^[\s\S]*?Output:\n+/, "");

/** Waits for a screen of Codex's form that shows this, and presses the key there. */
async function pressAt(terminal, text, key) {
  await terminal.dialog(text);
  await terminal.keys(key);
}

/** Waits for a field under this, and enters the text. */
async function writeAt(terminal, text, paste) {
  await terminal.dialog(new RegExp(`${text}[\\s\\S]*Type your answer`));
  await terminal.steps({ paste }, "Enter");
}

/** Sends from Review once that shows this. The cursor starts two rows below Send. */
async function sendAt(terminal, text) {
  await terminal.dialog(text);
  await terminal.keys("Up", "Up", "Enter");
}

/** Picks Beta in Codex's form, and sends. */
async function pickBeta(terminal) {
  await pressAt(terminal, "2. Beta", "2");
  await sendAt(terminal, "Which one? Beta");
}

test("in Codex's own form", async (t) => {
  const box = sandbox(t);
  const codex = await setUpCodex(box, { config: codexServer() });
  const terminal = await codex.open();

  await t.test("a typed no and Enter do not consent, and after a yes the question follows", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await terminal.dialog("Let your agents ask you");
    await terminal.type("no");
    await terminal.keys("Enter");
    await terminal.dialog("A number or your own words");
    assert.equal(box.read("~/.config/ask-user-more/config.json"), undefined);
    await writeAt(terminal, "Let your agents ask you", "yes");
    await pickBeta(terminal);
    assert.equal(output(await result()), BETA);
    assert.equal(JSON.parse(box.read("~/.config/ask-user-more/config.json")).enabled, true);
  });

  await t.test("a single and a multi choice take notes on Review, which shows them", async () => {
    const { result } = await terminal.turn("ask_user_more", SAMPLE_CALL);
    await pressAt(terminal, /Which database[\s\S]*1\. SQLite \(recommended\): One file, nothing to run/, "1");
    await pressAt(terminal, "1. [ ] Auth", "1");
    await pressAt(terminal, "1. [x] Auth", "4");
    await pressAt(terminal, /4\. \[x\] Public API[\s\S]*› \d+\. Continue/, "Enter");
    await pressAt(terminal, /Database: SQLite\s+Q2 Scope: Auth, Public API[\s\S]*4\. Note on a question/, "4");
    await pressAt(terminal, "1. Note on Q1", "1");
    await writeAt(terminal, "Your note", "my own potato database");
    await pressAt(terminal, "4. Note on a question", "4");
    await pressAt(terminal, "2. Note on Q2", "2");
    // That was the ninth form, and Codex allows a call no more.
    const next = await terminal.turn("ask_user_more_wait", h.ticketIn(await result()));
    await writeAt(terminal, "Your note", "line one\nline two");
    await sendAt(terminal, /line two[\s\S]*› 3\. Change an answer/);
    assert.equal(output(await next.result()), SAMPLE_TEXT);
  });

  await t.test("a typed no, which Codex drops, leads to a field for it and does not take the default", async () => {
    const { result } = await terminal.turn("ask_user_more", { question: "Drop it?", type: "confirm", default: true });
    await terminal.dialog("2. No");
    await terminal.type("no");
    await terminal.keys("Enter");
    await writeAt(terminal, "Drop it", "no");
    await sendAt(terminal, "Drop it? No");
    assert.equal(output(await result()), "[Q1] Drop it?\n [2] No");
  });

  await t.test("words that start with a digit pick that row, but their Enter sends nothing", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await pressAt(terminal, "2. Beta", "2");
    await terminal.dialog("Which one? Beta");
    await terminal.type("0 minutes");
    await terminal.keys("Enter");
    await pressAt(terminal, "2. [x] Beta", "1");
    await sendAt(terminal, "Which one? Alpha");
    assert.equal(output(await result()), "[Q1] Which one?\n [1] Alpha");
  });

  await t.test("Esc leads back from that field, and words in it are the own answer", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    await pressAt(terminal, "› 3. Type an answer", "Enter");
    await pressAt(terminal, "A number or your own words", "Escape");
    await pressAt(terminal, "› 3. Type an answer", "Enter");
    await writeAt(terminal, "Which one", "Gamma");
    await sendAt(terminal, "Which one? Gamma");
    assert.equal(output(await result()), "[Q1] Which one?\n [Text] Gamma");
  });

  await t.test("Enter and Enter send no blank, which has to be chosen", async () => {
    const { result } = await terminal.turn("ask_user_more", { questions: [{ question: "Which name?" }] });
    await pressAt(terminal, "Type your answer", "Enter");
    await pressAt(terminal, /Which name\? \(no answer\)[\s\S]*› 3\. Change Q1/, "Enter");
    await pressAt(terminal, "Type your answer", "Enter");
    await pressAt(terminal, "1. Send", "1");
    assert.equal(output(await result()), `[Q1] Which name?\n (none)\n${BLANK_MEANS}`);
  });

  await t.test("Enter after Enter, past Codex's ten forms for a call, cancels nothing", async () => {
    const { result } = await terminal.turn("ask_user_more", CHOICE);
    const screens = ["› 3. Type an answer", "A number or your own words"];
    for (let form = 0; form < 9; form++) await pressAt(terminal, screens[form % 2], "Enter");
    const next = await terminal.turn("ask_user_more_wait", h.ticketIn(await result()));
    await writeAt(terminal, "Which one", "2");
    await sendAt(terminal, "Which one? Beta");
    assert.equal(output(await next.result()), BETA);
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
    await terminal.keys("1");
    await pressAt(terminal, /Which one\? Alpha[\s\S]*4\. Note on Q1/, "4");
    await writeAt(terminal, "Your note", "on second thought");
    await sendAt(terminal, "› 3. Change Q1");
    const text = output(await result());
    assert.equal(text, "[Q1] Which one?\n [1] Alpha | [Note] on second thought");
    await inbox.hangUp();
  });

  await t.test("Later lets the agent go on, and keeps the pick for the inbox", async () => {
    const { result } = await terminal.turn("ask_user_more", { ...CHOICE, title: "No hurry" });
    await pressAt(terminal, "2. Beta", "2");
    await pressAt(terminal, "7. Answer later", "7");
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
  assert.match(JSON.stringify(codex.model.requests[0]), /- ask-user-more: .*?SKILL\.md/);
  assert.equal((await box.run([...CLI, "setup", "codex", "--remove"])).code, 0);
  assert.ok(!fs.existsSync(box.path("~/.codex/skills/ask-user-more")));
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
