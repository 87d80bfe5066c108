// `/ask-settings` in the list that pi's own settings use, or in its dialogs. The addon says what the rows are.

const native = require("./native.js");
const { messageOf, conversationOf, unless } = require("./shared.js");

/** @import { Component, Context, Item, Kit, Theme } from "./types.d.ts" */
/** @import { SettingItem } from "@earendil-works/pi-tui" */

/**
 * @typedef {object} Store
 * @property {() => import("./types.d.ts").Screen} read
 * @property {(id: string, value: string) => string | undefined} change gives the reason if nothing was saved
 */

/** What the screen takes besides its list, with pi's footer. */
const OTHER_ROWS = 14;
const FEWEST_ITEMS = 3;

/**
 * @param {Item[]} items
 * @returns {Item[]}
 */
const withNested = (items) => items.flatMap((it) => [it, ...(it.control.kind === "list" ? it.control.items : [])]);

/**
 * @param {Context} ctx
 * @param {{ kit: Kit, stop: AbortSignal, onChange: () => void }} options
 */
async function showSettings(ctx, { kit, stop, onChange }) {
  if (!ctx.hasUI) throw new Error("The settings screen needs pi's terminal or an RPC client.");
  /** @type {Store} */
  const store = {
    read: () => native.settingsScreen(conversationOf(ctx)),
    change(id, value) {
      try {
        native.changeSetting(conversationOf(ctx), id, value);
        onChange();
      } catch (error) {
        return messageOf(error);
      }
    },
  };
  if (ctx.mode !== "tui" || store.read().plain || !kit.SettingsList) return inDialogs(ctx.ui, store, stop);
  if (stop.aborted) return;
  await new Promise((resolve, reject) => {
    /** @type {Parameters<Context["ui"]["custom"]>[0]} */
    const build = (tui, theme, _keybindings, done) => {
      function close() {
        stop.removeEventListener("abort", close);
        done(undefined);
        resolve(undefined);
      }
      stop.addEventListener("abort", close);
      const height = Math.max(FEWEST_ITEMS, tui.terminal.rows - OTHER_ROWS);
      // A reload disposes of it and never settles pi's promise.
      return { ...screen(kit, theme, store, height, close), dispose: () => resolve(undefined) };
    };
    ctx.ui.custom(build).catch(reject);
  });
}

/**
 * @param {Kit} kit
 * @param {Theme} theme
 * @param {Store} store
 * @param {number} height how many items are in view
 * @param {() => void} close
 * @returns {Component}
 */
function screen(kit, theme, store, height, close) {
  let { title, items } = store.read();
  /** @type {string | undefined} */
  let problem;
  /** @type {Map<string, SettingItem>} */
  const rows = new Map();
  /** @type {import("@earendil-works/pi-tui").SettingsListTheme} */
  const look = {
    label: (text, selected) => (selected ? theme.fg("accent", text) : text),
    value: (text, selected) => theme.fg(selected ? "accent" : "muted", text),
    description: (text) => theme.fg("muted", text),
    cursor: theme.fg("accent", "→ "),
    hint: (text) => theme.fg("dim", text),
  };

  /** @type {(id: string, value: string) => void} */
  function change(id, value) {
    problem = store.change(id, value);
    items = store.read().items;
    const now = new Map(withNested(items).map((item) => [item.id, item]));
    for (const [id, row] of rows) {
      Object.assign(row, { currentValue: now.get(id)?.value ?? "", description: now.get(id)?.description });
    }
  }

  /** @type {(shown: Item[], leave: () => void) => Component} */
  function list(shown, leave) {
    const row = (/** @type {Item} */ { id, label, description, value, control }) => {
      /** @type {SettingItem} */
      const made = { id, label, description, currentValue: value };
      if (control.kind === "choice") made.values = control.choices;
      else made.submenu = (_value, done) => open(id, () => done());
      rows.set(id, made);
      return made;
    };
    return new kit.SettingsList(shown.map(row), height, look, change, leave, { enableSearch: true });
  }

  /** @type {(id: string, leave: () => void) => Component} */
  function open(id, leave) {
    const item = withNested(items).find((it) => it.id === id);
    if (item?.control.kind !== "text") return list(item?.control.kind === "list" ? item.control.items : [], leave);
    const { label, description, control } = item;
    const input = new kit.Input();
    input.focused = true;
    input.setValue(control.text);
    input.onEscape = leave;
    input.onSubmit = (text) => {
      change(id, text);
      if (!problem) leave();
    };
    const above = new kit.Text(`${theme.bold(label)}\n${theme.fg("muted", `${description}\n${control.help}`)}`, 2, 0);
    const hint = look.hint("  enter to save · escape to go back");
    return {
      render: (width) => [...above.render(width), "", ...input.render(width), "", hint],
      handleInput: (data) => input.handleInput(data),
      invalidate() {},
    };
  }

  const top = list(items, close);
  return {
    capturesViewportInput: true,
    render(width) {
      const rule = theme.fg("borderMuted", "─".repeat(width));
      const heading = `  ${theme.bold(title)}  ${theme.fg("muted", "A change counts from the next form.")}`;
      const why = problem ? new kit.Text(theme.fg("error", problem), 2, 0).render(width) : [];
      return [rule, heading, ...top.render(width), ...why, rule].map((line) => kit.truncateToWidth(line, width, ""));
    },
    handleInput(data) {
      problem = undefined;
      // A throw from here would end pi.
      try {
        top.handleInput?.(data);
      } catch (error) {
        problem = messageOf(error);
      }
    },
    invalidate: () => top.invalidate(),
  };
}

/**
 * @param {Context["ui"]} ui
 * @param {Store} store
 * @param {AbortSignal} signal
 * @param {string} [within] the id of the item whose own items are listed
 */
async function inDialogs(ui, store, signal, within) {
  while (!signal.aborted) {
    const { title, items: all } = store.read();
    const parent = all.find(({ id }) => id === within);
    const items = parent?.control.kind === "list" ? parent.control.items : all;
    const labels = items.map(({ label, value }) => `${label}: ${value}`);
    const chosen = await unless(signal, ui.select(parent?.label ?? title, [...labels, "Done"], { signal }));
    const item = items[labels.indexOf(chosen ?? "")];
    if (!item) return;
    if (item.control.kind === "list") await inDialogs(ui, store, signal, item.id);
    else await askInDialog(ui, store, signal, item);
  }
}

/**
 * Asks until a value is saved or the dialog is dismissed.
 * @param {Context["ui"]} ui
 * @param {Store} store
 * @param {AbortSignal} signal
 * @param {Item} item
 */
async function askInDialog(ui, store, signal, { id, label, description, control }) {
  /** @type {string | undefined} */
  let problem;
  /** @type {string | undefined} */
  let given;
  do {
    const title = [label, description, problem ?? (control.kind === "text" && control.help)].filter(Boolean).join("\n");
    const dialog =
      control.kind === "choice"
        ? ui.select(title, control.choices, { signal })
        : ui.editor(title, given ?? (control.kind === "text" ? control.text : ""));
    given = (await unless(signal, dialog))?.toString();
    problem = given === undefined ? undefined : store.change(id, given);
  } while (problem);
}

module.exports = { showSettings };
