// Puts a player's idea into the referee's Stunt dialog, if it arrives while that is open.
/** @import {ChaseEvent} from "./types.mjs" */

/** @type {{who: string, box: HTMLInputElement} | undefined} Only one dialog is open at a time. */
let waiting;

/**
 * @param {string} who
 * @param {HTMLInputElement} box It is to show that runner's ideas.
 */
export function awaitIdea(who, box) {
  waiting = { who, box };
}

/**
 * Fills in the waiting box, unless the referee has typed in it.
 * @param {ChaseEvent[]} events
 */
export function showIdeas(events) {
  for (const { who, idea } of events) {
    if (!idea || !waiting || who !== waiting.who || waiting.box.value !== waiting.box.defaultValue) continue;
    waiting.box.value = waiting.box.defaultValue = idea;
    waiting.box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
