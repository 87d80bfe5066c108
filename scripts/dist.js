// Makes what is published, in dist/: a tarball for each addon in dist/addons, the main package's tarball, and a
// Claude Code marketplace that points at it. The version in package.json is written into each.
// Usage: npm run dist [-- PLATFORM...], where naming platforms leaves out the others.

const { createHash } = require("node:crypto");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { choosePlatforms } = require("./platforms.js");
const { Failure, main, readManifest, root, run } = require("./run.js");

const { scripts, devDependencies, ...project } = readManifest(root);

/** @param {string} name from the project's root */
const read = (name) => fs.readFileSync(path.join(root, name));

/** @param {unknown} value */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/**
 * The files at or under a place in the project, without the hidden ones that editors and file managers leave.
 * @param {string} place
 * @returns {string[]}
 */
function filesAt(place) {
  const stat = fs.statSync(path.join(root, place), { throwIfNoEntry: false });
  if (!stat?.isDirectory()) return stat ? [place] : [];
  const names = fs.readdirSync(path.join(root, place)).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesAt(`${place}/${name}`));
}

/**
 * As `npm pack` would name it.
 * @param {string} name of a package
 */
const tarballName = (name) => `${name.replace("@", "").replace("/", "-")}-${project.version}.tgz`;

/**
 * Packs with tar, since `npm pack` leaves out a lockfile.
 * @param {{ name: string, version: string, [field: string]: unknown }} manifest
 * @param {Record<string, string | Buffer>} files the rest of the package, by path
 * @param {string} output
 * @returns {string} the tarball
 */
function pack(manifest, files, output) {
  const tarball = path.resolve(output, tarballName(manifest.name));
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), "ask-user-more-"));
  try {
    const contents = { "package.json": json(manifest), LICENSE: read("LICENSE"), ...files };
    const entries = Object.entries(contents).map(([name, content]) => {
      const entry = `package/${name}`;
      fs.mkdirSync(path.dirname(path.join(stage, entry)), { recursive: true });
      fs.writeFileSync(path.join(stage, entry), content);
      return entry;
    });
    run(["tar", "--format=ustar", "-czf", tarball, ...entries], { cwd: stage });
    return tarball;
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

/**
 * @param {import("./platforms.js").Platform} platform
 * @param {string} addons
 * @param {string} output
 * @returns {[string, object]} the package's name, and its entry in a lockfile
 */
function packPlatform({ manifest }, addons, output) {
  const { version, license, repository } = project;
  const addon = { [manifest.main]: fs.readFileSync(path.join(addons, manifest.main)) };
  // A package in a scope is private unless it says otherwise.
  const tarball = pack(
    { ...manifest, version, license, repository, publishConfig: { access: "public" } },
    addon,
    output,
  );
  const integrity = `sha512-${createHash("sha512").update(fs.readFileSync(tarball)).digest("base64")}`;
  const { name, cpu, libc } = manifest;
  return [name, { version, integrity, optional: true, os: manifest.os, cpu, libc }];
}

/**
 * @param {[string, object][]} locked what `packPlatform` gave
 * @param {string} output
 */
function packMain(locked, output) {
  const { name, version } = project;
  // The checkout cannot name these itself: `npm ci` refuses a dependency that is not published yet.
  const manifest = { ...project, optionalDependencies: Object.fromEntries(locked.map(([addon]) => [addon, version])) };
  const packages = {
    "": manifest,
    ...Object.fromEntries(locked.map(([addon, entry]) => [`node_modules/${addon}`, entry])),
  };
  /** @type {string[]} */
  const listed = ["/README.md", ...project.files];
  const isLeftOut = (/** @type {string} */ file) => listed.some((place) => `!/${file}`.startsWith(`${place}/`));
  const places = listed.filter((place) => place.startsWith("/") && !place.endsWith(".node"));
  const published = places.flatMap((place) => filesAt(place.slice(1))).filter((file) => !isLeftOut(file));
  const plugin = ".claude-plugin/plugin.json";
  const files = {
    ...Object.fromEntries(published.map((file) => [file, read(file)])),
    // Claude Code notices an update by this version.
    [plugin]: json({ ...JSON.parse(String(read(plugin))), version }),
    // Claude Code installs a plugin's dependencies only from a lockfile. npm ignores one of this name, whereas an
    // npm-shrinkwrap.json makes npm 11 download the addon of every platform.
    "package-lock.json": json({ name, version, lockfileVersion: 3, requires: true, packages }),
  };
  pack(manifest, files, output);
}

/** @param {string} output */
function writeMarketplace(output) {
  const marketplace = JSON.parse(String(read(".claude-plugin/marketplace.json")));
  marketplace.plugins[0].source = { source: "npm", package: project.name, version: project.version };
  fs.writeFileSync(path.join(output, "marketplace.json"), json(marketplace));
}

/**
 * @param {import("./platforms.js").Platform[]} platforms
 * @param {string} output holds their addons in `addons`
 */
function dist(platforms, output) {
  const addons = path.join(output, "addons");
  const missing = platforms.filter(({ manifest }) => !fs.existsSync(path.join(addons, manifest.main)));
  if (missing.length > 0) {
    const names = missing.map(({ name }) => name).join(" ");
    throw new Failure(`${addons} has no addon for: ${names}\nBuild each with \`npm run addon -- PLATFORM\`.`);
  }
  // A tarball of an earlier run must not be published with these.
  for (const name of fs.readdirSync(output)) if (name.endsWith(".tgz")) fs.rmSync(path.join(output, name));
  const locked = platforms.map((platform) => packPlatform(platform, addons, output));
  packMain(locked, output);
  writeMarketplace(output);
}

if (require.main === module) main(() => dist(choosePlatforms(process.argv.slice(2)), path.join(root, "dist")));

module.exports = { dist, tarballName };
