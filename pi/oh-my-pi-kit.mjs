// The few parts of pi's interface kit that the extension draws with, made from what oh-my-pi has in its place.

import { getKeybindings } from "@oh-my-pi/pi-coding-agent";
import { decodeKey } from "@oh-my-pi/pi-tui/driver/input/keys";
import { truncate, visibleWidth, wrap } from "@oh-my-pi/pi-tui/text/width";

/** @typedef {{ render(width: number): string[] }} Rows */

/** @param {any} keybindings oh-my-pi's */
export const asPiKeybindings = (keybindings) => ({
  /** @param {string} action */
  getKeys: (action) => keybindings.keysFor(action),
  /** @type {(data: string, action: string) => boolean} */
  matches: (data, action) => keybindings.matchesId(decodeKey(data, {})?.id ?? "", action),
  // It does not say which bindings are the person's own.
  getUserBindings: () => ({}),
});

/** @param {any} theme oh-my-pi's */
export const asPiTheme = (theme) => ({
  fg: theme.fg,
  bg: theme.bg,
  bold: theme.bold,
  getFgAnsi: theme.fgSgr,
  /** @param {string} color */
  getBgAnsi: (color) => theme.bg(color, "\0").split("\0")[0],
});

class Text {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {number} width */
  render(width) {
    return wrap(this.text, width);
  }
}

/** Says what is going on, and does not spin. */
class Loader extends Text {
  /**
   * @param {{ requestRender(): void }} screen
   * @param {unknown} _paintSpinner
   * @param {(text: string) => string} paint
   */
  constructor(screen, _paintSpinner, paint) {
    super("");
    /** @param {string} text */
    this.setMessage = (text) => {
      this.text = ` ${paint(text)}`;
      screen.requestRender();
    };
  }

  stop() {}
}

class Box {
  /** @type {Rows[]} */
  #children = [];

  /**
   * @param {number} columns how many stay empty on each side
   * @param {number} rows how many stay empty above and below
   * @param {(text: string) => string} paint
   */
  constructor(columns, rows, paint) {
    /** @param {number} width */
    this.render = (width) => {
      const empty = Array(rows).fill("");
      const lines = this.#children.flatMap((child) => child.render(Math.max(1, width - 2 * columns)));
      return [...empty, ...lines, ...empty].map((line) => paint(truncate(" ".repeat(columns) + line, width, "", true)));
    };
  }

  /** @param {Rows} child */
  addChild(child) {
    this.#children.push(child);
  }
}

/** It has no `SettingsList`, so the settings are asked for in dialogs. */
export const kit = /** @type {import("./types.d.ts").Kit} */ (
  /** @type {unknown} */ ({
    Box,
    Loader,
    Text,
    CURSOR_MARKER: "",
    getKeybindings: () => asPiKeybindings(getKeybindings()),
    /** @param {string} data */
    isKeyRelease: (data) => decodeKey(data, {})?.kind === "release",
    truncateToWidth: truncate,
    visibleWidth,
    wrapTextWithAnsi: wrap,
  })
);
