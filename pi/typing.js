// Tells whether the person is typing in pi's editor. Text that has only been lying there is no sign of that.

/** @import { Context } from "./types.d.ts" */

const TYPING_MS = 2000;

/**
 * Follows the editor until `closing` fires, and gives a function that says whether a key has just changed its text.
 * @param {Context["ui"]} ui
 * @param {AbortSignal} closing
 */
function followTyping(ui, closing) {
  // Nothing is known of the time before, as when pi has just been reloaded.
  let typedAt = ui.getEditorText() ? performance.now() : Number.NEGATIVE_INFINITY;
  const unlisten = ui.onTerminalInput(() => {
    const before = ui.getEditorText();
    // The editor gets the key after its listeners.
    queueMicrotask(() => {
      if (!closing.aborted && ui.getEditorText() !== before) typedAt = performance.now();
    });
    return undefined;
  });
  closing.addEventListener("abort", unlisten);
  return () => performance.now() - typedAt < TYPING_MS;
}

module.exports = { followTyping };
