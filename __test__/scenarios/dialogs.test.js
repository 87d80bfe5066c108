// The table of scenarios in the real pi's dialogs, as an RPC client answers them.

const { test, until } = require("../harness");
const { setUpForms } = require("../harness/pi-forms.js");
const { menuDriver } = require("./menus.js");
const { runTable } = require("./table.js");

const isDialog = ({ method }) => /^(select|input|editor)$/.test(method);

function driverOf(rpc, from) {
  const answered = new Set();
  const messages = () => rpc.messages().slice(from);
  const isOver = () => messages().some(({ type }) => type === "tool_execution_end");
  const open = () => messages().find((message) => isDialog(message) && !answered.has(message.id));
  /** The dialog that is open, or nothing once the form is over. */
  const current = async () => (await until("a dialog", () => isOver() || open())) && (isOver() ? undefined : open());

  async function reply(value) {
    const { id } = await current();
    answered.add(id);
    rpc.send({ type: "extension_ui_response", id, ...(value === undefined ? { cancelled: true } : { value }) });
  }

  const shown = () =>
    [open(), ...messages().filter(({ method }) => method === "notify")].map((it) => JSON.stringify(it)).join("\n");
  const closed = () => until("the turn to end", () => messages().some(({ type }) => type === "agent_end"));
  return menuDriver({ current, reply, shown, closed });
}

test("pi's dialogs", { timeout: 900_000 }, async (t) => {
  const { box, load, model, pi, probe } = await setUpForms(t);
  const rpc = pi.spawn([...load, "--mode", "rpc"]);
  await runTable(t, box, "dialogs", async (call) => {
    await until("pi to be idle", () => probe.order("idle"));
    const driver = driverOf(rpc, rpc.messages().length);
    // A cancelled form has ended its turn before the last reply.
    model.forget();
    model.call("ask_user_more", Array.isArray(call) ? { questions: call } : call);
    model.reply("Done.");
    rpc.send({ type: "prompt", message: "go" });
    return driver;
  });
});
