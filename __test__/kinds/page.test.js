// Tables, rankings, files and images in Chromium, by mouse, touch and keyboard.

const assert = require("node:assert/strict");
const { ROOT, accessibilityViolations, sandbox, serveHttp, test, until } = require("../harness");
const { DIFF, DIFF_CALL, FINDINGS, FINDINGS_CALL, FINDINGS_RESULT } = require("../fixtures/large-decisions.js");
const { PNG, askInPage, button, hasFocus, inView, saved, send, type } = require("../harness/page.js");

const { format } = require(ROOT);

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const ORDER = { question: "In which order?", type: "rank", options: ["Auth", "Billing", "Search"] };
const TABLE = {
  question: "What about each?",
  options: [{ label: "Fix", description: "In this release" }, "Skip"],
  rows: ["Typo", { label: "Slow query", description: "One for each order", file: "db.sql:2-3" }, "Dead code"],
};
const LONG_TABLE = {
  question: "What now?",
  options: ["Fix", "Later"],
  rows: Array.from({ length: 30 }, (_, n) => `Finding ${n + 1}`),
};

const cell = (page, row, name) => page.getByRole("radiogroup", { name: row, exact: true }).getByRole("radio", { name });
const lines = async ({ outcome }) =>
  format(await outcome())
    .replace(/\n\((none|default)\) means .*$/, "")
    .split("\n ")
    .slice(1);

function withFiles(t) {
  const box = sandbox(t);
  box.write("db.sql", "-- unseen\nSELECT 1\nFROM orders\n");
  box.write("change.diff", DIFF);
  return box;
}

test("thirty findings are on one screen, any is changed in three keys, and two accept the rest", async (t) => {
  const round = await askInPage(t, FINDINGS_CALL, { viewport: { width: 1600, height: 1250 } });
  const { page } = round;
  const [last, bar] = await Promise.all(
    [cell(page, FINDINGS.at(-1), "Fix"), page.locator("#bar")].map((it) => it.boundingBox()),
  );
  assert.ok(last.y + last.height < bar.y);
  await type(page, "<Alt+j>b2");
  await type(page, "<Alt+r><Control+Enter>");
  assert.equal(format(await round.outcome()), FINDINGS_RESULT);
});

test("digits and typing go to the row that was clicked", async (t) => {
  const round = await askInPage(t, TABLE, { box: withFiles(t) });
  await round.page.locator(".table-row .label", { hasText: "Dead code" }).click();
  await type(round.page, "unused");
  await round.page.locator(".table-row .label", { hasText: "Slow query" }).click();
  await type(round.page, "2<Control+Enter>");
  assert.deepEqual(await lines(round), [
    "[Row 1] Typo | (none)",
    "[Row 2] Slow query | [2] Skip",
    "[Row 3] Dead code | (none) | [Note] unused",
  ]);
});

test("a diff is shown whole, as it was when it was asked, and is not in the outcome", async (t) => {
  const round = await askInPage(t, DIFF_CALL, { box: withFiles(t) });
  round.box.write("change.diff", "+swapped");
  await round.page.reload();
  await round.page.locator(".added", { hasText: "timeout(40000)" }).waitFor();
  await round.page.getByText("change.diff").waitFor();
  await round.page.getByRole("radio", { name: "Yes" }).check();
  assert.deepEqual(await send(round), ["Yes"]);
  assert.doesNotMatch(JSON.stringify(await round.outcome()), /loadOrder/);
});

test("the arrows go through a table without answering, and the row's details are beside it", async (t) => {
  const round = await askInPage(t, [TABLE, ORDER], { box: withFiles(t) });
  const { page } = round;
  await type(page, "<ArrowDown><ArrowRight>");
  await hasFocus(cell(page, "Slow query", "Skip"));
  await page
    .locator(".preview", { hasText: /db.sql:2-3.*2\s+SELECT 1\s*3\s+FROM orders\s*One for each order/ })
    .waitFor();
  assert.equal(await page.locator(":checked").count(), 0);
  assert.deepEqual(await accessibilityViolations(page), []);
  await type(page, "<Enter>not yet<Enter><Pause><Enter><Enter><Enter>");
  await saved(page, "[3] Search");
  await type(page, "<End><Shift+ArrowUp>");
  await saved(page, "[3] Search > [2] Billing");
  await type(page, "<Control+Enter>");
  assert.deepEqual(await lines(round), [
    "[Row 1] Typo | (none)",
    "[Row 2] Slow query | [2] Skip",
    "[Row 3] Dead code | (none) | [Note] not yet\n[Q2] In which order?",
    "[Rank] [1] Auth > [3] Search > [2] Billing",
  ]);
});

test("on a phone a table and a ranking are answered by touch, and nothing is wider than the screen", async (t) => {
  const round = await askInPage(t, [TABLE, ORDER], { box: withFiles(t), ...PHONE });
  const { page } = round;
  await page.getByText("One for each order").waitFor();
  await button(page, "Preview Slow query").tap();
  await page.getByText("orders", { exact: false }).last().waitFor();
  await cell(page, "Typo", "Skip").tap();
  await button(page.locator(".fill"), "Fix").tap();
  await button(page, "Leave Dead code blank").tap();
  await button(page, "Add a note on Slow query").tap();
  await page.keyboard.type("soon");
  await page.getByRole("checkbox", { name: "Billing" }).tap();
  await saved(page, "[Rank] [2] Billing");
  await button(page, "Move Search up").tap();
  await saved(page, "[3] Search");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  await button(page, "Send").tap();
  assert.deepEqual(await lines(round), [
    "[Row 1] Typo | [2] Skip",
    "[Row 2] Slow query | [1] Fix | [Note] soon",
    "[Row 3] Dead code | (none)\n[Q2] In which order?",
    "[Rank] [2] Billing > [3] Search",
  ]);
});

test("dragging one row ranks the whole list", async (t) => {
  const round = await askInPage(t, [ORDER]);
  const { page } = round;
  await page
    .locator(".option", { hasText: "Search" })
    .locator(".grip")
    .dragTo(page.locator(".option", { hasText: "Auth" }));
  const places = async () => (await page.locator(".option label:not(.note)").allTextContents()).join();
  await until("the places", async () => (await places()) === "1Search,2Auth,3Billing");
  assert.deepEqual(await send(round), ["Search | Auth | Billing"]);
});

test("a drag lands on its drop line when only some options are ranked", async (t) => {
  const round = await askInPage(t, [{ ...ORDER, options: [...ORDER.options, "Export"] }]);
  const row = (name) => round.page.locator(".option", { hasText: name });
  await type(round.page, "1<Escape>");
  await saved(round.page, "[1] Auth");
  await round.page.locator(".typed-line").waitFor({ state: "hidden" });
  await row("Export").locator(".grip").dragTo(row("Search"));
  assert.deepEqual(await send(round), ["Auth | Billing | Export"]);
});

test("in a ranking with a full default, the options that are clicked get the first places", async (t) => {
  const round = await askInPage(t, [{ ...ORDER, default: ORDER.options }]);
  await round.page.getByRole("checkbox", { name: "Search" }).click();
  await round.page.locator(".option:first-child", { hasText: "Search" }).waitFor();
  await round.page.getByRole("checkbox", { name: "Billing" }).click();
  assert.deepEqual(await send(round), ["Search | Billing"]);
});

test("a label typed after a click in a row is not taken for another pick", async (t) => {
  const round = await askInPage(t, LONG_TABLE);
  const { page } = round;
  await cell(page, "Finding 2", "Fix").click();
  await type(page, "later<Control+Enter>");
  await page.getByText("Take one of them").waitFor();
  await page.getByRole("button", { name: "Only a note" }).click();
  await type(page, "<Control+Enter>");
  assert.equal((await lines(round))[1], "[Row 2] Finding 2 | [1] Fix | [Note] later");
});

test("a row that is left with two readings shows its text", async (t) => {
  const { page } = await askInPage(t, LONG_TABLE);
  await type(page, "2-3 days");
  await page.getByText("can be read two ways").waitFor();
  await page.getByText("Finding 5", { exact: true }).click();
  await page.locator("#q0-r0 .unread", { hasText: "2-3 days" }).waitFor();
});

test("Alt+R in a table answers no other question", async (t) => {
  const other = { question: "Which?", options: ["a", { label: "b", recommended: true }] };
  const table = { ...TABLE, rows: [{ label: "Typo", recommended: "Skip" }] };
  const round = await askInPage(t, [table, other]);
  await type(round.page, "<Alt+r>");
  await saved(round.page, "[2] Skip");
  await button(round.page, "Send").click();
  assert.deepEqual(await lines(round), ["[Row 1] Typo | [2] Skip\n[Q2] Which?", "(none)"]);
});

test("Alt+A before any pick says why it does nothing, in view", async (t) => {
  const { page } = await askInPage(t, LONG_TABLE);
  await type(page, "<Alt+a>");
  await inView(page.getByText("Answer one row first"));
});

test("the row that looks current is the one that a digit answers, wherever the pointer rests", async (t) => {
  const rows = LONG_TABLE.rows.map((label) => ({ label, description: `About ${label}.` }));
  const { page } = await askInPage(t, { ...LONG_TABLE, rows });
  const [first, hovered, other] = [0, 5, 6].map((row) => page.locator(`#q0-r${row}`));
  const background = (row) => row.evaluate((element) => getComputedStyle(element).backgroundColor);
  await page.clock.install();
  await hovered.hover();
  await page.clock.runFor(1000);
  assert.equal(await background(hovered), await background(other));
  assert.notEqual(await background(first), await background(other));
  await page.locator(".preview", { hasText: "About Finding 1." }).waitFor();
  await type(page, "2");
  await saved(page, "Finding 1 | [2] Later");
});

test("filling the rest leaves a cleared row alone, and can be undone by button or by key", async (t) => {
  const { page } = await askInPage(t, LONG_TABLE);
  const progress = (text) => page.locator("#progress", { hasText: text }).waitFor();
  await cell(page, "Finding 1", "Fix").click();
  await progress("0 of 1 answered, 29 rows blank");
  await button(page, "Leave Finding 1 blank").click();
  for (const undo of [() => button(page, "Undo").click(), () => type(page, "<Control+z>")]) {
    await button(page.locator(".fill"), "Later").click();
    await progress("1 row blank");
    await undo();
    await progress("30 rows blank");
  }
});

test("Send leads to the blank row of a table that is required", async (t) => {
  const { page } = await askInPage(t, { ...LONG_TABLE, required: true });
  await cell(page, "Finding 2", "Fix").click();
  await button(page, "Leave Finding 2 blank").click();
  await button(page.locator(".fill"), "Later").click();
  await button(page, "Send").click();
  await hasFocus(cell(page, "Finding 2", "Fix"));
  await inView(cell(page, "Finding 2", "Fix"));
});

test("Shift+Tab comes back to the row that was left", async (t) => {
  const { page } = await askInPage(t, LONG_TABLE);
  await type(page, "1<Enter><ArrowDown><ArrowDown>");
  await hasFocus(cell(page, "Finding 4", "Fix"));
  await type(page, "<Tab><Tab><Tab>");
  await hasFocus(page.locator("#q0-note"));
  await type(page, "<Shift+Tab><Shift+Tab><Shift+Tab>");
  await hasFocus(cell(page, "Finding 4", "Fix"));
});

test("Esc gives a drag up", async (t) => {
  const round = await askInPage(t, [ORDER]);
  const { page } = round;
  await page.locator(".option", { hasText: "Search" }).locator(".grip").hover();
  await page.mouse.down();
  await page.locator(".option", { hasText: "Auth" }).hover();
  await page.locator(".drop-target").waitFor();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  assert.deepEqual(await send(round), [""]);
});

test("an SVG is drawn, and neither runs its script nor fetches anything, also in a tab of its own", async (t) => {
  const box = sandbox(t);
  const requests = [];
  const outside = await serveHttp(box, (request, response) => response.end(String(requests.push(request.url))));
  box.write(
    "a.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="document.title='ran'">
      <script>document.title = "ran"; fetch("${outside}/script")</script><image href="${outside}/image" width="9" height="9"/>
      <foreignObject><meta xmlns="http://www.w3.org/1999/xhtml" http-equiv="refresh" content="0;url=${outside}/refresh"/></foreignObject>
    </svg>`,
  );
  box.write("unnamed.png", PNG);
  const description = `![Plan](a.svg) ![Remote](${outside}/remote.png)`;
  const { page, context, url } = await askInPage(t, [{ question: "So?", description }], { box });
  assert.equal(await page.getByRole("img", { name: "Plan" }).evaluate((image) => image.naturalWidth), 40);
  const tab = await context.newPage();
  await tab.goto(`${url}shown?name=a.svg`, { waitUntil: "networkidle" });
  assert.deepEqual([await tab.title(), tab.url(), requests], ["", `${url}shown?name=a.svg`, []]);
  assert.equal((await context.request.get(`${url}shown?name=unnamed.png`)).status(), 404);
  assert.ok(!(await fetch(`${url}shown?name=a.svg`)).ok, "another browser got the image");
});

test("among many long tables, one that was left out of the page comes by key or on sight, with its defaults", async (t) => {
  const table = (name) => {
    const rows = Array.from({ length: 300 }, (_, n) => `${name}${n + 1}`);
    return { question: `${name}?`, options: ["Fix", "Skip"], default: "Fix", rows };
  };
  const { page } = await askInPage(t, [table("a"), ORDER, table("b"), table("c"), table("d"), table("e")]);
  assert.equal(await page.locator(".table-row").count(), 300);
  await page.getByRole("checkbox", { name: "Auth" }).focus();
  await type(page, "<ArrowRight>");
  await hasFocus(page.locator("#q2-r0-o1"));
  await type(page, "2");
  await saved(page, "b1 | [2] Skip");
  // The reply to that key may still be on its way, and scrolls back to the cursor.
  await until("the last table", async () => {
    await page.locator("#q5").evaluate((question) => question.scrollIntoView());
    return page.locator("#q5-r0-o1.default:checked").isVisible();
  });
  await page.locator("#q5-r1-o2").check();
  await saved(page, "e2 | [2] Skip");
});

test("a move in a long ranking fetches little, whatever script its labels are in", async (t) => {
  const options = Array.from({ length: 200 }, (_, n) => `𝒳, 日本 ${n + 1}`);
  const { page } = await askInPage(t, [{ ...ORDER, options }]);
  const sizes = [];
  for (let place = 2; place < 8; place++) {
    const reply = page.waitForResponse("**/edit");
    await type(page, "<Shift+ArrowDown>");
    sizes.push((await (await reply).body()).length);
    await saved(page, `[${place}] 𝒳, 日本 ${place} > [1] 𝒳, 日本 1 >`);
  }
  assert.ok(Math.min(...sizes) < 2500, String(sizes));
});
