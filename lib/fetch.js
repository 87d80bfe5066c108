// Sends the addon's requests for remote options through Node's fetch, so that its certificate and proxy settings apply.

/**
 * @typedef {{ method: string, url: string, headers: string[][], body?: string, maxBytes: number }} Request
 * @typedef {{ status: number, location?: string, body: Uint8Array }} Reply
 */

/** @type {Map<number, AbortController>} */
const pending = new Map();

/**
 * Sends a request, or without one aborts the request that has this `id`. Reading stops soon after `maxBytes`.
 * @param {number} id
 * @param {Request | null} request
 * @returns {Promise<Reply | string>} the reply, or an error code: a message could quote a header
 */
async function fetchOptions(id, request) {
  if (!request) {
    pending.get(id)?.abort();
    return "ABORT_ERR";
  }
  const { url, maxBytes, ...init } = request;
  const controller = new AbortController();
  pending.set(id, controller);
  try {
    const response = await fetch(url, { ...init, redirect: "manual", signal: controller.signal });
    const chunks = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
    const location = response.headers.get("location") ?? undefined;
    return { status: response.status, location, body: Buffer.concat(chunks) };
  } catch (error) {
    return String(/** @type {{ cause?: { code?: string } }} */ (error).cause?.code ?? "");
  } finally {
    pending.delete(id);
  }
}

module.exports = { fetchOptions };
