// A table's rows: where the focus is in them, and the keys that mean something else there than in a list.

import { active, all, byId, questionOf } from "./dom.js";

/** @typedef {import("./connection.js").Connection} Connection */

const JUMP_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @param {Element | null | undefined} element */
export const rowOf = (element) =>
  /** @type {HTMLElement | null | undefined} */ (element?.closest(".table-row")) ?? undefined;

/**
 * The position of the row that an element is in.
 * @param {Element | null | undefined} element
 */
export function rowNumberOf(element) {
  const row = rowOf(element);
  return row && Number(row.dataset.row);
}

/**
 * The row that digits and typing at this question go to: the one with the focus, or else the one that it starts at.
 * @param {Connection} connection
 * @param {number} position
 */
export function currentRow(connection, position) {
  const focused = questionOf(active()) === position ? rowOf(active()) : undefined;
  return focused ?? rowOf(document.getElementById(connection.questions[position].start ?? ""));
}

/**
 * Focuses the person's answer in a row, else the recommendation, else the default, else the first option.
 * @param {Element} row
 */
export function enterRow(row) {
  const candidates = [".pick:checked:not(.default)", ".recommended .pick", ".pick:checked", ".pick"];
  candidates
    .map((selector) => all(selector, row)[0])
    .find(Boolean)
    ?.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement} question
 * @param {import("./connection.js").TableView} view
 */
export function fillTable(question, { defaults, named }) {
  const untouched = new Set(defaults);
  for (const pick of all(".pick", question)) {
    pick.classList.toggle("default", untouched.has(pick.id));
    pick.classList.toggle("named", pick.id === named);
  }
}

export class TableKeys {
  #connection;
  #goOn;
  /** The rows that have a letter to jump by. @type {HTMLElement[]} */
  #lettered = [];

  /**
   * @param {Connection} connection
   * @param {() => void} goOn moves to what follows the question
   */
  constructor(connection, goOn) {
    this.#connection = connection;
    this.#goOn = goOn;
    addEventListener("pointerdown", () => this.#endJump(), true);
  }

  /**
   * Takes a key that is pressed with Alt, by its place on the keyboard: on a Mac that types another character.
   * @param {string} code
   * @returns {boolean} whether it meant something here
   */
  chord(code) {
    const row = active().matches(".pick") ? rowOf(active()) : undefined;
    if (!row) return false;
    if (code === "KeyR") this.#connection.send({ do: "recommend" });
    else if (code === "KeyA") this.#connection.send({ do: "all", question: questionOf(row) });
    else if (code === "KeyJ") this.#startJump(row);
    else return false;
    return true;
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it meant something here
   */
  press(key) {
    if (this.#lettered.length && this.#finishJump(key)) return true;
    const [target, row] = [active(), rowOf(active())];
    if (!row || !target.matches(".pick, textarea")) return false;
    const option = target.matches(".pick") ? Number(target.value) : undefined;
    if (key === "Enter") {
      if (option) target.checked = true;
      this.#send({ do: "enter", option });
      if (row.nextElementSibling) enterRow(row.nextElementSibling);
      else this.#goOn();
    } else if (!option) {
      if (key === "Escape") this.#moveTo(row);
      return key === "Escape";
    } else if (key === " " && target.checked) this.#send({ do: "pick", on: false });
    else return this.#move(key, row);
    return true;
  }

  /**
   * The arrows move without picking.
   * @param {string} key
   * @param {HTMLElement} row
   */
  #move(key, row) {
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (sideways) {
      const picks = all(".pick", row);
      picks.at((picks.indexOf(active()) + sideways) % picks.length)?.focus();
      return true;
    }
    const to = {
      ArrowUp: row.previousElementSibling ?? row,
      ArrowDown: row.nextElementSibling ?? row,
      Home: row.parentElement?.firstElementChild,
      End: row.parentElement?.lastElementChild,
    }[key];
    if (to) this.#moveTo(to);
    return Boolean(to);
  }

  /** @param {Element} row */
  #moveTo(row) {
    enterRow(row);
    this.#send({ do: "move" });
  }

  /** @param {import("./connection.js").Edit} edit */
  #send(edit) {
    this.#connection.send(
      { ...edit, question: questionOf(active()), row: rowNumberOf(active()) },
      { control: active() },
    );
  }

  /** @param {HTMLElement} row */
  #startJump(row) {
    this.#endJump();
    const rows = all(".table-row", byId(`q${questionOf(row)}`));
    const firstInView = rows.findIndex((it) => it.getBoundingClientRect().bottom > 0);
    const from = Math.max(0, Math.min(firstInView, rows.length - JUMP_LETTERS.length));
    this.#lettered = rows.slice(from, from + JUMP_LETTERS.length);
    for (const [at, it] of this.#lettered.entries()) it.dataset.letter = JUMP_LETTERS[at];
  }

  /** @param {string} key */
  #finishJump(key) {
    const row = this.#lettered.find(({ dataset }) => dataset.letter === key);
    // A row's number must not answer the current row.
    if (!row && /^[a-z\d]$/i.test(key)) return true;
    this.#endJump();
    if (row) this.#moveTo(row);
    return Boolean(row) || key === "Escape";
  }

  #endJump() {
    for (const row of this.#lettered.splice(0)) delete row.dataset.letter;
  }
}
