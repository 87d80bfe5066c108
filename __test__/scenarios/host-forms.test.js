// The table of scenarios in both layouts of a host's own form, as an MCP client answers them.

const { setTimeout: sleep } = require("node:timers/promises");
const { connectMcp, sandbox, test, until } = require("../harness");
const { menuDriver } = require("./menus.js");
const { runTable } = require("./table.js");

/** A form that comes back sooner, as it went out, is not taken for the person's. */
const HUMAN_MS = 600;

const entriesOf = (field) => field.oneOf ?? field.items?.anyOf;

/** Resolves with `ask(call)`, which gives `current()`, `reply(content)`, `shown()` and `closed()` for that call's forms. */
async function connect(box, name) {
  let open;
  const onElicit = (form, { signal }) =>
    new Promise((resolve) => {
      const mine = { ...form, fields: form.requestedSchema.properties, resolve, since: performance.now() };
      open = mine;
      signal.addEventListener("abort", () => (open = open === mine ? undefined : open));
    });
  const env = { ASK_USER_MORE_ENABLED: "true", ASK_USER_MORE_RENDERER: "elicitation" };
  const mcp = await connectMcp(box, { name, env, onElicit });
  return (call) => {
    let result;
    mcp.call("ask_user_more", Array.isArray(call) ? { questions: call } : call).then((it) => (result = it));
    const current = async () => (await until("a form", () => result ?? open)) && (result ? undefined : open);
    return {
      current,
      async reply(content, isUntouched) {
        const { resolve, since } = await current();
        if (isUntouched) await sleep(since + HUMAN_MS - performance.now());
        open = undefined;
        resolve(content ? { action: "accept", content } : { action: "cancel" });
      },
      shown: () => JSON.stringify(open ?? result) ?? "",
      closed: () => until("the call to return", () => result),
    };
  };
}

function screensDriver(forms) {
  async function current() {
    const form = await forms.current();
    if (!form) return undefined;
    const [[key, field]] = Object.entries(form.fields);
    return { key, field, title: form.message, options: entriesOf(field)?.map(({ title }) => title) };
  }
  async function reply(value) {
    const { key, field, options } = await current();
    if (value === undefined) return forms.reply(undefined, true);
    const chosen = options ? entriesOf(field)[options.indexOf(value)].const : value;
    await forms.reply({ [key]: chosen }, [field.default ?? options?.[0], ""].includes(value) || value === "Send");
  }
  const driver = menuDriver({ ...forms, current, reply });
  return {
    ...driver,
    // Our own form sends a lone question at its Enter, where this one shows Review first.
    async finish() {
      if ((await current())?.key === "review") await reply("Send");
    },
  };
}

/** Typing picks what it names in the field at the cursor, and is otherwise the own answer. Enter goes to the next field. */
function listDriver(forms) {
  let [content, at, typed] = [{}, 0, ""];
  const answerKeys = (form) => Object.keys(form.fields).filter((key) => key.includes("_answer"));

  async function accept() {
    const form = await forms.current();
    if (!form) return;
    const start = ([key, field]) => [
      key,
      field.default ?? (key.endsWith("_answer") && field.oneOf ? "(skip)" : undefined),
    ];
    const reply = {
      ...Object.fromEntries(
        Object.entries(form.fields)
          .map(start)
          .filter(([, it]) => it !== undefined),
      ),
      ...content,
      then_do: "send",
    };
    [content, at] = [{}, 0];
    await forms.reply(reply, true);
  }

  async function enter() {
    const form = await forms.current();
    const keys = answerKeys(form);
    const [key, text] = [keys[at], typed];
    const entries = entriesOf(form.fields[key]);
    const isRanking = /place$/.test(form.fields[key].title);
    const named = (name) => entries.find((it) => it.const.toLowerCase() === name.toLowerCase()) ?? entries[name - 1];
    const takesSeveral = isRanking || form.fields[key].type === "array";
    const names = takesSeveral && /^[\d ,]+$/.test(text) ? text.match(/\d/g) : [text];
    const picks = entries ? names.map((name) => named(name)?.const) : [];
    typed = "";
    if (!entries) content[key] = text || form.fields[key].default;
    else if (isRanking) for (const [place, pick] of picks.entries()) content[keys[at + place]] = pick;
    else if (picks.every(Boolean)) content[key] = takesSeveral ? picks : picks[0];
    else if (text) Object.assign(content, { [key]: "(own answer)", [key.replace("answer", "note")]: text });
    at = isRanking ? keys.length : at + 1;
    if (at === keys.length) await accept();
  }

  const steps = { Enter: enter, Send: accept, Restore: () => forms.reply({ earlier_work: "restore" }) };
  return {
    type: (text) => (typed += text),
    step: (name) => steps[name](),
    shown: forms.shown,
    async close() {
      while (await forms.current()) await forms.reply(undefined, true);
    },
  };
}

for (const [surface, client, driverOf] of [
  ["screens", "codex-mcp-client", screensDriver],
  ["list", "test-client", listDriver],
]) {
  test(`a host's own form as ${surface}`, async (t) => {
    const box = sandbox(t);
    const ask = await connect(box, client);
    await runTable(t, box, surface, (call) => driverOf(ask(call)));
  });
}
