// Thirty findings, a diff by its path and the move to the browser, in the real pi and Claude Code and in a pane.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { DIFF, DIFF_CALL, FINDINGS, FINDINGS_CALL, FINDINGS_RESULT } = require("../fixtures/large-decisions.js");
const { PNG, button, hasValue, heading, openTab } = require("../harness/page.js");
const { setUpForms } = require("../harness/pi-forms.js");

const { CLI, ROOT, catchLinks, openBrowser, sandbox, test } = h;

const LOOK_CALL = { questions: [{ question: "What is wrong here?", description: "![The header](shot.png)" }] };
const LOOK_RESULT = "[Q1] What is wrong here?\n [Text] the logo is cut off";

async function answerFindings(form) {
  await form.waitFor(FINDINGS.at(-1));
  await form.keys("C-k", "b", "2", "Enter");
  await form.waitFor("1 × Skip");
  await form.keys("C-r");
  await form.waitFor("3 × Later");
  await form.keys("Enter");
}

async function answerDiff(form) {
  await form.waitFor("signal: timeout(1000)");
  await form.keys("C-f", "End");
  await form.waitFor("signal: timeout(40000)");
  await form.keys("Escape");
  await form.waitFor("review lines");
  await form.keys("1", "Enter");
}

/** Opens the link as the browser would, and finds the image and the draft there. */
async function openMoved(box, link) {
  const page = await openTab(box, await (await openBrowser(box)).newContext(), link);
  await hasValue(page.getByRole("textbox", { name: "What is wrong here?" }), "the logo");
  assert.equal(await page.getByRole("img", { name: "The header" }).evaluate((image) => image.naturalWidth), 1);
  await page.keyboard.press("End");
  await page.keyboard.type(" is cut off");
  return page;
}

async function finishInBrowser(box, form, links) {
  await form.waitFor("Image: The header (shot.png)");
  await form.type("the logo");
  await form.keys("F4");
  await form.waitFor("The form is in your browser");
  const page = await openMoved(box, await links.link());
  await button(page, "Send").click();
  await heading(page, "Sent");
}

function addFiles(box) {
  box.write("change.diff", DIFF);
  box.write("shot.png", PNG);
  const links = catchLinks(box);
  Object.assign(box.env, links.env);
  return links;
}

const neverSaw = (model, text) => assert.ok(!JSON.stringify(model.requests).includes(text), `the model got ${text}`);

test("in pi", async (t) => {
  const { ask, box, model, open } = await setUpForms(t);
  const links = addFiles(box);
  const terminal = await open([], { cols: 120, rows: 50 });
  for (const [call, answer, expected] of [
    [FINDINGS_CALL, answerFindings, FINDINGS_RESULT],
    [DIFF_CALL, answerDiff, "[Q1] Apply this?\n [1] Yes"],
    [LOOK_CALL, (form) => finishInBrowser(box, form, links), LOOK_RESULT],
  ]) {
    const result = await ask(terminal, call);
    await answer(terminal);
    assert.equal(await result(), expected);
  }
  neverSaw(model, "loadOrder");
  neverSaw(model, await links.link());
});

test("in Claude Code", async (t) => {
  const box = sandbox(t);
  const links = addFiles(box);
  const claude = await h.setUpClaude(box);
  const terminal = await claude.open(["--plugin-dir", ROOT], { cols: 200, rows: 60 });
  for (const [call, answer, expected] of [
    [FINDINGS_CALL, answerFindings, FINDINGS_RESULT],
    [DIFF_CALL, answerDiff, "[Q1] Apply this?\n [1] Yes"],
    [LOOK_CALL, (form) => finishInBrowser(box, form, links), LOOK_RESULT],
  ]) {
    const { result } = await terminal.turn("ask_user_more", call);
    await answer(await h.formShown(terminal, "ctrl+p keys"));
    assert.equal((await result()).text, expected);
  }
  neverSaw(claude.model, "loadOrder");
  neverSaw(claude.model, await links.link());
});

test("from a pane the browser's answer goes to the same call, and the pane closes", async (t) => {
  const box = sandbox(t);
  const links = addFiles(box);
  const { terminal, connect } = await h.openAgentPane(box);
  const mcp = await connect();
  const pending = mcp.call("ask_user_more", LOOK_CALL);
  await finishInBrowser(box, await h.formPane(terminal, "f4 see images"), links);
  assert.equal(await h.outcomeOf(mcp, pending), LOOK_RESULT);
  await h.noOtherPane(terminal);
});

for (const [name, env, move] of [
  ["the terminal form", {}, (terminal) => terminal.type("the logo").then(() => terminal.keys("F4"))],
  [
    "plain mode",
    { ASK_USER_MORE_PLAIN: "1" },
    async (terminal) => {
      for (const line of ["the logo", "/browser"]) {
        await terminal.type(line);
        await terminal.keys("Enter");
        await terminal.waitFor("Review");
      }
    },
  ],
]) {
  test(`with no browser ${name} shows the link, and takes back what was typed there`, async (t) => {
    const box = sandbox(t);
    box.write("shot.png", PNG);
    if (env.ASK_USER_MORE_PLAIN) box.write("~/.config/ask-user-more/config.json", { review: "always" });
    const terminal = await h.openTerminal(box, [...CLI, "ask", box.write("call.json", LOOK_CALL)], { env });
    await terminal.waitFor("shot.png");
    await sleep(h.GUARD_MS);
    await move(terminal);
    const page = await openMoved(box, /http:\S+/.exec(await terminal.waitFor("No browser opened"))[0]);
    await h.draftSaved(box, "cut off");
    await terminal.keys("Enter");
    await heading(page, "Back in the terminal");
    await terminal.waitFor("the logo is cut off");
    if (env.ASK_USER_MORE_PLAIN) await terminal.type("1");
    await terminal.keys("Enter");
    await terminal.waitFor(LOOK_RESULT);
  });
}
