// The list: it shows each new version, and passes on its buttons and keys.

import { act } from "./inbox-actions.js";
import { byId, followWithTabs } from "./inbox-news.js";

/** A row that has only just moved under the pointer is not the one that the person aimed at. */
const SETTLE_MS = 400;

const list = byId("list");
const confirm = /** @type {HTMLDialogElement} */ (byId("confirm"));
const links = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll("a.open")]);
let movedAt = 0;

followWithTabs(({ title, html }) => {
  const [focused, before] = [document.activeElement?.id, links()];
  list.innerHTML = html;
  document.title = title;
  if (before.some(({ id }, at) => links()[at]?.id !== id)) movedAt = Date.now();
  if (focused && !confirm.open) document.getElementById(focused)?.focus({ preventScroll: true });
  if (confirm.open && !document.getElementById(`open-${confirm.dataset.id}`)) confirm.close();
});

addEventListener("click", ({ target, detail }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button || (detail > 1 && Date.now() - movedAt < SETTLE_MS)) return;
  const row = /** @type {HTMLElement | null} */ (button.closest("[data-id]"));
  if (button.dataset.confirm) {
    byId("confirm-question").textContent = button.dataset.confirm;
    confirm.dataset.id = row?.dataset.id;
    byId("confirm-title").textContent = row?.querySelector(".summary")?.textContent ?? "";
    return confirm.showModal();
  }
  confirm.close();
  if (button.dataset.do) act(button.dataset.do, row?.dataset.id);
});

addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || confirm.open || event.altKey || event.ctrlKey || event.metaKey) return;
  const all = links();
  const at = all.findIndex((link) => link.parentElement?.contains(document.activeElement));
  all.at(at < 0 ? Math.min(step, 0) : (at + step) % all.length)?.focus();
  event.preventDefault();
});
