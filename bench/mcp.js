// What the MCP server costs a host that starts it, beside bare Node and a minimal server on the TypeScript SDK.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const readline = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { hostsDir, requireHost } = require("../scripts/programs.js");

const SDK_SERVER = `
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "baseline", version: "1.0.0" });
server.registerTool("echo", { inputSchema: { text: z.string() } }, ({ text }) => ({ content: [{ type: "text", text }] }));
server.connect(new StdioServerTransport());
`;

const HELLO = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1.0.0" } };
const IDLE_MS = 2000;
const STORED_ROUNDS = 1000;

/** @typedef {import("node:child_process").ChildProcessWithoutNullStreams} Child */

/** @param {Child} server */
async function listTools(server) {
  const send = (/** @type {object} */ message) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({ id: 1, method: "initialize", params: HELLO });
  for await (const line of readline.createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "notifications/initialized" });
      send({ id: 2, method: "tools/list" });
    } else if (id === 2) {
      if (result?.tools?.length > 0) return;
      throw new Error(`The server lists no tool: ${line}`);
    }
  }
  throw new Error(`The server ended before it listed its tools: ${server.spawnargs.join(" ")}`);
}

/**
 * The memory that a process shares with no other, in MB, once it has been idle for a while.
 * @param {Child} child
 */
async function idleMemory(child) {
  await sleep(IDLE_MS);
  return Number(/^RssAnon:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024;
}

/**
 * Answers many rounds in a home of their own, and resolves with its environment.
 * @param {import("./measure.js").Bench} bench
 */
async function storeRounds(bench) {
  const box = bench.sandbox();
  const onElicit = () => ({ action: "accept", content: { q01_answer: "x" } });
  const mcp = await bench.harness.connectAgent(box, { onElicit });
  for (let round = 0; round < STORED_ROUNDS; round++) await mcp.call("ask_user_more", { question: `${round}?` });
  await mcp.client.close();
  return box.env;
}

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const box = bench.sandbox();
  const ours = bench.harness.CLI.slice(1);
  const sdk = [box.path("sdk-server.js")];
  await requireHost("esbuild").build({
    stdin: { contents: SDK_SERVER, resolveDir: hostsDir },
    bundle: true,
    minify: true,
    platform: "node",
    outfile: sdk[0],
  });

  /**
   * One sample from a new Node process, which is gone before the next starts.
   * @param {string[]} args
   * @param {(child: Child, started: number) => Promise<number>} sample
   */
  const inNode =
    (args, sample, env = box.env) =>
    async () => {
      const started = performance.now();
      const child = spawn(process.execPath, args, { cwd: box.project, env });
      const exited = once(child, "exit");
      child.stderr.pipe(process.stderr);
      try {
        return await sample(child, started);
      } finally {
        child.kill("SIGKILL");
        await exited;
      }
    };

  /** @type {(child: Child, started: number) => Promise<number>} */
  const toList = (child, started) => listTools(child).then(() => performance.now() - started);
  const start = await bench.compare({
    floor: inNode(["-e", "0"], (child, started) => once(child, "exit").then(() => performance.now() - started)),
    ours: inNode(ours, toList),
    stored: inNode(ours, toList, await storeRounds(bench)),
    sdk: inNode(sdk, toList),
  });
  bench.report("node -e 0, spawn to exit", start.median("floor"), "ms");
  bench.report("ask-user-more, spawn to tools/list", start.median("ours"), "ms");
  bench.report("  against bare Node", start.ratio("ours", "floor"), "x", 1.25);
  bench.report(`  with ${STORED_ROUNDS} stored rounds`, start.ratio("stored", "floor"), "x", 1.25);
  bench.report("bundled SDK server, spawn to tools/list", start.median("sdk"), "ms");
  bench.report("  against bare Node", start.ratio("sdk", "floor"), "x");

  if (process.platform !== "linux") return console.log("  Memory is read from /proc, so it is measured only on Linux.");
  const afterList = (/** @type {Child} */ child) => listTools(child).then(() => idleMemory(child));
  const idle = ["-e", "setInterval(() => {}, 1e6)"];
  const memory = await bench.compare(
    { floor: inNode(idle, idleMemory), ours: inNode(ours, afterList), sdk: inNode(sdk, afterList) },
    { rounds: 3, warmUp: 0 },
  );
  bench.report("bare Node, idle private memory", memory.median("floor"), "MB");
  bench.report("  ask-user-more adds", memory.median("ours") - memory.median("floor"), "MB", 2);
  bench.report("  the SDK server adds", memory.median("sdk") - memory.median("floor"), "MB");
};
