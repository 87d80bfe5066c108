#!/usr/bin/env node
// Starts the command line, and with it the MCP server. The addon does its own reading and writing, so this file
// leaves process.stdin and process.stdout alone, and stays CommonJS, which starts sooner.

/** @param {Error} error */
function fail(error) {
  console.error(error.message);
  process.exit(1);
}

try {
  require("./lib/addon.js")
    .main(process.argv.slice(2), [process.execPath, __filename], (id, request) =>
      require("./lib/fetch.js").fetchOptions(id, request),
    )
    .then(process.exit, fail);
} catch (error) {
  fail(/** @type {Error} */ (error));
}
