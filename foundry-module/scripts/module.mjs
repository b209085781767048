import { Refusal, Unreachable } from "../shared/link.mjs";

export const ID = "pursuit-relay";

/**
 * Looks up the module's own words in lang/en.json, and fills in their placeholders.
 * @param {string} key Without the prefix `PURSUIT.`
 * @param {Record<string, string>} [data]
 * @returns {string}
 */
export function localize(key, data = {}) {
  return game.i18n.format(`PURSUIT.${key}`, data);
}

/**
 * Calls the hook `pursuit-relay.NAME`, for macros and other modules.
 * @param {"card" | "chases" | "event"} name
 * @param {object} subject
 */
export function callHook(name, subject) {
  /** @type {any} */ (Hooks).callAll(`${ID}.${name}`, subject);
}

/**
 * Words for something that went wrong. A fault of our own is thrown on, for the console.
 * @param {unknown} error
 * @returns {string}
 */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (error instanceof Unreachable) return error.message || localize("Link.down");
  throw error;
}

/**
 * Shows a warning, as plain text: notifications are HTML, and a message may hold a character's name.
 * @param {string} text
 */
export function warn(text) {
  ui.notifications.warn(foundry.utils.escapeHTML(text));
}

/** @param {string} text Shown as a notice, in plain text. */
export function inform(text) {
  ui.notifications.info(foundry.utils.escapeHTML(text));
}

/**
 * Does some work, and shows a refusal or a dropped link as a warning.
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether it worked. If not, the user has been told why.
 */
export async function attempt(work) {
  try {
    await work();
    return true;
  } catch (error) {
    warn(explain(error));
    return false;
  }
}
