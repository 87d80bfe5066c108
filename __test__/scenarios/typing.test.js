// The typing cases in a real terminal, drawn and in plain mode.

const { setTimeout: sleep } = require("node:timers/promises");
const { CLI, GUARD_MS, openTerminal, shellQuote, test } = require("../harness");
const { runTyping } = require("./typing.js");

const TMUX_NAMES = { "Shift+Tab": "BTab", Backspace: "BSpace" };
const OPTIONS = { concurrency: 16, timeout: 900_000 };

const opener =
  (ready, env) =>
  async (box, call, { follows }) => {
    const ask = (name, input) => [...CLI, "ask", box.write(name, input)];
    const script = [ask("first.json", { question: "First?" }), ask("call.json", call)];
    const command = follows
      ? ["sh", "-c", `${script.map((it) => it.map(shellQuote).join(" ")).join("; ")}; :`]
      : script[1];
    const terminal = await openTerminal(box, command, { rows: 40, env });
    if (follows) {
      await terminal.waitFor("First?");
      await sleep(GUARD_MS);
      await terminal.type("done\r");
    }
    await terminal.waitFor("Question 1?");
    await terminal.waitFor(ready);
    return {
      type: (character) => terminal.type(character),
      press: (name) => terminal.keys(TMUX_NAMES[name] ?? name),
      async enter(bounces) {
        await terminal.allRead();
        // Together, so that a busy machine cannot put time between them.
        await terminal.tmux("send-keys", "-t", terminal.id, ...Array(1 + bounces).fill("Enter"));
        await terminal.allRead();
      },
      send: () => terminal.keys("C-s"),
      shown: () => terminal.screen({ join: true }),
    };
  };

test("typing in the terminal form", OPTIONS, (t) => runTyping(t, "terminal", opener("ctrl+p")));

test("typing in plain mode", OPTIONS, (t) => runTyping(t, "plain", opener(/^>/m, { ASK_USER_MORE_PLAIN: "1" })));
