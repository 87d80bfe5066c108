// Runs the tests that need more than `npm test` installs: Firefox, VS Code, five more terminal hosts, kitty, Zellij and
// the agent SDKs. It fetches them.
// Usage: npm run test:hosts [-- FILE...]

const path = require("node:path");
const { build } = require("./build.js");
const { runEndToEnd, testFilesIn } = require("./end-to-end.js");
const { installEverything, installOtherHosts } = require("./install.js");
const { otherHostsDir } = require("./programs.js");
const { main } = require("./run.js");

main(async () => {
  const chosen = process.argv.slice(2);
  installEverything();
  installOtherHosts();
  build({ dev: true, ifStale: true });
  await runEndToEnd(chosen.length > 0 ? chosen : testFilesIn([path.basename(otherHostsDir)]));
});
