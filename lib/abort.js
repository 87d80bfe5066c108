// The error with which a question ends when its caller aborts it, shaped as Node's own.

/** @param {AbortSignal} [signal] */
exports.abortError = (signal) =>
  Object.assign(new Error("The question was aborted.", { cause: signal?.reason }), {
    name: "AbortError",
    code: "ABORT_ERR",
  });
