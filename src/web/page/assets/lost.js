// What the server has not confirmed, in words, for when the connection is lost or the form has ended meanwhile.

import { all, byId, questionOf } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./connection.js").Connection} Connection */

/**
 * The text of the keys that the server has not confirmed. It is in no field yet.
 * @param {Connection} connection
 */
export function unconfirmedTyping({ queue }) {
  let typed = "";
  for (const { edit } of queue) {
    if (edit.do === "type" || edit.do === "paste") typed += edit.text;
    else if (edit.key === "erase") typed = typed.replace(/[^\n]$/u, "");
    else if (typed && !typed.endsWith("\n") && edit.do !== "point") typed += "\n";
  }
  return typed.trim();
}

/**
 * A line for each change that the server has not confirmed.
 * @param {Connection} connection
 */
export function unconfirmedChanges(connection) {
  const { queue, view, questions } = connection;
  const edits = queue.map(({ edit }) => edit).filter((edit) => edit.do === "write" || edit.do === "click");
  const changes = [...new Map(edits.map((edit) => [edit.id ?? "", edit]))].flatMap(([id, edit]) => {
    const control = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
    const position = questionOf(control);
    const { values, checked } = position === undefined ? { ...view, checked: [""] } : questions[position];
    if (edit.do === "write" ? edit.text === values[id] : control?.checked === checked.includes(id)) return [];
    const parts = [
      control?.closest(".option")?.querySelector(".label"),
      control?.closest(".cell")?.querySelector("span"),
    ];
    const label = parts.flatMap((part) => part?.textContent ?? []).join(": ");
    const picked = label && (control?.checked ? label : t("script-not-picked", { label }));
    const said = edit.do === "write" ? edit.text : picked;
    const question = byId(`q${position}-title`)?.textContent;
    const change = position === undefined ? t("script-later-change") : t("script-later-change-to", { question });
    return said ? [`[${change}] ${said}`] : [];
  });
  const typed = unconfirmedTyping(connection);
  return typed ? [...changes, `[${t("script-typed-later")}] ${typed}`] : changes;
}

/**
 * Says that the server has gone, with the answers that it had and those that it never got.
 * @param {Connection} connection
 */
export function drawLoss(connection) {
  const appears = connection.lost && byId("lost").hidden;
  byId("lost").hidden = !connection.lost;
  byId("bar").classList.toggle("lost", connection.lost);
  const title = connection.lost ? (document.body.dataset.lostTitle ?? "") : connection.view.title;
  if (document.title !== title) document.title = title;
  if (!connection.lost) return;
  const lines = all(".line, .unread").flatMap(({ value }) =>
    value ? [`[${t("script-typed-at-list")}] ${value}`] : [],
  );
  all("#lost textarea")[0].value = [connection.view.text, ...lines, ...unconfirmedChanges(connection)].join("\n");
  if (appears) scrollTo(0, 0);
}
