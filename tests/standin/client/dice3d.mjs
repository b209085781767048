// Dice So Nice: it throws the rolls that a message is created with, or gains. The test decides when they land.

const waiting = new Map();
const counts = new Map();

export const dice = {
  /** The formula of each roll thrown. */
  thrown: [],
  land() {
    waiting.forEach((resolve) => resolve(true));
    waiting.clear();
  },
};

export const dice3d = {
  waitFor3DAnimationByMessageID: (id) => new Promise((resolve) => waiting.set(id, resolve)),
};

/**
 * @param {import("./documents.mjs").ChatMessage} message
 * @param {boolean} [old] It was in the log when the tab loaded.
 */
export function throwNewRolls(message, old) {
  if (!old) dice.thrown.push(...message.rolls.slice(counts.get(message.id) ?? 0).map((roll) => roll.formula));
  counts.set(message.id, message.rolls.length);
}
