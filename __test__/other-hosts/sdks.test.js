// The manual's recipes, as they are written: type-checked, and run in the real SDKs against a scripted model.

const assert = require("node:assert/strict");
const path = require("node:path");
const { json } = require("node:stream/consumers");
const { hostsDir, sdksDir } = require("../../scripts/programs.js");
const h = require("../harness");
const { answerInInbox } = require("../harness/late.js");
const { compile, examples, linkPackages } = require("../harness/manual.js");

const { ROOT, sandbox, test } = h;
const { tool } = require(ROOT);

const LOADING = { timeout: 60_000 };

/** A project with the SDKs, the recipe, and a program that uses it. Resolves with the command that runs that. */
async function project(box, name, program) {
  const inFolder = (folder) => (name) => [name, path.join(folder, "node_modules", name)];
  const sdks = Object.keys(require("./sdks/package.json").dependencies).map(inFolder(sdksDir));
  const claude = inFolder(hostsDir)("@anthropic-ai/claude-agent-sdk");
  linkPackages(box, { "ask-user-more": ROOT, ...Object.fromEntries([...sdks, claude]) });
  // A link's own imports are looked for beside its target, where an installed package would find the project's.
  const compilerOptions = { paths: { [claude[0]]: [claude[1]] } };
  await compile(box, { recipe: examples(`ts ${name}`)[0].code, program }, compilerOptions);
  return [h.newNode, "program.mjs"];
}

/** A chat completions API that makes these calls in turn, and then ends. `requests` holds what it was sent. */
async function scriptedModel(box, calls) {
  const requests = [];
  const origin = await h.serveHttp(box, async (request, response) => {
    const [number, call] = [requests.length, calls[requests.length]];
    requests.push(await json(request));
    const made = {
      id: `call_${number}`,
      type: "function",
      function: { name: tool.name, arguments: JSON.stringify(call) },
    };
    const message = { role: "assistant", ...(call ? { content: null, tool_calls: [made] } : { content: "All done." }) };
    const choices = [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }];
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ id: `reply_${number}`, model: "scripted", created: 1, choices }));
  });
  return { requests, env: { OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: "not-a-key" } };
}

const COMPATIBLE = `import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
  const model = createOpenAICompatible({ name: "scripted", baseURL: process.env.OPENAI_BASE_URL! })("scripted");`;

const AGENTS = {
  vercel: `${COMPATIBLE}
    import { generateText, stepCountIs } from "ai";
    const tools = { ask_user_more: askUser };
    console.log((await generateText({ model, tools, prompt: "go", stopWhen: stepCountIs(5) })).text);`,
  openai: `import { Agent, run, setOpenAIAPI, setTracingDisabled } from "@openai/agents";
    setOpenAIAPI("chat_completions");
    setTracingDisabled(true);
    console.log((await run(new Agent({ name: "test", model: "scripted", tools: [askUser] }), "go")).finalOutput);`,
  langchain: `import { ChatOpenAI } from "@langchain/openai";
    import { createAgent } from "langchain";
    const agent = createAgent({ model: new ChatOpenAI({ model: "scripted" }), tools: [askUser] });
    console.log((await agent.invoke({ messages: [{ role: "user", content: "go" }] })).messages.at(-1)?.content);`,
  mastra: `${COMPATIBLE}
    import { Agent } from "@mastra/core/agent";
    const agent = new Agent({ id: "test", name: "test", instructions: "Ask.", model, tools: { ask_user_more: askUser } });
    console.log((await agent.generate("go")).text);`,
};

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`${name}: the model sees our schema, is told of a bad call, and gets the answer to an untidy one`, async (t) => {
    const box = sandbox(t);
    const untidy = { question: "Which database?", choices: '["SQLite", "PostgreSQL"]' };
    const { requests, env } = await scriptedModel(box, [{ questions: [] }, untidy]);
    const command = await project(box, name, `import { askUser } from "./recipe.mjs";\n${agent}`);
    const terminal = await h.openTerminal(box, command, { env });
    await terminal.waitFor("PostgreSQL", LOADING);
    await (await h.formShown(terminal, "PostgreSQL")).keys("2", "Enter");
    await terminal.waitFor("All done.");
    assert.equal(await terminal.exitCode(), 0);

    const [{ function: offered }] = requests[0].tools;
    assert.deepEqual([offered.name, offered.description], [tool.name, tool.description]);
    const fields = (schema) => Object.keys(schema.properties.questions.items.properties);
    assert.deepEqual(fields(offered.parameters), fields(tool.inputSchema));
    const [refusal, answer] = requests[2].messages.filter(({ role }) => role === "tool").map((it) => it.content);
    assert.match(refusal, /^The call is invalid, so nothing was asked\.\nquestions: send at least one/);
    assert.equal(answer, "[Q1] Which database?\n [2] PostgreSQL");
  });
}

test("langgraph: a node that runs again posts once, and the next run of the thread asks anew", async (t) => {
  const box = sandbox(t);
  const program = `import { Annotation, Command, MemorySaver, START, StateGraph } from "@langchain/langgraph";
    import { collect } from "ask-user-more";
    import { approve } from "./recipe.mjs";
    const graph = new StateGraph(Annotation.Root({ approved: Annotation<boolean> }))
      .addNode("approve", approve).addEdge(START, "approve").compile({ checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "one" } };
    for (const run of [0, 1]) {
      await graph.invoke({ approved: false }, config);
      const id = (await graph.getState(config)).tasks[0].interrupts[0].value as string;
      console.log(JSON.stringify({ run, id }));
      const { approved } = await graph.invoke(new Command({ resume: await collect(id) }), config);
      console.log(JSON.stringify({ run, approved }));
    }`;
  const graph = box.spawn(await project(box, "langgraph", program));
  for (const [run, key] of ["y", "n"].entries()) {
    const { id } = await graph.message((it) => it.run === run && it.id, LOADING);
    await answerInInbox(box, id, key, "Enter");
    assert.equal((await graph.message((it) => it.run === run && !it.id)).approved, key === "y");
  }
  assert.equal(h.stateFiles(box).filter((file) => file.endsWith("round.json")).length, 2);
});

const BUILT_IN = {
  questions: [
    {
      question: "Which colour?",
      header: "Colour",
      multiSelect: false,
      options: ["Red", "Green (Recommended)"].map((label) => ({ label, description: "A colour" })),
    },
  ],
};

/** `more` is spread over the recipe's options. */
async function startClaude(box, more = "{}") {
  const program = `import { query } from "@anthropic-ai/claude-agent-sdk";
    import { withQuestions } from "ask-user-more/claude";
    import { options } from "./recipe.mjs";
    const here = { pathToClaudeCodeExecutable: process.argv[2], permissionMode: "default" } as const;
    for await (const message of query({ prompt: "go", options: { ...options, ...here, ...${more} } })) {
      if (message.type === "result") console.log("Ended:", message.subtype);
    }`;
  const terminal = await h.openTerminal(box, [...(await project(box, "claude", program)), `${box.bin}/claude`], {
    rows: 60,
  });
  await terminal.waitFor("Which colour?", LOADING);
  return h.formShown(terminal, "Green");
}

test("claude: the built-in gets the label as it was written and the note, and another tool is denied", async (t) => {
  const box = sandbox(t);
  const { model } = await h.setUpClaude(box);
  const asked = model.call("AskUserQuestion", BUILT_IN);
  const write = model.call("Write", { file_path: box.path("made"), content: "text" });
  const terminal = await startClaude(box);
  await terminal.keys("2", "Up", "Down");
  await terminal.type("but dark");
  await terminal.keys("Enter");
  assert.match((await model.result(asked)).text, /"Which colour\?"="Green \(Recommended\)".*but dark/s);
  assert.match((await model.result(write)).text, /does not allow Write/);
  assert.equal(box.read("made"), undefined);
  await terminal.waitFor("Ended: success");
});

test("claude: other tools go to the program's own function, and Esc ends the turn", async (t) => {
  const box = sandbox(t);
  const { model } = await h.setUpClaude(box);
  model.call("Write", { file_path: box.path("made"), content: "text" });
  model.call("AskUserQuestion", BUILT_IN);
  const own = '{ canUseTool: withQuestions(async (_, updatedInput) => ({ behavior: "allow", updatedInput })) }';
  const terminal = await startClaude(box, own);
  assert.equal(box.read("made"), "text");
  await terminal.keys("Escape");
  assert.equal(await terminal.exitCode(), 1);
  assert.match(terminal.output(), /Ended: error_during_execution/);
  assert.equal(model.requests.length, 2);
});
