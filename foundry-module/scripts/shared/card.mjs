/** @import {Card, ChaseEvent, Meter, Row, Track} from "./types.mjs" */
import { drawButtons, drawFold } from "./buttons.mjs";
import { el } from "./dom.mjs";

/**
 * @typedef {object} Viewer
 * @property {boolean} referee
 * @property {(row: Row) => boolean} plays Whether to show this runner's buttons.
 * @property {(row: Row) => string | undefined} foldedAs A heading, if they are someone else's and should be folded.
 * @property {import("./buttons.mjs").Press} press
 * @property {boolean | HTMLElement} [ownFirst] Put their own runners at the top, where a growing story cannot push the
 *   buttons from under a finger, and then this element.
 */

/**
 * @param {Card} card
 * @param {Viewer} [viewer] With no viewer there are no buttons.
 * @returns {HTMLElement}
 */
export function drawCard(card, viewer) {
  const own = viewer?.ownFirst ? card.rows.filter(viewer.plays) : [];
  const draw = (/** @type {Row[]} */ rows) => rows.map((row) => drawRow(row, card.track, viewer));
  const rows = draw(card.rows.filter((row) => !own.includes(row)));
  const waiting = card.waiting && el("p", { class: "pursuit-waiting" }, card.waiting);
  const story = drawStory(card.story);
  return el(
    "section",
    { class: "pursuit-card", "data-live": card.live },
    el("header", {}, el("strong", {}, card.title), " ", el("span", {}, card.subtitle)),
    ...draw(own),
    viewer?.ownFirst !== true && viewer?.ownFirst,
    ...(viewer?.ownFirst ? [...rows, waiting, story] : [story, ...rows, waiting]),
    viewer?.referee && drawButtons(card.buttons, viewer.press),
  );
}

/**
 * @param {ChaseEvent[]} story
 * @returns {HTMLElement | undefined}
 */
export function drawStory(story) {
  if (!story.length) return;
  const lines = story.map(({ type, tone, text }) => el("p", { "data-type": type, "data-tone": tone }, text));
  return el("div", { class: "pursuit-story" }, ...lines);
}

/**
 * @param {Meter} meter
 * @returns {HTMLElement}
 */
export function drawMeter({ label, value, max }) {
  const bar = el("span", { class: "pursuit-bar", "aria-hidden": "true" });
  bar.style.setProperty("--full", String(Math.min(1, value / (max || 1))));
  return el("span", { class: "pursuit-meter" }, bar, `${label} ${value}/${max}`);
}

/**
 * @param {Row} row
 * @param {Track | null} track
 * @param {Viewer} [viewer]
 * @returns {HTMLElement}
 */
function drawRow(row, track, viewer) {
  const buttons = viewer?.plays(row) && drawButtons(row.buttons, viewer.press, row.inputs);
  const note = [row.note, row.odds && `${row.odds} to escape`].filter(Boolean).join(" · ");
  const heading = buttons && viewer?.foldedAs(row);
  return el(
    "div",
    { class: "pursuit-row", "data-status": row.status, "data-waiting": row.waiting, "data-own": viewer?.plays(row) },
    el("div", { class: "pursuit-line" }, el("strong", {}, row.name), " ", el("span", {}, row.standing)),
    track && row.place !== undefined && drawTrack(track, row.place),
    el("div", { class: "pursuit-line" }, row.meter && drawMeter(row.meter), " ", el("small", {}, note)),
    row.prompt && el("p", { class: "pursuit-prompt" }, row.prompt),
    heading ? drawFold(`row ${row.id}`, heading, buttons) : buttons,
  );
}

/**
 * The row says the same in words, so screen readers skip this.
 * @param {Track} track
 * @param {number} place
 * @returns {HTMLElement}
 */
function drawTrack(track, place) {
  const marks = ["pursuit-pursuer", "pursuit-goal", "pursuit-runner"].map((name) => el("span", { class: name }));
  const strip = el("div", { class: "pursuit-track", "data-kind": track.kind, "aria-hidden": "true" }, ...marks);
  strip.style.setProperty("--length", String(track.length));
  strip.style.setProperty("--place", String(place));
  return strip;
}
