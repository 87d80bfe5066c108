// The person reads their own language on every surface, and the agent gets English.

const assert = require("node:assert/strict");
const h = require("../harness");
const { CONFIG, askIntoInbox, pairingLink, startWebInbox } = require("../harness/inbox.js");
const { askInPage, button, heading, openTab, pick, said } = require("../harness/page.js");
const { CLI, openTerminal, sandbox, test } = h;

const DEPLOY = { question: "Deploy?", type: "confirm" };
const lang = (page) => page.locator("html").getAttribute("lang");

function askInTerminal(box, call, env) {
  const command = ["sh", "-c", 'exec "$@" > result', "sh", ...CLI, "ask", box.write("call.json", call)];
  return openTerminal(box, command, { env });
}

for (const [locale, shown, typed, result] of [
  ["ja_JP.UTF-8", "いいえ", "はい", "[1] Yes"],
  ["zh_CN.UTF-8", "否", "不是", "[2] No"],
  ["ja_JP.UTF-8", "はい", "いいえ。", "[2] No"],
  ["ko_KR.UTF-8", "아니요", "네", "[1] Yes"],
  ["es_MX.UTF-8", "Sí", "si", "[1] Yes"],
  ["de_DE.UTF-8", "Nein", "j", "[1] Yes"],
  ["de_DE.UTF-8", "Nein", "n", "[2] No"],
]) {
  test(`with the locale ${locale}, a confirm shows ${shown} and "${typed}" gives ${result}`, async (t) => {
    const box = sandbox(t);
    const terminal = await askInTerminal(box, DEPLOY, { LANG: locale });
    await terminal.waitFor(shown);
    await terminal.type(typed);
    await terminal.keys("Enter");
    await terminal.exitCode();
    assert.equal(box.read("result"), `[Q1] Deploy?\n ${result}\n`);
  });
}

test("the setting goes before the locale, in plain mode too", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, { language: "es", plain: true });
  const terminal = await askInTerminal(box, { question: "How many?", type: "number", max: 3 }, { LANG: "de_DE.UTF-8" });
  await terminal.waitFor("Escribe tu respuesta.");
  await terminal.type("7");
  await terminal.keys("Enter");
  await terminal.waitFor("Escribe un número, como máximo 3. Está fuera del intervalo.");
});

test("the setting goes before the browser's language", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, { language: "ko" });
  const { page, outcome } = await askInPage(t, [DEPLOY], { box, locale: "de-DE" });
  assert.equal(await lang(page), "ko");
  await pick(page, "아니요").check();
  await button(page, "보내기").click();
  assert.deepEqual(said(await outcome()), ["No"]);
});

test("two browsers show one round of the inbox, each in its own language", async (t) => {
  const box = sandbox(t);
  const [inbox, browser] = await Promise.all([startWebInbox(box), h.openBrowser(box)]);
  const open = async (link, locale, emptyList) => {
    const page = await openTab(box, await browser.newContext({ locale }), link);
    await heading(page, emptyList);
    return page;
  };
  const german = await open(inbox.link, "de-CH", "Keine Frage wartet.");
  const japanese = await open(await pairingLink(box), "ja", "回答待ちの質問はありません。");
  const { result } = await askIntoInbox(box, DEPLOY);
  for (const page of [german, japanese]) await page.getByRole("link", { name: /Deploy\?/ }).click();

  await pick(german, "Ja").check();
  await japanese.getByText("1/1 回答済み").waitFor();
  await german.getByText("1/1 beantwortet").waitFor();
  await japanese.getByRole("link", { name: "受信箱" }).waitFor();
  assert.deepEqual([await lang(german), await lang(japanese)], ["de", "ja"]);
  assert.ok(await pick(japanese, "はい").isChecked());
  await button(japanese, "送信").click();
  assert.equal(await result(), "[Q1] Deploy?\n [1] Yes");
});

test("a host's own form is in the person's language, and the model's result is not", async (t) => {
  const box = sandbox(t);
  box.write(CONFIG, { language: "de", enabled: true });
  const mcp = await h.connectMcp(box, {
    onElicit: () => ({ action: "accept", content: { q01_answer: "No", then_do: "send" } }),
  });
  const { text } = await mcp.call("ask_user_more", DEPLOY);
  assert.match(JSON.stringify(mcp.elicitations[0]), /"Nein".*Wie weiter\?/);
  assert.equal(text, "[Q1] Deploy?\n [2] No");
});
