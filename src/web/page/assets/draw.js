// Brings the page in line with a view from the server.

import { drawCursor, scrollListTo } from "./cursor.js";
import { watchDeferred } from "./deferred.js";
import { active, all, byId, reveal, TEXT } from "./dom.js";
import { placeTabStop, unreported } from "./focus.js";
import { drawNotes } from "./line-notes.js";
import { drawLoss, unconfirmedChanges } from "./lost.js";
import { updatePreview } from "./previews.js";
import { fillPlaces } from "./rank.js";
import { t } from "./words.js";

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
 * @param {import("./connection.js").News} [news] none, if an edit has only been queued
 */
export function draw(connection, news) {
  if (news) unreported(() => drawView(connection, news));
  drawLoss(connection);
  if (connection.view.over) finish(connection);
  else lock(connection.isSending);
}

/**
 * @param {Connection} connection
 * @param {import("./connection.js").News} news
 */
function drawView(connection, news) {
  const [{ view, queue, stale }, { fresh }, focused] = [connection, news, active()];
  for (const [id, children] of Object.entries(fresh?.parts ?? {})) patch(byId(id), children);
  const review = view.review ?? view.text;
  if (fresh && byId("review").textContent !== review) byId("review").textContent = review;
  document.body.classList.toggle("inert", view.cursor.guard === "woken" && !view.over);
  // A control whose edit is on its way is ahead of the view.
  const ahead = queue.flatMap(({ edit }) => {
    const id = edit.do === "date" ? `q${edit.question}-calendar` : edit.do !== "focus" && edit.id;
    return (id && document.getElementById(id)) || [];
  });
  fillFields([byId("round-note"), byId("to-explain"), byId("reason")], view.values, ahead);
  for (const position of stale) {
    const question = byId(`q${position}`);
    fillQuestion(question, connection.questions[position], ahead, view.cursor.focus);
    drawNotes(connection, question);
    if (!ahead.some((control) => question.contains(control))) stale.delete(position);
  }
  if (!stale.size) connection.drawn = { view: view.version, draft: view.draft };
  if (!view.over) drawCursor(connection, news, focused);
}

/**
 * @param {HTMLElement} question
 * @param {import("./connection.js").QuestionView} view
 * @param {Element[]} ahead
 * @param {string} focus the id of what the cursor is on
 */
function fillQuestion(
  question,
  { hidden, invalid, values, checked, defaults, untouched: isUntouched, tabStop, lineRow, letters },
  ahead,
  focus,
) {
  question.hidden = hidden;
  markInvalid(question, invalid);
  const picked = new Set(checked);
  const isClicked = ahead.some((control) => control.matches(".pick") && question.contains(control));
  const changed = isClicked ? [] : all(".pick", question).filter((pick) => pick.checked !== picked.has(pick.id));
  for (const pick of changed) pick.checked = picked.has(pick.id);
  if (question.matches(".ranking")) fillPlaces(question, checked);
  const untouched = new Set(defaults);
  for (const control of all(".default", question))
    if (!untouched.delete(control.id)) control.classList.remove("default");
  for (const id of untouched) if (!ahead.includes(byId(id))) byId(id)?.classList.add("default");
  for (const row of all("[data-letter]", question)) delete row.dataset.letter;
  for (const [id, letter] of Object.entries(letters)) byId(id).dataset.letter = letter;
  for (const shown of all(".calendar, .unread", question)) {
    if (!ahead.includes(shown) && shown.value !== (values[shown.id] ?? "")) shown.value = values[shown.id] ?? "";
  }
  const fields = all("[data-do=write]", question);
  fillFields(fields, values, ahead);
  for (const field of all("textarea.answer", question))
    field.classList.toggle("untouched", isUntouched && !ahead.includes(field));
  for (const field of fields) reveal(field, field.value !== "" || field === active() || field.id === focus);
  placeLine(question, lineRow, ahead);
  placeTabStop(question, document.getElementById(tabStop ?? ""));
  // A pick that was not made at its row, such as a recommendation, may be anywhere in a long list.
  const newPick = lineRow ? undefined : changed.find((pick) => pick.checked);
  if (newPick && !question.contains(active())) scrollListTo(newPick);
  updatePreview(question, newPick);
}

/**
 * Shows the line of a short list or a table while it has text.
 * @param {HTMLElement} question
 * @param {string | null} row
 * @param {Element[]} ahead
 */
function placeLine(question, row, ahead) {
  const line = document.getElementById(`${question.id}-typed`);
  if (!line) return;
  const [field] = all(".line", line);
  line.hidden = field.value === "" && !ahead.includes(field);
  if (row && !line.hidden && line.parentElement !== byId(row)) byId(`${row}-unread`)?.after(line);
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
 * @param {Element[]} ahead
 */
function fillFields(fields, values, ahead) {
  for (const field of /** @type {HTMLInputElement[]} */ (fields)) {
    if (ahead.includes(field)) continue;
    const value = values[field.id] ?? "";
    // A field past the limit holds more than was sent.
    if (value !== (known.get(field) ?? field.value)) replaceText(field, value);
    known.set(field, value);
  }
}

/**
 * What follows the caret still follows it, as when the server has taken the colours out of a paste.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function replaceText(field, text) {
  const caret = Math.max(0, text.length - (field.value.length - (field.selectionEnd ?? 0)));
  field.value = text;
  if (field === active()) field.setSelectionRange(caret, caret);
}

/**
 * Keeps the form from being changed, or lets it be changed again. What was typed stays on show, and selectable.
 * @param {boolean} locked
 */
function lock(locked) {
  if (document.body.classList.contains("locked") === locked) return;
  document.body.classList.toggle("locked", locked);
  byId("send").textContent = locked ? t("script-sending") : t("script-send");
  for (const field of all(`${TEXT}, .calendar`, byId("form"))) field.readOnly = locked;
}

/** @param {Connection} connection */
function finish(connection) {
  if (document.body.classList.contains("over")) return;
  const late = unconfirmedChanges(connection);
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
