// The model APIs that the hosts speak. Each reads the tools and results in a request, and writes a reply as events.
// A reply is a text or a list of calls. A request that is not `scripted` is the host's own, such as for a title.

const event = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

const parts = (content) => (typeof content === "string" ? [{ text: content }] : (content ?? []));

function result(id, content, isError) {
  const text = parts(content).flatMap((part) => part.text ?? []);
  return { id, text: text.join("\n"), images: parts(content).filter((part) => /image/.test(part.type)), isError };
}

/** OpenAI chat completions, for pi. */
const chat = {
  path: "/v1/chat/completions",
  scripted: () => true,
  tools: (body) => (body.tools ?? []).map((tool) => tool.function),
  results: (body) =>
    body.messages.filter(({ role }) => role === "tool").map((message) => result(message.tool_call_id, message.content)),
  write(reply, id) {
    const chunk = (choice) => `data: ${JSON.stringify({ id, choices: [{ index: 0, ...choice }] })}\n\n`;
    const call = ({ id, name, input }, index) => {
      return { index, id, type: "function", function: { name, arguments: JSON.stringify(input) } };
    };
    const isText = typeof reply === "string";
    const content = [reply].flat().find((part) => typeof part === "string");
    const calls = isText ? undefined : reply.filter((part) => typeof part !== "string").map(call);
    return [
      chunk({ delta: { role: "assistant", content, tool_calls: calls } }),
      chunk({ delta: {}, finish_reason: isText ? "stop" : "tool_calls" }),
      "data: [DONE]\n\n",
    ];
  },
};

/** Anthropic Messages, for Claude Code. */
const messages = {
  path: "/v1/messages",
  scripted: (body) => body.tools?.length > 0,
  tools: (body) => body.tools ?? [],
  results: (body) =>
    body.messages
      .flatMap((message) => parts(message.content))
      .filter((part) => part.type === "tool_result")
      .map((part) => result(part.tool_use_id, part.content, part.is_error === true)),
  write(reply, id, { model }) {
    const block = (start, delta, index) => [
      event("content_block_start", { index, content_block: start }),
      event("content_block_delta", { index, delta }),
      event("content_block_stop", { index }),
    ];
    const text = (text, index) => block({ type: "text", text: "" }, { type: "text_delta", text }, index);
    // A list may hold texts before its calls.
    const call = (part, index) =>
      typeof part === "string"
        ? text(part, index)
        : block(
            { type: "tool_use", id: part.id, name: part.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(part.input) },
            index,
          );
    const isText = typeof reply === "string";
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      event("message_start", { message: { id, type: "message", role: "assistant", model, content: [], usage } }),
      ...[reply].flat().flatMap(call),
      event("message_delta", { delta: { stop_reason: isText ? "end_turn" : "tool_use" }, usage }),
      event("message_stop"),
    ];
  },
};

/** OpenAI Responses, for Codex. Tools may be grouped in namespaces, and may arrive inside the input. */
const responses = {
  path: "/v1/responses",
  // The request for a title may carry tools, but it alone asks for a fixed format.
  scripted: (body) => !body.text?.format,
  tools: (body) =>
    [body, ...body.input]
      .flatMap((holder) => holder.tools ?? [])
      .flatMap((tool) =>
        tool.type === "namespace" ? tool.tools.map((one) => ({ ...one, namespace: tool.name })) : tool,
      ),
  results: (body) =>
    body.input.filter((item) => item.type?.endsWith("_call_output")).map((item) => result(item.call_id, item.output)),
  write(reply, id) {
    const call = ({ id, name, namespace, input, code }) =>
      code === undefined
        ? { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(input) }
        : { type: "custom_tool_call", call_id: id, name, namespace, input: code };
    const items =
      typeof reply === "string"
        ? [{ type: "message", id: `${id}_text`, role: "assistant", content: [{ type: "output_text", text: reply }] }]
        : reply.map(call);
    return [
      event("response.created", { response: { id } }),
      ...items.map((item) => event("response.output_item.done", { item })),
      event("response.completed", { response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } }),
    ];
  },
};

module.exports = { chat, messages, responses };
