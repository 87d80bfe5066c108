// A private X display (Xvfb), for real terminal windows and pictures of them.

const fs = require("node:fs");
const path = require("node:path");
const { which } = require("../../scripts/programs.js");
const { until } = require("./wait.js");

const THEMES = { dark: ["-bg", "#1c1c1c", "-fg", "#e4e4e4"], light: ["-bg", "#ffffff", "-fg", "#1c1c1c"] };

class Window {
  #display;

  constructor(display, id) {
    this.#display = display;
    this.id = id;
  }

  /** Presses keys by their X names: "2", "Return", "ctrl+s", "shift+Return". */
  async keys(...names) {
    await this.#display.run(["xdotool", "windowfocus", "--sync", this.id, "key", ...names]);
  }

  async type(text) {
    await this.#display.run(["xdotool", "windowfocus", "--sync", this.id, "type", "--", text]);
  }

  /** Closes the window under its program, as a window manager does by force. */
  async close() {
    await this.#display.run(["xdotool", "windowkill", this.id]);
  }

  /** Saves a PNG once two pictures in a row are the same, since a window is painted some time after its text arrives. */
  async screenshot(file) {
    let last;
    await until("the window to be still", async () => {
      const previous = last;
      await this.#display.run(["import", "-silent", "-window", this.id, "-strip", `png:${path.resolve(file)}`]);
      last = fs.readFileSync(file);
      return previous?.equals(last);
    });
  }
}

class Display {
  #box;

  constructor(box, number) {
    this.#box = box;
    /** Give this to a program that should open its windows here. */
    this.env = { DISPLAY: `:${number}` };
  }

  /** Runs an X program, and resolves with its stdout. */
  async run(command) {
    const { code, stdout, stderr } = await this.#box.run(command, { env: this.env });
    if (code !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
    return stdout;
  }

  /** The xterm windows on show, whoever opened them. */
  async windows() {
    const { stdout } = await this.#box.run(["xdotool", "search", "--onlyvisible", "--class", "xterm"], {
      env: this.env,
    });
    return (stdout.match(/\d+/g) ?? []).map((id) => new Window(this, id));
  }

  /** Waits for an xterm window that is not among `known`, and resolves with it. */
  window(known = []) {
    const isNew = (window) => known.every(({ id }) => id !== window.id);
    return until("an xterm window", async () => (await this.windows()).find(isNew));
  }

  /** Runs a command in an xterm, "dark" or "light", and resolves with its `Window`. */
  async xterm(command, { cols = 80, rows = 24, theme = "dark", env } = {}) {
    const known = await this.windows();
    const look = ["-fa", "DejaVu Sans Mono", "-fs", "11", "-b", "12", "-bw", "0", ...THEMES[theme]];
    const xterm = ["xterm", "-u8", "-tn", "xterm-256color", "-geometry", `${cols}x${rows}+0+0`, ...look];
    this.#box.spawn([...xterm, "-e", ...command], { env: { ...this.env, ...env } });
    return this.window(known);
  }

  /** Shows a `Terminal` in an xterm of its size, so that its text can be awaited and its look saved. */
  async show(terminal, { theme } = {}) {
    const [cols, rows] = [await terminal.info("window_width"), await terminal.info("window_height")];
    const window = await this.xterm(["tmux", "-u", "-T", "RGB", "-S", terminal.socket, "attach"], {
      cols,
      rows,
      theme,
    });
    await until("tmux to draw", async () => Number(await terminal.tmux("list-clients", "-F", "#{client_written}")) > 0);
    return window;
  }
}

/** Starts a `Display`, and puts xterm on the sandbox's PATH. */
async function openDisplay(box) {
  for (const name of ["xterm", "xdotool", "import"]) box.link(name);
  // With no socket file, a server in another network namespace that picks the same number is left alone.
  const sockets = ["-nolisten", "tcp", ...(process.platform === "linux" ? ["-nolisten", "unix"] : [])];
  const server = box.spawn([which("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "2400x1500x24", ...sockets]);
  return new Display(box, (await server.waitFor("stdout", "\n")).trim());
}

module.exports = { openDisplay };
