// Waiting, and its limits. They are generous: they end a broken test, and must never end one on a busy machine.

const nodeTest = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");

const WAIT_MS = Number(process.env.TEST_WAIT_MS ?? 60_000);
const TEST_MS = 240_000;
const [POLL_MS, SLOWEST_POLL_MS] = [25, 250];

/**
 * Resolves with the first truthy result of `check`, which may be async.
 * `what` completes "Timed out waiting for …"; as a function, it is called only then.
 */
async function until(what, check, { timeout = WAIT_MS } = {}) {
  const start = Date.now();
  for (;;) {
    const value = await check();
    if (value) return value;
    const waited = Date.now() - start;
    if (waited > timeout) throw new Error(`Timed out waiting for ${typeof what === "function" ? await what() : what}`);
    // A look at a terminal starts a process, which takes time from what is waited for.
    await sleep(Math.min(Math.max(POLL_MS, waited / 5), SLOWEST_POLL_MS));
  }
}

/** Whether `text` holds a string, matches a regular expression or satisfies a function. */
function matches(text, expected) {
  if (typeof expected === "function") return expected(text);
  return typeof expected === "string" ? text.includes(expected) : text.search(expected) >= 0;
}

/** `test(name, [options], body)` of node:test, with a time limit. */
function test(name, ...rest) {
  const body = rest.pop();
  return nodeTest(name, { timeout: TEST_MS, ...rest[0] }, body);
}

module.exports = { WAIT_MS, matches, test, until };
