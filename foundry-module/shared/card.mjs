/** @import {Button, Card, ChaseEvent, Meter, Row, Track} from "./types.mjs" */
import { drawButtons, drawFold, drawHints } from "./buttons.mjs";
import { el } from "./dom.mjs";
import { identify } from "./patch.mjs";
import { byPlace, drawPlace } from "./places.mjs";

/**
 * @typedef {object} Viewer
 * @property {boolean} referee
 * @property {(row: Row) => boolean} plays Whether to show this runner's buttons.
 * @property {(row: Row) => string | undefined} foldedAs A heading, if they are someone else's and should be folded.
 * @property {import("./buttons.mjs").Press} press
 * @property {boolean} [ownFirst] Put their own runners at the top, where a growing story cannot move the buttons.
 * @property {string} [hintsAs] The heading of a fold that explains their buttons. With none, hints are only tooltips.
 */

/**
 * Draws one round's card.
 * @param {Card} card
 * @param {Viewer} [viewer] With no viewer there are no buttons.
 * @returns {HTMLElement}
 */
export function drawCard(card, viewer) {
  const own = viewer?.ownFirst ? card.rows.filter(viewer.plays) : [];
  const hints = viewer?.hintsAs && drawHints(viewer.hintsAs, own.flatMap((row) => row.buttons));
  const rows = byPlace(card.rows, card.track?.parts ?? [], own).flatMap((each) => {
    if (!("status" in each)) return [drawPlace(each, drawParty(card))];
    return [drawRow(each, card.track, viewer), each === own.at(-1) && hints];
  });
  const waiting = card.waiting && el("p", { class: "pursuit-waiting" }, card.waiting);
  const story = drawStory(card.story);
  const summary = drawSummary(card);
  return el(
    "section",
    { class: "pursuit-card", lang: card.language, "data-live": card.live },
    el("header", {}, el("strong", {}, card.title), " ", el("span", {}, card.subtitle)),
    ...(card.track?.parts?.length ? [] : drawParty(card)),
    ...(viewer?.ownFirst ? [summary, ...rows, waiting, story] : [story, ...rows, waiting, summary]),
    viewer?.referee && drawButtons(card.buttons, viewer.press),
  );
}

/**
 * @param {Card} card
 * @returns {HTMLElement[]} What the whole party shares.
 */
function drawParty({ track, rows, odds }) {
  const place = track?.together ? rows[0]?.place : undefined;
  const line = [track?.meter && drawMeter(track.meter), odds && el("small", {}, odds)].filter(Boolean);
  return [
    ...(track && place !== undefined ? [drawTrack(track, place)] : []),
    ...(line.length ? [el("p", { class: "pursuit-line" }, ...line)] : []),
  ];
}

/**
 * @param {Card} card
 * @returns {HTMLElement | undefined} How the chase ended, if it has.
 */
export function drawSummary({ summary }) {
  return summary && el("div", { class: "pursuit-summary" }, ...summary.map((line) => el("p", {}, line)));
}

/** @type {(row: Row) => Button[]} A referee has the Stunt button, and nobody to send an idea to. */
export const refereesButtons = ({ buttons }) => buttons.filter(({ command }) => command?.action !== "ask");

/**
 * @param {ChaseEvent[]} story
 * @returns {HTMLElement | undefined}
 */
function drawStory(story) {
  if (!story.length) return;
  const lines = story.map(({ type, tone, text }) => el("p", { "data-type": type, "data-tone": tone }, text));
  return el("div", { class: "pursuit-story" }, ...lines);
}

/**
 * @param {Meter} meter
 * @returns {HTMLElement}
 */
export function drawMeter({ label, value, max, text }) {
  const bar = el("span", { class: "pursuit-bar", "aria-hidden": "true" });
  bar.style.setProperty("--full", String(Math.min(1, value / (max || 1))));
  return el("span", { class: "pursuit-meter" }, bar, text ?? `${label} ${value}/${max}`);
}

/**
 * @param {Row} row
 * @param {Track | null} track
 * @param {Viewer} [viewer]
 * @returns {HTMLElement}
 */
function drawRow(row, track, viewer) {
  const offered = viewer?.referee ? refereesButtons(row) : row.buttons;
  const buttons = viewer?.plays(row) && drawButtons(offered, viewer.press, row.inputs);
  const note = [row.note, row.odds_note].filter(Boolean).join(" · ");
  const tools = viewer?.referee && drawButtons(row.tools ?? [], viewer.press);
  const heading = buttons && viewer?.foldedAs(row);
  const drawn = el(
    "div",
    { class: "pursuit-row", "data-status": row.status, "data-waiting": row.waiting, "data-own": viewer?.plays(row) },
    el("div", { class: "pursuit-line" }, el("strong", {}, row.name), " ", el("span", {}, row.standing), tools),
    track && !track.together && row.place !== undefined && drawTrack(track, row.place),
    el("div", { class: "pursuit-line" }, row.meter && drawMeter(row.meter), " ", el("small", {}, note)),
    row.prompt && el("p", { class: "pursuit-prompt" }, row.prompt),
    heading ? drawFold(`row ${row.id}`, heading, buttons) : buttons,
  );
  return identify(drawn, ["row", row.id]);
}

/**
 * Draws a runner's place on the track. Their row says the same in words, so screen readers skip this.
 * @param {Track} track
 * @param {number} place
 * @returns {HTMLElement}
 */
function drawTrack(track, place) {
  const marks = ["pursuit-pursuer", "pursuit-goal", "pursuit-runner"].map((name) => el("span", { class: name }));
  const strip = el("div", { class: "pursuit-track", "data-kind": track.kind, "aria-hidden": "true" }, ...marks);
  strip.style.setProperty("--length", String(track.length));
  // Hunters close the gap, so they too run to the right.
  const hunting = strip.toggleAttribute("data-hunt", track.heroes === "pursuers" && !track.others);
  strip.style.setProperty("--place", String(hunting ? track.length - place : place));
  for (const other of new Set(Object.values(track.others ?? {}))) {
    strip.appendChild(el("span", { class: "pursuit-other" })).style.setProperty("--place", String(Math.max(other, 0)));
  }
  return strip;
}
