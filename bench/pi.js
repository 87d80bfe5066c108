// What loading the extension adds to pi's start, beside an extension that does nothing.

const fs = require("node:fs");

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const box = bench.sandbox();
  const { ROOT, setUpPi } = bench.harness;
  const pi = await setUpPi(box, { settings: { askUserMore: { enabled: true } } });
  const empty = box.write("~/empty/index.js", "module.exports = () => {};\n");

  /**
   * The milliseconds that pi reports for importing the extension and running its factory.
   * @param {string} extension
   * @param {boolean} first whether pi has yet to cache what it transpiles
   */
  const load = (extension, first) => async () => {
    const cache = box.path(`~/${first ? "cold" : "warm"}`);
    if (first) fs.rmSync(cache, { recursive: true, force: true });
    fs.mkdirSync(cache, { recursive: true });
    const { stderr } = await pi.run(["-e", extension, "-p", "go"], { env: { PI_TIMING: "1", TMPDIR: cache } });
    const times = [...stderr.matchAll(/index\.js (?:module import|factory): (\d+)ms/g)];
    if (times.length !== 2) throw new Error(`pi did not time the extension:\n${stderr}`);
    return Number(times[0][1]) + Number(times[1][1]);
  };

  for (const [when, first, target] of /** @type {const} */ ([
    ["later starts", false, 1.5],
    ["the very first start", true, 2],
  ])) {
    const loads = await bench.compare(
      { empty: load(empty, first), ours: load(ROOT, first) },
      { rounds: 11, warmUp: 1 },
    );
    bench.report(`an empty extension, ${when}`, loads.median("empty"), "ms");
    bench.report(`ask-user-more, ${when}`, loads.median("ours"), "ms");
    bench.report("  against the empty one", loads.ratio("ours", "empty"), "x", target);
  }
};
