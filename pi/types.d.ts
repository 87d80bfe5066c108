// Short names for pi's types, and the shapes of what the addon gives as JSON.

import type * as Agent from "@earendil-works/pi-coding-agent";
import type { Outcome } from "../index.d.ts";

export type Pi = Agent.ExtensionAPI;
export type Context = Agent.ExtensionContext;
export type Theme = Agent.Theme;
export type Color = Agent.ThemeColor;
export type Kit = typeof import("@earendil-works/pi-tui");
export type Component = import("@earendil-works/pi-tui").Component;

export type Place = { cwd: string; trusted: boolean; session: string };
/** Whether the person opened the form, did not, or did not and was typing. */
export type Arrival = "asked" | "unasked" | "interrupting";
export type Standing = { enabled: boolean | null; problems: string[]; consent: unknown };

/** A form to show. Those that come from the session carry more, which only the addon reads. */
export type Request = {
  source: "tool" | "askQuestion" | "answer" | "answer:again" | "ask:replay" | "ask:resume";
  call: string;
  toolCallId?: string;
  afterReply?: boolean;
};

export type Entry = { customType: string; data: unknown };
export type Opening = { status: string; plain: boolean; entry?: Entry; event?: object };

/** There is no outcome after an abort. */
export type Closing = {
  outcome: Outcome | null;
  result: Agent.AgentToolResult<unknown>;
  entry?: Entry;
  event?: object;
  message?: Pick<Agent.AgentToolResult<unknown>, "content" | "details">;
  parting?: string;
  stray?: string;
};

/** `brief` stands in for a title that is too long for a terminal. */
export type Dialog = { brief: string | null } & (
  | { method: "select"; title: string; options: string[] }
  | { method: "input"; title: string; placeholder: string }
  | { method: "editor"; title: string; prefill: string }
  | { method: "wait" }
);

export type Step =
  | { kind: "ask"; model: string; progress: string; timeoutMs: number; systemPrompt: string; prompt: string }
  | { kind: "found"; call: string }
  | { kind: "nothing" | "failed"; text: string };

export type Card = { rows: { indent: number; spans: [Color, string][] }[]; folded: boolean };
