/** @import {Card, EventData, RollData} from "../../foundry/shared/replies.mjs" */
import { el } from "../../foundry/shared/dom.mjs";
import { part } from "../../foundry/shared/track/elements.mjs";
import { fitContent } from "./fit.mjs";

const MAX_LINES = 3;
/** These dice only pick from a table or set the scene, so their faces would mean nothing to a viewer. */
const UNSHOWN = new Set(["hazard", "obstacle", "surprise", "distance", "damage", "draw", "quarry"]);

/**
 * Tells the latest command in whole sentences. The oldest give way first, and then a banner's words stand in.
 * @param {EventData[]} events Those of the latest command.
 * @param {Card} card
 * @param {boolean} rolled Whether they have only just happened.
 */
export function drawCaption(events, card, rolled) {
  const lines = events.slice(-MAX_LINES);
  const versions = lines.map((_, dropped) => lines.slice(dropped).map(({ tone, text }) => drawLine(tone, text)));
  const { banner, tone, who } = lines.at(-1) ?? {};
  if (banner) {
    const name = card.scene?.cast.find(({ id }) => id === who)?.short;
    versions.push([drawLine(tone, [name, banner.title, banner.detail].filter(Boolean).join(" · "))]);
  }
  // The dice take their room first, and are then those of a line that is still shown.
  const thrown = lines.findLastIndex((line) => telling(line, card).length);
  drawDice(lines[thrown], card, rolled);
  const dropped = fitContent(part(".story"), versions.length ? versions : [""]);
  if (thrown < Math.min(dropped, lines.length - 1)) drawDice(undefined, card, rolled);
}

/**
 * @param {string | undefined} tone
 * @param {string | undefined} text
 * @returns {HTMLElement}
 */
function drawLine(tone, text) {
  return el("span", { "data-tone": tone }, `${text} `);
}

/**
 * @param {EventData | undefined} event
 * @param {Card} card
 * @param {boolean} rolled
 */
function drawDice(event, card, rolled) {
  const dice = part(".dice");
  const shows = JSON.stringify(event ?? null);
  if (dice.dataset.shows === shows) return;
  Object.assign(dice.dataset, { shows, tone: event?.tone ?? "" });
  dice.classList.toggle("playing", rolled);
  dice.replaceChildren(...(event ? telling(event, card).map((roll) => drawDie(roll, card)) : []));
}

/**
 * @param {EventData} event
 * @param {Card} card
 * @returns {RollData[]} Both sides of a contest, or else the best roll.
 */
function telling({ rolls = [] }, card) {
  const shown = rolls.filter(({ name, dropped }) => !dropped && !UNSHOWN.has(name.split(":")[0]));
  const pair = shown.slice(-2);
  if (pair.length === 2 && theirs(pair[0], card) !== theirs(pair[1], card)) return pair;
  return shown.toSorted((a, b) => b.total - a.total).slice(0, 1);
}

/**
 * @param {RollData} roll
 * @param {Card} card
 * @returns {boolean} Whether the referee's side rolled it.
 */
function theirs({ name }, { rows }) {
  return !rows.some(({ id }) => name.slice(name.indexOf(":") + 1) === id);
}

/**
 * @param {RollData} roll
 * @param {Card} card
 * @returns {HTMLElement}
 */
function drawDie(roll, card) {
  const { sides, modifier, total } = roll;
  const sum = `${modifier < 0 ? "−" : "+"}${Math.abs(modifier)}`;
  return el(
    "div",
    { class: "roll", "data-theirs": theirs(roll, card) },
    el("span", { class: "die", "data-sides": sides }, String(total - modifier)),
    modifier !== 0 && el("span", { class: "total" }, el("small", {}, sum), String(total).replace("-", "−")),
  );
}
