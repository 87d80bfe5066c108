// What a key costs in the terminal form, from its bytes to the finished lines, as a host such as pi drives it.

const { fetchOptions } = require("../lib/fetch.js");

const DOWN = "\x1b[B";
const BACKSPACE = "\x7f";
const ROUNDS = 200;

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

  /**
   * Presses the keys in turn, over and over, and returns the median of the slowest key.
   * @param {unknown} call
   * @param {string[]} keys
   * @param {string} [first] typed before the measuring starts
   */
  function slowest(call, keys, first = "") {
    const flow = Flow.transient(JSON.stringify(call), { cwd: box.project, trusted: false, session: "" }, fetchOptions);
    flow.inline("asked", "{}", false, () => {});
    /** @param {string} key */
    const press = (key) => {
      const start = performance.now();
      flow.input(key);
      // pi keeps some of the terminal's rows, so 36 of them leave the form 24.
      if (flow.render(80, 36).length === 0) throw new Error("The form has closed.");
      return performance.now() - start;
    };
    press(first);
    const rounds = Array.from({ length: ROUNDS }, () => keys.map(press));
    flow.close();
    return Math.max(...keys.map((_, at) => rounds.map((times) => times[at]).sort((a, b) => a - b)[ROUNDS / 2]));
  }

  for (const count of [4, 200, 20_000]) {
    bench.report(`key to frame at 80x24, ${count} options`, slowest(regions(count), [DOWN]), "ms", 1);
  }
  const many = regions(20_000);
  bench.report("  toggling among 20000", slowest({ ...many, multiSelect: true }, [DOWN, " "]), "ms", 1);
  bench.report("  with previews", slowest(require("../examples/demo.json"), [DOWN]), "ms", 1);
  const pasted = `\x1b[200~${"a long line of text ".repeat(2500)}\x1b[201~`;
  bench.report("  typing after 50 KB", slowest({ question: "Why?" }, ["x", BACKSPACE], pasted), "ms", 1);
  bench.report("filter key, 20000 options", slowest(many, [..."Region 27", "\x15"]), "ms", 8);
  process.env.HOME = home;
};
