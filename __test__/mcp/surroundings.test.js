// What the server finds out for itself when a client starts it with little: the desktop, and the project.

const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { CLI, connectAgent, requireHost, sandbox, stateFiles, test, until } = require("../harness");

const CALL = { question: "Which?", options: ["Alpha", "Beta"] };

/** A host that has the variables of a login, and hands on only those that the official SDK does. */
const STRIPPING_HOST = [
  "sh",
  "-c",
  'env -i HOME="$HOME" PATH="$PATH" ASK_USER_MORE_ENABLED=true "$@"; true',
  "sh",
  ...CLI,
];

async function underStrippingHost(t, env) {
  const box = sandbox(t);
  box.script("xdg-open", 'echo "$DISPLAY $XDG_DATA_DIRS $SECRET" > ~/opened');
  const mcp = await connectAgent(box, { name: "claude-ai", command: STRIPPING_HOST, env });
  return { box, result: mcp.call("ask_user_more", CALL) };
}

test("under the SDK's default environment the browser opens on the host's display", async (t) => {
  const { box, result } = await underStrippingHost(t, { DISPLAY: ":77", XDG_DATA_DIRS: "/flatpak", SECRET: "hush" });
  result.catch(() => {});
  assert.equal(await until("a browser", () => box.read("~/opened")), ":77 /flatpak \n");
});

test("over SSH it opens nothing on the far desk", async (t) => {
  const { box, result } = await underStrippingHost(t, { DISPLAY: ":77", SSH_CONNECTION: "127.0.0.1 1 127.0.0.1 22" });
  assert.match((await result).text, /No form could be opened here/);
  assert.equal(box.read("~/opened"), undefined);
});

/** Asks as a client that starts the server in the home, and resolves with the project of the round. */
async function projectOfRound(box, { sdk, name = "Visual Studio Code", cwd = box.home }, listRoots) {
  const mcp = await connectAgent(box, { sdk, name, cwd, capabilities: { roots: {} } });
  const request =
    sdk === "v2" ? "roots/list" : requireHost("@modelcontextprotocol/sdk/types.js").ListRootsRequestSchema;
  mcp.client.setRequestHandler(request, listRoots);
  assert.match((await mcp.call("ask_user_more", CALL)).text, /No form could be opened here/);
  const round = stateFiles(box).find((file) => path.basename(file) === "round.json");
  return /"project":"([^"]*)"/.exec(box.read(round))[1];
}

for (const sdk of ["v1", "v2"]) {
  test(`a ${sdk} client that starts the server in the home names the project by its roots`, async (t) => {
    const box = sandbox(t);
    const folder = path.dirname(box.write("~/my café/README.md", ""));
    assert.equal(await projectOfRound(box, { sdk }, () => ({ roots: [{ uri: pathToFileURL(folder).href }] })), folder);
  });
}

test("a client that never sends its roots still gets its form", async (t) => {
  const box = sandbox(t);
  assert.equal(await projectOfRound(box, { name: "unknown" }, () => new Promise(() => {})), box.home);
});
