// Builds the addon of a platform package into dist/addons, so that it runs on systems older than this one.
// Usage: npm run addon -- PLATFORM...

const fs = require("node:fs");
const path = require("node:path");
const { LESS_INLINING, compile } = require("./build.js");
const { choosePlatforms } = require("./platforms.js");
const { Failure, main, root } = require("./run.js");

/** The oldest systems that Node 20 itself runs on. */
const GLIBC_MINOR = 28;
const MACOS = "11.0";

/** @type {Record<string, string | undefined>} By the last word of the target. */
const RUSTFLAGS = {
  // A static musl cannot make a shared library.
  musl: "-Ctarget-feature=-crt-static",
  // Otherwise the addon needs Visual C++'s redistributable, which Node does not.
  msvc: "-Ctarget-feature=+crt-static",
};

/**
 * Fails if a Linux addon asks for a glibc that its package does not promise.
 * @param {import("./platforms.js").Platform} platform
 * @param {Buffer} addon
 */
function checkGlibc({ name, manifest }, addon) {
  const minors = [...addon.toString("latin1").matchAll(/\0GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor));
  const newest = Math.max(...minors);
  if (newest > (manifest.libc?.includes("glibc") ? GLIBC_MINOR : 0)) {
    throw new Failure(`The addon for ${name} needs glibc 2.${newest}, which its users may not have.`);
  }
}

/**
 * @param {import("./platforms.js").Platform} platform
 * @returns {NodeJS.ProcessEnv} what to compile for it with
 */
const environmentFor = ({ target }) => ({
  ...process.env,
  MACOSX_DEPLOYMENT_TARGET: MACOS,
  RUSTFLAGS: `${RUSTFLAGS[target.slice(target.lastIndexOf("-") + 1)] ?? ""} ${LESS_INLINING}`,
});

/**
 * @param {import("./platforms.js").Platform} platform
 * @param {string} folder where the addon goes
 * @param {string[]} flags for cargo
 * @param {NodeJS.ProcessEnv} [env] added to cargo's environment
 */
function prebuild(platform, folder, flags, env) {
  const { target, manifest } = platform;
  // Zig links against a chosen glibc, and for macOS without Apple's SDK.
  const native = process.platform !== "linux" && manifest.os.includes(process.platform);
  const triple = manifest.libc?.includes("glibc") ? `${target}.2.${GLIBC_MINOR}` : target;
  const command = [native ? "build" : "zigbuild", "--locked", "--target", triple, ...flags];
  const addon = fs.readFileSync(compile(command, { ...environmentFor(platform), ...env }));
  checkGlibc(platform, addon);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, manifest.main), addon);
}

if (require.main === module) {
  main(() => {
    for (const platform of choosePlatforms(process.argv.slice(2))) {
      prebuild(platform, path.join(root, "dist", "addons"), ["--release"]);
    }
  });
}

module.exports = { checkGlibc, environmentFor, prebuild };
