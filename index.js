// The library: hands values to the addon as JSON, and connects signals and callbacks.

const { abortError } = require("./lib/abort.js");
const addon = require("./lib/addon.js");
const { badCallText } = require("./lib/bad-call.js");
const { fetchOptions } = require("./lib/fetch.js");
const { lendTerminal } = require("./lib/terminal.js");

/** @typedef {typeof import("./index.d.ts")} Api */

/** @param {unknown} value */
const json = (value) => JSON.stringify(value) ?? "null";

/**
 * Runs one job of the addon's, which the signal or a failure of the job's own callback stops.
 * @param {AbortSignal | undefined} signal
 * @param {(running: InstanceType<typeof addon.Run>, fail: (error: unknown) => void) => Promise<string>} job
 */
async function abortable(signal, job) {
  if (signal?.aborted) throw abortError(signal);
  const running = new addon.Run(lendTerminal);
  const abort = () => running.abort();
  /** @type {unknown} */
  let thrown;
  signal?.addEventListener("abort", abort);
  try {
    const result = await job(running, (error) => {
      thrown = error;
      abort();
    });
    const { outcome, message, errors } = JSON.parse(result);
    if (errors) throw Object.assign(new TypeError(message), { errors });
    if (!outcome) throw signal?.aborted ? abortError(signal) : thrown;
    return outcome;
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * @param {"tui" | "web" | "best" | "post"} way
 * @param {unknown} call
 * @param {import("./index.d.ts").WebOptions & import("./index.d.ts").AskOptions & { key?: string }} [options]
 */
async function run(way, call, { signal, onUrl, ...options } = {}) {
  return abortable(signal, (running, fail) => {
    // Nobody could answer without the link, so an error in `onUrl` ends the question.
    const tell = onUrl && ((/** @type {string} */ url) => (async () => onUrl(url))().catch(fail));
    const program = [process.execPath, require.resolve("./cli.js")];
    return running.start(json(call), json({ ...options, way }), program, fetchOptions, tell);
  });
}

/** @type {Api["validate"]} */
exports.validate = (call, options = {}) => {
  let text;
  try {
    text = json(call);
  } catch (error) {
    return { ok: false, errors: [{ path: "call", message: `not JSON data (${error})` }] };
  }
  return JSON.parse(addon.validate(text, json(options)));
};

/** @type {Api["format"]} */
exports.format = (outcome) => addon.format(json(outcome));

/** @type {Api["runTui"]} */
exports.runTui = (call, options) => run("tui", call, options);

/** @type {Api["runWeb"]} */
exports.runWeb = (call, options) => run("web", call, options);

/** @type {Api["ask"]} */
exports.ask = (call, options) => run("best", call, options);

/** @type {Api["post"]} */
exports.post = (call, { key } = {}) => run("post", call, { key });

/** @type {Api["collect"]} */
exports.collect = async (id, { signal } = {}) => abortable(signal, (running) => running.collect(id));

/** @type {Api["withdraw"]} */
exports.withdraw = async (id) => addon.withdraw(id);

/** @type {Api["answerTo"]} */
exports.answerTo = ({ status, answers }, id) => {
  if (status !== "answered") return undefined;
  const answer = answers.find((it) => it.id === id);
  if (answer) return answer;
  throw new RangeError(`No question has the id ${json(id)}. The ids are ${json(answers.map((it) => it.id))}.`);
};

/** @type {Api["runTool"]} */
exports.runTool = (call, options) => exports.ask(call, options).then(exports.format, badCallText);

const tool = require("./lib/tool.json");

exports.tool = tool;

/** Some SDKs change the schema that they are given. */
const inputSchema = () => structuredClone(tool.inputSchema);

/** @type {Api["toolSchema"]} */
exports.toolSchema = {
  type: "object",
  "~standard": {
    version: 1,
    vendor: "ask-user-more",
    validate: (value) => ({ value }),
    jsonSchema: { input: inputSchema, output: inputSchema },
  },
};
