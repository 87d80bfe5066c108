// Where the product under test is.

const path = require("node:path");
const { root } = require("../../scripts/run.js");

/** The package's folder: `require(ROOT)`, `pi -e ROOT`, `claude --plugin-dir ROOT`. */
const ROOT = root;

/** The `ask-user-more` command, to spread: `[...CLI, "ask", "call.json"]`. */
const CLI = [process.execPath, path.join(ROOT, "cli.js")];

module.exports = { CLI, ROOT };
