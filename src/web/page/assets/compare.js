// Opens the dialog that shows a question's previews side by side, on the whole window.

import { all, byId } from "./dom.js";
import { chosenRow, fillPreview, lookAt } from "./previews.js";
import { t } from "./words.js";

/** @param {Element} question */
export function compare(question) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("compare"));
  dialog.showModal();
  const [[columns], [template]] = [all(".columns", dialog), all(":scope > template", dialog)];
  byId("compare-title").replaceChildren(...byId(`${question.id}-title`).cloneNode(true).childNodes);
  const rows = all(".option:has(> template)", question);
  columns.innerHTML = template.innerHTML.repeat(rows.length);
  for (const [at, column] of all(".column", columns).entries()) {
    const row = rows[at];
    const [[pick], [choose], [text]] = [all(".pick", row), all(".choose", column), all(".preview-text", column)];
    const label = all(".label", row)[0].textContent;
    all("h3", column)[0].append(...all(".title", row)[0].cloneNode(true).childNodes);
    text.ariaLabel = label;
    choose.ariaLabel = t("script-pick", { label });
    choose.ariaPressed = String(pick.checked);
    choose.disabled = pick.disabled;
    fillPreview(text, row);
    choose.addEventListener("click", () => {
      pick.click();
      lookAt(row);
      choose.ariaPressed = String(pick.checked);
      if (pick.type === "checkbox") return;
      dialog.close();
      pick.focus();
    });
    all(".hide", column)[0].addEventListener("click", () => {
      column.remove();
      all(".preview-text", columns)[0].focus({ preventScroll: true });
    });
  }
  const current = Math.max(0, rows.indexOf(/** @type {HTMLInputElement} */ (chosenRow(all(".body", question)[0]))));
  const start = all(".preview-text", columns)[current];
  start?.focus({ preventScroll: true });
  start?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
