// Shows, on one Linux machine and with the oldest supported Rust, that the code builds for every platform.
// It fetches its own toolchain into .cache/cross, and leaves unoptimised addons in target/cross/addons.
// Usage: npm run cross [-- PLATFORM...]

const fs = require("node:fs");
const path = require("node:path");
const { installFromCondaForge } = require("./install.js");
const { PLATFORMS, choosePlatforms } = require("./platforms.js");
const { environmentFor, prebuild } = require("./prebuild.js");
const { cacheDir } = require("./programs.js");
const { Failure, main, root, run } = require("./run.js");

const toolchain = path.join(cacheDir, "cross");
const output = path.join(root, "target", "cross");

const QUICKLY = ["--config", 'profile.dev.package."*".opt-level=0'];

/**
 * conda-forge has no standard library for musl or for Windows on Arm, so cargo builds those from their source.
 * @param {import("./platforms.js").Platform} platform
 */
const lacksStd = ({ name }) => name.endsWith("-musl") || name.startsWith("win32-arm64");

function installToolchain() {
  if (fs.existsSync(path.join(toolchain, "bin", "cargo-zigbuild"))) return;
  const version = fs.readFileSync(path.join(root, "Cargo.toml"), "utf8").match(/^rust-version = "(.*)"/m)?.[1];
  const libraries = PLATFORMS.flatMap((platform) => (lacksStd(platform) ? [] : [`rust-std-${platform.target}`]));
  const packages = [`rust=${version}.0`, "rust-src", ...libraries, "python=3.12", "pip"];
  installFromCondaForge(toolchain, packages, "Cross-compiling needs a toolchain of its own.");
  const pip = [path.join(toolchain, "bin", "pip"), "install", "--quiet"];
  run([...pip, "--requirement", path.join(__dirname, "zig-requirements.txt")]);
}

/**
 * @param {import("./platforms.js").Platform} platform
 * @returns {string} how far it got
 */
function cross(platform) {
  const PATH = [path.join(toolchain, "bin"), process.env.PATH].join(path.delimiter);
  // RUSTC_BOOTSTRAP makes cargo rebuild every macro, so these builds keep out of the others' folder.
  const [flags, env] = lacksStd(platform)
    ? [[...QUICKLY, "-Zbuild-std"], { PATH, RUSTC_BOOTSTRAP: "1", CARGO_TARGET_DIR: path.join(output, "build-std") }]
    : [QUICKLY, { PATH, CARGO_TARGET_DIR: output }];
  if (platform.manifest.os.includes("win32")) {
    // Linking takes Microsoft's libraries.
    const command = ["cargo", "rustc", "--locked", "--target", platform.target, "--crate-type=staticlib", ...flags];
    run(command, { env: { ...environmentFor(platform), ...env } });
    return "compiled, not linked";
  }
  prebuild(platform, path.join(output, "addons"), flags, env);
  return "compiled and linked";
}

if (require.main === module) {
  main(() => {
    const platforms = choosePlatforms(process.argv.slice(2));
    installToolchain();
    const results = platforms.map((platform) => {
      try {
        return `${platform.name}: ${cross(platform)}`;
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        process.exitCode = 1;
        return `${platform.name}: ${error.message}`;
      }
    });
    console.log(results.join("\n"));
  });
}

module.exports = { installToolchain, toolchain };
