// Builds for Windows with MinGW, and runs the Rust tests and __test__/wine/windows.js under Wine. It fetches what it
// needs, and keeps its build in target/wine.
// Usage: npm run test:wine

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { compile } = require("./build.js");
const { installToolchain, toolchain } = require("./cross.js");
const { runEndToEnd } = require("./end-to-end.js");
const { installNpmPackages, installWine } = require("./install.js");
const { isolate } = require("./isolate.js");
const { choosePlatforms } = require("./platforms.js");
const { windowsAddonsDir } = require("./programs.js");
const { Failure, main, root, run } = require("./run.js");

const MINGW = "x86_64-w64-mingw32";
/** conda-forge has no standard library for MinGW, so cargo builds it from its source. */
const FLAGS = ["--locked", "--target", "x86_64-pc-windows-gnu", "-Zbuild-std"];

const output = path.dirname(windowsAddonsDir);
const libraries = path.join(output, "libraries");

const CARGO_ENVIRONMENT = {
  PATH: [path.join(toolchain, "bin"), process.env.PATH].join(path.delimiter),
  RUSTC_BOOTSTRAP: "1",
  CARGO_TARGET_DIR: output,
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER: "wine",
  LIBNODE_PATH: libraries,
};

const WINE_ENVIRONMENT = {
  WINEDEBUG: "-all",
  WINEPATH: libraries,
  // Otherwise a new prefix offers to download .NET and a browser, and adds to the desktop's menus.
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  // Wine reads file names in this encoding.
  LC_ALL: "C.UTF-8",
  DISPLAY: "",
  WAYLAND_DISPLAY: "",
};

function writeLibraries() {
  fs.mkdirSync(libraries, { recursive: true });
  // napi's build script demands these of MinGW. They can be empty, since the addon finds Node's functions as it loads.
  fs.writeFileSync(path.join(libraries, "libnode.dll"), "");
  run([`${MINGW}-ar`, "rc", path.join(libraries, "libnode.a")]);
  const source = path.join(__dirname, "bcryptprimitives.c");
  run([`${MINGW}-gcc`, "-shared", "-o", path.join(libraries, "bcryptprimitives.dll"), source]);
}

/** Under the name of the addon that Microsoft's tools build, which is the one that Node looks for. */
function buildAddon() {
  const [{ manifest }] = choosePlatforms(["win32-x64-msvc"]);
  const library = compile(["build", ...FLAGS]);
  fs.mkdirSync(windowsAddonsDir, { recursive: true });
  fs.copyFileSync(library, path.join(windowsAddonsDir, manifest.main));
}

/** @param {string[]} command */
async function runUnderWine(command) {
  try {
    return await isolate(command);
  } finally {
    // Wine's server outlives its last program, and what runs next must not find it in another network namespace.
    for (const flag of ["--kill", "--wait"]) spawnSync("wineserver", [flag]);
  }
}

main(async () => {
  if (process.platform !== "linux" || process.arch !== "x64") throw new Failure("These tests need Linux on x64.");
  installWine();
  installNpmPackages();
  installToolchain();
  writeLibraries();
  Object.assign(process.env, CARGO_ENVIRONMENT);
  run(["cargo", "test", "--no-run", ...FLAGS]);
  buildAddon();

  const prefix = fs.mkdtempSync(path.join(os.tmpdir(), "ask-user-more-wine-"));
  Object.assign(process.env, WINE_ENVIRONMENT, { WINEPREFIX: prefix });
  try {
    // Wine starts as Windows 7, which Node refuses.
    if (!(await runUnderWine(["wine", "winecfg", "-v", "win10"]))) throw new Failure("Wine does not start.");
    if (!(await runUnderWine(["cargo", "test", ...FLAGS]))) {
      process.exitCode = 1;
      process.on("exit", () => console.error("The Rust tests failed."));
    }
    await runEndToEnd([path.join(root, "__test__", "wine", "windows.js")]);
  } finally {
    fs.rmSync(prefix, { recursive: true, force: true });
  }
});
