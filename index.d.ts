// Generated from the Rust types. Run `UPDATE_TYPES=1 cargo test types` to write it again.

/** Asks on the best surface, by the settings. A bad call rejects with a `TypeError` whose `errors` lists its problems. */
export declare function ask(call: unknown, options?: AskOptions): Promise<Outcome>;
/** Asks on the controlling terminal. */
export declare function runTui(call: unknown, options?: RunOptions): Promise<Outcome>;
/** Asks in the browser. */
export declare function runWeb(call: unknown, options?: WebOptions): Promise<Outcome>;
/** The answer to the question with this id, or `undefined` unless the status is `answered`. An unknown id throws. */
export declare function answerTo(outcome: Outcome, id: string): Answer | undefined;

/** Leaves the questions in the person's inbox, and gives the id to collect the answers by. It opens nothing. */
export declare function post(call: unknown, options?: PostOptions): Promise<string>;
/** Waits for the outcome of posted questions, in any process. `signal` stops the wait, and the questions stay. */
export declare function collect(id: string, options?: { signal?: AbortSignal }): Promise<Outcome>;
/** Takes back posted questions, and frees their key. Gives false if they had ended already. */
export declare function withdraw(id: string): Promise<boolean>;

/** What an agent needs in order to register the tool. */
export declare const tool: {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, object>; required: string[] };
};
/** The tool's input as a Standard Schema. It shows a model `tool.inputSchema`, and lets every call through to be mended. */
export declare const toolSchema: {
  type: "object";
  "~standard": {
    version: 1;
    vendor: string;
    validate: (call: unknown) => { value: unknown };
    jsonSchema: Record<"input" | "output", () => Record<string, unknown>>;
  };
};
/** Asks what a model has sent, and gives the text for it: the outcome, or what is wrong with the call. */
export declare function runTool(call: unknown, options?: AskOptions): Promise<string>;
/** Reads a call, however untidy, or lists all its problems. */
export declare function validate(call: unknown, options?: ValidateOptions): Validation;
/** The text of an outcome, as the model gets it. */
export declare function format(outcome: Outcome): string;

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

export type PostOptions = {
  /** One key in a project gives one round, until that is withdrawn or removed. With another call it is an error. */
  key?: string;
};

/** A call as one writes it, for `satisfies Call`: several questions, or one by itself. */
export type Call = {
  title?: string;
  /** Markdown that is shown above the questions. */
  context?: string;
  renderer?: Renderer;
} & ({ questions: readonly CallQuestion[] } | CallQuestion);

export type CallQuestion = {
  /** Markdown. With no options, source or type, the answer is a text. */
  question: string;
  /** For `answerTo` and `when`. The default is `q1`, `q2` and so on. */
  id?: string;
  /** The label of its tab. */
  header?: string;
  /** Markdown. */
  description?: string;
  /** A text file to show, as in `src/db.ts` or `src/db.ts:40-62`. */
  file?: string;
  type?: "choice" | "text" | "textarea" | "number" | "date" | "confirm" | "rank";
  options?: readonly (string | CallOption)[];
  /** Things to decide, each by one of the options. */
  rows?: readonly (string | TableRow)[];
  /** Loads the options from an HTTP API. */
  source?: string | (Partial<Source> & { url: string });
  multiSelect?: boolean;
  /** False takes away the person's own answer. */
  allowOther?: boolean;
  /** Filled in: a value or label, a list of them, a text, a number or a boolean. */
  default?: string | number | boolean | readonly string[];
  placeholder?: string;
  /** Without it, a blank answer is valid. */
  mustAnswer?: boolean;
  /** The same as `mustAnswer`. */
  required?: boolean;
  /** Picks, characters, a number or a date. */
  min?: number | string;
  max?: number | string;
  /** The date-fns letters `y M d H m`. The default is `yyyy-MM-dd`. */
  dateFormat?: string;
  /** It is asked only if that earlier question has one of these answers, or without `is` any answer. */
  when?: { id: string; is?: readonly string[] };
};

export type CallOption = {
  label: string;
  /** The default is the label. */
  value?: string;
  description?: string;
  /** Markdown, code or a diff. */
  preview?: string;
  file?: string;
  /** A badge, and where the cursor starts. It picks nothing. */
  recommended?: boolean;
  /** The value or label of another option, which makes a tree. */
  parent?: string;
  children?: readonly (string | CallOption)[];
};

export type Answer = {
  id: string;
  question: string;
  state: AnswerState;
  /** In option order, or in a ranking in the person's. What they did not rank is left out. */
  selected: Pick[];
  /** The question is a ranking. */
  ranked?: boolean;
  /** One for each of the question's rows. */
  rows?: RowAnswer[];
  /** The typed answer, or the person's own answer to a choice. */
  text?: string;
  /** The answer to a `confirm`: true for Yes, false for No, and absent if there is none. */
  confirmed?: boolean;
  /** The answer to a `number`. */
  number?: number;
  /** A unified diff from a default of many lines to `text`, if that is shorter. The model gets it in place of `text`. */
  diff?: string;
  note?: string;
  /** Notes on options, chosen or not. */
  optionNotes?: OptionNote[];
  /** Notes on lines of the files that the question, its options and its rows show. */
  lineNotes?: LineNote[];
};

/** `default`: left as it was filled in. `skipped`: not asked; because of its `when`. */
export type AnswerState = "answered" | "default" | "blank" | "skipped";

/** One problem of a call. */
export type CallError = {
  /** Such as `questions[0].options[1].label`. */
  path: string;
  /** What is wrong and what to send. */
  message: string;
};

/** A clean call: what `validate` makes of an untidy one. */
export type Form = {
  title?: string;
  /** Markdown. */
  context?: string;
  renderer?: Renderer;
  /** False posts the questions: the agent goes on, and gets the answers later. */
  wait?: boolean;
  questions: Question[];
};

export type Image = {
  path: string;
  mimeType: string;
};

export type LineNote = {
  /** In a diff, the changed file's. Otherwise the shown file's own, as the call gave it. */
  path: string;
  /** The first line and the last, counted from 1. Both are 0 for a note on a diff's changed file as a whole. */
  from: number;
  to: number;
  /** The lines are those of the old version. */
  removed?: boolean;
  /** The number of the row whose file it is, from 1. */
  row?: number;
  /** The number of the option whose file it is. */
  option?: number;
  note: string;
};

export type Method = "GET" | "POST";

export type Option = {
  label: string;
  value: string;
  description?: string;
  preview?: string;
  file?: string;
  recommended?: boolean;
  parent?: string;
  /** In place of `parent`, in a tree where a parent has no short name of its own. */
  children?: Option[];
};

export type OptionNote = {
  note: string;
  /** Counts from 1, depth-first in a tree. */
  index: number;
  /** In a tree, the path: `Parent > Child`. */
  label: string;
  value: string;
};

export type Outcome = {
  status: Status;
  /** One for each question. Empty unless the status is `answered`, `elaborate` or `chat`. */
  answers: Answer[];
  /** On the whole round, or the reason why there is no answer. */
  note?: string;
  images?: Image[];
  warnings?: string[];
};

/** An option as an answer names it. */
export type Pick = {
  /** Counts from 1, depth-first in a tree. */
  index: number;
  /** In a tree, the path: `Parent > Child`. */
  label: string;
  value: string;
};

export type Question = {
  id: string;
  header?: string;
  question: string;
  description?: string;
  /** A text file to show, as in `src/db.ts` or `src/db.ts:40-62`. */
  file?: string;
  /** Absent for a choice. */
  type?: "text" | "textarea" | "number" | "date" | "confirm" | "rank";
  options?: Option[];
  /** Each takes one of the options. */
  rows?: TableRow[];
  source?: Source;
  multiSelect?: boolean;
  allowOther?: boolean;
  default?: string | string[];
  placeholder?: string;
  required: boolean;
  min?: number | string;
  max?: number | string;
  dateFormat?: string;
  when?: When;
};

/** Where a form is shown. */
export type Renderer = "auto" | "elicitation" | "terminal" | "web";

export type RowAnswer = {
  label: string;
  state: AnswerState;
  /** One option, or none. */
  selected: Pick[];
  note?: string;
};

/** An HTTP endpoint that lists options. The values in `headers` and `cookies` are secrets. */
export type Source = {
  /** Absolute, http or https, with no user name or password. */
  url: string;
  method: Method;
  params: Record<string, unknown>;
  headers: Record<string, string>;
  cookies: Record<string, string>;
  searchParam?: string;
  pageParam?: string;
  pageSizeParam?: string;
  pageSize: number;
  /** A dotted path. Without it the body is the list. */
  resultPath?: string;
  totalPath?: string;
  idField: string;
  labelField: string;
  childrenField: string;
  extraFields: string[];
};

export type Status = "answered" | "elaborate" | "chat" | "cancelled" | "timeout" | "unavailable";

export type TableRow = {
  label: string;
  description?: string;
  preview?: string;
  file?: string;
  /** The value or label of an option. */
  recommended?: string;
  /** In place of the question's. */
  default?: string;
};

/** Each falls back to its setting. 0 turns the warning off. */
export type ValidateOptions = {
  warnOptionsAt?: number;
  warnQuestionsAt?: number;
};

export type Validation = { ok: true; form: Form; warnings: string[] } | { ok: false; errors: CallError[] };

export type When = {
  id: string;
  is: string[];
};
