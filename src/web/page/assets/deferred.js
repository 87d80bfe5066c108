// Fetches what the server has left out of the page, as it comes near the window: costly texts, and further rows.

import { all } from "./dom.js";

const RETRY_MS = 1000;
/** @type {Map<string, Promise<string>>} */
const texts = new Map();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLElement)) continue;
      observer.unobserve(target);
      if (target.dataset.address) replace(target, target.dataset.address);
      else target.dispatchEvent(new Event("reached"));
    }
  },
  { rootMargin: "50% 0px" },
);

/**
 * @param {HTMLElement} placeholder
 * @param {string} address
 */
async function replace(placeholder, address) {
  const text = texts.get(address) ?? fetch(address).then((reply) => (reply.ok ? reply.text() : Promise.reject()));
  texts.set(address, text);
  try {
    const html = await text;
    if (placeholder.isConnected) placeholder.outerHTML = html;
  } catch {
    texts.delete(address);
    if (!document.body.classList.contains("over")) setTimeout(() => observer.observe(placeholder), RETRY_MS);
  }
}

/** @param {Element} added something that has just been put on the page */
export function watchDeferred(added) {
  for (const element of all(".deferred, .more[data-loaded]", added)) observer.observe(element);
}
