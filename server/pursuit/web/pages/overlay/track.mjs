/** @import {Card, Row, Track} from "../../foundry/scripts/shared/types.mjs" */
import { el } from "../../foundry/scripts/shared/dom.mjs";
import { drawFace } from "./face.mjs";
import { keep, measure, part } from "./parts.mjs";

/** Portraits nearer than this share of the track would cover each other, so they huddle. */
const HUDDLE = 0.1;
const MOST_LABELS = 7;
const MOST_IN_PACK = 3;

/**
 * @param {Card} card
 * @param {Track} track
 */
export function drawTrack(card, track) {
  part(".marks").replaceChildren(...drawMarks(track));
  part(".goal span").textContent = track.goal;
  const make = () => el("div", { class: "token" }, el("div", { class: "face" }));
  keep(part(".tokens"), huddled(card.rows, track), make, (token, { row, spot }) => {
    token.dataset.status = row.status;
    token.toggleAttribute("data-peril", inPeril(row, track));
    drawFace(part(".face", measure(token, spot)), row);
  });
}

/**
 * It looms larger as it nears its prey. Where the track is fixed ground, it follows the last of them along it.
 * @param {Card} card
 * @param {Track} track
 */
export function drawPursuer({ pursuers, rows }, track) {
  const prey = rows.filter(inPlay);
  const rear = prey.length ? Math.min(...prey.map((row) => along(row, track))) : 1;
  const follows = track.kind === "obstacles" && prey.length;
  const lead = follows ? Math.min(...prey.map(({ meter }) => (meter ? meter.value / meter.max : 1))) : rear;
  const fed = !prey.length && rows.some((row) => row.status === "caught");
  const follow = follows ? Math.max(0, rear - lead * 0.25) : 0;
  measure(part("main"), { near: fed ? 1 : 1 - lead, follow }).toggleAttribute("data-far-along", follow > 0.5);

  const pictured = pursuers.filter((one) => one.image).slice(0, MOST_IN_PACK);
  keep(part(".pack"), pictured, () => el("div", { class: "face" }), drawFace);
  const others = pursuers.length > 1 ? ` and ${pursuers.length - 1} more` : "";
  part(".tag").replaceChildren(el("span", {}, pursuers[0]?.name), others);
}

/**
 * @param {Row} row
 * @returns {boolean}
 */
export function inPlay(row) {
  return !["escaped", "arrived", "caught", "down"].includes(row.status);
}

/**
 * @param {Row} row
 * @param {Track | null} track
 * @returns {boolean} Whether it is breathing down their neck.
 */
export function inPeril(row, track) {
  if (!inPlay(row)) return false;
  if (track?.kind === "gap") return (row.place ?? Infinity) <= 1;
  return row.status === "held" || row.status === "cornered";
}

/**
 * @param {Row} row
 * @param {Track} track
 * @returns {number} From 0 to 1.
 */
function along(row, track) {
  if (track.kind === "gap" && (row.status === "held" || row.status === "caught")) return 0;
  return row.status === "escaped" ? 1 : Math.max(0, Math.min(1, (row.place ?? 0) / track.length));
}

/**
 * @param {Row[]} rows
 * @param {Track} track
 * @returns {{id: string, row: Row, spot: Record<string, number>}[]} In the order of `rows`.
 */
function huddled(rows, track) {
  const placed = rows.filter((row) => row.place !== undefined);
  /** @type {Row[][]} */
  const huddles = [];
  for (const row of placed.toSorted((a, b) => along(a, track) - along(b, track))) {
    const last = huddles.at(-1);
    if (last && along(row, track) - along(last[0], track) < HUDDLE) last.push(row);
    else huddles.push([row]);
  }
  return placed.map((row) => {
    const huddle = huddles.find((each) => each.includes(row)) ?? [row];
    const [index, size] = [huddle.indexOf(row), huddle.length];
    const ranks = Math.ceil(size / Math.ceil(Math.sqrt(size * 2)));
    const files = Math.ceil(size / ranks);
    const rank = Math.floor(index / files);
    const file = (index % files) - (Math.min(files, size - rank * files) - 1) / 2;
    const middle = huddle.reduce((sum, each) => sum + along(each, track), 0) / size;
    return { id: row.id, row, spot: { along: middle, rank, ranks, file, files } };
  });
}

/**
 * @param {Track} track
 * @returns {HTMLElement[]}
 */
function drawMarks({ kind, length, feet, steps = [] }) {
  const mark = (/** @type {number} */ place, /** @type {string} */ label, state = "") =>
    measure(el("div", { class: `mark ${state}` }, el("span", {}, label)), { along: place / length });
  const places = Array.from({ length }, (_, place) => place);
  measure(part(".track"), { length });
  if (kind === "obstacles") {
    const now = steps.length - 1;
    return places.map((place) => {
      const label = place === now || length <= MOST_LABELS ? (steps[place] ?? "?") : "";
      return mark(place + 0.5, label, place === now ? "now" : place > now ? "ahead" : "");
    });
  }
  const every = length > 2 * MOST_LABELS ? 5 : length > MOST_LABELS ? 2 : 1;
  return places.slice(1).map((place) => {
    if (feet) return mark(place, `${Math.round(place * feet)} ft`);
    const short = length - place;
    return mark(place, kind === "target" && short % every === 0 ? `${short} short` : "");
  });
}
