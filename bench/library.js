// The library and the command line: loading, reading calls of growing size, and refusing those past a limit.

const { spawnSync } = require("node:child_process");
const { statSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { callOf } = require("./calls.js");

/** Prints how many kB the peak memory grows while the call in a file is read. */
const PEAK = `
const { validate } = require(process.argv[1]);
const call = JSON.parse(require("fs").readFileSync(process.argv[2], "utf8"));
validate({ question: "warm" });
const before = process.resourceUsage().maxRSS;
validate(call);
console.log(process.resourceUsage().maxRSS - before);`;

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { validate } = require("../index.js");
  const { CLI, ROOT } = bench.harness;
  const box = bench.sandbox();
  const node = (/** @type {string[]} */ ...words) =>
    spawnSync(process.execPath, words, { env: box.env, encoding: "utf8" });

  const addon = Object.keys(require.cache).find((file) => file.endsWith(".node")) ?? "";
  bench.report("the addon's size", statSync(addon).size / 1e6, "MB", 13);

  const start = await bench.compare({
    floor: () => bench.time(() => node("-e", "0")),
    require: () => bench.time(() => node("-e", "require(process.argv[1])", ROOT)),
  });
  bench.report("require, against bare Node", start.ratio("require", "floor"), "x", 1.25);

  /** From the shell's start of a program in a real terminal, to when that has the question. */
  const toQuestion = async (/** @type {string[]} */ ...words) => {
    const script = 'read line; printf started; exec "$@"';
    const terminal = await bench.harness.openTerminal(box, ["sh", "-c", script, "sh", process.execPath, ...words]);
    const shown = async (/** @type {string} */ text) => {
      const deadline = performance.now() + 10_000;
      while (!terminal.output().includes(text)) {
        if (performance.now() > deadline) throw new Error(`The terminal never showed "${text}".`);
        await sleep(1);
      }
      return performance.now();
    };
    const [started, asked] = await Promise.all([shown("started"), shown("Deploy?"), terminal.raw("\n")]);
    await terminal.hangUp();
    return asked - started;
  };
  const frame = await bench.compare({
    floor: () => toQuestion("-e", 'require("fs").writeSync(1, "Deploy?")'),
    confirm: () => toQuestion(CLI[1], "confirm", "Deploy?"),
  });
  bench.report("`confirm` to its first frame", frame.median("confirm"), "ms");
  bench.report("  against bare Node", frame.ratio("confirm", "floor"), "x", 1.5);

  /** @type {[string, ReturnType<typeof callOf>][]} */
  const sizes = [
    ["a usual call, 12 options", callOf(3, 4)],
    ["10x", callOf(10, 12)],
    ["100x", callOf(30, 40)],
    ["20,000 options", callOf(1, 20_000)],
  ];
  for (const [name, call] of sizes) {
    const times = await bench.compare({
      ours: () => bench.time(() => validate(call)),
      copy: () => bench.time(() => JSON.parse(JSON.stringify(call))),
    });
    bench.report(`validate, ${name}`, times.median("ours"), "ms");
    bench.report("  against a JSON copy of the call", times.ratio("ours", "copy"), "x", 4);
    // A child starts with its parent's peak, so a small shell stands between.
    const words = [process.execPath, "-e", PEAK, ROOT, box.write("call.json", call)];
    const { stdout } = spawnSync("sh", ["-c", '"$@"; true', "sh", ...words], { env: box.env, encoding: "utf8" });
    bench.report("  peak memory", Number(stdout) / 1024, "MB");
  }

  /** @type {[string, unknown][]} */
  const tooLarge = [
    ["a call of 9 MiB", { question: "x".repeat(9 << 20) }],
    ["10,000 questions", callOf(10_000, 4)],
    ["60,000 options", callOf(1, 60_000)],
  ];
  for (const [name, call] of tooLarge) {
    bench.report(
      `refusing ${name}`,
      await bench.median(() => bench.time(() => validate(call)), { rounds: 5 }),
      "ms",
      500,
    );
  }
};
