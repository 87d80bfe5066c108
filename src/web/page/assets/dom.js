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

export const TEXT = "textarea, input[type=text], input[type=search]";

/**
 * Moves the focus to an element, or to where the answering of a question starts.
 * @param {HTMLElement} place
 */
export function visit(place) {
  const starts = [".refuse", ".filter", ".pick:checked", ".recommended .pick", ".pick", ".answer"];
  const start = starts.map((selector) => all(selector, place)[0]).find(Boolean) ?? place;
  place.scrollIntoView({ block: "nearest" });
  enter(start);
}

/**
 * Focuses a control, and selects its default: typing 5 at a default of 3 must not give 35.
 * @param {HTMLElement} control
 * @param {FocusOptions} [options]
 */
export function enter(control, options) {
  control.focus(options);
  const field = /** @type {HTMLInputElement} */ (control);
  if (field.dataset.default && field.value === field.dataset.default) field.select();
}

/**
 * Shows a field that a button stands for.
 * @param {HTMLElement} field
 */
export function reveal(field) {
  field.closest(".note")?.removeAttribute("hidden");
  for (const button of all(`[data-reveals="${field.id}"]`)) button.hidden = true;
}
