// `ask-user-more/claude`: answers the Claude Agent SDK's own question tool from our form.

const { ask } = require("../index.js");
const addon = require("./addon.js");
const { badCallText } = require("./bad-call.js");

/** @param {string} message */
const deny = (message) => /** @type {const} */ ({ behavior: "deny", message });

/** @type {typeof import("./claude.d.ts").withQuestions} */
exports.withQuestions = (canUseTool) => async (name, input, options) => {
  if (name !== "AskUserQuestion") {
    return canUseTool ? canUseTool(name, input, options) : deny(`This program does not allow ${name}.`);
  }
  return ask({ questions: input.questions }, { signal: options.signal }).then(
    (outcome) => JSON.parse(addon.permissionResult(JSON.stringify(input), JSON.stringify(outcome))),
    (error) => deny(badCallText(error)),
  );
};
