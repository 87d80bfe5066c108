// Draws the session's cursor: the highlight, the dialog, the focus, and scrolling to them.

import { active, all, byId } from "./dom.js";
import { focusOn } from "./focus.js";
import { PAGE_OVERLAP, updatePreview } from "./previews.js";
import { room, scrollingFile } from "./sight.js";

/** @typedef {import("./connection.js").CursorView} CursorView */

/** What has the class `current`. @type {Element[]} */
let marked = [];
/** It is kept here, since the row that holds it may be replaced. */
const besidePick = byId("beside-pick");
/** The id of the element that the session last gave the focus to. */
let named = "";

/**
 * Scrolls a long list, and not the page, so that this option shows in it.
 * @param {Element} pick
 */
export function scrollListTo(pick) {
  const [list, row] = [pick.closest(".scroll"), pick.closest(".option")];
  if (!list || !(row instanceof HTMLElement)) return;
  const [above, below] = [row.offsetTop - list.scrollTop, row.offsetTop + row.offsetHeight - list.scrollTop];
  if (above < -row.offsetHeight || above > list.clientHeight + row.offsetHeight)
    list.scrollTop = row.offsetTop - list.clientHeight / 3;
  else if (above < 0) list.scrollTop += above;
  else if (below > list.clientHeight) list.scrollTop += Math.min(above, below - list.clientHeight);
}

/** @param {CursorView} cursor */
function highlight({ highlighted, row, besidePick: words }) {
  const control = document.getElementById(highlighted ?? "");
  const shown = control?.matches(".pick") ? control.closest(".cell, .option") : control;
  const now = [document.getElementById(row ?? ""), shown].filter((element) => element instanceof Element);
  const [first] = now;
  if (first && first !== marked[0] && first.matches(".option")) {
    scrollListTo(first);
    updatePreview(/** @type {HTMLElement} */ (first.closest(".question")), first);
  }
  for (const element of marked) if (!now.includes(element)) element.classList.remove("current");
  for (const element of now) element.classList.add("current");
  marked = now;
  besidePick.hidden = !words;
  if (words && shown && (besidePick.parentElement !== shown || besidePick.textContent !== words)) {
    besidePick.textContent = words;
    shown.append(besidePick);
  }
}

/** @param {CursorView} cursor */
function showDialog({ dialog }) {
  for (const element of /** @type {HTMLDialogElement[]} */ ([byId("cancel"), byId("explain")])) {
    if (element.id !== dialog) element.close();
    else if (!element.open) element.showModal();
  }
}

/**
 * Of a question that is taller than the window, the top is shown.
 * @param {Element} question
 */
function scrollToQuestion(question) {
  const { top, bottom, height } = question.getBoundingClientRect();
  // In a large form, the questions above it get their true height only once they are in view, and would push it out again.
  const isUnsure = question.matches(".large > *") && (top < 0 || bottom > room());
  question.scrollIntoView({ block: isUnsure || height > 0.9 * room() ? "start" : "nearest" });
}

/**
 * @param {import("./connection.js").View["scroll"]} wanted
 * @param {Element} from what had the focus before
 */
function scroll(wanted, from) {
  const question = active().closest(".question");
  const file = wanted === "page" ? scrollingFile(question?.querySelector(".head")) : undefined;
  const hasMore = file && file.scrollTop + file.clientHeight < file.scrollHeight - 1;
  if (hasMore && file.getBoundingClientRect().bottom <= room()) file.scrollBy(0, file.clientHeight * PAGE_OVERLAP);
  else if (wanted === "page") scrollBy(0, room() * PAGE_OVERLAP);
  else if (wanted === "question" && question) scrollToQuestion(question);
  else if (wanted) {
    if (question && !question.contains(from)) scrollToQuestion(question);
    for (const element of [...marked, active().closest(".typed-line, .option") ?? active()]) {
      if (!element.closest("#bar") || room() === innerHeight) element.scrollIntoView({ block: "nearest" });
    }
  }
}

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("./connection.js").News} news
 * @param {Element} focused what had the focus before the view was drawn
 */
export function drawCursor({ view: { cursor }, queue, awaitsCursor }, { movesCursor, scroll: wanted }, focused) {
  highlight(cursor);
  if (queue.length && !movesCursor && !awaitsCursor && focused === active()) return;
  showDialog(cursor);
  // A filter that has been emptied keeps the focus, or a phone would put its keyboard away.
  const wasOnCursor = focused.id === named && cursor.focus !== named && !focused.matches(".filter") && !queue.length;
  const isLost = focused !== active() || !focused.checkVisibility();
  if (movesCursor || wasOnCursor) focusOn(cursor.focus);
  else if (isLost && !all("dialog[open]").length) {
    // A row that has moved or been drawn again has lost it.
    const again = document.getElementById(focused.id);
    if (again?.checkVisibility()) again.focus({ preventScroll: true });
    else focusOn(cursor.focus);
  }
  named = cursor.focus;
  if (movesCursor) scroll(wanted ?? null, focused);
  // A reading that has appeared under the line must be seen.
  else if (active().matches(".typed-line .line") && !queue.length) scroll("cursor", focused);
}
