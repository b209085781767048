// Cards in the chat log, as each viewer sees them.

/** @import {Card} from "../shared/types.mjs" */
import { actorOf, owns } from "./cast.mjs";
import { claimKeyboard } from "./keyboard.mjs";
import { attempt, callHook, ID } from "./module.mjs";
import { sendCommand } from "./relay.mjs";
import { service } from "./service.mjs";
import { inTablesWords } from "./table-words.mjs";
import { drawCard } from "../shared/card.mjs";
import { tr } from "../shared/language.mjs";
import { pressAsReferee } from "./windows/tools.mjs";

/** Foundry redraws a message a moment after its hook. */
const RENDER_MS = 100;
const BURIED_UNDER = 3;

/** @returns {any} The log's methods are in the API docs, and not in the community's types. */
const chatLog = () => ui.chat;

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Card | undefined} The card that it holds. Players can write any flag, so only a referee's message counts.
 */
export function cardOf(message) {
  const card = message.author?.isGM && message.getFlag(ID, "card");
  if (!card) return;
  const stored = JSON.parse(card);
  // Earlier releases spoke only English.
  return { ...stored, language: stored.language ?? "en" };
}

/**
 * @param {(card: Card) => boolean} [test]
 * @returns {Card | undefined} The last card in the log, or the last that passes the test.
 */
export function newestCard(test = () => true) {
  for (const message of game.messages.contents.toReversed()) {
    const card = cardOf(message);
    if (card && test(card)) return card;
  }
}

/**
 * Swaps a live card for this viewer's version of it. Foundry renders a message several times over, so this only draws.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function addButtons(message, html) {
  const card = cardOf(message);
  if (card?.live) html.querySelector(".pursuit-card")?.replaceWith(claimKeyboard(drawForViewer(card)));
}

/** Has this tab's chat logs draw each live card again. Nothing is written. */
export function redrawLiveCards() {
  for (const message of game.messages.contents) if (cardOf(message)?.live) chatLog().updateMessage(message);
}

/**
 * Draws a card with the buttons that this user may press.
 * @param {Card} card
 * @param {boolean} [ownFirst] Put this user's rows at the top.
 * @returns {HTMLElement}
 */
export function drawForViewer(card, ownFirst) {
  /** @type {import("../shared/card.mjs").Viewer} */
  const viewer = {
    referee: Boolean(service.pairing),
    plays: (row) => owns(game.user, row),
    foldedAs: (row) =>
      game.user.isGM && actorOf(row)?.hasPlayerOwner ? tr("Act for {name}", { name: row.name }) : undefined,
    press: (pressed) =>
      pressed.operation ? pressAsReferee(pressed) : attempt(() => sendCommand(pressed.command ?? {})),
    ownFirst,
  };
  return inTablesWords(card, () => drawCard(card, viewer));
}

/** @returns {boolean} Whether a chat log is on screen, with the newest card near its end. */
export function cardIsInSight() {
  return logsInSight().length > 0 && messagesAfterCard() < BURIED_UNDER;
}

/** @returns {HTMLElement[]} The sidebar's log and the popped-out one, if they are showing. */
function logsInSight() {
  const inSidebar = ui.sidebar?.expanded && ui.sidebar.tabGroups.primary === "chat";
  return [inSidebar && ui.chat, ui.chat?.popout?.rendered && ui.chat.popout].flatMap((log) => (log ? log.element : []));
}

/** @returns {number} */
function messagesAfterCard() {
  return game.messages.contents.length - 1 - game.messages.contents.findLastIndex(cardOf);
}

/**
 * Calls the `card` hook for a message that was posted or changed, and scrolls the logs to follow a card as it grows.
 * @param {ChatMessage.Implementation} message
 */
export function followCard(message) {
  const card = cardOf(message);
  if (!card) return;
  callHook("card", card);
  if (messagesAfterCard() < BURIED_UNDER) setTimeout(scrollToButtons, RENDER_MS);
}

/** Scrolls each log to its end, and back a little if a tall card would then hide this player's buttons. */
async function scrollToButtons() {
  await chatLog().scrollBottom({ popout: true });
  if (game.user.isGM) return;
  for (const log of logsInSight()) {
    log.querySelector(".pursuit-row[data-own][data-waiting]")?.scrollIntoView({ block: "nearest" });
  }
}
