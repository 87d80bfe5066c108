// Keeps typing that was meant for another window from answering a page which has just taken the keyboard.

import { all, byId } from "./dom.js";

/**
 * A key in the page's first moments makes it inert. Only a click, or a Tab that follows a pause, wakes it.
 * @param {number} firstKeys milliseconds
 * @param {(text: string) => void} keep takes all that has been typed while the page was inert
 */
export function guardFirstKeys(firstKeys, keep) {
  const notice = byId("inert");
  const [shown] = all("pre", notice);
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  let lastKey = Date.now();
  let isInert = false;

  function wake() {
    done.abort();
    document.body.classList.remove("inert");
    notice.hidden = !shown.textContent.trim();
  }

  /**
   * @param {Event} event
   * @param {(typed: string) => string} change
   */
  function setAside(event, change) {
    const hasPaused = Date.now() - lastKey >= firstKeys;
    if (hasPaused && !isInert) return wake();
    event.preventDefault();
    event.stopImmediatePropagation();
    if (hasPaused && /** @type {KeyboardEvent} */ (event).key === "Tab") return wake();
    [lastKey, isInert, notice.hidden] = [Date.now(), true, false];
    document.body.classList.add("inert");
    shown.textContent = change(shown.textContent);
    keep(shown.textContent);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key } = event;
    // The browser's own chords keep working. Ours would send.
    if ((event.ctrlKey || event.metaKey) && key !== "Enter") return;
    if (["Shift", "Alt", "Control", "Meta"].includes(key)) return;
    const text = { Enter: "\n", Tab: "\t" }[key] ?? ([...key].length === 1 ? key : "");
    setAside(event, (typed) => (key === "Backspace" ? [...typed].slice(0, -1).join("") : (typed + text).trimStart()));
  }

  addEventListener("keydown", press, options);
  addEventListener(
    "paste",
    (event) => setAside(event, (typed) => typed + event.clipboardData?.getData("text")),
    options,
  );
  addEventListener("pointerup", () => setTimeout(wake), options);
}
