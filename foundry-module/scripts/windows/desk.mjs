// The referee's window. Secrets are drawn here straight from the socket, and are written nowhere.

import { attempt, inform, say } from "../module.mjs";
import { service } from "../service.mjs";
import { drawDesk } from "../shared/desk.mjs";
import { button, el } from "../shared/dom.mjs";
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
      card ? el("p", {}, el("strong", {}, card.title), " ", card.subtitle) : el("p", {}, say("Desk.Idle")),
      card?.waiting && el("p", { class: "pursuit-waiting" }, card.waiting),
      desk && drawDesk(desk, pressAsReferee, say),
      el(
        "footer",
        { class: "pursuit-buttons pursuit-tools" },
        service.state === "up" && button({}, () => attempt(copyOverlayLink), say("Desk.CopyOverlay")),
        button({}, () => openPairing(), say("Desk.Pair")),
      ),
    );
  }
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
