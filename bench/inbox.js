// The inbox beside 5,000 stored rounds: how soon a new round shows, and what counting, searching and waiting cost.

const { spawnSync } = require("node:child_process");
const { createRequire } = require("node:module");
const { setTimeout: sleep } = require("node:timers/promises");
const { callOf, storeRounds } = require("./calls.js");

/** Loaded this way because tests carry no types. */
const { enterInbox, startWebInbox } = createRequire(__filename)("../__test__/harness/inbox.js");

const SAMPLES = { rounds: 15, warmUp: 1 };

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { CLI, connectAgent, openTerminal } = bench.harness;
  const box = bench.sandbox();
  const words = storeRounds(box, 5000).split(" ").slice(0, 2);

  /**
   * @param {string[]} command
   * @param {string} expected in what it prints
   */
  const run = ([program, ...args], expected) =>
    bench.time(() => {
      const { stdout } = spawnSync(program, args, { cwd: box.project, env: box.env, encoding: "utf8" });
      if (!stdout.includes(expected)) throw new Error(`${args.join(" ")} printed ${stdout}`);
    });
  const times = await bench.compare({
    floor: () => run([process.execPath, "-e", "0"], ""),
    count: () => run([...CLI, "answer", "--count"], "0\n"),
    history: () => run([...CLI, "history", ...words], words.join(" ")),
  });
  bench.report("answer --count, against bare Node", times.ratio("count", "floor"), "x", 1.5);
  bench.report("a history search, with Node's start", times.median("history"), "ms", 200);

  const mcp = await connectAgent(box);
  /**
   * The time from a call until its question is on show. The call is then taken back.
   * @param {(question: string) => Promise<unknown>} shown
   */
  async function toInbox(shown) {
    const [call, abort] = [callOf(1, 4), new AbortController()];
    const time = await bench.time(() => {
      const showing = shown(call.questions[0].question.slice(0, 20));
      mcp.call("ask_user_more", call, { signal: abort.signal }).catch(() => {});
      return showing;
    });
    abort.abort();
    await sleep(200);
    return time;
  }
  /**
   * @param {string} name
   * @param {{ info(variable: string): Promise<string> }} terminal the inbox's
   */
  async function reportIdle(name, terminal) {
    mcp.call("ask_user_more", callOf(1, 4)).catch(() => {});
    await sleep(2000);
    if (process.platform !== "linux") return;
    const cpu = await bench.idleCpu([mcp.pid, await terminal.info("pane_pid")]);
    bench.report(`CPU of the ${name} inbox and an agent that waits`, cpu, "%", 0.1);
  }

  const terminal = await openTerminal(box, [...CLI, "answer", "--watch"]);
  await terminal.waitFor("Waiting for questions");
  const onScreen = async (/** @type {string} */ question) => {
    while (!(await terminal.screen()).includes(question));
  };
  bench.report(
    "MCP call to its form in the terminal inbox",
    await bench.median(() => toInbox(onScreen), SAMPLES),
    "ms",
    100,
  );
  await reportIdle("terminal", terminal);
  await terminal.keys("C-c");

  const web = await startWebInbox(box);
  const page = await enterInbox(box, web.link);
  const inList = (/** @type {string} */ question) =>
    page.evaluate(`new Promise((shown) => {
      const check = () => list.textContent.includes(${JSON.stringify(question)}) ? shown() : requestAnimationFrame(check);
      check();
    })`);
  bench.report("MCP call to its row in the web inbox", await bench.median(() => toInbox(inList), SAMPLES), "ms", 100);
  await reportIdle("web", web.terminal);
};
