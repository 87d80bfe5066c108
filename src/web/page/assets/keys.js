// Answering by keyboard, with the terminal's keys. Only Ctrl+Enter and the Send button send.

import { Digits } from "./digits.js";
import { active, all, byId, questionOf, reveal, TEXT } from "./dom.js";
import { enter, hiddenQuestions, nextAfter, placeTabStop, startOf, visit } from "./focus.js";
import { LeftOver, place } from "./left-over.js";
import { lookAt, turnPreview } from "./previews.js";
import { pressInRanking } from "./rank.js";
import { currentRow, enterRow, rowNumberOf, rowOf, TableKeys } from "./table.js";

/** @param {string} key */
const isText = (key) => [...key].length === 1;

/** Whether the focus is on a control of the form that belongs to no question, such as Send or Attach. */
const isOnWholeForm = () => Boolean(active().closest("#form")) && !active().closest(".question, dialog");

/**
 * Whether this key would lead on from where the focus is.
 * @param {string} key
 */
function goesOn(key) {
  if (key === "Enter") return !active().matches(".long");
  return /^\d$/.test(key) ? !active().matches(TEXT) : /^Arrow(Left|Right)$/.test(key) && active().matches(".pick");
}

/**
 * Presses the button of a dialog that has a key for it. A bare Enter does so only after something has been typed.
 * @param {Element} dialog
 * @param {KeyboardEvent} event
 * @param {boolean} isSend
 */
function confirmDialog(dialog, event, isSend) {
  const [button] = all("[aria-keyshortcuts]", dialog);
  const endsText = event.key === "Enter" && !event.shiftKey && active().matches(TEXT) && active().value.trim() !== "";
  if (!button || event.repeat || !(isSend || endsText)) return;
  event.preventDefault();
  button.click();
}

export class Keys {
  /** The question that has the focus, or last had it. */
  #position = 0;
  #tabbing = false;
  #pointing = false;
  #connection;
  #digits;
  #leftOver;
  #table;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {{ digitPauseMs: number, leftOverMs: Record<string, number> }} times
   * @param {(hidden: boolean[]) => void} send sends the form, given the questions that the person has not seen
   */
  constructor(connection, { digitPauseMs, leftOverMs }, send) {
    this.#connection = connection;
    this.#digits = new Digits(digitPauseMs, () => this.#endDigits());
    this.#leftOver = new LeftOver(leftOverMs);
    this.#table = new TableKeys(connection, () => this.#leave(true));
    addEventListener("keydown", (event) => {
      const { key } = event;
      [this.#tabbing, this.#pointing] = [key === "Tab", false];
      // Safari ends a composition before its Enter arrives, and marks that key with 229 instead.
      if (event.isComposing || event.keyCode === 229 || !connection.takesEdits) return;
      const isSend = key === "Enter" && (event.ctrlKey || event.metaKey);
      const dialog = active().closest("dialog");
      // There is nothing to type in among the previews, so typing goes back to their question.
      const startsText = isText(key) && key.trim() !== "" && !event.ctrlKey && !event.metaKey;
      if (dialog?.id === "compare" && startsText) dialog.close();
      else if (dialog) return confirmDialog(dialog, event, isSend);
      if (["Shift", "CapsLock", "Control", "Meta", "Alt"].includes(key)) return;
      connection.keepFocus();
      const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (isSend) {
        const hidden = hiddenQuestions();
        this.#endDigits();
        send(hidden);
      } else if (!this.#digits.last && pressInRanking(connection, event)) event.preventDefault();
      else if (isChord) {
        if (!event.altKey || event.ctrlKey || !rowOf(active())) return;
        this.#endDigits();
        if (!this.#table.chord(event.code)) return;
      } else if (key === "Enter" && event.shiftKey) {
        if (!this.#noteOnOption()) return;
      }
      // A key that is held down must not run through the questions and on to Send.
      else if (event.repeat && goesOn(key)) event.preventDefault();
      else if (!this.#press(key)) return;
      event.preventDefault();
    });
    addEventListener("focusout", ({ target, relatedTarget }) => this.#placeTabStop(target, relatedTarget));
    addEventListener("focusin", () => {
      this.#placeTabStop(active(), active());
      // Only the keyboard's: opening a preview under a row at the start of a click would move the rows.
      if (active().matches(".pick") && !this.#pointing) lookAt(active().closest(".option"), { isPassing: true });
      this.#position = questionOf(active()) ?? this.#position;
      // Tab selects the text of an input, but not that of a textarea.
      if (this.#tabbing) enter(active());
      this.#tabbing = false;
    });
    addEventListener(
      "pointerdown",
      () => {
        [this.#tabbing, this.#pointing] = [false, true];
        this.#endDigits({ goOn: false });
        connection.keepFocus();
      },
      true,
    );
  }

  /**
   * @param {EventTarget | null} target
   * @param {EventTarget | null} focused
   */
  #placeTabStop(target, focused) {
    const position = target instanceof Element && target.matches(".pick") ? questionOf(target) : undefined;
    if (position !== undefined) placeTabStop(byId(`q${position}`), this.#connection.questions[position].start, focused);
  }

  /** Starts the note on the option that has the focus, and says whether there is one. */
  #noteOnOption() {
    this.#endDigits({ goOn: false });
    if (!active().matches(".pick")) return false;
    const note = byId(`${(rowOf(active()) ?? active()).id}-note`);
    reveal(note);
    note.focus();
    return true;
  }

  /**
   * @param {string} text
   * @returns {boolean} whether the browser must leave the paste alone
   */
  paste(text) {
    this.#connection.keepFocus();
    if (this.#digits.last) return this.#afterDigits(text) || this.paste(text);
    if (active().matches(TEXT) || !(isOnWholeForm() || active().closest(".question"))) return false;
    this.#type(text);
    return true;
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the browser must leave the key alone
   */
  #press(key) {
    if (this.#digits.last && this.#afterDigits(key, isText(key) ? "text" : key)) return true;
    if (this.#leftOver.drops(key)) return true;
    const before = place();
    const isTaken = this.#table.press(key) || this.#pressInQuestion(key);
    if (key === "Enter" && active().matches(".pick") && place() !== before) this.#leftOver.expect(key, Date.now());
    return isTaken;
  }

  /** @param {string} key */
  #pressInQuestion(key) {
    const target = active();
    const startsText = isText(key) && key.trim() !== "" && !target.matches(TEXT);
    if (startsText && isOnWholeForm()) this.#type(key);
    else if (!target.closest(".question") && target !== document.body) return false;
    else if (key === "Enter") return this.#enter();
    else if (key.trim() === "") return this.#space();
    else if (startsText) this.#character(key);
    else return this.#move(key);
    return true;
  }

  /** @param {string} key */
  #character(key) {
    const hasTypedText = all(".typed", byId(`q${this.#position}`)).some(({ value }) => value);
    if (hasTypedText || !this.#addDigit(key)) this.#type(key);
    else if ("waits" in (this.#digits.last?.dataset ?? {})) this.#endDigits();
  }

  /** @param {string} key */
  #addDigit(key) {
    return this.#digits.add(key, this.#position, (question) => currentRow(this.#connection, question));
  }

  /**
   * @param {string} text what follows the digits
   * @param {string} [kind] "text" for a typed character, or else the name of the key. A paste has none
   * @returns {boolean} whether that was all there is to do
   */
  #afterDigits(text, kind) {
    if (kind === "text" && this.#addDigit(text)) return true;
    const last = /** @type {HTMLInputElement} */ (this.#digits.last);
    const isNote = last.type === "checkbox" && !("waits" in last.dataset) && !/^[ .,\d]$/.test(text.normalize("NFKC"));
    if ((!kind || kind === "text") && !isNote) {
      const { first = 0, typed = "" } = this.#digits.take() ?? {};
      this.#type(typed + text, first);
      return true;
    }
    if (kind === "Backspace" || kind === "Escape") return Boolean(this.#digits.take());
    return this.#endDigits() && kind === "Enter";
  }

  /**
   * Lets the digits stand as picks, and says whether that led to another question. A Space that follows must not find
   * the focus on Send, so after the last question it stays.
   */
  #endDigits({ goOn = true } = {}) {
    const run = this.#digits.take();
    const last = run?.picks.at(-1);
    if (!run || !last) return false;
    const waits = "waits" in last.dataset;
    for (const pick of waits ? run.picks.slice(0, -1) : run.picks) pick.click();
    last.focus({ preventScroll: !goOn });
    if (waits) this.#type(last.dataset.digit ?? "");
    const wentOn = goOn && last.type === "radio" && run.next !== undefined;
    if (wentOn && run.nextRow) enterRow(run.nextRow);
    else if (wentOn) visit(this.#connection, byId(`q${run.next}`));
    if (wentOn && active().type === "radio") this.#leftOver.expect(" ", run.until - this.#digits.pause);
    return wentOn;
  }

  /**
   * Adds text to the field that typing at a question starts, and gives it the focus.
   * @param {string} text
   */
  #type(text, question = this.#position) {
    // Someone who types on after the last Enter has not finished, and their next Space must not press Send.
    const isRemark = isOnWholeForm();
    const row = currentRow(this.#connection, question);
    const id = row ? `${row.id}-note` : this.#connection.questions[question].typeInto;
    const field = /** @type {HTMLInputElement} */ (byId(isRemark ? "remark" : id));
    if (!isRemark) this.#connection.send({ do: "type", question, row: rowNumberOf(row) });
    reveal(field);
    field.setSelectionRange(field.value.length, field.value.length);
    enter(field);
    // An input drops line breaks, which would join the words around them.
    const added = field.matches("input") ? text.replace(/\r?\n/g, " ") : text;
    field.setRangeText(added, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #enter() {
    const [target, question, connection] = [active(), this.#position, this.#connection];
    const { fieldStays, filterStays } = connection.questions[question];
    const isCurrent = connection.queue.length === 0;
    const isMulti = all("[type=checkbox]", byId(`q${question}`)).length > 0;
    if (target.matches(".question, body")) visit(connection, byId(`q${question}`));
    else if (target.matches(".pick")) {
      const stays = target.type === "checkbox" && (!target.checked || (isCurrent && fieldStays));
      if (target.type === "radio") target.dispatchEvent(new Event("assumed", { bubbles: true }));
      this.#goOn({ do: "enter", option: Number(target.value) }, stays);
    } else if (target.matches(".filter")) {
      const takesMatch = isMulti && target.value !== "";
      this.#goOn({ do: "take" }, isCurrent ? filterStays : takesMatch);
      if (takesMatch) target.dispatchEvent(new Event("taken", { bubbles: true }));
    } else if (target.matches(`:is(${TEXT}):not(.long)`)) this.#goOn({ do: "enter" }, isCurrent && fieldStays);
    else return false;
    return true;
  }

  /**
   * Reports an Enter, and moves to where that is expected to lead.
   * @param {import("./connection.js").Edit} edit
   * @param {boolean} stays
   */
  #goOn(edit, stays) {
    this.#connection.send({ ...edit, question: this.#position }, { control: active() });
    const next = nextAfter(this.#position);
    if (!stays) visit(this.#connection, byId(next === undefined ? "send" : `q${next}`));
  }

  #space() {
    const target = active();
    if (target.matches("[type=radio]:checked")) {
      this.#connection.send({ do: "pick", question: this.#position, option: Number(target.value), on: false });
    } else if (target.matches(".pick")) target.click();
    return target.matches(".pick");
  }

  /** @param {string} key */
  #move(key) {
    const [target, question] = [active(), byId(`q${this.#position}`)];
    const [filter] = all(".filter", question).filter(({ value }) => value);
    if (filter && target.matches(".pick, .use, .filter") && ["Escape", "Backspace"].includes(key)) {
      filter.focus();
      if (key === "Backspace") return false;
      filter.value = "";
      return filter.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (key === "Escape" && target.matches(TEXT)) {
      this.#connection.send({ do: "move", question: this.#position });
      (target.closest(".option")?.querySelector("input") ?? question).focus({ preventScroll: true });
      return true;
    }
    if (/^Arrow(Left|Right)$/.test(key) && target.matches(".pick")) {
      const [fold] = all(".fold[aria-expanded]", target.closest(".option") ?? target);
      if (fold?.ariaExpanded === String(key === "ArrowLeft")) fold.click();
      if (!fold) this.#leave(key === "ArrowRight");
      return true;
    }
    if (/^Page(Up|Down)$/.test(key) && target.matches(".pick")) return turnPreview(key === "PageUp" ? -1 : 1);
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    return step !== undefined && target.matches(".pick, .filter, .use, .question") && this.#step(question, step);
  }

  /**
   * Goes to the next question or the one before, and leaves this one as it is.
   * @param {boolean} isOnward
   */
  #leave(isOnward) {
    const before = hiddenQuestions().slice(0, this.#position).lastIndexOf(false);
    const to = isOnward ? nextAfter(this.#position) : before;
    if (to !== -1) visit(this.#connection, byId(to === undefined ? "send" : `q${to}`));
  }

  /**
   * The arrows move without picking, so that looking through the options changes no answer.
   * @param {HTMLElement} question
   * @param {number} step
   */
  #step(question, step) {
    const stops = all(".filter:not(.typed), .pick, .use", question);
    if (stops.length === 0) return false;
    const [highlighted] = active().matches(".filter") ? all(".highlighted .pick", question) : [];
    const from = stops.indexOf(highlighted ?? active());
    // A long list may have more below its last row.
    const to = stops[0].matches(".filter") ? from + step : (from + step) % stops.length;
    const stop = from < 0 && active() === question ? startOf(this.#connection, question) : stops.at(Math.max(to, -1));
    stop?.focus({ preventScroll: true });
    (stop?.closest(".option") ?? stop)?.scrollIntoView({ block: "nearest" });
    this.#connection.send({ do: "move", question: this.#position });
    return true;
  }
}
