// The table of scenarios in a real terminal, drawn and in plain mode.

const { CLI, openTerminal, sandbox, test } = require("../harness");
const { runTable } = require("./table.js");

const WHOLE_TABLE = { timeout: 900_000 };
const KEYS = {
  Enter: ["Enter"],
  Send: ["C-s"],
  SelectAll: ["C-a"],
  Recommend: ["C-r"],
  Restore: ["C-l"],
  Undo: ["C-z"],
  First: ["Down", "Enter"],
  Second: ["Up", "Enter"],
  Explain: ["C-e", "Enter"],
};
const LINES = {
  First: "a",
  Second: "b",
  Undo: "/undo",
  Send: "/send",
  SelectAll: "/all",
  Recommend: "/recommend",
  Restore: "/restore",
};

async function open(box, call, ready, env) {
  const terminal = await openTerminal(box, [...CLI, "ask", box.write("call.json", call)], { rows: 40, env });
  await terminal.waitFor(ready);
  const shown = () => terminal.screen({ history: true, join: true });
  return { terminal, shown, close: () => terminal.hangUp() };
}

/** Together, so that a busy machine cannot put time between them. */
const enterTwice = (terminal) => terminal.allRead().then(() => terminal.raw("\r\r"));

test("the terminal form", WHOLE_TABLE, async (t) => {
  const box = sandbox(t);
  await runTable(t, box, "terminal", async (call) => {
    const { terminal, ...driver } = await open(box, call, "ctrl+p");
    async function step(name, label) {
      if (name === "Twice") return enterTwice(terminal);
      if (name !== "Pick") return terminal.keys(...KEYS[name]);
      // No row is highlighted under a text that names no option.
      const row = Number(new RegExp(`(\\d) ○ ${label}`).exec(await terminal.screen())[1]);
      await terminal.keys(...Array(row).fill("Down"), "Space", "Enter");
    }
    return { ...driver, step, type: (text) => terminal.type(text) };
  });
});

test("plain mode", WHOLE_TABLE, async (t) => {
  const box = sandbox(t);
  await runTable(t, box, "plain", async (call) => {
    const { terminal, ...driver } = await open(box, call, /^>/m, { ASK_USER_MORE_PLAIN: "1" });
    async function line(text) {
      await terminal.type(text);
      await terminal.keys("Enter");
    }
    return {
      ...driver,
      type: (text, isEntered) => (isEntered ? terminal.type(text) : line(`/find ${text}`)),
      step(name, text) {
        if (name === "Enter") return terminal.keys("Enter");
        if (name === "Twice") return enterTwice(terminal);
        if (name === "Explain")
          return line("/explain")
            .then(() => terminal.waitFor("explain?"))
            .then(() => line(""));
        return line(name === "Pick" ? text : LINES[name]);
      },
    };
  });
});
