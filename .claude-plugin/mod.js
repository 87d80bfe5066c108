// Runs inside Claude Code, and carries out the orders of our server (src/mcp/claude/), which makes every decision.

/** @import { Engine, On, Order } from "./mod.d.ts" */

const SERVER = "plugin:ask-user-more:form";
const OWN_TOOL = "mcp__plugin_ask-user-more_form__ask_user_more";
/** The server starts beside the session, and may take a while. It lists no tool if it is turned off. */
const RETRY_MS = [50, 100, 200, 400, 800, 1600, 3200, 6400, 12800];
/** Enough to hold what the agent wrote before its call. */
const MESSAGES = 40;
/** Text that has lain in the prompt for longer than this is no sign that the person is typing. */
const TYPING_MS = 2000;

/** Where the server listens for us. @type {Promise<{ url: string, socketPath?: string }> | undefined} */
let server;
let isInteractive = false;
let isRemote = false;
let isBusy = false;
let isFollowing = false;
/** When the person last changed the prompt. */
let typedAt = 0;
/** The tool uses that have asked, and have their result. @type {Set<string | undefined>} */
const answered = new Set();
/** Why the main agent's remaining calls of this turn do not run. @type {string | null | undefined} */
let denial;

/**
 * The messages that wait for the running turn's next step. In Claude Code's own queue, no correction could replace them.
 * @type {(() => Promise<unknown>)[]}
 */
const held = [];

/** @typedef {{ event: string } & Record<string, unknown>} Report */

/**
 * @param {Engine} $
 * @param {{ url: string, socketPath?: string }} address
 * @param {Report} report
 * @returns {Promise<{ orders: Order[], text?: string | null, isTaken?: boolean, isOwed?: boolean }>}
 */
async function post($, { url, socketPath }, report) {
  const { transcriptPath: transcript, isScreenReader } = await $.session.info();
  const body = JSON.stringify({
    conversation: await $.session.id(),
    transcript,
    isScreenReader,
    isRemote,
    ...report,
  });
  return JSON.parse((await $.http.fetch(url, { method: "POST", body, socketPath })).text);
}

/**
 * A mod can only call a listed tool, so it asks the wait tool for the address.
 * @param {Engine} $
 */
async function connect($) {
  try {
    const { content } = await $.mcp.call(SERVER, "ask_user_more_wait", { ticket: "", mod: true });
    const address = JSON.parse(content[0].text);
    await post($, address, { event: "start" });
    return address;
  } catch (error) {
    server = undefined;
    throw error;
  }
}

/**
 * @param {Engine} $
 * @param {Report} report
 */
async function tell($, report) {
  if (!isInteractive) throw new Error("Nobody is at this terminal.");
  server ??= connect($);
  return post($, await server, report);
}

/**
 * @param {Engine} $
 * @param {Order & { do: "submit" }} order
 */
async function submit($, { text, conversation, round }) {
  // Claude Code refuses a submit that a tool's hook makes, so the hook only releases this one and waits until it starts.
  /** @type {((value?: unknown) => void) | undefined} */
  const started = isBusy ? await new Promise((release) => held.push(() => new Promise(release))) : undefined;
  let submitted;
  try {
    if (started && !(await tell($, { event: "held", round })).isOwed) return false;
    if ((await $.session.id()) !== conversation) return false;
    submitted = $.prompt.submit({ text, asUser: true, wait: !isBusy });
  } finally {
    started?.();
  }
  return !(await submitted).drop;
}

const releaseHeld = () => Promise.all(held.splice(0).map((release) => release()));

/**
 * @param {Engine} $
 * @param {Order} order
 */
async function carryOut($, order) {
  switch (order.do) {
    case "run": {
      const isTyping = Date.now() - typedAt < TYPING_MS && (await $.prompt.read()).text.trim();
      const argv = [...order.argv, ...(isTyping ? order.ifTyping : [])];
      return (await $.process.run(argv, { terminal: true, env: order.env })).exitCode;
    }
    case "submit":
      return submit($, order);
    case "status":
      return $.ui.status(order.text ?? undefined);
    case "log":
      return $.ui.log(order.text);
    case "fill":
      return $.prompt.fill({ text: order.text, mode: "insert" });
  }
}

/**
 * Takes orders for as long as the server is there.
 * @param {Engine} $
 */
async function follow($) {
  if (isFollowing || !isInteractive) return;
  isFollowing = true;
  for (let failures = 0; failures < RETRY_MS.length; ) {
    try {
      const { orders } = await tell($, { event: "next" });
      failures = 0;
      for (const order of orders) {
        const done = carryOut($, order).catch(() => null);
        if (order.id === null) continue;
        done.then((result) => tell($, { event: "done", id: order.id, result: result ?? null })).catch(() => {});
      }
    } catch {
      // One failure may be a request that timed out while the machine slept. More mean that the server has gone.
      if (failures > 0) server = undefined;
      await $.clock.sleep(RETRY_MS[failures++]);
    }
  }
  isFollowing = false;
  $.ui.status(undefined);
}

/**
 * Tells the server what led to a question, before the hook that asks it runs.
 * @param {Engine} $
 * @param {{ tool_use_id?: string, agentId?: string }} call
 */
async function announce($, { tool_use_id: id, agentId }) {
  const rows = await $.session.messages(agentId ? { agentId } : undefined);
  const messages = (Array.isArray(rows) ? rows.slice(-MESSAGES) : []).map(({ role, text, toolUses }) => {
    return { role, text, isAnswered: toolUses.some((use) => answered.has(use.tool_use_id)) };
  });
  const task = agentId && (await $.agent.list()).find((agent) => agent.id === agentId)?.description;
  await tell($, { event: "call", id, messages, task });
}

/**
 * The ids of the conversation's tool uses, and of the subagents that they have started.
 * @param {Engine} $
 */
async function callsOf($) {
  const uses = (await $.session.messages()).flatMap((message) => message.toolUses);
  return uses.flatMap((use) => [use.tool_use_id, ...(use.agentId ? [use.agentId] : [])]);
}

/**
 * Tells the server what a rewind has removed. A call can also be missing after a compaction, so only this proves it.
 * @param {Engine} $
 * @param {string[]} before
 */
async function announceRewind($, before) {
  const kept = new Set(await callsOf($));
  await tell($, { event: "rewind", removed: before.filter((id) => !kept.has(id)) });
}

/**
 * Tells the server of another conversation, once Claude Code has gone over to it. For /resume that is after its hooks.
 * @param {Engine} $
 * @param {string} id
 */
async function announceConversation($, id) {
  for (const pause of RETRY_MS) {
    if ((await $.session.id()) === id) break;
    await $.clock.sleep(pause);
  }
  await tell($, { event: "conversation" });
}

/** @param {On} on */
export function register(on) {
  on("session.start", async ($, e, next) => {
    isInteractive = e.isInteractive;
    void follow($);
    await $.command.register({
      name: "questions",
      description: "Open the questions that wait for you, or change an answer: all, WORDS",
      immediate: true,
    });
    return next(e);
  });
  on("classic.SessionStart", async ($, e, next) => {
    if (e.source !== "startup") announceConversation($, e.session_id).catch(() => {});
    return next(e);
  });
  on("session.load", async ($, e, next) => {
    if (!e.messages || e.id !== (await $.session.id())) return next(e);
    const before = await callsOf($);
    const result = await next(e);
    await announceRewind($, before).catch(() => {});
    return result;
  });
  on("prompt.submit", (_$, e, next) => {
    if (e.origin.kind === "bridge" || e.origin.kind === "composer") isRemote = e.origin.kind === "bridge";
    return next(e);
  });
  // Where no form is collapsed, the key stays Claude Code's.
  on("ui.key", { component: "Prompt", key: "t" }, async ($, e, next) => {
    const reply = e.ctrl ? await tell($, { event: "expand" }).catch(() => undefined) : undefined;
    return reply?.isTaken ? {} : next(e);
  });
  on("prompt.edit", (_$, e, next) => {
    typedAt = Date.now();
    return next(e);
  });
  on("turn.start", (_$, e, next) => {
    if (!e.agentId) [isBusy, denial] = [true, undefined];
    return next(e);
  });
  on("turn.complete", ($, e, next) => {
    if (!e.agentId) [isBusy, denial] = [false, undefined];
    if (!isBusy) void releaseHeld();
    if (server) tell($, { event: "turn", agent: e.agentId }).catch(() => {});
    return next(e);
  });
  on("tool.call", async (_$, e, next) => {
    if (e.agentId) return next(e);
    // A hook that ends the turn still lets the later calls of the same message run.
    if (denial) return { deny: denial };
    const result = await next(e);
    await releaseHeld();
    return result;
  });
  on("tool.call", { tool: [OWN_TOOL, `${OWN_TOOL}_wait`, "AskUserQuestion"] }, async ($, e, next) => {
    const result = await next(e);
    answered.add(e.tool_use_id);
    const reply = await tell($, { event: "called", id: e.tool_use_id }).catch(() => undefined);
    denial ??= reply?.text;
    return result;
  });
  on("tool.call", { tool: [OWN_TOOL, "AskUserQuestion"] }, async ($, e, next) => {
    void follow($);
    await announce($, e).catch(() => {});
    return next(e);
  });
  // The mod's own calls do not come by here.
  on("tool.call", { tool: `${OWN_TOOL}_wait` }, (_$, e, next) =>
    e.mod ? { deny: "Send the ticket alone." } : next(e),
  );
  on("command.run", { command: "questions" }, async ($, e) => {
    if (e.origin.kind === "composer") isRemote = false;
    const report = { event: "questions", words: e.args };
    const { text } = await tell($, report).catch(() => ({ text: "ask-user-more is not running." }));
    return text ? { text } : {};
  });
}
