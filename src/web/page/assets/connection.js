// The connection to the server. Edits go up in order and are kept until confirmed; views of the session come down.

/**
 * @typedef {object} Edit
 * @property {string} do
 * @property {number} [question]
 * @property {number} [option]
 * @property {number} [row] the position of a table's row
 * @property {number} [onto] the option of a ranking that `option` was dropped on
 * @property {number} [about] the question that an explanation is asked for
 * @property {boolean} [on]
 * @property {string} [text]
 * @property {string} [was] the text that `text` replaces
 * @property {number[]} [hidden] the questions that were not on the page
 *
 * @typedef {object} QuestionView
 * @property {boolean} hidden
 * @property {string | null} invalid the control that the question's problem is with
 * @property {Record<string, string>} values
 * @property {string[]} checked
 * @property {string | null} highlight the option that Enter would take for the typed text
 * @property {string | null} start
 * @property {string} typeInto
 * @property {boolean} fieldStays
 * @property {boolean} filterStays
 * @property {TableView | null} table
 *
 * @typedef {{ defaults: string[], named: string | null }} TableView
 *
 * @typedef {string | { id: string }} Child its HTML, or the id of one that the page has
 *
 * @typedef {object} View
 * @property {number} version
 * @property {boolean} over
 * @property {string} title
 * @property {Record<string, Child[]>} parts the children of each element that may have changed
 * @property {Record<string, string>} values
 * @property {Record<number, QuestionView>} questions those that have changed
 * @property {string} text the answers as the agent would get them
 * @property {string | null} focus
 * @property {string | null} nextPage
 *
 * @typedef {{ seq: number, edit: Edit, file?: Blob, control?: Element, keepsFocus?: boolean }} Queued
 * @typedef {{ fresh?: View, focus?: string | null, control?: Element }} News
 */

const RETRY_MS = 1000;
/** A suspended agent or a dead tunnel refuses nothing: it just never answers. */
const OVERDUE_MS = 10_000;
/** Edits go up together until their texts come to this many characters. */
const BATCH_CHARACTERS = 100_000;
const ENDINGS = ["send", "elaborate", "later", "cancel"];
const tab = crypto.getRandomValues(new Uint32Array(1))[0];

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

export class Connection {
  /** @type {Queued[]} */
  queue = [];
  lost = false;
  /** The latest view of each question. @type {Record<number, QuestionView>} */
  questions;
  /** The questions whose controls may differ from that. @type {Set<number>} */
  stale;
  #seq = 0;
  /** The edits up to this number have left, and may have been applied. */
  #sent = 0;
  #draining = false;
  /** The last request failed outright, so the server is not merely slow. */
  #failed = false;

  /**
   * @param {View} view
   * @param {(news: News) => void} changed called after each request and each edit
   */
  constructor(view, changed) {
    this.view = view;
    this.questions = { ...view.questions };
    this.stale = new Set(Object.keys(view.questions).map(Number));
    this.changed = changed;
    this.#watch();
    addEventListener("pagehide", () => {
      const edits = this.queue.filter(({ file }) => !file);
      if (edits.length) fetch("edit", { ...this.#post(edits), keepalive: true });
    });
  }

  /** Whether the form is on its way out. A change made now could not overtake it. */
  get isSending() {
    return !this.#failed && !this.view.over && this.queue.some(({ edit }) => ENDINGS.includes(edit.do));
  }

  get takesEdits() {
    return !this.view.over && !this.isSending;
  }

  /**
   * @param {Edit} edit
   * @param {{ file?: Blob, control?: Element }} [from]
   */
  send(edit, from = {}) {
    // A send that did not get through must not go out later, ahead of what the person has changed since.
    if (this.#failed) this.queue = this.queue.filter((queued) => !ENDINGS.includes(queued.edit.do));
    if (edit.question !== undefined) this.stale.add(edit.question);
    const last = this.queue.at(-1);
    if (
      last &&
      last.seq > this.#sent &&
      edit.was !== undefined &&
      last.edit.do === edit.do &&
      last.control === from.control
    ) {
      last.edit.text = edit.text;
    } else {
      this.queue.push({ seq: ++this.#seq, edit, ...from });
    }
    this.changed({});
    if (!this.#draining) this.#drain();
  }

  /** Keeps the edits so far from moving the focus, since the person has gone on from where it is. */
  keepFocus() {
    for (const queued of this.queue) queued.keepsFocus = true;
  }

  /** A file, or else the edits up to the next file. */
  #nextBatch() {
    let characters = 0;
    const end = this.queue.findIndex(({ edit, file }) => {
      characters += (edit.text?.length ?? 0) + (edit.was?.length ?? 0);
      return file || characters > BATCH_CHARACTERS;
    });
    return this.queue.slice(0, end < 0 ? undefined : Math.max(1, end));
  }

  async #drain() {
    this.#draining = true;
    // Lets the rest of this event's edits join the first.
    await undefined;
    while (this.queue.length && !this.view.over) {
      const batch = this.#nextBatch();
      const last = batch[batch.length - 1];
      this.#sent = Math.max(this.#sent, last.seq);
      const overdue = last.file ? undefined : setTimeout(() => this.#receive(undefined), OVERDUE_MS);
      const view = await (last.file ? this.#upload(last, last.file) : this.#request("edit", this.#post(batch)));
      clearTimeout(overdue);
      this.#failed = !view;
      if (view) this.queue = this.queue.filter(({ seq }) => seq > last.seq);
      const movesFocus = view && !last.keepsFocus && this.queue.length === 0;
      await this.#receive(view, movesFocus ? { focus: view.focus, control: last.control } : {});
    }
    this.#draining = false;
  }

  /**
   * @param {Queued} queued
   * @param {Blob} file
   */
  async #upload({ seq, edit }, file) {
    // A dropped folder cannot be read. Sent empty, it is refused like any file that is no image.
    const body = await file.arrayBuffer().catch(() => "");
    const query = new URLSearchParams({
      tab: `${tab}`,
      seq: `${seq}`,
      after: `${this.view.version}`,
      name: edit.text ?? "",
    });
    return this.#request(`image?${query}`, { method: "POST", body });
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

  /**
   * @param {View | undefined} view
   * @param {News} [news]
   */
  async #receive(view, news) {
    this.lost = !view && !this.view.over;
    // Replies overtake each other.
    const fresh = view && view.version > this.view.version ? view : undefined;
    if (fresh) {
      this.view = fresh;
      Object.assign(this.questions, fresh.questions);
      for (const position of Object.keys(fresh.questions)) this.stale.add(Number(position));
    }
    this.changed({ ...news, fresh });
    if (this.lost) await pause();
  }
}
