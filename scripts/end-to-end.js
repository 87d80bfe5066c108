// Finds end-to-end test files and runs them, isolated.

const fs = require("node:fs");
const path = require("node:path");
const { isolate } = require("./isolate.js");
const { Failure, root } = require("./run.js");

// Before Node 24 this limit applies to a whole file, so the harness gives each test a shorter one.
const FILE_TIMEOUT_MS = 20 * 60_000;

/** @param {string[]} areas folders in __test__ */
function testFilesIn(areas) {
  const filesIn = (/** @type {string} */ area) =>
    fs.readdirSync(path.join(root, "__test__", area)).map((name) => path.join("__test__", area, name));
  const files = areas.flatMap(filesIn).filter((name) => name.endsWith(".test.js"));
  if (files.length === 0) throw new Failure("There is no end-to-end test in __test__.");
  return files;
}

/** @param {string[]} files */
async function runEndToEnd(files) {
  const flags = ["--test", "--test-concurrency=6", `--test-timeout=${FILE_TIMEOUT_MS}`, "--test-reporter=spec"];
  if (!(await isolate([process.execPath, ...flags, ...files]))) throw new Failure("The end-to-end tests failed.");
}

module.exports = { runEndToEnd, testFilesIn };
