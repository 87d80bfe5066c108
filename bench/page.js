// How soon the page's server listens, how soon the page can be used, and how soon it shows what the person does.

const { readdirSync } = require("node:fs");
const { createRequire } = require("node:module");
const { setTimeout: sleep } = require("node:timers/promises");
const { callOf } = require("./calls.js");

/** Loaded this way because tests carry no types. */
const { COSTLY_MARKDOWN } = createRequire(__filename)("../__test__/fixtures/costly-calls.js");

/** Asks the call that comes on stdin, and prints its link and how long that took. */
const AGENT = `
  const { runWeb } = require(process.argv[1]);
  const call = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  const start = performance.now();
  runWeb(call, { open: false, onUrl: (url) => console.log(JSON.stringify({ url, ms: performance.now() - start })) });`;

/** Runs in the page: the time from the start of navigation to the end of the first frame that has options. */
const USABLE = `
  window.usable = new Promise((resolve) => {
    const look = () =>
      document.querySelector("input[type=radio]")
        ? setTimeout(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });`;

/**
 * Runs in the page: `painted` is the time from the next such event to the end of the first frame that shows its effect.
 * It asks for no frame until then, since an empty frame would hold back the one that counts.
 */
const TIME_NEXT = `(name, effect) => {
  const read = () => String(effect());
  const before = read();
  window.painted = new Promise((resolve) => {
    const timed = ({ timeStamp }) => {
      const seen = new AbortController();
      const end = () => scheduler.postTask(() => resolve(performance.now() - timeStamp), { priority: "user-blocking" });
      const look = () => {
        if (seen.signal.aborted || read() === before) return;
        seen.abort();
        changes.disconnect();
        requestAnimationFrame(end);
      };
      const changes = new MutationObserver(look);
      changes.observe(document, { subtree: true, attributes: true, childList: true });
      for (const event of ["input", "focusin"]) addEventListener(event, look, { signal: seen.signal });
    };
    addEventListener(name, timed, { capture: true, once: true });
  });
}`;

/** Runs in the page: `longest` is the longest time for which it could take no key. */
const PAUSES = `
  window.longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "long-animation-frame", buffered: true });`;

/** What each thing that the person does changes on the page. */
const EFFECTS = {
  clicked: `document.querySelector(".pick:checked")?.id`,
  picked: `document.querySelector(".pick:checked")?.id`,
  typed: "document.activeElement.value",
  focused: "document.activeElement.id",
  noted: "document.activeElement.id",
  matched: `document.querySelector(".question:focus-within [role=status]").textContent`,
};
/** Between two keys of someone who types fast, so that the replies to earlier keys are being drawn meanwhile. */
const KEY_MS = 80;
const DELAY_MS = 150;

/** @param {number} count */
const options = (count) =>
  Array.from({ length: count }, (_, n) => ({ label: `Option ${n + 1}`, description: "A line about what it means" }));

const USUAL = {
  context: "Some **context**, with `code`.",
  questions: ["Database", "Scope", "Region", "Owner"].map((name) => ({
    question: `${name}?`,
    options: options(4).map((option) => ({ ...option, preview: `const choice = "${option.label}";` })),
  })),
};
const LONG = { questions: [{ question: "Which?", options: options(5000) }] };

/** @param {number} bytes */
const code = (bytes) => `\`\`\`js\n${"const total = add(1, 'two'); // sum\n".repeat(bytes / 36)}\`\`\``;
/**
 * @param {number} count
 * @param {(n: number) => object} make
 */
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const showing = (/** @type {string} */ text) => ({
  question: "Go on?",
  description: text,
  options: [{ label: "Yes", preview: text }, "No"],
});

/** Just under 1 MiB, in 100 files. */
const LARGE_DIFF = Array.from({ length: 100 }, (_, n) => {
  const change = (/** @type {number} */ at) =>
    ` // step ${at}\n-const total${at} = add(1, "two", ${n});\n+const total${at} = add(1, "three", ${n});\n`;
  const header = `diff --git a/${n}.js b/${n}.js\n--- a/${n}.js\n+++ b/${n}.js\n@@ -1,236 +1,236 @@\n`;
  return header + Array.from({ length: 118 }, (_, at) => change(at)).join("");
}).join("");
const table = (n = 0) => ({
  question: `Table ${n}?`,
  options: ["Fix", "Skip"],
  rows: many(500, (n) => ({ label: `Finding ${n}` })),
});

/** Calls within the limits that are costly to show. @type {Record<string, object>} */
const COSTLY = {
  "150 previews of 43 KB of code": {
    question: "Which?",
    options: many(150, (n) => ({ label: `Plan ${n}`, preview: code(43_000) })),
  },
  "150 options described by such code": {
    question: "Which?",
    options: many(150, (n) => ({ label: `Plan ${n}`, description: code(43_000) })),
  },
  "150 questions described by such code": {
    questions: many(150, (n) => ({ question: `Step ${n}?`, description: code(43_000), options: ["Yes", "No"] })),
  },
  "a diff of 3 MB": showing(
    `@@ -1 +1 @@\n${"-the old line of the file, as it was\n+the new line of it\n".repeat(52_000)}`,
  ),
  "500 rows, each with 12 KB of code": {
    question: "What now?",
    options: ["Fix", "Skip", "Later"],
    rows: many(500, (n) => ({ label: `Finding ${n}`, preview: code(12_000) })),
  },
  "1,800 descriptions full of marks": {
    questions: many(200, (n) => ({
      question: `Step ${n}?`,
      options: many(9, (n) => ({ label: `Plan ${n}`, description: "*a* ".repeat(250) })),
    })),
  },
  "100 labels of 40 KB": {
    question: "Which?",
    options: many(100, (n) => ({ label: `${n}${" wörd 日本".repeat(3000)}` })),
  },
  "2 MB of short lines": showing("a\n".repeat(1e6)),
  "a table of 50,000 cells": showing(`a|b|c|d|e\n-|-|-|-|-\n${"1|2|3|4|5\n".repeat(10_000)}`),
  "a label of 3 MB": { question: "Which?", options: ["日本語の word ".repeat(170_000), "No"] },
  ...Object.fromEntries(
    Object.entries(COSTLY_MARKDOWN).map(([name, make]) => [`375 KB of ${name}`, showing(make(375_000))]),
  ),
};

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const box = bench.sandbox();

  /**
   * One sample from a call that is the first of a new process.
   * @template T
   * @param {object} call
   * @param {(link: { url: string, ms: number }) => T | Promise<T>} sample
   */
  const served = (call, sample) => async () => {
    const agent = box.spawn([process.execPath, "-e", AGENT, bench.harness.ROOT]);
    agent.child.stdin.end(JSON.stringify(call));
    try {
      return await sample(await agent.message(() => true));
    } finally {
      await agent.kill();
    }
  };
  bench.report("runWeb, call to listening", await bench.median(served(USUAL, ({ ms }) => ms)), "ms", 10);

  const browser = await bench.harness.openBrowser(box);
  const usable = async (/** @type {{ url: string }} */ { url }) => {
    const page = await browser.newPage();
    await page.addInitScript(USABLE);
    await page.goto(url);
    return page.evaluate("usable").finally(() => page.close());
  };
  const huge = callOf(200, 200);
  const times = await bench.compare(
    { usual: served(USUAL, usable), long: served(LONG, usable), huge: served(huge, usable) },
    { rounds: 10 },
  );
  bench.report("navigation to usable, 4 questions", times.median("usual"), "ms", 300);
  bench.report("navigation to usable, 5,000 options", times.median("long"), "ms", 1000);
  bench.report("navigation to usable, 200 questions of 200 options", times.median("huge"), "ms", 600);

  /**
   * Runs a job on the call's page, once that takes keys.
   * @template T
   * @param {object} call
   * @param {(page: any) => Promise<T>} job
   */
  const onPage = (call, job) =>
    served(call, async ({ url }) => {
      const context = await browser.newContext({ viewport: { width: 1366, height: 680 } });
      const page = await context.newPage();
      await page.addInitScript(USABLE + PAUSES);
      await page.goto(url);
      await sleep(bench.harness.GUARD_MS);
      return job(page).finally(() => context.close());
    })();

  /**
   * Reports the time to paint for something that the person does over and over.
   * @param {any} page
   * @param {string} name
   * @param {keyof typeof EFFECTS} effect
   * @param {(turn: number) => Promise<unknown>} act
   * @param {(turn: number) => Promise<unknown>} [undo]
   * @param {number} [latency] of the network, for an effect that waits for the server
   */
  async function reportPaint(page, name, effect, act, undo, latency = 0) {
    let turn = 0;
    const sample = async () => {
      await page.evaluate(
        `(${TIME_NEXT})("${["clicked", "noted"].includes(effect) ? "pointerup" : "keydown"}", () => ${EFFECTS[effect]})`,
      );
      await act(++turn);
      const ms = await page.evaluate("painted");
      await undo?.(turn);
      await sleep(KEY_MS);
      return ms;
    };
    // The matches of a filter wait for the server, so they come a frame or two after the letter.
    bench.report(name, await bench.median(sample), "ms", effect === "matched" ? undefined : 30 + latency);
  }

  for (const latency of [0, DELAY_MS]) {
    await onPage(USUAL, async (page) => {
      const { keyboard } = page;
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Network.enable");
      await devtools.send("Network.emulateNetworkConditions", {
        offline: false,
        latency,
        downloadThroughput: -1,
        uploadThroughput: -1,
      });
      const delay = latency ? `, ${latency} ms of delay` : "";
      const takeBack = async () => {
        await keyboard.press("Backspace");
        await page.locator("#q0-typed").waitFor({ state: "hidden" });
      };
      // The session says what a digit at a list means, so it takes one round trip.
      await reportPaint(page, `a digit to paint${delay}`, "picked", () => keyboard.press("2"), takeBack, latency);
      await reportPaint(page, `a click to paint${delay}`, "clicked", (turn) =>
        page.locator(`#q0-o${1 + (turn % 3)}`).click(),
      );
      await page.locator("#q0-text").focus();
      await reportPaint(page, `a letter to paint${delay}`, "typed", () => keyboard.press("x"));
    });
  }

  /**
   * Reports how soon a letter that is typed elsewhere shows in the page's field.
   * @param {any} page
   * @param {string} name
   * @param {() => Promise<unknown>} typeLetter
   */
  async function reportFollowing(page, name, typeLetter) {
    const sample = async () => {
      const before = await page.locator("#q0-text").inputValue();
      const start = performance.now();
      await typeLetter();
      while ((await page.locator("#q0-text").inputValue()) === before) await sleep(1);
      return performance.now() - start;
    };
    bench.report(name, await bench.median(sample), "ms", 250);
  }

  await onPage({ question: "Followed?" }, async (page) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.locator("#q0-text").click();
    await reportFollowing(page, "a letter to another tab", () => other.keyboard.press("x"));
    const { CLI, STATE, openTerminal } = bench.harness;
    const id = readdirSync(box.path(`${STATE}/rounds`))
      .sort()
      .at(-1);
    const terminal = await openTerminal(box, [...CLI, "answer", id]);
    await terminal.waitFor("Followed?");
    await reportFollowing(page, "a letter in a terminal to a tab", () => terminal.type("x"));
  });

  await onPage(huge, async (page) => {
    const { keyboard } = page;
    await reportPaint(page, "200 x 200, Down to paint", "focused", () => keyboard.press("ArrowDown"));
    // An Enter that comes sooner would count as the same one.
    const look = () => sleep(bench.harness.GUARD_MS);
    await reportPaint(page, "200 x 200, Enter to the next question", "focused", () => keyboard.press("Enter"), look);
    const filterKey = (/** @type {number} */ turn) => keyboard.press(turn % 2 ? "qxz7"[(turn >> 1) % 4] : "Backspace");
    await page.locator(".question:focus-within .filter").focus();
    await reportPaint(page, "200 x 200, a filter key to paint", "typed", filterKey);
    await reportPaint(page, "200 x 200, a filter key to its matches", "matched", filterKey);
    await page.locator("#q150-text").focus();
    await reportPaint(page, "200 x 200, a letter of an own answer", "typed", () => keyboard.press("x"));
  });

  box.write("large.diff", LARGE_DIFF);
  const review = { question: "Commit this?", type: "confirm", file: "large.diff" };
  const readable = async (/** @type {{ url: string }} */ { url }) => {
    const page = await browser.newPage();
    await page.addInitScript(USABLE.replace("input[type=radio]", "#form:has(input[type=radio]) .gutter"));
    await page.goto(url);
    return page.evaluate("usable").finally(() => page.close());
  };
  const large = await bench.compare(
    { diff: served(review, readable), tables: served({ questions: many(20, table) }, usable) },
    { rounds: 5 },
  );
  bench.report("navigation to usable, a diff of 1 MiB", large.median("diff"), "ms", 600);
  bench.report("navigation to usable, 20 tables of 500 rows", large.median("tables"), "ms", 1000);
  await onPage(review, (page) =>
    reportPaint(page, "a diff of 1 MiB, a click to its note field", "noted", (turn) =>
      page
        .locator(".added .gutter")
        .nth(turn % 2)
        .click(),
    ),
  );

  for (const [name, call, keys] of /** @type {const} */ ([
    ["a ranking of 200", { question: "Order?", type: "rank", options: options(200) }, ["Shift+ArrowDown"]],
    ["a table of 500", { ...table(), default: "Fix" }, ["2", "Enter"]],
  ])) {
    await onPage(call, async (page) => {
      const fetched = `performance.getEntriesByType("resource").reduce((sum, it) => sum + it.encodedBodySize, 0)`;
      const sample = async () => {
        await page.evaluate("performance.clearResourceTimings()");
        for (const key of keys) {
          await page.keyboard.press(key);
          await sleep(2 * DELAY_MS);
        }
        return (await page.evaluate(fetched)) / keys.length / 1000;
      };
      bench.report(`fetched for a key, ${name}`, await bench.median(sample), "kB", 5);
    });
  }

  for (const [name, call] of Object.entries(COSTLY)) {
    const wait = await onPage(call, async (page) => {
      await page.keyboard.press("ArrowDown");
      // What is fetched on sight comes in this time.
      await sleep(1500);
      return page.evaluate("usable.then((ms) => Math.max(ms, longest))");
    });
    bench.report(`longest wait, ${name}`, wait, "ms", 1000);
  }
};
