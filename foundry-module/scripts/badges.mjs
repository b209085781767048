// Every tab labels the tokens from the newest card, so a token and its card cannot disagree.

import { newestCard } from "./chat.mjs";

const NAME = "pursuit-badge";

/** @type {Map<string | null, string | undefined>} */
let badges = new Map();

/** Redraws every badge from the live card, or clears them if there is none. Call it when the chat log changes. */
export function refreshBadges() {
  const card = newestCard();
  badges = new Map(card?.live ? [...card.pursuers, ...card.rows].map(({ ref, badge }) => [ref, badge]) : []);
  if (canvas.ready) canvas.tokens?.placeables.forEach(drawBadge);
}

/**
 * Adds, changes or removes one token's badge.
 * @param {Token.Implementation} token
 */
export function drawBadge(token) {
  const text = badges.get(token.document.uuid);
  let badge = /** @type {PIXI.Text | null} */ (token.getChildByName(NAME));
  if (!text) {
    badge?.destroy();
    return;
  }
  if (!badge) {
    const fontSize = Math.round(token.w / token.document.width / 3.5);
    const style = { fontSize, fill: "#ffffff", stroke: "#000000", strokeThickness: fontSize / 5 };
    badge = token.addChild(new PIXI.Text(text, { ...style, align: "center", fontWeight: "bold" }));
    badge.name = NAME;
    badge.anchor.set(0.5, 1);
  }
  badge.text = text;
  badge.position.set(token.w / 2, 0);
}
