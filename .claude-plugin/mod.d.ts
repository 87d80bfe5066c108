// The part of Claude Code's interface for mods that mod.js uses, and the orders of src/mcp/claude/link.rs.

export type Order = { id: number | null } & (
  | { do: "run"; argv: string[]; ifTyping: string[]; env: Record<string, string> }
  | { do: "submit"; text: string; conversation: string; round: string }
  | { do: "status"; text: string | null }
  | { do: "log" | "fill"; text: string }
);

type Message = { role: "user" | "assistant"; text: string; toolUses: { tool_use_id: string; agentId?: string }[] };
type Origin = { kind: string };

export interface Engine {
  agent: { list(): Promise<{ id: string; description: string }[]> };
  clock: { sleep(ms: number): Promise<void> };
  command: { register(command: { name: string; description: string; immediate?: true }): Promise<unknown> };
  http: { fetch(url: string, init: { method: "POST"; body: string; socketPath?: string }): Promise<{ text: string }> };
  mcp: { call(server: string, tool: string, args: object): Promise<{ content: { text: string }[] }> };
  process: {
    run(argv: string[], init: { terminal: true; env: Record<string, string> }): Promise<{ exitCode: number }>;
  };
  prompt: {
    read(): Promise<{ text: string }>;
    fill(input: { text: string; mode: "insert" }): Promise<unknown>;
    submit(input: { text: string; asUser: true; wait?: boolean }): Promise<{ drop?: string }>;
  };
  session: {
    id(): Promise<string>;
    info(): Promise<{ transcriptPath: string; isScreenReader?: boolean }>;
    messages(): Promise<Message[]>;
    messages(of?: { agentId: string }): Promise<Message[] | { deny: string }>;
  };
  ui: {
    log(text: string): void;
    status(text: string | undefined): void;
  };
}

interface Events {
  "session.start": { isInteractive: boolean };
  "session.load": { id: string; messages?: unknown };
  "classic.SessionStart": { source: string; session_id: string };
  "prompt.submit": { origin: Origin };
  "prompt.edit": object;
  "ui.key": { ctrl?: boolean };
  "turn.start": { agentId?: string };
  "turn.complete": { agentId?: string };
  "tool.call": { tool_use_id?: string; agentId?: string; mod?: unknown };
  "command.run": { origin: Origin; args: string };
}

type Hook<E> = ($: Engine, e: E, next: (e: E) => Promise<unknown>) => unknown;

export interface On {
  <Name extends keyof Events>(name: Name, hook: Hook<Events[Name]>): void;
  <Name extends keyof Events>(name: Name, matcher: object, hook: Hook<Events[Name]>): void;
}
