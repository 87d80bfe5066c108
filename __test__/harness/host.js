// What the drivers of pi, Claude Code and Codex have in common.

const path = require("node:path");
const { hostsDir } = require("../../scripts/programs.js");
const { openTerminal } = require("./terminal.js");
const { addTurns } = require("./turns.js");

/** A file of the hosts that the tests installed. No other copy is ever started. */
const installed = (file) => path.join(hostsDir, "node_modules", file);

async function prompt(terminal, text) {
  // Hosts take fast typing for a paste, and an Enter just after it for a newline. A real paste has a clear end.
  await terminal.paste(text);
  // Each host draws its editor under a rule.
  const start = text.split(/\s/)[0].slice(0, 20);
  const entered = (screen) => [...screen.matchAll(/─\n(.*)/g)].some(([, line]) => line.includes(start));
  await terminal.waitFor(entered);
  await terminal.keys("Enter");
}

class Host {
  #box;
  #program;
  #tui;

  /**
   * `tui` holds the `args` that the interactive mode always gets, its `size`, how to wait until it is `ready`, and
   * what starts a `dialog`.
   */
  constructor(box, model, program, tui) {
    this.#box = box;
    this.#program = program;
    this.#tui = tui;
    /** The scripted `Model` that this host talks to. It outlives each run of the host. */
    this.model = model;
  }

  /** Runs the host with no terminal to its end, as `box.run` does: a headless mode or a subcommand. */
  run(args, options) {
    return this.#box.run([this.#program, ...args], options);
  }

  /** Starts the host with pipes, as `box.spawn` does. */
  spawn(args, options) {
    return this.#box.spawn([this.#program, ...args], options);
  }

  /**
   * Starts the interactive host, with `openTerminal`'s options, and waits until it can take a message. If something
   * else comes first, such as a dialog, wait for that with `ready`. The `Terminal` also has `prompt(text)`, which
   * enters a short message or a command and sends it.
   */
  async open(args = [], { ready, ...options } = {}) {
    const command = [this.#program, ...this.#tui.args, ...args];
    const terminal = await openTerminal(this.#box, command, { ...this.#tui.size, ...options });
    terminal.prompt = (text) => prompt(terminal, text);
    addTurns(terminal, this.model, this.#tui.dialog);
    this.model.describeHost = () => terminal.screen().catch(() => "The terminal has closed.");
    await (ready ? terminal.waitFor(ready) : this.#tui.ready(terminal));
    return terminal;
  }
}

module.exports = { Host, installed };
