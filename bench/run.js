// Runs the benchmarks on the release build, and prints each figure beside its target.
// Usage: npm run bench [-- [--no-build] AREA...], where an area is the name of a file here.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { parseArgs } = require("node:util");
const { build } = require("../scripts/build.js");
const { installEverything } = require("../scripts/install.js");
const { isolate } = require("../scripts/isolate.js");
const { Failure, main } = require("../scripts/run.js");
const { Bench } = require("./measure.js");

const AREAS = fs
  .readdirSync(__dirname)
  .filter((file) => file.endsWith(".js") && !["run.js", "measure.js", "calls.js"].includes(file))
  .map((file) => path.basename(file, ".js"));

/** @param {import("./measure.js").Figure} figure */
const isMissed = ({ value, target }) => target !== undefined && !(value <= target);

/** @param {import("./measure.js").Figure[]} figures */
function printTable(figures) {
  const width = Math.max(...figures.map(({ name }) => name.length));
  for (const figure of figures) {
    const { name, value, unit, target } = figure;
    const verdict = target === undefined ? "" : `target ${target} ${unit}: ${isMissed(figure) ? "MISSED" : "met"}`;
    console.log(`  ${name.padEnd(width)} ${value.toFixed(2).padStart(10)} ${unit.padEnd(5)} ${verdict}`.trimEnd());
  }
}

/** @param {string} area */
async function measure(area) {
  const bench = new Bench();
  try {
    await require(`./${area}.js`)(bench);
  } finally {
    printTable(bench.figures);
    await bench.close();
  }
  if (bench.figures.some(isMissed)) process.exitCode = 1;
}

main(async () => {
  const { values, positionals } = parseArgs({
    options: { "no-build": { type: "boolean" }, isolated: { type: "boolean" } },
    allowPositionals: true,
  });
  const unknown = positionals.filter((area) => !AREAS.includes(area));
  if (unknown.length > 0) throw new Failure(`No such area: ${unknown.join(", ")}. Choose from ${AREAS.join(", ")}.`);
  const areas = positionals.length > 0 ? positionals : AREAS;
  if (values.isolated) return measure(areas[0]);

  installEverything();
  // Always through cargo, which does nothing when it is up to date: an addon that looks fresh may be a dev build.
  if (!values["no-build"]) build();
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}`);
  // The benchmarks start real hosts, so they run cut off as the tests do. Each area has a process of its own, since one
  // that has grown large takes longer to start a program.
  for (const area of areas) {
    console.log(`\n${area}`);
    if (!(await isolate([process.execPath, __filename, "--isolated", area]))) process.exitCode = 1;
  }
});
