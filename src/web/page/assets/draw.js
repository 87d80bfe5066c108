// Brings the page in line with a view from the server.

import { all, byId, reveal, TEXT } from "./dom.js";
import { startOf, visit } from "./focus.js";

/** @typedef {import("./connection.js").Connection} Connection */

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

/**
 * @param {Connection} connection
 * @param {import("./connection.js").News} news
 */
export function draw(connection, { fresh, focus, control }) {
  const focused = document.activeElement;
  const question = focused?.closest(".question");
  for (const [id, children] of Object.entries(fresh?.parts ?? {})) patch(byId(id), children);
  if (fresh) byId("review").textContent = fresh.text;
  // While edits are on their way, the controls are ahead of the view.
  if (!connection.queue.length) fill(connection);
  drawLoss(connection);
  if (connection.view.over) return finish(connection);
  lock(connection.isSending);
  if (focus) {
    const target = focus === "stay" ? (control?.isConnected ? control : question) : byId(focus);
    const hasFocus = target?.matches(".question") && target.contains(document.activeElement) && control?.id !== "send";
    if (target instanceof HTMLElement && !(hasFocus && focused === document.activeElement)) visit(connection, target);
  } else if (focused && focused !== document.activeElement) {
    const again =
      document.getElementById(focused.id) ?? (question instanceof HTMLElement && startOf(connection, question));
    if (again) again.focus({ preventScroll: true });
  }
}

/** @param {Connection} connection */
function fill({ view, questions, stale }) {
  fillFields([byId("remark"), byId("reason")], view.values);
  for (const position of stale) {
    const { hidden, invalid, values, checked, highlight } = questions[position];
    const question = byId(`q${position}`);
    question.hidden = hidden;
    document.getElementById(`q${position}-text`)?.setAttribute("aria-invalid", String(invalid));
    const picked = new Set(checked);
    for (const pick of all(".pick", question)) {
      pick.checked = picked.has(pick.id);
      pick.closest(".option")?.classList.toggle("highlighted", pick.id === highlight);
    }
    for (const calendar of all(".calendar", question)) {
      if (calendar.value !== (values[calendar.id] ?? "")) calendar.value = values[calendar.id] ?? "";
    }
    fillFields(all(`[data-do]:is(${TEXT})`, question), values);
    const previewed = [".highlighted", ":has(:checked)", ".recommended", ""].map((it) => `.option${it}:has(template)`);
    if (highlight || all(".preview:empty", question).length) {
      showPreview(previewed.map((selector) => question.querySelector(selector)).find(Boolean));
    }
  }
  stale.clear();
}

/**
 * @param {HTMLElement[]} fields
 * @param {Record<string, string>} values
 */
function fillFields(fields, values) {
  for (const field of /** @type {HTMLInputElement[]} */ (fields)) {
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

/**
 * Keeps the form from being changed, or lets it be changed again. What was typed stays on show, and selectable.
 * @param {boolean} locked
 */
function lock(locked) {
  if (document.body.classList.contains("locked") === locked) return;
  document.body.classList.toggle("locked", locked);
  byId("send").textContent = locked ? "Sending…" : "Send";
  for (const field of all(TEXT, byId("form"))) field.readOnly = locked;
}

/** @param {Connection} connection */
function finish(connection) {
  if (document.body.classList.contains("over")) return;
  if (connection.view.nextPage) return location.replace(connection.view.nextPage);
  const late = unconfirmed(connection);
  byId("late").hidden = late.length === 0;
  all("#late textarea")[0].value = late.join("\n");
  document.body.classList.add("over");
  document.body.classList.toggle("sent", all(".notice.good").length > 0);
  /** @type {HTMLDialogElement} */ (byId("cancel")).close();
  lock(true);
  for (const control of all(`:is(input, button):not(${TEXT})`, byId("form"))) control.disabled = true;
  document.title = all("#notice h2")[0].textContent;
  byId("notice").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * A line for each change that the server has not confirmed.
 * @param {Connection} connection
 */
function unconfirmed({ queue, view, questions }) {
  const changes = queue.filter(({ edit }) => edit.was !== undefined || edit.on !== undefined);
  return [...new Map(changes.map(({ edit, control }) => [control, edit]))].flatMap(([control, edit]) => {
    const { values, checked = [] } = edit.question === undefined ? { ...view, checked: [] } : questions[edit.question];
    const id = control?.id ?? "";
    if (edit.on === undefined ? edit.text === values[id] : edit.on === checked.includes(id)) return [];
    const label = control?.closest(".option")?.querySelector(".label")?.textContent;
    const said = edit.on === undefined ? edit.text : label && `${edit.on ? "" : "not "}${label}`;
    const question = edit.question === undefined ? "" : ` to "${byId(`q${edit.question}-title`).textContent}"`;
    return said ? [`[Later change${question}] ${said}`] : [];
  });
}

/**
 * Says that the server has gone, with the answers that it had and those that it never got.
 * @param {Connection} connection
 */
function drawLoss(connection) {
  const appears = connection.lost && byId("lost").hidden;
  byId("lost").hidden = !connection.lost;
  if (!connection.lost) return;
  all("#lost textarea")[0].value = [connection.view.text, ...unconfirmed(connection)].join("\n");
  if (appears) scrollTo(0, 0);
}
