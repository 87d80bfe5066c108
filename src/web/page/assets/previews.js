// Which option's preview is on show. A wide window has a pane beside the list. A narrow one opens it under its row.

import { watchDeferred } from "./deferred.js";
import { active, all } from "./dom.js";

/** How long the pointer rests on a row before its preview shows, and how long if it was on its way to the pane. */
const REST_MS = 100;
const REST_ON_THE_WAY_MS = 450;
export const PAGE_OVERLAP = 0.85;
const hasPane = matchMedia("(min-width: 56rem)");

/**
 * For each question, the id of the row that the person last went to on purpose. The pointer only borrows the pane.
 * @type {WeakMap<Element, string>}
 */
const chosen = new WeakMap();
/** The id of the row that each pane shows. @type {WeakMap<Element, string>} */
const shown = new WeakMap();
/** The preview that the keyboard opened under a row, which closes when it moves on. @type {Element | undefined} */
let passing;
/** @type {{ body: Element, row: Element } | undefined} */
let hovered;
let hoverTimer = 0;

const bodyOf = (/** @type {Element | null | undefined} */ element) => element?.closest(".with-previews") ?? undefined;
const pickedRow = (/** @type {Element} */ body) => body.querySelector(".pick:checked")?.closest(".option") ?? undefined;

/**
 * Puts a row's preview into an element.
 * @param {Element} place
 * @param {Element | undefined} row
 */
export function fillPreview(place, row) {
  const template = row?.querySelector("template");
  if (template) place.replaceChildren(template.content.cloneNode(true));
  else place.replaceChildren();
  watchDeferred(place);
}

/**
 * The row whose preview stays once the pointer has gone.
 * @param {Element} body
 */
export function chosenRow(body) {
  const marked = [".recommended:has(template)", ".option:has(template)", ".option"];
  const row = document.getElementById(chosen.get(body) ?? "") ?? pickedRow(body);
  return row ?? marked.map((selector) => body.querySelector(selector)).find(Boolean) ?? undefined;
}

/** @param {Element} body */
function drawPane(body) {
  if (!hasPane.matches) return;
  // A file stays for as long as the keys go to it, or they would go on to the options.
  if (body.contains(active().closest(".preview .file"))) {
    chosen.set(body, shown.get(body) ?? "");
    return;
  }
  const row = hovered?.body === body && hovered.row.isConnected ? hovered.row : chosenRow(body);
  for (const other of all(".previewed", body)) other.classList.remove("previewed");
  row?.classList.add("previewed");
  if (shown.get(body) === (row?.id ?? "")) return;
  const [[pane], [text]] = [all(".preview", body), all(".preview > .preview-text", body)];
  // It never shrinks, or what lies below would move under the pointer.
  if (shown.has(body)) pane.style.setProperty("--tallest", `${pane.offsetHeight}px`);
  all(".eyebrow", pane)[0].replaceChildren(...(row?.querySelector(".label")?.cloneNode(true).childNodes ?? []));
  fillPreview(text, row);
  if (shown.has(body)) text.scrollTo(0, 0);
  shown.set(body, row?.id ?? "");
}

/**
 * Opens or closes the preview under a row.
 * @param {Element | undefined} row
 * @param {boolean} open
 * @returns {boolean} whether that changed anything
 */
function setOpen(row, open) {
  const [look, text] = [row?.querySelector(".look"), row?.querySelector(".preview-text")];
  if (!row || !look || open === Boolean(text) || text?.contains(active().closest(".file"))) return false;
  look.ariaExpanded = String(open);
  text?.remove();
  if (!open) return true;
  const added = Object.assign(document.createElement("div"), { className: "preview-text", tabIndex: 0, role: "group" });
  added.ariaLabel = look.ariaLabel;
  look.after(added);
  fillPreview(added, row);
  return true;
}

/**
 * Shows a row's preview, until the person goes to another.
 * @param {Element | null | undefined} row
 * @param {{ isPassing?: boolean, onlyInPane?: boolean }} [how]
 */
export function lookAt(row, { isPassing = false, onlyInPane = false } = {}) {
  const body = bodyOf(row);
  if (!row || !body) return;
  clearTimeout(hoverTimer);
  hovered = undefined;
  chosen.set(body, row.id);
  if (hasPane.matches) return drawPane(body);
  if (onlyInPane) return;
  if (isPassing && passing !== row && passing && body.contains(passing)) setOpen(passing, false);
  if (setOpen(row, true) && isPassing) passing = row;
  if (!isPassing && passing === row) passing = undefined;
}

/**
 * Follows a view from the server.
 * @param {HTMLElement} question
 * @param {Element | null | undefined} marked the option or the row that is highlighted, or that something else has picked
 */
export function updatePreview(question, marked) {
  const [body] = all(".with-previews", question);
  if (!body) return;
  const isAtRow = active().matches(".pick") && body.contains(active());
  if (marked?.matches(".table-row")) lookAt(marked, { onlyInPane: true });
  else if (marked && !isAtRow) lookAt(marked.closest(".option"), { isPassing: true });
  else if (hasPane.matches) drawPane(body);
  else if (!chosen.has(body) && !question.matches(".has-table")) lookAt(chosenRow(body), { isPassing: true });
}

/**
 * Turns a page of the preview of the option that has the focus, and says whether there was one to turn.
 * @param {number} step
 */
export function turnPreview(step) {
  if (!active().matches(".pick, .line")) return false;
  const within = hasPane.matches ? bodyOf(active())?.querySelector(".preview") : active().closest(".option");
  const text = within?.querySelector(".preview-text");
  const from = text?.scrollTop;
  text?.scrollBy(0, step * text.clientHeight * PAGE_OVERLAP);
  return text?.scrollTop !== from;
}

/** @param {typeof hovered} now */
function hover(now) {
  const bodies = new Set([hovered?.body, now?.body]);
  hovered = now;
  for (const body of bodies) if (body) drawPane(body);
}

/** Shortens a long table's pane as the table's end comes up the window, which would push the pane's top out of it. */
function fitPanes() {
  for (const body of hasPane.matches ? all(".has-table .with-previews") : []) {
    const { top, bottom } = body.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) continue;
    const [pane, foot] = [body.querySelector(":scope > .preview"), body.lastElementChild];
    const end = foot?.getBoundingClientRect().bottom ?? bottom;
    // A pane that is taller than its table sets the question's height, which must not change with scrolling.
    const isShortened = top < 0 && end > bottom - 1;
    if (pane instanceof HTMLElement) pane.style.setProperty("--left", isShortened ? `${end}px` : "200vh");
  }
}

export function followPreviews() {
  addEventListener("scroll", fitPanes);
  let last = { x: 0, y: 0 };
  addEventListener("pointermove", ({ target, pointerType, buttons, clientX: x, clientY: y }) => {
    const [right, down] = [x - last.x, Math.abs(y - last.y)];
    if (pointerType === "touch" || buttons || !hasPane.matches || !(target instanceof Element)) return;
    if (right === 0 && down === 0) return;
    last = { x, y };
    clearTimeout(hoverTimer);
    const [body, row] = [bodyOf(target), target.closest(".option")];
    if (hovered && body !== hovered.body) hover(undefined);
    // In a table the pane stays with the row that a digit would answer.
    if (!body || !row || row.matches(".table-row")) return;
    hoverTimer = setTimeout(() => hover({ body, row }), right > down / 4 ? REST_ON_THE_WAY_MS : REST_MS);
  });
  document.documentElement.addEventListener("pointerleave", () => {
    clearTimeout(hoverTimer);
    hover(undefined);
  });

  addEventListener("focusout", ({ target, relatedTarget: next }) => {
    const body = bodyOf(/** @type {Element} */ (target));
    if (!body || !(next instanceof Element) || next.closest("dialog") || body.closest(".question")?.contains(next))
      return;
    // A question that has been left shows what was picked.
    const isOnPick = chosenRow(body)?.querySelector(".pick:checked");
    if (hasPane.matches && !isOnPick && pickedRow(body) && chosen.delete(body)) drawPane(body);
  });

  hasPane.addEventListener("change", () => {
    for (const body of all(".with-previews")) lookAt(chosenRow(body), { isPassing: true });
  });
}

/**
 * The button on a row, which shows its preview and picks nothing.
 * @param {Element} button
 */
export function pressLook(button) {
  const row = button.closest(".option") ?? undefined;
  // Safari does not focus what is clicked.
  if (active().closest(".file")) /** @type {HTMLElement} */ (button).focus();
  if (hasPane.matches || !setOpen(row, false)) lookAt(row);
}
