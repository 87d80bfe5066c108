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
/** A control that the session's cursor does not stop at, so that Enter, Space and the arrows are the browser's there. */
export const OWN_CONTROL = ":is(button, summary, a, input, .preview-text, .lines):not([data-stop])";

/**
 * The position of the question that an element is in.
 * @param {Element | null | undefined} element
 */
export function questionOf(element) {
  const position = element?.closest(".question")?.getAttribute("data-question");
  return position ? Number(position) : undefined;
}

/**
 * Shows a note, or else the button that stands for it.
 * @param {HTMLElement} field
 * @param {boolean} isShown
 */
export function reveal(field, isShown) {
  const note = field.closest(".note");
  if (!(note instanceof HTMLElement) || note.hidden !== isShown) return;
  note.hidden = !isShown;
  for (const button of all(`[data-reveals="${field.id}"]`)) button.hidden = isShown;
}

/**
 * Whether a field is higher than one line and its padding.
 * @param {HTMLElement} field
 */
export const isMultiline = (field) => field.offsetHeight > 2.2 * Number.parseFloat(getComputedStyle(field).lineHeight);
