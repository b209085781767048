// What the leading tab does with each update: it throws the dice, writes the chat log and moves the tokens,
// into a combat if they have turned to fight.
/** @import {Answer, Card, Update} from "../shared/types.mjs" */
import { reviewSheets } from "./sheet-sync.mjs";
import { isCorrection, needsOlderCards, planLog } from "./chat-plan.mjs";
import { postedCards, throwDice, writeCards, writeNotices } from "./chat-writer.mjs";
import { joinFights, leaveFights } from "./combat.mjs";
import { callHook } from "./module.mjs";
import { service } from "./service.mjs";
import { Unreachable } from "../shared/link.mjs";
import { moveTokens, undoCourses } from "./tokens.mjs";

const MAX_CHASES_CHECKED = 3;

export const leader = {
  /** Whether the latest chase began in another world, and so is kept out of this one. */
  elsewhere: false,
  onChange() {},
};

// Two queues, so that a slow token animation never holds up a card.
let writing = Promise.resolve();
let moving = Promise.resolve();
/** @type {Answer | undefined} Clicks that come while dice are rolling are shown together, in the next throw. */
let unshown;
/** @type {{chase: string | undefined} | undefined} The latest chase when this link last fetched every card. */
let checked;

/**
 * Queues an update to be shown in Foundry, if this tab leads.
 * @param {Update} update
 */
export function showUpdate({ public: answer, welcome }) {
  if (welcome || !answer) checked = undefined;
  unshown = answer && { ...answer, events: [...(unshown?.events ?? []), ...answer.events] };
  writing = writing.then(show).catch(report).then(reviewSheets);
}

/** Posts the live card again, if this tab leads and the log has lost it. */
export function restoreLiveCard() {
  const { latest } = service;
  if (latest?.public) showUpdate({ ...latest, public: { ...latest.public, events: [] } });
}

/** Shows whatever is queued. */
async function show() {
  const table = service.pairing?.table;
  if (!unshown || !table || !service.leading) return;
  const fetched = await fetchCardsIfNeeded(unshown, postedCards(table));
  const answer = unshown;
  unshown = undefined;
  if (!answer) return;

  const { cards: all, undone } = fetched ?? { cards: answer.view.cards, undone: [] };
  const cards = leader.elsewhere ? all.filter(({ chase }) => chase !== all.at(-1)?.chase) : all;
  const events = leader.elsewhere ? [] : answer.events;
  const [posted, newest] = [postedCards(table), cards.at(-1)];
  const plan = planLog(posted, cards, undone, events);
  await writeNotices(events.filter(isCorrection));
  if (events.some(({ rolls }) => rolls)) await throwDice(plan.write, table);
  if (!service.leading) return;
  // If this is lost, the service lets the overlay go on by itself.
  if (service.dice3d) service.link.call("landed", { seq: answer.seq }).catch(() => {});
  await writeCards(plan, table);

  // Once the log has shown a chase's ending, its tokens are the referee's again.
  const running = newest?.live || posted.some(({ chase, live }) => live && chase === newest?.chase);
  queueMove(() => undoCourses(undone));
  if (newest && running) {
    for (const step of [leaveFights, moveTokens, joinFights]) queueMove(() => step(newest));
  }
  for (const event of events) if (!event.replayed) callHook("event", event);
}

/**
 * Fetches every card of the log's recent chases, unless the update's own cards are enough, and learns `elsewhere`.
 * @param {Answer} answer
 * @param {Card[]} posted
 * @returns {Promise<{cards: Card[], undone: string[]} | undefined>}
 */
async function fetchCardsIfNeeded({ view, events }, posted) {
  const latest = view.cards.at(-1)?.chase;
  if (checked && checked.chase === latest && !needsOlderCards(posted, view.cards, events)) return;
  const chases = [...new Set(posted.map(({ chase }) => chase))].slice(-MAX_CHASES_CHECKED);
  const { cards, undone, elsewhere } = await service.link.call("cards", { world: game.world.id, chases });
  checked = { chase: cards.at(-1)?.chase };
  leader.elsewhere = elsewhere;
  leader.onChange();
  return { cards, undone };
}

/** @param {() => Promise<void>} move Runs after those before it, if this tab still leads by then. */
function queueMove(move) {
  moving = moving.then(() => (service.leading ? move() : undefined)).catch(report);
}

/** @param {unknown} error Logged, unless it is a dropped link: the next welcome shows everything again. */
function report(error) {
  if (!(error instanceof Unreachable)) console.error(error);
}
