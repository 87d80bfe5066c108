// Where a scenario finds what became of its round.

const fs = require("node:fs");
const { STATE } = require("../harness");

/** The file that holds the outcome of the newest round, once that has ended. */
function outcomeFile(box) {
  const rounds = fs.readdirSync(box.path(`${STATE}/rounds`)).sort();
  return box.path(`${STATE}/rounds/${rounds.at(-1)}/outcome.json`);
}

/** The outcome of the newest round, or `undefined` while it is open. */
const newestOutcome = (box) => JSON.parse(box.read(outcomeFile(box)) ?? "{}").data;

/** The files that say which form the person has just ended. They make the next form ask for a second Enter. */
function closedFiles(box) {
  const folder = box.path(`${STATE}/closed`);
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => `${folder}/${name}`) : [];
}

module.exports = { closedFiles, newestOutcome, outcomeFile };
