// What a key costs in the terminal form, from its bytes to the finished lines, as a host such as pi drives it.

const { setTimeout: sleep } = require("node:timers/promises");
const { fetchOptions } = require("../lib/fetch.js");

const DOWN = "\x1b[B";
const BACKSPACE = "\x7f";
const HOME = "\x01";
const WORD_LEFT = "\x1bb";
const WORD_RIGHT = "\x1bf";
const DELETE_WORD = "\x17";
const UNDO = "\x1a";
const ROUNDS = 200;

/** Texts just under a field's limit, new in each run. */
function longTexts() {
  /** @type {(letters: string) => string} */
  const from = (letters) => {
    const all = [...letters];
    const count = Math.floor((2 ** 20 - 100) / Math.max(...all.map((letter) => Buffer.byteLength(letter))));
    return Array.from({ length: count }, () => all[Math.floor(Math.random() * all.length)]).join("");
  };
  return {
    words: from("etaoinshr  "),
    "short lines": from("eta \n"),
    "one unbroken word": from("etaoinshr"),
    "unbroken Cyrillic": from("оеаинтср"),
    Japanese: from("日本語の文章です"),
  };
}

/** @param {number} count */
const regions = (count) => ({
  question: "Which **region** should it run in?",
  options: Array.from({ length: count }, (_, at) => ({ label: `Region ${at + 1}`, description: `Data centre ${at}` })),
});

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const box = bench.sandbox();
  // The form reads the person's settings.
  const home = process.env.HOME;
  process.env.HOME = box.home;
  const { Flow } = require("../pi/native.js");

  /** @param {any} call one that shows a file is stored, as a model's is, since that is when its file is read */
  function open(call) {
    const place = { cwd: box.project, trusted: false, id: `${Math.random()}` };
    const flow = call.file
      ? Flow.start({ source: "tool", call: JSON.stringify(call) }, place, fetchOptions)
      : Flow.transient(JSON.stringify(call), place, fetchOptions);
    flow.inline("asked", {}, false, () => {});
    return flow;
  }

  /**
   * Presses the keys in turn, over and over, and returns the median of the slowest key.
   * @param {unknown} call
   * @param {string[]} keys
   * @param {string[]} [first] pressed before the measuring starts
   */
  async function slowest(call, keys, first = []) {
    const flow = open(call);
    /** @param {string} key */
    const press = (key) => {
      const start = performance.now();
      flow.input(key);
      // pi keeps some of the terminal's rows, so 36 of them leave the form 24.
      if (flow.render(80, 36).length === 0) throw new Error("The form has closed.");
      return performance.now() - start;
    };
    // Keys that come before the first frame, or a space right after it, would be set aside.
    flow.render(80, 36);
    await sleep(bench.harness.GUARD_MS);
    first.forEach(press);
    const rounds = Array.from({ length: ROUNDS }, () => keys.map(press));
    if (flow.close(undefined).stray) throw new Error("The keys were set aside.");
    return Math.max(...keys.map((_, at) => rounds.map((times) => times[at]).sort((a, b) => a - b)[ROUNDS / 2]));
  }

  for (const count of [4, 200, 20_000]) {
    bench.report(`key to frame at 80x24, ${count} options`, await slowest(regions(count), [DOWN]), "ms", 1);
  }
  const many = regions(20_000);
  bench.report("  toggling among 20000", await slowest({ ...many, multiSelect: true }, [DOWN, " "]), "ms", 1);
  bench.report("  with previews", await slowest(require("../examples/demo.json"), [DOWN]), "ms", 1);
  const pasted = `\x1b[200~${"a long line of text ".repeat(2500)}\x1b[201~`;
  bench.report("  typing after 50 KB", await slowest({ question: "Why?" }, ["x", BACKSPACE], [pasted]), "ms", 1);
  for (const [what, text] of Object.entries(longTexts())) {
    const paste = `\x1b[200~${text}\x1b[201~`;
    const keys = ["x", BACKSPACE, " ", BACKSPACE, WORD_RIGHT, WORD_LEFT, DELETE_WORD, UNDO];
    const places = [
      await slowest({ question: "Why?", type: "textarea" }, keys, [paste]),
      await slowest({ question: "Why?", type: "textarea" }, keys, [paste, HOME, WORD_RIGHT]),
      await slowest({ question: "When?", type: "date" }, keys, [paste]),
      await slowest({ question: "How many?", type: "number" }, keys, [paste]),
      await slowest(regions(4), keys, [paste, HOME, WORD_RIGHT]),
      await slowest(regions(4), keys, ["\t", paste, HOME, WORD_RIGHT]),
    ];
    bench.report(`key in a field of 1 MiB, ${what}`, Math.max(...places), "ms", 4);
  }
  bench.report("filter key, 20000 options", await slowest(many, [..."Region 27", "\x15"]), "ms", 8);

  const hunk = (/** @type {number} */ at) =>
    `@@ -${at * 9 + 1},2 +${at * 9 + 1},2 @@\n const a${at} = ${Math.random()};\n-let b = old(${at});\n+let b = now(${at});\n`;
  const file = (/** @type {number} */ at) =>
    `--- a/f${at}.ts\n+++ b/f${at}.ts\n${Array.from({ length: 100 }, (_, it) => hunk(it)).join("")}`;
  let diff = "";
  for (let at = 0; diff.length < 2 ** 20 - 12_000; at++) diff += file(at);
  const review = { question: "Commit this?", type: "confirm", file: box.write("change.diff", diff) };
  const firstFrame = () =>
    bench.time(async () => {
      const flow = open(review);
      if (!flow.render(80, 36).join().includes("f0.ts")) throw new Error("The diff is not on show.");
      flow.close(undefined);
    });
  bench.report("a diff of 1 MiB, to its first frame", await bench.median(firstFrame, { rounds: 15 }), "ms", 150);
  bench.report("  a key in its reader", await slowest(review, [DOWN, "]", "}", "x", "\r"], ["\x06"]), "ms", 4);
  process.env.HOME = home;
};
