// Checks formatting, lints and types, in Rust and in JavaScript.

const { installNpmPackages } = require("./install.js");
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

if (require.main === module) {
  main(() => {
    installNpmPackages();
    runAll(CHECKS);
  });
}

module.exports = { CHECKS };
