// Turns clicks and taps into edits.

import { compare } from "./compare.js";
import { all, byId, questionOf, reveal } from "./dom.js";
import { lookAt, pressLook } from "./previews.js";
import { t } from "./words.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** The buttons after which the session says where the focus goes. */
const LEADING = /^(press|key|send|later|explain|ask-to-cancel|cancel|restore|dismiss|recommend|undo|\w+-reading)$/;

/**
 * @param {Element} control
 * @param {string} name
 */
function numberAround(control, name) {
  const text = control.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return text ? Number(text) : undefined;
}

/**
 * Sends the edit that a button stands for.
 * @param {Connection} connection
 * @param {HTMLButtonElement} button
 * @param {number} at
 */
export function pressButton(connection, button, at) {
  const edit = {
    do: button.dataset.do ?? "",
    id: button.id,
    question: questionOf(button),
    row: numberAround(button, "row"),
    option: numberAround(button, "option"),
    [button.dataset.do === "key" ? "key" : "text"]: button.value,
  };
  if (LEADING.test(edit.do)) connection.sendLeading(edit, at);
  else connection.send(edit, at);
}

/** @param {Element} button */
async function copy(button) {
  const [answers] = all("textarea", button.closest(".notice") ?? document);
  answers.select();
  await navigator.clipboard.writeText(answers.value);
  button.textContent = t("script-copied");
}

/** @param {Connection} connection */
export function followPointer(connection) {
  /** The button that the last single click pressed. @type {Element | null} */
  let pressed = null;
  /** The click that wakes an inert page may have been meant to focus the window. */
  let wakes = false;

  /** @param {PointerEvent} event */
  function point({ timeStamp }) {
    wakes = connection.guard === "woken";
    if (connection.takesEdits) connection.send({ do: "point" }, timeStamp, { liftsGuard: true });
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const target = /** @type {HTMLInputElement} */ (event.target);
    const button = target.closest("button");
    // A button may make way for something else, which the second half of a double click must not hit.
    if (event.detail > 1 && pressed && button !== pressed) return event.preventDefault();
    if (event.detail === 1) pressed = button;
    if (wakes) {
      wakes = false;
      return event.preventDefault();
    }
    if (button?.matches(".look")) return pressLook(button);
    if (!connection.takesEdits && target.closest("#form")) return event.preventDefault();
    // The second half of a double click would untick, or in a ranking hit the row that has moved there.
    if (event.detail > 1 && target.closest(".ranking .option, label:has([type=checkbox])"))
      return event.preventDefault();
    if (target.matches(".pick")) {
      // Safari does not focus what is clicked, and the keys must go on from here.
      target.focus({ preventScroll: true });
      connection.send({ do: "click", id: target.id }, event.timeStamp);
      lookAt(target.closest(".option"), { onlyInPane: Boolean(target.closest(".table-row")) });
    } else if (button?.dataset.reveals) {
      reveal(byId(button.dataset.reveals), true);
      byId(button.dataset.reveals).focus();
    } else if (button?.dataset.do) pressButton(connection, button, event.timeStamp);
    else if (button?.matches(".copy")) copy(button);
    else if (button?.matches(".compare")) compare(/** @type {Element} */ (button.closest(".question")));
    else if (button?.matches("[data-closes]")) button.closest("dialog")?.close();
  }

  addEventListener("pointerdown", point, true);
  addEventListener("click", click, true);
}
