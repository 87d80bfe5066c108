// Real VS Code, set up by `setup`.

const assert = require("node:assert/strict");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, GUARD_MS, formShown, openTerminal, sandbox, stateFiles, test, toolCall, until } = require("../harness");
const { SAMPLE_CALL } = require("../fixtures/sample.js");
const { answerInInbox, lastRound } = require("../harness/late.js");
const { shellQuote } = require("../harness/sandbox.js");
const { setup } = require("../harness/setup.js");
const { setUpVsCode } = require("./drivers/vscode.js");

const CALL = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };

const DROP = { questions: [{ question: "Drop the table?", options: ["Drop it", "Keep it"], default: "Drop it" }] };

test("in VS Code's own form, after `setup vscode`", async (t) => {
  const box = sandbox(t);
  const code = await setUpVsCode(box);
  await setup(box, "vscode");
  const chat = await code.open();
  const stored = (name) =>
    stateFiles(box)
      .filter((file) => path.basename(file) === name)
      .sort()
      .map((file) => box.read(file));

  /** Waits for a screen, and for longer than the time in which a reply is taken for the host's or a stray key. */
  async function at(text) {
    const form = await chat.form(text);
    await sleep(800);
    return form;
  }

  /** Has the model make this call. `result()` waits for the end of the turn, and resolves with the text that it got. */
  async function ask(input, text) {
    const call = code.model.call(code.tool, input);
    code.model.reply(`End of ${call.id}.`);
    await chat.prompt("go");
    const form = await at(text);
    const result = async () => {
      await until("the end of the turn", async () => (await chat.text()).includes(`End of ${call.id}.`));
      return (await code.model.result(call)).text;
    };
    return { form, result };
  }

  await t.test("one question is a screen with each label once, then Review, for the folder that is open", async () => {
    const { form, result } = await ask(CALL, "Beta");
    assert.equal((await form.text()).match(/Beta/g).length, 1);
    await form.pick("Beta");
    await (await at("Which one? Beta")).pick("Send");
    assert.equal(await result(), "[Q1] Which one?\n [2] Beta");
    assert.ok(stored("round.json")[0].includes(`"project":"${box.project}"`));
  });

  await t.test("a multi-select has checkboxes, and notes and own answers follow on request", async () => {
    const { form, result } = await ask(SAMPLE_CALL, "SQLite");
    await form.pick("MySQL");
    await (await at("Billing")).pick("Auth");
    await form.pick("Something else");
    await form.submit();
    await (await at("[x] Auth")).pick("Your own answer");
    await (await at("Your words")).enter("Search");
    await (await at("Your own answer: Search")).pick("Continue");
    await (await at("Scope: Auth, Search")).pick("Note on a question");
    await (await at("Note on Q1")).pick("Note on Q1");
    await (await at("Your words")).enter("for now");
    await (await at("Note: for now")).pick("Send");
    assert.match(await result(), /\n \[3\] MySQL \| \[Note\] for now\n.*\n \[1\] Auth \| \[Text\] Search$/);
  });

  await t.test("the entry that VS Code ticks by itself neither answers nor sends", async () => {
    const { form, result } = await ask(DROP, "Drop it");
    await form.submit();
    await (await at("A number or your own words")).enter("2");
    await (await at("Drop the table? Keep it")).submit();
    await (await at("[x] Keep it")).submit();
    await (await at("Drop the table? Keep it")).pick("Send");
    assert.equal(await result(), "[Q1] Drop the table?\n [2] Keep it");
  });

  await t.test("the first space of a typed sentence opens a field, and the rest sends nothing", async () => {
    const { result } = await ask(DROP, "Drop it");
    await chat.page.keyboard.type("no do not", { delay: 30 });
    await (await at("A number or your own words")).enter("keep it");
    await (await at("Drop the table? Keep it")).pick("Send");
    assert.equal(await result(), "[Q1] Drop the table?\n [2] Keep it");
  });

  await t.test("a path is shown with all of its characters", async () => {
    const question = String.raw`Empty C:\work\_old and **/*.tmp, 2*3?`;
    const { form, result } = await ask({ questions: [{ question }] }, question);
    await form.close();
    assert.match(await result(), /^The form was cancelled/);
  });

  await t.test(
    "an answer given elsewhere ends the call at once, and says that the form has to be dismissed",
    async () => {
      const { result } = await ask(CALL, "Beta");
      const inbox = await openTerminal(box, [...CLI, "answer"]);
      await (await formShown(inbox, "Beta")).keys("2", "Enter");
      await inbox.waitFor(/still shows its own form/);
      assert.equal(await result(), "[Q1] Which one?\n [2] Beta");
      await inbox.hangUp();
    },
  );

  await t.test("a different answer in the form that stayed goes with the next result, as the correction", async () => {
    const call = code.model.call(code.tool, CALL);
    let goOn;
    code.model.reply(() => new Promise((resolve) => (goOn = resolve)));
    code.model.reply("Corrected.");
    await chat.prompt("go");
    const form = await chat.form("Beta");
    await answerInInbox(box, lastRound(box), "2", "Enter");
    await code.model.result(call);
    const before = stored("outcome.json").length;
    await form.pick("Alpha");
    await chat.respond("Which one? Alpha", "Send");
    await until("the correction", () => stored("outcome.json").length > before);
    const next = toolCall(code.tool, { questions: [{ question: "Next?" }], later: true });
    goOn(next);
    assert.match((await code.model.result(next)).text, /\[Correction\].* from “Beta” to “Alpha”/);
    await until("the end of the turn", async () => (await chat.text()).includes("Corrected."));
  });

  for (const [kind, input, text] of [
    ["choice", DROP, "Drop it"],
    ["field", { questions: [{ question: "What now?", default: "Drop it" }] }, "What now?"],
  ]) {
    await t.test(`a chat message in place of an answer does not send the default of a ${kind}`, async () => {
      const before = stored("outcome.json").length;
      const { result } = await ask(input, text);
      await chat.prompt("no, wait");
      assert.doesNotMatch(await result(), /Drop it/);
      await until("the round to end", () => stored("outcome.json").length > before);
      assert.match(stored("outcome.json").at(-1), /"status":"cancelled"/);
    });
  }

  // Newer versions do the same to a form when a chat message is sent.
  await t.test(
    "a form that VS Code accepts with its defaults, as `chat.autoReply` makes it, is cancelled",
    async () => {
      const { result } = await ask(DROP, "Drop it");
      code.configure({ "chat.autoReply": true });
      assert.match(await result(), /^The form was cancelled/);
    },
  );
});

test("in code-server, the page opens below the editor's own address and is answered there", async (t) => {
  const box = sandbox(t);
  const code = await setUpVsCode(box);
  await setup(box, "vscode");
  const chat = await code.open({ hostname: "code.localhost" });
  const call = code.model.call(code.tool, { ...CALL, renderer: "web" });
  const opened = chat.page.context().waitForEvent("page");
  await chat.prompt("go");
  const page = await opened;
  await page.getByRole("radio", { name: /Beta/ }).click();
  assert.match(page.url(), /^http:\/\/code\.localhost:\d+\/proxy\/\d+\//);
  await page.reload();
  await page.getByRole("button", { name: /^Send/ }).click();
  assert.equal((await code.model.result(call)).text, "[Q1] Which one?\n [2] Beta");
});

test("in VS Code's terminal, the keys that the hints name for the reader, the help and explain arrive", async (t) => {
  const box = sandbox(t);
  const code = await setUpVsCode(box);
  code.configure({ "terminal.integrated.gpuAcceleration": "off" });
  await setup(box, "vscode");
  const { page } = await code.open({ env: { SHELL: "/bin/sh" } });
  const screen = page.locator(".xterm-rows");
  const sees = (text) =>
    until(
      async () => `${text} in:\n${await screen.innerText()}`,
      async () => (await screen.innerText()).replaceAll("\u00a0", " ").includes(text),
    );
  const call = box.write("call.json", { question: "Why? ".repeat(400), options: ["Alpha", "Beta"] });
  const script = box.write("ask.sh", `${[...CLI, "ask", call].map(shellQuote).join(" ")} > result; echo ended`);
  await page.keyboard.press("Control+Shift+Backquote");
  await screen.filter({ hasText: /[$#]/ }).waitFor();
  await page.keyboard.type(`sh ${shellQuote(script)}\n`);
  await sees("ctrl+/ keys");
  await sees("ctrl+l");
  await sleep(GUARD_MS);
  for (const [key, shown] of [
    ["Control+l", "/ search"],
    ["Escape", "ctrl+/ keys"],
    ["Control+Slash", "Send the answers"],
    ["Control+Backslash", "type what is unclear"],
  ]) {
    await page.keyboard.press(key);
    await sees(shown);
  }
  await page.keyboard.type("all");
  await sees("❯ all");
  await page.keyboard.press("Enter");
  await sees("ended");
  assert.match(box.read("result"), /explain|explanation/i);
});
