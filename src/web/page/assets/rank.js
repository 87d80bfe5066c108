// A ranking's rows: their places, and dragging them.

import { all, questionOf } from "./dom.js";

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
  addEventListener("pointerup", ({ timeStamp }) => {
    if (drag?.onto && connection.takesEdits) {
      const [option, onto] = [optionOf(drag.row), optionOf(drag.onto)];
      connection.send({ do: "drop", question: questionOf(drag.row), option, onto }, timeStamp);
    }
    end();
  });
  addEventListener("pointercancel", end);
  addEventListener("keydown", ({ key }) => key === "Escape" && end());
}
