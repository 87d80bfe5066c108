// What large input costs in a real terminal: a paste that is not marked, and `@` in a huge project.

const fs = require("node:fs");

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { CLI, openTerminal } = bench.harness;
  const box = bench.sandbox();
  async function open() {
    const terminal = await openTerminal(box, [...CLI, "ask", box.write("call.json", { question: "Why?" })]);
    await terminal.waitFor("Why?");
    return terminal;
  }

  const pasting = await open();
  let start = performance.now();
  await pasting.paste(`${"at main.js line 1234\n".repeat(5000)}the end`, { bracketed: false });
  await pasting.waitFor("the end");
  bench.report("100 KB pasted unmarked, to its last line on show", performance.now() - start, "ms", 300);

  box.write("README.md", "");
  for (let folder = 0; folder < 300; folder++) {
    fs.mkdirSync(box.path(`packages/${folder}/src`), { recursive: true });
    for (let file = 0; file < 1000; file++) fs.writeFileSync(box.path(`packages/${folder}/src/${file}.js`), "");
  }
  const mentioning = await open();
  start = performance.now();
  await mentioning.type("@READ");
  await mentioning.waitFor(/@README\.md.*Only the nearest/s);
  bench.report("@ among 300000 files, to the first offer", performance.now() - start, "ms", 500);
};
