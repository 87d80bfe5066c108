// Shows how many questions wait, and sends each late answer to the agent as a message.

const native = require("./native.js");
const { REPLY, conversationOf } = require("./shared.js");

/** @import { Context, Pi } from "./types.d.ts" */

const STATUS = "ask-user-more:waiting";
/** How often an answer that waits for a busy agent looks whether it has become idle. */
const IDLE_CHECK_MS = 100;

class Mail {
  #pi;
  #ctx;
  /** @type {string | undefined} */
  #status;
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /**
   * @param {Pi} pi
   * @param {Context} ctx
   * @param {string[]} entries
   */
  constructor(pi, ctx, entries) {
    this.#pi = pi;
    this.#ctx = ctx;
    this.native = new native.Mail(conversationOf(ctx), entries, () => this.#refresh());
    this.#timer = setTimeout(() => this.#refresh());
  }

  #refresh() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    const status = this.native.status() ?? undefined;
    if (status !== this.#status) this.#ctx.ui.setStatus(STATUS, status);
    this.#status = status;
    if (!this.native.hasMessage()) return;
    // Esc empties pi's queue of messages. So a busy agent gets none until `send` is called between two of its steps.
    if (this.#ctx.isIdle()) this.send(1);
    this.#timer = setTimeout(() => this.#refresh(), IDLE_CHECK_MS).unref();
  }

  send(most = Number.POSITIVE_INFINITY) {
    for (let sent = 0; sent < most; sent++) {
      const message = this.native.nextMessage();
      if (!message) return;
      this.#pi.sendMessage({ customType: REPLY, display: true, ...message }, { triggerTurn: true, deliverAs: "steer" });
    }
  }

  /** @param {{ role: string, customType?: string, toolCallId?: string, details?: unknown }} message */
  received({ role, customType, toolCallId, details }) {
    if (role !== "toolResult" && customType !== REPLY) return;
    // pi writes the message to its session after the handlers of this event.
    setImmediate(() => this.native.confirm(toolCallId ? { toolCallId } : { details }));
  }

  close() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.native.close();
  }
}

exports.Mail = Mail;
