import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Form, Outcome } from "../index.js";

/**
 * Asks in pi, as the tool does. A bad call rejects with all its problems, and `signal` or the end of the session with
 * an `AbortError`.
 */
export declare function askQuestion(call: unknown, ctx: ExtensionContext, signal?: AbortSignal): Promise<Outcome>;

type AboutFlow = {
  version: 1;
  flowId: string;
  source: "tool" | "askQuestion" | "answer" | "answer:again" | "ask:replay" | "ask:resume";
  toolCallId?: string;
};

/** `ask-user-more:started`. The values of a source's headers and cookies are blank. */
export type Started = AboutFlow & { form: Form; createdAt: number };

/** `ask-user-more:completed`. The outcome is null after an abort. */
export type Completed = AboutFlow & { outcome: Outcome | null; completedAt: number };

/** `values` and the keys of `optionNotes` are the values of options. */
export type Given = { values?: string[]; text?: string; note?: string; optionNotes?: Record<string, string> };

/** `ask-user-more:submit`. `answers` go by the ids of questions; one that is left out keeps its default. */
export type Submit = {
  requestId: string;
  flowId: string;
  response:
    | { kind: "answer"; mode?: "submit" | "elaborate"; answers: Record<string, Given>; note?: string }
    | { kind: "cancel"; reason?: string };
};

/** `ask-user-more:submit-result`. */
export type SubmitResult = { version: 1; requestId: string; flowId: string } & (
  | { ok: true }
  | { ok: false; error: "flow_not_found" | "invalid_request" | "invalid_answer"; message: string }
);
