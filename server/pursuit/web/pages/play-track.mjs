// The phone's picture of the chase, and its buzz when it is this player's turn.
/** @import {Card} from "../foundry/shared/types.mjs" */
import { el } from "../foundry/shared/dom.mjs";
import { tr } from "../foundry/shared/language.mjs";
import { ChaseTrack } from "../foundry/shared/track/track.mjs";
import { portrait } from "./overlay/address.mjs";
import { worded } from "./words.mjs";

const BUZZ_MS = [120, 80, 120];
const STORED = "pursuit.buzz";

const track = new ChaseTrack({ variant: "compact", portrait });
const buzz = el("input", { type: "checkbox", role: "switch", checked: localStorage.getItem(STORED) === "true" });
const buzzWords = worded(el("span", {}), () => tr("Buzz on my turn"));
/** @type {string | undefined} The chase and round in which this player was last waited for. */
let turn;

buzz.addEventListener("change", () => {
  localStorage.setItem(STORED, String(buzz.checked));
  if (buzz.checked) navigator.vibrate(BUZZ_MS);
});

export const trackElement = track.element;
/** It is left out where the browser cannot vibrate, as on an iPhone. */
export const buzzSwitch = "vibrate" in navigator && el("label", { class: "buzz" }, buzz, " ", buzzWords);

/**
 * Draws the track, following this player's part of the party, and buzzes once for each round that waits for them.
 * @param {Card | undefined} card
 * @param {string[]} mine The ids of the runners that this phone plays.
 */
export function showTrack(card, mine) {
  track.draw(card, mine);
  const waited = card?.live && card.rows.some(({ id, waiting }) => waiting && mine.includes(id));
  const now = waited ? card.id : undefined;
  // A browser will not vibrate until the page has been touched.
  if (now && now !== turn && buzz.checked && navigator.userActivation.hasBeenActive) navigator.vibrate(BUZZ_MS);
  turn = now;
}
