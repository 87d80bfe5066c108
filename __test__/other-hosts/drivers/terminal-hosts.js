// Gemini CLI, opencode, Copilot CLI, Qwen Code and oh-my-pi, each set up in a sandbox to talk to a scripted model.
// Each function puts its host on the sandbox's PATH, and resolves with a `TerminalHost`. None registers the product.

const path = require("node:path");
const { newNode, otherHostsDir } = require("../../../scripts/programs.js");
const { openTerminal, shellQuote, startModel } = require("../../harness");
const { GEMINI_MODEL, agentChat, gemini } = require("./dialects.js");

const installed = (file) => path.join(otherHostsDir, "node_modules", file);

/** Puts a program on the sandbox's PATH that runs these words. */
const alias = (box, name, ...words) => box.script(name, `exec ${words.map(shellQuote).join(" ")} "$@"`);

class TerminalHost {
  #box;
  #program;
  #promptFlag;

  /** `promptFlag` gives a session its first message. `prefix` is what it puts before an MCP tool's name. */
  constructor(box, model, program, { promptFlag, prefix }) {
    this.#box = box;
    this.#program = program;
    this.#promptFlag = promptFlag;
    this.model = model;
    /** Our tool's name as the model sees it. */
    this.tool = `${prefix}ask_user_more`;
  }

  /** Runs the host with no terminal to its end, as `box.run` does. */
  run(args, options) {
    return this.#box.run([this.#program, ...args], options);
  }

  /** Starts the host in a terminal, with `openTerminal`'s options, and waits for nothing. */
  async start(args = [], options = {}) {
    const terminal = await openTerminal(this.#box, [this.#program, ...args], { cols: 110, rows: 45, ...options });
    this.model.describeHost = () => terminal.screen().catch(() => "The terminal has closed.");
    return terminal;
  }

  /** Starts the interactive host with a first message, which it sends as soon as it is ready. */
  startWith(message, options) {
    return this.start([...this.#promptFlag, message], options);
  }
}

/** What Gemini CLI and Qwen Code need to start without a dialog or a request to their makers. */
const quietSettings = (selectedType) => ({
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
  security: { auth: { selectedType }, folderTrust: { enabled: false } },
});

async function setUpGemini(box) {
  const model = await startModel(box, gemini);
  box.write("~/.gemini/settings.json", { ...quietSettings("gemini-api-key"), model: { name: GEMINI_MODEL } });
  Object.assign(box.env, { GEMINI_API_KEY: "made-up", GOOGLE_GEMINI_BASE_URL: model.origin });
  const program = alias(box, "gemini", newNode, installed(".bin/gemini"));
  return new TerminalHost(box, model, program, { promptFlag: ["-i"], prefix: "mcp_ask-user-more_" });
}

async function setUpQwen(box) {
  const model = await startModel(box, agentChat);
  box.write("~/.qwen/settings.json", quietSettings("openai"));
  Object.assign(box.env, { OPENAI_API_KEY: "made-up", OPENAI_BASE_URL: `${model.origin}/v1`, OPENAI_MODEL: "main" });
  const program = alias(box, "qwen", newNode, installed(".bin/qwen"));
  return new TerminalHost(box, model, program, { promptFlag: ["-i"], prefix: "mcp__ask-user-more__" });
}

async function setUpOpencode(box) {
  const model = await startModel(box, agentChat);
  const options = { baseURL: `${model.origin}/v1`, apiKey: "made-up" };
  const provider = { scripted: { npm: "@ai-sdk/openai-compatible", options, models: { main: {} } } };
  box.write("~/.config/opencode/opencode.json", { model: "scripted/main", autoupdate: false, provider });
  box.env.OPENCODE_DISABLE_MODELS_FETCH = "1";
  const program = box.link("opencode", installed(`opencode-linux-${process.arch}/bin/opencode`));
  return new TerminalHost(box, model, program, { promptFlag: ["--prompt"], prefix: "ask-user-more_" });
}

async function setUpCopilot(box) {
  const model = await startModel(box, agentChat);
  box.write("~/.copilot/config.json", { trustedFolders: [box.project] });
  const provider = { COPILOT_PROVIDER_BASE_URL: `${model.origin}/v1`, COPILOT_MODEL: "main" };
  Object.assign(box.env, { COPILOT_OFFLINE: "true", ...provider });
  const program = alias(box, "copilot", newNode, installed(".bin/copilot"));
  return new TerminalHost(box, model, program, { promptFlag: ["-i"], prefix: "ask-user-more-" });
}

async function setUpOhMyPi(box) {
  // Its own requests, for a title and for a guess at the next prompt, carry the tools too.
  const isItsOwn = (body) => /<(title-request|composer-prediction)>/.test(JSON.stringify(body.messages.at(-1)));
  const model = await startModel(box, {
    ...agentChat,
    scripted: (body) => agentChat.scripted(body) && !isItsOwn(body),
  });
  const scripted = { baseUrl: `${model.origin}/v1`, api: "openai-completions", apiKey: "made-up" };
  box.write("~/.omp/agent/models.yml", { providers: { scripted: { ...scripted, models: [{ id: "main" }] } } });
  box.write("~/.omp/agent/config.yml", { modelRoles: { default: "scripted/main" } });
  box.env.OMP_SKIP_SETUP = "1";
  const bun = box.link("bun", installed(`@oven/bun-linux-${process.arch.replace("arm64", "aarch64")}/bin/bun`));
  const program = alias(box, "omp", bun, installed(".bin/omp"));
  return new TerminalHost(box, model, program, { promptFlag: [], prefix: "" });
}

module.exports = { setUpCopilot, setUpGemini, setUpOhMyPi, setUpOpencode, setUpQwen };
