// Runs table.json against a real surface.
//
// `open(call)` shows the call, and resolves with a driver:
//   type(text, isEntered)   step(name, argument)   shown()   close()   and, if it needs one more step to send, finish()
// `isEntered` says whether the text leads up to an Enter. The runner waits out the guard against a second Enter, so a driver need not.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, GUARD_MS, ROOT, draftSaved, openTerminal, serveHttp, stateFiles, until } = require("../harness");
const { closedFiles, newestOutcome, outcomeFile } = require("./outcome.js");

const { format } = require(ROOT);

/** Lists two animals. A search fails at `/fails`, and at `/endless` has page after page of others. */
function animals(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  const page = Number(searchParams.get("page"));
  if (!searchParams.get("q")) return response.end(JSON.stringify(page === 1 ? ["Ant", "Bee"] : []));
  if (pathname === "/fails") return response.writeHead(500).end();
  response.end(JSON.stringify([`Found ${2 * page - 1}`, `Found ${2 * page}`]));
}

/** Leaves an own answer unsent in a round whose agent is then killed. */
async function leaveEarlierWork(box, call, text) {
  const terminal = await openTerminal(box, [...CLI, "ask", box.write("earlier.json", call)]);
  await terminal.waitFor("ctrl+p");
  await terminal.type(text);
  await draftSaved(box, text);
  process.kill(Number(await terminal.info("pane_pid")), "SIGKILL");
  await terminal.exitCode();
}

/** `[null, text]` for typing, and `[name, argument]` for a step. */
function stepsOf(does) {
  const pieces = does.split(/<(\w+) ?([^>]*)>/);
  const steps = pieces.flatMap((piece, at) =>
    at % 3 === 0 ? [[null, piece]] : at % 3 === 1 ? [[piece, pieces[at + 1]]] : [],
  );
  return steps.filter(([name, text]) => name || text);
}

async function runScenario(box, scenario, open) {
  const { does, sent, picks, earlier } = scenario;
  if (earlier) await leaveEarlierWork(box, scenario.call, earlier);
  const driver = await open(scenario.call);
  const see = (text) =>
    until(
      async () => `${text} in:\n${await driver.shown()}`,
      async () => (await driver.shown()).includes(text),
    );
  const steps = stepsOf(does);
  for (const [at, [name, argument]] of steps.entries()) {
    const next = steps.slice(at + 1).find(([later]) => later && later !== "Pause")?.[0];
    if (name === "Enter" && steps[at - 1]?.[0] !== null) await sleep(GUARD_MS);
    if (!name) await driver.type(argument, next === "Enter" || next === "Twice");
    else if (name === "See") await see(argument);
    else if (name === "Pause") await sleep(GUARD_MS);
    else if (name === "Elsewhere") {
      const staged = box.write("outcome", { version: 1, data: { status: "answered", answers: [] } });
      fs.renameSync(staged, outcomeFile(box));
    } else await driver.step(name, argument);
  }
  const outcome = () => newestOutcome(box);
  if (scenario.open) {
    await see(scenario.open);
    assert.deepEqual(outcome()?.answers ?? [], []);
  } else {
    await driver.finish?.();
    const result = await until(async () => `the outcome of:\n${await driver.shown()}`, outcome);
    const lines = format(result)
      .split("\n")
      .filter((line) => line.startsWith(" "));
    if (picks) assert.equal(result.answers[0].selected.length, picks);
    else
      assert.deepEqual(
        lines.map((line) => line.trimStart()),
        sent,
      );
  }
  await driver.close();
}

/** Runs each scenario as a subtest of `t`, with `open(call)` giving the driver. */
async function runTable(t, box, surface, open) {
  const api = await serveHttp(box, animals);
  box.write("~/.config/ask-user-more/config.json", { remoteOrigins: [api] });
  const { scenarios, lacks } = JSON.parse(fs.readFileSync(`${__dirname}/table.json`, "utf8").replaceAll("$API", api));
  for (const { on, ...general } of scenarios) {
    const scenario = { ...general, ...on?.[surface] };
    assert.ok(!on?.[surface] || scenario.why, "a difference needs its reason");
    const skip = lacks[surface]?.[general.needs];
    // No scenario may be offered the work of the one before, or count as following it.
    const drafts = stateFiles(box).filter((file) => file.endsWith("/draft.json"));
    for (const file of [...drafts, ...closedFiles(box)]) fs.rmSync(file, { force: true });
    await t.test(scenario.name, { skip }, () => runScenario(box, scenario, open));
  }
}

module.exports = { runTable };
