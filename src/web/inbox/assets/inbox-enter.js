// Trades the code in a link's fragment for a cookie. It runs before the browser has been let in.

import { t } from "./words.js";

const isLocked = document.getElementById("locked") !== null;

/** @param {string} words */
function complain(words) {
  const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  [trouble.textContent, trouble.hidden] = [words, false];
}

async function enter() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ code }) };
  const response = await fetch("/inbox/enter", request).catch(() => undefined);
  if (!response) complain(t("script-inbox-unreachable"));
  else if (response.ok && !(await isIn())) complain(t("script-cookie-refused"));
  else if (response.ok) location.reload();
  else if (isLocked) complain(await response.text());
}

async function isIn() {
  return (await fetch("/inbox/list").catch(() => undefined))?.ok;
}

addEventListener("hashchange", enter);
// Another tab may have been let in meanwhile, and this one with it.
addEventListener("focus", async () => isLocked && (await isIn()) && location.reload());
enter();
