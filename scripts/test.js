// Installs and builds what is missing, then runs every check and test.
// Usage: npm test [-- FILE...], where the files are the only end-to-end tests to run, with no other check.

const fs = require("node:fs");
const path = require("node:path");
const { build } = require("./build.js");
const { installEverything } = require("./install.js");
const { isolate } = require("./isolate.js");
const { checks } = require("./lint.js");
const { Failure, main, root, runAll } = require("./run.js");

// Before Node 24 this limit applies to a whole file, so the harness gives each test a shorter one.
const FILE_TIMEOUT_MS = 20 * 60_000;

function everyTestFile() {
  const areas = fs.readdirSync(path.join(root, "__test__"));
  const filesIn = (/** @type {string} */ area) =>
    fs.readdirSync(path.join(root, "__test__", area)).map((name) => path.join(area, name));
  const names = areas.flatMap(filesIn).filter((name) => name.endsWith(".test.js"));
  if (names.length === 0) throw new Failure("There is no end-to-end test in __test__.");
  return names.map((name) => path.join("__test__", name));
}

main(async () => {
  const chosen = process.argv.slice(2);
  installEverything();
  if (chosen.length === 0) runAll([...checks(), ["cargo", "test"]]);
  build({ dev: true, ifStale: true });
  const flags = ["--test", "--test-concurrency=2", `--test-timeout=${FILE_TIMEOUT_MS}`, "--test-reporter=spec"];
  const passed = await isolate([process.execPath, ...flags, ...(chosen.length > 0 ? chosen : everyTestFile())]);
  if (!passed) throw new Failure("The end-to-end tests failed.");
});
