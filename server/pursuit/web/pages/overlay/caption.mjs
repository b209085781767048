/** @import {ChaseEvent, DieRoll} from "../../foundry/scripts/shared/types.mjs" */
import { el } from "../../foundry/scripts/shared/dom.mjs";
import { part } from "./parts.mjs";

const MOST_LINES = 4;
/** These only pick from a table or set the scene, so their faces would mean nothing to a viewer. */
const UNSHOWN = /^(hazard|obstacle|surprise|distance|damage)\b/;

/**
 * @param {ChaseEvent[]} events Those of the latest command.
 * @param {boolean} rolled Whether they have only just happened.
 */
export function drawCaption(events, rolled) {
  const story = part(".story");
  const lines = events.slice(-MOST_LINES);
  story.replaceChildren(...lines.map(({ tone, text }) => el("span", { "data-tone": tone }, `${text} `)));
  const dice = part(".dice");
  const draw = () => {
    const event = lines.findLast((each) => shown(each).length);
    const shows = JSON.stringify(event ?? null);
    if (dice.dataset.shows === shows) return;
    Object.assign(dice.dataset, { shows, tone: event?.tone ?? "" });
    dice.classList.toggle("playing", rolled);
    dice.replaceChildren(...(event ? shown(event).map(drawDie) : []));
  };
  draw();
  // The oldest lines give way, so that the newest is never the one cut short.
  while (lines.length > 1 && story.scrollHeight > story.clientHeight + 4) {
    story.firstChild?.remove();
    lines.shift();
  }
  draw();
}

/**
 * @param {ChaseEvent} event
 * @returns {DieRoll[]} Both sides of a contest, or else the best roll.
 */
function shown({ rolls = [] }) {
  const telling = rolls.filter(({ name }) => !UNSHOWN.test(name));
  if (telling.at(-1)?.name.endsWith(":pursuer")) return telling.slice(-2);
  return telling.toSorted((a, b) => b.total - a.total).slice(0, 1);
}

/**
 * @param {DieRoll} roll
 * @returns {HTMLElement}
 */
function drawDie({ name, sides, faces, modifier, total }) {
  const sum = `${modifier < 0 ? "−" : "+"}${Math.abs(modifier)}`;
  return el(
    "div",
    { class: "roll", "data-theirs": /:pursuer$|^chase:/.test(name) },
    el("span", { class: "die", "data-sides": sides }, faces.join("+")),
    modifier !== 0 && el("span", { class: "total" }, el("small", {}, sum), String(total).replace("-", "−")),
  );
}
