// Who can reach the page's server, and what a call's text can do there.

const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { catchLinks, sandbox, test } = require("../harness");
const { startOptionsApi } = require("../harness/options-api.js");
const { DATABASE, askInPage, heading, openTab, saved, send, startRounds } = require("../harness/page.js");

const call = { questions: [DATABASE] };

/** Resolves with the response, or with the error's code as its status. Unlike `fetch`, it can send any Host. */
function request(url, { body, ...options } = {}) {
  return new Promise((resolve) => {
    const sent = http.request(url, { agent: false, ...options }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join("") });
    });
    sent.on("error", ({ code }) => resolve({ status: code })).end(body);
  });
}

/** Opens the link as a browser does, and returns a function that posts an edit as its page would. */
async function enter(url) {
  const { headers: given, text } = await request(url);
  const cookie = given["set-cookie"][0].split(";")[0];
  const { tab, view } = JSON.parse(/id="start">(.*?)<\/script>/.exec(text)[1]);
  const sight = { hidden: [], hidesCursor: false, fileScrolls: false, view: view.version, draft: view.draft };
  let seq = 0;
  return (edit, headers) =>
    request(`${url}edit`, {
      method: "POST",
      headers: { cookie, origin: new URL(url).origin, "content-type": "application/json", ...headers },
      body: JSON.stringify({ tab, after: 0, edits: [[++seq, { ...edit, sight }]] }),
    });
}

async function freePort() {
  const server = http.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("it listens on 127.0.0.1 alone, and the port closes with the round", async (t) => {
  // The second round keeps the process alive.
  const [{ url, outcome, agent }] = await startRounds(sandbox(t), [{ call }, { call }]);
  const port = Number(new URL(url).port).toString(16).toUpperCase().padStart(4, "0");
  const sockets = () => fs.readFileSync(`/proc/${agent.child.pid}/net/tcp`, "utf8");
  assert.equal(new URL(url).hostname, "127.0.0.1");
  if (process.platform === "linux") assert.match(sockets(), new RegExp(` 0100007F:${port} 00000000:0000 0A`));
  await (await enter(url))({ do: "send" });
  await outcome();
  assert.equal((await request(url)).status, "ECONNREFUSED");
});

test("a wrong, used or finished token is refused", async (t) => {
  const options = { port: await freePort() };
  const [{ url, outcome }, other] = await startRounds(sandbox(t), [
    { call, options },
    { call, options },
  ]);
  const token = new URL(url).pathname.replaceAll("/", "");
  assert.ok(Buffer.from(token, "base64url").length >= 16);
  const refused = async (response) => {
    const { status, text } = await response;
    assert.equal(status, 403);
    assert.doesNotMatch(text, /database/);
  };
  await refused(request(url.replace(token, "A".repeat(token.length))));
  await refused(request(new URL("/", url)));
  await refused(request(url, { method: "HEAD" }));

  const post = await enter(url);
  await refused(request(url));
  await refused(request(`${url}view?tab=1&after=0`));
  await refused(post({ do: "send" }, { cookie: "" }));
  await refused(post({ do: "send" }, { cookie: (await request(other.url)).headers["set-cookie"][0] }));

  await post({ do: "write", id: "reason", text: "mine", was: "" });
  await post({ do: "cancel" });
  assert.equal((await outcome()).note, "mine");
  await refused(post({ do: "send" }));
});

test("a foreign Host or Origin, an oversized body and a malformed edit are refused", async (t) => {
  const [{ url, outcome }] = await startRounds(sandbox(t), [{ call }]);
  const host = `example.test:${new URL(url).port}`;
  assert.equal((await request(url, { headers: { host } })).status, 403);
  const post = await enter(url);
  for (const headers of [{ host, origin: `http://${host}` }, { origin: "http://127.0.0.1:1" }, { origin: "null" }]) {
    assert.equal((await post({ do: "send" }, headers)).status, 403);
  }
  assert.equal((await post({ do: "cancel", text: "x".repeat(8 * 1024 * 1024) })).status, 413);
  assert.equal((await post({ do: "unknown" })).status, 422);
  for (const edit of [
    { do: "clear", question: 9 },
    { do: "click", id: "q0-o0" },
    { do: "click", id: "q9-o1" },
    { do: "write", id: "q0-r7-note", text: "x", was: "" },
    { do: "focus", id: "é", at: Number.MAX_SAFE_INTEGER },
  ])
    await post(edit);
  await post({ do: "send" });
  assert.equal((await outcome()).answers[0].state, "blank");
});

test("a second browser is not let in, and another local server never sees the cookie", async (t) => {
  const api = await startOptionsApi(t);
  const round = await askInPage(t, [DATABASE]);
  await heading(await openTab(round.box, await round.browser.newContext(), round.url), "This link does not work");
  await openTab(round.box, round.context, `${api.origin}/api/projects`);
  assert.equal(api.requests[0].headers.cookie, undefined);
  await send(round);
  await heading(round.page, "Sent");
  assert.deepEqual(await round.context.cookies(), []);
});

test("markup and script links in any text stay inert, and nothing is requested from elsewhere", async (t) => {
  const api = await startOptionsApi(t);
  const text = `"'></textarea></title>.</template></script><!--<img src=${api.origin}/a onerror=alert(1)><script>alert(2)</script>`;
  const markdown = `${text} [a](javascript:alert(3)) [b](data:text/html,x) ![c](${api.origin}/c.png) <javascript:alert(4)>`;
  const option = { label: text, description: markdown, preview: markdown };
  const round = await askInPage(t, {
    title: text,
    context: markdown,
    questions: [
      { header: text, question: markdown, description: markdown, placeholder: text, options: [option, "b"] },
      { question: "Tree?", options: [{ label: text }, { label: "c", parent: text }], default: text },
      { question: "Text?", default: text },
    ],
  });
  const { page } = round;
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const policy = (await page.reload()).headers()["content-security-policy"];
  assert.match(policy, /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), text);
  await page.getByRole("radio").first().check();
  await page.getByLabel("Anything else?").fill(text);
  assert.deepEqual(await send(round), [text, text, text]);
  await heading(page, "Sent");
  assert.equal(await page.locator("body img, body script, [onerror]").count(), 0);
  const links = await page.locator("a").evaluateAll((links) => links.map((link) => link.href));
  assert.deepEqual(new Set(links), new Set([`${api.origin}/c.png`]));
  assert.deepEqual([[...origins], api.requests], [[new URL(round.url).origin], []]);
});

test("rounds on one fixed port all work in one browser, from one process and from two", async (t) => {
  const box = sandbox(t);
  const port = await freePort();
  box.env.ASK_USER_MORE_WEB_PORT = String(port);
  const together = await startRounds(box, [{ call }, { call }]);
  const apart = await askInPage(t, call, { box });
  assert.deepEqual(
    together.map(({ url }) => Number(new URL(url).port)),
    [port, port],
  );
  for (const round of together) round.page = await openTab(box, apart.context, round.url);
  const rounds = [...together, apart];
  for (const [n, { page }] of rounds.entries()) await page.getByLabel("Your own answer").fill(`round ${n}`);
  for (const [n, round] of rounds.entries()) {
    await saved(round.page, `round ${n}`);
    await round.page.reload();
    assert.deepEqual(await send(round), [`round ${n}`]);
  }
});

test("the link is opened with $BROWSER, or else with the system's opener", async (t) => {
  const box = sandbox(t);
  const { env, link } = catchLinks(box);
  box.link("xdg-open", env.BROWSER);
  const launchers = [env, { BROWSER: "missing:false:note-link %s" }];
  if (process.platform === "linux") launchers.push({ DISPLAY: ":none" });
  for (const [n, launcher] of launchers.entries()) {
    const [{ url }] = await startRounds(box, [{ call, options: { open: true } }], launcher);
    assert.equal(await link(n), url);
  }
});
