// Lends this program's terminal to a form: stdin is not read meanwhile, and what is printed goes above the form.

const addon = require("./addon.js");

/**
 * Gives an object a method of its own, and returns what takes that away again.
 * @param {any} object
 * @param {string} name
 * @param {(...args: any[]) => unknown} method
 */
function override(object, name, method) {
  const before = Object.getOwnPropertyDescriptor(object, name);
  object[name] = method;
  return () => {
    // Whoever has wrapped it since would lose their wrapper.
    if (object[name] !== method) return;
    if (before) Object.defineProperty(object, name, before);
    else delete object[name];
  };
}

/**
 * `pause()` would not stop a "readable" listener, nor last beyond readline's next prompt. So the stream is left as it is,
 * and what it asks of the terminal is put off until the form has closed.
 * @param {NodeJS.ReadStream} stdin
 */
function holdStream(stdin) {
  const handle = Reflect.get(stdin, "_handle");
  if (!handle) return () => {};
  /** @type {unknown[] | undefined} */
  let mode;
  handle.readStop();
  const undo = [
    override(handle, "readStart", () => 0),
    override(handle, "setRawMode", (...wanted) => {
      mode = wanted;
      return 0;
    }),
  ];
  return () => {
    for (const step of undo) step();
    if (stdin.destroyed) return;
    if (mode) handle.setRawMode(...mode);
    if (handle.reading) handle.readStart();
  };
}

/** Node makes the stream at its first use, and `readSync(0)` fails from then on. So it must not be made here. */
function holdInput() {
  const property = Object.getOwnPropertyDescriptor(process, "stdin");
  /** @type {{ fd?: number }[] | undefined} */
  const streams = Reflect.get(process, "_getActiveHandles")?.();
  if (!property?.get || streams?.some(({ fd }) => fd === 0)) return holdStream(process.stdin);
  const restore = () => Object.defineProperty(process, "stdin", property);
  /** @type {() => unknown} */
  let release = restore;
  function get() {
    restore();
    release = holdStream(process.stdin);
    return process.stdin;
  }
  Object.defineProperty(process, "stdin", { ...property, get });
  return () => release();
}

/** @param {NodeJS.WriteStream} stream */
function divertOutput(stream) {
  const { write } = stream;
  return override(stream, "write", (chunk, ...rest) => {
    const encoding = typeof rest[0] === "string" ? /** @type {BufferEncoding} */ (rest[0]) : undefined;
    const bytes = typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk;
    if (!(bytes instanceof Uint8Array && addon.printAboveForm(bytes)))
      return Reflect.apply(write, stream, [chunk, ...rest]);
    if (typeof rest.at(-1) === "function") process.nextTick(rest.at(-1));
    return true;
  });
}

let borrowers = 0;
/** @type {(() => void)[]} */
let undo = [];

/** @param {boolean} isLent true before a form takes the terminal, and false once it has left it */
exports.lendTerminal = (isLent) => {
  borrowers += isLent ? 1 : -1;
  if (isLent && borrowers === 1) {
    // Loaded here, because it takes as long to load as the whole library.
    const { isatty } = require("node:tty");
    const terminals = [isatty(1) && process.stdout, isatty(2) && process.stderr];
    undo = terminals.flatMap((stream) => (stream ? [divertOutput(stream)] : []));
    if (isatty(0)) undo.push(holdInput());
  } else if (borrowers === 0) for (const step of undo.splice(0)) step();
};
