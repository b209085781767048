// Keeps a page in its table's language. Whatever it draws with words waits for them, by `withWords` or `whenWorded`.
/** @import {View} from "../foundry/shared/types.mjs" */
import { fileOf, locale, useWords } from "../foundry/shared/language.mjs";

/** @typedef {{language: string, metres: boolean}} Speech */

const ENGLISH = "en";
const PATIENCE_MS = 5_000;

/** @type {Speech | undefined} */
let spoken;
/** The language's file could not be had, so English stands in until the link next comes up. */
let lacking = false;
/** @type {(() => void)[]} */
const listeners = [];
let turn = Promise.resolve();
let waiting = 0;

/** @returns {Speech} What the service should be asked to answer in. */
export const speech = () => spoken ?? { language: ENGLISH, metres: false };

/** @param {() => void} listener Called when the page first has its words, and whenever its language or units change. */
export function whenWorded(listener) {
  listeners.push(listener);
  if (spoken) listener();
}

/**
 * @template {HTMLElement} Lasting
 * @param {Lasting} element One that is never drawn again.
 * @param {() => string} words
 * @param {"textContent" | "ariaLabel" | "title"} [property]
 * @returns {Lasting} The element, whose words now follow the language.
 */
export function worded(element, words, property = "textContent") {
  whenWorded(() => (element[property] = words()));
  return element;
}

/**
 * Makes a link's listeners wait for the words that they need. They are still called in order.
 * @typedef {ConstructorParameters<typeof import("../foundry/shared/link.mjs").Link>[0]} LinkOptions
 * @param {LinkOptions} options
 * @returns {LinkOptions}
 */
export function withWords(options) {
  const { table, onUpdate, onState, onUnreadable } = options;
  const guess = () => (spoken ? undefined : guessLanguage(table));
  return {
    ...options,
    onUpdate: (update) => inTurn(() => follow(table, update.view, Boolean(update.welcome)), () => onUpdate(update)),
    // The update that brought the link up comes next, and names the language.
    onState: (state) => inTurn(() => (state === "up" ? undefined : guess()), () => onState?.(state)),
    onUnreadable: (message) => inTurn(guess, () => onUnreadable?.(message)),
  };
}

/**
 * Takes the language that a table last had in this browser, or else the first of the browser's that Pursuit has.
 * @param {string} table
 */
export async function guessLanguage(table) {
  const known = localStorage.getItem(`pursuit.language.${table}`);
  for (const language of known ? [known] : navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])) {
    const words = await fetchWords(language);
    if (!words) continue;
    speak({ language, metres: false }, words);
    return;
  }
  speak({ language: known ?? ENGLISH, metres: false }, undefined);
}

/**
 * @param {() => Promise<void> | undefined} load Gives nothing if the words are there already.
 * @param {() => void} draw Called at once if possible, since an update is drawn before its command is answered.
 */
function inTurn(load, draw) {
  const loading = waiting ? turn.then(load) : load();
  if (!loading) {
    draw();
    return;
  }
  waiting += 1;
  turn = loading.then(draw).catch(reportError).finally(() => (waiting -= 1));
}

/**
 * @param {string} table
 * @param {View} view
 * @param {boolean} first Whether the link has just come up.
 * @returns {Promise<void> | undefined}
 */
function follow(table, { language, overlay: { metres } }, first) {
  const same = language === spoken?.language && metres === spoken.metres;
  try {
    if (first || !same) localStorage.setItem(`pursuit.language.${table}`, language);
  } catch {
    // Drafts may have taken all the room, and this only improves a guess.
  }
  if (same && !(first && lacking)) return;
  return fetchWords(language).then((words) => (words || !same ? speak({ language, metres }, words) : undefined));
}

/**
 * @param {string} language
 * @returns {Promise<Record<string, string> | undefined>} Nothing, if its file cannot be had.
 */
async function fetchWords(language) {
  if (language.split("-")[0] === ENGLISH) return {};
  const file = new URL(`../foundry/${fileOf(language)}`, import.meta.url);
  return fetch(file, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(async (response) => (await response.json()).PURSUIT)
    .catch(() => undefined);
}

/**
 * @param {Speech} wanted
 * @param {Record<string, string> | undefined} words
 */
function speak(wanted, words) {
  [spoken, lacking] = [wanted, !words];
  useWords((key) => words?.[key]);
  document.documentElement.lang = locale();
  for (const listener of listeners) listener();
}
