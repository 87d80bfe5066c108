// Reviewing a shown file on the page: notes on its lines, by mouse, keyboard and finger.

const assert = require("node:assert/strict");
const { CLI, accessibilityViolations, openTerminal, sandbox, test, until } = require("../harness");
const support = require("../harness/page.js");

const { LAPTOP, askInPage, button, hasFocus, hasValue, holdEdits, inView, pick, said, saved, type } = support;

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const COMMIT = { question: "Commit this?", type: "confirm", file: "change.diff" };

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n + 1));
/** Line 11 is replaced, and `added` lines stand in its place. */
const changed = (name, added) =>
  [
    `diff --git a/src/${name}.ts b/src/${name}.ts\n--- a/src/${name}.ts\n+++ b/src/${name}.ts`,
    `@@ -10,3 +10,${added + 2} @@\n // <b>${name}</b>\n-const ${name}0 = open("old");`,
    ...many(added, (n) => `+const ${name}${n} = open("new");`),
    ` close(${name});\n`,
  ].join("\n");

function ask(t, questions, looks = LAPTOP, added = 60) {
  const box = sandbox(t);
  box.write("change.diff", changed("db", added) + changed("api", 3));
  box.write("a.txt", many(80, (n) => `alpha ${n};\n`).join(""));
  box.write("b.txt", many(80, (n) => `beta ${n};\n`).join(""));
  return askInPage(t, questions, { box, ...looks });
}

const line = (page, text) => page.locator(".code-line", { hasText: text });
const number = (page, text) => line(page, text).locator(".gutter");
const note = (page, place) => page.getByRole("textbox", { name: `Note on ${place}`, exact: true });

async function sentNotes({ page, outcome }) {
  await type(page, "<Control+Enter>");
  return (await outcome()).answers[0].lineNotes;
}

test("a click, a Shift-click and a drag each open a note, and what is typed there answers nothing", async (t) => {
  const round = await ask(t, [COMMIT]);
  const { page } = round;
  assert.equal(await line(page, "<b>db</b>").textContent(), "10 10  // <b>db</b>");
  await number(page, "db0 =").click();
  await type(page, "1<Enter><Enter><Shift+Enter>y<Enter>");
  await number(page, "db2 =").click();
  await number(page, "db4 =").click({ modifiers: ["Shift"] });
  await type(page, "leaks");
  await number(page, "api3 =").dragTo(number(page, "<b>api"));
  await type(page, "no");
  await saved(page, "src/api.ts:10-13] no");
  assert.equal(await page.locator(".line-note").count(), 3);
  assert.deepEqual(await sentNotes(round), [
    { path: "src/api.ts", from: 10, to: 13, note: "no" },
    { path: "src/db.ts", from: 11, to: 11, removed: true, note: "1\ny" },
    { path: "src/db.ts", from: 12, to: 14, note: "leaks" },
  ]);
  assert.deepEqual(said(await round.outcome()), [""]);
});

test("the keyboard alone notes lines in two files, and then answers", async (t) => {
  const round = await ask(t, [COMMIT]);
  const { page } = round;
  await type(page, `<Shift+Tab>${"<ArrowDown>".repeat(4)}<Shift+ArrowDown><Enter>first<Enter>`);
  await type(page, "}<ArrowDown><ArrowDown><ArrowDown>second<Escape><Escape>");
  await hasFocus(pick(page, "Yes"));
  await type(page, "n");
  assert.deepEqual(await sentNotes(round), [
    { path: "src/api.ts", from: 11, to: 11, removed: true, note: "second" },
    { path: "src/db.ts", from: 11, to: 12, note: "first" },
  ]);
  assert.deepEqual(said(await round.outcome()), ["No"]);
});

test("a note outlasts a reload, is changed and removed, and Undo brings it back", async (t) => {
  const { page } = await ask(t, [COMMIT]);
  await number(page, "db2 =").click();
  await type(page, "why");
  await saved(page, "why");
  await page.reload();
  await number(page, "db2 =").click();
  await type(page, " this?");
  await saved(page, "db.ts:12] why this?");
  await button(page, "Remove the note on line 12").click();
  await note(page, "line 12").waitFor({ state: "detached" });
  await button(page, "Undo").click();
  await hasValue(note(page, "line 12"), "why this?");
});

test("a note that the server has not confirmed outlasts a reload", async (t) => {
  const { page } = await ask(t, [COMMIT]);
  page.on("dialog", (dialog) => dialog.accept());
  const release = await holdEdits(page);
  await number(page, "db2 =").click();
  await type(page, "unsaved");
  await page.reload();
  release();
  await hasValue(note(page, "line 12"), "unsaved");
});

test("a note from the terminal appears under its line", async (t) => {
  const { page, box } = await ask(t, [{ ...COMMIT, file: "a.txt" }]);
  const terminal = await openTerminal(box, [...CLI, "answer", "--plain"]);
  await terminal.waitFor("alpha 80");
  await terminal.type("/line a.txt:3-4: from afar\r");
  await hasValue(line(page, "alpha 4;").locator("+ .line-note textarea"), "from afar");
});

test("a diff's files are listed and fold, and the options and Send stay in view at its end", async (t) => {
  const { page } = await ask(t, [COMMIT]);
  await page.locator(".changed-files").getByText("src/api.ts").click();
  for (const shown of [line(page, "api1 ="), pick(page, "Yes"), button(page, "Send")]) await inView(shown);
  await page.locator(".folds", { hasText: "src/db.ts" }).click();
  await line(page, "db2 =").waitFor({ state: "hidden" });
  await type(page, "<ArrowRight>");
  await line(page, "db2 =").waitFor();
});

test("the lines of a large diff come as they are needed, with their notes", async (t) => {
  const { page } = await ask(t, [COMMIT], LAPTOP, 5000);
  assert.ok((await page.locator(".code-line").count()) < 1000);
  await type(page, "<Shift+Tab><End>");
  await inView(line(page, "close(api)"));
  await type(page, "far<Enter>");
  await saved(page, "api.ts:14] far");
  await page.reload();
  await button(page, "src/api.ts:14 far").click();
  await hasFocus(note(page, "line 14"));
  await inView(note(page, "line 14"));
});

test("an option's file stays while its note is written, wherever the pointer rests", async (t) => {
  const options = ["a", "b"].map((label) => ({ label, file: `${label}.txt` }));
  const round = await ask(t, [{ question: "Which?", options }]);
  const { page } = round;
  await button(page, "Preview b").click();
  await number(page, "beta 2;").click();
  await page.clock.install();
  await pick(page, "a").hover();
  await page.clock.runFor(1000);
  await type(page, "1");
  await button(page, "Preview a").click();
  await line(page, "alpha 2;").waitFor();
  await button(page, "b.txt:2 1").click();
  await hasFocus(note(page, "line 2"));
  assert.deepEqual(await sentNotes(round), [{ path: "b.txt", from: 2, to: 2, option: 2, note: "1" }]);
});

test("the last row of a long table shows its code from the top, and takes a note", async (t) => {
  const rows = many(25, (n) => ({ label: `Finding ${n}`, description: "Why it matters", file: `a.txt:${n}-70` }));
  const round = await ask(t, [{ question: "What now?", options: ["Fix", "Skip"], rows }]);
  const { page } = round;
  await page.getByText("Finding 25", { exact: true }).click();
  await page.getByText("a.txt:25-70").waitFor();
  await page.evaluate("scrollTo(0, 1e6)");
  await inView(line(page, "alpha 25;"));
  await number(page, "alpha 25;").click();
  await type(page, "2");
  assert.deepEqual(await sentNotes(round), [{ path: "a.txt", from: 25, to: 25, row: 25, note: "2" }]);
});

test("a note on a file's name is on that file, and one on a hunk's header on its lines", async (t) => {
  const round = await ask(t, [COMMIT], LAPTOP, 2);
  const { page } = round;
  await line(page, "@@").first().click();
  await type(page, "all of it<Enter>");
  await page.locator(".folds", { hasText: "src/api.ts" }).click();
  await type(page, "no");
  assert.deepEqual(await sentNotes(round), [
    { path: "src/api.ts", from: 0, to: 0, note: "no" },
    { path: "src/db.ts", from: 10, to: 13, note: "all of it" },
  ]);
});

test("after a note that was opened from the list, the keys go to its row", async (t) => {
  const rows = many(8, (n) => ({ label: `Finding ${n}`, file: `a.txt:${n}-70` }));
  const round = await ask(t, [{ question: "What now?", options: ["Fix", "Skip"], rows }]);
  const { page } = round;
  await page.getByText("Finding 7", { exact: true }).click();
  await page.getByText("a.txt:7-70").waitFor();
  await number(page, "alpha 7;").click();
  await type(page, "hm");
  await saved(page, "hm");
  await page.getByText("Finding 1", { exact: true }).click();
  await page.locator("[data-note]").click();
  await hasFocus(note(page, "line 7"));
  await type(page, "<Enter><Escape>2");
  await saved(page, "Skip");
  await type(page, "<Control+Enter>");
  const picked = (await round.outcome()).answers[0].rows.filter((row) => row.selected.length > 0);
  assert.deepEqual(
    picked.map((row) => row.label),
    ["Finding 7"],
  );
});

for (const [device, looks] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${device} a review fits the window, and has no axe-core violation in light or dark`, async (t) => {
    const { page } = await ask(t, [COMMIT], looks, 20);
    for (const shown of [pick(page, "No"), button(page, "Send")]) await inView(shown);
    await number(page, "db1 =")[looks.hasTouch ? "tap" : "click"]();
    await type(page, "hm");
    await saved(page, "hm");
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await accessibilityViolations(page), [], colorScheme);
    }
    assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= looks.viewport.width);
  });
}

test("on a phone a second tap makes a range, and Return starts a new line", async (t) => {
  const { page } = await ask(t, [COMMIT], PHONE);
  await number(page, "db3 =").tap();
  await number(page, "db1 =").tap();
  await type(page, "one<Enter>two");
  await hasValue(note(page, "lines 11–13"), "one\ntwo");
});

test("a long default opens at its start", async (t) => {
  const plan = many(200, (n) => `Step ${n}`).join("\n");
  const { page } = await askInPage(t, [{ question: "This plan?", type: "textarea", default: plan }], LAPTOP);
  const field = page.getByRole("textbox", { name: "This plan?" });
  await hasFocus(field);
  assert.deepEqual(await field.evaluate((it) => [it.scrollTop, it.selectionEnd]), [0, 0]);
});

test("at 1440 px a ranking with files leaves its labels room, and Compare fits three", async (t) => {
  const options = many(3, (n) => ({ label: `Split the store, way ${n}`, file: "a.txt" }));
  const { page } = await ask(t, [{ question: "Order?", type: "rank", options }], {
    viewport: { width: 1440, height: 800 },
  });
  assert.ok((await page.locator(".option .label").first().boundingBox()).height < 30);
  await button(page, "Compare previews").click();
  await until("three columns", async () => (await page.locator(".column .lines").count()) === 3);
  assert.ok(await page.locator(".columns").evaluate((it) => it.scrollWidth <= it.clientWidth));
});
