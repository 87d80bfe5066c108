// Keeps the texts that the server has not confirmed through a reload, as when a phone discards a tab that is asleep.

import { all, byId } from "./dom.js";
import { known } from "./draw.js";

/** @typedef {{ id: string, edit: import("./connection.js").Edit }} Kept */

const KEY = `unconfirmed ${location.pathname}`;

/** @param {import("./connection.js").Connection} connection */
function keep({ queue, view }) {
  const texts = queue.filter(({ edit }) => edit.was !== undefined && !view.over);
  try {
    sessionStorage.removeItem(KEY);
    if (texts.length)
      sessionStorage.setItem(KEY, JSON.stringify(texts.map(({ edit, control }) => ({ id: control?.id, edit }))));
  } catch {
    // The storage is full or turned off. The page still asks before it is left.
  }
}

/** @returns {Kept[]} */
function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * Sends what an earlier load of this page could not, and from now on keeps what this one cannot.
 * @param {import("./connection.js").Connection} connection
 */
export function keepUnconfirmedTexts(connection) {
  const edits = kept();
  for (const [id, edit] of new Map(edits.map(({ id, edit }) => [id, edit]))) {
    const control = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
    const [current, text] = [control?.value ?? "", edit.text ?? ""];
    if (current === text) continue;
    if (connection.view.over) {
      byId("late").hidden = false;
      all("#late textarea")[0].value += `${text}\n`;
      continue;
    }
    // Some of the edits may have arrived. If the text is none that they started from, the server keeps both.
    const before = edits.filter((other) => other.id === id).map((other) => other.edit.was);
    if (!before.includes(current) && current.includes(text)) continue;
    if (control) {
      control.value = text;
      known.set(control, text);
    }
    connection.send(
      { ...edit, was: before.includes(current) ? current : before[0] },
      { control: control ?? undefined },
    );
  }
  keep(connection);
  addEventListener("input", () => connection.lost && keep(connection));
  addEventListener("pagehide", () => keep(connection));
  document.addEventListener("visibilitychange", () => keep(connection));
}
