// Shows the dialogs that the addon asks for, until the form is over.

const { messageOf, unless, parse } = require("./shared.js");

/** @import { Arrival, Context, Prompt } from "./types.d.ts" */

/**
 * @param {import("./native.js").Flow} flow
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
  try {
    while (!signal.aborted && !flow.isOver()) {
      const prompt = parse(flow.prompt());
      const reply = await unless(signal, show(prompt));
      // An RPC client may send any JSON.
      if (!signal.aborted && prompt.dialog.method !== "wait") flow.reply(reply?.toString());
    }
  } finally {
    unlisten();
  }
}

module.exports = { showDialogs };
