// The terminal form's colours, its cursor and its images, in real terminals.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { CLI, ROOT, openDisplay, openTerminal, sandbox, test, until } = require("../harness/index.js");

const WHICH = { question: "Which one?", options: ["Red", "Green", "Blue"] };
const PICTURE = path.join(ROOT, "docs/images/page.png");

async function ask(box, options) {
  const command = ["sh", "-c", 'exec "$@" > result', "sh", ...CLI, "ask", box.write("call.json", WHICH)];
  const terminal = await openTerminal(box, command, options);
  await terminal.waitFor("ctrl+p keys");
  return terminal;
}

test("the current row's background suits the terminal's, whose reply is not typing, and NO_COLOR leaves none", async (t) => {
  const box = sandbox(t);
  for (const [background, grey] of Object.entries({ "#ffffff": 255, "#000000": 235 })) {
    const terminal = await ask(box, { config: `set -g window-style "bg=${background}"` });
    await terminal.waitFor(`\x1b[48;5;${grey}m❯`, { styles: true });
    await terminal.keys("Enter");
    await terminal.exitCode();
    assert.equal(box.read("result"), "[Q1] Which one?\n [1] Red\n");
  }
  const plain = await ask(box, { env: { NO_COLOR: "1" } });
  assert.doesNotMatch(await plain.screen({ styles: true }), /\x1b\[[34]8;/);
});

test("the hidden cursor rests where an input method's text will go", async (t) => {
  const terminal = await ask(sandbox(t));
  const lines = (await terminal.screen()).split("\n");
  const [x, y] = [3, lines.findIndex((line) => line.includes("Ask for an explanation")) + 1];
  const cursorIs = (place) =>
    until(`the cursor at ${place}`, async () => (await terminal.info("cursor_x},#{cursor_y},#{cursor_flag")) === place);
  await cursorIs(`${x},${y},0`);
  await terminal.type("紫");
  await cursorIs(`${x + 2},${y},1`);
});

test("a screenshot is pasted from the clipboard, and another is dropped", async (t) => {
  const box = sandbox(t);
  const display = await openDisplay(box);
  const terminal = await ask(box, { env: display.env });
  const xclip = box.link("xclip");
  async function copy(type, file) {
    box.spawn([xclip, "-quiet", "-selection", "clipboard", "-t", type, file], { env: display.env });
    const offered = () => box.run([xclip, "-selection", "clipboard", "-t", "TARGETS", "-o"], { env: display.env });
    await until(`${type} in the clipboard`, async () => (await offered()).stdout.includes(type));
  }
  await copy("UTF8_STRING", box.write("words.txt", "only words"));
  await terminal.keys("C-v");
  await terminal.waitFor("The clipboard holds no image");
  await copy("image/png", PICTURE);
  await terminal.keys("C-v");
  await terminal.waitFor("1 image attached");

  fs.copyFileSync(PICTURE, box.path("my shot.png"));
  await terminal.paste(`'${box.path("my shot.png")}' `);
  await terminal.waitFor("2 images attached");
  await terminal.keys("Enter");
  await terminal.exitCode();
  const [, answer, ...images] = box.read("result").trimEnd().split("\n");
  assert.equal(answer, " [1] Red");
  const picture = fs.readFileSync(PICTURE);
  assert.deepEqual(
    images.map((line) => fs.readFileSync(line.replace("[Image] ", ""))),
    [picture, picture],
  );
});
