// A shown file's own cursor: choosing lines by pointer or keyboard, folding, and going to a file or a note.

import { load } from "./deferred.js";
import { active, all, byId } from "./dom.js";
import { focusOn } from "./focus.js";
import { drawNotes, openNote } from "./line-notes.js";
import { lookAt } from "./previews.js";

/** @typedef {import("./connection.js").Connection} Connection */

const PAGE_LINES = 20;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_LINES, PageDown: PAGE_LINES };

/** For each file's lines, where the range starts and where the cursor is. @type {WeakMap<Element, HTMLElement[]>} */
const ranges = new WeakMap();

/**
 * @param {EventTarget | null | undefined} target
 * @param {string} selector
 */
const around = (target, selector) =>
  /** @type {HTMLElement | undefined} */ ((target instanceof Element && target.closest(selector)) || undefined);
const linesOf = (/** @type {Element} */ element) => all(".lines", around(element, ".file"))[0];
const positionOf = (/** @type {HTMLElement} */ line) => Number(line.dataset.at);
/** The lines that are not folded away, and the pieces that stand for those yet to be fetched. */
const unfolded = (/** @type {Element} */ lines) =>
  all(":is(.code-line, .deferred):not(.folded > .piece, .folded > .piece *)", lines);

/**
 * Puts the cursor on a line.
 * @param {HTMLElement} line
 * @param {boolean} [extendsRange]
 */
function select(line, extendsRange) {
  const lines = linesOf(line);
  const [start, before] = ranges.get(lines) ?? [];
  const anchor = (extendsRange && start) || line;
  ranges.set(lines, [anchor, line]);
  before?.removeAttribute("id");
  line.id = `${around(line, ".file")?.dataset.file}-line`;
  lines.setAttribute("aria-activedescendant", line.id);
  for (const other of all(".chosen", lines)) other.classList.remove("chosen");
  const [from, to] = [anchor, line].map(positionOf).sort((a, b) => a - b);
  for (const other of anchor === line ? [line] : all(`[data-run="${anchor.dataset.run}"]`, lines))
    if (positionOf(other) >= from && positionOf(other) <= to) other.classList.add("chosen");
}

/**
 * @param {HTMLElement | undefined} file one of a diff's
 * @param {boolean} isFolded
 */
function fold(file, isFolded) {
  if (!file || file.matches(".folded") === isFolded) return;
  file.classList.toggle("folded", isFolded);
  all(".folds", file)[0].ariaExpanded = String(!isFolded);
  if (!isFolded) return;
  select(all(".file-title", file)[0]);
  file.scrollIntoView({ block: "nearest" });
}

/**
 * The line at a position, which is fetched if need be.
 * @param {HTMLElement} lines
 * @param {number} position
 * @returns {Promise<HTMLElement | undefined>}
 */
async function lineAt(lines, position) {
  const holds = (/** @type {HTMLElement} */ { dataset: { start, lines } }) =>
    position >= Number(start) && position < Number(start) + Number(lines);
  const piece = all(".deferred", lines).find(holds);
  if (piece) await load(piece);
  return all(`[data-at="${position}"]`, lines)[0];
}

/**
 * @param {HTMLElement | undefined} line
 * @param {ScrollLogicalPosition} block
 * @param {boolean} [extendsRange]
 */
function goTo(line, block, extendsRange) {
  if (!line) return;
  select(line, extendsRange);
  // A title sticks to the top, so it seems to be in view wherever its file is.
  if (line.matches(".file-title") && block === "start") line.parentElement?.scrollIntoView({ block });
  else line.scrollIntoView({ block });
}

/**
 * The cursor's line. It starts on the first that is in view.
 * @param {HTMLElement} lines
 */
function cursorIn(lines) {
  const top = Math.max(0, (around(lines, ".preview-text") ?? lines).getBoundingClientRect().top);
  const isInView = (/** @type {Element} */ it) => it.matches(".code-line") && it.getBoundingClientRect().top >= top;
  const line = ranges.get(lines)?.[1] ?? unfolded(lines).find(isInView) ?? all(".code-line", lines)[0];
  if (line && !ranges.has(lines)) select(line);
  return line;
}

/**
 * @param {HTMLElement} lines
 * @param {number} step
 * @param {boolean} extendsRange
 */
async function move(lines, step, extendsRange) {
  const stops = unfolded(lines);
  const at = stops.indexOf(/** @type {HTMLInputElement} */ (cursorIn(lines)));
  const passed = step < 0 ? stops.slice(Math.max(0, at + step), at).reverse() : stops.slice(at + 1, at + 1 + step);
  const next = (Number.isFinite(step) && passed.find((stop) => stop.matches(".deferred"))) || passed.at(-1);
  if (!next?.matches(".deferred")) return goTo(next, "nearest", extendsRange);
  const offset = step < 0 || step === Infinity ? Number(next.dataset.lines) - 1 : 0;
  goTo(await lineAt(lines, Number(next.dataset.start) + offset), "nearest", extendsRange);
}

/**
 * Shows the file of a note that is named under its question, and gives the note the focus.
 * @param {Connection} connection
 * @param {HTMLElement} button
 */
async function goToNote(connection, { dataset: { note = "", goesTo } }) {
  const [name] = note.split("_");
  const owner = name.replace(/-file$/, "");
  lookAt(around(document.getElementById(owner), ".option"));
  const question = byId(name.split("-")[0]);
  await Promise.all(all(":is(.head, .preview-text, .legend) .deferred:not(.piece)", question).map(load));
  const file = all(`[data-file="${name}"]`, question).find((file) => file.checkVisibility());
  if (!file) return;
  const line = goesTo ? await lineAt(linesOf(file), Number(goesTo)) : undefined;
  fold(around(line, ".changed-file"), false);
  goTo(line, "center");
  // A note whose lines the file does not have can still be changed.
  openNote(connection, note, line ?? all(".piece", file).at(-1));
}

/** @param {Connection} connection */
export function followFiles(connection) {
  /** The lines that the pointer is being dragged over. @type {HTMLElement | undefined} */
  let dragged;
  let isTouch = false;
  // On a phone the list would leave the lines no room.
  if (matchMedia("(max-width: 40rem)").matches) for (const list of all(".changed-files")) list.removeAttribute("open");

  /** Opens the note on the chosen lines. */
  function note(/** @type {HTMLElement} */ lines) {
    const chosen = all(".chosen", lines);
    const [first, last] = [chosen[0], chosen.at(-1)];
    if (!last || !connection.takesEdits || lines.closest(".no-notes")) return;
    const name = around(lines, ".file")?.dataset.file;
    const range = first.dataset.range ?? `${first.dataset.number}_${last.dataset.number}`;
    openNote(connection, [name, first.dataset.side, range].join("_"), last);
  }

  /**
   * Says whether the key was used.
   * @param {HTMLElement} lines
   * @param {KeyboardEvent} event
   */
  function keyAtLines(lines, { key, shiftKey, repeat }) {
    const line = cursorIn(lines);
    const [file, step] = [around(line, ".changed-file"), { ...STEPS, Home: -Infinity, End: Infinity }[key]];
    if (key === "Escape") {
      focusOn(connection.view.cursor.focus);
      active().scrollIntoView({ block: "nearest" });
    } else if (!line) return false;
    else if (step) move(lines, step, shiftKey);
    else if (key === "ArrowLeft" || key === "ArrowRight") fold(file, key === "ArrowLeft");
    else if (key === "{" || key === "}") {
      const titles = all(".file-title", lines);
      const next = titles.find((title) => positionOf(title) > positionOf(line));
      goTo(key === "}" ? next : titles.findLast((title) => positionOf(title) < positionOf(line)), "start");
    } else if (key === "Enter") {
      if (!repeat) note(lines);
    } else {
      // The character then goes into the note.
      if ([...key].length === 1 && key !== " ") note(lines);
      return false;
    }
    return true;
  }

  addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (event.isComposing || event.keyCode === 229 || isShortcut || !around(active(), ".question")) return;
    if (active().matches(".lines")) {
      if (!(event.altKey && key.startsWith("Arrow")) && keyAtLines(active(), event)) event.preventDefault();
    } else if (active().matches(".line-note textarea")) {
      // A phone's keyboard has no Shift+Enter.
      const isDone = key === "Enter" && !shiftKey && !matchMedia("(pointer: coarse)").matches;
      if (!isDone && key !== "Escape") return;
      event.preventDefault();
      if (event.repeat) return;
      const lines = linesOf(active());
      lines.focus({ preventScroll: true });
      drawNotes(connection, lines);
    }
  });
  addEventListener("paste", () => around(active(), ".question .lines") === active() && note(active()), true);
  addEventListener("focusin", () => active().matches(".question .lines:focus-visible") && cursorIn(active()));

  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  // A tap also comes as these, and a finger that scrolls does not.
  addEventListener("mousedown", (event) => {
    const line = around(event.target, ".question .code-line");
    if (!line || event.button !== 0) return;
    if (!around(event.target, ".gutter")) return select(line);
    event.preventDefault();
    dragged = linesOf(line);
    // With no Shift key, a second tap makes the range of a note that is still empty.
    const isSecondTap = isTouch && active().matches(".line-note textarea") && active().value === "";
    select(line, event.shiftKey || (isSecondTap && ranges.get(dragged)?.[0].dataset.run === line.dataset.run));
  });
  addEventListener("mouseover", ({ target, buttons }) => {
    const line = around(target, ".code-line");
    if (line && buttons && dragged?.contains(line)) select(line, true);
  });
  addEventListener("mouseup", () => {
    if (dragged) note(dragged);
    dragged = undefined;
  });

  addEventListener("click", async ({ target }) => {
    const button = around(target, ".folds, [data-goes-to], [data-note]");
    if (!button) return;
    if (button.dataset.note) return goToNote(connection, button);
    const lines = linesOf(button);
    lines.focus({ preventScroll: true });
    if (button.matches(".folds")) return fold(around(button, ".changed-file"), button.ariaExpanded === "true");
    const title = await lineAt(lines, Number(button.dataset.goesTo));
    fold(around(title, ".changed-file"), false);
    goTo(title, "start");
  });
}
