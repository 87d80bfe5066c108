// Runs a command cut off from this terminal and, where the system allows it, from every network but loopback.

const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { Failure, root } = require("./run.js");

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function loopbackOnly() {
  const user = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  const args = [...user, "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  if (spawnSync("unshare", [...args, "true"]).status === 0) return ["unshare", ...args];
  console.log("This system gives no network namespace, so the hosts under test can reach the network.");
  return [];
}

/**
 * @param {string[]} command
 * @returns {Promise<boolean>} whether it succeeded
 */
async function isolate(command) {
  const [program, ...args] = [...loopbackOnly(), ...command];
  // A session of its own has no /dev/tty for a form to open. Ctrl+C does not reach it either, so that is passed on.
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", "inherit", "inherit"], detached: true });
  let isInterrupted = false;
  const interrupt = () => {
    isInterrupted = true;
    if (child.pid) process.kill(-child.pid, "SIGTERM");
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  const [code] = await once(child, "exit");
  for (const signal of SIGNALS) process.off(signal, interrupt);
  if (isInterrupted) throw new Failure("Interrupted.");
  return code === 0;
}

module.exports = { isolate };
