// Consent, the two settings commands, and hiding the tool while it is off.

const native = require("./native.js");
const { conversationOf } = require("./shared.js");
const { name } = require("../lib/tool.json");

/** @import { Context } from "./types.d.ts" */

/**
 * @param {Context} ctx
 */
const consentState = (ctx) => native.consentState(conversationOf(ctx));

class Settings {
  #queue;
  /** The reply to the consent form, if it could not be stored. @type {boolean | undefined} */
  #unstored;
  #hidden = false;

  /** @param {import("./form-queue.js").FormQueue} queue */
  constructor(queue) {
    this.#queue = queue;
  }

  /**
   * At the start of a session. Resolves with whether forms may open by themselves.
   * @param {Context} ctx
   */
  async greet(ctx) {
    for (const problem of consentState(ctx).problems) ctx.ui.notify(problem, "warning");
    // An RPC client cannot reply yet, so it is asked before its first form.
    if (ctx.mode === "tui") await this.consent(ctx);
    return !this.#queue.closing.aborted && this.#apply(ctx) && ctx.hasUI;
  }

  /**
   * What is to follow the tool's description.
   * @param {Context} ctx
   */
  guidance(ctx) {
    return consentState(ctx).guidance;
  }

  /**
   * Whether the person allows forms. If they have not said, they are asked.
   * @param {Context} ctx
   * @param {AbortSignal} [signal]
   * @returns {Promise<boolean>}
   */
  async consent(ctx, signal) {
    const { enabled, consent } = consentState(ctx);
    const known = enabled ?? this.#unstored;
    if (known !== undefined) return known;
    const outcome = await this.#queue.askOwn(consent, ctx, { signal, unasked: true });
    if (!outcome) return false;
    const { allowed, problem } = native.storeConsent(outcome);
    if (problem) {
      this.#unstored = allowed ?? undefined;
      ctx.ui.notify(problem, "warning");
    }
    this.#apply(ctx);
    return allowed === true;
  }

  /**
   * @param {Context} ctx
   * @param {string} words
   */
  configure(ctx, words) {
    ctx.ui.notify(native.configure(conversationOf(ctx), words), "info");
    this.#apply(ctx);
  }

  /** @param {string} start */
  complete(start) {
    return native.completeArgument(start).map((word) => ({ value: word, label: word }));
  }

  /**
   * @param {Context} ctx
   * @param {AbortSignal} [signal]
   */
  edit(ctx, signal) {
    const { kit, closing } = this.#queue;
    const stop = signal ? AbortSignal.any([signal, closing]) : closing;
    return require("./settings-screen.js").showSettings(ctx, { kit, stop, onChange: () => this.#apply(ctx) });
  }

  /**
   * Hides the tool or brings it back, and says whether it is on. One that pi's own options left out stays out.
   * @param {Context} ctx
   */
  #apply(ctx) {
    const { pi } = this.#queue;
    const on = (consentState(ctx).enabled ?? this.#unstored) !== false;
    const active = pi?.getActiveTools() ?? [];
    if (on ? this.#hidden : active.includes(name)) {
      this.#hidden = !on;
      pi?.setActiveTools([...active.filter((tool) => tool !== name), ...(on ? [name] : [])]);
    }
    return on;
  }
}

module.exports = { Settings };
