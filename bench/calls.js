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

module.exports = { callOf };
