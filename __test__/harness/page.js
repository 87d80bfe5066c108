// What the tests of the page share: a round asked through the library, and ways to find things as a person would.

const { setTimeout: sleep } = require("node:timers/promises");
const { GUARD_MS, ROOT, WAIT_MS, openBrowser, sandbox, until } = require("./index.js");

const SCRIPT = `
  const { runWeb } = require(${JSON.stringify(ROOT)});
  const say = (message) => console.log(JSON.stringify(message));
  const stop = new AbortController();
  process.on("SIGUSR2", () => {
    stop.abort();
    // An agent goes on after an abort.
    setInterval(() => {}, 1e6);
  });
  JSON.parse(require("node:fs").readFileSync(0, "utf8")).forEach(({ call, options }, round) =>
    runWeb(call, { open: false, ...options, signal: stop.signal, onUrl: (url) => say({ round, url }) }).then(
      (outcome) => say({ round, outcome }),
      (error) => say({ round, outcome: { error: error.name } }),
    ));`;

/** Calls `runWeb` once for each `{ call, options }`, all in one new process. */
function startRounds(box, rounds, env) {
  const agent = box.spawn([process.execPath, "-e", SCRIPT], { env });
  agent.child.stdin.end(JSON.stringify(rounds));
  const started = rounds.map(async (_, round) => {
    const said = async (key) => (await agent.message((message) => message.round === round && message[key]))[key];
    return { agent, url: await said("url"), outcome: () => said("outcome"), abort: () => agent.child.kill("SIGUSR2") };
  });
  return Promise.all(started);
}

/** Opens `url` in a new tab of `context`. A script error or a breach of the content security policy fails the test. */
async function openTab(box, context, url, { isHurried = false } = {}) {
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(WAIT_MS);
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  box.defer(() => {
    if (errors.length) throw new Error(`The page reported: ${errors.join("\n")}`);
  });
  await page.goto(url);
  // A page takes the keys of its first moments for typing that was meant for another window.
  if (!isHurried) await sleep(GUARD_MS);
  return page;
}

/** A round of `questions` (or a whole call), open in Chromium. */
async function askInPage(t, questions, { box = sandbox(t), options, ...looks } = {}) {
  const call = Array.isArray(questions) ? { questions } : questions;
  const [[round], browser] = await Promise.all([startRounds(box, [{ call, options }]), openBrowser(box)]);
  const context = await browser.newContext(looks);
  return { box, browser, context, ...round, page: await openTab(box, context, round.url) };
}

const question = (page, name) => page.getByRole("group", { name });
const button = (within, name) => within.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const hasValue = (field, text) => until(`the text ${text}`, async () => (await field.inputValue()) === text);
const pick = (page, name) => page.getByLabel(name, { exact: true });
const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

/** Waits until the top of an element can be seen: in the window, and neither scrolled away nor under the bar. */
const inView = (locator) =>
  until(`${locator} to be in view`, () =>
    locator.evaluate((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return element.contains(
        document.elementFromPoint(left + Math.min(width / 2, 20), top + Math.min(height / 2, 20)),
      );
    }),
  );

/** Waits until the server's draft, as the agent would get it, holds `text`. */
const saved = (page, text) => page.locator("#review", { hasText: text }).waitFor({ state: "attached" });

/** Stops the page's clock, so that a slow machine passes neither for a slow typist nor for a lost server. */
async function stopClock(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
}

/** Keeps the page's edits from the server until the function that this resolves with is called. */
async function holdEdits(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/edit", (route) => released.then(() => route.continue()));
  return release;
}

/** Types each text, and presses each key that is in angle brackets. `<Pause>` outlasts the guards against hasty keys. */
async function type(page, text) {
  for (const [n, piece] of text.split(/<(.+?)>/).entries()) {
    if (n % 2 && piece === "Pause") await sleep(GUARD_MS);
    else await page.keyboard[n % 2 ? "press" : "type"](piece);
  }
}

/** Presses Enter and then as many more, in Chromium. They carry one time, so a busy machine cannot part them. */
async function bounceEnter(devtools, bounces) {
  const enter = { type: "keyDown", key: "Enter", text: "\r", windowsVirtualKeyCode: 13, timestamp: Date.now() / 1000 };
  for (let count = 0; count <= bounces; count++) await devtools.send("Input.dispatchKeyEvent", enter);
}

/** Presses Send, and resolves with each answer's values and text. */
async function send({ page, outcome }) {
  await button(page, "Send").click();
  return said(await outcome());
}

async function askForExplanation(page) {
  await button(page, "Ask for an explanation").click();
  await button(page, "Ask the agent").click();
}

const said = ({ answers }) =>
  answers.map(({ selected, text }) => [...selected.map(({ value }) => value), ...(text ? [text] : [])].join(" | "));

/** One pixel. */
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

const LAPTOP = { viewport: { width: 1366, height: 680 } };

/** A diff of 120 lines, each of about 110 columns. */
const longDiff = (name) =>
  `@@ -1,80 +1,80 @@\n${Array.from({ length: 120 }, (_, n) => `${" -+"[n % 3]}${name}(${n}, ${"argument, ".repeat(10)});`).join("\n")}`;

const DATABASE = {
  question: "Which database?",
  options: ["Postgres", { label: "SQLite", recommended: true }, "DuckDB"],
};

/** Every kind of question. */
const EVERYTHING = {
  title: "Plan the v1 backend",
  context:
    "I have read `src/store/` and the **load test**. Two things are open, see https://example.com/notes.\n\n" +
    "| Store | Writes/s | Needs a server |\n|---|--:|---|\n| SQLite | 9,000 | no |\n| Postgres | 14,000 | yes |",
  questions: [
    {
      id: "db",
      header: "Database",
      question: "Which database should **v1** use?",
      description: "It is hard to change once there is data.",
      options: [
        {
          label: "SQLite",
          description: "One file, and `better-sqlite3` is already installed",
          recommended: true,
          preview: '```ts\n// No server to run\nconst db = new Database("app.db", { timeout: 5000 });\n```',
        },
        {
          label: "Postgres",
          description: "Scales further",
          preview: "@@ -1,2 +1,2 @@\n db:\n-  file: app.db\n+  host: db",
        },
      ],
    },
    { question: "How many replicas?", type: "number", min: 1, max: 9, when: { id: "db", is: ["Postgres"] } },
    {
      header: "Scope",
      question: "What is in scope?",
      multiSelect: true,
      max: 3,
      options: ["Auth", "Billing", "Search"],
    },
    { question: "Which region?", options: Array.from({ length: 30 }, (_, n) => `Region ${n + 1}`) },
    {
      question: "Which team owns it?",
      options: ["Product", { label: "Web", parent: "Product" }, { label: "Mobile", parent: "Product" }, "Platform"],
    },
    { question: "Service name?", default: "potato", required: true },
    { question: "Deadline?", type: "date", dateFormat: "dd/MM/yyyy" },
    { question: "Anything to avoid?", type: "textarea", placeholder: "Libraries, patterns, words" },
    { question: "Deploy when done?", type: "confirm" },
  ],
};

module.exports = {
  DATABASE,
  EVERYTHING,
  LAPTOP,
  PNG,
  askForExplanation,
  askInPage,
  bounceEnter,
  button,
  hasFocus,
  hasValue,
  heading,
  holdEdits,
  inView,
  longDiff,
  openTab,
  pick,
  question,
  said,
  saved,
  send,
  startRounds,
  stopClock,
  type,
};
