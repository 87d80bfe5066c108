// Nothing typed on the page is lost, whatever happens to the tab, the server or the agent. Also through MCP and the CLI.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const {
  CLI,
  accessibilityViolations,
  catchLinks,
  connectMcp,
  openBrowser,
  openTerminal,
  sandbox,
  test,
  until,
} = require("../harness");
const support = require("../harness/page.js");

const { DATABASE, PNG, askInPage, button, hasFocus, hasValue, heading, holdEdits, openTab, said, saved } = support;
const { send, startRounds, stopClock } = support;
const own = (page) => page.getByLabel("Your own answer");
const toCopy = (page) => page.getByRole("textbox", { name: "Your answers" }).inputValue();

/** A call with `renderer: "web"` from an MCP client, open in Chromium. `stop()` cancels the call. */
async function askThroughMcp(t, sdk) {
  const box = sandbox(t);
  const links = catchLinks(box);
  const env = { ...links.env, ASK_USER_MORE_ENABLED: "true", ASK_USER_MORE_WAIT_SECONDS: "600" };
  const [mcp, browser] = await Promise.all([connectMcp(box, { sdk, env, name: "Acme Editor" }), openBrowser(box)]);
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const [progress, stop] = [[], new AbortController()];
  const options = { signal: stop.signal, timeout: 600_000, onprogress: ({ message }) => progress.push(message) };
  const result = mcp.call("ask_user_more", { renderer: "web", questions: [DATABASE] }, options).catch((error) => error);
  const url = await links.link();
  return {
    box,
    context,
    links,
    url,
    progress,
    result,
    stop: () => stop.abort(),
    page: await openTab(box, context, url),
  };
}

test("a reload and a reopened tab have the draft, and a closed tab does not end the round", async (t) => {
  const round = await askInPage(t, [DATABASE, { question: "Why?", type: "textarea" }]);
  const why = () => round.page.getByRole("textbox", { name: "Why?" });
  await round.page.getByRole("radio", { name: "DuckDB" }).check();
  await why().fill("one\n  two");
  await round.page.reload();
  await hasValue(why(), "one\n  two");
  await round.page.close();
  round.page = await openTab(round.box, round.context, round.url);
  await round.page.getByRole("radio", { name: "DuckDB", checked: true }).waitFor();
  assert.deepEqual(await send(round), ["DuckDB", "one\n  two"]);
});

test("two tabs follow each other, a text that gives way can be taken or dropped, and both hear of the end", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const other = await openTab(round.box, round.context, round.url);
  await own(round.page).fill("first");
  await hasValue(own(other), "first");
  await other.route("**/edit", (route) => route.abort());
  await own(other).fill("from the other tab");
  await own(round.page).fill("from this tab");
  await saved(round.page, "from this tab");
  await other.unroute("**/edit");
  await hasValue(own(round.page), "from the other tab");
  await round.page.locator(".other-text", { hasText: "from this tab" }).waitFor();
  assert.deepEqual(await accessibilityViolations(round.page), []);
  await button(round.page, "Take").click();
  await hasValue(own(other), "from this tab");
  await button(other, "Drop").click();
  await round.page.locator(".other-text").waitFor({ state: "detached" });
  assert.deepEqual(await send(round), ["from this tab"]);
  await heading(other, "Answered elsewhere");
});

test("Back shows the draft, and not what the tab showed before", async (t) => {
  const round = await askInPage(t, [DATABASE, { question: "Why?" }]);
  const { page } = round;
  const answer = async (tab, name, why) => {
    await tab.getByRole("radio", { name }).check();
    await tab.getByRole("textbox", { name: "Why?" }).fill(why);
    await saved(tab, why);
  };
  await answer(page, "Postgres", "older");
  await page.goto("about:blank");
  await answer(await openTab(round.box, round.context, round.url), "DuckDB", "newer");
  await page.goBack();
  await page.getByLabel("Anything else?").focus();
  assert.equal(await page.getByRole("textbox", { name: "Why?" }).inputValue(), "newer");
  assert.ok(await page.getByRole("radio", { name: "DuckDB" }).isChecked());
});

test("more tabs than a browser has connections all work", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const others = [];
  while (others.length < 6) others.push(await openTab(round.box, round.context, round.url));
  await own(round.page).fill("one of seven");
  for (const tab of others) await hasValue(own(tab), "one of seven");
  assert.deepEqual(await send(round), ["one of seven"]);
});

test("a server that hangs is given up on, with the keys that waited for it, until it answers", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const { page } = round;
  await stopClock(page);
  const release = await holdEdits(page);
  await page.route("**/view?*", () => {});
  await page.getByRole("radio", { name: "DuckDB" }).check();
  await page.keyboard.type("unseen");
  await page.clock.runFor(10_000);
  assert.match(await toCopy(page), /DuckDB[\s\S]*unseen/);
  release();
  await saved(page, "unseen");
  await page.getByText("The connection to the agent is lost").waitFor({ state: "hidden" });
});

test("text stays through a lost connection, and an edit whose reply was lost counts once", async (t) => {
  const round = await askInPage(t, [{ question: "Which?", multiSelect: true, options: ["a", "b"] }]);
  const { page } = round;
  await page.route("**/edit", (route) => route.fetch().then(() => route.abort()));
  await button(page, "Select all or none").click();
  await heading(page, "The connection to the agent is lost");
  await own(page).fill("typed meanwhile");
  await page.unrouteAll({ behavior: "wait" });
  await page.getByText("The connection to the agent is lost").waitFor({ state: "hidden" });
  assert.deepEqual(await send(round), ["a | b | typed meanwhile"]);
});

test("a send that did not get through is dropped, and the page says so", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const { page } = round;
  await page.route("**/edit", (route) => route.abort());
  await page.route("**/view?*", (route) => route.abort());
  await button(page, "Send").click();
  await heading(page, "The connection to the agent is lost");
  await own(page).fill("on second thought");
  await page.unrouteAll({ behavior: "wait" });
  await saved(page, "on second thought");
  await page.getByText("Not sent: the connection was lost").waitFor();
  assert.deepEqual(await send(round), ["on second thought"]);
});

test("a dropped folder is refused, and Send says so once", async (t) => {
  const round = await askInPage(t, [DATABASE]);
  const devtools = await round.context.newCDPSession(round.page);
  const data = { items: [], files: [round.box.project], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  await round.page.getByText("Only PNG, JPEG, GIF and WebP").waitFor();
  await own(round.page).fill("still here");
  await button(round.page, "Send").click();
  await round.page.getByText("Send again").waitFor();
  assert.deepEqual(await send(round), ["still here"]);
});

test("a browser that fails to open is reported without the link", async (t) => {
  const box = sandbox(t);
  box.script("xdg-open", "exit 3");
  const call = box.write("call.json", { questions: [DATABASE] });
  const { stdout } = await box.run([...CLI, "ask", call], { env: { PATH: box.bin, DISPLAY: "none" } });
  assert.doesNotMatch(stdout, /127\.0\.0\.1/);
  assert.match(stdout, /could not open a browser/);
});

test("a text past the limit stays in its field, also through a reload, and is not sent without", async (t) => {
  const round = await askInPage(t, [{ question: "Log?", type: "textarea" }]);
  const { page } = round;
  const log = page.locator("#q0-text");
  const length = () => log.evaluate(({ value }) => value.length);
  const limit = 1024 * 1024;
  // Without its colour, the part of it that the page sends is within the limit.
  const text = `\x1b[31m${`${"x".repeat(63)}\n`.repeat(limit / 60)}`;
  await log.evaluate((field, value) => {
    Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }, text);
  await button(page, "Send").click();
  await hasFocus(log);
  await page.getByText("at most 1 MiB").waitFor();
  assert.equal(await length(), text.length);

  const warnings = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
  await page.reload();
  await page.getByText("at most 1 MiB").waitFor();
  assert.deepEqual([warnings, await length()], [["beforeunload"], limit + 1]);
  await log.fill("short");
  assert.deepEqual(await send(round), ["short"]);
});

test("when the server dies the page offers the answers, and the next round offers the draft", async (t) => {
  const { box, context, page, agent } = await askInPage(t, [DATABASE], {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await own(page).fill("before the crash");
  const state = box.path("~/.local/state");
  const stored = () => fs.readdirSync(state, { recursive: true }).filter((name) => name.endsWith(".json"));
  await until("the draft on disk", () =>
    stored().some((name) => box.read(`${state}/${name}`).includes("before the crash")),
  );
  await saved(page, "before the crash");
  await agent.kill();
  await heading(page, "The connection to the agent is lost");
  await page.getByLabel("Anything else?").pressSequentially("after the crash");
  await button(page, "Copy the answers").click();
  await button(page, "Copied").waitFor();
  assert.match(
    await page.evaluate("navigator.clipboard.readText()"),
    /before the crash\n\[Later change] after the crash$/,
  );
  assert.deepEqual(await accessibilityViolations(page), []);

  const [again] = await startRounds(box, [{ call: { questions: [DATABASE] } }]);
  again.page = await openTab(box, context, again.url);
  await heading(again.page, "You started on these questions before");
  assert.equal(await own(again.page).inputValue(), "");
  assert.deepEqual(await accessibilityViolations(again.page), []);
  await button(again.page, "Restore it").click();
  assert.deepEqual(await send(again), ["before the crash"]);
});

test("a double click sends once", async (t) => {
  const { page, outcome, agent } = await askInPage(t, [DATABASE]);
  await own(page).fill("once");
  await button(page, "Send").dblclick();
  await heading(page, "Sent");
  assert.deepEqual(said(await outcome()), ["once"]);
  assert.equal((await agent.exited()).code, 0);
  assert.equal(agent.messages().filter((message) => message.outcome).length, 1);
});

test("the answers can be copied when the round ends while keys are waiting", async (t) => {
  const round = await askInPage(t, [{ question: "One?" }, DATABASE], { permissions: ["clipboard-write"] });
  const { page } = round;
  await stopClock(page);
  await page.keyboard.type("one");
  await saved(page, "[Text] one");
  await holdEdits(page);
  await page.keyboard.type("\nmore");
  const other = await openTab(round.box, round.context, round.url);
  await button(other, "Cancel").click();
  await button(other, "Cancel the questions").click();
  await page.bringToFront();
  await hasValue(page.locator("#late textarea"), "[Typed later] more");
  await button(page.locator("#late"), "Copy the answers").click();
  await button(page, "Copied").waitFor();
});

test("an abort is told to the page, which keeps the text", async (t) => {
  const { page, outcome, abort } = await askInPage(t, [DATABASE]);
  await own(page).fill("half a thought");
  await saved(page, "half a thought");
  abort();
  assert.deepEqual(await outcome(), { error: "AbortError" });
  await heading(page, "The agent has stopped waiting");
  await hasValue(own(page), "half a thought");
});

for (const sdk of ["v1", "v2"]) {
  test(`an MCP client (${sdk}) gets the answer and the image, and the link only as progress`, async (t) => {
    const { page, url, progress, result } = await askThroughMcp(t, sdk);
    assert.match(await page.locator("header").innerText(), /Asked by Acme Editor in project/);
    await until("progress with the link", () => progress.some((message) => message?.includes(url)));
    await page.getByRole("radio", { name: "SQLite" }).check();
    await page.getByLabel("Attach images").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
    await button(page, "Send").click();
    const { text, content } = await result;
    assert.match(text, /^\[Q1\] Which database\?\n \[2\] SQLite/);
    assert.ok(!text.includes(new URL(url).pathname));
    assert.deepEqual(
      content.filter(({ type }) => type === "image").map(({ data }) => data),
      [PNG.toString("base64")],
    );
    await heading(page, "Sent");
  });
}

test("an untouched page closes when the agent stops waiting", async (t) => {
  const { page, url, stop } = await askThroughMcp(t);
  stop();
  await page.getByText("The agent stopped waiting.").waitFor();
  await button(page, "Send").waitFor({ state: "hidden" });
  await until("the port to close", () =>
    fetch(url).then(
      () => false,
      () => true,
    ),
  );
});

test("a page with work outlives the call, and says that its answers are saved but not received", async (t) => {
  const { page, stop } = await askThroughMcp(t);
  await own(page).fill("slow but sure");
  await saved(page, "slow but sure");
  stop();
  await heading(page, "The agent has stopped waiting");
  await button(page, "Send").click();
  await heading(page, "Saved, but not received");
  assert.equal(await toCopy(page), "[Q1] Which database?\n [Text] slow but sure");
  assert.deepEqual(await accessibilityViolations(page), []);
});

test("a round that is answered elsewhere says so, and shows what was sent", async (t) => {
  const { box, context, links, page, result } = await askThroughMcp(t);
  await own(page).fill("from the first page");
  await saved(page, "from the first page");
  const [id] = fs.readdirSync(box.path("~/.local/state/ask-user-more/rounds"));
  await openTerminal(box, [...CLI, "answer", id, "--web"], { env: links.env });
  const second = await openTab(box, context, await links.link(1));
  await hasValue(own(second), "from the first page");
  await own(second).fill("from the inbox");
  await button(second, "Send").click();
  assert.match((await result).text, /from the inbox/);
  await heading(page, "Answered elsewhere");
  await hasValue(own(page), "from the inbox");
});

test("the command prints the link on stderr and only the result on stdout, with no browser to open", async (t) => {
  const box = sandbox(t);
  const cli = box.spawn([...CLI, "ask", box.write("call.json", { questions: [DATABASE] }), "--renderer", "web"]);
  const [url] = /http:\S+/.exec(await cli.waitFor("stderr", /http:\S+\s/));
  const page = await openTab(box, await (await openBrowser(box)).newContext(), url);
  await page.getByRole("radio", { name: "DuckDB" }).check();
  await button(page, "Send").click();
  const { code, stdout } = await cli.exited();
  assert.deepEqual([code, stdout], [0, "[Q1] Which database?\n [3] DuckDB\n"]);
  await heading(page, "Sent");
});
