// The exports of src/node/mod.rs and src/node/library.rs. Data crosses as JSON text.

type Fetch = typeof import("./fetch.js").fetchOptions;

/** Runs the command line, and resolves with its exit code. `program` holds the words that start it again. */
export function main(words: string[], program: string[], fetchOptions: Fetch): Promise<number>;
export function validate(call: string, options: string): string;
export function format(outcome: string): string;
export function withdraw(id: string): Promise<boolean>;
export function permissionResult(input: string, outcome: string): string;
export function printAboveForm(bytes: Uint8Array): boolean;

export class Run {
  constructor(lendTerminal: (isLent: boolean) => void);
  abort(): void;
  collect(id: string): Promise<string>;
  start(
    call: string,
    options: string,
    program: string[],
    fetchOptions: Fetch,
    onUrl?: (url: string) => unknown,
  ): Promise<string>;
}
