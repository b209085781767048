// The player's page.
/** @import {Card, Update} from "../foundry/shared/types.mjs" */
import { drawCard } from "../foundry/shared/card.mjs";
import { el } from "../foundry/shared/dom.mjs";
import { showFault } from "../foundry/shared/faults.mjs";
import { listed, tr } from "../foundry/shared/language.mjs";
import { attempt, join, part, redraw } from "./page.mjs";
import { steadily } from "./play-steady.mjs";
import { buzzSwitch, showTrack, trackElement } from "./play-track.mjs";
import { StoryLog } from "./story-log.mjs";

/** The runners that this link plays: their ids, and their names if the table knows them. */
let seat = { who: /** @type {string[]} */ ([]), names: /** @type {string[]} */ ([]) };

const log = new StoryLog();
const refused = () => tr("This link no longer works. Ask the referee for a new one.");
const link = join({ key: location.hash.slice(1) }, refused, show);

/** @type {import("../foundry/shared/card.mjs").Viewer} */
const viewer = {
  referee: false,
  plays: ({ id }) => seat.who.includes(id),
  foldedAs: () => undefined,
  press: ({ command = {}, form }) =>
    attempt(async () => {
      await link.command(command).catch((error) => showFault(form, error));
      // The idea is shown above the buttons, and its form is below them.
      if (command.action === "ask") document.querySelector("[data-sent]")?.scrollIntoView({ block: "nearest" });
    }),
  ownFirst: true,
  get hintsAs() {
    return tr("What do these buttons do?");
  },
};

/** @param {Update} update */
function show(update) {
  const card = update.view.cards.at(-1);
  if (update.welcome) {
    seat = update.welcome;
    part("h1").textContent = update.welcome.table;
  }
  const playing = card?.rows.filter(viewer.plays).map(({ name }) => name) ?? [];
  if (playing.length === seat.who.length) seat.names = playing;
  part("#seat").textContent = names();
  document.title = [names(), "Pursuit"].filter(Boolean).join(" · ");
  steadily(card, viewer.plays, (shown) => {
    const parts = shown ? [drawAbsence(shown), drawCard({ ...shown, story: [] }, viewer)] : [drawWaiting()];
    redraw(part("main"), trackElement, ...parts, buzzSwitch, log.element);
    showTrack(card, seat.who);
    log.show(update, seat.who);
  });
}

const names = () => listed(seat.names);

/** @returns {HTMLElement} */
function drawWaiting() {
  return el(
    "div",
    { class: "empty" },
    el("h2", {}, tr("All quiet, for now")),
    names() && el("p", {}, tr("This link is for {names}.", { names: names() })),
    el("p", {}, tr("Keep this page open. Your buttons will appear when the referee starts a chase.")),
  );
}

/**
 * @param {Card} card
 * @returns {HTMLElement | undefined} Why this player has no row on a live card, if they have none.
 */
function drawAbsence({ live, rows, pursuers }) {
  if (!live || rows.some(viewer.plays)) return;
  const text = pursuers.some(({ id }) => seat.who.includes(id))
    ? tr("You are giving chase. Under these rules the referee rolls for you, so you have no buttons.")
    : tr("You are sitting this chase out. Your buttons will appear if the referee adds you.");
  return el("p", { class: "pursuit-note" }, text);
}
