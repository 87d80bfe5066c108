// The library: hands values to the addon as JSON, and connects signals and callbacks.

const { abortError } = require("./lib/abort.js");
const addon = require("./lib/addon.js");
const { fetchOptions } = require("./lib/fetch.js");
const { lendTerminal } = require("./lib/terminal.js");

/** @typedef {typeof import("./index.d.ts")} Api */

/** @param {unknown} value */
const json = (value) => JSON.stringify(value) ?? "null";

/**
 * @param {"tui" | "web" | "best"} way
 * @param {unknown} call
 * @param {import("./index.d.ts").WebOptions & import("./index.d.ts").AskOptions} [options]
 * @returns {Promise<import("./index.d.ts").Outcome>}
 */
async function run(way, call, { signal, onUrl, ...options } = {}) {
  if (signal?.aborted) throw abortError(signal);
  const running = new addon.Run(lendTerminal);
  const abort = () => running.abort();
  /** What `onUrl` threw. Nobody could answer without the link, so that ends the question. @type {unknown} */
  let thrown;
  /** @param {string} url */
  const tell = async (url) => {
    try {
      await onUrl?.(url);
    } catch (error) {
      thrown = error;
      abort();
    }
  };
  signal?.addEventListener("abort", abort);
  try {
    const program = [process.execPath, require.resolve("./cli.js")];
    const result = await running.start(json(call), json({ ...options, way }), program, fetchOptions, onUrl && tell);
    const { outcome, message, errors } = JSON.parse(result);
    if (errors) throw Object.assign(new TypeError(message), { errors });
    if (!outcome) throw signal?.aborted ? abortError(signal) : thrown;
    return outcome;
  } finally {
    signal?.removeEventListener("abort", abort);
  }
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

exports.tool = require("./lib/tool.json");
