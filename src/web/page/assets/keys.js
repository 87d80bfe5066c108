// Sends keys to the session, except those that the browser carries out itself: editing in a field, and working a control
// that the session's cursor does not stop at.

import { active, byId, isMultiline, OWN_CONTROL, TEXT } from "./dom.js";
import { unreported } from "./focus.js";
import { turnPreview } from "./previews.js";
import { firstRowInView } from "./sight.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./connection.js").Edit} Edit */

/** @type {Record<string, string | undefined>} */
const KEYS = {
  Enter: "enter",
  Backspace: "erase",
  Escape: "back",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "first",
  End: "last",
  Delete: "other",
};
/** In a table that runs from right to left. @type {Record<string, string | undefined>} */
const MIRRORED_KEYS = { ...KEYS, ArrowLeft: "right", ArrowRight: "left" };
/** With Shift or Alt. @type {Record<string, string | undefined>} */
const SHIFTED_KEYS = { Enter: "note", ArrowUp: "shift-up", ArrowDown: "shift-down" };
/** With Alt, or with Control on a Mac, where Option types. They go by their place, so that any layout has them. */
const ALT_KEYS = new Map([
  ["KeyR", () => named("recommend")],
  ["KeyA", () => named("all")],
  ["KeyJ", () => ({ do: "jump", row: firstRowInView() })],
]);
const isMac = /^(Mac|iP)/.test(navigator.platform);
const hasTouchKeyboard = matchMedia("(pointer: coarse)");

/** @type {(key: string | undefined) => Edit | undefined} */
const named = (key) => (key ? { do: "key", key } : undefined);
const isCharacter = (/** @type {string} */ key) => [...key].length === 1;

/** Whether the key sends or undoes, wherever the focus is. */
const isForForm = (/** @type {KeyboardEvent} */ event) =>
  (event.ctrlKey || event.metaKey) &&
  !event.getModifierState("AltGraph") &&
  (event.key === "Enter" || !active().matches(TEXT));

/**
 * What a key is to the session, if anything.
 * @param {KeyboardEvent} event
 * @param {boolean} isInText whether the browser could edit a text with it
 * @returns {Edit | undefined}
 */
function editFor(event, isInText) {
  const { key, code, shiftKey, altKey } = event;
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) {
    if (key === "Enter")
      return active().closest("#cancel") ? undefined : { do: byId("explain").matches("[open]") ? "explain" : "send" };
    if (isMac && event.ctrlKey && !isInText && ALT_KEYS.has(code)) return ALT_KEYS.get(code)?.();
    return key === "z" && !isInText ? { do: "undo" } : undefined;
  }
  const isAlt = altKey && !event.getModifierState("AltGraph");
  if (isMac && isCharacter(key)) return { do: "type", text: key };
  const isPlain = /^[a-z\d]$/i.test(key);
  if (isAlt && ALT_KEYS.has(code) && (isPlain || !isInText)) return ALT_KEYS.get(code)?.();
  if (isCharacter(key)) return isAlt && isPlain ? undefined : { do: "type", text: key };
  const keys = active().closest(".table-rows:dir(rtl)") ? MIRRORED_KEYS : KEYS;
  return named(((shiftKey || isAlt) && SHIFTED_KEYS[key]) || (isAlt ? undefined : keys[key]));
}

/**
 * Whether the key edits this field, or moves the caret in it.
 * @param {HTMLInputElement} field
 * @param {Edit} edit
 */
function editsField(field, edit) {
  const { value, selectionStart, selectionEnd } = field;
  // A space in an empty line starts no text, so the session has to say what it does.
  if (edit.do === "type") return !(field.matches(".line") && value === "" && edit.text?.trim() === "");
  if (edit.do !== "key" || ["back", "all", "recommend"].includes(edit.key ?? "")) return false;
  const hasLines = !field.matches(".line") && isMultiline(field);
  if (edit.key === "up") return hasLines && selectionEnd !== 0;
  if (edit.key === "down") return hasLines && selectionStart !== value.length;
  if (edit.key === "enter") return field.matches(".long") || returnStartsLine(field);
  return value !== "" || edit.key === "note";
}

/** A phone's keyboard has no Shift+Enter. */
const returnStartsLine = (/** @type {Element} */ field) =>
  hasTouchKeyboard.matches && field.matches(".note textarea, #round-note, dialog textarea");

/**
 * Whether the key is the browser's, on the element that has the focus.
 * @param {HTMLInputElement} target
 * @param {Edit} edit
 */
function isBrowsers(target, edit) {
  if (target.matches(TEXT)) return editsField(target, edit);
  if (target.matches(".calendar")) return edit.do === "type" || ["left", "right", "erase"].includes(edit.key ?? "");
  return (
    target.matches(OWN_CONTROL) && (edit.do === "type" ? edit.text === " " : edit.do === "key" && edit.key !== "back")
  );
}

/** An input method sends no characters as keys, and composes only in a field. */
function focusLine() {
  const line = active().closest(".question")?.querySelector(".line");
  line?.closest(".typed-line")?.removeAttribute("hidden");
  // A reply would hide the line again while it is still empty.
  if (line instanceof HTMLElement) unreported(() => line.focus());
}

/**
 * @param {Connection} connection
 * @param {number} pauseMs the silence that ends a run of keys
 */
export function followKeys(connection, pauseMs) {
  let lastSent = performance.now();

  /** Whether the session would set a key aside at this time, so that the browser must not act on it either. */
  function isGuarded(/** @type {number} */ at) {
    return connection.guard === "woken" || (connection.guard === "pause" && at < lastSent + pauseMs);
  }

  /** Whether what has the focus is as the session has it, so that the browser may act on it. */
  function isSettledAt(/** @type {number} */ at) {
    const isLineStale = active().matches(".typed-line .line") && connection.awaitsLine(active());
    return !connection.awaitsCursor && !isLineStale && !isGuarded(at);
  }

  /**
   * @param {Edit} edit
   * @param {Event} event
   */
  function send(edit, event) {
    event.preventDefault();
    const isAwaited = connection.guard === "pause" || (connection.guard === "woken" && edit.key === "next");
    connection.sendKey(edit, event.timeStamp, isAwaited && event.timeStamp >= lastSent + pauseMs);
    lastSent = event.timeStamp;
  }

  addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.keyCode === 229 && connection.takesEdits && active().matches(".pick")) focusLine();
    // Safari ends a composition before its Enter arrives, and marks that key with 229 instead.
    if (event.isComposing || event.keyCode === 229 || !connection.takesEdits || active().matches("[readonly]")) return;
    if (active().closest("#compare")) {
      // There is nothing to type in among the previews, so typing goes back to their question.
      if (!isCharacter(key) || key === " " || event.ctrlKey || event.metaKey) return;
      /** @type {HTMLDialogElement} */ (byId("compare")).close();
    }
    const target = active();
    // In a file the keys are for its lines and its notes, and answer nothing.
    if (target.closest(".file") && !isForForm(event)) return;
    if (
      target.matches("[data-note]") &&
      !connection.awaitsCursor &&
      (key === "Enter" || key === " ") &&
      !isForForm(event)
    )
      return;
    if (key === "Tab" && isGuarded(event.timeStamp)) return send({ do: "key", key: "next" }, event);
    if (/^Page(Up|Down)$/.test(key) && turnPreview(key === "PageUp" ? -1 : 1)) return event.preventDefault();
    const isSettled = isSettledAt(event.timeStamp);
    const edit = editFor(event, isSettled && target.matches(TEXT) && target.value !== "");
    if (!edit || (isSettled && isBrowsers(target, edit))) return;
    // Space presses a button, as it does on any page.
    const presses = key === "Enter" || (key === " " && isSettled && target.matches("button"));
    // A key that is held down must not run through the questions and on to Send.
    if (presses && event.repeat) return event.preventDefault();
    send(presses && key === " " ? { do: "key", key: "enter" } : edit, event);
  });

  return {
    /**
     * A paste in a line is the session's too, since it must not be read as the numbers of rows.
     * @param {string} text
     * @param {ClipboardEvent} event
     */
    paste(text, event) {
      const isSettled = isSettledAt(event.timeStamp);
      const isInField = active().matches(`:is(${TEXT}):not(.typed-line .line)`);
      if (!(isSettled && isInField) && !active().closest(".file")) send({ do: "paste", text }, event);
    },
  };
}
