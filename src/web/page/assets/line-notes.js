// The notes that stand under a file's lines. A note's id names its file, its side, and its first and last line.

import { active, all, byId, questionOf } from "./dom.js";
import { known } from "./draw.js";
import { t } from "./words.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** An empty note stays until the click is over, or what is being clicked would move. */
let isPointing = false;

/**
 * The texts of an element's question, with those that the server has yet to confirm.
 * @param {Connection} connection
 * @param {Element} element
 * @returns {Record<string, string | undefined>}
 */
function textsAround({ questions, queue }, element) {
  const written = queue.filter(({ edit }) => edit.do === "write").map(({ edit }) => [edit.id, edit.text]);
  return { ...questions[questionOf(element) ?? -1]?.values, ...Object.fromEntries(written) };
}

/**
 * @param {string} id
 * @param {string} text
 * @param {Element} line
 */
function addNote(id, text, line) {
  const template = /** @type {HTMLTemplateElement} */ (byId("line-note"));
  const note = /** @type {Element} */ (template.content.firstElementChild?.cloneNode(true));
  const [[field], [name], [remove]] = ["textarea", "span", "button"].map((tag) => all(tag, note));
  const [, , version, from, to] = id.split("_");
  const place = placeInWords(line, version === "old", from, to);
  name.textContent = field.ariaLabel = t("script-note-on", { place });
  remove.ariaLabel = t("script-remove-note-on", { place });
  Object.assign(field, { id, value: text, readOnly: document.body.classList.contains("locked") });
  known.set(field, text);
  // A copy of the file that is out of sight may have it.
  document.getElementById(id)?.closest(".line-note")?.remove();
  line.after(note);
  return field;
}

/**
 * Puts each note under its line, where that is on the page, and takes away those that are empty.
 * @param {Connection} connection
 * @param {Element} within
 */
export function drawNotes(connection, within) {
  const question = within.closest(".question");
  if (!question?.querySelector(".file")) return;
  const texts = textsAround(connection, question);
  for (const field of isPointing ? [] : all(".line-note textarea", question))
    if (!texts[field.id] && field !== active()) field.closest(".line-note")?.remove();
  for (const [id, text] of Object.entries(texts)) {
    const [name, path, version, , to] = id.split("_");
    if (!to || !text) continue;
    const files = all(`[data-file="${name}"]`, question);
    const file = files.length > 1 ? files.find((file) => file.checkVisibility()) : files[0];
    if (!file || file.contains(document.getElementById(id))) continue;
    const line = file.querySelector(`[data-side="${path}_${version}"][data-number="${to}"]`);
    if (line) addNote(id, text, line);
  }
}

/**
 * Gives a note the focus. One that is new is the page's alone until it has text.
 * @param {Connection} connection
 * @param {string} id
 * @param {Element | undefined} line its last
 */
export function openNote(connection, id, line) {
  if (!line) return;
  // The keys that follow the note are meant for its row.
  const row = document.getElementById(id.split("-file_")[0]);
  if (row?.matches(".table-row")) connection.send({ do: "focus", id: row.id }, performance.now());
  const drawn = line.closest(".file")?.querySelector(`#${id}`);
  const field = /** @type {HTMLInputElement} */ (drawn ?? addNote(id, textsAround(connection, line)[id] ?? "", line));
  field.focus({ preventScroll: true });
  field.setSelectionRange(field.value.length, field.value.length);
  drawNotes(connection, line);
  field.parentElement?.scrollIntoView({ block: "nearest" });
}

/** @param {Connection} connection */
export function followNotes(connection) {
  addEventListener("pointerdown", () => (isPointing = true), true);
  for (const name of ["pointerup", "pointercancel", "keydown"])
    addEventListener(name, () => (isPointing = false), true);
  addEventListener("filled", ({ target }) => drawNotes(connection, /** @type {Element} */ (target)), true);
  addEventListener("click", ({ target }) => {
    const note = target instanceof Element && target.closest(".line-note button")?.parentElement;
    if (!note || !connection.takesEdits) return;
    const [[field], lines] = [all("textarea", note), /** @type {HTMLElement} */ (note.closest(".lines"))];
    field.value = "";
    field.dispatchEvent(new Event("input"));
    lines.focus({ preventScroll: true });
    note.remove();
  });
}

/**
 * @param {Element} line
 * @param {boolean} isRemoved
 * @param {string} from
 * @param {string} to
 */
function placeInWords(line, isRemoved, from, to) {
  if (line.matches(".file-title")) return t("script-this-file");
  if (line.matches(".hunk")) return t("script-this-hunk");
  if (from === to) return isRemoved ? t("script-removed-line", { from }) : t("script-line", { from });
  return isRemoved ? t("script-removed-lines", { from, to }) : t("script-lines", { from, to });
}
