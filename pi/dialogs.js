// Shows the dialogs that the addon asks for, until the form is over.

const { unless } = require("./shared.js");

/** @import { Arrival, Context, Dialog } from "./types.d.ts" */

/**
 * @param {import("./native.js").Flow} flow
 * @param {Context["ui"]} ui
 * @param {{ arrival: Arrival, stop: AbortSignal }} options
 */
async function showDialogs(flow, ui, { arrival, stop }) {
  const ended = new AbortController();
  const signal = AbortSignal.any([stop, ended.signal]);
  let woken = () => {};
  flow.dialogs(arrival, () => (flow.isOver() ? ended.abort() : woken()));

  /**
   * @param {Dialog} dialog
   * @returns {Promise<string | undefined>}
   */
  function show(dialog) {
    switch (dialog.method) {
      case "select":
        return ui.select(dialog.title, dialog.options, { signal });
      case "input":
        return ui.input(dialog.title, dialog.placeholder, { signal });
      case "editor":
        return ui.editor(dialog.title, dialog.prefill);
      case "wait":
        return new Promise((resolve) => {
          woken = () => resolve(undefined);
        });
    }
  }

  while (!signal.aborted && !flow.isOver()) {
    /** @type {Dialog} */
    const dialog = JSON.parse(flow.dialog());
    const reply = await unless(signal, show(dialog));
    // An RPC client may send any JSON.
    if (!signal.aborted && dialog.method !== "wait") flow.reply(reply?.toString());
  }
}

module.exports = { showDialogs };
