// A throw-away home and project, so that no test meets the settings, keys or terminal of whoever runs it.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { which } = require("../../scripts/programs.js");
const { Process } = require("./process.js");

const open = new Set();

// What a sandbox starts is out of this process group, so an interrupted run would leave it behind.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => Promise.allSettled([...open].map((box) => box.close())).then(() => process.exit(1)));
}

/** One word for `sh`. */
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

class Sandbox {
  #cleanups = [];
  #closed;

  constructor() {
    // The name is short because sockets live inside, and their paths are limited to about 100 bytes.
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "aum-")));
    this.home = path.join(this.root, "home");
    /** The working directory of everything started here. */
    this.project = path.join(this.home, "project");
    /** First on PATH, before /usr/bin and /bin. It starts with node, npm, npx, git and tmux. */
    this.bin = path.join(this.root, "bin");
    const tmp = path.join(this.root, "tmp");
    for (const folder of [this.project, this.bin, tmp]) fs.mkdirSync(folder, { recursive: true });
    /** The whole environment of everything started here. Change it to affect all that starts later. */
    this.env = {
      HOME: this.home,
      PATH: [this.bin, "/usr/bin", "/bin"].join(path.delimiter),
      TMPDIR: tmp,
      TMUX_TMPDIR: tmp,
      SHELL: "/bin/sh",
      USER: "tester",
      LOGNAME: "tester",
      LANG: "C.UTF-8",
      TERM: "xterm-256color",
    };
    this.link("node", process.execPath);
    for (const name of ["npm", "npx", "git", "tmux"]) this.link(name);
    this.defer(() => fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 10 }));
    open.add(this);
  }

  /** The full path of a file named from the project, or from the home with `~/`. */
  path(name) {
    return name.startsWith("~/") ? path.join(this.home, name.slice(2)) : path.resolve(this.project, name);
  }

  /** Writes text, bytes or else JSON, with any missing folder, and returns the full path. */
  write(name, content) {
    const file = this.path(name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    return file;
  }

  /** A file's text, or `undefined` while there is none. */
  read(name) {
    return fs.existsSync(this.path(name)) ? fs.readFileSync(this.path(name), "utf8") : undefined;
  }

  /** Puts a program on the sandbox's PATH, by default the one of that name on ours, and returns its path there. */
  link(name, target = which(name)) {
    if (!target) throw new Error(`${name} is not on PATH. Install it and try again.`);
    const file = path.join(this.bin, name);
    fs.rmSync(file, { force: true });
    fs.symlinkSync(target, file);
    return file;
  }

  /** Puts a shell script on the sandbox's PATH, to play an editor or a launcher, and returns its path. */
  script(name, body) {
    const file = path.join(this.bin, name);
    // It may be a link, and writing through that would replace the real program.
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return file;
  }

  /** Starts a command with pipes and no terminal, and returns its `Process`. */
  spawn(command, { env, cwd = this.project } = {}) {
    const started = new Process(command, { cwd, env: { ...this.env, ...env } });
    this.defer(() => started.kill());
    return started;
  }

  /** Runs a command to its end with `input` on stdin, and resolves with `{ code, signal, stdout, stderr }`. */
  run(command, { input, timeout, ...options } = {}) {
    const started = this.spawn(command, options);
    started.child.stdin.end(input);
    return started.exited({ timeout });
  }

  /** Adds something to do when the test ends. The last added runs first. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  close() {
    this.#closed ??= this.#cleanUp();
    return this.#closed;
  }

  async #cleanUp() {
    const errors = [];
    while (this.#cleanups.length > 0) {
      try {
        await this.#cleanups.pop()();
      } catch (error) {
        errors.push(error);
      }
    }
    open.delete(this);
    if (errors.length > 0) throw errors[0];
  }
}

/** A new `Sandbox` that is closed and removed when the test of context `t` ends. */
function sandbox(t) {
  const box = new Sandbox();
  t.after(() => box.close());
  return box;
}

module.exports = { sandbox, shellQuote };
