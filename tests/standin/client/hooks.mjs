import { state } from "./state.mjs";
import { only, strict, violation } from "./strict.mjs";

const listeners = new Map(
  [
    "init",
    "setup",
    "ready",
    "canvasReady",
    "renderChatMessageHTML",
    "createChatMessage",
    "updateChatMessage",
    "deleteChatMessage",
    "drawToken",
    "refreshToken",
    "userConnected",
    "collapseSidebar",
    "changeSidebarTab",
    "renderChatLog",
    "closeChatLog",
    "updateScene",
    "chatMessage",
    "getSceneControlButtons",
    "updateActor",
    "createItem",
    "updateItem",
    "deleteItem",
    "createActiveEffect",
    "updateActiveEffect",
    "deleteActiveEffect",
  ].map((name) => [name, new Set()]),
);
let lastId = 0;

/** @param {string} name A module's own hooks carry its id. */
function know(name) {
  if (listeners.has(name)) return;
  if (!name.startsWith(`${state.moduleId}.`)) throw violation(`unknown hook ${name}`);
  listeners.set(name, new Set());
}

/**
 * @param {string} name
 * @param {(...args: unknown[]) => unknown} callback
 * @param {{once?: boolean}} [options]
 * @returns {number}
 */
function on(name, callback, options) {
  know(name);
  only("Hooks.on options", options, ["once"]);
  listeners.get(name).add({ callback, once: options?.once });
  return ++lastId;
}

export const Hooks = strict("Hooks", {
  on,
  once: (name, callback) => on(name, callback, { once: true }),
  callAll: callHook,
});

/**
 * Like Foundry, this neither awaits a listener nor lets one stop the rest.
 * @param {string} name
 * @param {unknown[]} args
 * @returns {boolean} False if a listener returned just that.
 */
export function callHook(name, ...args) {
  know(name);
  let allowed = true;
  for (const listener of [...listeners.get(name)]) {
    if (listener.once) listeners.get(name).delete(listener);
    try {
      if (listener.callback(...args) === false) allowed = false;
    } catch (error) {
      violation(`the ${name} hook threw ${error?.stack ?? error}`);
    }
  }
  return allowed;
}
