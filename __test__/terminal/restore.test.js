// However `runTui` ends, the terminal, stdin and the host's signal handlers are as it found them.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, ROOT, draftSaved, formShown, openTerminal, sandbox, test, until } = require("../harness/index.js");

const MODES = [
  ["the form", {}],
  ["plain mode", { ASK_USER_MORE_PLAIN: "1" }],
];

/** Runs `body` in Node, between two readings of the terminal's settings, until its form is on show. */
async function host(box, body, { env, redirect = "", ready = "Beta" } = {}) {
  const prelude = `
    const { runTui } = require(${JSON.stringify(ROOT)});
    const call = { question: "Which one?", options: ["Alpha", "Beta"] };
    require("node:fs").writeFileSync("pid", String(process.pid));`;
  box.write("host.js", `${prelude}\n(async () => { ${body} })();`);
  const script = `stty -g > before; node host.js ${redirect}; code=$?; stty -g > after; echo "exit $code"; read -r line`;
  const terminal = await openTerminal(box, ["sh", "-c", script], { env });
  await terminal.waitFor(ready);
  terminal.pid = Number(box.read("pid"));
  return terminal;
}

/** Waits for the host to end with this code, and resolves with the screen. */
async function assertRestored(box, terminal, code) {
  const screen = await terminal.waitFor(/exit \d+/);
  assert.match(screen, new RegExp(`exit ${code}$`));
  assert.equal(box.read("after"), box.read("before"));
  assert.equal(await terminal.info("cursor_flag},#{wrap_flag},#{alternate_on"), "1,1,0");
  assert.doesNotMatch(screen, /ctrl\+p/);
  const output = await until("the log", () => terminal.output().includes("exit ") && terminal.output());
  for (const [start, end] of [
    ["[?2004h", "[?2004l"],
    ["[>5u", "[<u"],
    ["[>4;2m", "[>4m"],
    ["]7501;state=blocked", "]7501;state=clear"],
  ]) {
    assert.equal(output.split(start).length, output.split(end).length, start);
  }
  return screen;
}

const isRunning = (pid) => /^\d+ \(.*\) [^Z]/.test(read(`/proc/${pid}/stat`));

/** A process or thread may end at any moment, and its files with it. */
function read(file) {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

for (const [mode, env] of MODES) {
  test(`after ${mode} the host reads the next line of stdin itself`, async (t) => {
    const box = sandbox(t);
    const body = `
      console.log("got", (await runTui(call)).answers[0].selected[0].label);
      for await (const line of require("node:readline").createInterface(process.stdin)) {
        console.log("stdin", line);
        process.exit(0);
      }`;
    const terminal = await host(box, body, { env });
    await terminal.type("2\r");
    await terminal.waitFor("got Beta");
    await terminal.type("the next line\r");
    assert.match(await assertRestored(box, terminal, 0), /stdin the next line/);
    assert.ok(terminal.output().includes(`state=blocked:app=ask-user-more:kind=question:msg=${btoa("Which one?")}`));
  });

  test(`an abort closes ${mode}, and the event loop ran meanwhile`, async (t) => {
    const box = sandbox(t);
    const body = `
      const stop = new AbortController();
      process.once("SIGUSR2", () => stop.abort());
      await runTui(call, { signal: stop.signal }).catch((error) => console.log(error.name));`;
    const terminal = await host(box, body, { env });
    await terminal.type("some work");
    await terminal.waitFor("some work");
    process.kill(terminal.pid, "SIGUSR2");
    assert.match(await assertRestored(box, terminal, 0), /AbortError/);
  });

  test(`${mode} closes when its time is up`, async (t) => {
    const box = sandbox(t);
    const body = "console.log((await runTui(call, { timeoutSeconds: 3 })).status);";
    const terminal = await host(box, body, { env, ready: "timeout" });
    assert.match(await assertRestored(box, terminal, 0), /The time for this form ran out\.\ntimeout/);
  });

  test(`a closed terminal ends ${mode} even in a host that outlives it, and the draft is kept`, async (t) => {
    const box = sandbox(t);
    const body = `
      process.on("SIGHUP", () => {});
      require("node:fs").writeFileSync("status", (await runTui(call)).status);`;
    const terminal = await host(box, body, { env });
    await terminal.type("half done");
    await terminal.waitFor("half done");
    await terminal.hangUp();
    assert.equal(await until("the outcome", () => box.read("status")), "cancelled");
    await draftSaved(box, "half done");
    await until("the host to end", () => !isRunning(terminal.pid));
  });

  test(`while nothing happens in ${mode}, no thread wakes`, async (t) => {
    const terminal = await host(sandbox(t), "await runTui(call);", { env });
    await terminal.type("x");
    const tasks = `/proc/${terminal.pid}/task`;
    // Time on a processor, which a thread that spins adds to as well as one that polls.
    const busy = () => fs.readdirSync(tasks).map((task) => read(`${tasks}/${task}/schedstat`).split(" ")[0]);
    await until("two seconds of rest", async () => {
      const before = busy();
      await sleep(2000);
      return Number(before[0]) > 0 && before.join() === busy().join();
    });
  });
}

for (const [signal, code] of [
  ["SIGTERM", 143],
  ["SIGINT", 130],
  ["SIGHUP", 129],
]) {
  test(`${signal} still ends the host, after the terminal is restored and the draft saved`, async (t) => {
    const box = sandbox(t);
    const terminal = await host(box, "await runTui(call); setTimeout(() => {}, 1e6);");
    await terminal.type("half done");
    await terminal.waitFor("half done");
    process.kill(terminal.pid, signal);
    await assertRestored(box, terminal, code);
    await draftSaved(box, "half done");
  });
}

test("the host's own handlers get a signal that came during the form, and those after it", async (t) => {
  const box = sandbox(t);
  const body = `
    let count = 0;
    const alive = setInterval(() => {}, 1e6);
    process.on("SIGTERM", () => (++count === 1 ? console.log("handled") : clearInterval(alive)));
    await runTui(call);`;
  const terminal = await host(box, body);
  process.kill(terminal.pid, "SIGTERM");
  await terminal.waitFor("handled");
  process.kill(terminal.pid, "SIGTERM");
  await assertRestored(box, terminal, 0);
});

test("a host that exits with the form open leaves the terminal usable", async (t) => {
  const box = sandbox(t);
  const terminal = await host(box, 'process.on("SIGUSR2", () => process.exit(7)); await runTui(call);');
  process.kill(terminal.pid, "SIGUSR2");
  await assertRestored(box, terminal, 7);
});

test("two forms at once take turns, with stdin and stdout redirected", async (t) => {
  const box = sandbox(t);
  const body = `
    const both = await Promise.all([runTui(call), runTui(call)]);
    console.log(both.map(({ answers }) => answers[0].text).sort().join());`;
  const terminal = await host(box, body, { redirect: "< /dev/null > out" });
  for (const text of ["first", "second"]) {
    await formShown(terminal, "Type your own answer");
    await terminal.type(text);
    await terminal.waitFor(text);
    await terminal.keys("Enter");
  }
  await assertRestored(box, terminal, 0);
  assert.equal(box.read("out"), "first,second\n");
});

for (const ASK_USER_MORE_PLAIN of ["0", "1"]) {
  test(`PI_PROGRAM_STATUS=0 turns the status reports off (plain: ${ASK_USER_MORE_PLAIN})`, async (t) => {
    const command = ["sh", "-c", '"$@"; echo over', "sh", ...CLI, "confirm", "Go?", "--timeout", "0.2"];
    const terminal = await openTerminal(sandbox(t), command, { env: { PI_PROGRAM_STATUS: "0", ASK_USER_MORE_PLAIN } });
    await until("the log", () => terminal.output().includes("over"));
    assert.match(terminal.output(), /Go\?/);
    assert.doesNotMatch(terminal.output(), /\]7501/);
  });
}
