// The real servers that stand between the inbox and a phone, on loopback: Caddy with TLS, and ntfy.

const { once } = require("node:events");
const net = require("node:net");
const { findServer } = require("../../scripts/programs.js");
const { until } = require("./wait.js");

/** Browsers take any name under `localhost` to loopback. To the product it is as foreign as any other. */
const PUBLIC_HOST = "desk.localhost";

function server(name) {
  const program = findServer(name);
  if (!program) throw new Error(`This test needs ${name}. Install it, or micromamba, with which npm test fetches it.`);
  return program;
}

/** A port below the range from which the system hands them out, so that nothing takes it before the test does. */
async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const probe = net.createServer().listen(port, "127.0.0.1");
    if (await once(probe, "listening").catch(() => undefined)) return once(probe.close(), "close").then(() => port);
  }
}

/** Caddy, passing `origin` on to this port. `stop()` cuts every connection, and `start()` brings it back. */
async function startCaddy(box, upstreamPort) {
  const origin = `https://${PUBLIC_HOST}:${await freePort()}`;
  const file = box.write(
    "~/Caddyfile",
    `{
      admin off
      skip_install_trust
      auto_https disable_redirects
      default_bind 127.0.0.1
      servers {
        protocols h1 h2
      }
    }
    ${origin} {
      tls internal
      reverse_proxy 127.0.0.1:${upstreamPort}
    }`,
  );
  let running;
  const start = async () => {
    running = box.spawn([server("caddy"), "run", "--config", file, "--adapter", "caddyfile"]);
    await until("Caddy to serve", () => request(origin).catch(() => undefined));
  };
  await start();
  return { origin, start, stop: () => running.kill() };
}

/** A request to loopback with exactly these headers, which `fetch` would not allow. Any certificate will do. */
async function request(address, { method = "GET", headers = {}, body } = {}) {
  const url = new URL(address);
  const target = { host: "127.0.0.1", port: url.port, path: url.pathname + url.search, servername: url.hostname };
  const options = { ...target, method, headers: { host: url.host, ...headers }, rejectUnauthorized: false };
  const client = require(url.protocol === "https:" ? "node:https" : "node:http");
  const [response] = await once(client.request({ ...options, agent: false }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, text: (await response.toArray()).join("") };
}

/** ntfy. `events(topic)` resolves with all that was published there. */
async function startNtfy(box) {
  const origin = `http://127.0.0.1:${await freePort()}`;
  box.spawn([server("ntfy"), "serve", "--config", box.write("~/ntfy.yml", ""), "--listen-http", new URL(origin).host]);
  await until("ntfy to serve", () => request(`${origin}/v1/health`).catch(() => undefined));
  async function events(topic) {
    const lines = await (await fetch(`${origin}/${topic}/json?poll=1`)).text();
    return lines.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  }
  return { origin, events };
}

module.exports = { freePort, request, startCaddy, startNtfy };
