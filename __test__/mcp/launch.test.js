// The `terminal` renderer, and falling from one surface to the next.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const h = require("../harness");
const { SECRETS, startOptionsApi } = require("../harness/options-api.js");
const { connectAgent, formPane, noOtherPane, openAgentPane, sandbox, test, until } = h;

const CONFIG = "~/.config/ask-user-more/config.json";
const CHOICE = { question: "Which one?", options: ["Alpha", "Beta"] };
const BETA = "[Q1] Which one?\n [2] Beta";
const elicitBeta = () => ({ action: "accept", content: { q01_answer: "Beta" } });

const isRunning = (pid) => require("node:fs").existsSync(`/proc/${pid}/cwd`);

test("in tmux the form opens below the agent, leaves it most of the window, and leaves nothing behind", async (t) => {
  const box = sandbox(t);
  const { terminal, connect } = await openAgentPane(box, { rows: 24, config: "set -g remain-on-exit on\n" });
  const mcp = await connect({ onElicit: () => assert.fail("elicitation comes after the pane") });
  const progress = [];
  const result = mcp.call("ask_user_more", CHOICE, { onprogress: ({ message }) => progress.push(message) });
  const pane = await formPane(terminal, "Beta");
  assert.equal(await terminal.info("pane_height"), "15");
  await until("progress to name the pane", () => progress.includes("The form is open in a pane beside the agent"));
  const pid = await pane.info("pane_pid");
  await pane.keys("2", "Enter");
  assert.equal((await result).text, BETA);
  await noOtherPane(terminal);
  await until("the form's process to end", () => !isRunning(pid));
  assert.equal(await terminal.info("pane_active"), "1");
});

test("a pane loads remote options after consent, and their secrets end with the round", async (t) => {
  const box = sandbox(t);
  const api = await startOptionsApi(t);
  const { terminal, connect } = await openAgentPane(box, { cols: 200 });
  const result = (await connect()).call("ask_user_more", { question: "Which project?", source: api.source() });
  const pane = await formPane(terminal, "No, do not load them");
  const seen = [await pane.screen(), await pane.info("pane_start_command")];
  assert.equal(api.requests.length, 0);
  await pane.keys("Down", "Enter");
  await pane.waitFor("2 of 5");
  await pane.keys("End");
  await pane.waitFor("4 of 5");
  await pane.type("报表");
  seen.push(await pane.waitFor("1 of 1"));
  const { authorization, cookie } = api.requests.at(-1).headers;
  assert.deepEqual([authorization, cookie], [`Bearer ${SECRETS.header}`, `session=${SECRETS.cookie}`]);
  await pane.keys("Enter");
  await pane.waitFor("❯ Send");
  await pane.keys("C-s");
  assert.equal((await result).text, "[Q1] Which project?\n [4] Analytics > 数据报表 (project-2-report)");
  await noOtherPane(terminal);
  const stored = h.stateFiles(box).flatMap((file) => (file.endsWith(".lock") ? [] : box.read(file)));
  assert.match(stored.join(), /api\/projects/);
  for (const secret of Object.values(SECRETS)) assert.ok(![...seen, ...stored].join().includes(secret));
});

test("in a wide window the pane is beside the agent, and no text of the call meets a shell", async (t) => {
  const box = sandbox(t);
  const { terminal, connect } = await openAgentPane(box, { cols: 200 });
  const env = { ASK_USER_MORE_STATE_DIR: box.path("it's $a folder") };
  const question = "Run $(touch ran) or '; touch ran #?";
  const result = (await connect({ env })).call("ask_user_more", { ...CHOICE, question });
  const pane = await formPane(terminal, "touch ran");
  assert.equal(await pane.info("pane_height"), "40");
  assert.ok(!(await pane.info("pane_start_command")).includes("touch"));
  await pane.keys("1", "Enter");
  assert.equal((await result).text, `[Q1] ${question}\n [1] Alpha`);
  assert.equal(box.read("ran"), undefined);
});

test("closing the pane cancels, keeps the draft from the model, and offers it with the same call", async (t) => {
  const box = sandbox(t);
  const { terminal, connect } = await openAgentPane(box);
  const mcp = await connect();
  const result = mcp.call("ask_user_more", CHOICE);
  const pane = await formPane(terminal, "Beta");
  await pane.type("half a thought");
  await h.draftSaved(box, "half a thought");
  await terminal.tmux("kill-pane", "-t", pane.id);
  const { text } = await result;
  assert.match(text, /^The form was cancelled.*\n\[Reason\] The form was closed/);
  assert.ok(!text.includes("half"));

  const again = mcp.call("ask_user_more", CHOICE);
  await (await formPane(terminal, "You started on these")).keys("2", "Enter");
  assert.equal((await again).text, BETA);
});

test("the pane follows the settings that are kept in the host's own file", async (t) => {
  const box = sandbox(t);
  box.write("~/.claude/settings.json", { pluginConfigs: { "ask-user-more": { options: { review: "always" } } } });
  const { terminal, connect } = await openAgentPane(box);
  const result = (await connect({ name: "claude-code" })).call("ask_user_more", CHOICE);
  const pane = await formPane(terminal, "Beta");
  await pane.keys("2", "Enter");
  await pane.waitFor(/Which one\? +Beta/);
  await pane.keys("Enter");
  assert.equal((await result).text, BETA);
});

test("with a display and no multiplexer the form opens in a window", async (t) => {
  const box = sandbox(t);
  const display = await h.openDisplay(box);
  const call = box.write("call.json", CHOICE);
  const asking = box.run([...h.CLI, "ask", call], { env: { ...display.env, TERMINAL: "xterm" } });
  const window = await display.window();
  await until("the form to report", () => h.stateFiles(box).some((file) => file.includes("surface-")));
  await sleep(h.GUARD_MS);
  await window.keys("2", "Return");
  assert.equal((await asking).stdout, `${BETA}\n`);
  await until("the window to close", async () => (await display.windows()).length === 0);
});

for (const [fault, script] of [
  ["fails", "exit 3"],
  ["hangs", 'echo $$ > "$HOME/pid"; exec sleep 600'],
]) {
  test(`a launcher that ${fault} falls to the next surface`, async (t) => {
    const box = sandbox(t);
    box.write(CONFIG, { terminal: [box.script("my-terminal", script), "-e"] });
    const mcp = await connectAgent(box, { onElicit: elicitBeta });
    assert.equal((await mcp.call("ask_user_more", { ...CHOICE, renderer: "terminal" })).text, BETA);
    await until("the launcher to be gone", () => !isRunning(box.read("~/pid")?.trim()));
  });
}

for (const [variable, program, start] of [
  ["ZELLIJ", "zellij", "run --close-on-exit"],
  ["WEZTERM_PANE", "wezterm", "cli split-pane"],
  ["KITTY_LISTEN_ON", "kitty", "@ launch"],
]) {
  test(`under ${program} its own command is given the form's`, async (t) => {
    const box = sandbox(t);
    box.script(program, 'echo "$@" > "$HOME/arguments"; exit 1');
    const mcp = await connectAgent(box, { env: { [variable]: "1" }, onElicit: elicitBeta });
    assert.equal((await mcp.call("ask_user_more", CHOICE)).text, BETA);
    assert.match(box.read("~/arguments"), new RegExp(`^${start} .*cli\\.js answer [-0-9a-f]+ --launched`));
  });
}

test("a host that declines at once falls to the browser, whose link no result holds", async (t) => {
  const box = sandbox(t);
  const browser = h.catchLinks(box);
  const env = { ...browser.env, ASK_USER_MORE_WAIT_SECONDS: "0.5" };
  const mcp = await connectAgent(box, { env, onElicit: () => ({ action: "decline" }) });
  const { text } = await mcp.call("ask_user_more", CHOICE);
  assert.match(await browser.link(), /^http:\/\/127\.0\.0\.1:/);
  assert.match(text, /^The user is still answering/);
  assert.ok(!text.includes("127.0.0.1"));
});

test("the library's ask opens a pane when its own streams are pipes", async (t) => {
  const box = sandbox(t);
  const { terminal } = await openAgentPane(box);
  const script = `const it = require(process.argv[1]); it.ask(${JSON.stringify(CHOICE)}).then(it.format).then(console.log)`;
  const asking = box.run([process.execPath, "-e", script, h.ROOT], { env: await terminal.paneEnv() });
  await (await formPane(terminal, "Beta")).keys("2", "Enter");
  assert.equal((await asking).stdout, `${BETA}\n`);
});

test("the notify channels reach the terminal and the person's command, with the call's text as text", async (t) => {
  const box = sandbox(t);
  const command = 'printf %s "$ASK_NOTIFY_EVENT $ASK_NOTIFY_MESSAGE" > "$HOME/notified"';
  box.write(CONFIG, { notify: ["bell", "osc9", "osc777", command] });
  const call = box.write("call.json", { question: "Ready $(touch ran)?\x07" });
  const terminal = await h.openTerminal(box, [...h.CLI, "ask", call], { env: { TMUX: undefined } });
  const escapes = "\x07\x1b]9;Question in project: Ready $(touch ran)?\x07\x1b]777;notify;Question in project;Ready";
  await until("the escapes", () => terminal.output().includes(escapes));
  assert.equal(await until("the command", () => box.read("~/notified")), "question.waiting Ready $(touch ran)?");
  assert.equal(box.read("ran"), undefined);
});
