// A question outlives its call: time limits, tickets, cancellation, crashes and restarts.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { CLI, connectAgent, draftSaved, formPane, noOtherPane, openAgentPane, outcomeOf, sandbox, test, ticketIn } = h;

const QUESTION = { question: "Your thoughts?" };
const said = (text) => `[Q1] Your thoughts?\n [Text] ${text}`;
const SHORT_WAIT = { ASK_USER_MORE_WAIT_SECONDS: "0.2" };

async function agentInTmux(t, env = SHORT_WAIT) {
  const box = sandbox(t);
  const { terminal, connect } = await openAgentPane(box);
  return { box, terminal, connect, mcp: await connect({ env }), form: () => formPane(terminal, "Your thoughts?") };
}

test("a client with a hard time limit gets the whole answer of a slower person", async (t) => {
  const { mcp, form } = await agentInTmux(t, { ASK_USER_MORE_WAIT_SECONDS: "0.5" });
  const limit = { timeout: 4000 };
  const outcome = outcomeOf(mcp, mcp.call("ask_user_more", QUESTION, limit), limit);
  const pane = await form();
  await pane.type("first half, ");
  await sleep(limit.timeout + 500);
  await pane.type("second half");
  await pane.keys("C-s");
  assert.equal(await outcome, said("first half, second half"));
});

test("a legacy client's own form stays open across waits", async (t) => {
  const reply = { action: "accept", content: { q01_answer: "late" } };
  let send;
  const onElicit = () =>
    new Promise((resolve) => {
      send = resolve;
    });
  const mcp = await connectAgent(sandbox(t), { env: SHORT_WAIT, onElicit });
  const first = await mcp.call("ask_user_more", QUESTION);
  assert.match(first.text, /^The user is still answering/);
  (await h.until("the form", () => send))(reply);
  assert.equal(await outcomeOf(mcp, first), said("late"));
  assert.equal(mcp.elicitations.length, 1);
});

for (const [name, canWithdraw] of [
  ["test-client", true],
  ["Visual Studio Code", false],
]) {
  test(`a form that is never drawn gives the command at the first wait, and the answer given there ends the call (${name})`, async (t) => {
    const box = sandbox(t);
    let withdrawn = false;
    const onElicit = (_, { signal }) => new Promise(() => signal.addEventListener("abort", () => (withdrawn = true)));
    const mcp = await connectAgent(box, { name, env: SHORT_WAIT, onElicit });
    const first = await mcp.call("ask_user_more", QUESTION);
    const terminal = await h.openTerminal(box, ["sh", "-c", /^.* answer \S+$/m.exec(first.text)[0]]);
    const outcome = outcomeOf(mcp, first);
    await (await h.formShown(terminal, "Your thoughts?")).keys("x", "C-s");
    assert.equal(await outcome, said("x"));
    if (canWithdraw) await h.until("the form to be withdrawn", () => withdrawn);
    else await terminal.waitFor("still shows its own form");
  });
}

test("tickets differ, all work, never consume the answer, and end in telling the model to stop", async (t) => {
  const { mcp, form, connect } = await agentInTmux(t);
  const results = [await mcp.call("ask_user_more", QUESTION)];
  while (results.length < 5) results.push(await mcp.call("ask_user_more_wait", ticketIn(results.at(-1))));
  assert.equal(new Set(results.map((result) => ticketIn(result).ticket)).size, 5);
  assert.match(results[0].text, /still answering/);
  assert.match(results.at(-1).text, /End your turn/);
  const pane = await form();
  await pane.keys("x", "C-s");
  for (const result of results) assert.equal(await outcomeOf(mcp, result), said("x"));
  assert.equal(await outcomeOf(await connect(), results[0]), said("x"));
  assert.equal((await mcp.call("ask_user_more_wait", { ticket: "../nonsense" })).isError, true);
});

test("the same call again joins its open round, and after the answer starts a new one", async (t) => {
  const { mcp, form, terminal } = await agentInTmux(t);
  const roundOf = (result) => ticketIn(result).ticket.split("_")[0];
  const first = await mcp.call("ask_user_more", QUESTION);
  const pane = await form();
  assert.equal(roundOf(await mcp.call("ask_user_more", QUESTION)), roundOf(first));
  assert.equal((await terminal.otherPanes()).length, 1);
  await pane.keys("x", "C-s");
  await noOtherPane(terminal);
  assert.notEqual(roundOf(await mcp.call("ask_user_more", QUESTION)), roundOf(first));
});

test("cancelling a call closes an untouched form", async (t) => {
  const { mcp, form, terminal } = await agentInTmux(t, {});
  const abort = new AbortController();
  const call = mcp.call("ask_user_more", QUESTION, { signal: abort.signal });
  await form();
  abort.abort();
  await assert.rejects(call);
  await noOtherPane(terminal);
});

test("cancelling one of two waits leaves the form to the other", async (t) => {
  const { mcp, form } = await agentInTmux(t, { ASK_USER_MORE_WAIT_SECONDS: "2" });
  const first = await mcp.call("ask_user_more", QUESTION);
  const abort = new AbortController();
  const cancelled = mcp.call("ask_user_more_wait", ticketIn(first), { signal: abort.signal });
  const other = mcp.call("ask_user_more_wait", ticketIn(first));
  await mcp.client.listTools();
  abort.abort();
  await assert.rejects(cancelled);
  const later = await other;
  await (await form()).keys("x", "C-s");
  assert.equal(await outcomeOf(mcp, later), said("x"));
});

test("when the last surface fails after the first wait, the next wait gives the command", async (t) => {
  let reply;
  const onElicit = () => new Promise((resolve) => (reply = resolve));
  const mcp = await connectAgent(sandbox(t), { env: SHORT_WAIT, onElicit });
  let result = await mcp.call("ask_user_more", QUESTION);
  (await h.until("the form", () => reply))({ action: "accept", content: {} });
  while (result.text.includes("still answering")) result = await mcp.call("ask_user_more_wait", ticketIn(result));
  assert.match(result.text, /^No form could be opened here.*\n.*cli\.js answer /);
});

test("a form with work outlives its cancelled call, and then says that the answers were not received", async (t) => {
  const { box, mcp, form } = await agentInTmux(t, {});
  const abort = new AbortController();
  const call = mcp.call("ask_user_more", QUESTION, { signal: abort.signal });
  const pane = await form();
  await pane.type("worth keeping");
  await draftSaved(box, "worth keeping");
  abort.abort();
  await assert.rejects(call);
  await pane.waitFor(/stopped waiting/);
  await pane.keys("C-s");
  await pane.waitFor(/has not received them.*\[Text\] worth keeping/s);
});

for (const victims of [["server"], ["form"], ["server", "form"]]) {
  test(`kill -9 of the ${victims.join(" and the ")} loses no typing`, async (t) => {
    const { box, mcp, form, connect, terminal } = await agentInTmux(t);
    const first = await mcp.call("ask_user_more", QUESTION);
    let pane = await form();
    await pane.type("before the crash");
    await draftSaved(box, "before the crash");
    const pids = { server: mcp.pid, form: Number(await pane.info("pane_pid")) };
    for (const victim of victims) process.kill(pids[victim], "SIGKILL");
    if (victims.includes("form")) await noOtherPane(terminal);

    if (!victims.includes("server")) {
      assert.match(await outcomeOf(mcp, first), /^The form was cancelled/);
      const last = await h.openTerminal(box, [...CLI, "answer", "--last"]);
      return void (await last.waitFor(`Not sent:\nYour thoughts? before the crash`));
    }
    const restarted = await connect({ env: SHORT_WAIT });
    const resumed = await restarted.call("ask_user_more_wait", ticketIn(first));
    pane = await form();
    await pane.waitFor("before the crash");
    await pane.keys("C-s");
    assert.equal(await outcomeOf(restarted, resumed), said("before the crash"));
  });
}

test("a form that is killed in the middle of typing leaves a whole draft of what came before", async (t) => {
  const { box, mcp, form } = await agentInTmux(t, {});
  const result = mcp.call("ask_user_more", QUESTION);
  const pane = await form();
  const pid = Number(await pane.info("pane_pid"));
  const words = Array.from({ length: 400 }, (_, at) => `w${at} `);
  const typing = (async () => {
    for (const word of words) await pane.type(word);
  })().catch(() => {});
  await draftSaved(box, "w20 ");
  process.kill(pid, "SIGKILL");
  await Promise.all([typing, result]);
  const { text } = JSON.parse(box.read(h.stateFiles(box).find((file) => file.endsWith("draft.json")))).data.work
    .entries[0];
  assert.ok(text.includes("w20 ") && words.join("").startsWith(text), text);
});

test("the person's time limit restarts with activity, and its outcome holds no draft", async (t) => {
  const { box, mcp, form, terminal } = await agentInTmux(t, { ASK_USER_MORE_TIMEOUT_SECONDS: "4" });
  const result = mcp.call("ask_user_more", QUESTION);
  const pane = await form();
  for (const letter of "abcdefghijkl") await pane.keys(letter).then(() => sleep(400));
  await draftSaved(box, "abcdefghijkl");
  assert.match((await result).text, /^The form timed out unanswered\. No choice was made[^\n]*$/);
  assert.equal((await terminal.otherPanes()).length, 1, "typed text stays in view");
});

test("rounds are private, and are removed after keepDays", async (t) => {
  const box = sandbox(t);
  const mcp = await connectAgent(box, { onElicit: () => ({ action: "accept", content: { q01_answer: "x" } }) });
  await mcp.call("ask_user_more", QUESTION);
  const mode = (file) => fs.statSync(file).mode & 0o777;
  assert.equal(mode(box.path(h.STATE)), 0o700);
  assert.deepEqual(
    [
      ...new Set(
        h
          .stateFiles(box)
          .filter((file) => file.endsWith(".json"))
          .map(mode),
      ),
    ],
    [0o600],
  );

  const stored = (days) => {
    const time = new Date(Date.now() - days * 86_400_000);
    const folder = `${h.STATE}/rounds/${time.getTime().toString(16)}-0000-00000000`;
    box.write(`${folder}/round.json`, "{}");
    fs.utimesSync(box.path(folder), time, time);
    return box.path(folder);
  };
  const [recent, old] = [stored(29), stored(31)];
  await mcp.call("ask_user_more", QUESTION);
  await h.until("the old round to go", () => !fs.existsSync(old));
  assert.ok(fs.existsSync(recent));
});

test("1,000 rounds in a row grow neither memory nor open files", async (t) => {
  const mcp = await connectAgent(sandbox(t), { onElicit: () => ({ action: "accept", content: { q01_answer: "x" } }) });
  const measure = () => ({
    kilobytes: Number(/RssAnon:\s*(\d+)/.exec(fs.readFileSync(`/proc/${mcp.pid}/status`, "utf8"))[1]),
    files: fs.readdirSync(`/proc/${mcp.pid}/fd`).length,
  });
  const rounds = async (count) => {
    for (let done = 0; done < count; done++) assert.equal((await mcp.call("ask_user_more", QUESTION)).text, said("x"));
  };
  await rounds(100);
  const before = measure();
  await rounds(1000);
  await h.until("the files to close", () => measure().files <= before.files);
  assert.ok(measure().kilobytes < before.kilobytes + 2048, `${before.kilobytes} kB became ${measure().kilobytes} kB`);
});
