// The bar above a round's page: how many other rounds wait, and the way to the next.

import { byId, followNews } from "./inbox-news.js";
import { t } from "./words.js";

const { id } = byId("inbox-bar").dataset;
const next = /** @type {HTMLAnchorElement} */ (byId("next-round"));

followNews((news) => {
  if (!news) return;
  const at = news.waiting.findIndex((round) => round.id === id);
  const others = [...news.waiting.slice(at + 1), ...news.waiting.slice(0, Math.max(at, 0))];
  next.hidden = others.length === 0;
  next.textContent = t("script-more-waiting", { count: others.length });
  next.href = others[0]?.link ?? "";
});
