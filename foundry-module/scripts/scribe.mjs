// The leading tab writes the cards. Every player can read anything in Foundry, so this takes the public view only.

/** @import {Answer, Card, DieRoll} from "./shared/types.mjs" */
import { cardOf } from "./chat.mjs";
import { ID, say } from "./module.mjs";
import { drawCard } from "./shared/card.mjs";
import { el } from "./shared/dom.mjs";

/** An animation in a hidden tab may never end. */
const LONGEST_THROW_MS = 4_000;

/**
 * Makes the log match the view. Doing it twice changes nothing, so a reload or a handover doubles nothing.
 * @param {Answer} answer
 * @param {string} table
 */
export async function writeCards({ events, view }, table) {
  for (const message of game.messages.filter((each) => each.getFlag(ID, "table") === table)) {
    if (takenBack(cardOf(message), view.cards.at(-1), events)) await message.delete();
  }
  for (const card of view.cards) {
    const message = game.messages.get(card.id);
    // A flag that is a string is replaced whole; an object would be merged with the old one.
    const flag = JSON.stringify(card);
    if (message?.getFlag(ID, "card") === flag || (!message && !missed(card, events.length > 0))) continue;
    await post(card, { content: inertHtml(drawCard(card)), flags: { [ID]: { card: flag, table } } });
  }
}

/**
 * Dice So Nice throws the rolls that a message gains. So add those alone, and keep the words until they land.
 * @param {Answer} answer
 * @param {string} table
 */
export async function throwDice({ events, view }, table) {
  const { dice3d } = /** @type {any} */ (game);
  if (!dice3d || !events.some(({ rolls }) => rolls)) return;
  const landings = [];
  for (const card of view.cards) {
    const message = game.messages.get(card.id);
    if (rollsOf(card).length <= (message?.rolls.length ?? 0) || (!message && !missed(card, true))) continue;
    await post(card, message ? {} : { content: el("p", {}, "…").outerHTML, flags: { [ID]: { table } } });
    landings.push(dice3d.waitFor3DAnimationByMessageID(card.id));
  }
  await Promise.race([Promise.all(landings), new Promise((resolve) => setTimeout(resolve, LONGEST_THROW_MS))]);
}

const rollsOf = (/** @type {Card} */ card) => card.story.flatMap((event) => event.rolls ?? []);

/**
 * @param {Card} card
 * @param {{content?: string, flags?: Record<string, any>}} fields
 */
async function post(card, fields) {
  const [message, data] = [game.messages.get(card.id), { ...fields, rolls: rollsOf(card).map(toRoll) }];
  if (message) await message.update(data);
  else await ChatMessage.create({ ...data, _id: card.id, speaker: { alias: say("Title") } }, { keepId: true });
}

/**
 * Whether a card in the log is for a round that no longer stands.
 * @param {Card | undefined} card
 * @param {Card | undefined} newest
 * @param {Answer["events"]} events
 * @returns {boolean}
 */
function takenBack(card, newest, events) {
  if (!card) return false;
  if (card.chase === newest?.chase) return card.order[1] > newest.order[1];
  // A later chase may also be one that a restored backup has forgotten, whose finished cards are worth keeping.
  return card.order[0] > (newest?.order[0] ?? 0) && (card.live || events.some(({ type }) => type === "undo"));
}

/**
 * Whether a card that is not in the log belongs there. One that the referee has cleared away stays away.
 * @param {Card} card
 * @param {boolean} news
 * @returns {boolean}
 */
function missed(card, news) {
  if (card.live) return true;
  const rounds = game.messages.map(cardOf).flatMap((other) => (other?.chase === card.chase ? other.order[1] : []));
  return (news || rounds.length > 0) && rounds.every((round) => round < card.order[1]);
}

/**
 * Foundry turns `[[1d6]]`, `@UUID[…]` and web addresses into rolls and links, even in escaped text.
 * It matches within one text node, so cut the text where each would begin.
 * @param {HTMLElement} root
 * @returns {string}
 */
export function inertHtml(root) {
  for (const element of root.querySelectorAll("*")) {
    for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
      const pieces = node.data.split(/([[@]|(?<=www)\.|:(?=\/))/i);
      node.replaceWith(...pieces.map((piece, index) => (index % 2 ? el("span", {}, piece) : piece)));
    }
  }
  return root.outerHTML;
}

/**
 * A finished Foundry roll that bears the service's faces, as a chat message stores it.
 * @param {DieRoll} roll
 * @returns {string}
 */
function toRoll({ sides, faces, modifier, total }) {
  const results = faces.map((result) => ({ result, active: true }));
  /** @type {object[]} */
  const terms = [{ class: "Die", number: faces.length, faces: sides, results }];
  let formula = `${faces.length}d${sides}`;
  if (modifier) {
    const [operator, number] = [modifier > 0 ? "+" : "-", Math.abs(modifier)];
    terms.push({ class: "OperatorTerm", operator }, { class: "NumericTerm", number });
    formula += ` ${operator} ${number}`;
  }
  const finished = { options: {}, evaluated: true };
  const data = { class: "Roll", formula, total, ...finished, terms: terms.map((term) => ({ ...term, ...finished })) };
  return JSON.stringify(Roll.fromData(/** @type {any} */ (data)));
}
