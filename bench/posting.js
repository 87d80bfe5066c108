// What one more round costs while many wait: to post it, and for a running inbox to show it.

const { callOf } = require("./calls.js");

const SAMPLES = { rounds: 9, warmUp: 1 };
/** The second is as many as leave room for the samples under the limit. */
const WAITING = [245, 980];

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { CLI, connectAgent, openTerminal } = bench.harness;
  const box = bench.sandbox();
  const mcp = await connectAgent(box);
  let posted = 0;
  async function post() {
    const { isError, text } = await mcp.call("ask_user_more", { ...callOf(1, 4), wait: false });
    if (isError) throw new Error(text);
    posted++;
  }
  // The inbox opens a round that is the only one. With two it shows its list.
  await post();
  await post();
  const inbox = await openTerminal(box, [...CLI, "answer", "--watch"]);
  await inbox.waitFor("2 waiting");
  async function postAndSee() {
    await post();
    while (!(await inbox.screen()).includes(`${posted} waiting`));
  }

  const toInbox = [];
  for (const waiting of WAITING) {
    while (posted < waiting - 1) await post();
    await postAndSee();
    toInbox.push(await bench.median(() => bench.time(postAndSee), SAMPLES));
    bench.report(`a post to its count in the terminal inbox, ${waiting} waiting`, toInbox.at(-1) ?? 0, "ms");
  }
  bench.report("  the second against the first, for four times as many", toInbox[1] / toInbox[0], "x", 5);
  bench.report("  the post alone", await bench.median(() => bench.time(post), { rounds: 7, warmUp: 0 }), "ms", 100);
};
