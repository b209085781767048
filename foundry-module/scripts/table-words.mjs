// Our own words on a card follow the table's language, like the service's around them. Foundry loads only its user's.
/** @import {Card} from "../shared/types.mjs" */
import { ID } from "./module.mjs";
import { fileOf, inWords } from "../shared/language.mjs";

export const tableWords = { onLoad() {} };

/** @type {Map<string, Record<string, string> | undefined>} Nothing, while a language's file is on its way or lost. */
const loaded = new Map([["en", {}]]);

/**
 * Draws in a card's language. Until that has loaded, it draws in Foundry's, and then `tableWords.onLoad` is called.
 * @template Drawn
 * @param {Card} card
 * @param {() => Drawn} draw
 * @returns {Drawn}
 */
export function inTablesWords({ language }, draw) {
  if (!loaded.has(language)) load(language).catch((error) => console.warn(`Pursuit has no ${language} words.`, error));
  const words = loaded.get(language);
  return words ? inWords((key) => words[key], draw) : draw();
}

/** @param {string} language */
async function load(language) {
  loaded.set(language, undefined);
  const file = await fetch(`modules/${ID}/${fileOf(language)}`);
  loaded.set(language, (await file.json()).PURSUIT);
  tableWords.onLoad();
}
