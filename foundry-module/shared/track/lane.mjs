// One part of the party: its scenery, its pursuer, its tokens and its ways on.

/** @import {Actor, Lane, Mark, Meter, Side, Signpost} from "../replies.mjs" */
import { el } from "../dom.mjs";
import { arrange } from "./arrange.mjs";
import { part, setNumbers, syncChildren } from "./elements.mjs";
import { drawFace } from "./face.mjs";
import { drawSilhouette } from "./silhouette.mjs";

/**
 * @typedef {object} Shared What all of a scene's lanes have in common.
 * @property {Actor[]} cast
 * @property {Mark[]} marks
 * @property {string} goal
 * @property {Meter} [meter] The party's.
 * @property {(id: string) => string | null | undefined} imageOf
 */

const MAX_ON_A_SIGN = 3;
const LABEL_GAP_PX = 6;
/** In tokens. */
const HUDDLE = 2;

const div = (/** @type {string} */ name, /** @type {Element[]} */ ...children) =>
  el("div", { class: name }, ...children);

/** @returns {HTMLElement} */
export function makeLane() {
  return div(
    "lane",
    div("sky", div("far"), div("near")),
    div("place", el("span", { dir: "auto" })),
    div("course", makeSide("chaser"), div("door"), makeSide("quarry"), div("marks"), div("tokens"), div("ruler")),
    div("ends", el("span", { class: "behind", dir: "auto" }), el("span", { class: "goal", dir: "auto" })),
    div("meter", el("span", { dir: "auto" })),
    div("ways"),
  );
}

/**
 * Fills a lane in. `layOutLane` must follow, once it has a size.
 * @param {HTMLElement} element
 * @param {Lane} lane
 * @param {Shared} shared
 */
export function drawLane(element, lane, shared) {
  part(".place span", element).textContent = lane.name;
  part(".behind", element).textContent = lane.chaser?.label ?? "";
  part(".goal", element).textContent = lane.quarry?.label ?? shared.goal;
  drawSide(part(".chaser", element), lane.chaser, shared);
  drawSide(part(".quarry", element), lane.quarry, shared);
  drawMeter(part(".meter", element), shared.meter);
  part(".marks", element).replaceChildren(...shared.marks.map(drawMark));
  part(".ways", element).replaceChildren(...lane.ways.map((way) => drawWay(way, shared)));
  setNumbers(element, { ways: lane.ways.length, marks: shared.marks.length });

  const placed = shared.cast.filter(({ id, along }) => along !== null && lane.who.includes(id));
  const makeToken = () => div("token", div("face"));
  syncChildren(part(".tokens", element), placed, makeToken, (token, actor) => {
    Object.assign(token.dataset, { state: actor.state, along: actor.along, danger: actor.danger });
    token.title = actor.name;
    token.toggleAttribute("data-peril", actor.peril);
    token.toggleAttribute("data-tagged", Boolean(actor.tag));
    drawFace(part(".face", token), actor, shared.imageOf(actor.id));
  });
}

/**
 * Places the tokens, and hides any label that would touch another.
 * @param {HTMLElement} element
 * @param {boolean} together The party moves as one, so it huddles between two obstacles.
 */
export function layOutLane(element, together) {
  const { clientWidth: width, clientHeight: height } = part(".tokens", element);
  const size = part(".ruler", element).offsetWidth;
  if (!width || !height || !size) return;
  const tokens = /** @type {HTMLElement[]} */ ([...part(".tokens", element).children]);
  // Of those who share a place, the one in most danger stands nearest the pursuer.
  tokens.sort((a, b) => Number(b.dataset.danger) - Number(a.dataset.danger));
  const alongs = tokens.map((token) => Number(token.dataset.along));
  const arranged = arrange(alongs, { width, height, size }, together ? HUDDLE : Infinity);
  tokens.forEach((token, index) => {
    setNumbers(token, { ...arranged.spots[index], across: arranged.size });
    token.toggleAttribute("data-placed", true);
  });

  const labels = [".ends span", "[data-state=now] span", ".mark:not([data-state=now]) span"].flatMap((selector) =>
    Array.from(element.querySelectorAll(selector), (label) => ({ label, box: label.getBoundingClientRect() })),
  );
  /** @type {DOMRect[]} */
  const shown = [];
  for (const { label, box } of labels) {
    const touches = shown.some(({ left, right }) => box.left < right + LABEL_GAP_PX && left < box.right + LABEL_GAP_PX);
    label.toggleAttribute("data-crowded", touches);
    if (!touches && box.width) shown.push(box);
  }
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function makeSide(name) {
  return div(`side ${name}`, div("pack"));
}

/**
 * @param {HTMLElement} element
 * @param {Side | null} side
 * @param {Shared} shared
 */
function drawSide(element, side, { imageOf }) {
  element.hidden = !side;
  if (!side) return;
  element.toggleAttribute("data-caught", side.caught);
  setNumbers(element, { along: side.along, near: side.near });
  const { silhouette, count } = side;
  if (element.dataset.silhouette !== silhouette || element.dataset.count !== String(count)) {
    Object.assign(element.dataset, { silhouette, count });
    element.querySelector("svg")?.remove();
    element.prepend(drawSilhouette(silhouette, count));
  }
  syncChildren(
    part(".pack", element),
    side.pictured.map((id) => ({ id })),
    () => div("face"),
    (face, { id }) => drawFace(face, { initials: "", colour: 0 }, imageOf(id)),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Meter | undefined} meter
 */
function drawMeter(element, meter) {
  element.hidden = !meter;
  if (!meter) return;
  setNumbers(element, { full: Math.min(1, meter.value / (meter.max || 1)) });
  part("span", element).textContent = meter.text ?? `${meter.label} ${meter.value}/${meter.max}`;
}

/**
 * @param {Mark} mark
 * @returns {HTMLElement}
 */
function drawMark({ along, label, state }) {
  return setNumbers(el("div", { class: "mark", "data-state": state }, el("span", { dir: "auto" }, label)), { along });
}

/**
 * @param {Signpost} way
 * @param {Shared} shared
 * @returns {HTMLElement}
 */
function drawWay({ name, note, apart, who }, { cast, imageOf }) {
  const takers = cast.filter(({ id }) => who.includes(id));
  const faces = takers.length > MAX_ON_A_SIGN ? [] : takers.map((one) => drawFace(div("face"), one, imageOf(one.id)));
  return el(
    "div",
    { class: "way", "data-apart": apart, "data-taken": takers.length > 0 },
    el("p", {}, el("strong", { dir: "auto" }, name), el("small", {}, note)),
    el("div", { class: "takers" }, ...faces, takers.length > faces.length && `×${takers.length}`),
  );
}
