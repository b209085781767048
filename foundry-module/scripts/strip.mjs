// The chase's track as a strip over the canvas. Every tab draws it from the newest card in the chat log.
/** @import {Figure} from "../shared/types.mjs" */
import { actorOf, tokenOf } from "./cast.mjs";
import { newestCard } from "./chat.mjs";
import { claimKeyboard } from "./keyboard.mjs";
import { ID, inform } from "./module.mjs";
import { inTablesWords } from "./table-words.mjs";
import { button, el } from "../shared/dom.mjs";
import { tr } from "../shared/language.mjs";
import { ChaseTrack } from "../shared/track/track.mjs";

const ENDING_MS = 8_000;
/** In pixels: between the strip and a window, and the least height that shows a runner and their buttons. */
const [GAP, CRAMPED] = [6, 320];
/** Initials say more than a video that will not draw, or than the blank figure that Foundry gives every new actor. */
const NO_PORTRAIT = /(\.(webm|mp4|m4v|ogv)|\/mystery-man\.svg)$/i;

const holder = el("aside", { class: "pursuit-strip" });
const close = button({}, hide, "×");
/** @type {ChaseTrack | undefined} Built when first shown. */
let track;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ending;

/** Shows, redraws or hides the strip, to suit the newest card and this user's setting. An ending lingers a little. */
export function refreshStrip() {
  const card = game.settings.get(ID, "showStrip") ? newestCard() : undefined;
  if (!card?.live && !holder.isConnected) return;
  track ??= buildStrip();
  clearTimeout(ending);
  if (!card?.scene) {
    holder.remove();
    return;
  }
  if (!holder.isConnected) document.body.append(holder);
  track.draw(card);
  const label = inTablesWords(card, () => tr("Hide the chase strip"));
  Object.assign(close, { lang: card.language, title: label, ariaLabel: label });
  if (!card.live) ending = setTimeout(() => holder.remove(), ENDING_MS);
}

/**
 * Shares the screen with a window. The strip slides to the left of one that would be cramped above it, if it can.
 * @param {DOMRect | undefined} box The window's content, if it is open.
 * @returns {number | undefined} The height that it may have, if it is over the strip.
 */
export function makeRoomFor(box) {
  holder.style.marginLeft = "";
  const { left, right, top, bottom } = holder.getBoundingClientRect();
  if (!box || box.left >= right || box.right <= left || box.top >= bottom) return;
  const [room, slide] = [top - box.top - GAP, right - box.left + GAP];
  if (room >= CRAMPED || slide > left) return room;
  holder.style.marginLeft = `${-slide}px`;
}

/** @param {() => void} listener Called whenever the strip comes, goes or changes size, or the screen does. */
export function watchStrip(listener) {
  new ResizeObserver(listener).observe(holder);
  addEventListener("resize", listener);
}

/** @returns {ChaseTrack} */
function buildStrip() {
  const built = new ChaseTrack({ variant: "strip", portrait });
  claimKeyboard(holder).append(built.element, close);
  return built;
}

/** Turns the strip off in this browser. */
async function hide() {
  await game.settings.set(ID, "showStrip", false);
  inform(tr("The strip is hidden. A button among the token controls brings it back."));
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
