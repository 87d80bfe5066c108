// The real pi with the extension loaded, and the steps that its tests share.

const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { setUpPi } = require("./pi.js");
const { ROOT } = require("./project.js");
const { GUARD_MS } = require("./rounds.js");
const { sandbox } = require("./sandbox.js");
const { until } = require("./wait.js");

const PI_SETTINGS = "~/.pi/agent/settings.json";
const PROBE = path.join(ROOT, "__test__/fixtures/pi-probe.js");

/** Waits until a form that opened by itself shows this and takes keys. */
async function formReady(terminal, text) {
  await terminal.waitFor("ctrl+p keys");
  const screen = await terminal.waitFor(text);
  await sleep(GUARD_MS);
  return screen;
}

/** The test's side of fixtures/pi-probe.js. */
function probeIn(box) {
  let orders = 0;
  const lines = () => (box.read("probe.jsonl") ?? "").split("\n").slice(0, -1);
  const logged = (wanted) => lines().flatMap((line) => (JSON.parse(line).name === wanted ? JSON.parse(line) : []));
  /** Waits for an event or a result, counting those of its name from 0. */
  const seen = async (name, index = 0) => (await until(`${name} ${index}`, () => logged(name)[index])).data;
  function order(...words) {
    const name = `order-${++orders}.json`;
    fs.renameSync(box.write("order", words), box.path(name));
    return seen(name);
  }
  return { order, seen };
}

/** A sandbox in which pi has the person's consent, unless `askUserMore` says otherwise. */
async function setUpForms(t, { askUserMore = { enabled: true }, ...settings } = {}) {
  const box = sandbox(t);
  const pi = await setUpPi(box, { settings: { askUserMore, ...settings } });
  const { model } = pi;
  const load = ["-e", ROOT, "-e", PROBE];
  const probe = probeIn(box);
  let turns = 0;

  /** Waits for this text, and for the run to end: until then pi would queue a message and refuse a reload. */
  async function settled(terminal, text) {
    await terminal.waitFor(text);
    await until("pi to be idle", () => probe.order("idle"));
  }

  /** Sends a message, to which the model gives these replies, and resolves with the text that will end the turn. */
  async function turn(terminal, ...replies) {
    const end = `Turn ${++turns} is over.`;
    model.reply(...replies, end);
    await terminal.prompt(`go${turns}`);
    return end;
  }

  /** Has the model ask, waits for the form, and resolves with a function that waits for the result and the turn's end. */
  async function ask(terminal, input, shown = "ctrl+p keys") {
    const call = model.call("ask_user_more", input);
    const end = await turn(terminal);
    await formReady(terminal, shown);
    return async () => {
      const { text } = await model.result(call);
      await settled(terminal, end);
      return text;
    };
  }

  /** Waits for a request that ends in a user's message with this text, and resolves with all of that message. */
  function told(text) {
    const last = ({ messages }) => (messages.at(-1).role === "user" ? messages.at(-1).content : []);
    const texts = () =>
      model.requests.flatMap(last).map((part) => (typeof part === "string" ? part : (part.text ?? "")));
    return until(
      async () => `${text} to reach the model\n${await model.describeHost()}`,
      () => texts().find((it) => it.includes(text)),
    );
  }

  /** Every line of every session file. */
  function sessionEntries() {
    const folder = box.path("~/.pi/agent/sessions");
    const files = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
    return files.flatMap((name) => box.read(path.join(folder, name)).trim().split("\n").map(JSON.parse));
  }

  /** pi draws its footer before the session has started. The probe takes orders only then, and after the extension. */
  async function open(args = [], options = {}) {
    const terminal = await pi.open([...load, ...args], { cols: 100, rows: 40, ...options });
    if (!options.ready) await probe.order("idle");
    return terminal;
  }

  return { ask, box, load, model, open, pi, probe, sessionEntries, settled, told, turn };
}

module.exports = { PI_SETTINGS, PROBE, formReady, setUpForms };
