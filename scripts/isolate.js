// Runs a command cut off from this terminal and, where the system allows it, from every network but loopback.

const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { root } = require("./run.js");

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
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => child.pid && child.exitCode === null && process.kill(-child.pid, "SIGTERM"));
  }
  const [code] = await once(child, "exit");
  return code === 0;
}

module.exports = { isolate };
