// In the real Claude Code and pi: how soon the form is up, how soon an answer reaches the model, and Claude Code's start.

const { setTimeout: sleep } = require("node:timers/promises");
const { callOf } = require("./calls.js");

const ROUNDS = { rounds: 9, warmUp: 1 };
/** Claude Code then has no multiplexer. */
const ALONE = { TMUX: undefined, TMUX_PANE: undefined };

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { CLI, GUARD_MS, ROOT, openTerminal, setUpClaude, setUpPi, stateFiles, toolCall } = bench.harness;

  /**
   * When the terminal has been sent this text, counted from now. It looks every millisecond.
   * @param {any} terminal
   * @param {string} text
   */
  async function shownAt(terminal, text) {
    const start = terminal.output().length;
    while (!terminal.output().includes(text, start)) await sleep(1);
    return performance.now();
  }

  /**
   * Queues a reply, and resolves with the time at which the model is asked for it.
   * @param {any} model
   * @param {unknown} reply
   * @returns {Promise<number>}
   */
  const askedAt = (model, reply) =>
    new Promise((resolve) =>
      model.reply(() => {
        resolve(performance.now());
        return reply;
      }),
    );

  let turns = 0;

  /**
   * From Ctrl+S on a posted round, in another terminal, to the idle agent's request.
   * @param {any} box
   * @param {any} model
   * @param {any} terminal
   */
  async function wake(box, model, terminal) {
    const [end, woken] = [`Posted ${++turns}.`, `Woken ${turns}.`];
    model.reply(toolCall("ask_user_more", { ...callOf(1, 4), wait: false }), end);
    await terminal.prompt("go");
    await terminal.waitFor(end);
    const id = /rounds.([\da-f-]+)/.exec(
      stateFiles(box)
        .sort()
        .findLast((/** @type {string} */ it) => it.endsWith("round.json")),
    )?.[1];
    const form = await openTerminal(box, [...CLI, "answer", id]);
    await form.waitFor("ctrl+p keys");
    await form.keys("Space");
    const [request, start] = [askedAt(model, woken), performance.now()];
    await form.keys("C-s");
    const time = (await request) - start;
    await terminal.waitFor(woken);
    return time;
  }

  const box = bench.sandbox();
  const claude = await setUpClaude(box);
  const plain = bench.sandbox();
  const withoutPlugin = await setUpClaude(plain);
  await box.run([...CLI, "setup", "claude"]);

  /** @param {any} host */
  const start = (host) => async () => {
    const begun = performance.now();
    const terminal = await host.open([], { env: ALONE, ready: () => true });
    while (!terminal.output().includes("shortcuts")) await sleep(1);
    const time = performance.now() - begun;
    await terminal.hangUp();
    await sleep(500);
    return time;
  };
  const starts = await bench.compare({ with: start(claude), without: start(withoutPlugin) }, { rounds: 15 });
  bench.report("Claude Code's start to its prompt, without the plugin", starts.median("without"), "ms");
  bench.report("  with it, against that", starts.ratio("with", "without"), "x", 1.05);

  const terminal = await claude.open([], { env: ALONE });
  /** @type {Record<"Enter" | "C-s", number[]>} */
  const toResults = { Enter: [], "C-s": [] };
  /** @param {keyof typeof toResults} key */
  async function inPlace(key) {
    const [called, end] = [askedAt(claude.model, toolCall("ask_user_more", callOf(1, 4))), `Answered ${++turns}.`];
    const [shown, told] = [shownAt(terminal, "ctrl+p"), askedAt(claude.model, end)];
    await terminal.prompt("go");
    const toForm = (await shown) - (await called);
    await sleep(GUARD_MS);
    await terminal.keys("2");
    await terminal.waitFor("› 2");
    const sent = performance.now();
    // `keys` would first wait, to keep Enter apart from the digit.
    await terminal.raw(key === "Enter" ? "\r" : "\x13");
    toResults[key].push((await told) - sent);
    await terminal.waitFor(end);
    return toForm;
  }
  const toForm = await bench.median(() => inPlace("Enter"), ROUNDS);
  await bench.median(() => inPlace("C-s"), ROUNDS);
  /** @param {keyof typeof toResults} key */
  const toResult = (key) => bench.median(() => toResults[key].pop() ?? 0, { ...ROUNDS, warmUp: 0 });
  bench.report("Claude Code: the model's call to the form in place", toForm, "ms", 150);
  bench.report("  Enter to the model's request in Claude Code", await toResult("Enter"), "ms", 60);
  bench.report("  Ctrl+S there to the model's request", await toResult("C-s"), "ms", 500);
  const wakeClaude = () => wake(box, claude.model, terminal);
  bench.report("  Ctrl+S on a posted round to the model's request", await bench.median(wakeClaude, ROUNDS), "ms", 100);
  await terminal.hangUp();

  const piBox = bench.sandbox();
  const pi = await setUpPi(piBox, { settings: { askUserMore: { enabled: true } } });
  const piTerminal = await pi.open(["-e", ROOT]);
  const wakePi = () => wake(piBox, pi.model, piTerminal);
  bench.report("pi: Ctrl+S on a posted round to the model's request", await bench.median(wakePi, ROUNDS), "ms", 100);
};
