// Works out how the chat log must change to match the service's cards. It uses no Foundry global.
/** @import {Card, ChaseEvent} from "../shared/types.mjs" */

const CORRECTIONS = ["undo", "amend"];

/**
 * @param {ChaseEvent} event
 * @returns {boolean} Whether it says that something was undone or corrected.
 */
export function isCorrection({ type }) {
  return CORRECTIONS.includes(type);
}

/**
 * An update carries only the last two cards.
 * @param {Card[]} posted The table's cards in the log.
 * @param {Card[]} cards An update's.
 * @param {ChaseEvent[]} events That update's.
 * @returns {boolean} Whether older cards in the log may be out of date too.
 */
export function needsOlderCards(posted, cards, events) {
  return events.some(isCorrection) || posted.some((old) => old.live && !cards.some(({ id }) => id === old.id));
}

/**
 * Carrying the plan out and planning again gives an empty plan, so a reload or a handover doubles nothing.
 * @param {Card[]} posted The table's cards in the log.
 * @param {Card[]} cards The service's, oldest first, each chase's up to its last.
 * @param {string[]} undone The chases whose start has been taken back.
 * @param {ChaseEvent[]} events What has happened since the log was last written.
 * @returns {{remove: Card[], write: Card[]}}
 */
export function planLog(posted, cards, undone, events) {
  const lastRounds = new Map(cards.map(({ chase, order }) => [chase, order[1]]));
  const remove = posted.filter(({ chase, order, live }) => {
    const last = lastRounds.get(chase);
    // A chase that a restored backup has forgotten keeps its finished cards.
    return last === undefined ? live || undone.includes(chase) : order[1] > last;
  });
  const write = cards.filter((card) => {
    const old = posted.find(({ id }) => id === card.id);
    if (old) return differ(old, card) && !staysAsTold(old, card);
    return card.live || isMissing(card, posted, card.chase === cards.at(-1)?.chase ? events : []);
  });
  return { remove, write };
}

/** @type {(one: unknown, other: unknown) => boolean} */
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/**
 * @param {Card} old
 * @param {Card} card
 * @returns {boolean} Whether the round closed before the table changed its language, and has not been corrected since.
 */
function staysAsTold(old, card) {
  return !old.live && !card.live && old.language !== card.language && !differ(old.story, card.story);
}

/**
 * @param {Card} card One that is neither live nor in the log.
 * @param {Card[]} posted
 * @param {ChaseEvent[]} events
 * @returns {boolean} Whether the log has yet to reach it. If not, the referee cleared it away, and it stays away.
 */
function isMissing({ chase, order: [, round] }, posted, events) {
  const others = posted.filter((other) => other.chase === chase);
  if (others.some(({ order }) => order[1] > round)) return false;
  const isNews = events.some((event) => event.round === round && !event.replayed);
  return isNews || others.length > 0;
}
