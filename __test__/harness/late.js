// For the tests of answers that come after their call has returned.

const fs = require("node:fs");
const { CLI } = require("./project.js");
const { formShown } = require("./rounds.js");
const { openTerminal } = require("./terminal.js");

/** How each message in the person's name starts. */
const OPENING = "The user's reply to your ask_user_more form follows.";

const lastRound = (box) => fs.readdirSync(box.path("~/.local/state/ask-user-more/rounds")).sort().at(-1);

async function pressIn(box, words, keys) {
  const terminal = await openTerminal(box, [...CLI, ...words], { cols: 120 });
  await formShown(terminal, "ctrl+p keys");
  await terminal.keys(...keys);
  await terminal.exitCode();
  return terminal;
}

/** Opens a round in another terminal, presses these keys, and resolves with that terminal once the form has closed. */
const answerInInbox = (box, round, ...keys) => pressIn(box, ["answer", round], keys);

/** The same for a correction of the round. */
const correctInInbox = (box, round, ...keys) => pressIn(box, ["history", "--reopen", round], keys);

/** Whether the history says that an agent has this round's answers. */
async function isDelivered(box, round) {
  const all = JSON.parse((await box.run([...CLI, "history", "--json", round])).stdout);
  return all.some(({ id, delivered }) => id === round && delivered);
}

/** The texts in a request's messages that carry this round's reply, each with its message's role. */
const repliesIn = (messages, round) =>
  messages
    .flatMap(({ role, content }) =>
      [content ?? []].flat().map((part) => ({ role, text: typeof part === "string" ? part : (part.text ?? "") })),
    )
    .filter(({ role, text }) => role !== "tool" && text.includes(OPENING) && text.includes(`[Ticket] ${round}`));

/** A promise with an `open` method that resolves it. */
function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}

module.exports = { OPENING, answerInInbox, correctInInbox, gate, isDelivered, lastRound, repliesIn };
