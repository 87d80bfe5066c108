// Runs table.json against a real surface. A surface's driver opens a call, types, takes steps and says what is on show.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { ROOT, STATE, draftSaved, serveHttp, stateFiles, until } = require("../harness");
const { startRounds } = require("../harness/page.js");

const { format } = require(ROOT);

/** Longer than the pause that ends a run of digits. */
const PAUSE_MS = 450;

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
  const [{ url, agent }] = await startRounds(box, [{ call }]);
  const cookie = (await fetch(url)).headers.get("set-cookie").split(";")[0];
  const body = JSON.stringify({ tab: 1, after: 0, edits: [[1, { do: "text", question: 0, text, was: "" }]] });
  const headers = { cookie, origin: new URL(url).origin, "content-type": "application/json" };
  await fetch(`${url}edit`, { method: "POST", headers, body });
  await draftSaved(box, text);
  await agent.kill();
}

/** The folder of the newest round. */
const newestRound = (box) =>
  box.path(
    `${STATE}/rounds/${fs
      .readdirSync(box.path(`${STATE}/rounds`))
      .sort()
      .at(-1)}`,
  );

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
    if (!name) await driver.type(argument, steps[at + 1]?.[0] === "Enter");
    else if (name === "See") await see(argument);
    else if (name === "Pause") await sleep(PAUSE_MS);
    else if (name === "Elsewhere") {
      const staged = box.write("outcome", { version: 1, data: { status: "answered", answers: [] } });
      fs.renameSync(staged, `${newestRound(box)}/outcome.json`);
    } else await driver.step(name, argument);
  }
  const outcome = () => JSON.parse(box.read(`${newestRound(box)}/outcome.json`) ?? "{}").data;
  if (scenario.open) {
    await see(scenario.open);
    assert.deepEqual(outcome()?.answers ?? [], []);
  } else {
    await driver.finish?.(outcome);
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
  const { scenarios } = JSON.parse(fs.readFileSync(`${__dirname}/table.json`, "utf8").replaceAll("$API", api));
  for (const { on, ...general } of scenarios) {
    const scenario = { ...general, ...on?.[surface] };
    assert.ok(!on?.[surface] || scenario.why, "a difference needs its reason");
    scenario.open = scenario.open?.[surface] ?? scenario.open;
    // No scenario may be offered the work of the one before.
    for (const file of stateFiles(box).filter((it) => it.includes("/draft-"))) fs.rmSync(file, { force: true });
    await t.test(scenario.name, () => runScenario(box, scenario, open));
  }
}

module.exports = { runTable };
