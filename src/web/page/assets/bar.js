// Tells the styles how much of the window the bar covers, and whether its line of keys applies.

import { active, byId, OWN_CONTROL } from "./dom.js";

export function followBar() {
  const bar = byId("bar");
  new ResizeObserver(() => {
    const covered = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
    document.documentElement.style.setProperty("--bar", `${covered}px`);
  }).observe(bar);

  addEventListener("focusin", () => {
    bar.classList.toggle("at-own-control", active().matches(OWN_CONTROL));
    bar.classList.toggle("at-lines", active().matches(".question .lines"));
    bar.classList.toggle("in-note", active().matches(".line-note textarea"));
  });
}
