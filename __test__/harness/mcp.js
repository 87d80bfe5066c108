// MCP clients on stdio: the official SDKs, the inspector, and bare JSON-RPC lines.

const path = require("node:path");
const { hostsDir, newNode, requireHost } = require("../../scripts/programs.js");
const { CLI } = require("./project.js");

const SDKS = {
  v1: () => ({
    ...requireHost("@modelcontextprotocol/sdk/client/index.js"),
    ...requireHost("@modelcontextprotocol/sdk/client/stdio.js"),
    elicitRequest: requireHost("@modelcontextprotocol/sdk/types.js").ElicitRequestSchema,
    call: (client, params, options) => client.callTool(params, undefined, options),
  }),
  v2: () => ({
    ...requireHost("@modelcontextprotocol/client"),
    ...requireHost("@modelcontextprotocol/client/stdio"),
    elicitRequest: "elicitation/create",
    call: (client, params, options) => client.callTool(params, options),
    settings: { versionNegotiation: { mode: "auto" } },
  }),
};

/** The text parts of a tool's result, joined. */
const resultText = (result) => result.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");

/**
 * Starts the server under an official client. `sdk` is "v1" (`initialize`) or "v2" (2026-07-28, if the server agrees).
 * `onElicit(params, context)` answers elicitations, and declares the capability unless `capabilities` is given.
 *
 * Resolves with `client` (the SDK's own), the server's `pid`, `stderr()`, `elicitations` (the params of each so far),
 * and `call(tool, input, { timeout, signal, onprogress })`, whose result also has its `text`.
 */
async function connectMcp(box, options = {}) {
  const { sdk = "v1", name = "test-client", onElicit, env, cwd = box.project, command = CLI } = options;
  const { capabilities = onElicit ? { elicitation: { form: {} } } : {} } = options;
  const { Client, StdioClientTransport, elicitRequest, call, settings } = SDKS[sdk]();

  const client = new Client({ name, version: "1.0.0" }, { capabilities, ...settings });
  const elicitations = [];
  if (onElicit) {
    client.setRequestHandler(elicitRequest, ({ params }, context) => {
      elicitations.push(params);
      return onElicit(params, context);
    });
  }

  const [program, ...args] = command;
  const transport = new StdioClientTransport({
    command: program,
    args,
    cwd,
    env: { ...box.env, ...env },
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  box.defer(() => client.close());
  await client.connect(transport).catch((cause) => {
    throw new Error(`Cannot connect: ${cause.message}\nstderr: ${stderr}`, { cause });
  });

  return {
    client,
    elicitations,
    pid: transport.pid,
    stderr: () => stderr,
    async call(tool, input, callOptions) {
      const result = await call(client, { name: tool, arguments: input }, callOptions);
      return { ...result, text: resultText(result) };
    },
  };
}

/**
 * Starts the server for a test that writes the protocol itself. Returns its `Process` (`send`, `message`, `messages`,
 * `exited`), which also has `request(method, params)` (resolves with the whole response), `notify(method, params)`,
 * `respond(id, result)` and `initialize({ name, protocolVersion, capabilities })`.
 */
function rawMcp(box, { command = CLI, ...options } = {}) {
  const server = box.spawn(command, options);
  const send = (message) => server.send({ jsonrpc: "2.0", ...message });
  let lastId = 0;
  return Object.assign(server, {
    notify: (method, params) => send({ method, params }),
    respond: (id, result) => send({ id, result }),
    /** The promise has the request's `id`, to cancel it by. */
    request(method, params) {
      const id = ++lastId;
      send({ id, method, params });
      const response = server.message((message) => message.id === id && !message.method);
      // A cancelled request gets no response, and nobody waits for one.
      response.catch(() => {});
      return Object.assign(response, { id });
    },
    async initialize({ name = "test-client", protocolVersion = "2025-11-25", capabilities = {} } = {}) {
      const clientInfo = { name, version: "1.0.0" };
      const response = await server.request("initialize", { protocolVersion, capabilities, clientInfo });
      server.notify("notifications/initialized");
      return response;
    },
  });
}

/** Runs `mcp-inspector --cli` on the server, as `box.run` does: `inspectMcp(box, ["--method", "tools/list"])`. */
function inspectMcp(box, args, { command = CLI, ...options } = {}) {
  return box.run(
    [newNode, path.join(hostsDir, "node_modules/.bin/mcp-inspector"), "--cli", ...command, ...args],
    options,
  );
}

module.exports = { connectMcp, inspectMcp, rawMcp, resultText };
