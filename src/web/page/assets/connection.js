// The line to the server. Edits go up one at a time and are kept until confirmed; views of the draft come down.

/**
 * @typedef {object} Edit
 * @property {string} do
 * @property {number} [question]
 * @property {number} [option]
 * @property {boolean} [on]
 * @property {string} [text]
 * @property {string} [was] the text that `text` replaces
 * @property {number[]} [hidden] the questions that were not on the page
 *
 * @typedef {object} View
 * @property {number} version
 * @property {boolean} over
 * @property {Record<string, string[]>} parts the children of each element that may have changed, as HTML
 * @property {Record<string, string>} values
 * @property {string[]} checked
 * @property {{ hidden: boolean, invalid: boolean, typeInto: string }[]} questions
 * @property {string} text the answers as the agent would get them
 * @property {string | null} focus
 *
 * @typedef {{ seq: number, edit: Edit, file?: Blob, control?: Element, stay?: boolean }} Queued
 */

const RETRY_MS = 1000;
/** A suspended agent or a dead tunnel refuses nothing: it just never answers. */
const OVERDUE_MS = 10_000;
const ENDINGS = ["send", "elaborate", "cancel"];
const tab = crypto.getRandomValues(new Uint32Array(1))[0];
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

export class Link {
  /** @type {Queued[]} */
  queue = [];
  lost = false;
  #seq = 0;
  #draining = false;
  /** @type {((value?: unknown) => void)[]} */
  #sleepers = [];

  /**
   * @param {View} view
   * @param {(fresh: boolean) => void} changed called after each request, with whether it brought a view
   */
  constructor(view, changed) {
    this.view = view;
    this.changed = changed;
    this.#watch();
    addEventListener("pagehide", () => {
      const edits = this.queue.filter(({ file }) => !file);
      if (edits.length) fetch("edit", { ...this.#post(edits), keepalive: true });
    });
  }

  /**
   * @param {Edit} edit
   * @param {{ file?: Blob, control?: Element }} [from]
   */
  send(edit, from = {}) {
    // A send that did not get through must not go out later, ahead of what the person has changed since.
    if (this.lost) this.queue = this.queue.filter((queued) => !ENDINGS.includes(queued.edit.do));
    const last = this.queue.at(-1);
    // The first in the queue is already on its way.
    if (this.queue.length > 1 && edit.was !== undefined && last && last.control === from.control) {
      last.edit.text = edit.text;
    } else {
      this.queue.push({ seq: ++this.#seq, edit, ...from });
      if (!this.#draining) this.#drain();
    }
  }

  /** Keeps the edits so far from moving the focus, which the person has since put somewhere themselves. */
  keepFocus() {
    for (const queued of this.queue) queued.stay = true;
  }

  /** Resolves when the server has confirmed every edit, or has gone. */
  settled() {
    return new Promise((resolve) => this.#sleepers.push(resolve));
  }

  async #drain() {
    this.#draining = true;
    while (this.queue.length && !this.view.over) {
      const [queued] = this.queue;
      const { seq, file } = queued;
      const overdue = file ? undefined : setTimeout(() => this.#receive(undefined), OVERDUE_MS);
      // A dropped folder cannot be read. Sent empty, it is refused like any file that is no image.
      const body = file && (await file.arrayBuffer().catch(() => ""));
      const view = await (file
        ? this.#request(`image?tab=${tab}&seq=${seq}&after=${this.view.version}`, { method: "POST", body })
        : this.#request("edit", this.#post(this.queue.slice(0, 1))));
      clearTimeout(overdue);
      if (view && this.queue[0] === queued) this.queue.shift();
      await this.#receive(view && queued.stay ? { ...view, focus: null } : view);
    }
    this.#draining = false;
  }

  async #watch() {
    while (!this.view.over) {
      // After a loss, ask for a view that is answered at once.
      const after = this.lost ? 0 : this.view.version;
      const view = await this.#request(`view?tab=${tab}&after=${after}`);
      await this.#receive(view);
      // The server had no room to keep the request waiting.
      if (view?.version === after) await pause();
    }
  }

  /** @param {Queued[]} queued */
  #post(queued) {
    const edits = queued.map(({ seq, edit }) => [seq, edit]);
    const body = JSON.stringify({ tab, after: this.view.version, edits });
    return { method: "POST", headers: { "content-type": "application/json" }, body };
  }

  /**
   * @param {string} path
   * @param {RequestInit} [init]
   * @returns {Promise<View | undefined>}
   */
  #request(path, init) {
    return fetch(path, init)
      .then((response) => (response.ok ? response.json() : undefined))
      .catch(() => undefined);
  }

  /** @param {View | undefined} view */
  async #receive(view) {
    this.lost = !view && !this.view.over;
    // Replies overtake each other. Only the reply to an edit can move the focus.
    if (view) this.view = { ...(view.version >= this.view.version ? view : this.view), focus: view.focus };
    this.changed(Boolean(view));
    if (this.lost || this.view.over || !this.queue.length) for (const wake of this.#sleepers.splice(0)) wake();
    if (this.lost) await pause();
  }
}
