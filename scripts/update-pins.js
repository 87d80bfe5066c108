// Moves the pins of the hosts and the SDKs to their newest versions. The next test run installs them.
// Usage: node scripts/update-pins.js

const { hostsDir, otherHostsDir, sdksDir } = require("./programs.js");
const { main, readManifest, run } = require("./run.js");

/** The packages of each folder that are old on purpose. */
const KEPT = { [hostsDir]: ["claude-code-old"], [otherHostsDir]: ["playwright-core"], [sdksDir]: [] };

main(() => {
  for (const [folder, kept] of Object.entries(KEPT)) {
    const names = Object.keys(readManifest(folder).dependencies).filter((name) => !kept.includes(name));
    const flags = ["--save-exact", "--package-lock-only", "--ignore-scripts", "--no-audit", "--loglevel=error"];
    run(["npm", "install", ...flags, ...names.map((name) => `${name}@latest`)], { cwd: folder });
  }
});
