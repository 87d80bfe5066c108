// Drops a key that belongs to the question before. The rule is that of session/left_over.rs, which cannot be asked in time.

import { active, questionOf } from "./dom.js";
import { rowNumberOf } from "./table.js";

/** The question and the row that have the focus. */
export const place = () => `${questionOf(active())} ${rowNumberOf(active())}`;

export class LeftOver {
  /** @type {{ key: string, until: number } | undefined} */
  #expected;

  /** @param {Record<string, number>} times for each such key, the milliseconds for which it may come */
  constructor(times) {
    this.times = times;
    addEventListener("pointerdown", () => this.drops(""), true);
  }

  /**
   * @param {string} key
   * @param {number} since when the key was pressed that led on
   */
  expect(key, since) {
    this.#expected = { key, until: since + this.times[key] };
  }

  /**
   * Any other key ends the wait.
   * @param {string} key
   */
  drops(key) {
    if (this.#expected?.key !== key || Date.now() >= this.#expected.until) this.#expected = undefined;
    return this.#expected !== undefined;
  }
}
