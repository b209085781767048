import { keyOf, tr, trLater, useWords } from "../shared/language.mjs";
import { Refusal, Unreachable } from "../shared/link.mjs";

export const ID = "pursuit-relay";

useWords((key) => (game.i18n.has(`PURSUIT.${key}`) ? game.i18n.localize(`PURSUIT.${key}`) : undefined));

/** @type {(text: string) => string} Names one of `trLater`'s texts, for Foundry to translate when it shows it. */
export const foundryKey = (text) => `PURSUIT.${keyOf(text)}`;

/** The states of the link to the service. */
export const LINK_WORDS = {
  unpaired: trLater("This browser is not paired with Pursuit yet."),
  connecting: trLater("Connecting to Pursuit…"),
  up: trLater("Connected to Pursuit."),
  following: trLater("Connected to Pursuit. Another tab is posting the cards."),
  down: trLater("Pursuit is not answering. Check that it is open; play then carries on where it stopped."),
  refused: trLater("Pursuit no longer accepts this browser's key. Click Start Pursuit to pair again."),
};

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
  if (error instanceof Unreachable) return error.message || tr(LINK_WORDS.down);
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
