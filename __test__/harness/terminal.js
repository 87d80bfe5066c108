// A real terminal: a pane of a private tmux server.

const { execFile } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { promisify } = require("node:util");
const { killGroup } = require("./process.js");
const { shellQuote } = require("./sandbox.js");
const { matches, until } = require("./wait.js");

const CONFIG = `
set -g status off
set -s escape-time 0
set -s extended-keys on
set -s focus-events on
set -g history-limit 10000
set -gq remain-on-exit-format ""
`;

// One tmux command may be about 16 KB long.
const KEYS_PER_COMMAND = 1000;

/** tmux takes a semicolon at the end of an argument as the end of the command. */
const literal = (argument) => argument.replace(/;$/, "\\;");
const byName = (names) => ["--", ...names.map(literal)];

function* batches(items) {
  for (let at = 0; at < items.length; at += KEYS_PER_COMMAND) yield items.slice(at, at + KEYS_PER_COMMAND);
}

/** Together with other keys these would be a paste, so they are sent apart, as a person's fingers send them. */
const APART = ["Enter", "Tab", "C-j", "C-m", "C-i", "\r", "\n", "\t"];
const APART_MS = 15;
/** `read -t 0` says whether input waits, and takes none. A program that reads nothing is given five seconds. */
const UNTIL_READ = 'exec < "$1"; for ((i = 0; i < 500; i++)); do read -t 0 || exit 0; sleep 0.01; done';

/** A form ignores these in the first 250 ms of a question, unless something was typed there. */
const GUARDED = ["Enter", "C-m", "\r", "Space", " "];
const GUARDED_MS = 270;
/** Longer than a host puts off a frame. */
const FRAME_MS = 50;
/** Until no thread on the terminal runs or waits for a core or the disk. One that never rests is given a few seconds. */
const UNTIL_IDLE =
  'for ((i = 0; i < 100; i++)); do [[ $(ps -L -o stat= -t "$1") == *[RD]* ]] || exit 0; sleep 0.02; done';

/** Any key but a character may have brought up a question. A paste counts as the empty key. */
const isText = (key) => key !== undefined && [...key].length <= 1 && !APART.includes(key);
const mayBeTooSoon = (key, previous) => GUARDED.includes(key) && !isText(previous);

/** The keys in the groups that may arrive together. */
function groups(keys) {
  const all = [];
  for (const key of keys) {
    const previous = all.at(-1)?.at(-1);
    if (all.length === 0 || APART.includes(key) || APART.includes(previous) || mayBeTooSoon(key, previous))
      all.push([]);
    all.at(-1).push(key);
  }
  return all;
}

class Pane {
  /** The last key that was sent. */
  #last;
  #tty;

  constructor(tmux, id) {
    /** Runs any command on the private server, and resolves with its output: `tmux("kill-pane", "-t", pane.id)`. */
    this.tmux = tmux;
    this.id = id;
  }

  /**
   * Presses keys by their tmux names: "2", "Enter", "Down", "BTab", "BSpace", "C-s", "M-Enter", "S-Enter".
   * Enter and Tab each arrive alone. The others arrive together, so no frame is drawn between them. After "Escape" wait
   * for its effect, or the program reads it and the next key as one Alt chord. An Enter or Space that follows no text
   * waits until a form would take it.
   */
  keys(...names) {
    return this.#press(names, byName);
  }

  /** As `keys`, but Enter and Space do not wait, for the tests of a form's guards. */
  hastyKeys(...names) {
    return this.#press(names, byName, { isHasty: true });
  }

  /** Types text, all at once but for each Enter ("\r") and Tab. `raw` and `paste` send those together with it. */
  type(text) {
    return this.#press([...text], (group) => ["-l", "--", literal(group.join(""))]);
  }

  async #press(keys, toArguments, { isHasty = false } = {}) {
    for (const group of groups(keys)) {
      if (!isHasty && mayBeTooSoon(group[0], this.#last)) await this.#outwaitGuard();
      else if (this.#last !== undefined && [this.#last, group[0]].some((key) => APART.includes(key)))
        await this.allRead();
      for (const batch of batches(group)) await this.tmux("send-keys", "-t", this.id, ...toArguments(batch));
      this.#last = group.at(-1);
    }
  }

  /** The guard's time counts from the frame, which a busy machine may draw long after the key was read. */
  async #outwaitGuard() {
    await this.allRead();
    for (const time of [FRAME_MS, GUARDED_MS]) {
      await this.#waitOnTty(UNTIL_IDLE);
      await sleep(time);
    }
  }

  async #waitOnTty(script) {
    this.#tty ??= await this.info("pane_tty");
    // bash reads ~/.bashrc when its input is a socket, as Node's pipes are. The script fails if the pane has closed.
    await promisify(execFile)("bash", ["--norc", "-c", script, "bash", this.#tty]).catch(() => {});
  }

  /** Waits until the program has read what was sent, so that the next key arrives alone however busy the machine is. */
  async allRead() {
    await this.#waitOnTty(UNTIL_READ);
    await sleep(APART_MS);
  }

  /** Sends exact bytes, a string or a Buffer: another terminal's key encoding, a mouse report. */
  async raw(bytes) {
    const hex = [...Buffer.from(bytes)].map((byte) => byte.toString(16));
    for (const batch of batches(hex)) await this.tmux("send-keys", "-t", this.id, "-H", ...batch);
    this.#last = String(bytes).at(-1);
  }

  /** Pastes text of any size as terminals do, with CR for each newline. It is bracketed if the program asked for that. */
  async paste(text, { bracketed = true } = {}) {
    const flags = ["-d", ...(bracketed ? ["-p"] : [])];
    const loading = this.tmux("load-buffer", "-", ";", "paste-buffer", ...flags, "-t", this.id);
    loading.child.stdin.end(text);
    await loading;
    this.#last = "";
  }

  /** The text on show. `styles` keeps its SGR codes, `history` adds what has scrolled off, `join` undoes wrapping. */
  async screen({ styles = false, history = false, join = false } = {}) {
    const flags = [...(styles ? ["-e"] : []), ...(history ? ["-S", "-"] : []), ...(join ? ["-J"] : [])];
    return (await this.tmux("capture-pane", "-p", "-t", this.id, ...flags)).trimEnd();
  }

  /** Waits for a string, regular expression or predicate on the screen, and resolves with it. Takes `screen`'s options. */
  async waitFor(expected, options) {
    let screen;
    const shown = async () => {
      screen = await this.screen(options);
      return matches(screen, expected);
    };
    await until(() => `${expected} on this screen:\n${screen}`, shown, options);
    return screen;
  }

  /** Waits until the screen no longer has this, and resolves with it. */
  waitForGone(unwanted, options) {
    const gone = (screen) => !matches(screen, unwanted);
    return this.waitFor(Object.assign(gone, { toString: () => `the end of ${unwanted}` }), options);
  }

  /** A tmux variable of this pane: "pane_pid", "pane_tty", "pane_height", "cursor_x", "cursor_flag", "alternate_on". */
  async info(variable) {
    return (await this.tmux("display-message", "-p", "-t", this.id, `#{${variable}}`)).trim();
  }
}

class Terminal extends Pane {
  #log;

  constructor(tmux, id, { socket, log }) {
    super(tmux, id);
    this.socket = socket;
    this.#log = log;
  }

  /** Every byte that the command has written so far, for what a screen does not show: bells, OSC, modes. It lags. */
  output() {
    return fs.readFileSync(this.#log, "utf8");
  }

  async resize(cols, rows) {
    await this.tmux("resize-window", "-t", this.id, "-x", `${cols}`, "-y", `${rows}`);
  }

  /** Waits for the command to end, and resolves with its exit code (128 + n after signal n). Its screen stays. */
  async exitCode(options) {
    const ended = async () => {
      if ((await this.info("pane_dead")) !== "1") return undefined;
      // tmux can miss the SIGCHLD of a pane, and collects its status with that of the next child.
      await this.tmux("run-shell", "true");
      const signal = await this.info("pane_dead_signal");
      return signal ? String(128 + Number(signal)) : this.info("pane_dead_status");
    };
    return Number(await until(async () => `the command to end:\n${await this.screen()}`, ended, options));
  }

  /** The other panes of this server: those that the product has opened. */
  async otherPanes() {
    const ids = (await this.tmux("list-panes", "-a", "-F", "#{pane_id}")).trim().split("\n");
    return ids.filter((id) => id !== this.id).map((id) => new Pane(this.tmux, id));
  }

  /** Waits for another pane, and resolves with it. */
  otherPane(options) {
    const what = async () => `another pane beside:\n${await this.screen()}`;
    return until(what, async () => (await this.otherPanes())[0], options);
  }

  /** The variables that make a program started elsewhere, such as an MCP server, believe that it runs in this pane. */
  async paneEnv() {
    return { TMUX: `${this.socket},${await this.info("pid")},0`, TMUX_PANE: this.id };
  }

  /** Closes the terminal as a person closes its window: everything in it gets SIGHUP. */
  async hangUp() {
    await this.tmux("kill-server");
  }
}

/**
 * Starts a command in a new `Terminal`; `["sh"]` gives a prompt. The command sees TMUX and TMUX_PANE, unless `env`
 * removes them. `config` holds more lines of tmux.conf.
 */
async function openTerminal(box, command, { cols = 80, rows = 24, env = {}, cwd = box.project, config = "" } = {}) {
  const folder = fs.mkdtempSync(path.join(box.root, "tmux-"));
  const socket = path.join(folder, "socket");
  const log = box.write(path.join(folder, "output"), "");
  const server = ["-u", "-S", socket, "-f", box.write(path.join(folder, "tmux.conf"), CONFIG + config)];
  const tmux = (...args) => {
    const running = promisify(execFile)("tmux", [...server, ...args], { env: box.env, maxBuffer: 2 ** 28 });
    const output = running.then(({ stdout }) => stdout);
    return Object.assign(output, { child: running.child });
  };

  const variables = Object.entries(env);
  const removed = variables.flatMap(([name, value]) => (value === undefined ? ["-u", name] : []));
  const added = variables.flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${value}`]));
  const session = ["new-session", "-d", "-P", "-F", "#{pane_id}", "-x", `${cols}`, "-y", `${rows}`, "-c", cwd];
  // As one list of commands, so that even a program that ends at once is logged and keeps its screen.
  const id = await tmux(
    ...[...session, "env", ...removed, ...added, ...command].map(literal),
    ...[";", "set-option", "-p", "remain-on-exit", "on"],
    ...[";", "pipe-pane", `cat >> ${shellQuote(log)}`],
  );

  box.defer(async () => {
    // These fail if the test has closed the terminal already.
    const running = await tmux("list-panes", "-a", "-F", "#{?pane_dead,,#{pane_pid}}").catch(() => "");
    for (const pid of running.match(/\d+/g) ?? []) killGroup(Number(pid));
    await tmux("kill-server").catch(() => {});
  });
  return new Terminal(tmux, id.trim(), { socket, log });
}

module.exports = { openTerminal };
