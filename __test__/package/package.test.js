// The loader's errors, the checks before a release, and a plain `npm pack` of the checkout.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { platform } = require("../../scripts/build.js");
const { dist, tarballName } = require("../../scripts/dist.js");
const { PLATFORMS, choosePlatforms } = require("../../scripts/platforms.js");
const { checkGlibc } = require("../../scripts/prebuild.js");
const { ROOT, sandbox, test } = require("../harness");
const {
  SLOW,
  answerThroughLibrary,
  answerThroughMcp,
  npmInstall,
  succeed,
  withoutRust,
} = require("../harness/installed.js");
const { listTarball, readTarball, startRegistry } = require("../harness/registry.js");

const { version } = require("../../package.json");
const SYSTEM = `${process.platform}-${process.arch}`;
const ADDON = `ask-user-more.${platform()}.node`;

/** A sandbox whose project holds the package's JavaScript and no addon. */
function withoutAddon(t) {
  const box = sandbox(t);
  for (const name of ["cli.js", "index.js", "lib"])
    fs.cpSync(path.join(ROOT, name), box.path(name), { recursive: true });
  return box;
}

const addonOf = (name) => `node_modules/@ask-user-more/${name}/ask-user-more.${name}.node`;

/** Starts the command as if on another system. */
const startOn = (box, system) => {
  const [os, cpu] = system.split("-");
  const pretend = `Object.defineProperties(process, { platform: { value: "${os}" }, arch: { value: "${cpu}" } });`;
  return box.run(["node", "-e", `${pretend} require("./cli.js")`]);
};

test("a missing addon is reported with the platform and the package to install, and no stack", async (t) => {
  const box = withoutAddon(t);
  for (const { manifest } of PLATFORMS) {
    const system = `${manifest.os}-${manifest.cpu}`;
    const { code, stdout, stderr } = await startOn(box, system);
    assert.deepEqual({ code, stdout }, { code: 1, stdout: "" });
    assert.match(stderr, new RegExp(`^.* for ${system}: none is installed\n.*${manifest.name}\\b.*\n$`));
  }
});

test("the loader looks for each platform's addon where its package puts it, and tells the system's error", async (t) => {
  for (const { manifest } of PLATFORMS) {
    const box = withoutAddon(t);
    const addon = box.write(`node_modules/${manifest.name}/${manifest.main}`, "not a library");
    const system = `${manifest.os}-${manifest.cpu}`;
    const { stderr } = await startOn(box, system);
    assert.ok(stderr.includes(`for ${system}: ${addon}: file too short`), stderr);
  }
});

test("a failed load gives the error of each libc's addon, and the library's error has its cause", async (t) => {
  const box = withoutAddon(t);
  box.write(addonOf(`${SYSTEM}-gnu`), "short");
  box.write(addonOf(`${SYSTEM}-musl`), "long enough, but no library ".repeat(10));
  const script = 'try { require("./index.js") } catch (error) { console.log(error.cause.code, error.message) }';
  assert.match(
    await succeed(box.run(["node", "-e", script])),
    /^ERR_DLOPEN_FAILED .*gnu\.node: file too short\n.*musl\.node: invalid ELF header\n/,
  );
});

test("when one libc's addon does not load, the other's is used", async (t) => {
  const box = withoutAddon(t);
  box.write(addonOf(`${SYSTEM}-gnu`), "for another libc");
  box.write(addonOf(`${SYSTEM}-musl`), fs.readFileSync(path.join(ROOT, ADDON)));
  assert.equal(await answerThroughMcp(box, ["node", "cli.js"]), version);
});

test("an addon that needs a newer glibc than its package promises is refused", () => {
  const [gnu, musl] = choosePlatforms(["linux-x64-gnu", "linux-x64-musl"]);
  const needing = (...versions) => Buffer.from(versions.map((number) => `\0GLIBC_${number}`).join(""));
  checkGlibc(gnu, needing("2.2.5", "2.28", "2.3"));
  checkGlibc(musl, needing());
  assert.throws(() => checkGlibc(gnu, needing("2.34", "2.4")), /linux-x64-gnu needs glibc 2\.34/);
  assert.throws(() => checkGlibc(musl, needing("2.17")), /linux-x64-musl needs glibc 2\.17/);
});

test("the workflow builds and runs every platform in npm/", () => {
  const workflow = fs.readFileSync(path.join(ROOT, ".github/workflows/ci.yml"), "utf8");
  const names = PLATFORMS.map(({ name }) => name);
  assert.deepEqual(workflow.match(/(?<=\{ platform: )[\w-]+/g), [...names, ...names]);
});

test("the workflows are told to install each system package that a machine lacks, for `test:hosts` too", async (t) => {
  const box = sandbox(t);
  const run = box.run(["node", path.join(ROOT, "scripts/missing-packages.js")], { env: { PATH: box.bin } });
  const missing = (await succeed(run)).trim().split(" ");
  for (const name of ["xterm", "kitty", "libgl1-mesa-dri"]) assert.ok(missing.includes(name), name);
  assert.ok(!missing.includes("tmux"));
});

test("nothing is packed while an addon is missing, or for a platform that does not exist", (t) => {
  const box = sandbox(t);
  box.write("addons/ask-user-more.darwin-x64.node", "an addon");
  const platforms = choosePlatforms(["darwin-arm64", "darwin-x64", "win32-x64-msvc"]);
  assert.throws(() => dist(platforms, box.project), /no addon for: darwin-arm64 win32-x64-msvc\n/);
  assert.deepEqual(fs.readdirSync(box.project), ["addons"]);
  assert.throws(() => choosePlatforms(["darwin"]), /darwin is no platform\. Choose from: darwin-arm64/);
});

test("every published manifest takes its version from package.json, and the checkout has no other", (t) => {
  const box = sandbox(t);
  for (const { manifest } of PLATFORMS) box.write(`addons/${manifest.main}`, "an addon");
  box.write("ask-user-more-0.0.0.tgz", "from an earlier run");
  dist(PLATFORMS, box.project);

  const tarball = (name) => box.path(tarballName(name));
  assert.equal(box.read("ask-user-more-0.0.0.tgz"), undefined);
  for (const { manifest } of PLATFORMS) {
    assert.equal(manifest.version, undefined);
    assert.equal(readTarball(tarball(manifest.name), "package.json").version, version);
    assert.deepEqual(listTarball(tarball(manifest.name)), ["LICENSE", manifest.main, "package.json"]);
  }
  const { optionalDependencies, scripts } = readTarball(tarball("ask-user-more"), "package.json");
  assert.deepEqual(optionalDependencies, Object.fromEntries(PLATFORMS.map(({ manifest }) => [manifest.name, version])));
  assert.equal(scripts, undefined);
  assert.equal(require("../../.claude-plugin/plugin.json").version, undefined);
  assert.equal(readTarball(tarball("ask-user-more"), ".claude-plugin/plugin.json").version, version);
});

test("a plain `npm pack` builds nothing anew, and works elsewhere by require and by npx", async (t) => {
  const box = sandbox(t);
  withoutRust(box);
  await startRegistry(box, []);
  await succeed(box.run(["npm", "pack", "--pack-destination", box.home], { cwd: ROOT, ...SLOW }));
  const packed = box.path(`~/ask-user-more-${version}.tgz`);
  await npmInstall(box, packed);
  await answerThroughLibrary(box, "require");
  await answerThroughMcp(box, ["npx", "ask-user-more"]);

  // The published package is the same, but for where its addon comes from.
  box.write(`dist/addons/${ADDON}`, "an addon");
  dist(choosePlatforms([platform()]), box.path("dist"));
  assert.deepEqual(
    listTarball(box.path(`dist/ask-user-more-${version}.tgz`)).filter((name) => name !== "package-lock.json"),
    listTarball(packed).filter((name) => name !== ADDON),
  );
});
