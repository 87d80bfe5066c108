// A web inbox, the agents that ask into it, and the browsers that look at it.

const { CLI, catchLinks, openBrowser, openTerminal, until } = require("./index.js");
const { openTab } = require("./page.js");

const CONFIG = "~/.config/ask-user-more/config.json";

/** The options of `browser.newContext` for a phone that trusts the test's certificate. */
const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
  ignoreHTTPSErrors: true,
  userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1",
};

const LINK = /https?:\S+#[\w-]{32}/;

/** Runs `answer --web --watch`. `links` are those that it has opened in a browser. */
async function startWebInbox(box) {
  const links = catchLinks(box);
  const terminal = await openTerminal(box, [...CLI, "answer", "--web", "--watch"], { cols: 120, env: links.env });
  const [link] = LINK.exec(await terminal.waitFor(LINK));
  await links.link();
  return { terminal, links, link, origin: new URL(link).origin };
}

/** Opens a link that lets a browser in, and resolves with the tab once it shows the list. */
async function enterInbox(box, link, { browser, ...looks } = {}) {
  const context = await (browser ?? (await openBrowser(box))).newContext(looks);
  const page = await openTab(box, context, link, { isHurried: true });
  await page.getByRole("link", { name: "History" }).waitFor();
  return page;
}

/** Runs `pair`, and resolves with its link. */
async function pairingLink(box, ...words) {
  const terminal = await openTerminal(box, [...CLI, "pair", ...words], { cols: 120, rows: 40 });
  return LINK.exec(await terminal.waitFor(LINK))[0];
}

let calls = 0;

/** Asks from the command line, and waits until the round is in the inbox. `result()` is the text that the agent gets. */
async function askIntoInbox(box, call, options) {
  const agent = box.spawn([...CLI, "ask", box.write(`~/call-${++calls}.json`, call)], options);
  await agent.waitFor("stderr", "waits in the inbox");
  return { agent, result: async () => (await agent.exited()).stdout.trimEnd() };
}

const hasTitle = (page, title) => until(`the title ${title}`, async () => (await page.title().catch(String)) === title);

module.exports = { CONFIG, PHONE, askIntoInbox, enterInbox, hasTitle, pairingLink, startWebInbox };
