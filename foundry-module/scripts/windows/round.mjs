// The live card in a window of its own, for when the chat log is out of sight or talk has buried the card.
/** @import {Card, Row} from "../../shared/types.mjs" */
import { actorOf, owns } from "../cast.mjs";
import { cardIsInSight, drawForViewer, newestCard } from "../chat.mjs";
import { claimKeyboard } from "../keyboard.mjs";
import { makeRoomFor } from "../strip.mjs";
import { el } from "../../shared/dom.mjs";
import { tr } from "../../shared/language.mjs";
import { patch } from "../../shared/patch.mjs";
import { Window } from "./window.mjs";

/** The window opens just inside the sidebar, which leaves the middle of the map clear. */
const FROM_THE_RIGHT = { collapsed: 400, expanded: 700 };

class RoundWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-round",
    window: { title: "Pursuit" },
    position: { width: 320, top: 70 },
  };

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const card = newestCard();
    if (!card) return el("p", {}, tr("No chase has been played yet."));
    const drawn = drawForViewer({ ...card, story: newsOf(card) }, true);
    const [story, own] = [drawn.querySelector(".pursuit-story"), [...drawn.querySelectorAll("[data-own]")].at(-1)];
    if (story && !game.user.isGM) own?.after(story);
    return drawn;
  }

  /**
   * Keeps the buttons that have not changed, since others' rolls redraw this window while its user is at one.
   * @override
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    patch(content, [claimKeyboard(result)]);
  }

  /** @override */
  _onPosition() {
    keepClearOfStrip();
  }

  /** @override */
  _onClose() {
    makeRoomFor(undefined);
  }
}

/**
 * The last click of a round is told on that round's card, so the news may be on the card before.
 * @param {Card} card
 * @returns {Card["story"]} What the latest command did, and what last happened to this user's own characters.
 */
function newsOf(card) {
  const before = newestCard(({ chase, order }) => chase === card.chase && order[1] < card.order[1]);
  const story = [...(before?.story ?? []), ...card.story];
  const own = story.findLast(({ who }) => card.rows.some((row) => row.id === who && owns(game.user, row)));
  return story.filter(({ seq }) => seq === story.at(-1)?.seq || seq === own?.seq);
}

/** @type {RoundWindow | undefined} */
let roundWindow;
/** @type {string | undefined} The turn for which the window last opened by itself. If closed, it awaits the next. */
let openedFor;

/** @returns {Promise<unknown>} */
export function openRound() {
  const left = Math.max(0, innerWidth - FROM_THE_RIGHT[ui.sidebar?.expanded ? "expanded" : "collapsed"]);
  roundWindow ??= new RoundWindow({ position: { left } });
  return roundWindow.open();
}

/** Has the window end above the strip, and scroll, unless the strip moves aside. */
export function keepClearOfStrip() {
  const content = roundWindow?.element?.querySelector(".window-content");
  const room = makeRoomFor(content?.getBoundingClientRect());
  if (content instanceof HTMLElement) content.style.setProperty("--room", room === undefined ? null : `${room}px`);
}

/**
 * Redraws the window. Opens it if the chase waits for this user and the card is out of sight, and closes it again once
 * the card is back in sight. Call it when the chat log or the sidebar changes.
 */
export function refreshRound() {
  const card = newestCard();
  const turn = card && turnOn(card);
  if (openedFor && card && cardIsInSight()) {
    openedFor = undefined;
    roundWindow?.close();
  } else if (turn && turn !== openedFor && !cardIsInSight()) {
    openedFor = turn;
    openRound();
  } else {
    // A turn that is undone is a new turn when it comes round again.
    if (openedFor && !turn) openedFor = "nothing to do";
    roundWindow?.render();
  }
}

/**
 * @param {Card} card
 * @returns {string | undefined} A key for what this user has to decide, if anything. A referee decides for NPCs.
 */
function turnOn(card) {
  const isMine = (/** @type {Row} */ row) => (game.user.isGM ? !actorOf(row)?.hasPlayerOwner : owns(game.user, row));
  const rows = card.rows.filter((row) => row.waiting && isMine(row));
  if (!card.live || !rows.length) return;
  return JSON.stringify([card.id, rows.map(({ id, buttons }) => [id, buttons.map(({ command }) => command)])]);
}
