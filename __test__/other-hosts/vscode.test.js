// Real VS Code, set up by `setup`.

const assert = require("node:assert/strict");
const path = require("node:path");
const { sandbox, stateFiles, test } = require("../harness");
const { setup } = require("../harness/setup.js");
const { setUpVsCode } = require("./drivers/vscode.js");

const CALL = { questions: [{ question: "Which one?", options: [{ label: "Alpha" }, { label: "Beta" }] }] };

test("after `setup vscode` a question is answered in VS Code's own form, for the folder that is open", async (t) => {
  const box = sandbox(t);
  const code = await setUpVsCode(box);
  await setup(box, "vscode");
  const call = code.model.call(code.tool, CALL);
  const chat = await code.open();
  await chat.prompt("go");
  const form = await chat.form("Beta");
  await form.pick("Beta");
  await form.reached(2);
  await form.toLastPage();
  await form.submit();
  assert.equal((await code.model.result(call)).text, "[Q1] Which one?\n [2] Beta");
  const round = box.read(stateFiles(box).find((file) => path.basename(file) === "round.json"));
  assert.ok(round.includes(`"project":"${box.project}"`), round);
});
