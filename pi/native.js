// The addon's exports for pi. Requiring this throws, with the cause, if the addon cannot load.

module.exports = /** @type {{ pi: unknown }} */ (/** @type {unknown} */ (require("../lib/addon.js"))).pi;
