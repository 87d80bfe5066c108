// Turns what the person does into edits. The server decides what each one means.

import { Link } from "./connection.js";
import { all, byId, enter, reveal, TEXT } from "./dom.js";
import { draw, drawLoss, known, showPreview } from "./draw.js";
import { Keys } from "./keys.js";
import { Turns } from "./turns.js";

/** @type {{ view: import("./connection.js").View, textBytes: number, imageBytes: number }} */
const start = JSON.parse(document.body.dataset.start ?? "");
delete document.body.dataset.start;

const link = new Link(start.view, redraw);
const turns = new Turns(link);
const keys = new Keys(link, turns);
const cancel = /** @type {HTMLDialogElement} */ (byId("cancel"));
const [reason] = all("#reason");

/** @param {boolean} fresh whether there is a new view */
function redraw(fresh) {
  if (fresh) draw(link);
  drawLoss(link);
}

/**
 * Sends the edit that a control stands for.
 * @param {Element} control
 * @param {Partial<import("./connection.js").Edit>} [details]
 */
function edit(control, details) {
  const number = (/** @type {string} */ name) => {
    const text = control.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    return text ? Number(text) : undefined;
  };
  const action = control.getAttribute("data-do") ?? "";
  link.send({ do: action, question: number("question"), option: number("option"), ...details }, { control });
  drawLoss(link);
}

// Just enough of a text or a file past its limit is sent for the server to refuse it. JSON has no half surrogate pairs.
const cut = (/** @type {string} */ text) => text.slice(0, start.textBytes + 1).replace(/\p{Surrogate}/gu, "\ufffd");

/** @param {FileList | null | undefined} files */
function attach(files) {
  for (const file of files ?? []) link.send({ do: "attach" }, { file: file.slice(0, start.imageBytes + 1) });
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
  if (target.matches(".pick")) edit(target, { on: target.checked });
  if (!button) return;
  // Send must not overtake the keys that were typed before it.
  if (turns.waiting) return event.detail > 1 || turns.take(() => button.click());
  const { reveals } = button.dataset;
  if (reveals) {
    reveal(byId(reveals));
    byId(reveals).focus();
  } else if (button.matches(".copy")) {
    const [answers] = all("textarea", button.closest(".notice") ?? document);
    answers.select();
    await navigator.clipboard.writeText(answers.value);
    button.textContent = "Copied";
  } else if (button.id === "ask-cancel") cancel.showModal();
  else if (button.id === "send") {
    edit(button, { hidden: turns.now.view.questions.flatMap(({ hidden }, position) => (hidden ? [position] : [])) });
  } else if (button.dataset.do) edit(button, { text: button.closest("dialog") ? cut(reason.value) : button.value });
  if (button.closest("dialog")) cancel.close();
});

on("paste", (_, event) => {
  const { clipboardData: data } = event;
  if (!data || link.view.over) return;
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
    if (name === "drop") attach(event.dataTransfer.files);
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
  showPreview(target.closest(".option"));
  if (target.closest(".option:last-child")) showMore(target);
});
on("pointerleave", (area) => {
  if (area instanceof Element && area.matches(".choice")) showPreview(all(".option:has(:checked)", area)[0]);
});
on("pointermove", (target) => showPreview(target.closest(".option")));

on("beforeunload", (_, event) => {
  const isCut = all(TEXT, byId("form")).some(({ value }) => value.length > start.textBytes + 1);
  if ((link.queue.length || isCut) && !link.view.over) event.preventDefault();
});

// A reason is no part of the draft, so the tab itself keeps it through a reload.
reason.value = sessionStorage.getItem(location.pathname) ?? "";
reason.addEventListener("input", () => sessionStorage.setItem(location.pathname, reason.value));

redraw(true);
// Not an option, which a Space or an Enter meant for another window would pick.
if (!link.view.over) {
  enter(all("#q0 > .answer, #q0 .date .answer, #q0 .refuse")[0] ?? byId("q0"), { preventScroll: true });
}
