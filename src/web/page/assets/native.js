// Does what the browser would have done for a key, had the key not been kept waiting.

import { active, all, enter, TEXT } from "./dom.js";

/** Keys that move the caret: which way, and how far. @type {Record<string, [string, string]>} */
const MOVES = {
  ArrowLeft: ["left", "character"],
  ArrowRight: ["right", "character"],
  ArrowUp: ["backward", "line"],
  ArrowDown: ["forward", "line"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};
/** @type {Record<string, string>} */
const DELETIONS = { Backspace: "delete", Delete: "forwardDelete" };

/** Keys without a character whose effect depends on where the focus is. */
export const EDITING = ["Enter", "Escape", "Tab", ...Object.keys({ ...MOVES, ...DELETIONS })];

/**
 * @param {string} key one that types nothing here
 * @param {boolean} shift
 */
export function imitate(key, shift) {
  if (key === "Tab") tab(shift);
  else if (!active().matches(TEXT)) {
    // A Space that was typed ahead is more likely part of a sentence than a wish to send.
    if (key === "Enter" || (key === " " && active().id !== "send")) active().click();
  } else if (key in DELETIONS) document.execCommand(DELETIONS[key]);
  else if (key in MOVES) getSelection()?.modify(shift ? "extend" : "move", ...MOVES[key]);
}

/** @param {boolean} back */
function tab(back) {
  const from = active();
  const way = back ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  /** A group of radio buttons is one stop, at the one that is checked. */
  const isSkipped = (/** @type {HTMLInputElement} */ { type, name, checked }) =>
    type === "radio" && (name === from.name || (!checked && all(`[name=${name}]:checked`).length > 0));
  const stops = all("a, button, input, textarea, summary, [tabindex]").filter(
    (stop) => from.compareDocumentPosition(stop) & way && stop.tabIndex >= 0 && !isSkipped(stop),
  );
  // What is hidden refuses the focus.
  for (const stop of back ? stops.reverse() : stops) {
    enter(stop);
    if (active() === stop) return;
  }
}
