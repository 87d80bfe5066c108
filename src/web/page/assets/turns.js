// Keeps keys, pastes and clicks in order while the server has yet to say where the focus goes.

/** @typedef {{ time: number, view: import("./connection.js").View }} Moment */

export class Turns {
  /** @type {(() => void)[] | undefined} */
  #steps;
  /** @type {Moment | undefined} */
  #replaying;

  /** @param {import("./connection.js").Link} link */
  constructor(link) {
    this.link = link;
  }

  get waiting() {
    return this.#steps !== undefined;
  }

  /**
   * When the person did what is being handled, and what the page showed them then.
   * @returns {Moment}
   */
  get now() {
    return this.#replaying ?? { time: Date.now(), view: this.link.view };
  }

  /** Holds the steps that follow until the server has confirmed every edit, if it still can. */
  async wait() {
    if (this.#steps || this.link.lost || this.link.view.over) return;
    const steps = /** @type {(() => void)[]} */ ([]);
    this.#steps = steps;
    await this.link.settled();
    this.#steps = undefined;
    for (const step of steps) step();
  }

  /**
   * Takes a step now, or after the wait.
   * @param {() => void} step
   */
  take(step, moment = this.now) {
    if (this.#steps) return void this.#steps.push(() => this.take(step, moment));
    const outer = this.#replaying;
    this.#replaying = moment;
    step();
    this.#replaying = outer;
  }
}
