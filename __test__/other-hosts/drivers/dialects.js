// The model APIs that these hosts speak, in the shape of harness/dialects.js.

const { chat } = require("../../harness/dialects.js");

/** OpenAI chat completions. A request with no tools is the host's own, such as for a title. */
const agentChat = { ...chat, scripted: (body) => body.tools?.length > 0 };

const GEMINI_MODEL = "gemini-2.5-pro";

const geminiTools = (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []);

const gemini = {
  path: `/v1beta/models/${GEMINI_MODEL}:streamGenerateContent`,
  scripted: (body) => geminiTools(body).length > 0,
  tools: geminiTools,
  results: (body) =>
    body.contents
      .flatMap((message) => message.parts.flatMap((part) => part.functionResponse ?? []))
      .map(({ id, response }) => ({ id, text: response.output ?? response.error })),
  write(reply) {
    const call = ({ id, name, input }) => ({ functionCall: { id, name, args: input } });
    const parts = typeof reply === "string" ? [{ text: reply }] : reply.map(call);
    const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
    return [`data: ${JSON.stringify({ candidates, usageMetadata: { totalTokenCount: 1 } })}\n\n`];
  },
};

module.exports = { GEMINI_MODEL, agentChat, gemini };
