// What the end-to-end tests are written with. A test makes a sandbox and starts everything else inside it:
//
//   test("the help names the demo", async (t) => {
//     const box = sandbox(t);
//     const terminal = await openTerminal(box, [...CLI, "--help"]);
//     await terminal.waitFor("demo");
//   });
//
// A command is a list: the program, then its arguments. An `env` option adds to the sandbox's environment, and
// `undefined` there removes a variable. Whatever was started ends with the test.

const { newNode, requireHost } = require("../../scripts/programs.js");

module.exports = {
  newNode,
  requireHost,
  ...require("./browser.js"),
  ...require("./claude.js"),
  ...require("./codex.js"),
  ...require("./display.js"),
  ...require("./mcp.js"),
  ...require("./model.js"),
  ...require("./pi.js"),
  ...require("./project.js"),
  ...require("./rounds.js"),
  ...require("./sandbox.js"),
  ...require("./terminal.js"),
  ...require("./wait.js"),
};
