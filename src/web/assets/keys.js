// Answering by keyboard, with the terminal's keys. Only Ctrl+Enter and the Send button send.

import { all, byId, reveal, TEXT, visit } from "./dom.js";

/** How long a digit can still turn out to be the start of a text. */
const TAKE_BACK_MS = 400;
const SEND = "Send";

/** @param {string} key */
const isText = (key) => [...key].length === 1;
/** Keys without a character whose effect depends on where the focus is. */
const EDITING = ["Enter", "Backspace", "ArrowUp", "ArrowDown", SEND];
const active = () => /** @type {HTMLInputElement} */ (document.activeElement ?? document.body);

export class Keys {
  /** @type {{ digit: string, pick: HTMLInputElement, timer: number } | undefined} */
  #held;
  /** The boxes that the last digits toggled, while a space can still show that they began a text. */
  #toggled = { picks: /** @type {HTMLInputElement[]} */ ([]), until: 0 };
  /** Keys and pastes that wait for the server to say where they belong. @type {(() => void)[] | undefined} */
  #waiting;
  #last = 0;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    addEventListener("keydown", (event) => {
      // Safari ends a composition before its Enter arrives, and marks that key with 229 instead.
      if (event.isComposing || event.keyCode === 229 || link.view.over || active().closest("dialog")) return;
      const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      const enter = event.key === "Enter";
      if (enter && (event.ctrlKey || event.metaKey)) this.#press(SEND);
      else if (chord || (enter && event.shiftKey && !this.#waiting)) return;
      else if (enter && event.shiftKey) this.paste("\n");
      // A key that is held down must not run through the questions and on to Send.
      else if (event.repeat && /^(Enter|\d)$/.test(event.key) && !active().matches(enter ? ".long" : TEXT))
        event.preventDefault();
      else if (!this.#press(event.key)) return;
      event.preventDefault();
    });
    addEventListener("focusin", () => this.#position());
    addEventListener("pointerdown", () => this.#release()?.pick.click(), true);
  }

  /**
   * @param {string} text
   * @returns {boolean} whether the browser must leave the paste alone
   */
  paste(text) {
    if (this.#waiting) this.#waiting.push(() => this.paste(text) || this.#type(text));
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
    field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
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
  #press(key) {
    if (this.#held && !["Shift", "CapsLock"].includes(key) && this.#afterDigit(key)) return true;
    const outsideField = isText(key) && key !== " " && !active().matches(TEXT);
    if (outsideField && this.link.queue.length && !this.link.lost) this.#wait();
    if (this.#waiting && (isText(key) || EDITING.includes(key))) return this.#waiting.push(() => this.#replay(key)) > 0;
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
    const picks = Date.now() < this.#toggled.until ? this.#toggled.picks : [];
    const togglesOn = picks.length > 0 && this.#pickFor(key) !== undefined;
    this.#toggled.picks = togglesOn ? picks : [];
    if (togglesOn || picks.length === 0 || !/^[ .,\d]$/.test(key)) return false;
    for (const pick of picks) pick.click();
    this.#wait();
    this.#waiting?.push(() => this.#type(picks.map(({ dataset }) => dataset.digit).join("") + key));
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
    if (pick.type === "checkbox") {
      this.#toggled = { picks: [...this.#toggled.picks, pick], until: Date.now() + TAKE_BACK_MS };
      return pick.click();
    }
    pick.closest(".option")?.classList.add("pending");
    const timer = setTimeout(() => {
      this.#release()?.pick.click();
      this.#go("next");
    }, TAKE_BACK_MS);
    this.#held = { digit: key, pick, timer };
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
    this.#wait();
  }

  async #wait() {
    if (this.#waiting) return;
    const steps = /** @type {(() => void)[]} */ ([]);
    this.#waiting = steps;
    await this.link.settled();
    this.#waiting = undefined;
    for (const step of steps) step();
  }

  /**
   * Presses a key that waited, and does for it what the browser would have done.
   * @param {string} key
   */
  #replay(key) {
    if (this.#press(key)) return;
    if (!active().matches(TEXT)) {
      if (key === "Enter") active().click();
    } else if (key === "Backspace") document.execCommand("delete");
    else if (key === "Enter" || isText(key)) this.#type(key === "Enter" ? "\n" : key);
  }
}
