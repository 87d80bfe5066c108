import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Outcome } from "../index.js";

export type { Completed, Started, SubmitResult } from "./data.js";

/**
 * Asks in pi, as the tool does. A bad call rejects with all its problems, and `signal` or the end of the session with
 * an `AbortError`.
 */
export declare function askQuestion(call: unknown, ctx: ExtensionContext, signal?: AbortSignal): Promise<Outcome>;

/** `values` and the keys of `optionNotes` are the values of options. In a ranking their order counts. */
export type Given = {
  values?: string[];
  text?: string;
  note?: string;
  optionNotes?: Record<string, string>;
  /** In the order of a table's rows. A row that is null, left off or without `values` keeps its default. */
  rows?: ({ values?: string[]; note?: string } | null)[];
};

/** `ask-user-more:submit`. `answers` go by the ids of questions; one that is left out keeps its default. */
export type Submit = {
  requestId: string;
  flowId: string;
  response:
    | { kind: "answer"; mode?: "submit" | "elaborate"; answers: Record<string, Given>; note?: string }
    | { kind: "cancel"; reason?: string };
};
