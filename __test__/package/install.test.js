// The published tarballs, installed from a registry on a machine without Rust.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { platform } = require("../../scripts/build.js");
const { dist, tarballName } = require("../../scripts/dist.js");
const { PLATFORMS } = require("../../scripts/platforms.js");
const { hostsDir } = require("../../scripts/programs.js");
const { ROOT, sandbox, serveHttp, setUpClaude, setUpCodex, setUpPi, test } = require("../harness");
const installed = require("../harness/installed.js");
const { describeTarball, startRegistry } = require("../harness/registry.js");

const { SLOW, npmInstall, succeed } = installed;
const { version } = require("../../package.json");

const output = fs.mkdtempSync(path.join(os.tmpdir(), "aum-dist-"));
const tarball = (name) => path.join(output, tarballName(name));
let packages;

before(() => {
  fs.mkdirSync(path.join(output, "addons"));
  for (const { name, manifest } of PLATFORMS) {
    const addon = name === platform() ? fs.readFileSync(path.join(ROOT, manifest.main)) : "for another platform";
    fs.writeFileSync(path.join(output, "addons", manifest.main), addon);
  }
  dist(PLATFORMS, output);
  const names = ["ask-user-more", ...PLATFORMS.map(({ manifest }) => manifest.name)];
  packages = names.map((name) => describeTarball(tarball(name)));
});

after(() => fs.rmSync(output, { recursive: true }));

/** A sandbox with the registry, and `downloaded()`: the packages that have been fetched from it. */
async function machine(t) {
  const box = sandbox(t);
  installed.withoutRust(box);
  const { downloads } = await startRegistry(box, packages);
  return { box, downloaded: () => [...new Set(downloads)].sort().reverse() };
}

const NEEDED = ["ask-user-more", `@ask-user-more/${platform()}`];

test("npm installs this platform's addon alone, and the library works by require and by import", async (t) => {
  const { box, downloaded } = await machine(t);
  await npmInstall(box, "ask-user-more");
  assert.deepEqual(downloaded(), NEEDED);
  await installed.answerThroughLibrary(box, "require");
  await installed.answerThroughLibrary(box, "import");
});

const TSC = [process.execPath, path.join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit"];

const TYPED = `
import { ask, format, type Outcome, validate } from "ask-user-more";

export async function labels(call: unknown): Promise<string[]> {
  const checked = validate(call);
  if (!checked.ok) return checked.errors.map(({ path }) => path);
  const outcome: Outcome = await ask(checked.form, { signal: AbortSignal.timeout(1) });
  // @ts-expect-error: no such status
  outcome.status = "guessed";
  return [format(outcome), ...outcome.answers.flatMap(({ selected }) => selected.map(({ label }) => label))];
}
`;

test("TypeScript sees the types from both kinds of module, with no other package installed", async (t) => {
  const { box } = await machine(t);
  await npmInstall(box, "ask-user-more");
  const files = [box.write("typed.cts", TYPED), box.write("typed.mts", TYPED)];
  for (const module of ["nodenext", "preserve"]) await succeed(box.run([...TSC, "--module", module, ...files]));
});

const TYPED_FOR_PI = `
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Outcome } from "ask-user-more";
import { askQuestion, type Completed } from "ask-user-more/pi";

export const ask = (ctx: ExtensionContext): Promise<Outcome> => askQuestion("Why?", ctx);
// @ts-expect-error: not pi's context
askQuestion("Why?", {});
// @ts-expect-error: null after an abort
export const outcomeOf = (event: Completed): Outcome => event.outcome;
`;

test("TypeScript sees the types of ask-user-more/pi beside pi's own", async (t) => {
  const { box } = await machine(t);
  await npmInstall(box, "ask-user-more");
  fs.symlinkSync(path.join(hostsDir, "node_modules/@earendil-works"), box.path("node_modules/@earendil-works"));
  await succeed(box.run([...TSC, "--module", "nodenext", "--skipLibCheck", box.write("typed.mts", TYPED_FOR_PI)]));
});

test("npx fetches the package and serves MCP", async (t) => {
  const { box, downloaded } = await machine(t);
  assert.equal(await installed.answerThroughMcp(box, ["npx", "ask-user-more"]), version);
  assert.deepEqual(downloaded(), NEEDED);
});

test("an install without optional dependencies says which package it lacks", async (t) => {
  const { box } = await machine(t);
  await npmInstall(box, "--omit=optional", "ask-user-more");
  const { code, stderr } = await box.run(["npx", "ask-user-more", "demo"]);
  assert.equal(code, 1);
  assert.match(stderr, new RegExp(`none is installed\n.*optional dependencies.*${NEEDED[1]}`));
});

test("the workflow's smoke test passes with the tarballs, and fails without an addon", async (t) => {
  const { box } = await machine(t);
  const smoke = () => box.run(["node", path.join(ROOT, "scripts/smoke.js"), "node_modules/ask-user-more"]);
  await npmInstall(box, "--offline", ...NEEDED.map(tarball));
  assert.match(await succeed(smoke()), /^A question was answered/);
  fs.rmSync(box.path(`node_modules/${NEEDED[1]}`), { recursive: true });
  assert.equal((await smoke()).code, 1);
});

test("Claude Code installs the plugin and its addon from the published marketplace", async (t) => {
  const { box, downloaded } = await machine(t);
  const claude = await setUpClaude(box);
  const origin = await serveHttp(box, (_, response) => response.end(fs.readFileSync(`${output}/marketplace.json`)));
  await succeed(claude.run(["plugin", "marketplace", "add", `${origin}/marketplace.json`]));
  // Claude Code has npm fetch a plugin by its tarball's address, which npm 12 refuses by default.
  fs.appendFileSync(box.path("~/.npmrc"), "allow-remote=all\n");
  await succeed(claude.run(["plugin", "install", "ask-user-more@ask-user-more"], SLOW));
  assert.deepEqual(downloaded(), NEEDED);
  const plugin = box.path(`~/.claude/plugins/cache/ask-user-more/ask-user-more/${version}`);
  await succeed(claude.run(["plugin", "validate", "--strict", `${plugin}/.claude-plugin/plugin.json`]));
  await installed.answerInClaude(claude);
});

test("what `npx ask-user-more setup claude` installs outlives npx's cache", async (t) => {
  const { box } = await machine(t);
  const claude = await setUpClaude(box);
  await succeed(box.run(["npx", "ask-user-more", "setup", "claude"], SLOW));
  fs.rmSync(box.path("~/.npm"), { recursive: true });
  await installed.answerInClaude(claude);
});

test("after `npx ask-user-more setup --all`, a question is answered in pi, Claude Code and Codex", async (t) => {
  const { box } = await machine(t);
  const [pi, claude, codex] = [await setUpPi(box), await setUpClaude(box), await setUpCodex(box)];
  const printed = await succeed(box.run(["npx", "ask-user-more", "setup", "--all"], SLOW));
  for (const host of ["pi", "Claude Code", "Codex"]) assert.ok(printed.includes(`${host} is set up.`), printed);
  fs.rmSync(box.path("~/.npm"), { recursive: true });
  await installed.answerInPi(pi);
  await installed.answerInClaude(claude);
  await installed.answerInCodex(codex);
});

test("pi installs the extension from the registry", async (t) => {
  const { box, downloaded } = await machine(t);
  const pi = await setUpPi(box);
  await succeed(pi.run(["install", "npm:ask-user-more"], SLOW));
  assert.deepEqual(downloaded(), NEEDED);
  await installed.answerInPi(pi);
});
