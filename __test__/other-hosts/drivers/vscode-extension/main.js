// The agent of VS Code's chat, in place of one that needs an account. It asks the scripted model what to do, and has
// VS Code run each tool. Everything between the tool's name and its result is VS Code's own.

const vscode = require("vscode");

const MODEL = {
  id: "main",
  name: "main",
  family: "main",
  version: "1",
  maxInputTokens: 100_000,
  maxOutputTokens: 10_000,
  isDefault: true,
  isUserSelectable: true,
  capabilities: { toolCalling: true },
};

const results = [];

/** Resolves with a text or a list of calls. */
async function askModel(prompt) {
  const tools = vscode.lm.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const body = JSON.stringify({ prompt, tools, results });
  return (await fetch(`${process.env.SCRIPTED_MODEL}/turn`, { method: "POST", body })).json();
}

async function runTurn({ prompt, toolInvocationToken }, _context, stream, token) {
  for (;;) {
    const reply = await askModel(prompt);
    if (typeof reply === "string") return stream.markdown(reply);
    for (const { id, name, input } of reply) {
      const result = await vscode.lm.invokeTool(name, { input, toolInvocationToken }, token).then(
        ({ content }) => ({ text: content.flatMap((part) => part.value ?? []).join("\n") }),
        (error) => ({ text: error.message, isError: true }),
      );
      results.push({ id, ...result });
    }
    if (token.isCancellationRequested) return;
  }
}

/** VS Code starts a server with the first prompt, but only if it has read mcp.json by then. */
async function startServers() {
  while (!vscode.lm.tools.some(({ name }) => name.startsWith("mcp_"))) {
    await vscode.commands.executeCommand("workbench.mcp.startServer", "*");
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider("scripted", {
    provideLanguageModelChatInformation: () => [MODEL],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
  vscode.chat.createChatParticipant("test.scripted", runTurn);
  // Awaiting this would hang the activation.
  vscode.lm.selectChatModels({ vendor: "scripted" }).then(async () => {
    await startServers();
    vscode.window.setStatusBarMessage("The scripted agent is ready");
  });
};
