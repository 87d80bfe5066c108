// How soon the page's server listens, and how soon the page can be used.

/** Asks the call that comes on stdin, and prints its link and how long that took. */
const AGENT = `
  const { runWeb } = require(process.argv[1]);
  const call = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  const start = performance.now();
  runWeb(call, { open: false, onUrl: (url) => console.log(JSON.stringify({ url, ms: performance.now() - start })) });`;

/** Runs in the page: the time from the start of navigation to the end of the first frame that has options. */
const USABLE = `
  window.usable = new Promise((resolve) => {
    const look = () =>
      document.querySelector("input[type=radio]")
        ? setTimeout(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });`;

/** @param {number} count */
const options = (count) =>
  Array.from({ length: count }, (_, n) => ({ label: `Option ${n + 1}`, description: "A line about what it means" }));

const USUAL = {
  context: "Some **context**, with `code`.",
  questions: ["Database", "Scope", "Region", "Owner"].map((name) => ({ question: `${name}?`, options: options(4) })),
};
const LONG = { questions: [{ question: "Which?", options: options(5000) }] };

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const box = bench.sandbox();

  /**
   * One sample from a call that is the first of a new process.
   * @param {object} call
   * @param {(link: { url: string, ms: number }) => number | Promise<number>} sample
   */
  const served = (call, sample) => async () => {
    const agent = box.spawn([process.execPath, "-e", AGENT, bench.harness.ROOT]);
    agent.child.stdin.end(JSON.stringify(call));
    try {
      return await sample(await agent.message(() => true));
    } finally {
      await agent.kill();
    }
  };
  bench.report("runWeb, call to listening", await bench.median(served(USUAL, ({ ms }) => ms)), "ms", 10);

  const browser = await bench.harness.openBrowser(box);
  const usable = async (/** @type {{ url: string }} */ { url }) => {
    const page = await browser.newPage();
    await page.addInitScript(USABLE);
    await page.goto(url);
    return page.evaluate("usable").finally(() => page.close());
  };
  const times = await bench.compare({ usual: served(USUAL, usable), long: served(LONG, usable) }, { rounds: 10 });
  bench.report("navigation to usable, 4 questions", times.median("usual"), "ms", 300);
  bench.report("navigation to usable, 5,000 options", times.median("long"), "ms", 1000);
};
