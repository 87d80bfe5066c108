// Where the focus goes. It moves at once, by what the last view said, and the server's reply may correct it.

import { all, byId } from "./dom.js";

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
 * Brings a place into view and focuses it. Of a question that is taller than the window, the top is shown.
 * @param {Connection} connection
 * @param {HTMLElement} place a question, or any other element
 */
export function visit(connection, place) {
  const start = startOf(connection, place);
  place.closest("dialog")?.showModal();
  if (!place.matches(".question")) return enter(start);
  const { top, bottom, height } = place.getBoundingClientRect();
  const room = innerHeight - byId("bar").offsetHeight;
  // In a large form, the questions above it get their true height only once they are in view, and would push it out again.
  const isUnsure = place.matches(".large > *") && (top < 0 || bottom > room);
  place.scrollIntoView({ block: isUnsure || height > 0.9 * room ? "start" : "nearest" });
  enter(start, { preventScroll: true });
  scrollListTo(start);
}

/**
 * Scrolls a long list, and not the page, so that this option shows in it.
 * @param {Element} pick
 */
export function scrollListTo(pick) {
  const [list, row] = [pick.closest(".scroll"), pick.closest(".option")];
  if (!list || !(row instanceof HTMLElement)) return;
  const top = row.offsetTop - list.scrollTop;
  if (top < 0 || top + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop - list.clientHeight / 3;
}

/**
 * Makes a list one stop for Tab. While the focus is on an option it has none, so that Tab leaves it either way.
 * @param {Element} question
 * @param {string | null} start
 * @param {EventTarget | null} [focused]
 */
export function placeTabStop(question, start, focused = document.activeElement) {
  const isInside = focused instanceof Element && focused.matches(".pick") && question.contains(focused);
  // A browser tabs to no radio button but the checked one.
  const candidates = ["[type=radio]:checked", `.pick[id="${start}"]`, ".pick"];
  const stop = isInside ? undefined : candidates.map((selector) => question.querySelector(selector)).find(Boolean);
  for (const pick of all('.pick[tabindex="0"]', question)) if (pick !== stop) pick.tabIndex = -1;
  if (stop instanceof HTMLElement && stop.tabIndex < 0) stop.tabIndex = 0;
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
