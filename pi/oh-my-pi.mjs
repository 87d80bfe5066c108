// The entry for oh-my-pi, a fork of pi. It supplies packages only to an `import`, has another interface kit, and lacks
// a few things that the extension uses. They are filled in here, so that no other file has to know of it.

import * as ai from "@earendil-works/pi-ai";
import extension from "./extension.js";
import { asPiKeybindings, asPiTheme, kit } from "./oh-my-pi-kit.mjs";

/** @import { Context, Pi } from "./types.d.ts" */

/**
 * A view of `target` that also has, or replaces, these members.
 * @template {object} T
 * @param {T} target
 * @param {object} members
 * @returns {T}
 */
const withMembers = (target, members) =>
  new Proxy(target, {
    get(_, name) {
      if (Object.hasOwn(members, name)) return Reflect.get(members, name);
      const member = Reflect.get(target, name);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });

/** @param {any} host what oh-my-pi gives a view in place of its screen */
function asPiScreen(host) {
  let takeBack = () => {};
  return {
    children: [],
    get terminal() {
      return host.size();
    },
    requestRender: () => host.requestRender(),
    getShowHardwareCursor: () => false,
    stop() {
      const lent = new Promise((resolve) => {
        takeBack = () => resolve(undefined);
      });
      // This resolves once the terminal is free, or cannot be had.
      return new Promise((isFree) => {
        const lend = () => {
          isFree(undefined);
          return lent;
        };
        host.suspend(lend).catch(isFree);
      });
    },
    start: () => takeBack(),
  };
}

/** @param {Context} ctx */
function asPiContext(ctx) {
  /** @type {any} */
  const registry = ctx.modelRegistry;
  /** @type {Context["modelRegistry"]["complete"]} */
  const completeWithKey = async (model, context, options) =>
    /** @type {any} */ (ai).complete(model, context, { ...options, apiKey: await registry.getApiKey(model) });
  /** @type {(make: Function) => any} */
  const custom = (make) =>
    ctx.ui.custom((host, theme, keys, done) => make(asPiScreen(host), asPiTheme(theme), asPiKeybindings(keys), done));
  return withMembers(ctx, {
    ui: withMembers(ctx.ui, { custom, setWorkingVisible() {} }),
    scopedModels: [],
    modelRegistry: withMembers(registry, { complete: completeWithKey }),
  });
}

/**
 * What pi hands to a renderer.
 * @param {{ expanded: boolean }} options
 * @param {import("./types.d.ts").Theme} theme
 */
const viewOf = ({ expanded }, theme) => ({
  expanded,
  outputPad: 1,
  /** @type {(id: any, description: string) => string} */
  keyHint: (id, description) => theme.fg("muted", `${kit.getKeybindings().getKeys(id)[0] ?? ""} ${description}`),
});

/** @param {any} tool as pi takes it */
const asOhMyPiTool = (tool) => ({
  ...tool,
  // Otherwise the tool is not in the model's list, asks for permission, and never sees an untidy call.
  loadMode: "essential",
  approval: "read",
  lenientArgValidation: true,
  concurrency: "exclusive",
  /** @type {(id: string, call: unknown, signal: AbortSignal, onUpdate: unknown, ctx: Context) => unknown} */
  execute: (id, call, signal, onUpdate, ctx) =>
    tool.execute(id, tool.prepareArguments(call), signal, onUpdate, asPiContext(ctx)),
  /** @type {(args: unknown, options: any, theme: any) => unknown} */
  renderCall: (args, options, theme) => tool.renderCall(args, theme, viewOf(options, theme)),
  /** @type {(result: unknown, options: any, theme: any, args: unknown) => unknown} */
  renderResult: (result, options, theme, args) =>
    tool.renderResult(result, options, theme, { ...viewOf(options, theme), args }),
});

/**
 * @param {(first: any, ctx: any) => unknown} handler
 * @returns {(first: any, ctx: any) => unknown}
 */
const withPiContext = (handler) => (first, ctx) => handler(first, asPiContext(ctx));

/** @param {any} omp */
export default function register(omp) {
  /** @type {Record<string, (first: any, second: any) => unknown>} */
  const members = {
    getSettings: () => ({}),
    on: (event, handler) => omp.on(event, withPiContext(handler)),
    registerTool: (tool) => omp.registerTool(asOhMyPiTool(tool)),
    registerCommand: (name, command) =>
      omp.registerCommand(name, { ...command, handler: withPiContext(command.handler) }),
    registerMessageRenderer(type, render) {
      /** @type {(message: unknown, options: any, theme: any) => unknown} */
      const renderAsPi = (message, options, theme) => render(message, viewOf(options, theme), theme);
      omp.registerMessageRenderer(type, renderAsPi);
    },
  };
  extension.register(withMembers(/** @type {Pi} */ (omp), members), kit);
}
