/** @import {Actor, Card, Row, Scene} from "../../foundry/shared/replies.mjs" */
import { el } from "../../foundry/shared/dom.mjs";
import { trN } from "../../foundry/shared/language.mjs";
import { part, setNumbers, syncChildren } from "../../foundry/shared/track/elements.mjs";
import { drawFace } from "../../foundry/shared/track/face.mjs";
import { portrait } from "./address.mjs";
import { fitLines } from "./fit.mjs";

/** @typedef {{id: string, actor: Actor, row: Row}} Plate */

const MAX_PLATES = 12;
const MAX_ABREAST = 6;
const MAX_ROOMY = 4;
const MAX_NOTCHES = 20;

const roster = part(".roster");

/**
 * Draws the plates, but for their words.
 * @param {Card} card
 * @param {Scene} scene
 * @param {string | undefined} speaker Who the caption is about.
 * @param {boolean} played Whether play has just moved on, so that new odds are still being worked out.
 * @returns {() => void} Fits the words in, at the overlay's size of the moment.
 */
export function drawRoster({ rows }, { cast }, speaker, played) {
  const plates = featured(
    cast.map((actor, index) => ({ id: actor.id, actor, row: rows[index] })),
    speaker,
  );
  syncChildren(roster, plates, makePlate, (plate, { actor, row }) => {
    plate.dataset.state = actor.state;
    plate.toggleAttribute("data-waiting", row.waiting);
    plate.toggleAttribute("data-peril", actor.peril);
    drawFace(part(".face", plate), actor, portrait(row));
    part(".tag", plate).textContent = actor.tag;
    const odds = part(".odds", plate);
    odds.textContent = actor.danger ? (row.odds ?? (played && odds.textContent ? "…" : "")) : "";
    drawMeter(part(".meter", plate), row);
  });
  const left = rows.length - plates.length;
  if (left) roster.append(el("div", { class: "plate more" }, trN("and {n} more", "and {n} more", left)));
  const count = roster.childElementCount;
  setNumbers(roster, { columns: count > MAX_ABREAST ? Math.ceil(count / 2) : count });
  part("main").dataset.party = count > MAX_ABREAST ? "crowd" : count > MAX_ROOMY ? "large" : "small";
  return () =>
    fitLines(
      plates.flatMap(({ actor, row }, index) => [
        { box: part(".name", roster.children[index]), whole: actor.name, short: actor.short },
        { box: part(".standing", roster.children[index]), whole: row.standing, short: actor.standing },
      ]),
    );
}

/**
 * A crowd cannot all be read, so it shows whoever has just acted, and those in most danger.
 * @param {Plate[]} plates
 * @param {string | undefined} speaker
 * @returns {Plate[]}
 */
function featured(plates, speaker) {
  if (plates.length <= MAX_PLATES) return plates;
  const claim = (/** @type {Plate} */ { actor }) => (actor.id === speaker ? 2 : actor.danger);
  const chosen = plates.toSorted((a, b) => claim(b) - claim(a)).slice(0, MAX_PLATES - 1);
  return plates.filter((plate) => chosen.includes(plate));
}

/** @returns {HTMLElement} */
function makePlate() {
  const parts = ["face", "odds", "standing", "tag"].map((each) => el("div", { class: each }));
  const meter = el("div", { class: "meter" }, ...["bar", "label", "value"].map((each) => el("span", { class: each })));
  return el("div", { class: "plate" }, el("div", { class: "name", dir: "auto" }), ...parts, meter);
}

/**
 * @param {HTMLElement} element
 * @param {Row} row
 */
function drawMeter(element, { meter }) {
  element.hidden = !meter?.max;
  if (!meter?.max) return;
  const full = Math.max(0, Math.min(1, meter.value / meter.max));
  setNumbers(element, { full, notches: meter.max > MAX_NOTCHES ? 1 : meter.max });
  part(".label", element).textContent = `${meter.label} `;
  part(".value", element).textContent = `${meter.value}/${meter.max}`;
}
