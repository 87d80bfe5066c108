// Generated from the Rust types. Run `UPDATE_TYPES=1 cargo test types` to write it again.

export type Answer = { id: string, question: string, state: AnswerState,
/**
 * In option order, or in a ranking in the person's. What they did not rank is left out.
 */
selected: Array<Pick>,
/**
 * The question is a ranking.
 */
ranked?: boolean,
/**
 * One for each of the question's rows.
 */
rows?: Array<RowAnswer>,
/**
 * The typed answer, or the person's own answer to a choice.
 */
text?: string,
/**
 * A unified diff from a default of many lines to `text`, if that is shorter. The model gets it in place of `text`.
 */
diff?: string, note?: string,
/**
 * Notes on options, chosen or not.
 */
optionNotes?: Array<OptionNote>,
/**
 * Notes on lines of the files that the question, its options and its rows show.
 */
lineNotes?: Array<LineNote>, };

/**
 * `default`: left as it was filled in. `skipped`: not asked, because of its `when`.
 */
export type AnswerState = "answered" | "default" | "blank" | "skipped";

/**
 * One problem of a call.
 */
export type CallError = {
/**
 * Such as `questions[0].options[1].label`.
 */
path: string,
/**
 * What is wrong and what to send.
 */
message: string, };

/**
 * A clean call: what `validate` makes of an untidy one.
 */
export type Form = { title?: string,
/**
 * Markdown.
 */
context?: string, renderer?: Renderer,
/**
 * False posts the questions: the agent goes on, and gets the answers later.
 */
wait?: boolean, questions: Array<Question>, };

export type Image = { path: string, mimeType: string, };

export type LineNote = {
/**
 * In a diff, the changed file's. Otherwise the shown file's own, as the call gave it.
 */
path: string,
/**
 * The first line and the last, counted from 1.
 */
from: number, to: number,
/**
 * The lines are those of the old version.
 */
removed?: boolean,
/**
 * The number of the row whose file it is, from 1.
 */
row?: number,
/**
 * The number of the option whose file it is.
 */
option?: number, note: string, };

export type Method = "GET" | "POST";

export type Option = { label: string, value: string, description?: string, preview?: string, file?: string, recommended?: boolean, parent?: string,
/**
 * In place of `parent`, in a tree where a parent has no short name of its own.
 */
children?: Array<Option>, };

export type OptionNote = { note: string,
/**
 * Counts from 1, depth-first in a tree.
 */
index: number,
/**
 * In a tree, the path: `Parent > Child`.
 */
label: string, value: string, };

export type Outcome = { status: Status,
/**
 * One for each question. Empty unless the status is `answered`, `elaborate` or `chat`.
 */
answers: Array<Answer>,
/**
 * On the whole round, or the reason why there is no answer.
 */
note?: string, images?: Array<Image>, warnings?: Array<string>, };

/**
 * An option as an answer names it.
 */
export type Pick = {
/**
 * Counts from 1, depth-first in a tree.
 */
index: number,
/**
 * In a tree, the path: `Parent > Child`.
 */
label: string, value: string, };

export type Question = { id: string, header?: string, question: string, description?: string,
/**
 * A text file to show, as in `src/db.ts` or `src/db.ts:40-62`.
 */
file?: string,
/**
 * Absent for a choice.
 */
type?: "text" | "textarea" | "number" | "date" | "confirm" | "rank", options?: Array<Option>,
/**
 * Each takes one of the options.
 */
rows?: Array<TableRow>, source?: Source, multiSelect?: boolean, allowOther?: boolean, default?: string | string[], placeholder?: string, required: boolean, min?: number | string, max?: number | string, dateFormat?: string, when?: When, };

/**
 * Where a form is shown.
 */
export type Renderer = "auto" | "elicitation" | "terminal" | "web";

export type RowAnswer = { label: string, state: AnswerState,
/**
 * One option, or none.
 */
selected: Array<Pick>, note?: string, };

/**
 * An HTTP endpoint that lists options. The values in `headers` and `cookies` are secrets.
 */
export type Source = {
/**
 * Absolute, http or https, with no user name or password.
 */
url: string, method: Method, params: Record<string, unknown>, headers: { [key in string]: string }, cookies: { [key in string]: string }, searchParam?: string, pageParam?: string, pageSizeParam?: string, pageSize: number,
/**
 * A dotted path. Without it the body is the list.
 */
resultPath?: string, totalPath?: string, idField: string, labelField: string, childrenField: string, extraFields: Array<string>, };

export type Status = "answered" | "elaborate" | "chat" | "cancelled" | "timeout" | "unavailable";

export type TableRow = { label: string, description?: string, preview?: string, file?: string,
/**
 * The value or label of an option.
 */
recommended?: string,
/**
 * In place of the question's.
 */
default?: string, };

/**
 * Each falls back to its setting. 0 turns the warning off.
 */
export type ValidateOptions = { warnOptionsAt?: number, warnQuestionsAt?: number, };

export type Validation = { ok: true, form: Form, warnings: Array<string>, } | { ok: false, errors: Array<CallError>, };

export type When = { id: string, is: Array<string>, };

export type RunOptions = {
  /** Closes the form, and rejects with an `AbortError`. */
  signal?: AbortSignal;
  /** Gives the `timeout` outcome after this long without activity. */
  timeoutSeconds?: number;
};

export type WebOptions = RunOptions & {
  /** Whether to open the browser. The default is true. */
  open?: boolean;
  port?: number;
  /** Gets the page's link, which is for the person alone. Without it the link goes to stderr. */
  onUrl?: (url: string) => void;
};

export type AskOptions = RunOptions & { renderer?: Renderer; onUrl?: WebOptions["onUrl"] };

/** Reads a call, however untidy, or lists all its problems. */
export declare function validate(call: unknown, options?: ValidateOptions): Validation;
/** The text of an outcome, as the model gets it. */
export declare function format(outcome: Outcome): string;
/** Asks on the controlling terminal. A bad call rejects with an error whose `errors` lists its problems. */
export declare function runTui(call: unknown, options?: RunOptions): Promise<Outcome>;
/** Asks in the browser. */
export declare function runWeb(call: unknown, options?: WebOptions): Promise<Outcome>;
/** Asks on the best surface, by the settings. */
export declare function ask(call: unknown, options?: AskOptions): Promise<Outcome>;
/** Leaves the questions in the person's inbox, and gives the id to collect the answers by. It opens nothing. */
export declare function post(call: unknown): Promise<string>;
/** Waits for the outcome of posted questions, in any process. `signal` stops the wait, and the questions stay. */
export declare function collect(id: string, options?: { signal?: AbortSignal }): Promise<Outcome>;
/** What an agent needs in order to register the tool. */
export declare const tool: {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, object>; required: string[] };
};
