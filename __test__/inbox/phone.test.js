// The web inbox on a phone, through a real Caddy with TLS.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const h = require("../harness");
const {
  CONFIG,
  PHONE,
  askIntoInbox,
  enterInbox,
  hasTitle,
  pairingLink,
  startWebInbox,
} = require("../harness/inbox.js");
const { button, hasValue, heading, openTab, pick, saved } = require("../harness/page.js");
const { freePort, request, startCaddy } = require("../harness/servers.js");
const { CLI, sandbox, test } = h;

const QUESTION = "Rotate the keys?";
const CALL = { questions: [{ question: QUESTION, type: "confirm" }, { question: "Why?" }] };
const said = (text) => `[Q1] ${QUESTION}\n [1] Yes\n[Q2] Why?\n [Text] ${text}`;
const NOT_PAIRED = "This browser needs a new link";

const why = (page) => page.getByRole("group", { name: "Why?" }).getByRole("textbox").first();
const openRound = (page) => page.getByRole("link", { name: QUESTION }).tap();

/** An inbox behind Caddy, in which a round waits. */
async function setUp(t) {
  const box = sandbox(t);
  const webPort = await freePort();
  const [caddy, browser] = await Promise.all([startCaddy(box, webPort), h.openBrowser(box)]);
  box.write(CONFIG, { webPort, publicOrigin: caddy.origin });
  const inbox = await startWebInbox(box);
  const { result } = await askIntoInbox(box, CALL);
  const [id] = fs.readdirSync(box.path(`${h.STATE}/rounds`));
  const visit = async (url) => openTab(box, await browser.newContext(PHONE), url, { isHurried: true });
  const pair = async (...name) => enterInbox(box, await pairingLink(box, ...name), { browser, ...PHONE });
  return { box, caddy, inbox, result, id, visit, pair };
}

/** Every request that would show or change something for a browser that is in. */
const everyRequest = (id) => [
  ...["", "list", "history", "history/found", "nothing"].map((path) => [path]),
  ...["", "view?tab=1&after=0", "prose", "image/a.png"].map((path) => [`round/${id}/${path}`]),
  [`round/${id}/edit`, { tab: 1, after: 0, edits: [[1, { do: "cancel" }]] }],
  [`round/${id}/image?tab=1&seq=1&after=0`, {}],
  ["do", { do: "cancel", id }],
  ["round/1a2c5e00000-0000-00000000/"],
];

/** Checks that with these headers every address gives one and the same refusal. */
async function assertShutOut(origin, id, headers) {
  const texts = new Set();
  for (const [path, body] of everyRequest(id)) {
    const { status, text } = await request(`${origin}/inbox/${path}`, {
      method: body ? "POST" : "GET",
      headers: { origin, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
    assert.equal(status, 403, `${path} with ${JSON.stringify(headers)}`);
    texts.add(text);
  }
  assert.equal(texts.size, 1);
  assert.doesNotMatch([...texts][0], /Rotate|project|\d waiting/);
}

const enter = (origin, code) =>
  request(`${origin}/inbox/enter`, {
    method: "POST",
    headers: { origin, "content-type": "application/json" },
    body: JSON.stringify({ code }),
  });

async function cookieOf(page) {
  const [{ name, value }] = await page.context().cookies();
  return `${name}=${value}`;
}

test("a paired phone answers by touch, from a notice's link, and only a hash of its cookie is stored", async (t) => {
  const { box, caddy, inbox, result, id, pair } = await setUp(t);
  const page = await pair();
  assert.equal(page.url(), `${caddy.origin}/inbox/`);
  await inbox.terminal.waitFor('Paired a device as "iphone"');
  assert.match((await box.run([...CLI, "pair", "--list"])).stdout, /^iphone {2}paired \d{4}-/);
  const [{ value, httpOnly, secure, sameSite }] = await page.context().cookies();
  assert.deepEqual([httpOnly, secure, sameSite], [true, true, "Lax"]);
  for (const file of h.stateFiles(box)) {
    assert.ok(!`${file} ${box.read(file)}`.includes(value), file);
    assert.equal(fs.statSync(file).mode & 0o077, 0, file);
  }
  await hasTitle(page, "(1) Inbox");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await page.goto(`data:text/html,<a href="${caddy.origin}/inbox/round/${id}/">the notice</a>`);
  await page.getByRole("link").tap();
  await pick(page, "Yes").tap();
  await why(page).fill("they leaked");
  await button(page, "Send").tap();
  assert.equal(await result(), said("they leaked"));
  await heading(page, "No question is waiting.");
});

test("without pairing nothing is seen, wherever the request claims to come from", async (t) => {
  const { box, caddy, inbox, id, visit } = await setUp(t);
  for (const path of ["", "/inbox/history", `/inbox/round/${id}/`])
    await heading(await visit(caddy.origin + path), NOT_PAIRED);
  const claims = {
    "x-forwarded-for": "127.0.0.1",
    "x-forwarded-host": new URL(inbox.origin).host,
    "x-real-ip": "127.0.0.1",
    forwarded: "for=127.0.0.1;host=localhost",
    "tailscale-user-login": "tester@example.com",
  };
  for (const origin of [caddy.origin, inbox.origin]) {
    for (const headers of [{}, claims, { cookie: "ask-user-more-device-1=" }]) await assertShutOut(origin, id, headers);
  }

  // The link for this machine is no way in from outside, and neither is the cookie that it gives.
  const code = new URL(inbox.link).hash.slice(1);
  assert.equal((await enter(caddy.origin, code)).status, 403);
  const [cookie] = (await enter(inbox.origin, code)).headers["set-cookie"][0].split(";");
  assert.match((await request(`${inbox.origin}/inbox/`, { headers: { cookie } })).text, /Rotate/);
  await assertShutOut(caddy.origin, id, { cookie });
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "1\n");
});

test("a wrong, used or expired code lets nobody in, and guessing is stopped", async (t) => {
  const { box, caddy, visit } = await setUp(t);
  const used = await pairingLink(box);
  await hasTitle(await visit(used), "(1) Inbox");
  const expired = await pairingLink(box);
  const [file] = h.stateFiles(box).filter((file) => file.includes("/pairing/"));
  const { version, data } = JSON.parse(box.read(file));
  box.write(file, { version, data: { ...data, madeAt: data.madeAt - 300 } });
  for (const link of [`${caddy.origin}/inbox/#${"A".repeat(32)}`, used, expired]) {
    const page = await visit(link);
    await page.getByText("This link does not work.").waitFor();
    assert.deepEqual(await page.context().cookies(), []);
  }

  const good = await pairingLink(box);
  const guesses = await Promise.all(Array.from({ length: 30 }, (_, guess) => enter(caddy.origin, `${guess}`)));
  const count = (status) => guesses.filter((guess) => guess.status === status).length;
  assert.ok(count(403) <= 10 && count(403) + count(429) === 30, `${count(403)} guesses were looked at`);
  assert.equal((await enter(caddy.origin, new URL(good).hash.slice(1))).status, 429);
});

test("even a paired device's cookie is refused with a forged Host or Origin, or through Tailscale Funnel", async (t) => {
  const { box, caddy, inbox, id, pair } = await setUp(t);
  const cookie = await cookieOf(await pair());
  const { host, hostname } = new URL(caddy.origin);
  assert.match((await request(`${caddy.origin}/inbox/`, { headers: { cookie } })).text, /Rotate/);
  for (const origin of ["https://evil.example", `http://${host}`, `https://${hostname}`, inbox.origin, "null"]) {
    await assertShutOut(caddy.origin, id, { cookie, origin });
  }
  for (const forged of ["evil.example", hostname, `a.${host}`]) {
    await assertShutOut(inbox.origin, id, { cookie, host: forged, origin: caddy.origin, "x-forwarded-host": host });
  }
  const funnel = { "tailscale-funnel-request": "?1" };
  await assertShutOut(caddy.origin, id, { cookie, ...funnel });
  const context = await (await h.openBrowser(box)).newContext({ ...PHONE, extraHTTPHeaders: funnel });
  await (await openTab(box, context, await pairingLink(box))).getByText("This server answers only").waitFor();

  await box.run([...CLI, "config", "publicOrigin", "default"]);
  await assertShutOut(caddy.origin, id, { cookie });
  assert.equal((await box.run([...CLI, "answer", "--count"])).stdout, "1\n");
});

test("removing publicOrigin ends a request that is already waiting", async (t) => {
  const { box, caddy, pair } = await setUp(t);
  const headers = { cookie: await cookieOf(await pair()) };
  const list = (seen) => request(`${caddy.origin}/inbox/list?seen=${seen}`, { headers });
  const { version } = JSON.parse((await list("")).text);
  const waiting = list(version);
  // This one is answered after the other has arrived.
  assert.equal((await list("")).status, 200);
  await box.run([...CLI, "config", "publicOrigin", "default"]);
  const { status, text } = await waiting;
  assert.equal(status, 403);
  assert.match(text, /^This server answers only/);
});

test("a revoked device is out at once, in every tab that it has open, and the others stay in", async (t) => {
  const { box, caddy, id, pair } = await setUp(t);
  const [list, kept] = [await pair("My Phone"), await pair()];
  const cookie = await cookieOf(list);
  const round = await openTab(box, list.context(), `${caddy.origin}/inbox/round/${id}/`);
  await why(round).fill("half");
  await saved(round, "half");
  assert.equal((await box.run([...CLI, "pair", "--revoke", "tablet"])).code, 2);
  assert.equal((await box.run([...CLI, "pair", "--revoke", "my phone"])).code, 0);
  for (const page of [list, round]) await heading(page, NOT_PAIRED);
  await assertShutOut(caddy.origin, id, { cookie });
  await openRound(kept);
  await hasValue(why(kept), "half");
});

test("after a restart a paired phone carries on in mid-sentence, and nobody else has got in", async (t) => {
  const { box, caddy, inbox, result, id, visit, pair } = await setUp(t);
  const used = await pairingLink(box, "revoked");
  const revoked = await visit(used);
  await hasTitle(revoked, "(1) Inbox");
  const page = await pair();
  await openRound(page);
  await pick(page, "Yes").tap();
  await why(page).fill("before");
  await h.draftSaved(box, "before");
  await inbox.terminal.keys("C-c");
  await inbox.terminal.exitCode();
  await page.locator("#lost").waitFor();
  await why(page).pressSequentially(", during");
  await box.run([...CLI, "pair", "--revoke", "revoked"]);

  await startWebInbox(box);
  await page.locator("#lost").waitFor({ state: "hidden" });
  await heading(revoked, NOT_PAIRED);
  await assertShutOut(caddy.origin, id, {});
  await (await visit(used)).getByText("This link does not work.").waitFor();
  await why(page).pressSequentially(" and after");
  await button(page, "Send").tap();
  assert.equal(await result(), said("before, during and after"));
});

test("a cut connection loses no text, nor does a tab that the phone discards while it is cut", async (t) => {
  const { caddy, result, pair } = await setUp(t);
  const page = await pair();
  await openRound(page);
  await pick(page, "Yes").tap();
  await why(page).fill("one");
  await saved(page, "one");
  await caddy.stop();
  await why(page).pressSequentially(" two");
  await page.locator("#lost").waitFor();
  await caddy.start();
  await saved(page, "one two");

  await caddy.stop();
  await why(page).pressSequentially(" three");
  await page.locator("#lost").waitFor();
  const address = page.url();
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("about:blank");
  await caddy.start();
  await page.goto(address);
  await hasValue(why(page), "one two three");
  await button(page, "Send").tap();
  assert.equal(await result(), said("one two three"));
});

test("a phone that wakes after the round was answered elsewhere still shows what was typed on it", async (t) => {
  const { box, caddy, result, id, pair } = await setUp(t);
  const page = await pair();
  await openRound(page);
  await why(page).waitFor();
  await caddy.stop();
  await why(page).fill("typed in the tunnel");
  const terminal = await h.openTerminal(box, [...CLI, "answer", id]);
  await (await h.formShown(terminal, QUESTION)).keys("Enter");
  await terminal.waitFor("Type your answer");
  await terminal.keys("desk", "C-s");
  assert.equal(await result(), said("desk"));
  await caddy.start();
  await heading(page, "Answered elsewhere");
  assert.match(await page.locator("#late textarea").inputValue(), /typed in the tunnel/);
});
