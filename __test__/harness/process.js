// A program that runs with pipes and no terminal. Start one with `box.spawn` or `box.run`.

const { spawn } = require("node:child_process");
const { matches, until } = require("./wait.js");

/** Kills a process group that a test started, if any of it is left. */
function killGroup(pid) {
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

class Process {
  /** What it has written so far. */
  stdout = "";
  stderr = "";
  #end;

  constructor([program, ...args], { cwd, env }) {
    this.name = [program, ...args].join(" ");
    /** Node's ChildProcess, for `stdin`, `pid` and `kill`. */
    this.child = spawn(program, args, { cwd, env, detached: true });
    for (const stream of ["stdout", "stderr"]) {
      this.child[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
      });
    }
    // A program may exit without reading its input. One that cannot start closes too, with a negative code.
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => {
      this.stderr += error.message;
    });
    this.child.on("close", (code, signal) => {
      this.#end = { code, signal };
    });
  }

  #describe() {
    return `${this.name}\nstdout: ${this.stdout.slice(-4000)}\nstderr: ${this.stderr.slice(-4000)}`;
  }

  /** Like `until`, but fails with the program's output, and at once if it exits. */
  until(what, check, options) {
    const whileRunning = () => {
      const value = check();
      if (!value && this.#end)
        throw new Error(`Exited (${JSON.stringify(this.#end)}) before ${what}: ${this.#describe()}`);
      return value;
    };
    return until(() => `${what}: ${this.#describe()}`, whileRunning, options);
  }

  /** Waits for a string, regular expression or predicate on "stdout" or "stderr", and resolves with all of that stream. */
  async waitFor(stream, expected, options) {
    await this.until(`${expected} on ${stream}`, () => matches(this[stream], expected), options);
    return this[stream];
  }

  /** Waits for the end, and resolves with `{ code, signal, stdout, stderr }`. */
  async exited(options) {
    return { ...(await this.until("the end", () => this.#end, options)), stdout: this.stdout, stderr: this.stderr };
  }

  /** Writes one line of JSON to stdin. */
  send(message) {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Every whole line of stdout so far, as JSON. Throws if one is anything else. */
  messages() {
    return this.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  /** Waits for the first line of JSON on stdout that satisfies `wanted`. */
  message(wanted, options) {
    return this.until(`a message where ${wanted}`, () => this.messages().find(wanted), options);
  }

  /** Kills it, and what it started. */
  async kill() {
    if (!this.#end && this.child.pid) killGroup(this.child.pid);
    await this.exited();
  }
}

module.exports = { Process, killGroup };
