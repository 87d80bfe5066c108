// Calls of any size for the benchmarks. Their text is new in every run, so nothing can be tuned to it.

/** @param {number} count */
const words = (count) => Array.from({ length: count }, () => Math.random().toString(36).slice(2, 9)).join(" ");

/**
 * @param {number} questions
 * @param {number} options in each question
 */
function callOf(questions, options) {
  const option = () => ({ label: `O${words(2)}`, description: words(8) });
  const question = () => ({
    header: words(1),
    question: `${words(9)}?`,
    options: Array.from({ length: options }, option),
  });
  return { questions: Array.from({ length: questions }, question) };
}

/**
 * Fills a sandbox's state folder with rounds of three questions that were answered in the last weeks, and returns a note
 * that only one of them has.
 * @param {{ project: string, write(name: string, content: unknown): string }} box
 * @param {number} count
 */
function storeRounds(box, count) {
  const hex = (/** @type {number} */ digits) =>
    Math.random()
      .toString(16)
      .slice(2, 2 + digits)
      .padEnd(digits, "0");
  let note = "";
  for (let round = 0; round < count; round++) {
    const id = `${(Date.now() - (round + 1) * 300_000).toString(16)}-${hex(4)}-${hex(8)}`;
    const write = (/** @type {string} */ name, /** @type {unknown} */ data) =>
      box.write(`~/.local/state/ask-user-more/rounds/${id}/${name}`, { version: 3, data });
    const questions = callOf(3, 4).questions.map(({ options, ...question }, at) => ({
      ...question,
      id: `q${at + 1}`,
      options: options.map((option) => ({ ...option, value: option.label })),
    }));
    note = words(6);
    const answers = questions.map(({ id, question, options: [{ label, value }] }) => ({
      id,
      question,
      state: "answered",
      selected: [{ index: 1, label, value }],
    }));
    write("round.json", {
      origin: { project: box.project, host: "pi", session: hex(8) },
      warnings: [],
      asker: {},
      form: { questions },
    });
    write("outcome.json", { status: "answered", answers, note });
    write("state.json", { stage: "asked", delivered: [{ round: id, carrier: { result: { call: null } } }] });
  }
  return note;
}

module.exports = { callOf, storeRounds };
