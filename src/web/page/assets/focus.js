// Where the focus goes. It moves at once, by what the last view said, and the server's reply may correct it.

import { all } from "./dom.js";

/** @typedef {import("./connection.js").Connection} Connection */

/**
 * Focuses a control, and selects its default: typing 5 at a default of 3 must not give 35.
 * @param {HTMLElement} control
 * @param {FocusOptions} [options]
 */
export function enter(control, options) {
  control.focus(options);
  const field = /** @type {HTMLInputElement} */ (control);
  if (field.dataset.default && field.value === field.dataset.default) field.select();
}

/**
 * The control at which the answering of a question starts. Any other element stands for itself.
 * @param {Connection} connection
 * @param {HTMLElement} place
 */
export function startOf(connection, place) {
  const start = document.getElementById(connection.questions[Number(place.dataset.question)]?.start ?? "");
  return start ?? [".refuse", ".filter:not(.typed)", ".answer"].map((it) => all(it, place)[0]).find(Boolean) ?? place;
}

/**
 * @param {Connection} connection
 * @param {HTMLElement} place a question, or any other element
 */
export function visit(connection, place) {
  place.scrollIntoView({ block: "nearest" });
  enter(startOf(connection, place));
}

/** @param {string | undefined} attribute */
const positions = (attribute) => attribute?.split(" ").map(Number) ?? [];

/** Whether each question is hidden. */
export const hiddenQuestions = () => all(".question").map((question) => Boolean(question.hidden));

/**
 * Changes `hidden` to what it is once this option is picked.
 * @param {boolean[]} hidden
 * @param {HTMLInputElement} pick
 */
export function assumePick(hidden, pick) {
  const question = /** @type {HTMLElement} */ (pick.closest(".question"));
  if (pick.type === "radio") for (const later of positions(question.dataset.followUps)) hidden[later] = true;
  for (const later of positions(pick.dataset.asks)) hidden[later] = false;
}

/**
 * The next question that is not hidden.
 * @param {number} position
 */
export function nextAfter(position, hidden = hiddenQuestions()) {
  const next = hidden.indexOf(false, position + 1);
  return next < 0 ? undefined : next;
}
