// pi transpiles every file that imports one of its packages, which is slow the first time. So only this one does.
const kit = require("@earendil-works/pi-tui");
const { register } = require("./extension.js");

/** @param {import("./types.d.ts").Pi} pi */
module.exports = (pi) => register(pi, kit);
