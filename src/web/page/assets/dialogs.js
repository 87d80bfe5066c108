// Opens the dialog that a button names.

import { compare } from "./compare.js";
import { byId } from "./dom.js";
import { known } from "./draw.js";

const request = /** @type {HTMLTextAreaElement} */ (byId("explain-text"));

/** @param {HTMLElement} button */
export function openDialog(button) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(button.dataset.opens ?? ""));
  dialog.showModal();
  if (dialog.id === "compare") compare(dialog, button.closest(".question") ?? button);
  if (dialog.id === "explain") startRequest(button.dataset.about ?? "");
}

/**
 * The request is the note on the round. What it is about becomes part of that only once the person types or asks.
 * @param {string} about such as "Q2: "
 */
function startRequest(about) {
  const note = /** @type {HTMLTextAreaElement} */ (byId("remark"));
  const isStarted = note.value.split("\n").at(-1)?.startsWith(about);
  request.value = isStarted ? note.value : [note.value.trimEnd(), about].filter(Boolean).join("\n");
  known.set(request, known.get(note) ?? "");
  request.setSelectionRange(request.value.length, request.value.length);
}

/** Reports the request as its field shows it. */
export function confirmRequest() {
  if (request.value !== known.get(request)) request.dispatchEvent(new Event("input", { bubbles: true }));
}

// The server's reply may be slow, and the two fields must not differ meanwhile.
request.addEventListener("input", () => {
  const note = /** @type {HTMLTextAreaElement} */ (byId("remark"));
  note.value = request.value;
  known.set(note, known.get(request) ?? "");
});
