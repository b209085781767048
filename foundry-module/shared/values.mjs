// Between what is typed in a box and what is sent. Unreadable text is sent as it is, for the service to refuse.
/** @import {Json} from "./types.mjs" */

const readNumber = (/** @type {string} */ text) =>
  /^[-+−]?\d{1,15}$/.test(text) ? Number(text.replace("−", "-")) : text;

const readWords = (/** @type {string} */ text) => text.split(/[,;]/).flatMap((word) => word.trim() || []);

/**
 * Reads "Acrobatics +5, stealth: 2" as `{acrobatics: 5, stealth: 2}`.
 * @param {string} text
 * @returns {Record<string, number | string> | string}
 */
function readBonuses(text) {
  const pairs = readWords(text).map((part) => part.match(/^(\D+?)[\s:=]*([-+−]?)\s*(\d+)$/));
  if (!pairs.every((pair) => pair !== null)) return text;
  return Object.fromEntries(pairs.map(([, name, sign, digits]) => [name.toLowerCase(), readNumber(sign + digits)]));
}

const writeBonus = (/** @type {[string, number]} */ [name, bonus]) => `${name} ${bonus < 0 ? "" : "+"}${bonus}`;

/** @type {Record<string, {read: (text: string) => unknown, write: (value: any) => string}>} */
const FORMATS = {
  text: { read: String, write: String },
  number: { read: readNumber, write: String },
  faces: { read: (text) => text.split(/[\s,]+/).map(readNumber), write: (faces) => [faces].flat().join(" ") },
  words: { read: (text) => readWords(text.toLowerCase()), write: (words) => words.join(", ") },
  bonuses: { read: readBonuses, write: (bonuses) => Object.entries(bonuses).map(writeBonus).join(", ") },
};

/**
 * @param {string} kind
 * @param {string} text
 * @returns {unknown} For an empty box, nothing; or an empty list, if that is what the box holds.
 */
export function fromText(kind, text) {
  return text.trim() || kind === "words" || kind === "bonuses" ? FORMATS[kind].read(text.trim()) : undefined;
}

/**
 * @param {string} kind
 * @param {unknown} value
 * @returns {string}
 */
export function toText(kind, value) {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : FORMATS[kind].write(value);
}

/**
 * @param {Json} target
 * @param {string[]} path
 * @returns {any}
 */
export function valueAt(target, path) {
  return path.reduce((/** @type {any} */ holder, key) => holder?.[key], target);
}

/**
 * Writes a value into `target`, making the objects on the way. `undefined` deletes it.
 * @param {Json} target
 * @param {string[]} path
 * @param {unknown} value
 */
export function setValueAt(target, path, value) {
  const holder = path.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}), target);
  const key = path[path.length - 1];
  if (value === undefined) delete holder[key];
  else holder[key] = value;
}
