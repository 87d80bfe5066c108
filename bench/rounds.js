// A round through the MCP server: how soon its form is there, how soon the answer is back, and what waiting costs.

const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { callOf } = require("./calls.js");

const IDLE_MS = 3000;

/**
 * The milliseconds of CPU that all threads of a process have used.
 * @param {number | string} pid
 */
function cpuTime(pid) {
  const ran = (/** @type {string} */ task) =>
    Number.parseInt(fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10);
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + ran(task), 0) / 1e6;
}

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { GUARD_MS, connectAgent, noOtherPane, openAgentPane } = bench.harness;
  const box = bench.sandbox();
  const { terminal, connect } = await openAgentPane(box);
  const mcp = await connect();

  /** @param {ReturnType<typeof callOf>} call */
  async function open(call) {
    const started = performance.now();
    const result = mcp.call("ask_user_more", call);
    const label = call.questions[0].options[0].label;
    while (!(await terminal.tmux("capture-pane", "-p", "-t", "{bottom}")).includes(label));
    const toForm = performance.now() - started;
    await sleep(GUARD_MS);
    const pane = await terminal.otherPane();
    async function send() {
      const toResult = await bench.time(() => Promise.all([pane.keys("C-s"), result]));
      await noOtherPane(terminal);
      return toResult;
    }
    return { toForm, pane, send };
  }

  for (const options of [4, 5000]) {
    /** @type {number[]} */
    const toResults = [];
    const round = async () => {
      const { toForm, send } = await open(callOf(1, options));
      toResults.push(await send());
      return toForm;
    };
    bench.report(
      `call to form in a tmux pane, ${options} options`,
      await bench.median(round, { rounds: 9, warmUp: 0 }),
      "ms",
      150,
    );
    const next = () => /** @type {number} */ (toResults.pop());
    bench.report(
      "  Ctrl+S to tool result, with tmux's send-keys",
      await bench.median(next, { rounds: 9, warmUp: 0 }),
      "ms",
      20,
    );
  }

  if (process.platform === "linux") {
    const { pane, send } = await open(callOf(1, 4));
    const pids = [mcp.pid, await pane.info("pane_pid")];
    const used = () => pids.map(cpuTime).reduce((a, b) => a + b);
    const before = used();
    await sleep(IDLE_MS);
    bench.report("CPU of server and form while waiting", (100 * (used() - before)) / IDLE_MS, "%", 0.1);
    await send();
  }

  const onElicit = () => ({ action: "accept", content: { q01_answer: "(skip)" } });
  const elicited = await connectAgent(box, { onElicit });
  for (const options of [4, 1000]) {
    const round = (call = callOf(1, options)) => bench.time(() => elicited.call("ask_user_more", call));
    bench.report(`a whole round by elicitation, ${options} options`, await bench.median(round), "ms");
  }
};
