// Names and helpers that need no addon.

/** Starts the name of each of our events, entries and messages. */
const PREFIX = "ask-user-more:";

/** The type of the message in which an answer reaches the model when no call waits for it. */
const REPLY = `${PREFIX}reply`;

/** Where the loaded extension leaves its `askQuestion`. pi gives each extension its own copy of a module. */
const LOADED = Symbol.for("ask-user-more/pi");

/** @param {unknown} value */
const json = (value) => JSON.stringify(value) ?? "null";

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {import("./types.d.ts").Context} ctx
 * @returns {import("./types.d.ts").Conversation}
 */
const conversationOf = (ctx) => ({
  cwd: ctx.cwd,
  trusted: ctx.isProjectTrusted(),
  id: ctx.sessionManager.getSessionId(),
});

/**
 * What a promise gives, or nothing as soon as the signal fires.
 * @template T
 * @param {AbortSignal} signal
 * @param {Promise<T>} promise
 * @returns {Promise<T | undefined>}
 */
const unless = (signal, promise) =>
  new Promise((resolve, reject) => {
    const stop = () => resolve(undefined);
    signal.addEventListener("abort", stop);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
    if (signal.aborted) stop();
  });

module.exports = { LOADED, PREFIX, REPLY, json, messageOf, conversationOf, unless };
