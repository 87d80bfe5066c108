// Forms that outlive their call in pi: recovery, the inbox, /answer and answering again.

const assert = require("node:assert/strict");
const { CLI, END_OF_SCRIPT, draftSaved, openTerminal, test, toolCall, until, wakeForm } = require("../harness");
const { formReady, setUpForms } = require("../harness/pi-forms.js");

const WHICH = { question: "Which one?", options: ["Red", "Green", "Blue"] };
const NAME = { question: "Which name?" };

async function kill(terminal, signal = "SIGKILL") {
  process.kill(Number(await terminal.info("pane_pid")), signal);
  await terminal.exitCode();
}

/** pi starts its recovery before it takes a command, so a form would be in the way of this one. */
async function assertNoForm(terminal) {
  await terminal.prompt("/ask-user-more-config hints");
  assert.doesNotMatch(await terminal.waitFor("hints: true"), /ctrl\+p keys/);
}

test("after SIGTERM, a closed terminal, kill -9, a reload and a fork, the form reopens with its draft", async (t) => {
  const { box, model, open, probe, sessionEntries, told } = await setUpForms(t);
  let terminal = await open();
  model.reply([toolCall("ask_user_more", NAME), toolCall("ask_user_more", WHICH)]);
  await terminal.prompt("the first message");
  await formReady(terminal, "Which name?");
  await terminal.type("one");
  await terminal.waitFor(/❯ one/);
  await kill(terminal, "SIGTERM");
  assert.ok(sessionEntries().some(({ message }) => message?.details?.aborted));

  terminal = await open(["-c"]);
  await formReady(terminal, /❯ one/);
  const pid = await terminal.info("pane_pid");
  await terminal.hangUp();
  await until("pi to end", async () => !/^[^Z]/.test((await box.run(["ps", "-o", "stat=", "-p", pid])).stdout));

  terminal = await open(["-c"]);
  assert.match(await formReady(terminal, /❯ one/), /the first message/);
  await terminal.type(" two");
  await draftSaved(box, "one two");
  await kill(terminal);

  terminal = await open(["-c", "--tui-mode", "regular"]);
  await formReady(terminal, "one two");
  await terminal.type(" three");
  await terminal.waitFor("one two three");
  await probe.order("reload");
  assert.equal((await probe.seen("started", 4)).source, "ask:resume");
  await formReady(terminal, "one two three");
  await terminal.type(" four");
  await draftSaved(box, "four");
  await kill(terminal);

  terminal = await open(["--fork", sessionEntries()[0].id]);
  await formReady(terminal, "one two three four");
  await terminal.keys("Enter");
  await formReady(terminal, "Green");
  await terminal.keys("2", "Enter");
  assert.match(await told("Green"), /that was interrupted\.\n\[Q1\] “Which one\?”\n \[2\] “Green”$/);
  assert.equal(model.requests.length, 2);
  assert.match(JSON.stringify(model.requests[1].messages.at(-2)), /\[Text\] one two three four/);
  await terminal.waitFor(/your reply *\n ?Which one\? Green.*The script has ended/s);
  await kill(terminal);

  await assertNoForm(await open(["-c"]));
  const ours = sessionEntries().filter(({ customType }) => customType?.startsWith("ask-user-more:"));
  assert.ok(ours.length > 0 && ours.every(({ data, details }) => (data ?? details).version === 1));
});

test("text that is out in the editor when the run is aborted is in the form that reopens", async (t) => {
  const { ask, box, open, probe } = await setUpForms(t, { externalEditor: "slow-editor" });
  box.script("slow-editor", 'touch editing; until [ -e go-on ]; do sleep 0.05; done; echo "late text" > "$1"');
  const terminal = await open();
  await ask(terminal, NAME);
  await terminal.keys("C-g");
  await until("the editor", () => box.read("editing") !== undefined);
  await probe.order("abort");
  box.write("go-on", "");
  await terminal.waitFor("Interrupted");
  await kill(terminal, "SIGTERM");
  assert.match(await formReady(await open(["-c"]), "Which name?"), /❯ late text/);
});

test("an untouched form reopens on /resume, and once dismissed it stays dismissed", async (t) => {
  const { model, open } = await setUpForms(t);
  let terminal = await open();
  model.call("ask_user_more", WHICH);
  await terminal.prompt("the first message");
  await formReady(terminal, "Green");
  await kill(terminal, "SIGTERM");

  terminal = await open();
  await terminal.prompt("/resume");
  await terminal.waitFor("the first message");
  await terminal.keys("Enter");
  await formReady(terminal, "Green");
  await terminal.keys("Escape");
  await terminal.waitForGone("Green");
  await assertNoForm(terminal);
  await kill(terminal);
  await assertNoForm(await open(["-c"]));
  assert.equal(model.requests.length, 1);
});

test("an answer in the inbox closes the form in pi, or reaches the model when pi is back", async (t) => {
  const { ask, box, model, open, told } = await setUpForms(t);
  async function answerInInbox(text, { hasAgent = true } = {}) {
    const inbox = await openTerminal(box, [...CLI, "answer"]);
    await inbox.waitFor("project · pi");
    if (!hasAgent) await inbox.keys("1");
    await formReady(inbox, "Type your answer");
    await inbox.type(text);
    await inbox.keys("Enter");
    await inbox.exitCode();
  }
  const terminal = await open();
  const result = await ask(terminal, NAME);
  await answerInInbox("from the inbox");
  assert.equal(await result(), "[Q1] Which name?\n [Text] from the inbox");
  await terminal.waitFor("This was answered elsewhere.");

  model.call("ask_user_more", NAME);
  await terminal.prompt("again");
  await formReady(terminal, "Type your answer");
  await kill(terminal);
  await answerInInbox("while pi was away", { hasAgent: false });
  await open(["-c"]);
  assert.match(await told("while pi was away"), /^The user's reply to your ask_user_more form/);
});

test("a form that was cancelled in the inbox stays away, and the answer before it starts the turn", async (t) => {
  const { box, model, open, told } = await setUpForms(t);
  let terminal = await open();
  model.reply([toolCall("ask_user_more", WHICH), toolCall("ask_user_more", NAME), toolCall("ask_user_more", NAME)]);
  await terminal.prompt("go");
  await formReady(terminal, "Green");
  await kill(terminal);
  const inbox = await openTerminal(box, [...CLI, "answer"]);
  await inbox.waitFor("❯ 1 Which one?");
  await inbox.keys("C-x");
  await inbox.waitForGone("Which one?");

  terminal = await open(["-c"]);
  await formReady(terminal, "Which name?");
  await terminal.type("potato");
  await terminal.keys("Enter");
  await formReady(terminal, /your reply.*Type your answer/s);
  await terminal.keys("C-c");
  await told("The form was cancelled");
  assert.match(JSON.stringify(model.requests[1].messages.at(-2)), /\[Text\] potato/);
});

test("/answer finds the questions, and /answer:again and /ask:replay reopen forms as they were sent", async (t) => {
  const extraction = { models: ["scripted/other"], retries: 1 };
  const { ask, model, open, settled, told } = await setUpForms(t, { askUserMore: { enabled: true, extraction } });
  const terminal = await open();
  await terminal.type("/answer");
  await terminal.waitFor("Reopen the last form from /answer");
  await terminal.keys("Enter");
  await terminal.waitFor("There is no message from the agent");
  await terminal.prompt("/ask:replay ");
  await terminal.waitFor("No form has been asked on this branch.");

  const result = await ask(terminal, NAME);
  await terminal.type("potato");
  await terminal.keys("Enter");
  await result();
  model.reply(() => terminal.waitFor("The agent is still working").then(() => "Red, green or blue?"));
  await terminal.prompt("paint it");
  await model.request(2);
  await terminal.prompt("/answer ");
  await settled(terminal, "Red, green or blue?");

  const before = model.requests.length;
  const fenced = `Here:\n\`\`\`json\n${JSON.stringify(WHICH)}\n\`\`\``;
  model.reply({ status: 400 }, toolCall("ask_user_more", { question: " " }), fenced, "Painted.");
  await terminal.prompt("/answer ");
  await formReady(terminal, "Which one?");
  const tries = model.requests.slice(before);
  assert.deepEqual(
    tries.map((request) => request.model),
    ["other", "other", "main"],
  );
  assert.match(JSON.stringify(tries[2].messages.at(-1)), /paint it.*Red, green or blue\?.*could not be used/);
  await terminal.keys("2", "Enter");
  assert.match(await told("[2]"), /in your last message\.\n\[Q1\] “Which one\?”\n \[2\] “Green”$/);
  await settled(terminal, "Painted.");

  model.reply("Repainted.");
  await terminal.prompt("/answer:again ");
  await formReady(terminal, /❯.*Green/);
  await terminal.type("darker");
  await terminal.waitFor("Only a note");
  await terminal.keys("Down", "C-s");
  assert.match(
    await told("darker"),
    /\[Correction\].*Changed: the note on Q1 from nothing to “darker”\.\n\[Q1\] “Which one\?”\n \[2\] “Green” \| \[Note\] darker$/,
  );
  await settled(terminal, "Repainted.");

  await terminal.prompt("/ask:replay ");
  await formReady(terminal, /❯ potato/);
  await terminal.type("es");
  await terminal.keys("Enter");
  assert.match(await told("potatoes"), /\[Text\] potatoes$/);
  await terminal.waitFor(END_OF_SCRIPT);
});

test("/answer shows its progress, can be cancelled, keeps typing, has a time limit, and may find nothing", async (t) => {
  const { model, open, settled, turn } = await setUpForms(t);
  const terminal = await open();
  const never = () => new Promise(() => {});
  await settled(terminal, await turn(terminal));

  model.reply(never);
  await terminal.prompt("/answer ");
  await terminal.waitFor("Finding the questions with scripted/main… (escape to cancel)");
  await model.request(1);
  await terminal.keys("Escape");
  await terminal.waitForGone("Finding the questions");

  model.reply(() => terminal.waitFor("1 more thing").then(() => toolCall("ask_user_more", WHICH)));
  await terminal.prompt("/answer ");
  await terminal.waitFor("Finding the questions");
  await terminal.keys("1", "Enter", "M-Enter");
  await terminal.type(" more thing");
  await terminal.waitFor("Press Tab to start answering");
  await wakeForm(terminal);
  await terminal.keys("C-c");
  await terminal.waitFor(/─\n ?1 more thing *\n─/);
  await terminal.keys("C-u");

  model.call("ask_user_more", { questions: [] });
  await terminal.prompt("/answer ");
  await terminal.waitFor("asks no questions");

  await terminal.prompt('/ask-user-more-config extraction {"timeoutSeconds":0.2,"retries":0}');
  await terminal.waitFor("extraction: {");
  model.reply(never);
  await terminal.prompt("/answer ");
  await terminal.waitFor("No questions could be taken from scripted/main: no reply in 0.2 s");
});
