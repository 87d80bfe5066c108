// Shows the dialogs that the addon asks for, until the form is over.

const native = require("./native.js");
const { messageOf, unless } = require("./shared.js");

/** @import { Arrival, Context, Prompt } from "./types.d.ts" */

const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

/**
 * pi hands its dialogs an unmarked paste key by key, and each line break would pick. This gives it to them marked.
 * @param {Context["ui"]} ui
 * @returns {() => void} stops that
 */
function markPastes(ui) {
  /** What is left to pass on of the paste that pi is now taking apart. @type {string | undefined} */
  let paste;
  /** @param {string | Buffer} chunk */
  const look = (chunk) => {
    paste = native.holdsUnmarkedPaste(String(chunk)) ? String(chunk) : undefined;
  };
  process.stdin.prependListener("data", look);
  const unlisten = ui.onTerminalInput((data) => {
    if (paste === undefined || data.startsWith(PASTE_START)) return undefined;
    const whole = paste;
    paste = "";
    return whole ? { data: PASTE_START + whole + PASTE_END } : { consume: true };
  });
  return () => {
    process.stdin.off("data", look);
    unlisten();
  };
}

/**
 * @param {native.Flow} flow
 * @param {Context["ui"]} ui
 * @param {{ arrival: Arrival, stop: AbortSignal, inTerminal: boolean }} options
 */
async function showDialogs(flow, ui, { arrival, stop, inTerminal }) {
  const ended = new AbortController();
  const signal = AbortSignal.any([stop, ended.signal]);
  let woken = () => {};
  flow.dialogs(arrival, () => (flow.isOver() ? ended.abort() : woken()));

  /**
   * @param {Prompt} prompt
   * @returns {Promise<string | undefined>}
   */
  function show({ dialog, brief }) {
    if (inTerminal && brief && dialog.method !== "wait") {
      // The transcript scrolls, and a dialog does not.
      ui.notify(dialog.title, "info");
      dialog.title = brief;
    }
    switch (dialog.method) {
      case "select":
        return ui.select(dialog.title, dialog.options, { signal });
      case "input":
        return ui.input(dialog.title, dialog.placeholder, { signal });
      case "editor":
        // pi cannot take this one away when the form is over.
        return ui.editor(dialog.title, dialog.prefill).then((text) => {
          if (signal.aborted && text) ui.notify(`The form had closed, so this was not sent:\n${text}`, "warning");
          return text;
        });
      case "wait":
        return new Promise((resolve) => {
          woken = () => resolve(undefined);
        });
    }
  }

  const unlisten = ui.onTerminalInput(() => {
    // A throw from here would end pi.
    try {
      flow.noteActivity();
    } catch (error) {
      flow.fail(messageOf(error));
    }
    return undefined;
  });
  const stopMarking = inTerminal ? markPastes(ui) : undefined;
  try {
    while (!signal.aborted && !flow.isOver()) {
      const prompt = flow.prompt();
      const reply = await unless(signal, show(prompt));
      // An RPC client may send any JSON.
      if (!signal.aborted && prompt.dialog.method !== "wait") flow.reply(reply?.toString());
    }
  } finally {
    unlisten();
    stopMarking?.();
  }
}

module.exports = { showDialogs };
