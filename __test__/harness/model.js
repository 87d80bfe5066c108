// A scripted model on loopback. A host's driver starts one; a test queues its replies and reads what it received.

const { once } = require("node:events");
const http = require("node:http");
const { json } = require("node:stream/consumers");
const { until } = require("./wait.js");

/** What the model says when nothing is queued, so also how a turn's end shows on the screen. */
const END_OF_SCRIPT = "The script has ended.";

let calls = 0;

/** A call to queue. `name` may leave out a host's prefix, such as `mcp__ask-user-more__`. */
const toolCall = (name, input) => ({ id: `call_${++calls}`, name, input });

/** A call to the `exec` tool of Codex's code mode. */
const codeCall = (code) => ({ ...toolCall("exec"), code });

class Model {
  /** The body of each request so far, without those that a host makes for itself. */
  requests = [];
  /** Added to the message when a wait fails. A driver points it at the host's screen. */
  describeHost = () => "";
  #queue = [];
  #replies = 0;
  #dialect;

  constructor(dialect) {
    this.#dialect = dialect;
  }

  /**
   * Queues replies, one for each request. Each is a text, a call, a list of parallel calls, `{ status }` for an HTTP
   * error, or a function of the request's body that gives one of those, now or later.
   */
  reply(...replies) {
    this.#queue.push(...replies);
  }

  /** Drops the replies that are still queued. */
  forget() {
    this.#queue.length = 0;
  }

  /** Queues one tool call, and returns it for `result`. */
  call(name, input) {
    const call = toolCall(name, input);
    this.reply(call);
    return call;
  }

  /** The tools that a request offers, by default the latest. */
  tools(body = this.requests.at(-1)) {
    return this.#dialect.tools(body);
  }

  /** The tool results in a request, by default the latest: `[{ id, text, images, isError }]`. Only Claude marks errors. */
  results(body = this.requests.at(-1)) {
    return this.#dialect.results(body);
  }

  /** Waits for the result of a call, and resolves with it as it first reached the model. */
  result(call, options) {
    const find = () => this.requests.flatMap((body) => this.results(body)).find(({ id }) => id === call.id);
    return until(async () => `the result of ${call.name}\n${await this.describeHost()}`, find, options);
  }

  /** Waits for a request, counting from 0, and resolves with its body. */
  request(index, options) {
    const what = async () => `request ${index} to the model\n${await this.describeHost()}`;
    return until(what, () => this.requests[index], options);
  }

  async #next(body) {
    if (!this.#dialect.scripted(body)) return "Untitled";
    this.requests.push(body);
    const next = this.#queue.shift() ?? END_OF_SCRIPT;
    return typeof next === "function" ? next(body) : next;
  }

  #asOffered(call, body) {
    if (typeof call === "string") return call;
    const offered = this.tools(body).find(({ name }) => name === call.name || name?.endsWith(`__${call.name}`));
    return offered ? { ...call, name: offered.name, namespace: offered.namespace } : call;
  }

  async serve(request, response) {
    if (request.url.split("?")[0] !== this.#dialect.path) return response.writeHead(404).end();
    // A host that is killed may leave half a request.
    const body = await json(request).catch(() => undefined);
    if (!body) return response.writeHead(400).end();
    const next = await this.#next(body);
    if (next.status) return response.writeHead(next.status).end();
    const reply = typeof next === "string" ? next : [next].flat().map((call) => this.#asOffered(call, body));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(this.#dialect.write(reply, `reply_${++this.#replies}`, body).join(""));
  }
}

/** Serves HTTP on a free loopback port until the test ends, and resolves with the origin. */
async function serveHttp(box, handler) {
  const server = http.createServer(handler).listen(0, "127.0.0.1");
  box.defer(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts a `Model` that speaks one of dialects.js at its `origin`. */
async function startModel(box, dialect) {
  const model = new Model(dialect);
  model.origin = await serveHttp(box, (request, response) => model.serve(request, response));
  return model;
}

module.exports = { END_OF_SCRIPT, codeCall, serveHttp, startModel, toolCall };
