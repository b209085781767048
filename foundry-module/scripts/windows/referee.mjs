// The referee's window. Secrets are drawn here straight from the socket, and are written nowhere.

import { needCombat, startCombat } from "../combat.mjs";
import { diagnose, versionMismatch } from "../diagnosis.mjs";
import { leader } from "../leader.mjs";
import { attempt, explain, foundryKey, inform, LINK_WORDS } from "../module.mjs";
import { service } from "../service.mjs";
import { drawFold } from "../../shared/buttons.mjs";
import { DeskMap } from "../../shared/desk-map.mjs";
import { drawDesk } from "../../shared/desk.mjs";
import { button, el } from "../../shared/dom.mjs";
import { drawForm } from "../../shared/form.mjs";
import { tr, trLater } from "../../shared/language.mjs";
import { heldByFog, moveTokens, sceneOf, sendTokensBack, tokensAreAway } from "../tokens.mjs";
import { headingField } from "./heading.mjs";
import { drawOwed } from "./owed.mjs";
import { openPairing, REVOKED } from "./pair.mjs";
import { openRound } from "./round.mjs";
import { pressAsReferee } from "./tools.mjs";
import { Window } from "./window.mjs";

const IDLE = trLater("No chase yet. Select the runners, target the pursuer, and click Start Pursuit.");
const ELSEWHERE = trLater(
  "This chase began in another world, so its cards stay there. Once it is over, you can start one here.",
);
const FOG = trLater("Moved tokens walk through walls, and players keep whatever they see on the way.");
const ALL_WELL = trLater("All is well: Pursuit answers at {address}, and its version matches this module's.");

export const refereeDesk = {
  /** @type {(fight: import("../../shared/types.mjs").Figure[]) => Promise<void>} */
  async runAgain() {},
};

class RefereeWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-desk",
    window: { title: foundryKey(trLater("Pursuit: referee's window")) },
    position: { width: 340, top: 70, left: 110 },
  };

  #map = new DeskMap(() => service.link.call("map"));

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const { cards = [], desk } = service.latest?.view ?? {};
    const [card, scene] = [cards.at(-1), canvas.scene];
    const state = service.state === "up" && !service.leading ? "following" : service.state;
    this.#map.show(desk?.map);
    return el(
      "div",
      { class: "pursuit-desk pursuit-stack" },
      el("p", { class: "pursuit-link", role: "status", "data-state": state }, tr(LINK_WORDS[state])),
      verdict?.state === service.state && el("p", { class: "pursuit-note", role: "alert" }, verdict.text),
      card ? el("p", {}, el("strong", {}, card.title), " ", card.subtitle) : el("p", {}, tr(IDLE)),
      leader.elsewhere && el("p", { class: "pursuit-note" }, tr(ELSEWHERE)),
      card?.waiting && el("p", { class: "pursuit-waiting" }, card.waiting),
      card && desk?.fight && !leader.elsewhere && drawFight(desk.fight, card.chase),
      desk && drawDesk(desk, pressOnDesk),
      card?.live && !leader.elsewhere && heldByFog(card) && drawFogOffer(card),
      drawOwed(),
      el(
        "footer",
        { class: "pursuit-buttons pursuit-tools" },
        service.state === "up" && button({}, () => attempt(copyOverlayLink), tr("Copy overlay link")),
        card?.live && button({}, openRound, tr("Show the chase")),
        !card?.live && scene && tokensAreAway(scene) &&
          button({}, () => sendTokensBack(scene), tr("Send tokens back")),
        service.pairing && button({}, checkConnection, tr("Check the connection")),
        button({}, () => openPairing(), tr("Pair this browser")),
      ),
      this.#map.element,
    );
  }
}

/** @type {import("../../shared/buttons.mjs").Press} Run again answers with a form, which is the start dialog's. */
const pressOnDesk = (pressed) =>
  pressed.operation === "again"
    ? attempt(() => refereeDesk.runAgain(service.latest?.view.desk?.fight?.who ?? []))
    : pressAsReferee(pressed);

/**
 * @param {import("../../shared/replies.mjs").Fight} fight
 * @param {string} chase
 * @returns {HTMLElement}
 */
function drawFight({ names, who }, chase) {
  const label = needCombat(who) ? tr("Start a combat") : tr("Show the combat");
  const words = [el("span", {}, label), " ", el("small", {}, names)];
  return el("div", { class: "pursuit-buttons" }, button({}, () => startCombat(who, chase), ...words));
}

/**
 * Says why the tokens stay put, and offers to move them.
 * @param {import("../../shared/types.mjs").Card} card
 * @returns {HTMLElement | undefined}
 */
function drawFogOffer(card) {
  const scene = sceneOf(card);
  if (!scene) return;
  const heading = headingField(scene);
  const move = () => heading.save().then(() => moveTokens(card, { throughFog: true }));
  const form = drawForm(tr("Move tokens anyway"), move, explain, el("p", {}, tr(FOG)), heading.element);
  const fold = drawFold(`fog ${card.chase}`, tr("Tokens stay put: this scene has walls and vision"), form);
  return el("div", { class: "pursuit-note" }, fold);
}

/** @type {{state: string, text: string} | undefined} It is shown until the link's state changes. */
let verdict;

/** Tests the link, and shows the verdict in the referee's window. */
export async function checkConnection() {
  const { state, pairing } = service;
  const fault = state === "refused" ? tr(REVOKED) : await diagnose(pairing?.address ?? "");
  verdict = {
    state,
    text: fault ?? versionMismatch(service.version) ?? tr(ALL_WELL, { address: pairing?.address ?? "" }),
  };
  refreshRefereeWindow();
}

/** Copies the overlay's link. It holds a key, so it is never shown. */
async function copyOverlayLink() {
  const { path } = await service.link.call("overlay-link");
  await game.clipboard.copyPlainText(service.pairing?.address + path);
  inform(tr("Copied. Paste it into a Browser source in OBS."));
}

/** @type {RefereeWindow | undefined} */
let refereeWindow;

/** @returns {Promise<unknown>} */
export function openRefereeWindow() {
  return (refereeWindow ??= new RefereeWindow()).open();
}

/** Redraws the referee's window, if it is open. */
export function refreshRefereeWindow() {
  refereeWindow?.render();
}

/** Opens the one referee's window from Foundry's settings menu, which makes a new instance at each click. */
export class RefereeMenu extends Window {
  /**
   * @override
   * @returns {Promise<this>}
   */
  async render() {
    await openRefereeWindow();
    return this;
  }
}
