// The inbox in a browser on this machine.

const assert = require("node:assert/strict");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { CONFIG, askIntoInbox, enterInbox, hasTitle, pairingLink, startWebInbox } = require("../harness/inbox.js");
const { DATABASE, PNG, button, hasValue, heading, openTab, pick, saved } = require("../harness/page.js");
const { freePort, request } = require("../harness/servers.js");
const { CLI, sandbox, test } = h;

const link = (page, name) => page.getByRole("link", { name });
const field = (page) => page.locator(".question").getByRole("textbox").first();
const folder = (box, name) => path.dirname(box.write(`~/${name}/file`, ""));

async function setUp(t, looks) {
  const box = sandbox(t);
  const inbox = await startWebInbox(box);
  return { box, inbox, page: await enterInbox(box, inbox.link, looks) };
}

test("one tab lists every agent's rounds as they come, opens each, and returns to the list", async (t) => {
  const { box, inbox, page } = await setUp(t);
  await heading(page, "No question is waiting.");
  assert.equal(page.url(), `${inbox.origin}/inbox/`);
  const work = await askIntoInbox(box, DATABASE, { cwd: folder(box, "work/api") });
  // This one asks for a tab of its own.
  const tab = { question: "<img src=x> Its name?", renderer: "web" };
  const play = await askIntoInbox(box, tab, { cwd: folder(box, "play/api"), env: inbox.links.env });
  await hasTitle(page, "(2) Inbox");
  assert.deepEqual(await h.accessibilityViolations(page), []);

  await link(page, /Which database\? work\/api · the command line · just now/).click();
  await link(page, "1 more waiting").waitFor();
  assert.deepEqual(await h.accessibilityViolations(page), []);
  await pick(page, "DuckDB").check();
  await page.locator("#attach").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
  await h.until("the image", () => page.getByAltText("Image 1").evaluate((image) => image.naturalWidth));
  await button(page, "Send").click();
  assert.match(await work.result(), /^\[Q1\] Which database\?\n \[3\] DuckDB\n/);
  await link(page, /Which database\?.* · delivered/).waitFor();
  await hasTitle(page, "(1) Inbox");

  await link(page, /<img src=x> Its name\? play\/api/).click();
  await field(page).fill("potato");
  await button(page, "Send").click();
  assert.match(await play.result(), /\[Text\] potato$/);
  await hasTitle(page, "Inbox");
  assert.deepEqual([inbox.links.links().length, page.context().pages().length], [1, 1]);
});

test("looking at a round and going back changes nothing, and what was typed anywhere is there next time", async (t) => {
  const { box, page } = await setUp(t);
  const first = await askIntoInbox(box, { question: "First?" });
  await askIntoInbox(box, { question: "Second?" });
  await link(page, "First?").click();
  await field(page).fill("in the page");
  await link(page, "Next").click();
  await page.getByText("Second?").first().waitFor();
  await link(page, "Inbox").click();
  await link(page, /First\?.*started/).waitFor();
  assert.doesNotMatch(await link(page, "Second?").textContent(), /started/);

  const terminal = await h.openTerminal(box, [...CLI, "answer"]);
  await terminal.waitFor("2 waiting");
  await terminal.keys("1");
  await terminal.waitFor("in the page");
  await terminal.keys(" and here", "C-c");
  await terminal.exitCode();
  await link(page, "First?").click();
  await hasValue(field(page), "in the page and here");
  await button(page, "Send").click();
  assert.equal(await first.result(), "[Q1] First?\n [Text] in the page and here");
});

test("a waiting round is dismissed only after a question, and those of gone agents at once", async (t) => {
  const { box, page } = await setUp(t);
  const asked = [];
  for (const question of ["Wanted?", "One?", "Two?"]) asked.push(await askIntoInbox(box, { question }));
  for (const { agent } of asked.slice(1)) await agent.kill();
  await button(page, "Dismiss these 2").click();
  await link(page, "One?").waitFor({ state: "detached" });
  await button(page, "Dismiss").click();
  await button(page, "Keep it").click();
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "1\n");
  await button(page, "Dismiss").click();
  await button(page, "Cancel the questions").click();
  assert.match(await asked[0].result(), /^The form was cancelled/);
  await heading(page, "No question is waiting.");
});

test("the browser notifies of each new round once, also from a round's page, and takes that back", async (t) => {
  const box = sandbox(t);
  const inbox = await startWebInbox(box);
  await askIntoInbox(box, { question: "Before?" });
  const context = await (await h.openBrowser(box)).newContext();
  const told = [];
  await context.exposeFunction("tell", (words) => told.push(words));
  // Headless Chromium shows no notification, and reports that they are denied.
  await context.addInitScript(() => {
    globalThis.Notification = class {
      static permission = localStorage.permission ?? "default";
      static requestPermission = async () => (Notification.permission = localStorage.permission = "granted");
      constructor(title, { body }) {
        tell(`${title}: ${body}`);
        this.close = () => tell(`closed ${body}`);
      }
    };
  });
  const page = await openTab(box, context, inbox.link);
  await page.locator("#count", { hasText: "1" }).waitFor();
  await button(page, "Notify me").click();
  await link(page, "Before?").click();
  await field(page).waitFor();
  const { agent } = await askIntoInbox(box, { question: "New?" });
  await h.until("the notification", () => told.length);
  await agent.kill();
  await h.until("its end", () => told.length > 1);
  assert.deepEqual(told, ["Question in project · the command line: New?", "closed New?"]);
});

test("the history is searched as the person types, and holds no draft", async (t) => {
  const { box, page } = await setUp(t);
  for (const [question, text, ends] of [
    ["Which colour?", "<b>teal</b>", "Send"],
    ["Which size?", "large", "Send"],
    ["Unsent?", "private", undefined],
  ]) {
    await askIntoInbox(box, { question });
    await link(page, question).click();
    await field(page).fill(text);
    await saved(page, text);
    await (ends ? button(page, ends) : link(page, "Inbox")).click();
  }
  await link(page, "History").click();
  await page.getByText("2 rounds, newest first").waitFor();
  assert.deepEqual(await page.locator("dd").allTextContents(), ["large", "<b>teal</b>"]);
  assert.deepEqual(await h.accessibilityViolations(page), []);
  await page.getByLabel("Search").pressSequentially("TEAL col");
  await page.getByText("1 round", { exact: true }).waitFor();
  assert.deepEqual(await page.locator("dt").allTextContents(), ["Which colour?"]);
  await page.getByLabel("Search").fill("private");
  await page.getByText("No sent answer holds those words.").waitFor();
});

test("consent comes first, at an address that can never answer the agent's form", async (t) => {
  const { box, page } = await setUp(t);
  const mcp = await h.connectMcp(box);
  const result = mcp.call("ask_user_more", { question: "Delete it all?", type: "confirm" });
  await link(page, "Delete it all?").click();
  await page.waitForURL(/consent-/);
  const consent = page.url();
  await page.getByRole("radio").first().check();
  await button(page, "Send").click();
  await page.getByRole("group", { name: "Delete it all?" }).waitFor();
  assert.equal(JSON.parse(box.read(CONFIG)).enabled, true);
  const edits = [
    [1, { do: "click", id: "q0-o1" }],
    [2, { do: "send" }],
  ];
  const headers = { origin: new URL(consent).origin };
  await page.request.post(`${consent}edit`, { headers, data: { tab: 7, after: 0, edits } });
  await pick(page, "No").check();
  await button(page, "Send").click();
  assert.equal((await result).text, "[Q1] Delete it all?\n [2] No");
});

test("the link lets one browser in, `pair` another, and a closed tab is opened again for the next round", async (t) => {
  const { box, inbox, page } = await setUp(t);
  const browser = page.context().browser();
  const second = await openTab(box, await browser.newContext(), inbox.link);
  await second.getByText("This link does not work.").waitFor();
  await second.goto(await pairingLink(box));
  await heading(second, "No question is waiting.");

  await Promise.all([page.close(), second.close()]);
  await sleep(3500);
  await askIntoInbox(box, { question: "Anyone?" });
  await link(await enterInbox(box, await inbox.links.link(1), { browser }), "Anyone?").waitFor();
});

test("it can be started again on its port while a round waits, and the old tab follows the new one in", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, { webPort: await freePort() });
  const first = await startWebInbox(box);
  const old = await enterInbox(box, first.link);
  const { result } = await askIntoInbox(box, { question: "Still there?" });
  await link(old, "Still there?").click();
  await field(old).waitFor();
  await first.terminal.keys("C-c");
  await old.locator("#lost").waitFor();
  await field(old).fill("meanwhile");
  const second = await startWebInbox(box);
  await heading(old, "This browser needs a new link");
  await old.getByText("is kept").waitFor();
  await hasTitle(await openTab(box, old.context(), second.link), "(1) Inbox");
  await old.evaluate(() => dispatchEvent(new Event("focus")));
  await hasValue(field(old), "meanwhile");
  await button(old, "Send").click();
  assert.match(await result(), /\[Text\] meanwhile$/);
});

test("it needs a terminal, and says so when its port is taken", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, { webPort: await freePort() });
  const { origin } = await startWebInbox(box);
  for (const words of [["answer", "--web", "--watch"], ["pair"]]) {
    const { code, stdout } = await box.run([...CLI, ...words]);
    assert.deepEqual([code, stdout], [2, ""]);
  }
  const again = await h.openTerminal(box, [...CLI, "answer", "--web", "--watch"], { cols: 120 });
  await again.waitFor("a web inbox is running on port");
  assert.equal(await again.exitCode(), 1);
  assert.equal((await request(`${origin}/inbox/`)).status, 403);
});
