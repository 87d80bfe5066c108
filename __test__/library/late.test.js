// `post` and `collect`, in the library and on the command line.

const assert = require("node:assert/strict");
const h = require("../harness");
const { answerInInbox, lastRound } = require("../harness/late.js");

const { CLI, ROOT, sandbox, test } = h;

const CHOICE = { questions: [{ question: "Which one?", options: ["Alpha", "Beta"] }] };
const BETA = "[Q1] Which one?\n [2] Beta";

const program = (body) => [
  process.execPath,
  "-e",
  `const { ask, collect, format, post, withdraw } = require(${JSON.stringify(ROOT)}); const CHOICE = ${JSON.stringify(CHOICE)};
  (async () => { ${body} })()`,
];

test("one process posts and exits, another collects, and an abort leaves the questions waiting", async (t) => {
  const box = sandbox(t);
  const id = (await box.run(program("console.log(await post(CHOICE))"))).stdout.trim();
  const failures = `for (const job of [collect("${id}", { signal: AbortSignal.timeout(50) }), collect("1-2-3"), post({})].map((it) => it.catch((error) => error)))
    console.log((await job).name)`;
  assert.equal((await box.run(program(failures))).stdout, "AbortError\nError\nTypeError\n");
  const collecting = box.run(program(`console.log(format(await collect("${id}")))`));
  await answerInInbox(box, id, "2", "Enter");
  assert.equal((await collecting).stdout, `${BETA}\n`);
});

test("a key is free again once its round is withdrawn or removed, and an empty one is refused", async (t) => {
  const box = sandbox(t);
  const body = `const again = (key = "step") => post(CHOICE, { key });
    const id = await again();
    console.log(id === (await again()), await withdraw(id), await withdraw(id), (await collect(id)).status);
    const next = await again();
    require("fs").rmSync(process.env.HOME + "/.local/state/ask-user-more/rounds/" + next, { recursive: true });
    console.log(new Set([id, next, await again(), await again("other")]).size);
    for (const job of [() => again(""), () => withdraw("1-2-3")]) await job().catch(({ message }) => console.log(message));`;
  assert.match(
    (await box.run(program(body))).stdout,
    /^true true false cancelled\n4\nThe key is empty.*\nThere is no such/,
  );
});

test("`answerTo` gives nothing for a request to explain, and throws for an unknown id", () => {
  const { answerTo } = require(ROOT);
  const answers = [{ id: "go", confirmed: true }];
  assert.equal(answerTo({ status: "answered", answers }, "go"), answers[0]);
  assert.equal(answerTo({ status: "elaborate", answers }, "go"), undefined);
  assert.throws(() => answerTo({ status: "answered", answers }, "og"), /"og"\. The ids are \["go"\]/);
});

test("`ask --no-wait` prints an id and notifies, and `collect` gives the result as often as it is asked", async (t) => {
  const box = sandbox(t);
  box.write("~/.config/ask-user-more/config.json", { notify: ['echo "$ASK_NOTIFY_EVENT" >> events'] });
  const { code, stdout } = await box.run([...CLI, "ask", "--no-wait", box.write("call.json", CHOICE)]);
  assert.deepEqual([code, stdout, box.read("events")], [0, `${lastRound(box)}\n`, "question.waiting\n"]);
  await answerInInbox(box, stdout.trim(), "2", "Enter");
  const first = await box.run([...CLI, "collect", stdout.trim()]);
  assert.deepEqual(
    [first.code, first.stdout, box.read("events")],
    [0, `${BETA}\n`, "question.waiting\nquestion.closed\n"],
  );
  assert.equal(JSON.parse((await box.run([...CLI, "collect", "--json", stdout.trim()])).stdout).status, "answered");
  assert.equal((await box.run([...CLI, "collect", "../x"])).code, 2);
});

test("a lack of file descriptors ends nothing, at first use or in mid-round", async (t) => {
  const box = sandbox(t);
  const body = `const fs = require("fs");
    const { Worker } = require("worker_threads");
    const hoarder = new Worker(\`const fs = require("fs"); const { parentPort } = require("worker_threads");
      parentPort.on("message", () => {
        const all = [];
        try { for (;;) all.push(fs.openSync("/dev/null")); } catch {}
        parentPort.postMessage("full");
        setTimeout(() => all.forEach((fd) => fs.closeSync(fd)), 400);
      });\`, { eval: true, trackUnmanagedFds: false });
    const exhaust = () => new Promise((resolve) => hoarder.once("message", resolve).postMessage("go"));
    require.resolve(${JSON.stringify(`${ROOT}/cli.js`)});
    console.log("start");
    await exhaust();
    const id = await post(CHOICE);
    const outcome = collect(id);
    await new Promise((resolve) => setTimeout(resolve, 100));
    await exhaust();
    fs.utimesSync(process.env.HOME + "/.local/state/ask-user-more/rounds/" + id + "/round.json", 1, 1);
    await new Promise((resolve) => setTimeout(resolve, 600));
    fs.writeFileSync("ready", id);
    console.log(format(await outcome));
    process.exit()`;
  box.write("ready", "");
  const run = box.run(["sh", "-c", 'ulimit -n 200; exec "$@"', "sh", ...program(body)]);
  const id = await Promise.race([
    h.until("the round", () => box.read("ready")),
    run.then(({ stderr }) => assert.fail(stderr)),
  ]);
  await answerInInbox(box, id, "2", "Enter");
  assert.equal((await run).stdout, `start\n${BETA}\n`);
});
