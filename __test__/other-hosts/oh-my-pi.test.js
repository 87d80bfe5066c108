// oh-my-pi, which loads the pi extension through pi/oh-my-pi.mjs.

const assert = require("node:assert/strict");
const { CLI, formShown, sandbox, test, toolCall } = require("../harness");
const { COPY, setup } = require("../harness/setup.js");
const { setUpOhMyPi } = require("./drivers/terminal-hosts.js");

/** With `choices`, which the advertised schema does not have. */
const UNTIDY_CALL = { questions: [{ question: "Which one?", choices: ["Alpha", "Beta"] }] };

test("after `setup omp` the tool and /answer open the form in its interface, and --remove undoes it", async (t) => {
  const box = sandbox(t);
  const omp = await setUpOhMyPi(box);
  await setup(box, "omp");
  assert.match(await setup(box, "omp"), /is set up already/);
  const call = omp.model.call(omp.tool, UNTIDY_CALL);
  omp.model.reply("Tea or coffee?");
  const terminal = await omp.startWith("go");
  await (await formShown(terminal, "own answer")).keys("2", "Enter");
  assert.equal((await omp.model.result(call)).text, "[Q1] Which one?\n [2] Beta");
  await terminal.waitFor((screen) => /Beta[\s\S]*Tea or coffee\?/.test(screen) && !screen.includes("Working"));

  omp.model.call(omp.tool, { questions: [{ question: "Drink?", options: [{ label: "Tea" }, { label: "Coffee" }] }] });
  await terminal.paste("/answer ");
  await terminal.waitFor("/answer");
  await terminal.keys("Enter");
  await (await formShown(terminal, "own answer")).keys("2", "Enter");
  assert.match(JSON.stringify((await omp.model.request(3)).messages.at(-1)), /\[2\] “Coffee”/);
  await terminal.paste("/ask-settings ");
  await terminal.waitFor("/ask-settings");
  await terminal.keys("Enter");
  await terminal.waitFor("Review before sending: with several questions");
  await terminal.keys("Down", "Enter");
  await terminal.waitFor("always");
  await terminal.keys("Down", "Enter");
  await terminal.waitFor("Review before sending: always");
  await terminal.hangUp();

  await setup(box, "omp", "--remove");
  assert.doesNotMatch((await omp.run(["plugin", "list"])).stdout, /ask-user-more/);
});

test("`doctor` has oh-my-pi load the extension, and gives its error", async (t) => {
  const box = sandbox(t);
  await setUpOhMyPi(box);
  await setup(box, "omp");
  const doctor = () => box.run([...CLI, "doctor"], { timeout: 90_000 });
  assert.match((await doctor()).stdout, /oh-my-pi +set up\n/);
  box.write(`${COPY}/pi/oh-my-pi.mjs`, 'import "@earendil-works/pi-tui"; export default () => {};');
  const { code, stdout } = await doctor();
  assert.equal(code, 1);
  assert.match(stdout, /oh-my-pi: it does not load: .*no longer provides/);
});

test("the person's editor gets the terminal, and the form gets it back", async (t) => {
  const box = sandbox(t);
  const omp = await setUpOhMyPi(box);
  await setup(box, "omp");
  const VISUAL = box.script("my-editor", 'printf "Write it: "; read -r line; echo "$line" > "$1"');
  const call = omp.model.call(omp.tool, { question: "Why?" });
  const terminal = await omp.startWith("go", { env: { VISUAL } });
  await (await formShown(terminal, "ctrl+p keys")).keys("C-g");
  await terminal.waitFor("Write it:");
  await terminal.raw("because\r");
  await (await formShown(terminal, /because.*ctrl\+p keys/s)).keys("Enter");
  assert.equal((await omp.model.result(call)).text, "[Q1] Why?\n [Text] because");
});

test("a transcript that fills the screen leaves the form its room", async (t) => {
  const box = sandbox(t);
  const omp = await setUpOhMyPi(box);
  await setup(box, "omp");
  const message = Array.from({ length: 60 }, (_, n) => `- Step ${n + 1}`).join("\n");
  const context = "It is irreversible.\n\nThere is no backup.\n\nThe billing job reads it.";
  const call = toolCall(omp.tool, { context, question: "Drop it?", options: ["Now", "Tonight", "Friday", "Never"] });
  omp.model.reply([message, call]);
  const terminal = await omp.startWith("go");
  await (await formShown(terminal, /irreversible.*backup.*billing.*Now.*Never.*own answer/s)).keys("4", "Enter");
  assert.equal((await omp.model.result(call)).text, "[Q1] Drop it?\n [4] Never");
});

test("in a one-shot run the model is told that nobody saw the question", async (t) => {
  const box = sandbox(t);
  const omp = await setUpOhMyPi(box);
  await setup(box, "omp");
  const call = omp.model.call(omp.tool, UNTIDY_CALL);
  await omp.start(["-p", "go"]);
  assert.match((await omp.model.result(call)).text, /nobody saw it/);
});
