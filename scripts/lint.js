// Checks formatting, lints and types, in Rust and in JavaScript, and the workflow.

const { installActionlint, installNpmPackages } = require("./install.js");
const { main, runAll } = require("./run.js");

const biome = [process.execPath, "node_modules/@biomejs/biome/bin/biome"];
const tsc = [process.execPath, "node_modules/typescript/bin/tsc"];

const CHECKS = [
  ["cargo", "fmt", "--check"],
  ["cargo", "clippy", "--all-targets", "--", "-D", "warnings"],
  [...biome, "check", "--error-on-warnings"],
  [...tsc, "-p", "tsconfig.json"],
  [...tsc, "-p", "tsconfig.page.json"],
];

function checks() {
  const actionlint = installActionlint();
  if (actionlint) return [...CHECKS, [...actionlint, ".github/workflows/ci.yml"]];
  // Only conda-forge has it, and the product's own tests must not wait for that. Said last, where it is seen.
  process.on("exit", () => console.warn("Not checked: the workflow. Install actionlint or micromamba to check it."));
  return CHECKS;
}

if (require.main === module) {
  main(() => {
    installNpmPackages();
    runAll(checks());
  });
}

module.exports = { checks };
