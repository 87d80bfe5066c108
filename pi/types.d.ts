// Short names for pi's types. data.d.ts has those of what the addon gives as JSON.

import type * as Agent from "@earendil-works/pi-coding-agent";

export type Pi = Agent.ExtensionAPI;
export type Context = Agent.ExtensionContext;
export type Theme = Agent.Theme;
export type Color = Agent.ThemeColor;
export type Kit = typeof import("@earendil-works/pi-tui");
export type Component = import("@earendil-works/pi-tui").Component;

export type Place = { cwd: string; trusted: boolean; session: string };
/** Whether the person opened the form, did not, or did not and was typing. */
export type Arrival = "asked" | "unasked" | "interrupting";

/** JSON text that holds a `T`. `parse` in shared.js gives it. */
export type Json<T> = string & { readonly holds: T };

export type * from "./data.d.ts";
