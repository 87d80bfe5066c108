// The connection to the server. Edits go up in order and are kept until confirmed; views of the session come down.

import { active, questionOf } from "./dom.js";
import { placeOf } from "./focus.js";
import { measure } from "./sight.js";

/**
 * @typedef {object} Edit
 * @property {string} do
 * @property {number} [at] when it happened, in milliseconds
 * @property {string} [from] the id of where the focus was
 * @property {import("./sight.js").Sight} [sight]
 * @property {string} [id] the element that it is about
 * @property {string} [key]
 * @property {boolean} [open]
 * @property {boolean} [late] it has had to wait for a connection that had failed, and so may not end the form
 * @property {number} [question]
 * @property {number} [option]
 * @property {number} [row] the position of a table's row
 * @property {number} [onto] the option of a ranking that `option` was dropped on
 * @property {string} [text]
 * @property {string} [was] the text that `text` replaces
 *
 * @typedef {object} QuestionView
 * @property {boolean} hidden
 * @property {string | null} invalid the control that the question's problem is with
 * @property {Record<string, string>} values
 * @property {string[]} checked
 * @property {string[]} defaults the picks of a table and the text that are still as they were filled in
 * @property {boolean} untouched the answer is still as the call gave it
 * @property {string | null} tabStop
 * @property {string | null} lineRow the table's row that the line stands in
 * @property {Record<string, string>} letters those that jump to a table's rows
 *
 * @typedef {object} CursorView
 * @property {string} focus
 * @property {string | null} highlighted
 * @property {string | null} row the table's row that the keys go to
 * @property {string | null} dialog
 * @property {string | null} besidePick
 * @property {"pause" | "woken" | null} guard until when keys are set aside
 *
 * @typedef {string | { id: string }} Child its HTML, or the id of one that the page has
 *
 * @typedef {object} View
 * @property {number} version
 * @property {number} draft the version of the draft
 * @property {boolean} over
 * @property {boolean} last no later view will differ from this one
 * @property {string} title
 * @property {Record<string, Child[]>} parts the children of each element that may have changed
 * @property {Record<string, string>} values
 * @property {Record<number, QuestionView>} questions those that have changed
 * @property {string} text the answers, with every text whole
 * @property {string | null} review the answers as the agent would get them, while they are on show
 * @property {CursorView} cursor
 * @property {"cursor" | "question" | "page" | null} scroll
 * @property {number} applied the number of this tab's last edit that was applied
 * @property {string | null} nextPage
 *
 * @typedef {object} Reply
 * @property {number | null} number if it has one, it is held from now on
 * @property {(string | [number, number])[]} pieces of a view's JSON: new text, or a stretch of the reply that was held
 *
 * @typedef {object} Queued
 * @property {number} seq
 * @property {Edit} edit
 * @property {Blob} [file]
 * @property {boolean} [leads] it may move the cursor
 * @property {boolean} [liftsGuard] it is a click, or the key that a guard waits for
 *
 * @typedef {{ fresh?: View, movesCursor?: boolean, scroll?: View["scroll"] }} News
 */

const RETRY_MS = 1000;
/** A suspended agent or a dead tunnel refuses nothing: it just never answers. */
const OVERDUE_MS = 10_000;
/** Edits go up together until their texts come to this many characters. */
const BATCH_CHARACTERS = 100_000;
const ENDINGS = ["send", "explain", "later", "cancel"];

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

export class Connection {
  /** @type {Queued[]} */
  queue = [];
  lost = false;
  /** The latest view of each question. @type {Record<number, QuestionView>} */
  questions;
  /** The questions whose controls may differ from that. @type {Set<number>} */
  stale;
  /** An edit that may move the cursor is unconfirmed, so the focus may not be where the next key goes. */
  awaitsCursor = false;
  /** The versions of the last view that the page has drawn whole. */
  drawn = { view: 0, draft: 0 };
  #tab;
  #seq = 0;
  /** The edits up to this number have left, and may have been applied. */
  #sent = 0;
  #draining = false;
  /** An earlier reply, which the server does not repeat. */
  #held = { number: 0, json: "" };
  /** The last request failed outright, so the server is not merely slow. */
  #failed = false;

  /**
   * @param {number} tab
   * @param {View} view
   * @param {(news?: News) => void} changed called after each request, and with no news after each edit
   */
  constructor(tab, view, changed) {
    this.#tab = tab;
    this.view = view;
    this.questions = { ...view.questions };
    this.stale = new Set(Object.keys(view.questions).map(Number));
    this.changed = changed;
    this.#watch();
    addEventListener("pagehide", () => {
      const edits = this.queue.filter(({ file }) => !file);
      const leave = { seq: ++this.#seq, edit: { do: "leave" } };
      if (!this.view.over) this.#request("edit", { ...this.#post([...edits, leave]), keepalive: true });
    });
  }

  /** Whether the form is on its way out. A change made now could not overtake it. */
  get isSending() {
    return !this.view.over && this.queue.some(({ edit }) => ENDINGS.includes(edit.do) && !edit.late);
  }

  get takesEdits() {
    return !this.view.over && !this.isSending;
  }

  /** The guard as it will be once the queue has been sent, as far as that can be known. */
  get guard() {
    if (this.queue.some(({ liftsGuard }) => liftsGuard)) return null;
    return this.view.cursor.guard ?? (this.queue.some(({ edit }) => edit.do === "arrive") ? "pause" : null);
  }

  /**
   * Whether an unconfirmed edit may have changed or ended this line, so that the session's differs from the page's.
   * @param {Element} line
   */
  awaitsLine(line) {
    return this.queue.some(({ edit }) => edit.do !== "point" && edit.id !== line.id);
  }

  get hasUnconfirmedWork() {
    return this.queue.some(({ edit }) => !["arrive", "point", "focus", "review"].includes(edit.do));
  }

  arrive() {
    this.send({ do: "arrive", sight: this.#sight() }, performance.now());
  }

  /**
   * Sends a key, which acts where the cursor is.
   * @param {Edit} edit
   * @param {number} at
   * @param {boolean} liftsGuard
   */
  sendKey(edit, at, liftsGuard) {
    this.sendLeading({ ...edit, from: this.awaitsCursor ? undefined : placeOf(active()) }, at, liftsGuard);
  }

  /**
   * Sends an edit after which the session says where the focus goes.
   * @param {Edit} edit
   * @param {number} at
   */
  sendLeading(edit, at, liftsGuard = false) {
    this.awaitsCursor = true;
    this.send({ ...edit, sight: this.#sight() }, at, { leads: true, liftsGuard });
  }

  #sight() {
    return { ...measure(this.view.cursor.highlighted), ...this.drawn };
  }

  /**
   * @param {Edit} edit
   * @param {number} at the time of its event
   * @param {Omit<Queued, "seq" | "edit">} [details]
   */
  send(edit, at, details) {
    if (edit.do === "focus" || edit.do === "click") this.awaitsCursor = false;
    const position = edit.question ?? questionOf(document.getElementById(edit.id ?? ""));
    if (position !== undefined) this.stale.add(position);
    const last = this.queue.at(-1);
    if (last && last.seq > this.#sent && edit.do === "write" && last.edit.do === "write" && last.edit.id === edit.id) {
      last.edit.text = edit.text;
    } else {
      this.queue.push({ seq: ++this.#seq, edit: { ...edit, at: Math.round(at), late: this.#failed }, ...details });
    }
    this.changed();
    if (!this.#draining) this.#drain();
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
      if (!view) for (const { edit } of this.queue) edit.late = true;
      if (view && !view.over) this.queue = this.queue.filter(({ seq }) => seq > last.seq);
      const movesCursor = view && this.awaitsCursor && batch.some(({ leads }) => leads);
      this.awaitsCursor &&= this.queue.some(({ leads }) => leads);
      await this.#receive(view, { movesCursor, scroll: view?.scroll });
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
      tab: `${this.#tab}`,
      seq: `${seq}`,
      after: `${this.view.version}`,
      name: edit.text ?? "",
    });
    return this.#request(`image?${query}`, { method: "POST", body });
  }

  async #watch() {
    while (!this.view.last) {
      // After a loss, ask for a view that is answered at once.
      const after = this.lost ? 0 : this.view.version;
      const view = await this.#request(`view?tab=${this.#tab}&after=${after}`);
      await this.#receive(view);
      // The server had no room to keep the request waiting.
      if (view?.version === after || (!view && this.view.over)) await pause();
    }
  }

  /** @param {Queued[]} queued */
  #post(queued) {
    const edits = queued.map(({ seq, edit }) => [seq, edit]);
    const body = JSON.stringify({ tab: this.#tab, after: this.view.version, edits });
    return { method: "POST", headers: { "content-type": "application/json" }, body };
  }

  /**
   * @param {string} path
   * @param {RequestInit} [init]
   * @returns {Promise<View | undefined>}
   */
  #request(path, init) {
    const held = this.#held;
    const read = (/** @type {Reply} */ { number, pieces }) => {
      const json = pieces.map((piece) => (typeof piece === "string" ? piece : held.json.slice(...piece))).join("");
      if (number && number > this.#held.number) this.#held = { number, json };
      return JSON.parse(json);
    };
    return fetch(path, { ...init, headers: { ...init?.headers, "held-reply": `${held.number}` } })
      .then((response) => (response.ok ? response.json().then(read) : undefined))
      .catch(() => undefined);
  }

  /**
   * @param {View | undefined} view
   * @param {News} [news]
   */
  async #receive(view, news) {
    this.lost = (!view || this.#failed) && !(view ?? this.view).over;
    // Replies overtake each other.
    const fresh = view && view.version > this.view.version ? view : undefined;
    if (fresh) {
      this.view = fresh;
      if (fresh.over) this.queue = this.queue.filter(({ seq }) => seq > fresh.applied);
      Object.assign(this.questions, fresh.questions);
      for (const position of Object.keys(fresh.questions)) this.stale.add(Number(position));
    }
    this.changed({ ...news, fresh });
    if (this.lost) await pause();
  }
}
