// Installs whatever the checks, tests and benchmarks need and this machine lacks.

const fs = require("node:fs");
const path = require("node:path");
const { cachedNodeDir, findChromium, hostsDir, newNode, which } = require("./programs.js");
const { Failure, root, run } = require("./run.js");

/** Each Debian package, and how to tell that this machine has what it provides. */
const SYSTEM_PACKAGES = {
  tmux: () => which("tmux"),
  chromium: findChromium,
  xterm: () => which("xterm"),
  xvfb: () => which("Xvfb"),
  xdotool: () => which("xdotool"),
  imagemagick: () => which("import"),
  iproute2: () => process.platform !== "linux" || which("ip"),
};

/** @param {string} folder */
const readManifest = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));

/** @param {string} folder holds a package.json that pins exact versions */
function installPinned(folder) {
  const { dependencies, devDependencies } = readManifest(folder);
  const complete = Object.entries({ ...dependencies, ...devDependencies }).every(([name, version]) => {
    const installed = path.join(folder, "node_modules", name);
    return fs.existsSync(path.join(installed, "package.json")) && readManifest(installed).version === version;
  });
  if (complete) return;
  console.log(`Installing the npm packages of ${folder}`);
  // The hosts warn at length about a Node that will not be the one to run them.
  run(["npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd: folder,
  });
}

/** The linter and the type checker, and the hosts with their types. */
function installNpmPackages() {
  installPinned(root);
  installPinned(hostsDir);
}

function installSystemPackages() {
  const missing = Object.entries(SYSTEM_PACKAGES).flatMap(([name, isPresent]) => (isPresent() ? [] : [name]));
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !which("apt-get")) {
    throw new Failure(
      `The tests need these system packages (Debian's names): ${missing.join(" ")}\n` +
        "Install them and try again. For a Chromium that is not on PATH, set CHROMIUM to its path.",
    );
  }
  const apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run([...apt, "update"], { env });
  run([...apt, "install", "-y", "--no-install-recommends", ...missing], { env });
}

function installNewNode() {
  if (fs.existsSync(newNode)) return;
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) {
    throw new Failure(
      `pi needs Node 22.19 or later, and this is ${process.version}.\n` +
        "Use a newer Node, or install micromamba so that one can be fetched from conda-forge.",
    );
  }
  console.log(`Installing Node 22 for pi in ${cachedNodeDir}`);
  fs.rmSync(cachedNodeDir, { recursive: true, force: true });
  run([
    conda,
    "create",
    "-y",
    "-q",
    "-p",
    cachedNodeDir,
    "--override-channels",
    "-c",
    "conda-forge",
    "nodejs>=22.19,<23",
  ]);
}

function installEverything() {
  installSystemPackages();
  installNewNode();
  installNpmPackages();
}

module.exports = { installEverything, installNpmPackages };
