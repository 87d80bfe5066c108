// Answering by keyboard, with the terminal's keys. Only Ctrl+Enter and the Send button send.

import { active, all, byId, enter, reveal, TEXT, visit } from "./dom.js";
import { EDITING, imitate } from "./native.js";

/** How long a digit can still turn out to be the start of a text. */
const TAKE_BACK_MS = 400;
const SEND = "Send";

/** @param {string} key */
const isText = (key) => [...key].length === 1;

export class Keys {
  /** @type {{ digit: string, pick: HTMLInputElement, timer: number, until: number } | undefined} */
  #held;
  /** The boxes that the last digits toggled, while a space can still show that they began a text. */
  #toggled = { picks: /** @type {HTMLInputElement[]} */ ([]), until: 0 };
  #last = 0;
  #tabbing = false;

  /**
   * @param {import("./connection.js").Link} link
   * @param {import("./turns.js").Turns} turns
   */
  constructor(link, turns) {
    this.link = link;
    this.turns = turns;
    addEventListener("keydown", (event) => {
      this.#tabbing = event.key === "Tab";
      // Safari ends a composition before its Enter arrives, and marks that key with 229 instead.
      if (event.isComposing || event.keyCode === 229 || link.view.over || active().closest("dialog")) return;
      const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      const isEnter = event.key === "Enter";
      if (isEnter && (event.ctrlKey || event.metaKey)) this.#press(SEND);
      else if (chord || (isEnter && event.shiftKey && !turns.waiting)) return;
      else if (isEnter && event.shiftKey) this.paste("\n");
      // A key that is held down must not run through the questions and on to Send.
      else if (event.repeat && /^(Enter|\d)$/.test(event.key) && !active().matches(isEnter ? ".long" : TEXT))
        event.preventDefault();
      else if (!this.#press(event.key, event.shiftKey)) return;
      event.preventDefault();
    });
    addEventListener("focusin", () => {
      this.#position();
      // Tab selects the text of an input, but not that of a textarea.
      if (this.#tabbing) enter(active());
      this.#tabbing = false;
    });
    addEventListener("mousedown", (event) => this.#point(event), true);
  }

  /** @param {MouseEvent} event */
  #point(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const control = target.closest("label")?.control ?? target.closest("button, input, textarea");
    this.#tabbing = false;
    this.turns.take(() => this.#release()?.pick.click());
    if (!(control instanceof HTMLElement)) return;
    if (!this.turns.waiting) return this.link.keepFocus();
    event.preventDefault();
    this.turns.take(() => control.focus());
  }

  /**
   * @param {string} text
   * @returns {boolean} whether the browser must leave the paste alone
   */
  paste(text) {
    this.#expire();
    if (this.turns.waiting) this.turns.take(() => this.paste(text) || this.#type(text));
    else if (this.#held) this.#type(this.#release()?.digit + text);
    else if (active().matches(TEXT) || !active().closest(".question, #send")) return false;
    else this.#type(text);
    return true;
  }

  /**
   * Adds text where typing goes: the field that has the focus, or the one that the server names for the question.
   * @param {string} text
   */
  #type(text) {
    if (!active().matches(TEXT)) {
      // Someone who types on after the last Enter has not finished, and their next Space must not press Send.
      const id = active().id === "send" ? "remark" : this.link.view.questions[this.#position()].typeInto;
      const field = /** @type {HTMLInputElement} */ (byId(id));
      reveal(field);
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    }
    const field = active();
    // An input drops line breaks, which would join the words around them.
    const added = field.matches("input") ? text.replace(/\r?\n/g, " ") : text;
    field.setRangeText(added, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** The question that has the focus, or last had it. */
  #position() {
    this.#last = Number(active().closest(".question")?.getAttribute("data-question") ?? this.#last);
    return this.#last;
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the browser must leave the key alone
   */
  #press(key, shift = false) {
    this.#expire();
    if (this.#held && !["Shift", "CapsLock"].includes(key) && this.#afterDigit(key)) return true;
    const outsideField = isText(key) && key !== " " && !active().matches(TEXT);
    if (outsideField && this.link.queue.length) this.turns.wait();
    if (this.turns.waiting && (isText(key) || key === SEND || EDITING.includes(key))) {
      this.turns.take(() => this.#replay(key, shift));
      return true;
    }
    if (this.#afterToggles(key)) return true;
    if (key === SEND) byId("send").click();
    else if (outsideField && active().id === "send") this.#type(key);
    else if (!active().closest(".question") && active() !== document.body) return false;
    else if (key === "Enter") return this.#enter();
    else if (key === " ") return this.#space();
    else if (outsideField) this.#character(key);
    else return this.#move(key);
    return true;
  }

  /** @param {string} key */
  #afterDigit(key) {
    const { digit, pick } = /** @type {{ digit: string, pick: HTMLInputElement }} */ (this.#release());
    if (key === "Backspace" || key === "Escape") return true;
    const nextPick = /\d/.test(key) && this.link.view.questions.length > 1;
    if (isText(key) && !nextPick) {
      this.#type(digit + key);
      return true;
    }
    pick.click();
    if (nextPick) this.#go("next");
    return false;
  }

  /**
   * In a multi a word after the digits is the note, so only what continues a number takes them back.
   * @param {string} key
   */
  #afterToggles(key) {
    const picks = this.turns.now.time < this.#toggled.until ? this.#toggled.picks : [];
    const togglesOn = picks.length > 0 && this.#pickFor(key) !== undefined;
    this.#toggled.picks = togglesOn ? picks : [];
    if (togglesOn || picks.length === 0 || !/^[ .,\d]$/.test(key)) return false;
    for (const pick of picks) pick.click();
    this.turns.wait();
    this.turns.take(() => this.#type(picks.map(({ dataset }) => dataset.digit).join("") + key));
    return true;
  }

  /** @param {string} key */
  #pickFor(key) {
    return all("[data-digit]", byId(`q${this.#position()}`)).find(({ dataset }) => dataset.digit === key);
  }

  /** @param {string} key */
  #character(key) {
    const pick = this.#pickFor(key);
    if (!pick) return this.#type(key);
    pick.focus();
    const until = this.turns.now.time + TAKE_BACK_MS;
    if (pick.type === "checkbox") {
      this.#toggled = { picks: [...this.#toggled.picks, pick], until };
      return pick.click();
    }
    pick.closest(".option")?.classList.add("pending");
    this.#held = { digit: key, pick, until, timer: setTimeout(() => this.#goOn(), until - Date.now()) };
  }

  /** Keys that waited are pressed all at once, so the timer misses a pause between them. */
  #expire() {
    if (this.#held && this.turns.now.time >= this.#held.until) this.#goOn();
  }

  #goOn() {
    this.#release()?.pick.click();
    this.#go("next");
  }

  #release() {
    const held = this.#held;
    this.#held = undefined;
    clearTimeout(held?.timer);
    held?.pick.closest(".option")?.classList.remove("pending");
    return held;
  }

  #enter() {
    const target = active();
    if (target.matches(".pick")) target.click();
    if (target.matches(".question, body")) visit(byId(`q${this.#position()}`));
    else if (target.matches(".filter")) this.#go("take");
    else if (target.matches(`:is(${TEXT}, [type=radio]):not(.long)`)) this.#go("done");
    else return target.matches(".pick");
    return true;
  }

  #space() {
    const target = active();
    if (target.matches("[type=radio]:checked")) {
      this.link.send({ do: "pick", question: this.#position(), option: Number(target.value), on: false });
    } else if (target.matches(".pick")) target.click();
    return target.matches(".pick");
  }

  /** @param {string} key */
  #move(key) {
    const target = active();
    if (key === "Escape" && target.matches(TEXT) && !(target.matches(".filter") && target.value)) {
      byId(`q${this.#position()}`).focus({ preventScroll: true });
      return true;
    }
    if (!target.matches(".pick, .filter")) return false;
    const fold = all(".fold[aria-expanded]", target.closest(".option") ?? target)[0];
    if (/^Arrow(Left|Right)$/.test(key) && target.matches(".pick")) {
      if (fold?.ariaExpanded === String(key === "ArrowLeft")) fold.click();
      return true;
    }
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (!step) return false;
    // The arrows move without picking, so that looking through the options changes no answer.
    const stops = all(".filter, .pick", byId(`q${this.#position()}`));
    const to = stops.indexOf(target) + step;
    // A filtering list may have more below its last row.
    stops.at(stops[0].matches(".filter") ? to : to % stops.length)?.focus();
    return true;
  }

  /**
   * Asks the server where to go from this question.
   * @param {"next" | "done" | "take"} how
   */
  #go(how) {
    if (this.link.lost) return;
    this.link.send({ do: how, question: this.#position() });
    this.turns.wait();
  }

  /**
   * Presses a key that waited.
   * @param {string} key
   * @param {boolean} shift
   */
  #replay(key, shift) {
    if (this.#press(key, shift)) return;
    if (active().matches(TEXT) && (key === "Enter" || isText(key))) this.#type(key === "Enter" ? "\n" : key);
    else imitate(key, shift);
  }
}
