// Measures what the person has in front of them, which the session needs to know before a key.

import { active, all, byId, questionOf } from "./dom.js";

/**
 * @typedef {object} Sight
 * @property {number[]} hidden the questions that are not on the page
 * @property {number} [question] the one that the next two are about
 * @property {boolean} hidesCursor
 * @property {boolean} fileScrolls
 */

/** The height of the window that the bar leaves free. */
export const room = () =>
  innerHeight - (getComputedStyle(byId("bar")).position === "sticky" ? byId("bar").offsetHeight : 0);

/**
 * The box of a question's file, if the file scrolls within that.
 * @param {Element | null | undefined} head
 */
export function scrollingFile(head) {
  const lines = head?.querySelector(".lines");
  return lines && lines.scrollHeight > lines.clientHeight + 1 ? lines : undefined;
}

/** @param {Element} element */
function isOutOfView(element) {
  const { top, bottom } = (element.closest("label") ?? element).getBoundingClientRect();
  const list = element.closest(".scroll")?.getBoundingClientRect() ?? { top: 0, bottom: Infinity };
  const [from, to] = [Math.max(0, list.top), Math.min(room(), list.bottom)];
  return !element.closest("#bar, dialog") && (bottom <= from || top >= to);
}

/**
 * @param {string | null} highlighted the id of what the last view highlighted
 * @returns {Sight}
 */
export function measure(highlighted) {
  // Tab may have led on from there, and the server has yet to say so.
  const cursor =
    (!active().matches("[data-stop]:not(.line)") && document.getElementById(highlighted ?? "")) || active();
  const head = cursor.closest(".question")?.querySelector(".head");
  return {
    hidden: all(".question[hidden]", byId("form")).flatMap((question) => questionOf(question) ?? []),
    question: questionOf(cursor),
    hidesCursor: isOutOfView(cursor),
    fileScrolls: (head?.clientHeight ?? 0) > room() || Boolean(scrollingFile(head)),
  };
}

export function firstRowInView() {
  const rows = all(".table-row", active().closest(".question") ?? document);
  return Math.max(
    0,
    rows.findIndex((row) => row.getBoundingClientRect().bottom > 0),
  );
}
