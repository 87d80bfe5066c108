// Holds a run of digits until it is known to be picks and not the start of a text. The rule is that of
// session/digits.rs, which cannot be asked in time: the next key may come before any reply.

import { all, byId } from "./dom.js";
import { assumePick, hiddenQuestions, nextAfter } from "./focus.js";

/**
 * @typedef {object} Run
 * @property {number} first the question at which it began
 * @property {string} typed
 * @property {HTMLInputElement[]} picks
 * @property {boolean[]} hidden the questions that would be hidden after those picks
 * @property {number | undefined} next the question that a further digit is for
 * @property {number} until
 * @property {number} timer
 */

export class Digits {
  /** @type {Run | undefined} */
  #run;

  /**
   * @param {number} pause the milliseconds after which a run is over
   * @param {() => void} expired called when a run has ended by itself
   */
  constructor(pause, expired) {
    this.pause = pause;
    this.expired = expired;
  }

  /** The row of the last digit, while the run is open. A timer can be late, so the clock is asked too. */
  get last() {
    if (this.#run && Date.now() >= this.#run.until) this.expired();
    return this.#run?.picks.at(-1);
  }

  /**
   * Adds a digit to the run, if it is a row of the question that the run has come to.
   * @param {string} key
   * @param {number} position the question that has the focus
   */
  add(key, position) {
    const question = this.#run ? this.#run.next : position;
    const rows = question === undefined ? [] : all("[data-digit]", byId(`q${question}`));
    const pick = rows.find(({ dataset }) => dataset.digit === key.normalize("NFKC"));
    if (!pick || question === undefined) return false;
    const { first = position, typed = "", picks = [], hidden = hiddenQuestions(), timer } = this.#run ?? {};
    clearTimeout(timer);
    assumePick(hidden, pick);
    pick.closest(".option")?.classList.add("pending");
    const next = pick.type === "checkbox" ? question : nextAfter(question, hidden);
    this.#run = {
      first,
      typed: typed + key,
      picks: [...picks, pick],
      hidden,
      next: "waits" in pick.dataset ? undefined : next,
      until: Date.now() + this.pause,
      timer: setTimeout(this.expired, this.pause),
    };
    return true;
  }

  /** Ends the run, and gives it to be picked or typed. */
  take() {
    const run = this.#run;
    this.#run = undefined;
    clearTimeout(run?.timer);
    for (const pick of run?.picks ?? []) pick.closest(".option")?.classList.remove("pending");
    return run;
  }
}
