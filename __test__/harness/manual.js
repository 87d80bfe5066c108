// The manual's examples, and what it takes to run them as a reader would.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { ROOT } = require("./project.js");

const manual = fs.readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "skills/ask-user-more/SKILL.md", ...manual.map((name) => `docs/${name}`)];
const read = (page) => fs.readFileSync(path.join(ROOT, page), "utf8");

/** Each `{ page, code }` whose fence says this. There is always one at least. */
function examples(fence) {
  const found = PAGES.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${fence}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => ({ page, code })),
  );
  assert.ok(found.length > 0, `no example is fenced as ${fence}`);
  return found;
}

/** Links each name in the project's node_modules to its folder, and Node's types too. */
function linkPackages(box, folders) {
  const all = { "@types/node": path.join(ROOT, "node_modules/@types/node"), ...folders };
  for (const [name, folder] of Object.entries(all)) {
    const link = box.path(`node_modules/${name}`);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(folder, link);
  }
}

/** Checks each TypeScript source under `--strict`, and leaves it in the project as NAME.mjs. */
async function compile(box, sources, options = {}) {
  const files = Object.entries(sources).map(([name, code]) => box.write(`${name}.mts`, code));
  const tsc = [process.execPath, path.join(ROOT, "node_modules/typescript/bin/tsc")];
  const usual = { strict: true, skipLibCheck: true, module: "nodenext", target: "es2023", types: ["node"] };
  box.write("tsconfig.json", { compilerOptions: { ...usual, ...options }, files });
  const { code, stdout, stderr } = await box.run(tsc, { timeout: 120_000 });
  assert.equal(code, 0, stdout + stderr);
}

module.exports = { PAGES, compile, examples, linkPackages, read };
