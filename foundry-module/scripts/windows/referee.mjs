// The referee's window. Secrets are drawn here straight from the socket, and are written nowhere.

import { needCombat, startCombat } from "../combat.mjs";
import { diagnose, versionMismatch } from "../diagnosis.mjs";
import { leader } from "../leader.mjs";
import { attempt, explain, inform, localize } from "../module.mjs";
import { service } from "../service.mjs";
import { drawFold } from "../../shared/buttons.mjs";
import { DeskMap } from "../../shared/desk-map.mjs";
import { drawDesk } from "../../shared/desk.mjs";
import { button, el } from "../../shared/dom.mjs";
import { drawForm } from "../../shared/form.mjs";
import { heldByFog, moveTokens, sceneOf, sendTokensBack, tokensAreAway } from "../tokens.mjs";
import { headingField } from "./heading.mjs";
import { drawOwed } from "./owed.mjs";
import { openPairing } from "./pair.mjs";
import { openRound } from "./round.mjs";
import { pressAsReferee } from "./tools.mjs";
import { Window } from "./window.mjs";

export const refereeDesk = {
  /** @type {(fight: import("../../shared/types.mjs").Figure[]) => Promise<void>} */
  async runAgain() {},
};

class RefereeWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-desk",
    window: { title: "PURSUIT.Desk.Title" },
    position: { width: 340, top: 70, left: 110 },
  };

  #map = new DeskMap(() => service.link.call("map"), localize);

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
      el("p", { class: "pursuit-link", role: "status", "data-state": state }, localize(`Link.${state}`)),
      verdict?.state === service.state && el("p", { class: "pursuit-note", role: "alert" }, verdict.text),
      card ? el("p", {}, el("strong", {}, card.title), " ", card.subtitle) : el("p", {}, localize("Desk.Idle")),
      leader.elsewhere && el("p", { class: "pursuit-note" }, localize("Desk.Elsewhere")),
      card?.waiting && el("p", { class: "pursuit-waiting" }, card.waiting),
      card && desk?.fight && !leader.elsewhere && drawFight(desk.fight, card.chase),
      desk && drawDesk(desk, pressOnDesk, localize),
      card?.live && !leader.elsewhere && heldByFog(card) && drawFogOffer(card),
      drawOwed(),
      el(
        "footer",
        { class: "pursuit-buttons pursuit-tools" },
        service.state === "up" && button({}, () => attempt(copyOverlayLink), localize("Desk.CopyOverlay")),
        card?.live && button({}, openRound, localize("Round.Show")),
        !card?.live && scene && tokensAreAway(scene) &&
          button({}, () => sendTokensBack(scene), localize("Desk.SendBack")),
        service.pairing && button({}, checkConnection, localize("Check.Go")),
        button({}, () => openPairing(), localize("Desk.Pair")),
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
  const label = localize(needCombat(who) ? "Desk.Combat" : "Desk.ShowCombat");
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
  const form = drawForm(localize("Fog.Move"), move, explain, el("p", {}, localize("Fog.Warning")), heading.element);
  return el("div", { class: "pursuit-note" }, drawFold(`fog ${card.chase}`, localize("Fog.Held"), form));
}

/** @type {{state: string, text: string} | undefined} It is shown until the link's state changes. */
let verdict;

/** Tests the link, and shows the verdict in the referee's window. */
export async function checkConnection() {
  const { state, pairing } = service;
  const fault = state === "refused" ? localize("Check.revoked") : await diagnose(pairing?.address ?? "");
  verdict = {
    state,
    text: fault ?? versionMismatch(service.version) ?? localize("Check.fine", { address: pairing?.address ?? "" }),
  };
  refreshRefereeWindow();
}

/** Copies the overlay's link. It holds a key, so it is never shown. */
async function copyOverlayLink() {
  const { path } = await service.link.call("overlay-link");
  await game.clipboard.copyPlainText(service.pairing?.address + path);
  inform(localize("Desk.Copied"));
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
