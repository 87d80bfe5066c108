// Runs the programs that the scripts need, and turns a failure into a message and an exit code.

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");

/** @param {string} folder */
const readManifest = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));

/** Something that the person can put right. Its message says how, so it is shown without a stack. */
class Failure extends Error {}

/**
 * Runs a program in the project's root with its output on show, and fails unless it succeeds.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} its stdout, if `options.stdio` pipes that
 */
function run([program, ...args], options) {
  const { error, status, signal, stdout } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error) throw new Failure(`Cannot run ${program} (${error.message}). Install it and try again.`);
  if (status !== 0) throw new Failure(`Failed (${signal ?? `exit code ${status}`}): ${program} ${args.join(" ")}`);
  return String(stdout ?? "");
}

/**
 * Runs every command, even after one has failed, so that one run shows all that is wrong.
 * @param {string[][]} commands
 */
function runAll(commands) {
  const failures = [];
  for (const command of commands) {
    console.log(`\n$ ${command.join(" ")}`);
    try {
      run(command);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      failures.push(error.message);
    }
  }
  if (failures.length > 0) throw new Failure(failures.join("\n"));
}

/**
 * Runs the body of a script.
 * @param {() => void | Promise<void>} body
 */
async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Failure ? error.message : error);
    process.exitCode = 1;
  }
}

module.exports = { Failure, main, readManifest, root, run, runAll };
