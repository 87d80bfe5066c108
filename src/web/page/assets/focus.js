// The browser's focus. It goes where the session's cursor is, and the session is told when the person moves it.

import { active, reveal, TEXT } from "./dom.js";
import { lookAt } from "./previews.js";

/** The script is moving the focus, so that is no news to the session. */
let isFollowing = false;

/**
 * The id by which the session knows where an element is.
 * @param {Element} element
 */
export const placeOf = (element) => element.closest("[data-stop], [id$=-add-note], .table-row, .question, #form")?.id;

/**
 * Runs something that may move the focus, and reports none of that.
 * @param {() => void} change
 */
export function unreported(change) {
  isFollowing = true;
  try {
    change();
  } finally {
    isFollowing = false;
  }
}

/**
 * Selects a default, since typing 5 at a default of 3 must not give 35. One that is too long for its field opens at its start.
 * @param {HTMLInputElement} field
 */
function placeCaret(field) {
  if (field.matches(".untouched:not(.default)") && field.scrollHeight > field.clientHeight) {
    field.setSelectionRange(0, 0);
    field.scrollTop = 0;
  } else field.setSelectionRange(field.matches(".default") ? 0 : field.value.length, field.value.length);
}

/**
 * Gives the focus to the element that the session's cursor is on, and scrolls nothing.
 * @param {string} id
 */
export function focusOn(id) {
  const control = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
  if (!control) return;
  reveal(control, true);
  control.parentElement?.closest("details")?.setAttribute("open", "");
  control.focus({ preventScroll: true });
  if (control.matches(TEXT)) placeCaret(control);
}

/**
 * Makes a list one stop for Tab.
 * @param {Element} question
 * @param {Element | null} wanted without it, the stop stays where it is
 */
export function placeTabStop(question, wanted) {
  const before = question.querySelector('.pick[tabindex="0"]');
  const isInside = active().matches(".pick") && question.contains(active());
  const pick = wanted ?? before ?? question.querySelector(".pick");
  // A browser tabs to no radio button but the checked one.
  const checked = pick?.closest(".cells, .rows")?.querySelector("[type=radio]:checked");
  const stop = isInside ? active() : (checked ?? pick);
  if (stop === before) return;
  before?.setAttribute("tabindex", "-1");
  stop?.setAttribute("tabindex", "0");
}

/** @param {import("./connection.js").Connection} connection */
export function followFocus(connection) {
  /** The pointer's focus is reported when its button comes up, since the reply may move what is being clicked. */
  let isPointing = false;
  /** The pointer was used last, and not the keyboard. */
  let hasPointed = false;
  let isTabbing = false;
  /** @type {Element | undefined} */
  let last;

  /**
   * @param {Element} element
   * @param {Event} event
   */
  function report(element, { timeStamp }) {
    const id = placeOf(element);
    if (id && connection.takesEdits) connection.send({ do: "focus", id }, timeStamp);
  }

  addEventListener("keydown", ({ key }) => ([isTabbing, hasPointed] = [key === "Tab", false]), true);
  addEventListener("pointerdown", () => ([isPointing, hasPointed, isTabbing] = [true, true, false]), true);
  addEventListener("pointercancel", () => (isPointing = false), true);
  addEventListener("contextmenu", () => (isPointing = false), true);
  addEventListener("pointerup", (event) => {
    const target = /** @type {Element} */ (event.target);
    isPointing = false;
    // A click on an option says for itself where the cursor goes.
    if (!target.closest("label:has(.pick)"))
      report(target.closest(".note")?.querySelector("textarea") ?? target, event);
  });
  addEventListener("focusin", (event) => {
    const [target, question] = [active(), active().closest(".question")];
    if (question && target.matches(".pick")) placeTabStop(question, target);
    // The same element gets it again when the window comes back.
    if (target === last) return;
    last = target;
    // Opening a preview under a row at the start of a click would move the rows.
    if (target.matches(".pick") && !hasPointed) lookAt(target.closest(".option"), { isPassing: true });
    if (isFollowing || isPointing) return;
    // Tab selects the text of an input, but not that of a textarea.
    if (isTabbing && target.matches(TEXT)) placeCaret(target);
    report(target, event);
  });
}
