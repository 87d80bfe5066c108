// Opens the dialog that a button names.

import { compare } from "./compare.js";
import { all, byId, questionOf } from "./dom.js";

/** @param {HTMLElement} button */
export function openDialog(button) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(button.dataset.opens ?? ""));
  const question = button.closest(".question");
  if (dialog.id === "explain") {
    byId("explain-subject").textContent = question && byId(`${question.id}-title`).textContent;
    all("[data-do=elaborate]", dialog)[0].dataset.about = String(questionOf(button) ?? "");
  }
  dialog.showModal();
  if (question && dialog.id === "compare") compare(dialog, question);
}
