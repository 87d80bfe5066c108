// A ranking's rows: their places, and moving them by key or by dragging.

import { active, all, questionOf } from "./dom.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** @param {Element | null | undefined} row */
const optionOf = (row) => Number(row?.getAttribute("data-option"));

/**
 * @param {HTMLElement} question
 * @param {string[]} ranked the ids of the picks, in order
 */
export function fillPlaces(question, ranked) {
  const places = new Map(ranked.map((id, at) => [id, String(at + 1)]));
  for (const pick of all(".pick", question)) {
    const [place, text] = [pick.nextElementSibling, places.get(pick.id) ?? ""];
    if (place && place.textContent !== text) place.textContent = text;
  }
}

/**
 * @param {Connection} connection
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key meant something in a ranking
 */
export function pressInRanking(connection, { key, shiftKey, altKey, repeat }) {
  const target = active();
  if (!target.matches(".ranking .pick")) return false;
  const way = shiftKey || altKey ? { ArrowUp: "up", ArrowDown: "down" }[key] : undefined;
  if (way) connection.send({ do: way, question: questionOf(target), option: Number(target.value) });
  else if (key === "Enter" && !shiftKey && !repeat && !target.checked) {
    // The next Enter is to rank another option, not to go on with only this one.
    target.click();
    all(".pick:not(:checked)", target.closest(".rows") ?? target)[0]?.focus();
  } else return false;
  return true;
}

/** @param {Connection} connection */
export function followDrags(connection) {
  /** @type {{ row: Element, onto?: Element } | undefined} */
  let drag;
  const end = () => {
    drag?.row.classList.remove("dragged");
    drag?.onto?.classList.remove("drop-target");
    drag = undefined;
  };
  addEventListener("pointerdown", (event) => {
    const row = event.target instanceof Element && event.target.matches(".grip") && event.target.closest(".option");
    if (!row || !connection.takesEdits || document.body.classList.contains("inert")) return;
    event.preventDefault();
    drag = { row };
    row.classList.add("dragged");
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    const onto = drag && document.elementFromPoint(clientX, clientY)?.closest(".option");
    if (!drag || onto?.parentElement !== drag.row.parentElement) return;
    drag.onto?.classList.remove("drop-target");
    drag.onto = onto === drag.row ? undefined : onto;
    drag.onto?.classList.add("drop-target");
  });
  addEventListener("pointerup", () => {
    if (drag?.onto && connection.takesEdits) {
      connection.send({
        do: "drop",
        question: questionOf(drag.row),
        option: optionOf(drag.row),
        onto: optionOf(drag.onto),
      });
    }
    end();
  });
  addEventListener("pointercancel", end);
  addEventListener("keydown", ({ key }) => key === "Escape" && end());
}
