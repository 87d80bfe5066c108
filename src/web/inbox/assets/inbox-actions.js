// Asks the server to do what a button of the list or the history stands for.

import { byId } from "./inbox-news.js";
import { t } from "./words.js";

/**
 * Resolves with the reply's text, or with nothing once it has told the person why that failed.
 * @param {string} action
 * @param {string} [id]
 */
export async function act(action, id) {
  const body = JSON.stringify({ do: action, id });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  const response = await fetch("/inbox/do", request).catch(() => undefined);
  const text = await response?.text();
  const trouble = byId("trouble");
  trouble.hidden = Boolean(response?.ok);
  if (response?.ok) return text;
  trouble.textContent = (response?.status === 409 && text) || t("script-not-reached");
  trouble.scrollIntoView({ block: "nearest" });
}
