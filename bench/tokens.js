// What a model has to write for a large decision, in o200k tokens.

const { createRequire } = require("node:module");
const { tool } = require("../index.js");

/** Loaded this way because tests carry no types. */
const jobs = createRequire(__filename)("../__test__/fixtures/large-decisions.js");

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { encode } = bench.harness.requireHost("gpt-tokenizer/encoding/o200k_base");
  const tokens = (/** @type {unknown} */ value) => encode(JSON.stringify(value)).length;
  bench.report("The tool's definition", tokens(tool), "tok", 445);
  bench.report("A call with 30 findings as rows", tokens(jobs.FINDINGS_CALL), "tok", 450);
  bench.report("  as 30 questions", tokens(jobs.FINDINGS_AS_QUESTIONS), "tok");
  bench.report("A call with a diff of 200 lines by its path", tokens(jobs.DIFF_CALL), "tok", 40);
  bench.report("  quoted", tokens(jobs.DIFF_QUOTED), "tok");
};
