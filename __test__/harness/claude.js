// The real Claude Code, set up in a sandbox to talk to a scripted model.

const { messages } = require("./dialects.js");
const { Host, installed } = require("./host.js");
const { startModel } = require("./model.js");

const KEY = "sk-ant-not-a-key-only-the-scripted-model-sees-it";

const SERVER_LIST = /enter to (view|confirm) · esc to/i;
const CONNECTING = /^\W*… \S/m;

/** The prompt comes before the MCP servers do, and a turn that starts then lacks their tools. */
async function ready(terminal) {
  await terminal.waitFor("❯");
  await terminal.prompt("/mcp");
  const settled = (screen) =>
    screen.includes("No MCP servers") || (SERVER_LIST.test(screen) && !CONNECTING.test(screen));
  if (SERVER_LIST.test(await terminal.waitFor(settled))) {
    await terminal.keys("Escape");
    await terminal.waitForGone(SERVER_LIST);
  }
}

/**
 * Resolves with Claude Code as a `Host`, and puts `claude` on the sandbox's PATH. `settings` go in
 * ~/.claude/settings.json, and `config` (`mcpServers`, for one) in ~/.claude.json. The project is trusted.
 * `isOld` gives 2.1.290, which does not load our mod.
 *
 *   claude.open(["--plugin-dir", ROOT]); claude.run(["-p", "go"]); claude.run(["plugin", "validate", ROOT])
 */
async function setUpClaude(box, { settings = {}, config, isOld = false } = {}) {
  const model = await startModel(box, messages);
  box.write("~/.claude.json", {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: { [box.project]: { hasTrustDialogAccepted: true } },
    ...config,
  });
  box.write("~/.claude/settings.json", settings);
  Object.assign(box.env, {
    ANTHROPIC_BASE_URL: model.origin,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    // These make `-p` wait for its MCP servers, however busy the machine is.
    MCP_CONNECTION_NONBLOCKING: "false",
    MCP_CONNECT_TIMEOUT_MS: "60000",
  });
  // The main package gets its program from an install script, and those are not run.
  const binary = `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`;
  const program = box.link("claude", installed(isOld ? `claude-code-old/node_modules/${binary}` : binary));
  // The default, auto mode, needs a check that only the real service has. A test's own `--permission-mode` wins.
  const args = ["--permission-mode", "manual"];
  return new Host(box, model, program, {
    args,
    size: { cols: 100, rows: 40 },
    ready,
    dialog: /requests your input|Ask ·|[☐☒] /,
  });
}

module.exports = { setUpClaude };
