// Follows the list from any page of the inbox: it notifies of new rounds, and leaves the page when the device is revoked.

import { t } from "./words.js";

/**
 * @typedef {object} News
 * @property {string} version
 * @property {string} title
 * @property {string} html the list
 * @property {{ id: string, link: string, asker: string, summary: string, isCorrection: boolean }[]} waiting
 */

const RETRY_MS = 1000;
/** The server answers sooner than this. A tunnel that has died never does. */
const OVERDUE_MS = 65_000;
/** The rounds that this tab knows of, which it keeps as it goes from page to page. */
const KNOWN = "inbox rounds";

/** @type {Map<string, Notification>} */
const notices = new Map();
let request = new AbortController();
let isLeaving = false;

// A round's page would ask whether to stay. What was typed in it is kept for the next load.
addEventListener("beforeunload", (event) => isLeaving && event.stopImmediatePropagation(), true);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {News} news */
function notify({ waiting }) {
  const ids = waiting.map(({ id }) => id);
  const known = sessionStorage.getItem(KNOWN)?.split(" ") ?? ids;
  sessionStorage.setItem(KNOWN, ids.join(" "));
  for (const [id, notice] of notices) if (!ids.includes(id) && notices.delete(id)) notice.close();
  if (globalThis.Notification?.permission !== "granted") return;
  for (const { id, link, asker, summary } of waiting.filter((it) => !known.includes(it.id) && !it.isCorrection)) {
    try {
      const notice = new Notification(t("script-question-in", { asker }), { body: summary, tag: id });
      notice.onclick = () => {
        focus();
        location.assign(link);
      };
      notices.set(id, notice);
    } catch {
      // Chrome on Android lets no page notify.
    }
  }
}

function leave() {
  isLeaving = true;
  document.body.hidden = true;
  document.title = t("script-new-link-needed");
  for (const notice of notices.values()) notice.close();
  location.reload();
}

/** @param {(news: News | undefined) => void} changed gets nothing while the inbox cannot be reached */
export async function followNews(changed) {
  // A connection that a sleeping phone has left behind may look alive for minutes.
  addEventListener("online", () => request.abort());
  document.addEventListener("visibilitychange", () => document.hidden || request.abort());
  for (let seen = ""; ; ) {
    request = new AbortController();
    const overdue = setTimeout(() => request.abort(), OVERDUE_MS);
    const response = await fetch(`/inbox/list?seen=${seen}`, { signal: request.signal }).catch(() => undefined);
    /** @type {News | undefined} */
    const news = response?.ok ? await response.json().catch(() => undefined) : undefined;
    clearTimeout(overdue);
    if (response?.status === 403) return leave();
    const startsAgain = request.signal.aborted && seen !== "";
    if (news) notify(news);
    if (news?.version !== seen && !startsAgain) changed(news);
    if ((!news && !startsAgain) || news?.version === seen) await new Promise((done) => setTimeout(done, RETRY_MS));
    seen = news?.version ?? "";
  }
}

/**
 * Keeps the tabs above the list and the history up to date.
 * @param {(news: News) => void} changed
 */
export function followWithTabs(changed) {
  const allow = byId("allow-notices");
  allow.hidden = globalThis.Notification?.permission !== "default";
  allow.addEventListener("click", async () => {
    allow.hidden = (await Notification.requestPermission()) !== "default";
  });
  followNews((news) => {
    byId("offline").hidden = news !== undefined;
    if (!news) return;
    byId("count").textContent = `${news.waiting.length}`;
    byId("count").hidden = news.waiting.length === 0;
    changed(news);
  });
}
