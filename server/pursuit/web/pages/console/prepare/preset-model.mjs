// Between a preset as it is stored and the shape in which it is edited.
/** @import {Catalogue} from "../../../foundry/shared/replies.mjs" */
/** @import {Json, RulesetForm} from "../../../foundry/shared/types.mjs" */
import { equal, expandPacks, formNamed, packOf, sidesOf } from "../../../foundry/shared/setup-model.mjs";

/**
 * A preset in the editor. What was typed under other rules is kept, in case they are chosen again.
 * @typedef {object} ChaseWork
 * @property {string} [name]
 * @property {string} [pitch]
 * @property {string} ruleset
 * @property {string} openedUnder The rules that it had when it was opened.
 * @property {Record<string, Json>} options By ruleset, and without the places.
 * @property {Json} inside By option, the deck or hazard table that it came with, which the table does not have.
 * @property {Json[]} places
 * @property {string} [placesUnder] The rules that those were written for, if it was not opened under them.
 * @property {Json[]} [otherPlaces] Those left under rules with forks, if these have none, or the other way about.
 * @property {Json[]} foes One for each pack, with its members' ids under `tokens`.
 */

const hasPlaces = (/** @type {RulesetForm} */ form) => form.options.some(({ path }) => path[0] === "places");

/**
 * @param {Json} preset
 * @param {RulesetForm[]} rulesets
 * @returns {ChaseWork}
 */
export function workOf(preset, rulesets) {
  const { name, pitch, ruleset, options: given, ...sides } = structuredClone(preset);
  const form = formNamed(rulesets, ruleset);
  const { places = [], ...options } = given ?? {};
  const foes = packsOf(sides[sidesOf(form).foes] ?? []);
  const inside = Object.fromEntries(Object.entries(options).filter(([, value]) => value?.name));
  return { name, pitch, ruleset, openedUnder: ruleset, options: { [ruleset]: options }, inside, places, foes };
}

/**
 * @param {Json[]} members
 * @returns {Json[]} Rows that `expandPacks` turns back into exactly these members.
 */
function packsOf(members) {
  /** @type {Json[][]} */
  const packs = [];
  for (const member of members) {
    const last = packs.at(-1);
    if (last && equal({ ...last[0], id: "" }, { ...member, id: "" })) last.push(member);
    else packs.push([member]);
  }
  return packs.map((pack) => {
    const [first] = pack;
    // One creature that is really called "Hydra x3" must not be read as three.
    if (pack.length === 1 && packOf(first).name === first.name) return first;
    const tokens = pack.map(({ id, items }) => ({ id, ...(items && { items }) }));
    return { ...first, name: `${first.name} ×${pack.length}`, tokens };
  });
}

/**
 * @param {ChaseWork} work
 * @param {RulesetForm[]} rulesets
 * @returns {Json} The preset, as the service takes it.
 */
export function presetOf({ name, pitch, ruleset, openedUnder, options, places, foes }, rulesets) {
  const form = formNamed(rulesets, ruleset);
  const side = sidesOf(form).foes;
  const read = ["id", "image", ...form[side].map(({ path }) => path[0])];
  const shown = (/** @type {Json} */ foe) =>
    ruleset === openedUnder ? foe : Object.fromEntries(Object.entries(foe).filter(([field]) => read.includes(field)));
  const route = hasPlaces(form) && places.length > 0 && { places };
  const members = withDistinctIds(expandPacks(foes)).map(shown);
  const words = pitch ? { name, pitch } : { name };
  return structuredClone({ ...words, ruleset, options: { ...options[ruleset], ...route }, [side]: members });
}

/**
 * A pack that grows may be given an id that an earlier save gave to someone else.
 * @param {Json[]} members
 * @returns {Json[]}
 */
function withDistinctIds(members) {
  const taken = new Set();
  return members.map((member) => {
    let { id } = member;
    while (taken.has(id)) id += "+";
    taken.add(id);
    return { ...member, id };
  });
}

/**
 * Chooses other rules. The first time, they take over the deck or hazard table if they have the same box for it.
 * @param {ChaseWork} work
 * @param {RulesetForm} form
 * @param {Catalogue["places"]} editors
 */
export function chooseRules(work, form, editors) {
  const carried = Object.entries(work.options[work.ruleset]).filter(([option, value]) => {
    const choices = form.options.find(({ path }) => path[0] === option)?.choices;
    return choices?.some((one) => one.value === value || value?.name);
  });
  work.options[form.name] ??= Object.fromEntries(carried);
  work.ruleset = form.name;
  const [from, to] = [editors[work.placesUnder ?? work.openedUnder], editors[form.name]];
  if (to) work.placesUnder = form.name;
  if (!from || !to || from.forks === to.forks) return;
  const convert = (/** @type {Json} */ { id, ...place }) =>
    structuredClone({ ...(equal(place, from.new_place) ? to.new_place : plainPlace(place)), id });
  const left = work.places;
  work.places = work.otherPlaces ?? left.filter(({ safe }) => !safe).map(convert);
  work.otherPlaces = left;
}

/**
 * @param {Json} place
 * @returns {Json} What means the same with forks and without. A way with no roll does not: its price is in paces.
 */
export function plainPlace({ id, name, text, ways = [] }) {
  /** @type {Json[]} */
  const rolled = ways.filter((/** @type {Json} */ { dc }) => dc !== null);
  const plain = rolled.map((way) => ({ id: way.id, name: way.name, skills: way.skills, dc: way.dc }));
  return { id, name, text, ways: plain };
}

/**
 * @param {Json} preset
 * @param {Json[]} party
 * @param {RulesetForm[]} rulesets
 * @returns {Json} A setup without the words that cannot change its odds, so that typing those asks for none.
 */
export function setupForOdds(preset, party, rulesets) {
  const wordless = (/** @type {string} */ key, /** @type {unknown} */ value) => {
    if (["text", "notes", "ending", "trick_words"].includes(key) && typeof value === "string") return undefined;
    return key === "ways" || key === "places" ? /** @type {Json[]} */ (value).map(unnamed) : value;
  };
  const { party: players, foes } = sidesOf(formNamed(rulesets, preset.ruleset));
  const options = JSON.parse(JSON.stringify(preset.options, wordless));
  return { ruleset: preset.ruleset, options, [foes]: preset[foes].map(unnamed), [players]: party };
}

const unnamed = (/** @type {Json} */ named) => ({ ...named, name: "-" });
