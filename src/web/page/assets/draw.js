// Brings the page in line with a view from the server.

import { all, byId, reveal, TEXT, visit } from "./dom.js";

/** @typedef {import("./connection.js").Link} Link */

/** The text of each field as the server last had it, or will once the queue is sent. @type {WeakMap<Element, string>} */
export const known = new WeakMap();
/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Makes these the children of `part`. Those that are there already stay untouched, with their focus and their text.
 * @param {HTMLElement} part
 * @param {string[]} children
 */
function patch(part, children) {
  const wanted = new Set(children);
  const kept = new Map();
  for (const child of [...part.children]) {
    const source = sources.get(child) ?? "";
    if (wanted.delete(source)) kept.set(source, child);
    else child.remove();
  }
  const template = document.createElement("template");
  let next = part.firstElementChild;
  for (const source of children) {
    if (!kept.has(source)) template.innerHTML = source;
    const child = kept.get(source) ?? template.content.firstElementChild;
    sources.set(child, source);
    if (child === next) next = child.nextElementSibling;
    else part.insertBefore(child, next);
  }
}

/** @param {Link} link */
export function draw({ view, queue }) {
  const focused = document.activeElement;
  const question = focused?.closest(".question");
  for (const [id, children] of Object.entries(view.parts)) patch(byId(id), children);
  view.questions.forEach(({ hidden, invalid }, position) => {
    byId(`q${position}`).hidden = hidden;
    document.getElementById(`q${position}-text`)?.setAttribute("aria-invalid", String(invalid));
  });
  byId("review").textContent = view.text;
  // While edits are on their way, the controls are ahead of the view.
  if (!queue.length) fill(view);
  for (const pane of all(".preview:empty")) {
    const rows = all(".option:has(template)", pane.parentElement ?? pane);
    showPreview(
      rows.find((row) => row.matches(":has(:checked)")) ?? rows.find((row) => row.matches(".recommended")) ?? rows[0],
    );
  }
  if (view.over) return finish();
  const target = view.focus && byId(view.focus);
  if (target) visit(target);
  else if (focused && focused !== document.activeElement) {
    /** @type {HTMLElement | null | undefined} */ (document.getElementById(focused.id) ?? question)?.focus({
      preventScroll: true,
    });
  }
}

/** @param {Link["view"]} view */
function fill({ values, checked }) {
  const picked = new Set(checked);
  for (const pick of all(".pick")) pick.checked = picked.has(pick.id);
  for (const calendar of all(".calendar")) {
    if (calendar.value !== (values[calendar.id] ?? "")) calendar.value = values[calendar.id] ?? "";
  }
  for (const field of all(`[data-do]:is(${TEXT})`)) {
    const value = values[field.id] ?? "";
    // A field past the limit holds more than was sent.
    if (value !== (known.get(field) ?? field.value)) field.value = value;
    known.set(field, value);
    if (value && field.closest(".note[hidden]")) reveal(field);
  }
}

/** @param {Element | null | undefined} row */
export function showPreview(row) {
  const preview = row?.querySelector("template");
  const pane = row?.closest(".choice")?.querySelector(".preview");
  if (!preview || !(pane instanceof HTMLElement)) return;
  // It never shrinks, or what lies below would move under the pointer.
  pane.style.minHeight = `${Math.min(pane.offsetHeight, innerHeight / 2)}px`;
  patch(pane, [preview.innerHTML]);
}

/** Leaves what was typed on show, and selectable. */
function finish() {
  if (document.body.classList.contains("over")) return;
  document.body.classList.add("over");
  document.body.classList.toggle("sent", all(".notice.good").length > 0);
  /** @type {HTMLDialogElement} */ (byId("cancel")).close();
  for (const control of all("input, textarea, button", byId("form"))) {
    control[control.matches(TEXT) ? "readOnly" : "disabled"] = true;
  }
  document.title = all("#notice h2")[0].textContent;
  byId("notice").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * Says that the server has gone, with the answers that it had and those that it never got.
 * @param {Link} link
 */
export function drawLoss({ lost, view, queue }) {
  const appears = lost && byId("lost").hidden;
  byId("lost").hidden = !lost;
  if (!lost) return;
  const latest = new Map(queue.map(({ edit, control }) => [control, edit]));
  const unsent = [...latest].flatMap(([control, edit]) => {
    const said =
      edit.on === undefined
        ? edit.text
        : `${edit.on ? "" : "not "}${control?.closest(".option")?.querySelector(".label")?.textContent}`;
    const question = edit.question === undefined ? "" : ` to "${byId(`q${edit.question}-title`).textContent}"`;
    return said ? [`[Later change${question}] ${said}`] : [];
  });
  all("#lost textarea")[0].value = [view.text, ...unsent].join("\n");
  if (appears) scrollTo(0, 0);
}
