// The terminal form as a component in place of pi's editor. pi exits on a throw or on a line that is too wide, so
// nothing leaves here unguarded.

const { hostKeys, hostStyles } = require("./theme.js");
const native = require("./native.js");
const { messageOf } = require("./shared.js");

/** @import { Arrival, Component, Context, Kit } from "./types.d.ts" */
/** @import { TUI } from "@earendil-works/pi-tui" */

/**
 * @typedef {object} Options
 * @property {Kit} kit
 * @property {Arrival} arrival
 * @property {AbortSignal} stop
 * @property {string} status what pi reports while it is blocked on the form
 * @property {string} [editor] pi's own setting
 * @property {(signal: AbortSignal) => Promise<void>} [settings] shows the settings over the form
 */

/** From this height on, a rule sets the form off from pi's footer. */
const ROOMY_ROWS = 20;

/** What pi's footer and its spacer take. The addon allows for that much. */
const USUAL_ROWS = 3;

/** The form is not squeezed further than a terminal of this height would. */
const LEAST_ROWS = 10;

/**
 * @param {native.Flow} flow
 * @param {TUI} tui
 * @param {string | undefined} editor
 * @param {string} text
 */
async function editOutside(flow, tui, editor, text) {
  // oh-my-pi needs a moment to let go of the terminal.
  await tui.stop({ preserveScreen: tui.mode === "fullscreen" });
  const [result] = await Promise.allSettled([native.edit(editor, text)]);
  tui.start();
  tui.requestRender(true);
  if (result.status === "fulfilled") flow.edited(result.value, true);
  else flow.edited(messageOf(result.reason), false);
}

/**
 * The terminal's rows, less those of queued messages and of other extensions' widgets. pi would cut the form for them.
 * @param {TUI} tui
 * @param {Component} form
 * @param {number} width
 */
function rowsFor({ children: [_transcript, ...parts], terminal: { rows } }, form, width) {
  const others = parts.filter((part) => !Reflect.get(part, "children")?.includes(form));
  // Were the form deeper inside one of them, measuring that would draw it again without end.
  if (others.length === parts.length) return rows;
  const taken = others.reduce((sum, part) => sum + part.render(width).length, 0);
  return Math.min(rows, Math.max(LEAST_ROWS, rows + USUAL_ROWS - taken));
}

/**
 * Resolves when the form is over, `stop` has fired or pi has taken the component away.
 * @param {native.Flow} flow
 * @param {Context["ui"]} ui
 * @param {Options} options
 * @returns {Promise<void>}
 */
function showInline(flow, ui, { kit, arrival, stop, status, editor, settings }) {
  if (stop.aborted || flow.isOver()) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const closed = new AbortController();
    let remove = () => {};
    /** The settings or the editor, while one is open over the form. @type {Promise<void> | undefined} */
    let above;

    function close() {
      if (closed.signal.aborted) return;
      closed.abort();
      stop.removeEventListener("abort", close);
      // Text that is out in the editor must reach the draft first.
      Promise.resolve(above)
        .then(() => {
          // pi puts back what its editor held when the form opened, over what an abort or a fork has put there since.
          const prompt = ui.getEditorText();
          remove();
          ui.setEditorText(prompt);
          ui.setWorkingVisible(true);
        })
        .then(resolve, reject);
    }

    /** @param {unknown} error */
    function fail(error) {
      flow.fail(messageOf(error));
      close();
    }

    /**
     * @template T
     * @param {() => T} job
     */
    function guarded(job) {
      try {
        return closed.signal.aborted ? undefined : job();
      } catch (error) {
        fail(error);
      }
    }

    /** @type {Parameters<Context["ui"]["custom"]>[0]} */
    const build = (tui, theme, keybindings, done) => {
      remove = () => done(undefined);
      /** What has arrived together. pi hands it over key by key, and only all of it shows whether it is a paste. */
      let arrived = "";
      /** Whether the theme was last read with the focus. @type {boolean | undefined} */
      let themedFor;
      /** How many columns to leave free, by width. @type {Map<number, number>} */
      const slack = new Map();

      /** @param {() => void} change */
      const update = (change) =>
        guarded(() => {
          if (above) return;
          change();
          const request = flow.takeRequest();
          if (request.settings && settings) restDuring(settings(closed.signal));
          if (request.edit !== null) restDuring(editOutside(flow, tui, editor, request.edit));
          if (flow.isOver()) close();
          else tui.requestRender();
        });

      function passOn() {
        const data = arrived;
        arrived = "";
        update(() => flow.input(data));
      }

      /**
       * The form rests until this is done, and then takes in what has changed meanwhile.
       * @param {Promise<void>} work
       */
      function restDuring(work) {
        above = work.catch(fail).then(() => {
          above = undefined;
          update(() => {
            ui.setWorkingVisible(false);
            flow.tick();
          });
        });
      }

      flow.inline(arrival, hostKeys(keybindings), settings !== undefined, () => update(() => flow.tick()));

      /**
       * @param {number} width
       * @param {number} rows
       */
      function draw(width, rows) {
        if (themedFor !== component.focused) {
          themedFor = component.focused;
          flow.setTheme(hostStyles(theme), component.focused ? kit.CURSOR_MARKER : "", !tui.getShowHardwareCursor());
        }
        // pi takes a few characters for wider than the addon does. A narrower form keeps their lines whole.
        const render = () => flow.render(width - (slack.get(width) ?? 0), rows);
        const lines = render();
        const excess = Math.max(...lines.map(kit.visibleWidth)) - width;
        if (excess <= 0) return lines;
        slack.set(width, Math.min((slack.get(width) ?? 0) + excess, width >> 1));
        return render().map((line) => kit.truncateToWidth(line, width, ""));
      }

      /** @param {number} width */
      function drawWithRule(width) {
        const rows = rowsFor(tui, component, width);
        const rule = theme.fg("borderMuted", ` ${"─".repeat(Math.max(0, width - 2))}`);
        return rows < ROOMY_ROWS ? draw(width, rows) : [...draw(width, rows), rule];
      }

      /** @type {Component & { focused: boolean, dispose(): void }} */
      const component = {
        focused: false,
        // Otherwise pi keeps the page keys for its transcript.
        get capturesViewportInput() {
          return guarded(() => flow.hasPages()) ?? false;
        },
        render: (width) => guarded(() => drawWithRule(width)) ?? [],
        invalidate() {
          themedFor = undefined;
        },
        handleInput(data) {
          if (!arrived) queueMicrotask(passOn);
          arrived += data;
        },
        // Only clicks, so that selecting text and scrolling the transcript stay pi's.
        handleMouse({ type, button, x, y }) {
          if (type !== "click" || button !== "left") return undefined;
          update(() => flow.click(x, y));
          return { handled: true };
        },
        // A reload or another session disposes of it and never settles pi's promise.
        dispose: close,
      };
      // The round may have ended before anything listened for that.
      queueMicrotask(() => update(() => flow.tick()));
      return component;
    };

    stop.addEventListener("abort", close);
    // The spinner would have the form drawn 24 times a second.
    ui.setWorkingVisible(false);
    ui.custom(build, { blocked: { kind: "question", message: status } }).catch(fail);
  });
}

module.exports = { showInline };
