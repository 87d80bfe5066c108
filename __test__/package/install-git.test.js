// Installs from a git repository, where `prepare` has to build the addon with cargo alone.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { which } = require("../../scripts/programs.js");
const { ROOT, sandbox, serveHttp, setUpPi, shellQuote, test } = require("../harness");
const installed = require("../harness/installed.js");
const { describeTarball, startRegistry } = require("../harness/registry.js");

const { SLOW, npmInstall, succeed } = installed;

const inCheckout = (program, ...args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" });

/** What a commit of the whole checkout would hold now. */
const FILES = inCheckout("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
  .split("\0")
  .filter((name) => fs.lstatSync(path.join(ROOT, name), { throwIfNoEntry: false })?.isFile());

/** Commits these files of the checkout to a bare repository, and resolves with its path. */
async function repository(box, files) {
  const folder = box.path("~/git/owner/ask-user-more.git");
  const git = ["git", "--git-dir", folder, "-c", "user.name=tester", "-c", "user.email=tester@example.com"];
  await succeed(box.run(["git", "init", "--bare", folder]));
  await succeed(box.run([...git, "--work-tree=.", "add", "--force", "--", ...files], { cwd: ROOT }));
  await succeed(box.run([...git, "--work-tree=.", "commit", "-m", "All of it"], { cwd: ROOT }));
  await succeed(box.run([...git, "update-server-info"]));
  return folder;
}

/**
 * Gives the sandbox the real cargo, turned to the checkout's build cache and dev profile, since a release build takes
 * minutes. The clone's files get the dates of their originals, so cargo compiles what it would in the checkout.
 * Returns a function that gives what cargo has been asked so far.
 */
function lendCargo(box) {
  const { target_directory } = JSON.parse(inCheckout("cargo", "metadata", "--no-deps", "--format-version=1"));
  const ours = Object.entries(process.env).filter(([name]) => /^(CARGO|RUST|HOME$|PATH$)/.test(name));
  const env = [...ours, ["CARGO_TARGET_DIR", target_directory]].map((pair) => shellQuote(pair.join("=")));
  box.script(
    "cargo",
    `echo "$@" >> ${shellQuote(box.path("~/cargo.log"))}
    git ls-files | while read -r file; do cp -p ${shellQuote(ROOT)}/"$file" "$file"; done
    touch -r ${shellQuote(ROOT)}/src/language src/language
    exec env -u RUSTFLAGS ${env.join(" ")} ${shellQuote(which("cargo"))} $(echo "$@" | sed s/release/dev/) --offline --locked`,
  );
  return () => box.read("~/cargo.log");
}

const ONE_RELEASE_BUILD = /^build --profile release \S+\n$/;

/** npm fetches a git package's devDependencies whatever it is told. These are empty, so using one would fail. */
function emptyDevDependencies(box) {
  return Object.entries(require("../../package.json").devDependencies).map(([name, version]) => {
    box.write("~/package/package.json", { name, version });
    execFileSync("tar", ["-czf", "empty.tgz", "package"], { cwd: box.home });
    return describeTarball(box.path("~/empty.tgz"));
  });
}

test("npm builds the addon once when it installs from git", async (t) => {
  const box = sandbox(t);
  const asked = lendCargo(box);
  await startRegistry(box, emptyDevDependencies(box));
  // The lockfile would refuse the empty packages.
  const files = FILES.filter((name) => name !== "package-lock.json");
  await npmInstall(box, "--allow-git=all", `git+file://${await repository(box, files)}`);
  assert.match(asked(), ONE_RELEASE_BUILD);
  await installed.answerThroughLibrary(box, "require");
  await installed.answerThroughMcp(box, ["npx", "ask-user-more"]);
});

test("without Rust, a build says what to install", async (t) => {
  const box = sandbox(t);
  await succeed(box.run(["git", "clone", await repository(box, FILES), "."]));
  box.link("sh");
  const { code, stderr } = await box.run(["npm", "start"], { env: { PATH: box.bin } });
  assert.equal(code, 1);
  assert.match(stderr, /^Cannot run cargo .* Install it and try again\.$/m);
});

test("pi builds the addon, with no devDependency, when it installs from a git URL", async (t) => {
  const box = sandbox(t);
  const asked = lendCargo(box);
  await startRegistry(box, []);
  await repository(box, FILES);
  const origin = await serveHttp(box, (request, response) => {
    const file = box.path(`~/git${new URL(request.url, origin).pathname}`);
    if (fs.existsSync(file)) response.end(fs.readFileSync(file));
    else response.writeHead(404).end();
  });
  const pi = await setUpPi(box);
  await succeed(pi.run(["install", `${origin}/owner/ask-user-more.git`], SLOW));
  assert.match(asked(), ONE_RELEASE_BUILD);
  await installed.answerInPi(pi);
});
