// Words in the reader's language. English is in the code, and `pursuit catalogue` writes the rest into lang/.
// It finds only texts that are written out in double quotes, so give these functions nothing else, or `trLater`'s.

/** @typedef {Record<string, string | number>} Values */

/** @type {(key: string) => string | undefined} */
let lookUp = () => undefined;

/** @param {typeof lookUp} source Gives what a file in lang/ holds under a key, if anything. */
export function useWords(source) {
  lookUp = source;
}

/**
 * Uses other words for as long as `work` runs, which must await nothing.
 * @template Result
 * @param {typeof lookUp} source
 * @param {() => Result} work
 * @returns {Result}
 */
export function inWords(source, work) {
  const usual = lookUp;
  lookUp = source;
  try {
    return work();
  } finally {
    lookUp = usual;
  }
}

/** @type {(text: string) => string} Foundry would take a dot for a step into a nested object. */
export const keyOf = (text) => text.replaceAll(".", "·");

/** @type {(language: string) => string} Where a table's language is, in the module's folder. */
export const fileOf = (language) => `lang/${encodeURIComponent(language.replace("_", "-"))}.json`;

/** @returns {string} The language's tag, for `Intl` and for `lang` attributes. */
export const locale = () => lookUp("language") ?? "en-GB";

/**
 * Translates a whole sentence or label, and fills in its placeholders.
 * @param {string} text
 * @param {Values} [values]
 * @returns {string}
 */
export const tr = (text, values) => filled(lookUp(keyOf(text)) ?? text, values);

/**
 * As `tr`, for English that has several meanings.
 * @param {string} context Tells a translator which.
 * @param {string} text
 * @param {Values} [values]
 * @returns {string}
 */
export const trAs = (context, text, values) => filled(lookUp(keyOf(`${context}|${text}`)) ?? text, values);

/**
 * As `tr`, in the form that goes with `n`. `{n}` is filled in too.
 * @param {string} one
 * @param {string} several
 * @param {number} n
 * @param {Values} [values]
 * @returns {string}
 */
export function trN(one, several, n, values) {
  const text = lookUp(keyOf(`${one}|${new Intl.PluralRules(locale()).select(n)}`)) ?? (n === 1 ? one : several);
  return filled(text, { n, ...values });
}

/** @type {(text: string) => string} Marks English that is written before the words load. Show it with `tr`. */
export const trLater = (text) => text;

/** @type {(words: string[]) => string} As in "Ada, Ben and Cleo". */
export const listed = (words) => new Intl.ListFormat(locale()).format(words);

/**
 * @param {string} text
 * @param {Values} [values]
 * @returns {string}
 */
const filled = (text, values = {}) => text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
