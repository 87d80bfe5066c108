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
    // By the file's name, since a host that Bun compiled reads no package's `main`.
    ...platforms.map((platform) => `@ask-user-more/${platform}/ask-user-more.${platform}.node`),
  ];
  /** @type {Error[]} */
  const errors = [];
  for (const place of places) {
    try {
      return require(place);
    } catch (thrown) {
      const error = /** @type {NodeJS.ErrnoException} */ (thrown);
      if (error.code !== "MODULE_NOT_FOUND") errors.push(error);
    }
  }
  const why = errors.map((error) => error.message).join("\n") || "none is installed";
  const packages = platforms.map((platform) => `@ask-user-more/${platform}`).join(" or ");
  throw new Error(
    `ask-user-more cannot load its addon for ${system}: ${why}\n` +
      `Reinstall ask-user-more with its optional dependencies (it needs ${packages}), ` +
      "or run `npm run build` in a clone, which needs Rust.",
    { cause: errors[0] },
  );
}

module.exports = load();
