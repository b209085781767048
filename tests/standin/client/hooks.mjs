import { only, strict, violation } from "./strict.mjs";

const listeners = new Map([
  "init", "setup", "ready", "canvasReady", "renderChatMessageHTML", "createChatMessage", "updateChatMessage",
  "deleteChatMessage", "drawToken", "refreshToken", "userConnected",
].map((name) => [name, new Set()]));
let lastId = 0;

/**
 * @param {string} name
 * @param {(...args: unknown[]) => unknown} callback
 * @param {{once?: boolean}} [options]
 * @returns {number}
 */
function on(name, callback, options) {
  if (!listeners.has(name)) throw violation(`unknown hook ${name}`);
  only("Hooks.on options", options, ["once"]);
  listeners.get(name).add({ callback, once: options?.once });
  return ++lastId;
}

export const Hooks = strict("Hooks", { on, once: (name, callback) => on(name, callback, { once: true }) });

/**
 * Like Foundry, this neither awaits a listener nor lets one stop the rest.
 * @param {string} name
 * @param {unknown[]} args
 */
export function callHook(name, ...args) {
  for (const listener of [...listeners.get(name)]) {
    if (listener.once) listeners.get(name).delete(listener);
    try {
      listener.callback(...args);
    } catch (error) {
      violation(`the ${name} hook threw ${error?.stack ?? error}`);
    }
  }
}
