// An API of options on loopback: five projects with children, searched and paged, and a path for each way to fail.

const { once } = require("node:events");
const http = require("node:http");

const project = (number, name, owner, children) => ({
  id: `project-${number}`,
  name,
  owner,
  children: Object.entries(children).map(([id, name]) => ({ id: `project-${number}-${id}`, name })),
});

const PROJECTS = [
  project(1, "Storefront", "web", { cart: "Cart" }),
  project(2, "Analytics", "data", { report: "数据报表", export: "Export" }),
  project(3, "Billing", "finance", { invoice: "Invoices" }),
  project(4, "Mobile", "apps", { push: "Push" }),
  project(5, "Platform", "ops", { deploy: "Deploys" }),
];

/** Sent by `source()`, and never to be shown. */
const SECRETS = { header: "header-secret-7f3a91", cookie: "cookie-secret-c04e55" };

function json(response, body, status = 200) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function projects({ params }, response) {
  const query = String(params.q ?? "").toLowerCase();
  const matches = ({ name, children = [] }) => name.toLowerCase().includes(query) || children.some(matches);
  const rows = PROJECTS.filter(matches);
  const [page, limit] = [Number(params.page ?? 1), Number(params.limit ?? 20)];
  json(response, { payload: { rows: rows.slice((page - 1) * limit, page * limit), total: rows.length } });
}

const ROUTES = {
  "/api/projects": projects,
  "/error": ({ headers }, response) => json(response, { error: `refused ${JSON.stringify(headers)}` }, 500),
  "/busy": (_, response) => response.writeHead(429, { "retry-after": "30" }).end(),
  "/hang": () => {},
  "/invalid": ({ headers }, response) => response.end(`<html>${headers.authorization}</html>`),
  "/empty": (_, response) => json(response, { payload: { rows: [] } }),
  "/unmapped": (_, response) => json(response, { payload: { rows: [{ key: 1, title: "One" }] } }),
  "/repeats": (_, response) => json(response, { payload: { rows: PROJECTS.slice(0, 2) } }),
  "/oversized": (_, response) => json(response, { padding: "x".repeat(9 * 1024 * 1024) }),
  "/echo": ({ headers }, response) =>
    json(response, { payload: { rows: [{ id: 1, name: `For ${headers.authorization}`, owner: headers.cookie }] } }),
  "/echo-id": ({ headers }, response) => json(response, { payload: { rows: [{ id: headers.cookie, name: "One" }] } }),
  "/redirect": ({ params }, response) => response.writeHead(302, { location: params.to }).end(),
};

/**
 * Starts the API until the test `t` ends.
 *
 * `requests` lists what it has received. `intercept(handler)` puts `handler(request, response, proceed)` in front of the
 * paths, to fail or hold a request. `source(path, fields)` is a question's `source` for it, two rows to a page.
 */
async function startOptionsApi(t) {
  const requests = [];
  let interceptor = (_request, _response, proceed) => proceed();
  const server = http.createServer(async (incoming, response) => {
    const body = Buffer.concat(await incoming.toArray()).toString();
    const { pathname: path, searchParams } = new URL(incoming.url, "http://127.0.0.1");
    const params = { ...Object.fromEntries(searchParams), ...JSON.parse(body || "{}") };
    const request = { method: incoming.method, path, params, headers: incoming.headers, body, closed: false };
    response.on("close", () => Object.assign(request, { closed: true }));
    requests.push(request);
    interceptor(request, response, () => (ROUTES[path] ?? (() => json(response, {}, 404)))(request, response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    requests,
    intercept(handler) {
      interceptor = handler;
    },
    source: (path = "/api/projects", fields = {}) => ({
      url: origin + path,
      headers: { Authorization: `Bearer ${SECRETS.header}` },
      cookies: { session: SECRETS.cookie },
      searchParam: "q",
      pageParam: "page",
      pageSizeParam: "limit",
      pageSize: 2,
      resultPath: "payload.rows",
      totalPath: "payload.total",
      labelField: "name",
      ...fields,
    }),
  };
}

module.exports = { SECRETS, startOptionsApi };
