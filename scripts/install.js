// Installs whatever the checks, tests and benchmarks need and this machine lacks.

const fs = require("node:fs");
const path = require("node:path");
const {
  cacheDir,
  cachedNodeDir,
  codeServerDir,
  findChromium,
  findFirefox,
  findServer,
  hostsDir,
  newNode,
  otherHostsDir,
  sdksDir,
  serversDir,
  which,
  windowsNode,
  zellijDir,
} = require("./programs.js");
const { Failure, readManifest, root, run } = require("./run.js");

/** Each Debian package, and how to tell that this machine has what it provides. */
const SYSTEM_PACKAGES = {
  tmux: () => which("tmux"),
  "chromium-headless-shell": findChromium,
  xterm: () => which("xterm"),
  xvfb: () => which("Xvfb"),
  xdotool: () => which("xdotool"),
  xclip: () => which("xclip"),
  imagemagick: () => which("import"),
  curl: () => which("curl"),
  git: () => which("git"),
  iproute2: () => process.platform !== "linux" || which("ip"),
  "util-linux": () => process.platform !== "linux" || which("unshare"),
  mount: () => process.platform !== "linux" || which("mount"),
};

/** The same for `npm run test:hosts`. Without a graphics card, kitty draws with Mesa. */
const OTHER_HOSTS_PACKAGES = {
  "firefox-esr": findFirefox,
  kitty: () => which("kitty"),
  "libgl1-mesa-dri": () => which("kitty"),
};

/** The same for `npm run test:wine`. */
const WINE_PACKAGES = {
  tmux: SYSTEM_PACKAGES.tmux,
  git: SYSTEM_PACKAGES.git,
  iproute2: SYSTEM_PACKAGES.iproute2,
  wine: () => which("wine"),
  wine64: () => which("wine"),
  "gcc-mingw-w64-x86-64-win32": () => which("x86_64-w64-mingw32-gcc"),
};

const CODE_SERVER = "4.114.0";
const ZELLIJ = "0.43.1";

const findConda = () => which("micromamba", "mamba", "conda");

/**
 * @param {string} folder holds a package.json that pins exact versions
 * @param {string[]} [command] how npm is to install what the lockfile lists
 */
function installPinned(folder, command = ["ci"]) {
  const { dependencies, devDependencies } = readManifest(folder);
  const complete = Object.entries({ ...dependencies, ...devDependencies }).every(([name, version]) => {
    const installed = path.join(folder, "node_modules", name);
    // An alias is pinned as `npm:NAME@VERSION`.
    const pinned = version.split("@").at(-1);
    return fs.existsSync(path.join(installed, "package.json")) && readManifest(installed).version === pinned;
  });
  if (complete) return;
  console.log(`Installing the npm packages of ${folder}`);
  // The hosts warn at length about a Node that will not be the one to run them.
  run(["npm", ...command, "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd: folder,
  });
}

/** The linter and the type checker, and the hosts with their types. */
function installNpmPackages() {
  installPinned(root);
  installPinned(hostsDir);
}

/** @param {Record<string, () => unknown>} [packages] as `SYSTEM_PACKAGES`; by default all that the workflow needs */
const missingSystemPackages = (packages = { ...SYSTEM_PACKAGES, ...OTHER_HOSTS_PACKAGES }) =>
  Object.entries(packages).flatMap(([name, isPresent]) => (isPresent() ? [] : [name]));

/** @param {Record<string, () => unknown>} packages as `SYSTEM_PACKAGES` */
function installSystemPackages(packages) {
  const missing = missingSystemPackages(packages);
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !which("apt-get")) {
    throw new Failure(
      `The tests need these system packages (Debian's names): ${missing.join(" ")}\n` +
        "Install them and try again. For a browser that is not on PATH, set CHROMIUM or FIREFOX to its path.",
    );
  }
  const apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run([...apt, "update"], { env });
  run([...apt, "install", "-y", "--no-install-recommends", ...missing], { env });
}

/**
 * @param {string} folder is replaced
 * @param {string[]} packages and any flags for conda
 * @param {string} need what is missing, for someone who has no way to fetch it
 */
function installFromCondaForge(folder, packages, need) {
  const conda = findConda();
  if (!conda) throw new Failure(`${need}\nWith micromamba, mamba or conda on PATH, it is fetched from conda-forge.`);
  console.log(`Installing ${packages.join(" ")} in ${folder}`);
  fs.rmSync(folder, { recursive: true, force: true });
  run([conda, "create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge", ...packages]);
}

function installNewNode() {
  if (fs.existsSync(newNode)) return;
  const need = `The tests run pi, which needs Node 22.19 or later, and this is ${process.version}.`;
  installFromCondaForge(cachedNodeDir, ["nodejs>=22.19,<23"], need);
}

/** @returns {string[] | undefined} the command of actionlint, unless this machine neither has it nor can fetch it */
function installActionlint() {
  if (which("actionlint")) return ["actionlint"];
  const folder = path.join(cacheDir, "actionlint");
  const program = path.join(folder, "bin", "actionlint");
  if (!fs.existsSync(program)) {
    if (!findConda()) return undefined;
    installFromCondaForge(folder, ["actionlint", "shellcheck"], "Checking the workflow needs actionlint.");
  }
  return [program, "-shellcheck", path.join(folder, "bin", "shellcheck")];
}

/** With no way to fetch them, only the tests that need them fail, and say why. */
function installServers() {
  if ((findServer("caddy") && findServer("ntfy")) || !findConda()) return;
  installFromCondaForge(serversDir, ["caddy", "ntfy>=2.16"], "The tests of the inbox need Caddy and ntfy.");
}

function installEverything() {
  installSystemPackages(SYSTEM_PACKAGES);
  installNewNode();
  installServers();
  installNpmPackages();
}

/** What `npm run test:hosts` needs besides. */
function installOtherHosts() {
  installSystemPackages(OTHER_HOSTS_PACKAGES);
  // The lockfile lists oh-my-pi's optional addon for Linux on x64 alone, which `npm ci` would refuse.
  installPinned(otherHostsDir, ["install", "--no-save"]);
  installPinned(sdksDir);
  if (!fs.existsSync(path.join(zellijDir, "bin", "zellij"))) {
    installFromCondaForge(zellijDir, [`zellij=${ZELLIJ}`], "These tests run Zellij.");
  }
  const manifest = path.join(codeServerDir, "share", "code-server");
  if (fs.existsSync(path.join(manifest, "package.json")) && readManifest(manifest).version === CODE_SERVER) return;
  installFromCondaForge(codeServerDir, [`code-server=${CODE_SERVER}`], "These tests run VS Code as code-server.");
}

/** Wine, a linker for Windows, and Node for Windows. */
function installWine() {
  installSystemPackages(WINE_PACKAGES);
  if (fs.existsSync(windowsNode)) return;
  const packages = ["--platform=win-64", "--no-deps", "nodejs=22"];
  installFromCondaForge(path.dirname(windowsNode), packages, "These tests run Node for Windows.");
}

module.exports = {
  installActionlint,
  installEverything,
  installFromCondaForge,
  installNpmPackages,
  installOtherHosts,
  installWine,
  missingSystemPackages,
};
