// Starts the page, and turns what is written, pasted and dropped into edits. The server decides what each one means.

import { followBar } from "./bar.js";
import { Connection } from "./connection.js";
import { scrollListTo } from "./cursor.js";
import { watchDeferred } from "./deferred.js";
import { all, byId, questionOf, TEXT } from "./dom.js";
import { draw, known } from "./draw.js";
import { followFiles } from "./file.js";
import { followFocus } from "./focus.js";
import { followKeys } from "./keys.js";
import { followNotes } from "./line-notes.js";
import { followPointer, pressButton } from "./pointer.js";
import { followPreviews } from "./previews.js";
import { followDrags } from "./rank.js";
import { keepUnconfirmedTexts } from "./unconfirmed.js";

/** @type {{ view: import("./connection.js").View } & Record<"tab" | "textBytes" | "imageBytes" | "pauseMs", number>} */
const start = JSON.parse(byId("start").textContent ?? "");
byId("start").remove();
byId("form").hidden = false;
/** @type {Connection} */
const connection = new Connection(start.tab, start.view, (news) => draw(connection, news));
const keys = followKeys(connection, start.pauseMs);
followPointer(connection);
followFocus(connection);
followBar();
followPreviews();
followDrags(connection);
followFiles(connection);
followNotes(connection);

// Just enough of a text or a file past its limit is sent for the server to refuse it. JSON has no half surrogate pairs.
const cut = (/** @type {string} */ text) => text.slice(0, start.textBytes + 1).replace(/\p{Surrogate}/gu, "\ufffd");

/**
 * @param {FileList | null | undefined} files
 * @param {Event} event
 */
function attach(files, { timeStamp }) {
  for (const file of files ?? [])
    connection.send({ do: "attach", text: file.name }, timeStamp, { file: file.slice(0, start.imageBytes + 1) });
}

/**
 * @template {keyof WindowEventMap} Name
 * @param {Name} name
 * @param {(target: HTMLInputElement, event: WindowEventMap[Name]) => void} listener
 */
function on(name, listener) {
  addEventListener(name, (event) => listener(/** @type {HTMLInputElement} */ (event.target), event), true);
}

on("input", (field, { timeStamp }) => {
  if (field.matches(".calendar"))
    connection.send({ do: "date", question: questionOf(field), text: field.value }, timeStamp);
  if (field.matches(".filter")) field.closest(".list")?.querySelector(".scroll")?.scrollTo(0, 0);
  if (!field.matches("[data-do=write]")) return;
  field.classList.remove("default", "untouched");
  connection.send({ do: "write", id: field.id, text: cut(field.value), was: known.get(field) ?? "" }, timeStamp);
  known.set(field, cut(field.value));
});

on("change", (input, event) => {
  if (input.type !== "file") return;
  attach(input.files, event);
  input.value = "";
});

on("paste", (_, event) => {
  const { clipboardData: data } = event;
  if (!data || !connection.takesEdits) return;
  const text = data.getData("text/plain");
  // Office programs add a picture of the text that was copied.
  if (data.files.length && !(text && data.types.includes("text/html"))) {
    event.preventDefault();
    attach(data.files, event);
  } else if (text) keys.paste(cut(text), event);
});

for (const name of /** @type {const} */ (["dragover", "drop"])) {
  on(name, (_, event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop" && connection.takesEdits) attach(event.dataTransfer.files, event);
  });
}

byId("review-details").addEventListener("toggle", ({ timeStamp }) => {
  connection.send({ do: "review", open: byId("review-details").hasAttribute("open") }, timeStamp);
});

// A phone's Back closes a dialog with no key.
for (const dialog of [byId("cancel"), byId("explain")]) {
  dialog.addEventListener("cancel", ({ timeStamp }) => connection.sendLeading({ do: "key", key: "back" }, timeStamp));
}

/**
 * @param {Element} target something in a list whose end has been reached
 * @param {Event} event
 */
function showMore(target, { timeStamp }) {
  const more = target.closest(".scroll, .table-rows")?.querySelector(".more:not(.pressed)");
  more?.classList.add("pressed");
  if (more instanceof HTMLButtonElement) pressButton(connection, more, timeStamp);
}

on("scroll", (list, event) => {
  if (list instanceof Element && list.scrollTop + list.clientHeight * 1.25 >= list.scrollHeight) showMore(list, event);
});
addEventListener("reached", (event) => showMore(/** @type {Element} */ (event.target), event), true);

on("beforeunload", (_, event) => {
  const isCut = all(TEXT, byId("form")).some(({ value }) => value.length > start.textBytes + 1);
  if ((connection.hasUnconfirmedWork || isCut) && !connection.view.over) event.preventDefault();
});

watchDeferred(document.body);
draw(connection, {
  fresh: start.view,
  movesCursor: true,
  scroll: start.view.cursor.focus.startsWith("q0-") ? null : "question",
});
if (!start.view.over) connection.arrive();
keepUnconfirmedTexts(connection, start.textBytes);
for (const first of all('.scroll .option:not(:first-child) .pick[tabindex="0"]')) scrollListTo(first);
