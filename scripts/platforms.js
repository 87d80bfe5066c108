// The platforms that get a prebuilt addon. Each is a folder in npm/, whose manifest says all there is to know of it.

const fs = require("node:fs");
const path = require("node:path");
const { Failure, readManifest, root } = require("./run.js");

/**
 * @typedef {object} Platform
 * @property {string} name as napi-rs names platforms: `linux-x64-gnu`
 * @property {string} target as Rust names it
 * @property {{ name: string, main: string, os: string[], cpu: string[], libc?: string[] }} manifest
 */

/** @type {Platform[]} */
const PLATFORMS = fs
  .readdirSync(path.join(root, "npm"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const manifest = readManifest(path.join(root, "npm", name));
    return { name, target: manifest.napi.targets[0], manifest };
  });

/**
 * The platforms of these names, or all of them if none is named.
 * @param {string[]} names
 */
function choosePlatforms(names) {
  if (names.length === 0) return PLATFORMS;
  return names.map((name) => {
    const platform = PLATFORMS.find((known) => known.name === name);
    if (platform) return platform;
    throw new Failure(`${name} is no platform. Choose from: ${PLATFORMS.map((known) => known.name).join(" ")}`);
  });
}

module.exports = { PLATFORMS, choosePlatforms };
