// The system's Chromium or Firefox, through Playwright.

const { findChromium, findFirefox, requireHost } = require("../../scripts/programs.js");
const { shellQuote } = require("./sandbox.js");
const { until } = require("./wait.js");

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let launch = (env) =>
  requireHost("playwright-core").chromium.launch({ executablePath: findChromium(), args: QUIET, env });

/** Makes every test of this process open Firefox, through WebDriver BiDi, with this Playwright. */
function useFirefox({ firefox }) {
  launch = (env) => firefox.launch({ channel: "moz-firefox", executablePath: findFirefox(), env });
}

/** A headless Playwright `Browser`. Each `browser.newPage({ viewport, colorScheme })` has cookies of its own. */
async function openBrowser(box) {
  const browser = await launch(box.env);
  box.defer(() => browser.close());
  return browser;
}

/** A Playwright `Page` at `url`, in a browser of its own. The options are those of `browser.newContext`. */
async function openPage(box, url, options) {
  const context = await (await openBrowser(box)).newContext(options);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** What axe-core finds wrong with a page: `[{ id, help, targets }]`. It runs in spite of a content security policy. */
async function accessibilityViolations(page) {
  await page.evaluate(requireHost("axe-core").source);
  const { violations } = await page.evaluate("axe.run()");
  return violations.map(({ id, help, nodes }) => ({ id, help, targets: nodes.flatMap((node) => node.target) }));
}

/**
 * A $BROWSER that only notes each link, for the test to open. Give `env` to the product; `links()` lists those so far,
 * and `link(n)` waits for one, counting from 0.
 */
function catchLinks(box) {
  const file = box.write("~/links", "");
  const links = () => box.read(file).split("\n").slice(0, -1);
  return {
    env: { BROWSER: box.script("note-link", `printf '%s\\n' "$1" >> ${shellQuote(file)}`) },
    links,
    link: (index = 0) => until("a link to be opened", () => links()[index]),
  };
}

module.exports = { accessibilityViolations, catchLinks, openBrowser, openPage, useFirefox };
