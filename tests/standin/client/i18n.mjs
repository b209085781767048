import { from } from "./state.mjs";
import { strict, violation } from "./strict.mjs";

const strings = new Map();

/** This tab's. Foundry keeps it in a client setting. */
export const lang = new URLSearchParams(location.search).get("language") ?? "en";

/**
 * @param {object} table Nested, or with dotted keys.
 * @param {string} [prefix]
 */
export function addStrings(table, prefix = "") {
  for (const [key, value] of Object.entries(table)) {
    if (typeof value === "string") strings.set(prefix + key, value);
    else addStrings(value, `${prefix}${key}.`);
  }
}

/**
 * @param {string} key
 * @returns {string}
 */
function localize(key) {
  from("setup", `the translation of ${key}`);
  if (!strings.has(key)) throw violation(`missing translation ${key}`);
  return strings.get(key);
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [data]
 * @returns {string}
 */
function format(key, data = {}) {
  return localize(key).replace(/\{([^}]+)\}/g, (_, name) => {
    if (data[name] === undefined) throw violation(`no value for {${name}} in ${key}`);
    return data[name];
  });
}

/**
 * Titles and labels may be plain text, but one shaped like a key has to exist.
 * @param {string} text
 * @returns {string}
 */
export function label(text) {
  return strings.has(text) || /^[\w-]+(\.[\w-]+)+$|^[A-Z]+\.\S/.test(text) ? localize(text) : text;
}

const has = (/** @type {string} */ key) => from("setup", `the translation of ${key}`, strings.has(key));

export const i18n = strict("game.i18n", {
  localize,
  format,
  has,
  get lang() {
    return from("setup", "game.i18n.lang", lang);
  },
});
