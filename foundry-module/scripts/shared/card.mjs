/** @import {Button, Card, ChaseEvent, Json, Meter, Row, Track} from "./types.mjs" */
import { button, el } from "./dom.mjs";

/**
 * @typedef {object} Viewer
 * @property {boolean} referee
 * @property {(row: Row) => boolean} plays Whether to show this runner's buttons.
 * @property {(row: Row) => string | undefined} foldedAs A heading, if they are someone else's and should be folded.
 * @property {(command: Json) => Promise<unknown>} press
 */

/**
 * @param {Card} card
 * @param {Viewer} [viewer] With no viewer there are no buttons.
 * @returns {HTMLElement}
 */
export function drawCard(card, viewer) {
  return el(
    "section",
    { class: "pursuit-card", "data-live": card.live },
    el("header", {}, el("strong", {}, card.title), " ", el("span", {}, card.subtitle)),
    drawStory(card.story),
    ...card.rows.map((row) => drawRow(row, card.track, viewer)),
    card.waiting && el("p", { class: "pursuit-waiting" }, card.waiting),
    viewer?.referee && drawButtons(card.buttons, viewer.press),
  );
}

/**
 * @param {Button[]} buttons
 * @param {Viewer["press"]} press
 * @returns {HTMLElement | undefined}
 */
export function drawButtons(buttons, press) {
  if (!buttons.length) return;
  const drawn = buttons.map(({ label, note, hint, command }) =>
    button(
      { title: hint || undefined, "data-command": command.action },
      () => press(command),
      el("span", {}, label),
      note && el("small", {}, note),
    ),
  );
  return el("div", { class: "pursuit-buttons" }, ...drawn);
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
  bar.style.setProperty("--full", String(max ? value / max : 0));
  return el("span", { class: "pursuit-meter" }, bar, `${label} ${value}/${max}`);
}

/**
 * @param {Row} row
 * @param {Track | null} track
 * @param {Viewer} [viewer]
 * @returns {HTMLElement}
 */
function drawRow(row, track, viewer) {
  const buttons = viewer?.plays(row) && drawButtons(row.buttons, viewer.press);
  const heading = buttons && viewer?.foldedAs(row);
  return el(
    "div",
    { class: "pursuit-row", "data-status": row.status, "data-waiting": row.waiting },
    el("div", { class: "pursuit-line" }, el("strong", {}, row.name), " ", el("span", {}, row.standing)),
    track && row.place !== undefined && drawTrack(track, row.place),
    el("div", { class: "pursuit-line" }, row.meter && drawMeter(row.meter), " ", el("small", {}, row.note)),
    heading ? el("details", {}, el("summary", {}, heading), buttons) : buttons,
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
  const strip = el("div", { class: "pursuit-track", "aria-hidden": "true" }, ...marks);
  strip.style.setProperty("--length", String(track.length));
  strip.style.setProperty("--place", String(place));
  return strip;
}
