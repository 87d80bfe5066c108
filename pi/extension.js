// Registers the tool, the commands and the handlers. Whatever needs the addon is required at first use: a throw while
// loading would stop pi from starting.

const { LOADED, PREFIX, REPLY, json, messageOf } = require("./shared.js");
const { name, description, inputSchema } = require("../lib/tool.json");

/** @import { Context, Kit, Pi } from "./types.d.ts" */

/** Enough to hold what the agent wrote before its call. */
const MESSAGES = 40;

/**
 * @param {Context} ctx
 * @returns {import("./data.d.ts").ChatMessage[]}
 */
function lastMessages(ctx) {
  const entries = ctx.sessionManager.getBranch().slice(-MESSAGES);
  return entries.map((entry) => {
    const message = entry.type === "message" ? entry.message : undefined;
    const parts = message?.role === "assistant" ? message.content : [];
    return {
      role: message?.role ?? entry.type,
      text: parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n"),
      isAnswered:
        message?.role === "user" ||
        (message?.role === "toolResult" && message.toolName === name) ||
        (entry.type === "custom_message" && entry.customType === REPLY),
    };
  });
}

/**
 * @param {Pi} pi
 * @param {Kit} kit
 */
function register(pi, kit) {
  /** @type {import("./form-queue.js").FormQueue | undefined} */
  let opened;
  const queue = () => {
    opened ??= new (require("./form-queue.js").FormQueue)(kit, pi);
    return opened;
  };
  const transcript = () => require("./transcript.js");

  /** @type {Parameters<Pi["registerTool"]>[0]} */
  const tool = {
    name,
    label: "Ask",
    description,
    promptSnippet: "Ask the user questions in a form",
    parameters: inputSchema,
    executionMode: "sequential",
    exposure: "model-only",
    // pi would coerce or refuse much that we read, so the call passes its check as text, beside an empty list.
    prepareArguments: (raw) => ({ questions: [], call: json(raw) }),
    async execute(toolCallId, prepared, signal, _onUpdate, ctx) {
      const { call } = /** @type {{ call: string }} */ (prepared);
      const request = { source: /** @type {const} */ ("tool"), call, toolCallId, messages: lastMessages(ctx) };
      const { result, stopsAgent } = await queue().askForAgent(request, ctx, signal);
      // This keeps the result and skips the later calls. `terminate` counts only if every call of the message sets it.
      if (stopsAgent) ctx.abort();
      return result;
    },
    renderCall: (args, theme, context) => transcript().call(kit, theme, context, args),
    renderResult: (result, _options, theme, context) => transcript().result(kit, theme, context, result),
  };
  pi.registerTool(tool);
  pi.registerMessageRenderer(REPLY, (message, options, theme) => transcript().reply(kit, theme, options, message));

  /**
   * @param {Context} ctx
   * @param {() => unknown} job
   */
  async function reporting(ctx, job) {
    try {
      await job();
    } catch (error) {
      ctx.ui.notify(messageOf(error), "error");
    }
  }

  /**
   * @param {string} word
   * @param {string} description
   * @param {(ctx: Context, words: string) => unknown} run
   * @param {(start: string) => { value: string, label: string }[]} [getArgumentCompletions]
   */
  const command = (word, description, run, getArgumentCompletions) =>
    pi.registerCommand(word, {
      description,
      getArgumentCompletions,
      handler: (words, ctx) => reporting(ctx, () => run(ctx, words)),
    });

  command("answer", "Answer the questions in the agent's last message in a form", (ctx) =>
    require("./answer.js").answer(queue(), ctx),
  );
  command("answer:again", "Reopen the last form from /answer", (ctx) =>
    require("./history.js").reopen(queue(), ctx, "answer:again"),
  );
  command("ask:replay", "Reopen the last form that the agent asked, or choose one: all, WORDS", (ctx, words) =>
    words.trim()
      ? require("./history.js").chooseAndReopen(queue(), ctx, words)
      : require("./history.js").reopen(queue(), ctx, "ask:replay"),
  );
  command("questions", "Open the questions that wait for you", (ctx) => queue().openPosted(ctx));
  command("ask-settings", "Change the settings of ask-user-more", (ctx) => queue().settings.edit(ctx));
  command(
    "ask-user-more-config",
    "Show or set the settings of ask-user-more: enable, disable, reset, KEY VALUE",
    (ctx, words) => queue().settings.configure(ctx, words),
    (start) => opened?.settings.complete(start) ?? [],
  );

  pi.on("session_start", ({ reason }, ctx) =>
    reporting(ctx, async () => {
      Reflect.set(globalThis, LOADED, queue());
      const guidance = queue().settings.guidance(ctx);
      if (guidance) pi.registerTool({ ...tool, description: description + guidance });
      if (ctx.mode === "tui") queue().hasJustTyped = require("./typing.js").followTyping(ctx.ui, queue().closing);
      require("./history.js").followBranch(ctx);
      if (ctx.hasUI) queue().mail = new (require("./mail.js").Mail)(pi, ctx, require("./history.js").entriesOf(ctx));
      if (!(await queue().settings.greet(ctx))) return;
      const recovering = reporting(ctx, () => require("./history.js").recover(queue(), ctx));
      // At the start pi draws the transcript, and reads RPC replies, only after this returns. After a reload it puts
      // its editor back then, over any form.
      if (reason === "reload" && ctx.mode === "tui") await recovering;
    }),
  );
  pi.on("turn_end", ({ message }) => {
    if (message.role === "assistant" && !["aborted", "error"].includes(message.stopReason)) opened?.mail?.send();
  });
  pi.on("message_end", ({ message }) => opened?.mail?.received(message));
  pi.on("session_tree", (_event, ctx) => reporting(ctx, () => require("./history.js").followBranch(ctx)));
  pi.on("session_compact", (_event, ctx) => reporting(ctx, () => require("./history.js").recap(pi, ctx)));
  pi.on("session_shutdown", () => {
    Reflect.deleteProperty(globalThis, LOADED);
    opened?.shutDown();
  });
  pi.events.on(`${PREFIX}submit`, (payload) => queue().submit(payload));
}

module.exports = { register };
