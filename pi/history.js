// Forms that come back from the session: by recovery, or by a command.

const native = require("./native.js");
const { PREFIX, REPLY, json, conversationOf } = require("./shared.js");
const { name } = require("../lib/tool.json");

/** @import { FormQueue } from "./form-queue.js" */
/** @import { Context, Pi } from "./types.d.ts" */

/**
 * The branch without what cannot concern a form, since a session may hold many megabytes.
 * @param {Context} ctx
 */
const entriesOf = (ctx) =>
  ctx.sessionManager.getBranch().flatMap((entry) => {
    if (entry.type === "custom_message")
      return entry.customType === REPLY ? json({ customType: REPLY, details: entry.details }) : [];
    if (entry.type !== "message")
      return entry.type === "custom" && entry.customType.startsWith(PREFIX) ? json(entry) : [];
    const { message } = entry;
    if (message.role === "user") return json({ message: { role: "user" } });
    const calls =
      message.role === "assistant" && message.content.some((it) => it.type === "toolCall" && it.name === name);
    return calls || (message.role === "toolResult" && message.toolName === name) ? json(entry) : [];
  });

/**
 * Tells the addon which of the session's rounds were asked on the present branch.
 * @param {Context} ctx
 */
function followBranch(ctx) {
  /** @param {ReturnType<Context["sessionManager"]["getEntries"]>} entries */
  const roundsIn = (entries) =>
    entries.flatMap((entry) => {
      const round = entry.type === "custom" && entry.customType === `${PREFIX}opened` && Object(entry.data).round;
      return typeof round === "string" ? round : [];
    });
  const { sessionManager } = ctx;
  native.followBranch(conversationOf(ctx), roundsIn(sessionManager.getEntries()), roundsIn(sessionManager.getBranch()));
}

/**
 * @param {FormQueue} queue
 * @param {Context} ctx
 */
async function recover(queue, ctx) {
  const requests = native.unanswered(entriesOf(ctx), conversationOf(ctx));
  let afterReply = false;
  for (const request of requests) {
    const quietly = request !== requests.at(-1);
    const { outcome, message } = await queue.ask({ ...request, afterReply }, ctx, { unasked: true, quietly });
    if (!outcome) return;
    if (message) afterReply = true;
  }
}

/**
 * @param {FormQueue} queue
 * @param {Context} ctx
 * @param {"answer:again" | "ask:replay"} source
 */
const reopen = (queue, ctx, source) => queue.ask(native.latest(entriesOf(ctx), source), ctx);

/**
 * Lets the person choose among the forms that hold these words.
 * @param {FormQueue} queue
 * @param {Context} ctx
 * @param {string} words
 */
async function chooseAndReopen(queue, ctx, words) {
  const forms = new Map(native.earlierForms(entriesOf(ctx), words));
  if (forms.size === 0) throw new Error("No form on this branch holds those words. `all` lists every one.");
  const request = forms.get((await ctx.ui.select("Which form do you want to answer again?", [...forms.keys()])) ?? "");
  if (request) await queue.ask(request, ctx, { unasked: true });
}

/**
 * Puts the person's answers back after a compaction, which shortens them.
 * @param {Pi} pi
 * @param {Context} ctx
 */
function recap(pi, ctx) {
  const content = native.recap(entriesOf(ctx));
  if (content) pi.sendMessage({ customType: `${PREFIX}recap`, content, display: false }, { triggerTurn: false });
}

module.exports = { chooseAndReopen, entriesOf, followBranch, recap, recover, reopen };
