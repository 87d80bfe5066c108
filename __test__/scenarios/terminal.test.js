// The table of scenarios in a real terminal, drawn and in plain mode.

const { CLI, openTerminal, sandbox, test } = require("../harness");
const { runTable } = require("./table.js");

const KEYS = {
  Enter: ["Enter"],
  Send: ["C-s"],
  SelectAll: ["C-a"],
  Recommend: ["C-r"],
  Restore: ["C-l"],
  Read: ["C-f"],
  Explain: ["C-e", "Enter"],
};
const COMMANDS = {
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

test("the terminal form", async (t) => {
  const box = sandbox(t);
  await runTable(t, box, "terminal", async (call) => {
    const { terminal, ...driver } = await open(box, call, "ctrl+p keys");
    async function step(name, label) {
      // Together, so that a busy machine cannot put time between them.
      if (name === "Twice") return terminal.allRead().then(() => terminal.raw("\r\r"));
      if (name !== "Pick") return terminal.keys(...KEYS[name]);
      const row = Number(new RegExp(`(\\d) ○ ${label}`).exec(await terminal.screen())[1]);
      await terminal.keys(...Array(row - 1).fill("Down"), "Space");
    }
    return { ...driver, step, type: (text) => terminal.type(text) };
  });
});

test("plain mode", async (t) => {
  const box = sandbox(t);
  await runTable(t, box, "plain", async (call) => {
    const { terminal, ...driver } = await open(box, call, /^>/m, { ASK_USER_MORE_PLAIN: "1" });
    async function line(text) {
      await terminal.type(text);
      await terminal.keys("Enter");
    }
    return {
      ...driver,
      type: (text, isEntered) => (isEntered || text === "oops" ? terminal.type(text) : line(`/find ${text}`)),
      step(name, text) {
        if (name === "Enter" || name === "Interrupt") return terminal.keys(name === "Enter" ? "Enter" : "C-c");
        if (name === "Explain")
          return line("/explain")
            .then(() => terminal.waitFor("explain?"))
            .then(() => line(""));
        return line(name === "Note" ? `/note ${text}` : COMMANDS[name]);
      },
    };
  });
});
