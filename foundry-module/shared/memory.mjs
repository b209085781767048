// What was left half done on a card, which is drawn afresh whenever anyone acts.

const MAX_REMEMBERED = 500;

/** @type {Map<string, any>} */
export const remembered = new Map();

/**
 * Keeps a copy of a value, and forgets the oldest if there are too many.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  remembered.delete(key);
  remembered.set(key, structuredClone(value));
  if (remembered.size > MAX_REMEMBERED) remembered.delete(remembered.keys().next().value ?? "");
}
