// Changes to a route or a deck that keep its ways and ambushes pointing somewhere. Each edits its `work` in place.
/** @import {Json} from "../../../foundry/shared/types.mjs" */
import { randomId } from "../../../foundry/shared/dom.mjs";

/**
 * Something that was deleted, with all that is needed to put it back after further typing.
 * @typedef {object} Removal
 * @property {"places" | "finales" | "ways" | "foes" | "entries"} list
 * @property {number} index
 * @property {Json} item
 * @property {string} [place] The id of the place that held a way.
 * @property {Mend[]} [mended] The ways that led to a place.
 * @property {Removal[]} [ambushes] Those who waited there.
 */

/** @typedef {{place: string, way: string, from?: string, to?: string}} Mend */

/**
 * @param {Json} place From a deck, or a new one.
 * @returns {Json} A copy whose id no route or deck has.
 */
export const copyOf = (place) => ({ ...structuredClone(place), id: randomId() });

/** @type {(work: Json) => Json[]} A route's or a deck's places, and then a deck's finales. */
export const everyPlace = ({ places = [], finales = [] }) => [...places, ...finales];

/** @type {(work: Json, place: Json) => "places" | "finales"} The list that holds it. */
export const listOf = ({ finales }, place) => (finales?.includes(place) ? "finales" : "places");

/** @type {(place: Json) => Json[]} Those that can lead to a place of the route. */
const onwardWays = (place) => (place.ways ?? []).filter((/** @type {Json} */ way) => !way.apart);

/** @type {(places: Json[], place: Json) => Json | undefined} */
export const nextAfter = (places, place) => places[places.indexOf(place) + 1];

/** @type {(places: Json[], place: Json, way: Json | undefined) => string | undefined} */
const leadsTo = (places, place, way) => way?.to ?? nextAfter(places, place)?.id;

/**
 * Points a way at a place, by name only if that is not simply the next.
 * @param {Json[]} places
 * @param {Json} place
 * @param {Json} way
 * @param {string | undefined} to
 */
function point(places, place, way, to) {
  if (to === undefined || to === nextAfter(places, place)?.id) delete way.to;
  else way.to = to;
}

/**
 * Adds a place at the end, or just short of the safe place that ends the route. Branches that met there now meet at it.
 * @param {Json} work
 * @param {Json} added
 */
export function append({ places }, added) {
  const end = places.at(-1);
  if (!end?.safe || added.safe) {
    places.push(added);
    return;
  }
  for (const place of places) {
    const ways = onwardWays(place);
    if (!ways.every((way) => leadsTo(places, place, way) === end.id)) continue;
    for (const way of ways) if (way.to) way.to = added.id;
  }
  places.splice(-1, 0, added);
}

/**
 * Adds a place between one and wherever its first way leads. Its other ways lead where they did.
 * @param {Json} work
 * @param {Json} place
 * @param {Json} added
 */
export function insertAfter({ places }, place, added) {
  const ways = onwardWays(place);
  const [onward, before] = [leadsTo(places, place, ways[0]), ways.map((way) => leadsTo(places, place, way))];
  places.splice(places.indexOf(place) + 1, 0, added);
  ways.forEach((way, index) => point(places, place, way, before[index] === onward ? added.id : before[index]));
  for (const way of onwardWays(added)) point(places, added, way, onward);
}

/**
 * @param {Json} work
 * @param {Json} place
 * @returns {boolean} Whether it has two or more ways, which all lead to the same place of the route.
 */
export function canFork({ places }, place) {
  const ends = onwardWays(place).map((way) => leadsTo(places, place, way));
  return !place.safe && ends.length > 1 && ends.every((end) => end && end === ends[0]);
}

/**
 * Sends a place's ways to two new places by turns, which meet again where it used to lead.
 * @param {Json} work
 * @param {Json} place One that `canFork`.
 * @param {Json[]} branches
 */
export function fork({ places }, place, branches) {
  const ways = onwardWays(place);
  const onward = leadsTo(places, place, ways[0]);
  ways.forEach((way, index) => (way.to = branches[index % branches.length].id));
  for (const way of branches.flatMap(onwardWays)) way.to = onward;
  places.splice(places.indexOf(place) + 1, 0, ...branches);
}

/**
 * Swaps a place with its neighbour. Ways that name a place still lead there, and the rest follow the new order.
 * @param {Json} work
 * @param {Json} place
 * @param {number} step
 */
export function move(work, place, step) {
  const places = work[listOf(work, place)];
  const index = places.indexOf(place);
  places.splice(index + step, 0, ...places.splice(index, 1));
}

/**
 * Deletes a place and its ambushes. The ways that led there now lead where it did.
 * @param {Json} work
 * @param {Json} gone
 * @returns {Removal}
 */
export function removePlace(work, gone) {
  if (listOf(work, gone) === "finales") return remove(work, "finales", gone);
  /** @type {{places: Json[], foes?: Json[]}} */
  const { places, foes = [] } = /** @type {any} */ (work);
  const beyond = leadsTo(places, gone, onwardWays(gone).find((way) => way.to !== gone.id));
  const arrivals = places
    .filter((place) => place !== gone)
    .flatMap((place) => onwardWays(place).map((way) => ({ place, way })))
    .filter(({ place, way }) => leadsTo(places, place, way) === gone.id);
  const ambushes = foes.filter((foe) => foe.waits_at === gone.id).map((foe) => remove(work, "foes", foe));
  const removal = remove(work, "places", gone);
  const mended = arrivals.map(({ place, way }) => {
    const from = way.to;
    point(places, place, way, beyond === place.id ? undefined : beyond);
    return { place: place.id, way: way.id, from, to: way.to };
  });
  return { ...removal, mended, ambushes };
}

/**
 * @param {Json} holder The work or, for a way, its place.
 * @param {Removal["list"]} list
 * @param {Json} item
 * @returns {Removal}
 */
export function remove(holder, list, item) {
  const index = holder[list].indexOf(item);
  holder[list].splice(index, 1);
  return { list, index, item, ...(list === "ways" && { place: holder.id }) };
}

/**
 * Undoes the latest removal. Whatever has been typed since stays, even in a way that was mended.
 * @param {Json} work
 * @param {Removal} removal
 */
export function restore(work, { list, index, item, place, mended = [], ambushes = [] }) {
  const placeOf = (/** @type {string} */ id) => /** @type {Json} */ (everyPlace(work).find((each) => each.id === id));
  (place ? placeOf(place) : work)[list].splice(index, 0, item);
  for (const mend of mended) {
    const way = onwardWays(placeOf(mend.place)).find(({ id }) => id === mend.way);
    if (!way || way.to !== mend.to) continue;
    if (mend.from) way.to = mend.from;
    else delete way.to;
  }
  for (const ambush of ambushes.toReversed()) restore(work, ambush);
}
