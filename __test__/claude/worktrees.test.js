// An agent of the real Claude Code that works in a Git worktree.

const assert = require("node:assert/strict");
const h = require("../harness");
const { ALONE, PLUGIN, delegate } = require("./support.js");

const { formShown, sandbox, setUpClaude, test, toolCall } = h;

const APPLY = { questions: [{ question: "Apply this?", type: "confirm", file: "limits.txt" }] };

test("in a worktree", async (t) => {
  const box = sandbox(t);
  const claude = await setUpClaude(box, { settings: { permissions: { allow: ["EnterWorktree"] } } });
  const { model } = claude;
  box.write("limits.txt", "the committed copy\n");
  for (const words of ["init -b main", "add limits.txt", "commit -m start"]) {
    const git = ["git", "-c", "user.name=T", "-c", "user.email=t@example.com"];
    assert.equal((await box.run([...git, ...words.split(" ")])).code, 0);
  }
  box.write("limits.txt", "the main checkout's copy\n");
  const terminal = await claude.open(PLUGIN, { env: ALONE });

  async function approve(call, end) {
    await formShown(terminal, /Apply this\?.*copy.*ctrl\+p keys/s);
    const screen = await terminal.screen();
    await terminal.keys("1", "Enter");
    assert.match((await model.result(call)).text, /\[1\] Yes/);
    await terminal.waitFor(end);
    return screen;
  }

  await t.test("a subagent shows its own copy of a file, its task and its branch", async () => {
    const call = toolCall("ask_user_more", APPLY);
    delegate(model, { description: "raise limits", isolation: "worktree" }, call, "Sub done.");
    await terminal.prompt("delegate");
    const screen = await approve(call, "Sub done.");
    assert.match(screen, /the committed copy/);
    assert.match(screen, /project · raise limits · worktree-/);
  });

  await t.test("the main agent shows the main checkout's copy, until it enters a worktree", async () => {
    let call = toolCall("ask_user_more", APPLY);
    model.reply(call, "Main done.");
    await terminal.prompt("stay");
    assert.match(await approve(call, "Main done."), /the main checkout's copy/);
    call = toolCall("ask_user_more", APPLY);
    model.reply(toolCall("EnterWorktree", { name: "x" }), call, "Moved and done.");
    await terminal.prompt("move");
    assert.match(await approve(call, "Moved and done."), /the committed copy/);
  });
});
