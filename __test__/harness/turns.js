// Drives Claude Code and Codex through one tool call after another, and through their own dialogs.

const { setTimeout: sleep } = require("node:timers/promises");
const { matches } = require("./wait.js");

/** Longer than a host ignores keys in a new dialog, and than the time in which a refusal is taken for the host's. */
const DIALOG_GUARD_MS = 800;

/**
 * Adds three methods to a host's terminal.
 *
 * `turn(name, input)` has the model make that call, and resolves with `{ result }`. `result()` waits for the turn's
 * end, and resolves with what the model received.
 *
 * `dialog(text)` waits until a dialog shows this and takes keys, and resolves with the screen.
 *
 * `steps(...)` takes key names, `{ type }` and `{ paste }`, and waits for the dialog to change after each, because a
 * host drops keys that come in a burst.
 */
function addTurns(terminal, model, dialogStart) {
  let turns = 0;
  const dialog = (screen) => screen.slice(Math.max(0, screen.search(dialogStart)));
  Object.assign(terminal, {
    async turn(name, input) {
      const call = model.call(name, input);
      const end = `End of ${call.id}.`;
      model.reply(end);
      await terminal.prompt(`turn${++turns}`);
      const result = async () => {
        await terminal.waitFor(end);
        return model.result(call);
      };
      return { result };
    },
    async dialog(text) {
      const screen = await terminal.waitFor((screen) => dialogStart.test(screen) && matches(dialog(screen), text));
      await sleep(DIALOG_GUARD_MS);
      return screen;
    },
    async steps(...steps) {
      for (const step of steps) {
        const before = dialog(await terminal.screen());
        await (step.type ? terminal.type(step.type) : step.paste ? terminal.paste(step.paste) : terminal.keys(step));
        const text = (step.type ?? step.paste)?.split("\n").at(-1).slice(-10);
        await terminal.waitFor((screen) => dialog(screen) !== before && matches(screen, text ?? ""));
      }
    },
  });
}

module.exports = { addTurns };
