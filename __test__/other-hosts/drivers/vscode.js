// Real VS Code, as code-server serves it to Chromium, with a chat that talks to a scripted model.

const fs = require("node:fs");
const path = require("node:path");
const { codeServerDir } = require("../../../scripts/programs.js");
const { openBrowser, startModel, until } = require("../../harness");

/** code-server's own place for what VS Code keeps in ~/.config/Code. */
const DATA = "~/.local/share/code-server";

const SETTINGS = {
  "chat.disableAIFeatures": false,
  "workbench.startupEditor": "none",
  "git.enabled": false,
};

const FLAGS = [
  ...["--auth", "none", "--bind-addr", "127.0.0.1:0", "--enable-proposed-api", "test.scripted"],
  ...["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"],
];

/** What vscode-extension/main.js sends and expects. */
const dialect = {
  path: "/turn",
  scripted: () => true,
  tools: (body) => body.tools,
  results: (body) => body.results,
  write: (reply) => [JSON.stringify(reply)],
};

/** VS Code's own form for an elicitation. */
class Form {
  constructor(chat) {
    /** A Playwright `Locator`. */
    this.view = chat.locator(".chat-question-carousel-container:not(.chat-question-carousel-used)");
  }

  text() {
    return this.view.innerText();
  }

  /** Clicks the first entry that shows this. On a single choice VS Code then submits by itself. */
  async pick(text) {
    await this.view.getByRole("option").filter({ hasText: text }).first().click();
  }

  /** Replaces the text of the field, and submits. */
  async enter(text) {
    await this.view.getByRole("textbox").fill(text);
    await this.submit();
  }

  async submit() {
    await this.view.locator(".chat-question-submit-button").click();
  }

  /** The cross, which VS Code calls "Skip all questions". */
  async close() {
    await this.view.locator(".chat-question-close").click();
  }
}

/** The chat of an open window. */
class Chat {
  constructor(page) {
    /** The Playwright `Page` of the whole window. */
    this.page = page;
    /** A Playwright `Locator` of the chat. */
    this.view = page.locator(".interactive-session").first();
  }

  /** Sends a message, also while a form is open. */
  async prompt(text) {
    await this.view.locator(".interactive-input-editor").last().click();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  text() {
    return this.view.innerText();
  }

  /** Answers a form that comes after its call has returned, which VS Code offers in a notification and shows as a menu. */
  async respond(text, row) {
    await this.page
      .locator(".notifications-toasts")
      .filter({ hasText: text })
      .getByRole("button", { name: "Respond" })
      .click();
    await this.page.locator(".quick-input-widget").getByText(row, { exact: true }).click();
  }

  /** Waits for a form that shows this, and resolves with it. */
  async form(text) {
    const form = new Form(this.view);
    const shown = () => form.view.filter({ hasText: text }).isVisible();
    await until(async () => `a form with ${text} in:\n${await this.text()}`, shown);
    return form;
  }
}

/**
 * Resolves with the scripted `model`, our `tool`'s name there, `configure(settings)`, and `open({ env, hostname })`, which opens the sandbox's project
 * and resolves with its `Chat`. It does not register the product: run `setup vscode` before opening.
 *
 *   const call = code.model.call(code.tool, input); const chat = await code.open(); await chat.prompt("go");
 *   const form = await chat.form("Which?"); await form.pick("Beta"); await form.submit(); await code.model.result(call);
 */
async function setUpVsCode(box) {
  const model = await startModel(box, dialect);
  box.write(`${DATA}/User/settings.json`, SETTINGS);
  const configure = (settings) => box.write(`${DATA}/Machine/settings.json`, settings);
  configure({});
  const extension = box.path(`${DATA}/extensions/test.scripted-0.0.1`);
  fs.cpSync(path.join(__dirname, "vscode-extension"), extension, { recursive: true });

  async function open({ env, hostname = "127.0.0.1" } = {}) {
    const program = ["bin/node", "share/code-server/out/node/entry.js"].map((file) => path.join(codeServerDir, file));
    const server = box.spawn([...program, ...FLAGS, box.project], {
      cwd: box.home,
      env: { EXTENSIONS_GALLERY: "{}", SCRIPTED_MODEL: model.origin, ...env },
    });
    const address = /listening on (http:\S+)/;
    const [, url] = address.exec(await server.waitFor("stdout", address));
    const page = await (await openBrowser(box)).newPage({ viewport: { width: 1400, height: 900 } });
    page.setDefaultTimeout(60_000);
    await page.goto(url.replace("127.0.0.1", hostname));
    await page.getByText("The scripted agent is ready").first().waitFor();
    const chat = new Chat(page);
    model.describeHost = () => chat.text().catch(() => "The window has closed.");
    return chat;
  }
  return { configure, model, open, tool: "mcp_ask-user-more_ask_user_more" };
}

module.exports = { setUpVsCode };
