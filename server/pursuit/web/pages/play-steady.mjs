// Holds a player's buttons still while they choose, whatever the others and the referee do.
// A button that goes leaves its place empty. All that comes is drawn above, and the page scrolls to make up for it.
/** @import {Shown} from "../foundry/shared/buttons.mjs" */
/** @import {PartyPart} from "../foundry/shared/replies.mjs" */
/** @import {Button, Card, Row} from "../foundry/shared/types.mjs" */
import { holdBack } from "../foundry/shared/buttons.mjs";

/** The buttons that were there when the player began to choose. */
const USUAL = "[data-own] > .pursuit-buttons > button:not([data-stunt], [data-late])";

/** What is being chosen: on which card, and among which buttons. */
let choice = { card: /** @type {string | undefined} */ (undefined), among: "" };
/** @type {Map<string, Shown[]>} The buttons that each runner has been shown during this choice. */
const shown = new Map();
/** @type {{top: number, height: number}[]} Where on the page the usual buttons were when last seen. */
let places = [];
/** The room left at the top of the page, when something there has shrunk and there was no scrolling to undo. */
let slack = 0;

/**
 * Redraws the page. A new choice starts at the top, and during one the buttons stay where they are on the screen.
 * @param {Card | undefined} card
 * @param {(row: Row) => boolean} plays
 * @param {(card: Card | undefined) => void} draw
 */
export function steadily(card, plays, draw) {
  const choosing = card?.rows.filter((row) => plays(row) && row.buttons.length) ?? [];
  const among = JSON.stringify([card?.language, ...choosing.map((row) => choiceOf(row, card?.track?.parts))]);
  // Buttons may go for a moment, as while a friend decides on a reroll, and come back to the same choice.
  const fresh = card?.id !== choice.card || (choosing.length > 0 && among !== choice.among);
  const [seen, scrolled] = [usualButtons().map(placeOf), scrollY];
  if (seen.length) places = seen;
  if (fresh) {
    if (seen.length) for (const { id } of choosing) holdBack(id);
    choice = { card: card?.id, among };
    places = [];
    shown.clear();
  }
  const steadied = (/** @type {Row} */ row) => (choosing.includes(row) ? { ...row, buttons: inPlace(row) } : row);
  draw(card && { ...card, rows: card.rows.map(steadied) });
  if (fresh) scrollPage(0);
  else putBack(scrolled);
}

/**
 * @param {Row} row
 * @param {PartyPart[]} [parts]
 * @returns {unknown} What tells one choice of a runner's from the next: their place, and their first usual button.
 */
function choiceOf({ id, buttons }, parts) {
  return [parts?.find(({ who }) => who.includes(id))?.id, buttons.find(({ offered }) => !offered)?.command];
}

/**
 * @param {Row} row
 * @returns {Shown[]} Its buttons in the order in which they were first shown, after any that have come since.
 */
function inPlace({ id, buttons }) {
  /** @type {Shown[]} */
  const before = shown.get(id) ?? buttons;
  const come = buttons.filter((each) => !before.some((old) => same(old, each)));
  const kept = before.flatMap((old) => {
    const now = buttons.find((each) => same(old, each));
    if (now) return { ...now, late: old.late };
    return old.offered ? [] : { ...old, gone: true };
  });
  const all = [...come.map((each) => ({ ...each, late: true })), ...kept];
  shown.set(id, all);
  return all;
}

/** @type {(one: Button, other: Button) => boolean} */
const same = (one, other) =>
  JSON.stringify(one.command) === JSON.stringify(other.command) && one.submit === other.submit;

const usualButtons = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(USUAL)]);

/** @type {(button: HTMLElement) => {top: number, height: number}} */
function placeOf(button) {
  const { top, height } = button.getBoundingClientRect();
  return { top: top + scrollY, height };
}

/**
 * Gives each usual button its old height, since a boost or a ruling may have changed its words.
 * Then scrolls the first that was on the screen back to where it was.
 * @param {number} scrolled How far the page was scrolled before the redraw.
 */
function putBack(scrolled) {
  const buttons = usualButtons();
  if (buttons.length !== places.length) return;
  for (const [index, button] of buttons.entries()) {
    const growth = placeOf(button).height - places[index].height;
    if (growth > 1) button.dataset.tight = "";
    if (Math.abs(growth) > 1) button.style.height = `${places[index].height}px`;
  }
  const found = places.findIndex(({ top }) => top >= scrolled);
  const first = found < 0 ? places.length - 1 : found;
  const shift = first < 0 ? 0 : placeOf(buttons[first]).top - places[first].top;
  if (Math.abs(shift) > 0.1) scrollPage(scrolled + shift - slack);
}

/** @param {number} offset Slack makes up for one that is less than 0, and for a fraction of a pixel. */
function scrollPage(offset) {
  const whole = Math.max(0, Math.ceil(offset));
  slack = whole - offset;
  document.body.style.paddingTop = `${slack}px`;
  scrollTo(0, whole);
}
