// Brings the page in line with a view from the server.

import { watchDeferred } from "./deferred.js";
import { all, byId, reveal, TEXT } from "./dom.js";
import { placeTabStop, scrollListTo, startOf, visit } from "./focus.js";
import { updatePreview } from "./previews.js";
import { fillPlaces } from "./rank.js";
import { fillTable } from "./table.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** The text of each field as the server last had it, or will once the queue is sent. @type {WeakMap<Element, string>} */
export const known = new WeakMap();
/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();
const parser = document.createElement("template");

/**
 * Makes these the children of `part`. Those that are there already stay untouched, with their focus and their text.
 * @param {HTMLElement} part
 * @param {import("./connection.js").Child[]} children
 */
function patch(part, children) {
  if (!children.length && !part.firstChild) return;
  const bySource = new Map([...part.children].map((child) => [sources.get(child), child]));
  const found = children.map((child) => (typeof child === "string" ? bySource.get(child) : byId(child.id)));
  const kept = new Set(found);
  for (const child of [...part.children]) if (!kept.has(child)) child.remove();
  const added = children.filter((_, at) => !found[at]);
  if (added.length) parser.innerHTML = added.join("");
  let next = part.firstElementChild;
  for (const [at, source] of children.entries()) {
    const child = /** @type {Element} */ (found[at] ?? parser.content.firstElementChild);
    if (typeof source === "string") sources.set(child, source);
    if (child === next) next = child.nextElementSibling;
    else part.insertBefore(child, next);
  }
  if (added.length) watchDeferred(part);
}

/**
 * @param {Connection} connection
 * @param {import("./connection.js").News} news
 */
export function draw(connection, { fresh, focus, control }) {
  const focused = document.activeElement;
  const question = focused?.closest(".question");
  for (const [id, children] of Object.entries(fresh?.parts ?? {})) patch(byId(id), children);
  if (fresh && byId("review").textContent !== fresh.text) byId("review").textContent = fresh.text;
  // While edits are on their way, the controls are ahead of the view.
  if (!connection.queue.length) fill(connection);
  drawLoss(connection);
  if (connection.view.over) return finish(connection);
  lock(connection.isSending);
  if (focus) {
    const target = focus === "stay" ? (control?.isConnected ? control : question) : byId(focus);
    const hasFocus = target?.matches(".question") && target.contains(document.activeElement) && control?.id !== "send";
    if (target instanceof HTMLElement && !(hasFocus && focused === document.activeElement)) visit(connection, target);
    // The server has turned the person back, and they have to see why.
    target?.closest(".question")?.querySelector(".tools .problem:not(:empty)")?.scrollIntoView({ block: "nearest" });
  } else if (focused && focused !== document.activeElement) {
    const again =
      document.getElementById(focused.id) ?? (question instanceof HTMLElement && startOf(connection, question));
    if (again) again.focus({ preventScroll: true });
  }
}

/** @param {Connection} connection */
function fill({ view, questions, stale }) {
  fillFields([byId("remark"), byId("to-explain"), byId("reason")], view.values);
  for (const position of stale) {
    const { hidden, invalid, values, checked, highlight, start, table } = questions[position];
    const question = byId(`q${position}`);
    question.hidden = hidden;
    markInvalid(question, invalid);
    const picked = new Set(checked);
    const changed = all(".pick", question).filter((pick) => pick.checked !== picked.has(pick.id));
    for (const pick of changed) pick.checked = picked.has(pick.id);
    if (table) fillTable(question, table);
    if (question.matches(".ranking")) fillPlaces(question, checked);
    const highlighted = document.getElementById(highlight ?? "")?.closest(".option");
    for (const row of all(".option.highlighted", question)) row.classList.toggle("highlighted", row === highlighted);
    highlighted?.classList.add("highlighted");
    for (const calendar of all(".calendar", question)) {
      if (calendar.value !== (values[calendar.id] ?? "")) calendar.value = values[calendar.id] ?? "";
    }
    fillFields(all(`[data-do]:is(${TEXT})`, question), values);
    placeTabStop(question, start);
    // A pick that was not made at its row, such as a recommendation, may be anywhere in a long list.
    const newPick = table ? undefined : changed.find((pick) => pick.checked);
    if (newPick && !question.contains(document.activeElement)) scrollListTo(newPick);
    updatePreview(question, highlighted ?? newPick);
  }
  stale.clear();
}

/**
 * @param {HTMLElement} question
 * @param {string | null} id
 */
function markInvalid(question, id) {
  for (const marked of all("[aria-invalid]", question)) if (marked.id !== id) marked.ariaInvalid = null;
  if (id) byId(id)?.setAttribute("aria-invalid", "true");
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

/**
 * Keeps the form from being changed, or lets it be changed again. What was typed stays on show, and selectable.
 * @param {boolean} locked
 */
function lock(locked) {
  if (document.body.classList.contains("locked") === locked) return;
  document.body.classList.toggle("locked", locked);
  byId("send").textContent = locked ? "Sending…" : "Send";
  for (const field of all(`${TEXT}, .calendar`, byId("form"))) field.readOnly = locked;
}

/** @param {Connection} connection */
function finish(connection) {
  if (document.body.classList.contains("over")) return;
  const late = unconfirmed(connection);
  if (connection.view.nextPage && !late.length) return location.replace(connection.view.nextPage);
  byId("late").hidden = late.length === 0;
  all("#late textarea")[0].value = late.join("\n");
  document.body.classList.add("over");
  document.body.classList.toggle("sent", all(".notice.good").length > 0);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  lock(true);
  for (const control of all(`:is(input, button):not(${TEXT}, .look)`, byId("form"))) control.disabled = true;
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
    const parts = [
      control?.closest(".option")?.querySelector(".label"),
      control?.closest(".cell")?.querySelector("span"),
    ];
    const label = parts.flatMap((part) => part?.textContent ?? []).join(": ");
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
  byId("bar").classList.toggle("lost", connection.lost);
  const title = connection.lost ? (document.body.dataset.lostTitle ?? "") : connection.view.title;
  if (document.title !== title) document.title = title;
  if (!connection.lost) return;
  all("#lost textarea")[0].value = [connection.view.text, ...unconfirmed(connection)].join("\n");
  if (appears) scrollTo(0, 0);
}
