// pi's entry. pi transpiles a file that names one of its packages, and for that it first loads Babel, which takes five
// times as long as the whole extension. So pi-tui is taken from the running pi where that can be done.

const fs = require("node:fs");
const path = require("node:path");
const { register } = require("./extension.js");

/**
 * pi's npm package keeps the modules that it supplies in one chunk, which it has loaded by now.
 * @returns {import("./types.d.ts").Kit | undefined} nothing in a pi that is laid out differently, such as its binary
 */
function loadedKit() {
  try {
    const chunks = path.join(fs.realpathSync(process.argv[1]), "..", "chunks");
    const chunk = fs.readdirSync(chunks).find((name) => name.startsWith("virtual-modules-"));
    return chunk && require(path.join(chunks, chunk)).VIRTUAL_MODULES["@earendil-works/pi-tui"];
  } catch {
    return undefined;
  }
}

// This `require` fails, upon which pi transpiles the file and supplies the package.
const kit = loadedKit() ?? require("@earendil-works/pi-tui");

/** @param {import("./types.d.ts").Pi} pi */
module.exports = (pi) => register(pi, kit);
