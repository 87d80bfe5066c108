// An agent in a terminal, and what its rounds leave on the disk.

const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { connectMcp } = require("./mcp.js");
const { openTerminal } = require("./terminal.js");
const { until } = require("./wait.js");

const STATE = "~/.local/state/ask-user-more";

/** A form that opened unasked takes keys in its first 400 ms for typing that was meant for the prompt. */
const GUARD_MS = 450;

/** An MCP server that has the person's consent. Takes `connectMcp`'s options. */
const connectAgent = (box, { env, ...options } = {}) =>
  connectMcp(box, { env: { ASK_USER_MORE_ENABLED: "true", ...env }, ...options });

/** A tmux pane that plays the agent's, and `connect(options)` for a server that believes it runs there. */
async function openAgentPane(box, options) {
  const terminal = await openTerminal(box, ["sh"], { rows: 40, ...options });
  const paneEnv = await terminal.paneEnv();
  const connect = ({ env, ...rest } = {}) => connectAgent(box, { env: { ...paneEnv, ...env }, ...rest });
  return { terminal, connect };
}

/** Waits until a form that opened unasked shows this and takes keys, and resolves with its pane. */
async function formShown(pane, text) {
  await pane.waitFor(text);
  await sleep(GUARD_MS);
  return pane;
}

/** Wakes an inert form, which takes a Tab that follows a pause. */
async function wakeForm(pane) {
  await pane.allRead();
  await sleep(GUARD_MS);
  await pane.keys("Tab");
}

/** As `formShown`, for the pane that opens beside `terminal`. */
const formPane = async (terminal, text) => formShown(await terminal.otherPane(), text);

const noOtherPane = (terminal) =>
  until("the form's pane to go", async () => (await terminal.otherPanes()).length === 0);

/** The arguments for `ask_user_more_wait` in a result. */
function ticketIn({ text }) {
  const found = /\{"ticket": "[^"]+"\}/.exec(text);
  if (!found) throw new Error(`No ticket in: ${text}`);
  return JSON.parse(found[0]);
}

/** Waits as a model would, ticket by ticket, and resolves with the text of the outcome. */
async function outcomeOf(mcp, pending, options) {
  let result = await pending;
  while (result.text.includes('{"ticket"')) result = await mcp.call("ask_user_more_wait", ticketIn(result), options);
  return result.text;
}

/** The full path of every file in the state folder. */
function stateFiles(box) {
  if (!fs.existsSync(box.path(STATE))) return [];
  const entries = fs.readdirSync(box.path(STATE), { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}

/** Waits until a saved draft holds this text. */
function draftSaved(box, text) {
  const holds = (file) => path.basename(file).endsWith("draft.json") && box.read(file).includes(text);
  return until(`a draft with ${text}`, () => stateFiles(box).some(holds));
}

module.exports = {
  GUARD_MS,
  STATE,
  connectAgent,
  draftSaved,
  formPane,
  formShown,
  noOtherPane,
  openAgentPane,
  outcomeOf,
  stateFiles,
  ticketIn,
  wakeForm,
};
