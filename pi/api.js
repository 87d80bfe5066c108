// `ask-user-more/pi`: the form for other pi extensions.

const kit = require("@earendil-works/pi-tui");
const { abortError } = require("../lib/abort.js");
const { LOADED, json } = require("./shared.js");

/** For as long as the extension itself is not loaded. @type {import("./form-queue.js").FormQueue | undefined} */
let own;

function ownQueue() {
  own ??= new (require("./form-queue.js").FormQueue)(kit);
  return own;
}

/** @type {typeof import("./api.d.ts").askQuestion} */
exports.askQuestion = async (call, ctx, signal) => {
  /** @type {import("./form-queue.js").FormQueue} */
  const queue = Reflect.get(globalThis, LOADED) ?? ownQueue();
  const { outcome } = await queue.askForAgent({ source: "askQuestion", call: json(call) }, ctx, signal);
  if (outcome) return outcome;
  throw abortError(signal);
};
