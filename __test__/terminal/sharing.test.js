// The form shares its terminal with the program that asks, and with the shell.

const assert = require("node:assert/strict");
const { CLI, ROOT, formShown, openTerminal, sandbox, test, wakeForm } = require("../harness");

const MODES = [
  ["the form", {}, "ctrl+p keys"],
  ["plain mode", { ASK_USER_MORE_PLAIN: "1" }, /^>$/m],
];
const SENTENCE = "the quick brown fox jumps over the lazy dog";

function program(box, body, env) {
  const prelude = `
    const { ask } = require(${JSON.stringify(ROOT)});
    const readline = require("node:readline/promises");
    const why = () => ask({ question: "Why so?" }).then(({ answers }) => answers[0].text);`;
  box.write("host.js", `${prelude}\n(async () => { ${body} })();`);
  const script = 'stty -g > before; node host.js; stty -g > after; echo "the end"; read -r line';
  return openTerminal(box, ["sh", "-c", script], { env });
}

async function typeOneByOne(terminal, text) {
  for (const character of text) await terminal.type(character);
}

async function assertRestored(box, terminal) {
  const screen = await terminal.waitFor("the end", { history: true });
  assert.equal(box.read("after"), box.read("before"));
  return screen;
}

for (const [mode, env, ready] of MODES) {
  test(`${mode} gets every letter while readline is open, and readline the line after it`, async (t) => {
    const box = sandbox(t);
    const body = `
      const lines = readline.createInterface(process.stdin, process.stdout);
      const before = await lines.question("Before: ");
      const prompts = setInterval(() => process.stdin.pause().resume(), 20);
      const text = await why();
      clearInterval(prompts);
      console.log([before, text, process.stdin.isRaw, await lines.question("After: ")].join());
      lines.close();`;
    const terminal = await program(box, body, env);
    await terminal.waitFor("Before:");
    await terminal.type("one\r");
    await terminal.waitFor(ready);
    await typeOneByOne(terminal, `${SENTENCE}\r`);
    await terminal.waitFor("After:");
    await terminal.type("two\r");
    assert.ok((await assertRestored(box, terminal)).includes(`one,${SENTENCE},true,two`));
  });

  test(`what the program prints during ${mode} is all there, in order, and the form stays whole`, async (t) => {
    const box = sandbox(t);
    const body = `
      let count = 0;
      const print = () => (++count % 2 ? console.log : console.error)("log " + count);
      const timer = setInterval(print, 20);
      // As fast as it can at first, so that some comes before the first frame.
      (function hurry() { if (count < 300) setTimeout(() => hurry(print()), 1); })();
      const text = await why();
      clearInterval(timer);
      console.log("got " + text + " after " + count);`;
    const terminal = await program(box, body, env);
    await terminal.waitFor("Why so?", { history: true });
    await typeOneByOne(terminal, "my reason");
    await terminal.waitFor("log 320", { history: true });
    await terminal.waitFor(
      mode === "the form" ? /log \d+\n ─+\n Why so\?.*my reason.*keys$/s : /log \d+\n> my reason$/,
    );
    await terminal.keys("Enter");
    const screen = await assertRestored(box, terminal);
    const length = Number(/got my reason after (\d+)/.exec(screen)[1]);
    assert.deepEqual(
      screen.match(/^log \d+$/gm),
      Array.from({ length }, (_, at) => `log ${at + 1}`),
    );
    if (mode === "the form") assert.doesNotMatch(screen, /Why so|─/);
  });

  for (const signal of ["SIGTSTP", "SIGSTOP"]) {
    test(`after ${signal} and fg, ${mode} is back with its text and takes keys`, async (t) => {
      const box = sandbox(t);
      box.write("call.json", { question: "Why so?" });
      const terminal = await openTerminal(box, ["bash", "--norc"], { env: { ...env, PS1: "ready$ " }, rows: 40 });
      await terminal.type(`sh -c 'echo $$ > pid; exec "$@"' sh ${CLI.join(" ")} ask call.json\r`);
      await terminal.waitFor(ready);
      for (const word of ["once", "twice"]) {
        await terminal.type(word);
        await terminal.waitFor(word);
        process.kill(Number(box.read("pid")), signal);
        await terminal.waitFor(/Stopped.*\nready\$/s);
        await terminal.type("clear; fg\r");
        await terminal.waitFor(
          (screen) => !screen.includes("Stopped") && new RegExp(`Why so.*${word}`, "s").test(screen),
        );
      }
      await terminal.keys("BSpace", "Enter");
      await terminal.waitFor("[Text] oncetwic\n");
    });
  }
}

test("Ctrl+Z in the external editor suspends the form with it", async (t) => {
  const box = sandbox(t);
  box.write("call.json", { question: "Why so?" });
  const VISUAL = box.script("editor", 'echo editing; read -r line; echo "$line" > "$1"');
  const terminal = await openTerminal(box, ["bash", "--norc"], { env: { VISUAL, PS1: "ready$ " } });
  await terminal.type(`${CLI.join(" ")} ask call.json\r`);
  await terminal.waitFor("ctrl+p keys");
  await terminal.keys("C-g");
  await terminal.waitFor("editing");
  await terminal.keys("C-z");
  await terminal.waitFor(/Stopped.*\nready\$$/s);
  await terminal.type("fg\r");
  await terminal.waitFor(/fg\n.*call\.json$/s);
  await terminal.type("written\r");
  await terminal.waitFor(/written.*ctrl\+p/s);
  await terminal.keys("Enter");
  await terminal.waitFor("[Text] written");
});

test("a program that has not used stdin can still read it synchronously afterwards", async (t) => {
  const box = sandbox(t);
  const body = `
    console.log("got", await why());
    console.log("read", require("node:fs").readSync(0, Buffer.alloc(9)));`;
  const terminal = await program(box, body);
  await terminal.waitFor("ctrl+p keys");
  await terminal.type("so\r");
  await terminal.waitFor("got so");
  await terminal.type("abc\r");
  assert.match(await assertRestored(box, terminal), /read 4/);
});

for (const [when, before, during] of [
  ["opens", "", "lines = readline.createInterface(process.stdin, process.stdout)"],
  ["closes", "lines = readline.createInterface(process.stdin, process.stdout)", "lines.close()"],
]) {
  test(`a readline interface that ${when} during the form takes neither keys nor the terminal's mode`, async (t) => {
    const box = sandbox(t);
    const body = `
      let lines;
      ${before};
      require("node:fs").writeFileSync("pid", String(process.pid));
      process.once("SIGUSR2", () => console.log("changed", void (${during})));
      console.log("got", await why());
      lines.close();`;
    const terminal = await program(box, body);
    await terminal.waitFor("ctrl+p keys");
    process.kill(Number(box.read("pid")), "SIGUSR2");
    await terminal.waitFor("changed");
    await typeOneByOne(terminal, `${SENTENCE}\r`);
    assert.ok((await assertRestored(box, terminal)).includes(`got ${SENTENCE}`));
  });
}

test("a program that exits during the form loses none of its output", async (t) => {
  const box = sandbox(t);
  const body = `
    require("node:fs").writeFileSync("pid", String(process.pid));
    process.once("SIGUSR2", () => process.exit(void process.stdout.write("last words, ")));
    await why();`;
  const terminal = await program(box, body);
  await terminal.waitFor("ctrl+p keys");
  process.kill(Number(box.read("pid")), "SIGUSR2");
  assert.equal(await assertRestored(box, terminal), "last words, the end");
});

test("a key that is left over from one form does not answer the next", async (t) => {
  const box = sandbox(t);
  const body = `
    const sure = (question) => ask({ question, type: "confirm" }).then(({ answers }) => answers[0].selected[0].label);
    console.log("got", await sure("First?"), await sure("Second?"));`;
  const terminal = await program(box, body);
  await formShown(terminal, "First?");
  const enter = ["send-keys", "-t", terminal.id, "Enter"];
  await terminal.tmux(...enter, ";", "run-shell", "-d", "0.15", ";", ...enter);
  await formShown(terminal, "Second?");
  if ((await terminal.screen()).includes("Press Tab")) await wakeForm(terminal);
  await terminal.type("2\r");
  await terminal.waitFor("got Yes No");
});
