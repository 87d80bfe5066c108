// Finds the programs and packages that the tests and benchmarks use.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { root } = require("./run.js");

const hostsDir = path.join(root, "__test__", "hosts");
/** Holds the hosts that only `npm run test:hosts` runs. */
const otherHostsDir = path.join(root, "__test__", "other-hosts");

/** Holds the agent SDKs that the manual has recipes for. */
const sdksDir = path.join(otherHostsDir, "sdks");

/** `require` for the packages in __test__/hosts. */
const requireHost = createRequire(path.join(hostsDir, "package.json"));

/**
 * The full path of the first of these programs that is on PATH.
 * @param {...string} names
 */
function which(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
}

/** The headless shell comes first, since it opens a tab in a seventh of the time. */
const findChromium = () =>
  process.env.CHROMIUM ?? which("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

const findFirefox = () => process.env.FIREFOX ?? which("firefox-esr", "firefox");

/** Holds the programs that the scripts fetch. */
const cacheDir = path.join(root, ".cache");

const cachedNodeDir = path.join(cacheDir, "node");
/** Real VS Code, served to a browser. */
const codeServerDir = path.join(cacheDir, "code-server");
const zellijDir = path.join(cacheDir, "zellij");
const windowsNode = path.join(cacheDir, "windows-node", "node.exe");
/** Holds the addon that `npm run test:wine` builds. */
const windowsAddonsDir = path.join(root, "target", "wine", "addons");
/** Caddy and ntfy, for the tests of the inbox on a phone. */
const serversDir = path.join(cacheDir, "servers");
/** @param {"caddy" | "ntfy"} name */
const findServer = (name) => [path.join(serversDir, "bin", name)].find(fs.existsSync) ?? which(name);
const [major, minor] = process.versions.node.split(".").map(Number);

/** A Node that can run pi and the MCP inspector, which need 22.19. */
const newNode = major > 22 || (major === 22 && minor >= 19) ? process.execPath : path.join(cachedNodeDir, "bin/node");

module.exports = {
  cacheDir,
  cachedNodeDir,
  codeServerDir,
  findChromium,
  findFirefox,
  findServer,
  hostsDir,
  newNode,
  otherHostsDir,
  requireHost,
  sdksDir,
  serversDir,
  which,
  windowsAddonsDir,
  windowsNode,
  zellijDir,
};
