// Keeps the texts that the server has not confirmed through a reload, as when a phone discards a tab that is asleep.

import { all, byId } from "./dom.js";
import { known } from "./draw.js";
import { unconfirmedTyping } from "./lost.js";

/** @typedef {{ edits: import("./connection.js").Edit[], typed: string }} Kept */

const KEY = `unconfirmed ${location.pathname}`;

/**
 * @param {import("./connection.js").Connection} connection
 * @param {number} textBytes a longer text is in no draft, and so goes with its tab
 */
function keep(connection, textBytes) {
  const tooLong = all("[data-do=write]").flatMap((field) => {
    const text = known.get(field) ?? "";
    return 3 * text.length > textBytes && new Blob([text]).size > textBytes
      ? { do: "write", id: field.id, text, was: "" }
      : [];
  });
  const edits = [...connection.queue.map(({ edit }) => edit).filter((edit) => edit.do === "write"), ...tooLong];
  // While the server can be reached, keys leave with the page's last request.
  const typed = connection.lost ? unconfirmedTyping(connection) : "";
  try {
    sessionStorage.removeItem(KEY);
    if ((edits.length || typed) && !connection.view.over) sessionStorage.setItem(KEY, JSON.stringify({ edits, typed }));
  } catch {
    // The storage is full or turned off. The page still asks before it is left.
  }
}

/** @returns {Partial<Kept>} */
function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string} text */
function showAsLate(text) {
  byId("late").hidden = false;
  all("#late textarea")[0].value += `${text}\n`;
}

/**
 * Sends what an earlier load of this page could not, and from now on keeps what this one cannot.
 * @param {import("./connection.js").Connection} connection
 * @param {number} textBytes
 */
export function keepUnconfirmedTexts(connection, textBytes) {
  const { edits = [], typed } = kept();
  // Keys mean nothing without the cursor that they were pressed at.
  if (typed) showAsLate(typed);
  for (const [id, edit] of new Map(edits.map((edit) => [edit.id ?? "", edit]))) {
    const control = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
    const [current, text] = [control?.value ?? "", edit.text ?? ""];
    if (current === text) continue;
    if (connection.view.over) {
      showAsLate(text);
      continue;
    }
    // Some of the edits may have arrived. If the text is none that they started from, the server keeps both.
    const before = edits.filter((other) => other.id === id).map((other) => other.was);
    if (!before.includes(current) && current.includes(text)) continue;
    if (control) {
      control.value = text;
      known.set(control, text);
    }
    connection.send({ ...edit, was: before.includes(current) ? current : before[0] }, performance.now());
  }
  keep(connection, textBytes);
  for (const name of ["input", "keyup"]) addEventListener(name, () => connection.lost && keep(connection, textBytes));
  addEventListener("pagehide", () => keep(connection, textBytes));
  document.addEventListener("visibilitychange", () => keep(connection, textBytes));
}
