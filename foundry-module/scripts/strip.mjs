// The chase's track as a strip over the canvas. Every tab draws it from the newest card in the chat log.
/** @import {Figure} from "../shared/types.mjs" */
import { actorOf, tokenOf } from "./cast.mjs";
import { newestCard } from "./chat.mjs";
import { claimKeyboard } from "./keyboard.mjs";
import { ID, inform, localize } from "./module.mjs";
import { button, el } from "../shared/dom.mjs";
import { ChaseTrack } from "../shared/track/track.mjs";

const ENDING_MS = 8_000;
/** Initials say more than a video that will not draw, or than the blank figure that Foundry gives every new actor. */
const NO_PORTRAIT = /(\.(webm|mp4|m4v|ogv)|\/mystery-man\.svg)$/i;

/** @type {{holder: HTMLElement, track: ChaseTrack} | undefined} Built when first shown. */
let strip;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ending;

/** Shows, redraws or hides the strip, to suit the newest card and this user's setting. An ending lingers a little. */
export function refreshStrip() {
  const card = game.settings.get(ID, "showStrip") ? newestCard() : undefined;
  if (!card?.live && !strip?.holder.isConnected) return;
  const { holder, track } = (strip ??= buildStrip());
  clearTimeout(ending);
  if (!card?.scene) {
    holder.remove();
    return;
  }
  if (!holder.isConnected) document.body.append(holder);
  track.draw(card);
  if (!card.live) ending = setTimeout(() => holder.remove(), ENDING_MS);
}

/** @returns {{holder: HTMLElement, track: ChaseTrack}} */
function buildStrip() {
  const track = new ChaseTrack({ variant: "strip", portrait });
  const hide = async () => {
    await game.settings.set(ID, "showStrip", false);
    inform(localize("Strip.Hidden"));
  };
  const label = localize("Strip.Hide");
  const close = button({ "aria-label": label, title: label }, hide, "×");
  return { track, holder: claimKeyboard(el("aside", { class: "pursuit-strip" }, track.element, close)) };
}

/**
 * @param {Figure} figure
 * @returns {string | undefined} Foundry's own copy of their picture, since players cannot reach the service's. Someone
 *   whom the card does not picture has none.
 */
function portrait(figure) {
  if (!figure.image) return;
  // A token may be a disguise, so the actor's picture serves only for a character who had no token.
  const source = figure.ref?.startsWith("Actor.") ? actorOf(figure)?.img : tokenOf(figure)?.texture.src;
  return source && !NO_PORTRAIT.test(source) ? source : undefined;
}
