// Rounds that do not block, and corrections, from the inbox and the history to a real agent.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const h = require("../harness");
const { CONFIG, enterInbox, hasTitle, startWebInbox } = require("../harness/inbox.js");
const { PNG, button, pick } = require("../harness/page.js");
const { setUpForms } = require("../harness/pi-forms.js");
const { CLI, openTerminal, sandbox, test } = h;

const CALL = {
  questions: [
    { question: "Which colour?", options: ["Red", "Green"] },
    { question: "Which size?", options: ["Small", "Large"] },
  ],
};
const history = async (box) => JSON.parse((await box.run([...CLI, "history", "--json"])).stdout);
const count = async (box) => (await box.run([...CLI, "answer", "--count"])).stdout;

test("`history --reopen` sends pi a correction that names what changed, and an untouched one is dropped", async (t) => {
  const { ask, box, open, told } = await setUpForms(t);
  const terminal = await open();
  const result = await ask(terminal, CALL);
  await terminal.keys("1", "Enter", "1", "C-s");
  await result();
  const [{ id }] = await history(box);
  assert.equal((await box.run([...CLI, "history", "--reopen", id])).code, 2);
  const reopen = async () => h.formShown(await openTerminal(box, [...CLI, "history", "--reopen", id]), "Which colour?");

  const untouched = await reopen();
  await untouched.keys("Escape");
  await untouched.waitFor("Nothing was changed");
  assert.equal(await count(box), "0\n");

  const changed = await reopen();
  await changed.keys("Tab", "2", "C-s");
  assert.match(await told("[Correction]"), /Changed: Q2 from “Small” to “Large”\.\n.*Red.*Large/s);
  const [correction, first] = await history(box);
  assert.deepEqual([correction.corrects, first.correctedBy], [id, correction.id]);
});

test("in the web inbox, Later lets pi go on, the answer wakes it, and the history corrects that", async (t) => {
  const { ask, box, open, told } = await setUpForms(t);
  const [terminal, page] = await Promise.all([open(), startWebInbox(box).then(({ link }) => enterInbox(box, link))]);
  const result = await ask(terminal, CALL);
  await button(page, "Later").click();
  assert.doesNotMatch(await result(), /\[Q1\]/);
  await page.getByRole("link", { name: /Which colour\?.*not blocking/ }).click();
  await pick(page, "Red").check();
  await button(page, "Send").click();
  assert.match(await told("Red"), /^The user's reply/);
  await page.getByRole("link", { name: /Which colour\?.* · delivered/ }).click();

  await button(page, "Correct").click();
  assert.ok(await pick(page, "Red").isChecked());
  await pick(page, "Green").check();
  await button(page, "Send").click();
  assert.match(await told("[Correction]"), /Changed: Q1 from “Red” to “Green”\.\n.*Green/s);
  await hasTitle(page, "Inbox");
  await page.getByRole("link", { name: "History" }).click();
  await page.getByText("corrected since").waitFor();
  assert.equal(await button(page, "Correct").count(), 1);
  await page.getByRole("link", { name: "corrected since" }).click();
  await page.getByText("1 round", { exact: true }).waitFor();
  assert.match(await page.locator("article").innerText(), /a correction.*Green/s);
});

test("a correction keeps its screenshot, and pi is not told that the images have changed", async (t) => {
  const { ask, box, open, told } = await setUpForms(t);
  const [terminal, page] = await Promise.all([open(), startWebInbox(box).then(({ link }) => enterInbox(box, link))]);
  const result = await ask(terminal, CALL);
  await page.getByRole("link", { name: /Which colour\?/ }).click();
  await pick(page, "Red").check();
  await page.locator("input[type=file]").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
  await page.locator("#images img").waitFor();
  await button(page, "Send").click();
  assert.match(await result(), /\[Image\]/);
  await hasTitle(page, "Inbox");
  await page.getByRole("link", { name: "History" }).click();
  await button(page, "Correct").click();
  await pick(page, "Green").check();
  await button(page, "Send").click();
  const text = await told("[Correction]");
  assert.match(text, /Changed: Q1 from “Red” to “Green”\.\n/);
  assert.deepEqual(fs.readFileSync(/\[Image\] (.*)/.exec(text)[1]), PNG);
});

test("Later in the terminal's list lets an agent go on, and moves to the next round", async (t) => {
  const box = sandbox(t);
  const inbox = await openTerminal(box, [...CLI, "answer", "--watch"]);
  await inbox.waitFor("Waiting for questions");
  const mcp = await h.connectAgent(box);
  const first = mcp.call("ask_user_more", { question: "First?" });
  await h.formShown(inbox, "First?");
  mcp.call("ask_user_more", { question: "Second?" }).catch(() => {});
  await inbox.waitFor("1 more waiting");
  await inbox.keys("Escape");
  await inbox.waitFor(/❯ 1 First\?.*f7 later/s);
  await inbox.keys("F7");
  await inbox.waitFor(/2 waiting.*❯ 1 Second\?.*2 First\?.*not blocking/s);
  assert.ok(h.ticketIn(await first));
});

test("a posted round whose process has gone is listed, and answering it closes its notice", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, { notify: ['echo "$ASK_NOTIFY_EVENT" >> ~/notices'] });
  const id = (
    await box.run([...CLI, "ask", "--no-wait", box.write("call.json", { question: "Later?" })])
  ).stdout.trim();
  assert.equal(await count(box), "1\n");
  const terminal = await openTerminal(box, ["sh", "-c", '"$@"; read line', "sh", ...CLI, "answer", id]);
  await terminal.waitFor("Later?");
  await terminal.keys("x", "C-s");
  await h.until("both events", () => box.read("~/notices") === "question.waiting\nquestion.closed\n");
  const refused = await openTerminal(box, [...CLI, "history", "--reopen", id], { cols: 120 });
  await refused.waitFor("no conversation");
});
