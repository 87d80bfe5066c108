// Runs typing.json against a real surface. Its cases are model-labelled: what people type at a list, and what they mean.
//
// In `keys`, ⏎ is Enter and ↵ an Enter that bounces, | is a pause of a second, ⇥ and ⇤ are Tab and Shift+Tab, ⌫ is Backspace,
// and ① to ④ click an option. In a result, 1,4 are the picks, 'text' is the own answer, [note] is the note, and / leads to
// the next question or row. (waits) means that nothing is sent, and that all that was typed is on show.
//
// `open(box, call, { follows })` shows the call, straight after another form if `follows`, and resolves with a driver:
//   type(character)   press(name)   enter(bounces)   click(number)   send()   shown()
// The names of keys are Up, Down, Tab, Shift+Tab and Backspace. `enter` presses Enter, and then as many more at once.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { GUARD_MS, sandbox, until } = require("../harness");
const { closedFiles, newestOutcome } = require("./outcome.js");
const { forms, cases } = require("./typing.json");

const PACES_MS = [130, 700];
const PAUSE_MS = 1000;
const WAITS = "(waits)";
const FOLLOWS = "a form that follows another";
const NAMED_KEYS = { "↑": "Up", "↓": "Down", "⇥": "Tab", "⇤": "Shift+Tab", "⌫": "Backspace" };
const CLICKS = "①②③④";

/** An outcome in the notation of the cases. */
function notation({ answers }) {
  const said = ({ selected = [], text, note }) =>
    `${selected.map(({ index }) => index)}${text ? `'${text}'` : ""}${note ? `[${note}]` : ""}`;
  const parts = answers.flatMap((answer) => (answer.rows?.length ? answer.rows : [answer]));
  return parts.map(said).join("/").replace(/\/+$/, "");
}

/** The texts between the keys that are no characters. Row numbers that were gone on from are on show as picks instead. */
function typedTexts(keys) {
  const pieces = keys.replace(/\||.⌫/g, "").split(/[⏎↵↑↓⇥⇤①-④]/);
  const texts = pieces.map((text) => text.trim()).filter(Boolean);
  return texts.filter((text, at) => at === texts.length - 1 || /[^\d ,]/.test(text));
}

async function pressKeys(driver, keys, pace) {
  for (const key of keys.match(/⏎↵*|./gu)) {
    if (key === "|") await sleep(PAUSE_MS - pace);
    else if (key.startsWith("⏎")) await driver.enter(key.length - 1);
    else if (key in NAMED_KEYS) await driver.press(NAMED_KEYS[key]);
    else if (CLICKS.includes(key)) await driver.click(CLICKS.indexOf(key) + 1);
    else await driver.type(key);
    if (key !== "|") await sleep(pace);
  }
}

/** However long a busy machine takes to open the form, the one before it has only just been closed. */
function keepJustClosed(box) {
  function renew() {
    // A file that is being written may be gone by now.
    for (const file of closedFiles(box)) fs.utimes(file, new Date(), new Date(), () => {});
  }
  const renewing = setInterval(renew, 100);
  box.defer(() => clearInterval(renewing));
}

async function runCase(box, { form, keys, meant, or = [], on }, pace, open) {
  const [questions, allowed] = [forms[form], [meant, ...or]];
  if (on === FOLLOWS) keepJustClosed(box);
  const driver = await open(box, { questions }, { follows: on === FOLLOWS });
  await sleep(GUARD_MS);
  await pressKeys(driver, keys, pace);
  if (questions[0].rows) {
    await sleep(GUARD_MS);
    if (!newestOutcome(box)) await driver.send();
  }
  // That nothing is sent shows only in time.
  if (allowed.includes(WAITS)) await sleep(PAUSE_MS);
  const isAllOnShow = (shown) => typedTexts(keys).every((text) => shown.includes(text));
  const result = await until(
    async () => `${allowed.join(" or ")} in:\n${await driver.shown()}`,
    async () => {
      const outcome = newestOutcome(box);
      if (outcome) return notation(outcome) || "(blank)";
      return allowed.includes(WAITS) && isAllOnShow(await driver.shown()) && WAITS;
    },
  );
  assert.ok(allowed.includes(result), `${result} is not ${allowed.join(" or ")}`);
}

/**
 * Runs the cases for "terminal", "page" or "plain" at each pace, each as a subtest of `t` in a sandbox of its own.
 * They mostly wait, so give `t` a `concurrency`.
 */
function runTyping(t, surface, open) {
  const applies = ({ on }) => on === surface || (surface !== "plain" && (!on || on === FOLLOWS));
  const run = (it, pace) =>
    t.test(`${it.form}${it.on === FOLLOWS ? ", after another form" : ""}: ${it.keys} at ${pace} ms`, (subtest) =>
      runCase(sandbox(subtest), it, pace, open),
    );
  return Promise.all(cases.filter(applies).flatMap((it) => PACES_MS.map((pace) => run(it, pace))));
}

module.exports = { runTyping };
