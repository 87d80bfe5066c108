// `/answer`: makes the model calls that the addon asks for, shows their progress, and opens the form.

const native = require("./native.js");
const { json, messageOf, conversationOf, unless } = require("./shared.js");
const { name, description, inputSchema } = require("../lib/tool.json");

/** @import { FormQueue } from "./form-queue.js" */
/** @import { Context, Step } from "./types.d.ts" */

const PROGRESS = "ask-user-more";

/** @param {{ provider: string, id: string }} model */
const nameOf = ({ provider, id }) => `${provider}/${id}`;

/**
 * A spinner above the editor, so that typing goes on there. Esc cancels. An RPC client gets a status line.
 * @param {FormQueue} queue
 * @param {Context} ctx
 * @returns {{ signal: AbortSignal, say(text: string): void, close(): void }}
 */
function showProgress({ kit, closing }, { ui, mode }) {
  const cancel = new AbortController();
  const signal = AbortSignal.any([cancel.signal, closing]);
  /** @param {string | undefined} text */
  const say = (text) => ui.setStatus(PROGRESS, text);
  const progress = { signal, say, close: () => say(undefined) };
  if (mode !== "tui") return progress;
  const keybindings = kit.getKeybindings();
  const unlisten = ui.onTerminalInput((data) => {
    if (kit.isKeyRelease(data)) return undefined;
    const cancels = keybindings.matches(data, "tui.select.cancel");
    if (cancels) cancel.abort();
    // pi would hold a message back until this command ends, and then drop it for the answers. So it stays in the editor.
    const submits = keybindings.matches(data, "tui.input.submit") || keybindings.matches(data, "app.message.followUp");
    return { consume: cancels || submits };
  });
  ui.setWidget(PROGRESS, (tui, theme) => {
    const spinner = new kit.Loader(
      tui,
      (text) => theme.fg("accent", text),
      (text) => theme.fg("muted", text),
    );
    progress.say = (text) => spinner.setMessage(`${text} (${keybindings.getKeys("tui.select.cancel")[0]} to cancel)`);
    progress.close = () => {
      spinner.stop();
      unlisten();
      if (!closing.aborted) ui.setWidget(PROGRESS, undefined);
    };
    return spinner;
  });
  return progress;
}

/**
 * @param {FormQueue} queue
 * @param {Context} ctx
 */
async function answer(queue, ctx) {
  // The branch does not have the message that is being written, so an older one would be read.
  if (!ctx.isIdle()) throw new Error("The agent is still working. Run /answer when it has finished.");
  const { modelRegistry, scopedModels, model: chat } = ctx;
  const usable = scopedModels.length > 0 ? scopedModels.map(({ model }) => model) : modelRegistry.getAvailable();
  const models = new Map([...usable, ...(chat ? [chat] : [])].map((model) => [nameOf(model), model]));
  const messages = ctx.sessionManager.getBranch().flatMap((entry) => (entry.type === "message" ? [entry.message] : []));
  const talk = messages.filter(({ role }) => role === "user" || role === "assistant");
  const extractor = new native.Extractor(
    talk.map(json),
    { chat: chat && nameOf(chat), usable: usable.map(nameOf) },
    conversationOf(ctx),
  );

  /**
   * @param {Step & { kind: "ask" }} step
   * @param {AbortSignal} signal
   */
  async function complete({ model: chosen, systemPrompt, prompt }, signal) {
    const model = /** @type {NonNullable<typeof chat>} */ (models.get(chosen));
    const message = { role: /** @type {const} */ ("user"), content: prompt, timestamp: Date.now() };
    const context = { systemPrompt, messages: [message], tools: [{ name, description, parameters: inputSchema }] };
    try {
      const reply = await modelRegistry.complete(model, context, { signal });
      // pi counts an extension's usage from 1.8 on.
      queue.pi?.appendUsage?.({ kind: "answer", provider: model.provider, model: model.id, usage: reply.usage });
      return reply;
    } catch (error) {
      return { stopReason: "error", errorMessage: messageOf(error) };
    }
  }

  const progress = showProgress(queue, ctx);
  let step = extractor.first();
  try {
    while (step.kind === "ask") {
      progress.say(step.progress);
      const signal = AbortSignal.any([progress.signal, AbortSignal.timeout(step.timeoutMs)]);
      const reply = await unless(signal, complete(step, signal));
      if (progress.signal.aborted) return;
      step = extractor.after(reply && json(reply));
    }
  } finally {
    progress.close();
  }
  // It opens after a wait, by when the person may be typing again.
  if (step.kind === "found") await queue.ask({ source: "answer", call: step.call }, ctx, { unasked: true });
  else ctx.ui.notify(step.text, step.kind === "failed" ? "error" : "info");
}

module.exports = { answer };
