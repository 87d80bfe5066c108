// Installs and builds what is missing, then runs every check and test.
// Usage: npm test [-- FILE...], where the files are the only end-to-end tests to run, with no other check.

const fs = require("node:fs");
const path = require("node:path");
const { build } = require("./build.js");
const { runEndToEnd, testFilesIn } = require("./end-to-end.js");
const { installEverything } = require("./install.js");
const { checks } = require("./lint.js");
const { otherHostsDir } = require("./programs.js");
const { main, root, runAll } = require("./run.js");

main(async () => {
  const chosen = process.argv.slice(2);
  installEverything();
  if (chosen.length === 0) runAll([...checks(), ["cargo", "test"]]);
  build({ dev: true, ifStale: true });
  const areas = fs.readdirSync(path.join(root, "__test__")).filter((area) => area !== path.basename(otherHostsDir));
  await runEndToEnd(chosen.length > 0 ? chosen : testFilesIn(areas));
});
