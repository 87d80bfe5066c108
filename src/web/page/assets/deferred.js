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
      if (target.dataset.address) load(target);
      else target.dispatchEvent(new Event("reached"));
    }
  },
  { rootMargin: "50% 0px" },
);

/**
 * Replaces a placeholder with what it stands for.
 * @param {HTMLElement} placeholder
 */
export async function load(placeholder) {
  const address = placeholder.dataset.address ?? "";
  const text = texts.get(address) ?? fetch(address).then((reply) => (reply.ok ? reply.text() : Promise.reject()));
  texts.set(address, text);
  try {
    const html = await text;
    const parent = placeholder.parentElement;
    if (!parent || !placeholder.isConnected) return;
    observer.unobserve(placeholder);
    placeholder.outerHTML = html;
    if (placeholder.matches(".piece")) parent.dispatchEvent(new Event("filled"));
    else watchDeferred(parent);
  } catch {
    texts.delete(address);
    if (!document.body.classList.contains("over")) setTimeout(() => observer.observe(placeholder), RETRY_MS);
  }
}

/** @param {Element} added something that has just been put on the page */
export function watchDeferred(added) {
  // The content security policy allows no style in the HTML.
  for (const lines of all(".lines", added)) lines.style.setProperty("--digits", lines.dataset.digits ?? "");
  for (const part of all("[data-lines]", added)) part.style.setProperty("--lines", part.dataset.lines ?? "");
  for (const element of all(".deferred, .more[data-loaded]", added)) observer.observe(element);
  if (added.querySelector(".file")) added.dispatchEvent(new Event("filled"));
}
