// Drives the steps of a scenario through menus and inputs: pi's dialogs, and the screens of a host's own form.

/**
 * `current()` resolves with the dialog that is open, as `{ title, options, prefill }`, or with nothing once the form is
 * over. `reply(value)` answers it, or with no value dismisses it.
 */
function menuDriver({ current, reply, shown, closed }) {
  let typed = "";

  /** Chooses the first row that fits one of these, and says whether there was one. */
  async function choose(...patterns) {
    const rows = (await current())?.options ?? [];
    const row = patterns.map((pattern) => rows.find((label) => pattern.test(label))).find(Boolean);
    if (row) await reply(row);
    return Boolean(row);
  }

  async function enter() {
    const [dialog, text] = [await current(), typed];
    typed = "";
    if (!dialog) return;
    if (!dialog.options) return reply(text || dialog.prefill || "");
    if (!text) return choose(/^Use as your own/, /^Continue/, /^Send$/);
    if (await choose(/^Search/)) {
      await reply(text);
      return choose(/./);
    }
    await choose(/^Type an answer/);
    await reply(text);
  }

  /** Goes on to Review, unless a question is in the way, and chooses this row there. */
  async function onReview(row) {
    for (let dialog = await current(); dialog && !(await choose(row)); dialog = await current()) {
      if (/Not sent yet|Every row needs|two ways/.test(dialog.title)) return;
      if (dialog.options) await choose(/^(Continue|Skip this question|Skip the table)/, /^Skip$/);
      else await reply(dialog.prefill ?? "");
    }
  }

  const steps = {
    Enter: enter,
    Send: () => onReview(/^Send$/),
    Explain: async () => (await choose(/^Ask for an explanation/)) && reply(""),
    First: async () => reply((await current()).options[0]),
    Second: async () => reply((await current()).options[1]),
    Pick: (label) => choose(new RegExp(`^(\\d\\. )?${label}$`)),
    Undo: () => choose(/^Undo$/),
    SelectAll: () => choose(/^Select all/, /^Fill the rest/),
    Recommend: () => choose(/^Use the recommendations/),
    Restore: () => choose(/^Restore it/),
  };
  return {
    async type(text, isEntered) {
      if (isEntered) typed += text;
      else if (await choose(/^Search/)) await reply(text);
    },
    step: (name, argument) => steps[name](argument),
    shown,
    async close() {
      while (await current()) await reply(undefined);
      await closed();
    },
  };
}

module.exports = { menuDriver };
