// Between what is typed in a box and what is sent. Unreadable text is sent as it is, for the service to refuse.
/** @import {Json} from "./types.mjs" */

const readNumber = (/** @type {string} */ text) =>
  /^[-+−]?\d{1,15}$/.test(text) ? Number(text.replace("−", "-")) : text;

/** @typedef {Record<string, string>} Names What a box shows for each id, as in an input's `names`. */

const LORE = "{topic} lore";

/**
 * @param {string} id
 * @param {Names} names
 * @returns {string}
 */
function nameOf(id, names) {
  if (Object.hasOwn(names, id)) return names[id];
  return LORE in names && id.endsWith(" lore") ? names[LORE].replace("{topic}", () => id.slice(0, -5)) : id;
}

/**
 * Undoes `nameOf`, so that a box means what it showed even if the table's language has changed since.
 * @param {string} typed
 * @param {Names} names
 * @returns {string}
 */
function idOf(typed, names) {
  const name = typed.toLowerCase();
  const [before, after = ""] = (names[LORE] ?? "").split("{topic}");
  const topic = name.slice(before.length, name.length - after.length);
  const ids = Object.hasOwn(names, name) ? [] : [...Object.keys(names), `${topic} lore`];
  return ids.find((id) => nameOf(id, names).toLowerCase() === name) ?? name;
}

const readWords = (/** @type {string} */ text) => text.split(/[,;]/).flatMap((word) => word.trim() || []);

/**
 * Reads "Acrobatics +5, stealth: 2" as `{acrobatics: 5, stealth: 2}`.
 * @param {string} text
 * @param {Names} names
 * @returns {Record<string, number | string> | string}
 */
function readBonuses(text, names) {
  const pairs = readWords(text).map((part) => part.match(/^(\D+?)[\s:=]*([-+−]?)\s*(\d+)$/));
  if (!pairs.every((pair) => pair !== null)) return text;
  const bonuses = new Map();
  for (const [, name, sign, digits] of pairs) {
    let id = idOf(name, names);
    // A repeat is sent too, for the service to point out.
    while (bonuses.has(id)) id += " ";
    bonuses.set(id, readNumber(sign + digits));
  }
  return Object.fromEntries(bonuses);
}

const writeBonuses = (/** @type {Record<string, number>} */ bonuses, /** @type {Names} */ names) =>
  Object.entries(bonuses)
    .map(([id, bonus]) => `${nameOf(id.trim(), names)} ${bonus < 0 ? "" : "+"}${bonus}`)
    .join(", ");

/** @typedef {{read: (text: string, names: Names) => unknown, write: (value: any, names: Names) => string}} Format */

/** @type {Record<string, Format>} */
const FORMATS = {
  text: { read: (text, names) => (Object.hasOwn(names, idOf(text, names)) ? idOf(text, names) : text), write: String },
  number: { read: readNumber, write: String },
  faces: { read: (text) => text.split(/[\s,]+/).map(readNumber), write: (faces) => [faces].flat().join(" ") },
  words: {
    read: (text, names) => readWords(text).map((word) => idOf(word, names)),
    write: (/** @type {string[]} */ words, names) => words.map((id) => nameOf(id, names)).join(", "),
  },
  bonuses: { read: readBonuses, write: writeBonuses },
};

/**
 * @param {string} kind
 * @param {string} text
 * @param {Names} [names]
 * @returns {unknown} For an empty box, nothing; or an empty list, if that is what the box holds.
 */
export function fromText(kind, text, names = {}) {
  return text.trim() || kind === "words" || kind === "bonuses" ? FORMATS[kind].read(text.trim(), names) : undefined;
}

/**
 * @param {string} kind
 * @param {unknown} value
 * @param {Names} [names]
 * @returns {string}
 */
export function toText(kind, value, names = {}) {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? nameOf(value, names) : FORMATS[kind].write(value, names);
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
