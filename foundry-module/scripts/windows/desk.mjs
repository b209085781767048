// The referee's window. Secrets are drawn here straight from the socket, and are written nowhere.

import { accounts, applyToSheets } from "../accounts.mjs";
import { diagnose, mismatch } from "../diagnosis.mjs";
import { attempt, inform, say } from "../module.mjs";
import { service } from "../service.mjs";
import { drawDesk } from "../shared/desk.mjs";
import { button, el } from "../shared/dom.mjs";
import { sendTokensBack, tokensAreAway } from "../tokens.mjs";
import { openPairing } from "./pair.mjs";
import { pressAsReferee } from "./tools.mjs";
import { Window } from "./window.mjs";

class DeskWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-desk",
    window: { title: "PURSUIT.Desk.Title" },
    position: { width: 340, top: 70, left: 110 },
  };

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const { cards = [], desk } = service.latest?.view ?? {};
    const card = cards.at(-1);
    const state = service.state === "up" && !service.leading ? "following" : service.state;
    return el(
      "div",
      { class: "pursuit-desk pursuit-stack" },
      el("p", { class: "pursuit-link", role: "status", "data-state": state }, say(`Link.${state}`)),
      verdict?.state === service.state && el("p", { class: "pursuit-note", role: "alert" }, verdict.text),
      card ? el("p", {}, el("strong", {}, card.title), " ", card.subtitle) : el("p", {}, say("Desk.Idle")),
      card?.waiting && el("p", { class: "pursuit-waiting" }, card.waiting),
      desk && drawDesk(desk, pressAsReferee, say),
      accounts.owed.length > 0 && drawOwed(),
      el(
        "footer",
        { class: "pursuit-buttons pursuit-tools" },
        service.state === "up" && button({}, () => attempt(copyOverlayLink), say("Desk.CopyOverlay")),
        !card?.live && tokensAreAway() && button({}, () => sendTokensBack().then(refreshDesk), say("Desk.SendBack")),
        service.pairing && button({}, checkConnection, say("Check.Go")),
        button({}, () => openPairing(), say("Desk.Pair")),
      ),
    );
  }
}

/** @returns {HTMLElement} */
function drawOwed() {
  return el(
    "div",
    { class: "pursuit-note pursuit-owed" },
    el("strong", {}, say("Sheets.Owed")),
    ...accounts.owed.map((line) => el("p", {}, line)),
    el(
      "div",
      { class: "pursuit-buttons" },
      button({}, () => attempt(applyToSheets), say("Sheets.Apply")),
    ),
  );
}

/** @type {{state: string, text: string} | undefined} It is shown until the link's state changes. */
let verdict;

export async function checkConnection() {
  const { state, pairing } = service;
  const fault = state === "refused" ? say("Check.revoked") : await diagnose(pairing?.address ?? "");
  verdict = {
    state,
    text: fault ?? mismatch(service.version) ?? say("Check.fine", { address: pairing?.address ?? "" }),
  };
  refreshDesk();
}

/** The link holds a key, so it is copied and never shown. */
async function copyOverlayLink() {
  const { path } = await service.link.call("overlay-link");
  await game.clipboard.copyPlainText(service.pairing?.address + path);
  inform(say("Desk.Copied"));
}

/** @type {DeskWindow | undefined} */
let deskWindow;

/** @returns {Promise<unknown>} */
export function openDesk() {
  return (deskWindow ??= new DeskWindow()).open();
}

/** Without `force`, Foundry redraws a window only if it is open. */
export function refreshDesk() {
  deskWindow?.render();
}

/** Foundry's settings menu makes a new window at each click, and there should be one desk. */
export class DeskMenu extends Window {
  /**
   * @override
   * @returns {Promise<this>}
   */
  async render() {
    await openDesk();
    return this;
  }
}
