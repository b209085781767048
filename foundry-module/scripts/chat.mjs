// Cards in the chat log, as each viewer sees them.

/** @import {Card} from "./shared/types.mjs" */
import { actorOf, owns } from "./cast.mjs";
import { announce, attempt, ID, say } from "./module.mjs";
import { press } from "./relay.mjs";
import { service } from "./service.mjs";
import { drawCard } from "./shared/card.mjs";

/** Foundry redraws a message a moment after its hook. */
const RENDER_MS = 100;

/**
 * Players can write any flag, so only a referee's message counts.
 * @param {ChatMessage.Implementation} message
 * @returns {Card | undefined}
 */
export function cardOf(message) {
  const card = message.author?.isGM && message.getFlag(ID, "card");
  return card ? JSON.parse(card) : undefined;
}

/** @returns {Card | undefined} */
export function newestCard() {
  const message = game.messages.contents.findLast(cardOf);
  return message && cardOf(message);
}

/**
 * Foundry renders a message several times over, so this only draws.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function addButtons(message, html) {
  const card = cardOf(message);
  if (card?.live) html.querySelector(".pursuit-card")?.replaceWith(drawForViewer(card));
}

/**
 * @param {Card} card
 * @returns {HTMLElement}
 */
export function drawForViewer(card) {
  return drawCard(card, {
    referee: Boolean(service.pairing),
    plays: (row) => owns(game.user, row),
    foldedAs: (row) => (game.user.isGM && actorOf(row)?.hasPlayerOwner ? say("ActFor", { name: row.name }) : undefined),
    press: ({ command = {} }) => attempt(() => press(command)),
  });
}

/** @returns {number} */
export function messagesAfterCard() {
  return game.messages.contents.length - 1 - game.messages.contents.findLastIndex(cardOf);
}

/**
 * A card grows as people act, which would push its buttons out of sight.
 * @param {ChatMessage.Implementation} message
 */
export function followCard(message) {
  const card = cardOf(message);
  if (!card) return;
  announce("card", card);
  // The log's methods are in the API docs, and not in the community's types.
  if (!messagesAfterCard()) setTimeout(() => /** @type {any} */ (ui.chat).scrollBottom(), RENDER_MS);
}
