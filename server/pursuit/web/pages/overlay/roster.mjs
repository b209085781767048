/** @import {Card, Row} from "../../foundry/scripts/shared/types.mjs" */
import { el } from "../../foundry/scripts/shared/dom.mjs";
import { drawFace } from "./face.mjs";
import { keep, measure, part } from "./parts.mjs";
import { inPeril, inPlay } from "./track.mjs";

const MOST_PLATES = 12;
const MOST_NOTCHES = 20;

/**
 * @param {Card} card
 * @param {string | undefined} actor Who the caption is about.
 * @param {boolean} played Whether play has just moved on, so that new odds are still being worked out.
 */
export function drawRoster(card, actor, played) {
  const rows = featured(card, actor);
  const left = card.rows.length - rows.length;
  const roster = part(".roster");
  keep(roster, rows, makePlate, (plate, row) => {
    plate.dataset.status = row.status;
    plate.toggleAttribute("data-waiting", row.waiting);
    plate.toggleAttribute("data-peril", inPeril(row, card.track));
    drawFace(part(".face", plate), row);
    part(".name", plate).textContent = row.name;
    part(".standing", plate).textContent = row.standing;
    const odds = part(".odds", plate);
    odds.textContent = inPlay(row) ? (row.odds ?? (played && odds.textContent ? "…" : "")) : "";
    drawMeter(part(".meter", plate), row);
  });
  if (left) roster.append(el("div", { class: "plate more" }, `and ${left} more`));
  const plates = roster.childElementCount;
  measure(roster, { columns: plates > 6 ? Math.ceil(plates / 2) : plates });
  part("main").toggleAttribute("data-crowd", plates > 6);
}

/**
 * A crowd cannot all be read, so it shows whoever has just acted, and those in most danger.
 * @param {Card} card
 * @param {string | undefined} actor
 * @returns {Row[]}
 */
function featured({ rows }, actor) {
  if (rows.length <= MOST_PLATES) return rows;
  const rank = (/** @type {Row} */ row) => (row.id === actor ? -1 : inPlay(row) ? (row.place ?? 0) : 1000);
  const chosen = rows.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_PLATES - 1);
  return rows.filter((row) => chosen.includes(row));
}

/** @returns {HTMLElement} */
function makePlate() {
  const [face, name, odds, standing] = ["face", "name", "odds", "standing"].map((each) => el("div", { class: each }));
  const meter = el("div", { class: "meter" }, ...["bar", "label", "value"].map((each) => el("span", { class: each })));
  return el("div", { class: "plate" }, face, name, odds, standing, meter);
}

/**
 * @param {HTMLElement} element
 * @param {Row} row
 */
function drawMeter(element, { meter }) {
  element.hidden = !meter?.max;
  if (!meter?.max) return;
  const full = Math.max(0, Math.min(1, meter.value / meter.max));
  measure(element, { full, notches: meter.max > MOST_NOTCHES ? 1 : meter.max });
  part(".label", element).textContent = `${meter.label} `;
  part(".value", element).textContent = `${meter.value}/${meter.max}`;
}
