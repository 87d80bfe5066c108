// Shows one session's forms, one at a time, and does what the addon says when each opens and closes.

const { fetchOptions } = require("../lib/fetch.js");
const { showDialogs } = require("./dialogs.js");
const { showInline } = require("./inline.js");
const native = require("./native.js");
const { Settings } = require("./settings.js");
const { PREFIX, REPLY, json, messageOf, conversationOf, unless } = require("./shared.js");

/** @import { Closing, Context, Kit, Pi, Request } from "./types.d.ts" */

/**
 * @typedef {object} Showing
 * @property {AbortSignal} [signal]
 * @property {boolean} [unasked] the form takes the keyboard by itself
 * @property {boolean} [quietly] the answer starts no turn, since another form follows
 */

class FormQueue {
  settings = new Settings(this);
  /** From the start of a session with a person in it. @type {import("./mail.js").Mail | undefined} */
  mail;
  /** Whether a key has just changed pi's editor. Until the editor is followed, one may have. */
  hasJustTyped = () => true;
  #closing = new AbortController();
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** The form that other extensions have been told of. @type {native.Flow | undefined} */
  #announced;

  /**
   * @param {Kit} kit
   * @param {Pi} [pi] absent when another extension uses the package without this one being loaded
   */
  constructor(kit, pi) {
    this.kit = kit;
    this.pi = pi;
  }

  /** Fires when the session goes. From then on its `pi` and `ctx` throw at any use. */
  get closing() {
    return this.#closing.signal;
  }

  shutDown() {
    this.#closing.abort();
    this.mail?.close();
  }

  /** @param {unknown} payload */
  submit(payload) {
    this.pi?.events.emit(`${PREFIX}submit-result`, native.submit(this.#announced, json(payload)));
  }

  /**
   * For the model or another extension, which may ask only with the person's consent.
   * @param {Request} request
   * @param {Context} ctx
   * @param {AbortSignal} [signal]
   * @returns {Promise<Closing>}
   */
  async askForAgent(request, ctx, signal) {
    if (!ctx.hasUI) return native.unseen(request.call, false);
    const showIfAllowed = async () => {
      if (!(await this.settings.consent(ctx, signal)))
        return signal?.aborted ? native.aborted() : native.unseen(request.call, true);
      return this.#atOnce(request, ctx) ?? this.#show(request, ctx, { signal, unasked: true });
    };
    return this.#inTurn(signal, showIfAllowed);
  }

  /**
   * Posts or withdraws questions, if that is what the model's call does.
   * @param {Request} request
   * @param {Context} ctx
   */
  #atOnce(request, ctx) {
    if (!this.mail || request.source !== "tool") return undefined;
    const closing = native.Flow.atOnce(request, conversationOf(ctx), fetchOptions, this.mail.native);
    if (closing?.entry) this.pi?.appendEntry(closing.entry.customType, closing.entry.data);
    return closing;
  }

  /**
   * `/questions`. Only the first form was asked for: a second Enter must not answer the next.
   * @param {Context} ctx
   */
  async openPosted(ctx) {
    const ids = this.mail?.native.posted() ?? [];
    if (ids.length === 0) ctx.ui.notify("No question is waiting. /ask:replay changes an answer.", "info");
    for (const id of ids) {
      await this.#inTurn(undefined, async () =>
        this.mail?.native.posted().includes(id)
          ? this.#run(native.Flow.posted(id, conversationOf(ctx), fetchOptions), ctx, { unasked: id !== ids[0] })
          : native.aborted(),
      );
    }
  }

  /**
   * @param {Request} request
   * @param {Context} ctx
   * @param {Showing} [showing]
   */
  async ask(request, ctx, showing = {}) {
    if (!ctx.hasUI) throw new Error("A form needs pi's terminal or an RPC client.");
    return this.#inTurn(showing.signal, () => this.#show(request, ctx, showing));
  }

  /**
   * One of the product's own forms. It takes no turn, so it can open over another.
   * @param {unknown} call
   * @param {Context} ctx
   * @param {Showing} showing
   */
  async askOwn(call, ctx, showing) {
    return (await this.#run(native.Flow.transient(json(call), conversationOf(ctx), fetchOptions), ctx, showing))
      .outcome;
  }

  /**
   * @param {AbortSignal | undefined} signal
   * @param {() => Promise<Closing>} job
   * @returns {Promise<Closing>}
   */
  #inTurn(signal, job) {
    const stop = this.#stop(signal);
    const before = this.#turn;
    const mine = unless(stop, before).then(() => (stop.aborted ? native.aborted() : job()));
    this.#turn = Promise.allSettled([before, mine]).then(() => {});
    return mine;
  }

  /** @param {AbortSignal} [signal] */
  #stop(signal) {
    return signal ? AbortSignal.any([signal, this.closing]) : this.closing;
  }

  /**
   * @param {Request} request
   * @param {Context} ctx
   * @param {Showing} showing
   */
  #show(request, ctx, showing) {
    this.#announced = native.Flow.start(request, conversationOf(ctx), fetchOptions);
    return this.#run(this.#announced, ctx, showing);
  }

  /**
   * @param {native.Flow} flow
   * @param {Context} ctx
   * @param {Showing} showing
   * @returns {Promise<Closing>}
   */
  async #run(flow, ctx, { signal, unasked, quietly }) {
    const { pi, kit } = this;
    const { ui, mode } = ctx;
    const stop = this.#stop(signal);
    const { status, plain, entry, event } = flow.opening();
    try {
      if (entry) pi?.appendEntry(entry.customType, entry.data);
      if (event) {
        pi?.events.emit("herdr:blocked", { active: true, label: status });
        pi?.events.emit(`${PREFIX}started`, event);
      }
      const isTyping = () => this.hasJustTyped() && ui.getEditorText() !== "";
      const arrival = !unasked || mode !== "tui" ? "asked" : isTyping() ? "interrupting" : "unasked";
      if (mode !== "tui" || plain) await showDialogs(flow, ui, { arrival, stop, inTerminal: mode === "tui" });
      else {
        /** @param {AbortSignal} signal */
        const settings = (signal) => this.settings.edit(ctx, signal);
        const editor = pi?.getSettings().externalEditor;
        // Without that list the settings are dialogs, which would take the form's place.
        const offered = event && kit.SettingsList ? settings : undefined;
        await showInline(flow, ui, { kit, arrival, stop, status, editor, settings: offered });
      }
    } catch (error) {
      flow.fail(messageOf(error));
    }

    const closing = flow.close(this.mail?.native);
    // pi's editor outlasts a reload.
    if (closing.stray) ui.setEditorText(ui.getEditorText() + closing.stray);
    if (this.closing.aborted) return closing;
    if (closing.notice) ui.notify(closing.notice, "info");
    if (closing.message) {
      const message = { customType: REPLY, display: true, ...closing.message };
      const startsTurn = !quietly && closing.outcome?.status !== "chat";
      pi?.sendMessage(message, { triggerTurn: startsTurn });
      // A message that starts no turn is written at once, and no event says so.
      if (!startsTurn) this.mail?.received({ role: "custom", ...message });
    }
    if (closing.entry) pi?.appendEntry(closing.entry.customType, closing.entry.data);
    if (closing.event) {
      pi?.events.emit("herdr:blocked", { active: false });
      pi?.events.emit(`${PREFIX}completed`, closing.event);
    }
    return closing;
  }
}

exports.FormQueue = FormQueue;
