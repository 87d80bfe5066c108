// The words of the scripts and the styles. The server puts them into the page, in its language.

/** @type {Record<string, string>} */
const words = JSON.parse(document.getElementById("script-words")?.textContent ?? "{}");

/**
 * An entry of the catalogue in `src/language/`.
 * @param {string} id
 * @param {Record<string, unknown>} [values]
 */
export const t = (id, values = {}) => words[id].replace(/\{\$(\w+)\}/g, (_, name) => `${values[name]}`);

for (const [id, text] of Object.entries(words)) {
  if (id.startsWith("script-style-")) document.documentElement.style.setProperty(`--${id}`, JSON.stringify(text));
}
