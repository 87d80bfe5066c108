// Two terminals on one round: how soon an edit in one shows in the other, and what following costs meanwhile.

/** @param {import("./measure.js").Bench} bench */
module.exports = async (bench) => {
  const { CLI, formShown, openTerminal } = bench.harness;
  const box = bench.sandbox();
  const posted = await box.run([...CLI, "ask", "--no-wait", box.write("call.json", { question: "Why?" })]);
  const open = async () => formShown(await openTerminal(box, [...CLI, "answer", posted.stdout.trim()]), "Why?");
  const [one, other] = [await open(), await open()];

  let count = 0;
  // Each edit follows the last at once, so it waits for the next save: the slowest case.
  const edit = () =>
    bench.time(async () => {
      const word = `w${++count}.`;
      await one.type(word);
      while (!(await other.screen()).includes(word));
    });
  bench.report(
    "an edit in one terminal, to its showing in another",
    await bench.median(edit, { rounds: 15 }),
    "ms",
    250,
  );
  if (process.platform !== "linux") return;
  const processes = [await one.info("pane_pid"), await other.info("pane_pid")];
  bench.report("CPU of both while waiting", await bench.idleCpu(processes), "%", 0.1);
};
