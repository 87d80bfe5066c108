// The exports of src/node/pi/. Data crosses as JSON text; types.d.ts has the shapes. Errors carry a text to show.

import type { Arrival, Place } from "./types.d.ts";

type Fetch = typeof import("../lib/fetch.js").fetchOptions;

/** Gives a `Standing`. */
export function standing(place: Place): string;
/** Gives `{ allowed, problem }`, either of which may be null. */
export function storeConsent(outcome: string): string;
/** Runs `/ask-user-more-config`, and gives its text. */
export function configure(place: Place, words: string): string;
export function completeArgument(start: string): string[];
/** Gives the next `{ key, call }` of `/ask-settings`, or null. */
export function settingsScreen(place: Place, key: string | null, outcome: string): string;
/** Gives a list of `Request`. */
export function unanswered(entries: string[]): string;
/** Gives a `Request`. */
export function latest(entries: string[], source: "answer:again" | "ask:replay"): string;
/** Gives a `Card`. */
export function callCard(args: string, expanded: boolean): string;
/** Gives a `Card`. */
export function resultCard(result: string, args: string | undefined, expanded: boolean): string;
export function edit(editor: string | undefined, text: string): Promise<string>;
/** Gives the payload of `submit-result`. */
export function submit(flow: Flow | undefined, payload: string): string;
/** Gives a `Closing`. */
export function unseen(call: string, turnedOff: boolean): string;
/** Gives a `Closing`. */
export function aborted(): string;

/** Both methods give a `Step`. */
export class Extractor {
  constructor(messages: string[], models: string, place: Place);
  first(): string;
  after(reply: string | undefined): string;
}

export class Flow {
  static start(request: string, place: Place, fetchOptions: Fetch): Flow;
  static transient(call: string, place: Place, fetchOptions: Fetch): Flow;
  /** Gives an `Opening`. */
  opening(): string;
  isOver(): boolean;
  fail(why: string): void;
  /** Gives a `Closing`. */
  close(): string;

  /** `keys` maps the form's actions to the host's keys. After `onWake`, call `tick`. */
  inline(arrival: Arrival, keys: string, hasSettings: boolean, onWake: () => void): void;
  setTheme(styles: Record<string, string>, beforeCaret: string, afterCaret: string): void;
  input(data: string): void;
  click(x: number, y: number): void;
  tick(): void;
  /** `rows` is the terminal's height. */
  render(width: number, rows: number): string[];
  /** Gives `{ edit?: string, settings?: true }`. */
  takeRequest(): string;
  /** Takes the saved text, or why there is none. */
  edited(text: string, saved: boolean): void;

  dialogs(arrival: Arrival, onWake: () => void): void;
  /** Gives a `Dialog`. */
  dialog(): string;
  /** Reports a key in a dialog. */
  touch(): void;
  reply(reply: string | undefined): void;
}
