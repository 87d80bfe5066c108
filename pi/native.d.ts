// The exports of src/node/pi/. Only what a model, another extension or pi's log has written crosses as JSON text.
// Errors carry a text to show.

import type { Outcome } from "../index.js";
import type * as Data from "./data.d.ts";
import type { Arrival, Conversation } from "./types.d.ts";

type Fetch = typeof import("../lib/fetch.js").fetchOptions;

export function consentState(conversation: Conversation): Data.ConsentState;
export function storeConsent(outcome: Outcome): Data.ConsentReply;
/** Runs `/ask-user-more-config`, and gives its text. */
export function configure(conversation: Conversation, words: string): string;
export function completeArgument(start: string): string[];
export function settingsScreen(conversation: Conversation): Data.Screen;
/** Takes one of the item's choices, or what was typed. */
export function changeSetting(conversation: Conversation, id: string, value: string): void;
export function unanswered(entries: string[], conversation: Conversation): Data.Request[];
export function latest(entries: string[], source: "answer:again" | "ask:replay"): Data.Request;
export function earlierForms(entries: string[], words: string): [string, Data.Request][];
/** Takes the ids of the rounds that the session has asked, and of those among them that are on its present branch. */
export function followBranch(conversation: Conversation, inSession: string[], onBranch: string[]): void;
export function recap(entries: string[]): string | null;
export function callCard(args: string, expanded: boolean): Data.Card;
export function resultCard(
  result: { content: unknown; details: unknown },
  args: string | undefined,
  expanded: boolean,
): Data.Card;
export function edit(editor: string | undefined, text: string): Promise<string>;
export function submit(flow: Flow | undefined, payload: string): Data.SubmitResult;
export function unseen(call: string, turnedOff: boolean): Data.Closing;
/** Whether this input, which arrived together, is a paste that the terminal has not marked. */
export function holdsUnmarkedPaste(data: string): boolean;
export function aborted(): Data.Closing;

export class Extractor {
  constructor(messages: string[], models: { chat: string | undefined; usable: string[] }, conversation: Conversation);
  first(): Data.Step;
  after(reply: string | undefined): Data.Step;
}

export class Mail {
  constructor(conversation: Conversation, entries: string[], onChange: () => void);
  status(): string | null;
  /** The ids of the posted rounds. */
  posted(): string[];
  hasMessage(): boolean;
  nextMessage(): Data.Message | null;
  /** Takes a tool result or a message that is in pi's session now. */
  confirm(message: { toolCallId: string } | { details: unknown }): void;
  close(): void;
}

export class Flow {
  static posted(id: string, conversation: Conversation, fetchOptions: Fetch): Flow;
  /** Null for a call that needs a form. */
  static atOnce(
    request: Data.Request,
    conversation: Conversation,
    fetchOptions: Fetch,
    mail: Mail,
  ): Data.Closing | null;
  static start(request: Data.Request, conversation: Conversation, fetchOptions: Fetch): Flow;
  static transient(call: string, conversation: Conversation, fetchOptions: Fetch): Flow;
  opening(): Data.Opening;
  isOver(): boolean;
  fail(why: string): void;
  close(mail: Mail | undefined): Data.Closing;

  /** `keys` maps the form's actions to the host's keys. After `onWake`, call `tick`. */
  inline(arrival: Arrival, keys: Record<string, string[]>, hasSettings: boolean, onWake: () => void): void;
  setTheme(styles: Record<string, string>, caretMarker: string, drawsCaret: boolean): void;
  input(data: string): void;
  click(x: number, y: number): void;
  tick(): void;
  /** `rows` is the terminal's height. */
  render(width: number, rows: number): string[];
  /** Whether the form has a use for PageUp and PageDown now. */
  hasPages(): boolean;
  takeRequest(): Data.HostRequest;
  /** Takes the saved text, or why there is none. */
  edited(text: string, saved: boolean): void;

  dialogs(arrival: Arrival, onWake: () => void): void;
  prompt(): Data.Prompt;
  /** Reports a key in a dialog. */
  noteActivity(): void;
  reply(reply: string | undefined): void;
}
