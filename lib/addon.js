// Loads the native addon: the one built in this folder, else the prebuilt package for this platform.
// Every start goes through here, so it imports nothing and tries each libc instead of detecting it.

/** @type {Partial<Record<NodeJS.Platform, string[]>>} */
const ABIS = { linux: ["-gnu", "-musl"], win32: ["-msvc"] };

/** @returns {typeof import("./native.js")} */
function load() {
  const system = `${process.platform}-${process.arch}`;
  const platforms = (ABIS[process.platform] ?? [""]).map((abi) => system + abi);
  const places = [
    ...platforms.map((platform) => `${__dirname}/../ask-user-more.${platform}.node`),
    ...platforms.map((platform) => `ask-user-more-${platform}`),
  ];
  /** @type {Error | undefined} */
  let cause;
  for (const place of places) {
    try {
      return require(place);
    } catch (thrown) {
      const error = /** @type {NodeJS.ErrnoException} */ (thrown);
      if (error.code !== "MODULE_NOT_FOUND") cause ??= error;
    }
  }
  throw new Error(
    `ask-user-more cannot load its addon for ${system}: ${cause?.message ?? "none is installed"}\n` +
      `Reinstall ask-user-more with its optional dependencies (it needs ask-user-more-${platforms[0]}), ` +
      "or run `npm run build` in a clone, which needs Rust.",
    { cause },
  );
}

module.exports = load();
