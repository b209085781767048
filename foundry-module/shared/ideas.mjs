// A player's idea: on their own card once it is sent, and in the referee's Stunt dialog if that is open.
/** @import {Button, ChaseEvent, Json} from "./types.mjs" */
import { el } from "./dom.mjs";

/** @type {(command: Json) => string} */
const keyOf = ({ chase, round, who }) => `pursuit.idea ${JSON.stringify([chase, round, who])}`;

/** @type {{who: string, box: HTMLInputElement} | undefined} Only one dialog is open at a time. */
let waiting;

/**
 * Keeps the words of an idea in this tab, since cards are public and never hold them.
 * Call it before sending, as the update that redraws the card comes before the answer.
 * @param {Json} command Any but an `ask` is ignored.
 * @returns {() => void} Takes them back, if they could not be sent.
 */
export function keepIdea(command) {
  if (command.action !== "ask") return () => {};
  const before = sessionStorage.getItem(keyOf(command)) ?? "";
  sessionStorage.setItem(keyOf(command), command.text ?? "");
  return () => sessionStorage.setItem(keyOf(command), before);
}

/**
 * @param {Button} button
 * @returns {HTMLElement | undefined} What became of the idea that it sent, with the words if this tab sent them.
 */
export function drawSentIdea({ sent, command = {} }) {
  if (!sent) return;
  const words = sessionStorage.getItem(keyOf(command));
  return el("p", { "data-sent": true }, el("strong", {}, sent), " ", words && el("q", { dir: "auto" }, words));
}

/**
 * @param {string} who
 * @param {HTMLInputElement} box It is to show that runner's ideas.
 */
export function awaitIdea(who, box) {
  waiting = { who, box };
}

/**
 * Fills in the waiting box, unless the referee has typed in it.
 * @param {ChaseEvent[]} events
 */
export function showIdeas(events) {
  for (const { who, idea } of events) {
    if (!idea || !waiting || who !== waiting.who || waiting.box.value !== waiting.box.defaultValue) continue;
    waiting.box.value = waiting.box.defaultValue = idea;
    waiting.box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
