import type { CanUseTool } from "@anthropic-ai/claude-agent-sdk";

/**
 * A `canUseTool` for the Claude Agent SDK that puts `AskUserQuestion` to the person. It passes every other tool on, or
 * with no argument denies it.
 */
export declare function withQuestions(canUseTool?: CanUseTool): CanUseTool;
