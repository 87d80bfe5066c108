// Generated from the Rust types. Run `UPDATE_TYPES=1 cargo test types` to write it again.

import type { Form, Outcome } from "../index.js";

export type Card = { rows: Array<CardLine>,
/**
 * Whether there is more to see when expanded.
 */
folded: boolean, };

/**
 * A paragraph, which pi wraps.
 */
export type CardLine = { indent: number, spans: Array<[Color, string]>, };

/**
 * A message of the conversation, as a host's side reports it.
 */
export type ChatMessage = {
/**
 * `user` or `assistant`. The text of any other is left out.
 */
role: string, text: string,
/**
 * It is the person's, or holds a question that they have replied to.
 */
isAnswered: boolean, };

export type Closing = {
/**
 * Null after an abort, and while the answer is still to come.
 */
outcome: Outcome | null, result: ToolResult, entry: Entry | null, event: Completed | null,
/**
 * For the model, when no call waits for the outcome.
 */
message: Message | null,
/**
 * For the person, if the form did not simply end with their answer.
 */
notice: string | null,
/**
 * Belongs in pi's editor.
 */
stray: string,
/**
 * If a call of the agent waits for this, its turn ends.
 */
stopsAgent: boolean, };

/**
 * The names are those of pi's theme.
 */
export type Color = "toolTitle" | "text" | "accent" | "muted" | "mdCode" | "error";

/**
 * `ask-user-more:completed`. The outcome is null after an abort.
 */
export type Completed = { outcome: Outcome | null, completedAt: number, version: 1, flowId: string, source: FlowSource, toolCallId?: string, };

export type ConsentReply = { allowed: boolean | null,
/**
 * Why it could not be stored.
 */
problem: string | null, };

/**
 * What the extension has to know before it asks.
 */
export type ConsentState = { enabled: boolean | null, problems: Array<string>, guidance: string,
/**
 * The consent form, while `enabled` is not set.
 */
consent: unknown, };

export type Content = { "type": "text", text: string, } | { "type": "image", data: string, mimeType: string, };

export type Control = { "kind": "choice", choices: Array<string>, } | { "kind": "text", text: string, help: string, } | { "kind": "list", items: Array<Item>, };

export type Dialog = { "method": "select", title: string, options: Array<string>, } | { "method": "input", title: string, placeholder: string, } | { "method": "editor", title: string, prefill: string, } | { "method": "wait" };

/**
 * An entry to append to pi's session.
 */
export type Entry = { customType: string, data: unknown, };

/**
 * Why a form is shown.
 */
export type FlowSource = "tool" | "askQuestion" | "answer" | "answer:again" | "ask:replay" | "ask:resume";

/**
 * What the inline form needs pi to do.
 */
export type HostRequest = {
/**
 * A text to open in the person's editor.
 */
edit: string | null, settings: boolean, };

export type Item = { id: string, label: string, description: string, value: string, control: Control, };

export type Message = { content: Array<Content>, details: unknown, };

export type Opening = {
/**
 * What pi reports while it is blocked on the form.
 */
status: string, plain: boolean, entry: Entry | null, event: Started | null, };

export type Prompt = { dialog: Dialog,
/**
 * Stands in for a title that is too long for a terminal, which then has to be shown elsewhere.
 */
brief: string | null, };

/**
 * A form to show.
 */
export type Request = { source: FlowSource,
/**
 * As JSON.
 */
call: string, toolCallId?: string | null,
/**
 * The first round of a form that `/answer` found, by which later entries name that form.
 */
firstRound?: string | null,
/**
 * The round in which it was last shown.
 */
round?: string | null,
/**
 * What was last sent.
 */
sent?: Outcome | null,
/**
 * The round in which that was sent.
 */
sentIn?: string | null,
/**
 * The reply to the form before this one waits in the session for this one's to start the agent's turn.
 */
afterReply?: boolean | null,
/**
 * The last messages before a tool's call.
 */
messages?: Array<ChatMessage> | null, };

export type Screen = { title: string,
/**
 * Whether pi's dialogs are to stand in for it.
 */
plain: boolean, items: Array<Item>, };

/**
 * `ask-user-more:started`. A source's headers and cookies are left out.
 */
export type Started = { form: Form, createdAt: number, version: 1, flowId: string, source: FlowSource, toolCallId?: string, };

/**
 * What to do next.
 */
export type Step = { "kind": "ask", model: string, progress: string, timeoutMs: number, systemPrompt: string, prompt: string, } | { "kind": "found", call: string, } | { "kind": "nothing", text: string, } | { "kind": "failed", text: string, };

/**
 * `ask-user-more:submit-result`. The ids are those of the request, whatever they were.
 */
export type SubmitResult = { version: 1, requestId: string, flowId: string, } & ({ ok: true, } | { ok: false, error: "flow_not_found" | "invalid_request" | "invalid_answer", message: string, });

export type ToolResult = { isError: boolean, content: Array<Content>, details: unknown, };
