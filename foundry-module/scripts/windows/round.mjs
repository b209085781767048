// The live card in a window of its own, for when talk has pushed it up the chat log.
import { owns } from "../cast.mjs";
import { drawForViewer, messagesAfterCard, newestCard } from "../chat.mjs";
import { say } from "../module.mjs";
import { el } from "../shared/dom.mjs";
import { Window } from "./window.mjs";

const BURIED_UNDER = 3;

class RoundWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-round",
    window: { title: "PURSUIT.Title" },
    position: { width: 320, top: 70 },
  };

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const card = newestCard();
    return card ? drawForViewer(card) : el("p", {}, say("Round.None"));
  }
}

/** @type {RoundWindow | undefined} */
let roundWindow;
/** @type {string | undefined} The card for which the window opened by itself. Once closed, it stays closed. */
let offered;

/** @returns {Promise<unknown>} */
export function openRound() {
  return (roundWindow ??= new RoundWindow()).open();
}

/** Call when the chat log changes. */
export function refreshRound() {
  const card = newestCard();
  if (offered && (offered !== card?.id || !card.live)) {
    offered = undefined;
    roundWindow?.close();
  }
  const wanted = card?.live && !game.user.isGM && card.rows.some((row) => row.waiting && owns(game.user, row));
  if (wanted && !offered && messagesAfterCard() >= BURIED_UNDER) {
    offered = card.id;
    openRound();
  } else roundWindow?.render();
}
