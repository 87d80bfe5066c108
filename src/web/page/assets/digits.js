// Holds a run of digits until it is known to be picks and not the start of a text. The rule is that of
// session/digits.rs, which cannot be asked in time: the next key may come before any reply.

import { all, byId } from "./dom.js";
import { assumePick, hiddenQuestions, nextAfter } from "./focus.js";
import { rowOf } from "./table.js";

/**
 * @typedef {object} Run
 * @property {number} first the question at which it began
 * @property {string} typed
 * @property {HTMLInputElement[]} picks
 * @property {boolean[]} hidden the questions that would be hidden after those picks
 * @property {number | undefined} next the question that a further digit is for
 * @property {Element | undefined} nextRow and the row, if the last digit answered the one above it in a table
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
   * @param {(question: number) => Element | undefined} currentRow of a question that is a table
   */
  add(key, position, currentRow) {
    const question = this.#run ? this.#run.next : position;
    const rows =
      question === undefined
        ? []
        : all("[data-digit]", this.#run?.nextRow ?? currentRow(question) ?? byId(`q${question}`));
    const pick = rows.find(({ dataset }) => dataset.digit === key.normalize("NFKC"));
    if (!pick || question === undefined) return false;
    const { first = position, typed = "", picks = [], hidden = hiddenQuestions(), timer } = this.#run ?? {};
    clearTimeout(timer);
    if (!rowOf(pick)) assumePick(hidden, pick);
    pick.closest(".cell, .option")?.classList.add("pending");
    const nextRow = "waits" in pick.dataset ? undefined : (rowOf(pick)?.nextElementSibling ?? undefined);
    this.#run?.nextRow?.classList.remove("next");
    nextRow?.classList.add("next");
    nextRow?.scrollIntoView({ block: "nearest" });
    const next = pick.type === "checkbox" || nextRow ? question : nextAfter(question, hidden);
    this.#run = {
      first,
      typed: typed + key,
      picks: [...picks, pick],
      hidden,
      next: "waits" in pick.dataset ? undefined : next,
      nextRow,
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
    for (const pick of run?.picks ?? []) pick.closest(".cell, .option")?.classList.remove("pending");
    run?.nextRow?.classList.remove("next");
    return run;
  }
}
