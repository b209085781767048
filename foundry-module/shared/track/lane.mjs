// One part of the party: its scenery, its pursuer, its tokens and its ways on.

/** @import {Actor, Lane, Mark, Meter, Side, Signpost} from "../replies.mjs" */
import { el } from "../dom.mjs";
import { arrange, pack } from "./arrange.mjs";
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
const THROUGH_THE_DOOR = "[data-state=escaped], [data-state=arrived]";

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
  part(".ends", element).dataset.along = String((lane.quarry ?? lane.chaser)?.along ?? 0);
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
 * Places the tokens and the labels.
 * @param {HTMLElement} element
 * @param {boolean} together The party moves as one, so it huddles between two obstacles.
 */
export function layOutLane(element, together) {
  const { clientWidth: width, clientHeight: height } = part(".tokens", element);
  const { width: size, height: legible } = getComputedStyle(part(".ruler", element));
  const room = { width, height, size: parseFloat(size), legible: parseFloat(legible) };
  if (!width || !height || !room.size) return;
  const { offsetLeft: doorAt, offsetWidth: doorway } = part(".door", element);
  const tokens = /** @type {HTMLElement[]} */ ([...part(".tokens", element).children]);
  // Of those who share a place, the one in most danger stands nearest the pursuer.
  tokens.sort((a, b) => Number(b.dataset.danger) - Number(a.dataset.danger));
  const gone = tokens.filter((token) => doorway && token.matches(THROUGH_THE_DOOR));
  const running = tokens.filter((token) => !gone.includes(token));
  const alongs = running.map((token) => Number(token.dataset.along));
  placeLabels(element, together);
  placeTokens(running, arrange(alongs, room, together ? HUDDLE : Infinity), 0);
  placeTokens(gone, pack(gone.length, { ...room, width: doorway }), doorAt);
}

/**
 * @param {HTMLElement[]} tokens
 * @param {ReturnType<typeof arrange>} arranged
 * @param {number} start Where along the course their spots are measured from.
 */
function placeTokens(tokens, { size, spots }, start) {
  tokens.forEach((token, index) => {
    setNumbers(token, { x: start + spots[index].x, y: spots[index].y, across: size });
    token.toggleAttribute("data-placed", true);
  });
}

/**
 * Slides the other side's name under its figure, and hides any mark's label that would touch another or leave the lane.
 * @param {HTMLElement} element
 * @param {boolean} together
 */
function placeLabels(element, together) {
  const [ends, quarry] = [part(".ends", element), part(".quarry", element)];
  const [lane, course] = [element, part(".course", element)].map((each) => each.getBoundingClientRect());
  // Both the figure and its name glide, so they are measured by where they will come to rest.
  const [behind, goal] = [part(".behind", ends), part(".goal", ends)].map((label) => {
    const left = lane.left + label.offsetLeft;
    return { label, left, right: left + label.offsetWidth, slide: 0 };
  });
  const [named, along] = [quarry.hidden ? behind : goal, Number(ends.dataset.along)];
  const beside = quarry.hidden ? -part(".chaser", element).offsetWidth / 2 : quarry.offsetWidth / 2;
  const middle = course.left + along * course.width + (together && along > 0 ? 0 : beside);
  const [wanted, free] = [middle - (named.left + named.right) / 2, goal.left - behind.right - LABEL_GAP_PX];
  named.slide = quarry.hidden ? Math.max(0, Math.min(wanted, free)) : Math.min(0, Math.max(wanted, -free));

  const shown = [behind, goal].map(({ left, right, slide }) => ({ left: left + slide, right: right + slide }));
  const labels = ["[data-state=now] span", ".mark:not([data-state=now]) span"].flatMap((selector) =>
    Array.from(element.querySelectorAll(selector), (label) => ({ label, box: label.getBoundingClientRect() })),
  );
  for (const { label, box } of labels) {
    const touches = shown.some(({ left, right }) => box.left < right + LABEL_GAP_PX && left < box.right + LABEL_GAP_PX);
    const crowded = touches || box.left < lane.left || box.right > lane.right;
    label.toggleAttribute("data-crowded", crowded);
    if (!crowded && box.width) shown.push(box);
  }
  for (const { label, slide } of [behind, goal]) setNumbers(label, { slide });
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
