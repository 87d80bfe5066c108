// A round through the MCP server: how soon its form is there, how soon the answer is back, and what waiting costs.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { callOf, storeRounds } = require("./calls.js");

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
      const [toResult] = await Promise.all([bench.time(() => result), pane.keys("C-s")]);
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
    bench.report(
      "CPU of server and form while waiting",
      await bench.idleCpu([mcp.pid, await pane.info("pane_pid")]),
      "%",
      0.1,
    );
    await send();
  }

  const onElicit = () => ({ action: "accept", content: { q01_answer: "(skip)" } });
  /**
   * @param {any} agent
   * @param {ReturnType<typeof callOf>} call
   */
  const answered = (agent, call) =>
    bench.time(async () => assert.match((await agent.call("ask_user_more", call)).text, /^\[Q1\]/));
  const elicited = await connectAgent(box, { onElicit });
  for (const options of [4, 1000]) {
    const round = () => answered(elicited, callOf(1, options));
    bench.report(`a whole round by elicitation, ${options} options`, await bench.median(round), "ms");
  }

  const full = bench.sandbox();
  storeRounds(full, 5000);
  const besideMany = await connectAgent(full, { onElicit });
  const round = () => answered(besideMany, callOf(1, 4));
  bench.report("a whole round by elicitation, 5,000 rounds stored", await bench.median(round), "ms", 20);
};
