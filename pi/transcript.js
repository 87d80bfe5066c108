// Paints the addon's cards for a call, its result and a later reply, in pi's theme.

const { json } = require("./shared.js");

/** @import { Card, Component, Kit, Theme } from "./types.d.ts" */
/** @typedef {{ expanded: boolean, keyHint(id: "app.tools.expand", description: string): string }} View */

/** A row is indented only where that leaves it this much room. */
const LEAST_WIDTH = 8;

/**
 * @param {Kit} kit
 * @param {Theme} theme
 * @param {View} view
 * @param {Card} card
 * @returns {Component}
 */
function paint(kit, theme, view, { rows, folded }) {
  /** @type {{ width: number, lines: string[] } | undefined} */
  let drawn;

  /** @param {number} width */
  function draw(width) {
    const lines = rows.flatMap(({ indent, spans }) => {
      const margin = " ".repeat(width - indent < LEAST_WIDTH ? 0 : indent);
      const text = spans.map(([color, text]) => theme.fg(color, color === "toolTitle" ? theme.bold(text) : text));
      return kit.wrapTextWithAnsi(text.join(""), Math.max(1, width - margin.length)).map((line) => margin + line);
    });
    if (folded) lines.push(`${theme.fg("muted", "…")} ${view.keyHint("app.tools.expand", "to expand")}`);
    return lines.map((line) => kit.truncateToWidth(line, width, ""));
  }

  return {
    render(width) {
      if (drawn?.width !== width) drawn = { width, lines: draw(width) };
      return drawn.lines;
    },
    invalidate() {
      drawn = undefined;
    },
  };
}

/**
 * If this threw, pi would print the arguments, which may hold a source's secrets.
 * @param {Kit} kit
 * @param {Theme} theme
 * @param {View} view
 * @param {unknown} args
 */
function call(kit, theme, view, args) {
  try {
    return paint(kit, theme, view, require("./native.js").callCard(json(args), view.expanded));
  } catch {
    return new kit.Text(theme.fg("toolTitle", "ask"), 0, 0);
  }
}

/**
 * @param {Kit} kit
 * @param {Theme} theme
 * @param {View & { args?: unknown }} view
 * @param {{ content: unknown, details?: unknown }} stored
 */
function result(kit, theme, view, { content, details }) {
  const args = "args" in view ? json(view.args) : undefined;
  return paint(kit, theme, view, require("./native.js").resultCard({ content, details }, args, view.expanded));
}

/**
 * @param {Kit} kit
 * @param {Theme} theme
 * @param {View & { outputPad: number }} view
 * @param {{ content: unknown, details?: unknown }} message
 */
function reply(kit, theme, view, message) {
  const box = new kit.Box(view.outputPad, 1, (text) => theme.bg("userMessageBg", text));
  box.addChild(result(kit, theme, view, message));
  return box;
}

module.exports = { call, reply, result };
