// The player's page.
/** @import {Update} from "../foundry/scripts/shared/types.mjs" */
import { drawCard, drawStory } from "../foundry/scripts/shared/card.mjs";
import { el } from "../foundry/scripts/shared/dom.mjs";
import { attempt, join, part, redraw } from "./page.mjs";

/** @type {string[]} */
let mine = [];

const link = join(location.hash.slice(1), "This link no longer works. Ask the referee for a new one.", show);

/** @param {Update} update */
function show({ welcome, view: { cards } }) {
  if (welcome) {
    mine = welcome.who;
    part("h1").textContent = welcome.table;
  }
  const [card, before] = cards.toReversed();
  if (!card) {
    const waiting = el("p", {}, "Keep this page open. Your buttons will appear when the referee starts a chase.");
    redraw(part("main"), el("div", { class: "empty" }, el("h2", {}, "All quiet, for now"), waiting));
    return;
  }
  // What has just happened to this player stays under their thumb, even once the round has moved on.
  const theirs = cards.flatMap(({ story }) => story).filter(({ who }) => mine.includes(who ?? ""));
  const drawn = drawCard(card, {
    referee: false,
    plays: ({ id }) => mine.includes(id),
    foldedAs: () => undefined,
    press: ({ command = {} }) => attempt(() => link.command(command)),
    ownFirst: drawStory(theirs.filter(({ seq }) => seq === theirs.at(-1)?.seq)) ?? true,
  });
  const absent = card.live && !card.rows.some(({ id }) => mine.includes(id));
  const note = "Your runner is not in this chase. If they should be, ask the referee for a new link.";
  redraw(part("main"), absent && el("p", { class: "pursuit-note" }, note), drawn, before && drawCard(before));
}
