// The history: it searches as the person types.

import { act } from "./inbox-actions.js";
import { byId, followWithTabs } from "./inbox-news.js";
import { t } from "./words.js";

const words = /** @type {HTMLInputElement} */ (byId("words"));
/** The search that is to run next. Each reads every round, so only one runs at a time. @type {URLSearchParams[]} */
const wanted = [];

/** @param {Record<string, string>} [more] */
async function search(more) {
  const isRunning = wanted.length > 0;
  wanted.splice(1, 1, new URLSearchParams({ words: words.value, ...more }));
  if (isRunning) return;
  for (; wanted.length > 0; wanted.shift()) {
    const response = await fetch(`/inbox/history/found?${wanted[0]}`).catch(() => undefined);
    const html = response?.ok ? await response.text().catch(() => undefined) : undefined;
    if (html === undefined) continue;
    byId("found").innerHTML = html;
    history.replaceState(null, "", `?${wanted[0]}`);
  }
}

words.addEventListener("input", () => search());

addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.id === "older") search({ most: button.value });
  if (button?.dataset.do !== "reopen") return;
  const address = await act("reopen", button.closest("article")?.dataset.id);
  if (address) location.assign(address);
});

followWithTabs(({ waiting }) => {
  document.title = (waiting.length ? `(${waiting.length}) ` : "") + t("script-history");
});
