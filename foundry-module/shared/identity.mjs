// Who a form's row stands for, as a name is typed in it.
/** @import {Json} from "./types.mjs" */
import { randomId } from "./dom.mjs";
import { equal } from "./setup-model.mjs";

/**
 * @typedef {object} Row
 * @property {string} own The id that it has under any name that is nobody else's.
 * @property {Json} first What it held when it was first drawn.
 * @property {Json} [sample] The sample runner that it began as.
 * @property {Map<string, Json>} earlier What it held for each id that it has had.
 */

/** @type {WeakMap<Json, Row>} Rows outlast a redraw. */
const rows = new WeakMap();

/**
 * Makes the function to call when a member's name has been typed, which says whether they are now someone else.
 * A known character's name makes the member that character. Any other renames them, unless they are a sample runner,
 * who gives way to a newcomer. Whatever was typed for each of these is kept, in case the name changes back.
 * @param {Json} member It is changed in place.
 * @param {() => Json[]} known The characters that they could be.
 * @param {Json[]} [samples]
 * @returns {() => boolean}
 */
export function nameFollower(member, known, samples = []) {
  const sample = samples.find(({ id, name }) => id === member.id && name === member.name);
  const own = sample ? randomId() : member.id;
  const row = rows.get(member) ?? { own, first: { ...member }, sample, earlier: new Map() };
  rows.set(member, row);
  return () => {
    const { name } = member;
    const others = [...known(), ...(row.sample ? [row.sample] : [])];
    const found = others.find((one) => one.name.toLowerCase() === name?.toLowerCase());
    const id = found?.id ?? row.own;
    const changes = id !== member.id;
    if (changes) {
      row.earlier.set(member.id, { ...member });
      const next = row.earlier.get(id) ?? (found ? structuredClone(found) : inPlaceOf(row));
      for (const field of Object.keys(member)) delete member[field];
      Object.assign(member, next, { id, name });
    }
    if (found) member.name = found.name;
    return changes;
  };
}

/**
 * @param {Row} row
 * @returns {Json} A newcomer with the numbers in a sample runner's row, and none of that runner's wounds or gear.
 */
function inPlaceOf({ first, sample = {}, earlier }) {
  const newcomer = structuredClone(earlier.get(sample.id) ?? {});
  const isOwn = (/** @type {Json} */ item) =>
    !sample.items.some((/** @type {Json} */ { id, name }) => id === item.id && name === item.name);
  if (newcomer.hp === first.hp) newcomer.hp = newcomer.max_hp;
  if (newcomer.max_hp === first.max_hp) delete newcomer.max_hp;
  if (equal(newcomer.skills, sample.skills)) delete newcomer.skills;
  return { ...newcomer, items: newcomer.items?.filter(isOwn) };
}
