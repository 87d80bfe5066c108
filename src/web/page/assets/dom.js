// Small helpers for the page's elements.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const all = (selector, within = document) =>
  /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);

export const active = () => /** @type {HTMLInputElement} */ (document.activeElement ?? document.body);

export const TEXT = "textarea, input[type=text]";

/**
 * The position of the question that an element is in.
 * @param {Element | null | undefined} element
 */
export function questionOf(element) {
  const position = element?.closest(".question")?.getAttribute("data-question");
  return position ? Number(position) : undefined;
}

/**
 * Shows a field that a button stands for.
 * @param {HTMLElement} field
 */
export function reveal(field) {
  field.closest(".note")?.removeAttribute("hidden");
  for (const button of all(`[data-reveals="${field.id}"]`)) button.hidden = true;
}
