// The places of a route or a hunt: where each part of the party is.
/** @import {PartyPart} from "./replies.mjs" */
/** @import {Row} from "./types.mjs" */
import { el } from "./dom.mjs";

/**
 * Puts a card's rows in the order in which they are drawn, each place ahead of those who are in it.
 * @param {Row[]} rows
 * @param {PartyPart[]} parts
 * @param {Row[]} own These come first, and so do their places.
 * @returns {(Row | PartyPart)[]}
 */
export function byPlace(rows, parts, own) {
  const ordered = [...own, ...rows.filter((row) => !own.includes(row))];
  const partOf = (/** @type {Row} */ row) => parts.find(({ who }) => who.includes(row.id));
  // Those who have left the chase are in no place, and make a group with no heading.
  const groups = new Set([...own.map(partOf), ...parts, undefined]);
  return [...groups].flatMap((part) => [...(part ? [part] : []), ...ordered.filter((row) => partOf(row) === part)]);
}

/**
 * Draws a place's name and text, and who is behind those in it.
 * @param {PartyPart} part
 * @param {HTMLElement[]} under
 * @returns {HTMLElement}
 */
export function drawPlace({ name, text, behind }, under) {
  return el(
    "div",
    { class: "pursuit-place" },
    el("div", { class: "pursuit-line" }, el("strong", {}, name), " ", el("span", {}, behind)),
    text && el("p", {}, text),
    ...under,
  );
}
