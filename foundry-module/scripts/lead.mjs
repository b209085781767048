// What the leading tab does with each update.
/** @import {Answer, Update} from "./shared/types.mjs" */
import { reviewSheets } from "./accounts.mjs";
import { newestCard } from "./chat.mjs";
import { announce } from "./module.mjs";
import { throwDice, writeCards } from "./scribe.mjs";
import { service } from "./service.mjs";
import { moveTokens } from "./tokens.mjs";

// Two queues, so that a slow token animation never holds up a card.
let writing = Promise.resolve();
let moving = Promise.resolve();
/** @type {Answer | undefined} Clicks that come while dice are rolling are shown together, in the next throw. */
let unshown;

/** @param {Update} update */
export function lead({ public: answer }) {
  if (!answer) {
    reviewSheets();
    return;
  }
  unshown = { ...answer, events: [...(unshown?.events ?? []), ...answer.events] };
  writing = writing.then(show).catch(console.error);
}

async function show() {
  const answer = unshown;
  unshown = undefined;
  if (!answer || !service.leading) return;
  const [card, table] = [answer.view.cards.at(-1), service.pairing?.table ?? ""];
  // Once a chase is over its tokens are the referee's again, and a reload must not put them back.
  const current = card && (card.live || answer.events.length > 0 || newestCard()?.live);
  await throwDice(answer, table);
  if (!service.leading) return;
  // If this is lost, the service lets the overlay go on by itself.
  if (service.dice3d) service.link.call("landed", { seq: answer.seq }).catch(() => {});
  await writeCards(answer, table);
  if (current) moving = moving.then(() => (service.leading ? moveTokens(card) : undefined)).catch(console.error);
  for (const event of answer.events) if (!event.replayed) announce("event", event);
  reviewSheets();
}
