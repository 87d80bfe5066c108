// Forms that come back from the session: by recovery, or by a command.

const native = require("./native.js");
const { PREFIX, json, parse } = require("./shared.js");
const { name } = require("../lib/tool.json");

/** @import { FormQueue } from "./form-queue.js" */
/** @import { Context, Request } from "./types.d.ts" */

/**
 * The branch without what cannot concern a form, since a session may hold many megabytes.
 * @param {Context} ctx
 */
const entriesOf = (ctx) =>
  ctx.sessionManager.getBranch().flatMap((entry) => {
    if (entry.type !== "message")
      return entry.type === "custom" && entry.customType.startsWith(PREFIX) ? json(entry) : [];
    const { message } = entry;
    if (message.role === "user") return json({ message: { role: "user" } });
    const calls =
      message.role === "assistant" && message.content.some((it) => it.type === "toolCall" && it.name === name);
    return calls || (message.role === "toolResult" && message.toolName === name) ? json(entry) : [];
  });

/**
 * @param {FormQueue} queue
 * @param {Context} ctx
 */
async function recover(queue, ctx) {
  const requests = parse(native.unanswered(entriesOf(ctx)));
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
const reopen = (queue, ctx, source) => queue.ask(parse(native.latest(entriesOf(ctx), source)), ctx);

module.exports = { recover, reopen };
