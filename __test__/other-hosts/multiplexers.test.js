// Panes in the real Zellij and kitty.

const assert = require("node:assert/strict");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { zellijDir } = require("../../scripts/programs.js");
const h = require("../harness");
const { GUARD_MS, sandbox, test, until } = h;

const DROP = { question: "Drop it?", options: ["Yes, drop it", "No, keep it"] };
const KEPT = "[Q1] Drop it?\n [2] No, keep it";

async function openZellij(t) {
  const box = sandbox(t);
  box.link("zellij", path.join(zellijDir, "bin", "zellij"));
  box.env.ZELLIJ_SOCKET_DIR = path.join(box.root, "z");
  const config = 'show_startup_tips false\nshow_release_notes false\ndefault_mode "locked"\n';
  box.write("~/.config/zellij/config.kdl", config);
  const command = ["zellij", "--session", "s", "--new-session-with-layout", box.write("bare.kdl", "layout { pane; }")];
  const person = await h.openTerminal(box, command, { cols: 120, rows: 50, env: { TMUX: undefined } });
  box.defer(() => box.run(["zellij", "kill-session", "s"]));
  await person.waitFor("Pane #1");
  const zellij = async (...words) => (await box.run(["zellij", "--session", "s", ...words])).stdout;
  const mcp = await h.connectAgent(box, { env: { ZELLIJ: "0", ZELLIJ_SESSION_NAME: "s", ZELLIJ_PANE_ID: "0" } });
  return { box, mcp, person, zellij };
}

/** The row at which the frame of the form's pane starts. */
const topOfForm = (screen) => screen.split("\n").findIndex((line) => line.includes("┌ ask-user-more"));

test("in Zellij a form waits while an editor has the focus, and opens below its agent at its own height", async (t) => {
  const { box, mcp, person, zellij } = await openZellij(t);
  await zellij("run", "--direction", "right", "--name", "editor", "--", "sh", "-c", `cat > ${box.path("typed")}`);
  await person.waitFor("┌ editor");
  const progress = [];
  const result = mcp.call("ask_user_more", DROP, { onprogress: ({ message }) => progress.push(message) });
  await until("the form to wait", () => progress.includes("The form opens when you are back in the agent's pane"));
  await person.type(":w\r");
  await until("the editor to get its keys", () => box.read("typed") === ":w\n");

  await zellij("action", "move-focus", "left");
  await person.waitFor((screen) => /^│ Drop it\?/m.test(screen) && topOfForm(screen) >= 35);
  await sleep(GUARD_MS);
  await person.keys("C-f");
  await person.waitFor((screen) => topOfForm(screen) === 0);
  await person.keys("q");
  await person.waitFor((screen) => topOfForm(screen) >= 35);
  await person.type("2\r");
  assert.equal((await result).text, KEPT);
  await person.waitForGone("┌ ask-user-more");
});

async function openKitty(t) {
  const box = sandbox(t);
  box.link("kitty");
  const display = await h.openDisplay(box);
  const env = { KITTY_LISTEN_ON: `unix:${box.root}/kitty` };
  const settings = ["allow_remote_control=yes", "remember_window_size=no", "initial_window_height=50c"];
  const options = ["--listen-on", env.KITTY_LISTEN_ON, ...settings.flatMap((setting) => ["-o", setting])];
  box.spawn(["kitty", ...options, "sh"], { env: display.env });
  const kitty = async (...words) => (await box.run(["kitty", "@", ...words], { env })).stdout;
  await until("kitty", () => kitty("ls"));
  await display.run(["xdotool", "search", "--sync", "--onlyvisible", "--class", "kitty", "windowfocus", "--sync"]);
  const tabs = async () => JSON.parse(await kitty("ls"))[0].tabs;
  const isForm = (window) => window.cmdline.includes("--launched");

  /** Waits until the first tab has a form of which this is true, and resolves with it. */
  async function form(check = () => true) {
    const found = async () => {
      const [tab] = await tabs();
      const window = tab.windows.find((it) => isForm(it) && check(it, tab));
      return window && (await kitty("get-text", `--match=id:${window.id}`)).includes("Drop it?") && window;
    };
    return until(async () => `a form in ${await kitty("ls")}`, found);
  }

  return {
    box,
    form,
    kitty,
    tabs,
    keys: (...names) => display.run(["xdotool", "key", "--delay", "100", ...names]),
    mcp: await h.connectAgent(box, { env: { ...env, KITTY_WINDOW_ID: "1" } }),
  };
}

test("in kitty a form opens in its agent's tab, and an editor in another keeps the keys", async (t) => {
  const { box, form, keys, kitty, mcp } = await openKitty(t);
  await kitty("launch", "--type=tab", "sh", "-c", `cat > ${box.path("typed")}`);
  const result = mcp.call("ask_user_more", DROP);
  const { id } = await form();
  await keys("1", "Return");
  await until("the editor to get its keys", () => box.read("typed") === "1\n");
  await kitty("focus-window", `--match=id:${id}`);
  await keys("2", "Return");
  assert.equal((await result).text, KEPT);
});

test("in kitty a form takes the focus from its agent, fits its content and is zoomed for the reader", async (t) => {
  const { form, keys, mcp, tabs } = await openKitty(t);
  const result = mcp.call("ask_user_more", DROP);
  await form((window) => window.lines < 14);
  await sleep(GUARD_MS);
  await keys("ctrl+f");
  await form((window, tab) => window.lines > 45 && tab.layout === "stack");
  await keys("q");
  await form((window, tab) => window.lines < 14 && tab.layout !== "stack");
  await keys("2", "Return");
  assert.equal((await result).text, KEPT);
  await until("the form's window to close", async () => (await tabs())[0].windows.length === 1);
});
