// Answers one question through an installed package's MCP server. It needs Node alone, so it runs on every platform.
// Usage: node scripts/smoke.js PACKAGE_FOLDER

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { main } = require("./run.js");

const TIME_LIMIT_MS = 120_000;
const CALL = { renderer: "elicitation", questions: [{ question: "Does it run?", options: ["Barely", "Well"] }] };
const CLIENT = {
  protocolVersion: "2025-11-25",
  capabilities: { elicitation: { form: {} } },
  clientInfo: { name: "smoke", version: "1" },
};

/**
 * @param {string} cli
 * @param {string} home
 */
async function converse(cli, home) {
  const env = { ...process.env, HOME: home, USERPROFILE: home, ASK_USER_MORE_ENABLED: "true" };
  const server = spawn(process.execPath, [cli], { env, stdio: ["pipe", "pipe", "inherit"], timeout: TIME_LIMIT_MS });
  const closed = once(server, "close");
  /** @param {object} message */
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let result;
  send({ id: "hello", method: "initialize", params: CLIENT });
  for await (const line of readline.createInterface({ input: server.stdout })) {
    const message = JSON.parse(line);
    if (message.method === "elicitation/create") {
      send({ id: message.id, result: { action: "accept", content: { q01_answer: "Well" } } });
    } else if (message.id === "hello") {
      send({ method: "notifications/initialized" });
      send({ id: "ask", method: "tools/call", params: { name: "ask_user_more", arguments: CALL } });
    } else if (message.id === "ask") {
      result = message.result ?? message.error;
      server.stdin.end();
    }
  }
  const [code] = await closed;
  return { code, content: result?.content ?? result };
}

main(async () => {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "ask-user-more-"));
  try {
    assert.deepEqual(await converse(path.resolve(process.argv[2], "cli.js"), home), {
      code: 0,
      content: [{ type: "text", text: "[Q1] Does it run?\n [2] Well" }],
    });
    console.log(`A question was answered on ${process.platform}-${process.arch}, with Node ${process.version}.`);
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
});
