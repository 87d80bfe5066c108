// `ask-user-more/pi`: the form for other pi extensions.

const kit = require("@earendil-works/pi-tui");
const { abortError } = require("../lib/abort.js");
const { LOADED, json } = require("./shared.js");

/** For as long as the extension itself is not loaded. @type {import("./desk.js").Desk | undefined} */
let own;

function ownDesk() {
  own ??= new (require("./desk.js").Desk)(kit);
  return own;
}

/** @type {typeof import("./api.d.ts").askQuestion} */
exports.askQuestion = async (call, ctx, signal) => {
  /** @type {import("./desk.js").Desk} */
  const desk = Reflect.get(globalThis, LOADED) ?? ownDesk();
  const { outcome } = await desk.askForAgent({ source: "askQuestion", call: json(call) }, ctx, signal);
  if (outcome) return outcome;
  throw abortError(signal);
};
