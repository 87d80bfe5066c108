// Turns what the person does into edits. The server decides what each one means.

import { followBar } from "./bar.js";
import { Connection } from "./connection.js";
import { watchDeferred } from "./deferred.js";
import { openDialog } from "./dialogs.js";
import { all, byId, questionOf, reveal, TEXT } from "./dom.js";
import { draw, known } from "./draw.js";
import { assumePick, enter, hiddenQuestions, scrollListTo, startOf } from "./focus.js";
import { Keys } from "./keys.js";
import { followPreviews, lookAt, pressLook } from "./previews.js";
import { followDrags } from "./rank.js";
import { enterRow, rowNumberOf, rowOf } from "./table.js";
import { guardFirstKeys } from "./typeahead.js";
import { keepUnconfirmedTexts } from "./unconfirmed.js";

/**
 * @type {{ view: import("./connection.js").View, leftOverMs: Record<string, number> }
 *   & Record<"textBytes" | "imageBytes" | "digitPauseMs" | "firstKeysMs", number>}
 */
const start = JSON.parse(byId("start").textContent ?? "");
byId("start").remove();
byId("form").hidden = false;
/** @type {Connection} */
const connection = new Connection(start.view, (news) => draw(connection, news));
guardFirstKeys(start.firstKeysMs, (text) => connection.send({ do: "stray", text: cut(text) }));
const keys = new Keys(connection, start, send);
followBar();
followPreviews();
followDrags(connection);

/** @param {boolean[]} hidden whether each question was hidden when the person chose to send */
function send(hidden) {
  edit(byId("send"), { hidden: hidden.flatMap((isHidden, position) => (isHidden ? [position] : [])) });
}

/**
 * Shows what picking an option leads to, ahead of the server's view.
 * @param {HTMLInputElement} pick
 */
function assume(pick) {
  const [position = 0, hidden] = [questionOf(pick), hiddenQuestions()];
  pick.checked = true;
  // What a table brings up depends on all its rows.
  if (rowOf(pick)) return pick.classList.remove("default");
  assumePick(hidden, pick);
  for (const [later, question] of all(".question").entries()) {
    if (question.hidden === hidden[later]) continue;
    question.hidden = hidden[later];
    connection.stale.add(later);
  }
  const view = connection.questions[position];
  if (!pick.closest(".scroll")) connection.questions[position] = { ...view, typeInto: `q${position}-note` };
}

/**
 * Sends the edit that a control stands for.
 * @param {Element} control
 * @param {Partial<import("./connection.js").Edit>} [details]
 */
function edit(control, details) {
  const option = control.closest("[data-option]")?.getAttribute("data-option");
  const about = {
    question: questionOf(control),
    row: rowNumberOf(control),
    option: option ? Number(option) : undefined,
  };
  connection.send({ do: control.getAttribute("data-do") ?? "", ...about, ...details }, { control });
}

// Just enough of a text or a file past its limit is sent for the server to refuse it. JSON has no half surrogate pairs.
const cut = (/** @type {string} */ text) => text.slice(0, start.textBytes + 1).replace(/\p{Surrogate}/gu, "\ufffd");

/** @param {FileList | null | undefined} files */
function attach(files) {
  for (const file of files ?? [])
    connection.send({ do: "attach", text: file.name }, { file: file.slice(0, start.imageBytes + 1) });
}

/**
 * @template {keyof WindowEventMap} Name
 * @param {Name} name
 * @param {(target: HTMLInputElement, event: WindowEventMap[Name]) => void} listener
 */
function on(name, listener) {
  addEventListener(name, (event) => listener(/** @type {HTMLInputElement} */ (event.target), event), true);
}

on("input", (field) => {
  if (field.matches(".calendar")) edit(field, { text: field.value });
  if (field.matches(".filter")) field.closest(".list")?.querySelector(".scroll")?.scrollTo(0, 0);
  if (!field.matches(`[data-do]:is(${TEXT})`)) return;
  edit(field, { text: cut(field.value), was: known.get(field) ?? "" });
  known.set(field, cut(field.value));
});

addEventListener("assumed", ({ target }) => assume(/** @type {HTMLInputElement} */ (target)));

// Enter in the filter of a multi-select empties it, and the next search may begin before the server has said so.
addEventListener("taken", ({ target }) => {
  const filter = /** @type {HTMLInputElement} */ (target);
  filter.value = "";
  known.set(filter, "");
});

on("change", (input) => {
  if (input.type !== "file") return;
  attach(input.files);
  input.value = "";
});

/** The button that the last single click pressed. @type {Element | null} */
let pressed = null;

on("click", async (target, event) => {
  const button = target.closest("button");
  // A button may make way for something else, which the second half of a double click must not hit.
  if (event.detail > 1 && pressed && button !== pressed) return event.preventDefault();
  if (event.detail === 1) pressed = button;
  // The click that wakes an inert page may have been meant to focus the window.
  if (document.body.classList.contains("inert")) return event.preventDefault();
  if (button?.matches(".look")) return pressLook(button);
  if (!connection.takesEdits && target.closest("#form")) return event.preventDefault();
  // The second half of a double click would untick, or in a ranking hit the row that has moved there.
  if (event.detail > 1 && target.closest(".ranking .option, label:has([type=checkbox])")) return event.preventDefault();
  const row = target.closest("label, button, textarea, a, .preview-text") ? undefined : rowOf(target);
  // The keys go to the row that was clicked, unless its text is being selected.
  if (row && getSelection()?.isCollapsed) {
    enterRow(row);
    lookAt(row, { onlyInPane: true });
    connection.send({ do: "move", question: questionOf(row), row: rowNumberOf(row) });
  }
  if (target.matches(".pick")) {
    edit(target, { on: target.checked });
    if (target.checked) assume(target);
    if (event.isTrusted) lookAt(target.closest(".option"), { onlyInPane: Boolean(rowOf(target)) });
    // Safari does not focus what is clicked, and the keys must go on from here.
    if (event.isTrusted) target.focus({ preventScroll: true });
  }
  if (!button) return;
  const { reveals, about } = button.dataset;
  if (reveals) {
    reveal(byId(reveals));
    byId(reveals).focus();
  } else if (button.matches(".copy")) {
    const [answers] = all("textarea", button.closest(".notice") ?? document);
    answers.select();
    await navigator.clipboard.writeText(answers.value);
    button.textContent = "Copied";
  } else if (button.dataset.opens) openDialog(button);
  else if (button.id === "send") send(hiddenQuestions());
  else if (button.dataset.do) edit(button, { text: button.value, about: about ? Number(about) : undefined });
  if ("closes" in button.dataset) button.closest("dialog")?.close();
});

on("paste", (_, event) => {
  const { clipboardData: data } = event;
  if (!data || !connection.takesEdits) return;
  const text = data.getData("text/plain");
  // Office programs add a picture of the text that was copied.
  if (data.files.length && !(text && data.types.includes("text/html"))) attach(data.files);
  else if (!text || !keys.paste(text)) return;
  event.preventDefault();
});

for (const name of /** @type {const} */ (["dragover", "drop"])) {
  on(name, (_, event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop" && connection.takesEdits) attach(event.dataTransfer.files);
  });
}

/** @param {Element} target something in a list whose end has been reached */
function showMore(target) {
  const more = target.closest(".scroll")?.querySelector(".more:not(.pressed)");
  more?.classList.add("pressed");
  if (more) edit(more);
}

on("scroll", (list) => {
  if (list instanceof Element && list.scrollTop + list.clientHeight * 1.25 >= list.scrollHeight) showMore(list);
});
on("focusin", (target) => {
  if (target.closest(".option:last-child")) showMore(target);
});
addEventListener("reached", ({ target }) => showMore(/** @type {Element} */ (target)), true);

on("beforeunload", (_, event) => {
  const isCut = all(TEXT, byId("form")).some(({ value }) => value.length > start.textBytes + 1);
  if ((connection.queue.length || isCut) && !connection.view.over) event.preventDefault();
});

watchDeferred(document.body);
draw(connection, { fresh: start.view });
keepUnconfirmedTexts(connection);
if (!start.view.over) enter(startOf(connection, byId("q0")), { preventScroll: true });
for (const question of all(".question")) {
  const first = startOf(connection, question);
  if (first.closest(".option:not(:first-child)")) scrollListTo(first);
}
