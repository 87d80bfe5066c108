// Remote options on the page, against an API on loopback.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { accessibilityViolations, sandbox, serveHttp, test, until } = require("../harness");
const { SECRETS, startOptionsApi } = require("../harness/options-api.js");
const { askInPage, button, hasFocus, heading, question, saved, send } = require("../harness/page.js");

const SECRET = new RegExp(Object.values(SECRETS).join("|"));
const pick = (page, name) => page.getByLabel(name, { exact: true });
const agree = (within) => button(within, "Yes, load them").click();

test("consent, pages and search lead to a child's label and value", async (t) => {
  const api = await startOptionsApi(t);
  const { url, ...fields } = api.source(undefined, { extraFields: ["owner"] });
  const dataSource = { type: "api", endpoint: "/api/projects", ...fields };
  const round = await askInPage(t, {
    dataSourceBaseUrl: api.origin,
    questions: [{ question: "Which project?", inputType: "treeSelect", dataSource }],
  });
  const { page } = round;
  const requested = [];
  page.on("request", (request) => requested.push(new URL(request.url()).origin));
  await hasFocus(button(page, "No"));
  const consent = await page.locator(".consent").innerText();
  for (const fact of [`GET ${url}?page=1&limit=2`, "Authorization", "session", "what you type is sent"]) {
    assert.ok(consent.includes(fact), `${fact} in ${consent}`);
  }
  assert.deepEqual(await accessibilityViolations(page), []);
  assert.deepEqual(api.requests, []);

  await agree(page);
  await page.getByText("2 of 5").waitFor();
  await page.getByText("owner: data").waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);
  await pick(page, "Export").focus();
  await page.getByText("4 of 5").waitFor();
  await page.getByLabel("Search").fill("报表");
  await page.getByText("1 of 1", { exact: true }).waitFor();
  await page.keyboard.press("Enter");
  await saved(page, "数据报表");
  await send(round);

  const [{ label, value }] = (await round.outcome()).answers[0].selected;
  assert.deepEqual([label, value], ["Analytics > 数据报表", "project-2-report"]);
  assert.deepEqual(
    api.requests.slice(0, 3).map(({ params }) => [params.q, params.page]),
    [
      [undefined, "1"],
      [undefined, "2"],
      ["报表", "1"],
    ],
  );
  const { authorization, cookie } = api.requests[0].headers;
  assert.deepEqual([authorization, cookie], [`Bearer ${SECRETS.header}`, `session=${SECRETS.cookie}`]);
  assert.ok(!requested.includes(api.origin));
});

test("consent holds in a new tab, and a search that fails shows no count", async (t) => {
  const box = sandbox(t);
  const url = await serveHttp(box, (request, response) =>
    request.url.includes("q=") ? response.writeHead(500).end() : response.end('["Ant", "Bee"]'),
  );
  const { page } = await askInPage(t, [{ question: "Which?", source: { url, searchParam: "q" } }], { box });
  await agree(page);
  await pick(page, "Bee").waitFor();
  await page.reload();
  await pick(page, "Bee").waitFor();
  await page.getByLabel("Search").fill("zebra");
  await button(page, "Retry").waitFor();
  assert.match(await page.locator("#q0-status").textContent(), /^The server answered 500/);
});

test("refusing sends nothing and leaves the own answer", async (t) => {
  const api = await startOptionsApi(t);
  const source = api.source(undefined, { method: "POST", params: { team: "a" } });
  const round = await askInPage(t, [{ question: "Which?", source }]);
  const { page } = round;
  await page.getByText('{"team":"a","page":1,"limit":2}').waitFor();
  await page.keyboard.press("Enter");
  await hasFocus(page.getByLabel("Your own answer"));
  await page.keyboard.type("mine");
  assert.deepEqual([await send(round), api.requests], [["mine"], []]);
});

test("a listed origin loads unasked; picks survive searches, and a later page's default is filled in", async (t) => {
  const api = await startOptionsApi(t);
  const box = sandbox(t);
  box.write("~/.config/ask-user-more/config.json", { remoteOrigins: [api.origin] });
  const source = api.source(undefined, { method: "POST" });
  const round = await askInPage(t, [{ question: "Which?", multiSelect: true, source, default: "project-3" }], { box });
  const { page } = round;
  await button(page, "Show more").click();
  await page.getByRole("checkbox", { name: "Billing", checked: true }).waitFor();
  await pick(page, "Cart").check();
  await page.getByLabel("Search").fill("deploy");
  await pick(page, "Platform > Deploys").check();
  await page.getByLabel("Search").clear();
  await page.getByRole("checkbox", { name: "Cart", checked: true }).waitFor();
  assert.deepEqual(await send(round), ["project-1-cart | project-3 | project-5-deploy"]);
  assert.equal(api.requests[0].body, '{"page":1,"limit":2}');
});

test("a slow search blocks no key, and is aborted by a newer one and by the end of the round", async (t) => {
  const api = await startOptionsApi(t);
  api.intercept(({ params }, _, proceed) => params.q?.startsWith("slow") || proceed());
  const round = await askInPage(t, [{ question: "Which?", source: api.source() }]);
  const { page } = round;
  const search = async (text) => {
    await page.getByLabel("Search").fill(text);
    return until(`a search for ${text}`, () => api.requests.find(({ params }) => params.q === text));
  };
  await agree(page);
  const slow = await search("slow");
  await page.getByText("Loading…").waitFor();
  await search("mobile");
  await pick(page, "Mobile").check();
  await until("the slow search to be aborted", () => slow.closed);
  await search("slower");
  await page.getByLabel("Search").press("Escape");
  assert.deepEqual(await send(round), ["project-4"]);
  assert.equal((await round.agent.exited()).code, 0);
});

test("each failure stays on its field and loses nothing, and no secret is shown or kept", async (t) => {
  const [api, elsewhere] = [await startOptionsApi(t), await startOptionsApi(t)];
  const cases = [
    [api.source("/hang"), "did not answer within 15 seconds"],
    [api.source("/error"), "500 (Internal Server Error)"],
    [api.source("/busy"), "429 (Too Many Requests)"],
    [api.source("/invalid"), "not valid JSON"],
    [api.source("/empty"), "returned no options"],
    [api.source("/unmapped"), 'in "id" (idField)'],
    [api.source(undefined, { resultPath: "data" }), 'no list at "data" (resultPath)'],
    [api.source("/oversized"), "larger than 8 MiB"],
    [api.source("/redirect", { params: { to: `${elsewhere.origin}/api/projects` } }), "redirected to another origin"],
    [api.source("/redirect", { params: { to: "/api/projects" } }), "5 of 5"],
    [api.source("/repeats"), "the same options again"],
    [api.source("/echo-id"), "repeats the value of a header or cookie"],
    [api.source("/echo", { extraFields: ["owner"] }), "For •••"],
  ];
  const round = await askInPage(
    t,
    cases.map(([source], n) => ({ question: `Case ${n}?`, source })),
  );
  const { page, box } = round;
  const bodies = [];
  await page.route("**/*", async (route) => {
    const response = await route.fetch({ timeout: 0 }).catch(() => undefined);
    bodies.push(await response?.text());
    await (response ? route.fulfill({ response }) : route.abort());
  });
  await page.reload();
  const field = (n) => question(page, `Case ${n}?`);
  for (const n of cases.keys()) {
    await field(n).getByLabel("Your own answer").fill(`own ${n}`);
    await agree(field(n));
    await field(n).getByLabel("Search").waitFor();
  }
  await button(field(10), "Show more").click();
  for (const [n, [, message]] of cases.entries()) await field(n).getByText(message).first().waitFor();
  await pick(field(10), "Cart").waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);
  await page.getByLabel(/^For •••/).check();

  const answers = await send(round);
  assert.deepEqual(
    answers.slice(0, -1),
    cases.slice(0, -1).map((_, n) => `own ${n}`),
  );
  assert.deepEqual(elsewhere.requests, []);
  await heading(page, "Sent");
  const { stdout, stderr } = await round.agent.exited();
  const state = box.path("~/.local/state");
  const files = fs
    .readdirSync(state, { recursive: true })
    .map((name) => `${state}/${name}`)
    .filter((file) => fs.statSync(file).isFile());
  assert.ok(files.length > 0 && bodies.length > 0);
  for (const text of [stdout, stderr, bodies.join(), ...files.map((file) => box.read(file))])
    assert.doesNotMatch(text, SECRET);
});

test("a retry repeats the request that failed", async (t) => {
  const api = await startOptionsApi(t);
  api.intercept((_, response, proceed) => (api.requests.length === 2 ? response.destroy() : proceed()));
  const round = await askInPage(t, [{ question: "Which?", source: api.source() }]);
  const { page } = round;
  await agree(page);
  await pick(page, "Cart").check();
  await button(page, "Show more").click();
  await page.getByText("could not be reached").waitFor();
  await button(page, "Retry").click();
  await page.getByText("4 of 5").waitFor();
  assert.deepEqual(
    api.requests.map(({ params }) => params.page),
    ["1", "2", "2"],
  );
  assert.deepEqual(await send(round), ["project-1-cart"]);
});
