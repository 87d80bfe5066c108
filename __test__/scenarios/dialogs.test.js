// The table of scenarios in the real pi's dialogs, as an RPC client answers them.

const { test, until } = require("../harness");
const { setUpForms } = require("../harness/pi-forms.js");
const { runTable } = require("./table.js");

const isDialog = ({ method }) => /^(select|input|editor)$/.test(method);

function driverOf(rpc, from) {
  const answered = new Set();
  const messages = () => rpc.messages().slice(from);
  const isOver = () => messages().some(({ type }) => type === "tool_execution_end");
  const open = () => messages().find((message) => isDialog(message) && !answered.has(message.id));
  /** The dialog that is open, or nothing once the form is over. */
  const current = async () => (await until("a dialog", () => isOver() || open())) && (isOver() ? undefined : open());
  let typed = "";

  async function reply(value) {
    const { id } = await current();
    answered.add(id);
    rpc.send({ type: "extension_ui_response", id, ...(value === undefined ? { cancelled: true } : { value }) });
  }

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
    if (!text) return choose(/^Use as your own/, /^Continue$/, /^Send$/);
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
      if (dialog.options) await choose(/^(Continue|Skip|Skip the table)$/);
      else await reply(dialog.prefill ?? "");
    }
  }

  const steps = {
    Enter: enter,
    Send: () => onReview(/^Send$/),
    Explain: async () => (await choose(/^Ask for an explanation/)) && reply(""),
    First: async () => reply((await current()).options[0]),
    Second: async () => reply((await current()).options[1]),
    Pick: (label) => choose(new RegExp(`^\\d\\. ${label}$`)),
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
    shown: () =>
      [open(), ...messages().filter(({ method }) => method === "notify")].map((it) => JSON.stringify(it)).join("\n"),
    async close() {
      while (await current()) await reply(undefined);
      await until("the turn to end", () => messages().some(({ type }) => type === "agent_end"));
    },
  };
}

test("pi's dialogs", async (t) => {
  const { box, load, model, pi, probe } = await setUpForms(t);
  const rpc = pi.spawn([...load, "--mode", "rpc"]);
  await runTable(t, box, "dialogs", async (call) => {
    await until("pi to be idle", () => probe.order("idle"));
    const driver = driverOf(rpc, rpc.messages().length);
    model.call("ask_user_more", Array.isArray(call) ? { questions: call } : call);
    model.reply("Done.");
    rpc.send({ type: "prompt", message: "go" });
    return driver;
  });
});
