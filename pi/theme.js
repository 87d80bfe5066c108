// pi's colours and keys, by the names that the form knows.

/** @import { Color, Theme } from "./types.d.ts" */
/** @import { Keybinding, KeybindingsManager } from "@earendil-works/pi-tui" */

/** @type {Record<string, Color>} */
const COLORS = {
  text: "text",
  muted: "muted",
  accent: "accent",
  recommended: "warning",
  more: "mdLink",
  border: "borderMuted",
  success: "success",
  warning: "warning",
  error: "error",
  heading: "mdHeading",
  code: "mdCode",
  link: "mdLink",
  keyword: "syntaxKeyword",
  string: "syntaxString",
  number: "syntaxNumber",
  comment: "syntaxComment",
  name: "syntaxFunction",
  added: "toolDiffAdded",
  removed: "toolDiffRemoved",
};

/** @type {Record<string, Keybinding[]>} */
const KEYS = {
  up: ["tui.select.up", "tui.editor.cursorUp"],
  down: ["tui.select.down", "tui.editor.cursorDown"],
  left: ["tui.editor.cursorLeft"],
  right: ["tui.editor.cursorRight"],
  pageUp: ["tui.select.pageUp"],
  pageDown: ["tui.select.pageDown"],
  enter: ["tui.select.confirm", "tui.input.submit"],
  back: ["tui.select.cancel"],
  next: ["tui.input.tab"],
  newLine: ["tui.input.newLine"],
  editor: ["app.editor.external"],
  wordLeft: ["tui.editor.cursorWordLeft"],
  wordRight: ["tui.editor.cursorWordRight"],
  lineStart: ["tui.editor.cursorLineStart"],
  lineEnd: ["tui.editor.cursorLineEnd"],
  deleteBack: ["tui.editor.deleteCharBackward"],
  deleteForward: ["tui.editor.deleteCharForward"],
  deleteWord: ["tui.editor.deleteWordBackward"],
  deleteToStart: ["tui.editor.deleteToLineStart"],
  deleteToEnd: ["tui.editor.deleteToLineEnd"],
  undo: ["tui.editor.undo"],
};

/** @param {Theme} theme */
const hostStyles = (theme) => ({
  ...Object.fromEntries(Object.entries(COLORS).map(([role, color]) => [role, theme.getFgAnsi(color)])),
  currentRow: theme.getBgAnsi("selectedBg"),
});

/**
 * Only what the person has bound: some of pi's own defaults are keys that the form uses otherwise.
 * @param {KeybindingsManager} keybindings
 */
function hostKeys(keybindings) {
  const changed = keybindings.getUserBindings();
  /** @param {Keybinding[]} ids */
  const keys = (ids) => ids.filter((id) => id in changed).flatMap((id) => keybindings.getKeys(id));
  return Object.fromEntries(Object.entries(KEYS).map(([action, ids]) => [action, keys(ids)]));
}

module.exports = { hostKeys, hostStyles };
