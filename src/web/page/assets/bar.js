// Keeps the bar's line of keys true to where the focus is, and tells the styles how much of the window the bar covers.

import { active, all, byId, TEXT } from "./dom.js";

export function followBar() {
  const bar = byId("bar");
  new ResizeObserver(() => {
    const covered = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
    document.documentElement.style.setProperty("--bar", `${covered}px`);
  }).observe(bar);

  const keys = document.getElementById("keys");
  /** @type {Element | undefined} */
  let shown;
  addEventListener("focusin", () => {
    const question = active().closest(".question");
    if (!keys || !question) return;
    const inField = active().matches(`:is(${TEXT}):not(.filter)`);
    const template = inField ? byId("field-keys") : all(".question-keys", question)[0];
    const wanted = active().matches(".long") ? byId("long-field-keys") : template;
    if (wanted !== shown) keys.innerHTML = wanted.innerHTML;
    shown = wanted;
  });
}
