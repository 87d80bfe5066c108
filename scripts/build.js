// Builds the addon with cargo alone and puts it where lib/addon.js looks.
// Usage: node scripts/build.js [--dev] [--if-stale]

const fs = require("node:fs");
const path = require("node:path");
const { parseArgs } = require("node:util");
const { Failure, main, root, run } = require("./run.js");

const SOURCES = [
  "Cargo.toml",
  "Cargo.lock",
  "build.rs",
  "package.json",
  "src",
  "lib/tool.json",
  "skills",
  "examples/demo.json",
];

/** With LLVM's own thresholds the addon is over 2 MB larger, and hardly faster. A Cargo profile cannot hold these. */
const LESS_INLINING = [
  "inline-threshold=25",
  "inlinehint-threshold=140",
  "unroll-runtime=false",
  "unroll-threshold=0",
  "disable-tail-duplicate",
]
  .map((flag) => `-Cllvm-args=-${flag}`)
  .join(" ");

/** macOS 27 refuses some libraries that Rust 1.94 to 1.97 has stripped, the compiler's own macros included. */
const UNSTRIPPED = { CARGO_PROFILE_DEV_STRIP: "none", CARGO_PROFILE_RELEASE_STRIP: "none" };

/** This machine, as napi-rs names platforms. */
function platform() {
  const system = `${process.platform}-${process.arch}`;
  if (process.platform === "win32") return `${system}-msvc`;
  if (process.platform !== "linux") return system;
  const report = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  return `${system}-${report.header.glibcVersionRuntime ? "gnu" : "musl"}`;
}

/**
 * When a file, or anything in a folder, last changed.
 * @param {string} place
 * @returns {number}
 */
function lastChange(place) {
  const stat = fs.statSync(place);
  const inside = stat.isDirectory() ? fs.readdirSync(place) : [];
  return Math.max(stat.mtimeMs, ...inside.map((name) => lastChange(path.join(place, name))));
}

/** @param {string} addon */
function isStale(addon) {
  return !fs.existsSync(addon) || SOURCES.some((source) => lastChange(path.join(root, source)) > lastChange(addon));
}

/**
 * @param {string[]} command what to ask of cargo
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string} the library, wherever cargo's configuration puts it
 */
function compile(command, env) {
  const messages = run(["cargo", ...command, "--message-format=json-render-diagnostics"], {
    env: { ...(env ?? process.env), ...(process.platform === "darwin" && UNSTRIPPED) },
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  /** @type {string[]} */
  const files = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .flatMap((message) => (message.target?.name === "ask_user_more" && message.filenames) || []);
  const library = files.find((file) => /\.(so|dylib|dll)$/.test(file));
  if (!library)
    throw new Failure("cargo built no shared library. With musl, set RUSTFLAGS=-Ctarget-feature=-crt-static.");
  return library;
}

/**
 * Builds the addon. With `ifStale`, an addon of either profile that is newer than the sources is kept.
 * @param {{ dev?: boolean, ifStale?: boolean }} [options]
 */
function build({ dev = false, ifStale = false } = {}) {
  const addon = path.join(root, `ask-user-more.${platform()}.node`);
  if (ifStale && !isStale(addon)) return;
  const started = new Date();
  const env = dev ? process.env : { ...process.env, RUSTFLAGS: `${process.env.RUSTFLAGS ?? ""} ${LESS_INLINING}` };
  const library = compile(["build", "--profile", dev ? "dev" : "release"], env);
  // Writing over a loaded library crashes the processes that use it; a rename leaves them the old one.
  const copy = `${addon}.${process.pid}.tmp`;
  fs.copyFileSync(library, copy);
  // Dated from the start of the build, so that an edit made meanwhile counts as newer.
  fs.utimesSync(copy, started, started);
  fs.renameSync(copy, addon);
}

if (require.main === module) {
  main(() => {
    const { values } = parseArgs({ options: { dev: { type: "boolean" }, "if-stale": { type: "boolean" } } });
    build({ dev: values.dev, ifStale: values["if-stale"] });
  });
}

module.exports = { LESS_INLINING, build, compile, platform };
