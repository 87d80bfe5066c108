// The exports of src/node/pi/. Data crosses as JSON text. Errors carry a text to show.

import type * as Data from "./data.d.ts";
import type { Arrival, Json, Place } from "./types.d.ts";

type Fetch = typeof import("../lib/fetch.js").fetchOptions;

export function consentState(place: Place): Json<Data.ConsentState>;
export function storeConsent(outcome: string): Json<Data.ConsentReply>;
/** Runs `/ask-user-more-config`, and gives its text. */
export function configure(place: Place, words: string): string;
export function completeArgument(start: string): string[];
export function settingsScreen(place: Place): Json<Data.Screen>;
/** Takes one of the item's choices, or what was typed. */
export function changeSetting(place: Place, id: string, value: string): void;
export function unanswered(entries: string[], place: Place): Json<Data.Request[]>;
export function latest(entries: string[], source: "answer:again" | "ask:replay"): Json<Data.Request>;
export function earlierForms(entries: string[], words: string): Json<[string, Data.Request][]>;
/** Takes the ids of the rounds that the session has asked, and of those among them that are on its present branch. */
export function followBranch(place: Place, inSession: string[], onBranch: string[]): void;
export function recap(entries: string[]): string | null;
export function callCard(args: string, expanded: boolean): Json<Data.Card>;
export function resultCard(result: string, args: string | undefined, expanded: boolean): Json<Data.Card>;
export function edit(editor: string | undefined, text: string): Promise<string>;
export function submit(flow: Flow | undefined, payload: string): Json<Data.SubmitResult>;
export function unseen(call: string, turnedOff: boolean): Json<Data.Closing>;
/** Whether this input, which arrived together, is a paste that the terminal has not marked. */
export function holdsUnmarkedPaste(data: string): boolean;
export function aborted(): Json<Data.Closing>;

export class Extractor {
  constructor(messages: string[], models: string, place: Place);
  first(): Json<Data.Step>;
  after(reply: string | undefined): Json<Data.Step>;
}

export class Mail {
  constructor(place: Place, entries: string[], onChange: () => void);
  status(): string | null;
  /** The ids of the posted rounds. */
  posted(): string[];
  hasMessage(): boolean;
  nextMessage(): Json<Data.Message | null>;
  /** Takes a tool result or a message that is in pi's session now. */
  confirm(message: string): void;
  close(): void;
}

export class Flow {
  static posted(id: string, place: Place, fetchOptions: Fetch): Flow;
  /** Null for a call that needs a form. */
  static atOnce(request: string, place: Place, fetchOptions: Fetch, mail: Mail): Json<Data.Closing | null>;
  static start(request: string, place: Place, fetchOptions: Fetch): Flow;
  static transient(call: string, place: Place, fetchOptions: Fetch): Flow;
  opening(): Json<Data.Opening>;
  isOver(): boolean;
  fail(why: string): void;
  close(mail: Mail | undefined): Json<Data.Closing>;

  /** `keys` maps the form's actions to the host's keys. After `onWake`, call `tick`. */
  inline(arrival: Arrival, keys: string, hasSettings: boolean, onWake: () => void): void;
  setTheme(styles: Record<string, string>, caretMarker: string, drawsCaret: boolean): void;
  input(data: string): void;
  click(x: number, y: number): void;
  tick(): void;
  /** `rows` is the terminal's height. */
  render(width: number, rows: number): string[];
  /** Whether the form has a use for PageUp and PageDown now. */
  hasPages(): boolean;
  takeRequest(): Json<Data.HostRequest>;
  /** Takes the saved text, or why there is none. */
  edited(text: string, saved: boolean): void;

  dialogs(arrival: Arrival, onWake: () => void): void;
  prompt(): Json<Data.Prompt>;
  /** Reports a key in a dialog. */
  noteActivity(): void;
  reply(reply: string | undefined): void;
}
