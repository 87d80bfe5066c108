// Carries the addon's requests for remote options through Node's fetch, so that its certificate and proxy settings apply.

/**
 * @typedef {{ method: string, url: string, headers: string[][], body?: string, maxBytes: number }} Request
 * @typedef {{ status: number, location?: string, body: Uint8Array }} Reply
 */

/** @type {Map<number, AbortController>} */
const flights = new Map();

/**
 * Sends a request, or without one aborts the request that has this `id`. Reading stops soon after `maxBytes`.
 * @param {number} id
 * @param {Request | null} request
 * @returns {Promise<Reply | string>} the reply, or an error code: a message could quote a header
 */
async function carry(id, request) {
  if (!request) {
    flights.get(id)?.abort();
    return "ABORT_ERR";
  }
  const { url, maxBytes, ...init } = request;
  const flight = new AbortController();
  flights.set(id, flight);
  try {
    const response = await fetch(url, { ...init, redirect: "manual", signal: flight.signal });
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
    flights.delete(id);
  }
}

module.exports = { carry };
