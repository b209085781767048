// What the leading tab does with each update.

/** @import {Update} from "./shared/types.mjs" */
import { newestCard } from "./chat.mjs";
import { writeCards } from "./scribe.mjs";
import { service } from "./service.mjs";
import { moveTokens } from "./tokens.mjs";

// Two queues, so that a slow token animation never holds up a card.
let writing = Promise.resolve();
let moving = Promise.resolve();

/** @param {Update} update */
export function lead({ public: answer }) {
  if (!answer) return;
  const card = answer.view.cards.at(-1);
  writing = writing
    .then(async () => {
      if (!service.leading) return;
      // Once a chase is over its tokens are the referee's again, and a reload must not put them back.
      const current = card && (card.live || answer.events.length > 0 || newestCard()?.live);
      await writeCards(answer, service.pairing?.table ?? "");
      if (current) moving = moving.then(() => (service.leading ? moveTokens(card) : undefined)).catch(console.error);
    })
    .catch(console.error);
}
