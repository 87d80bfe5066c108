// Short names for pi's types. data.d.ts has those of the addon's structs.

import type * as Agent from "@earendil-works/pi-coding-agent";

export type Pi = Agent.ExtensionAPI;
export type Context = Agent.ExtensionContext;
export type Theme = Agent.Theme;
export type Color = Agent.ThemeColor;
export type Kit = typeof import("@earendil-works/pi-tui");
export type Component = import("@earendil-works/pi-tui").Component;

export type Conversation = { cwd: string; trusted: boolean; id: string };
/** Whether the person opened the form, did not, or did not and was typing. */
export type Arrival = "asked" | "unasked" | "interrupting";

export type * from "./data.d.ts";
