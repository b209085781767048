// The leading tab writes the cards. Every player can read anything in Foundry, so this takes the public view only.

/** @import {Card, ChaseEvent, DieRoll} from "../shared/types.mjs" */
import { cardOf } from "./chat.mjs";
import { inertHtml } from "./inert-html.mjs";
import { ID } from "./module.mjs";
import { drawCard } from "../shared/card.mjs";
import { el } from "../shared/dom.mjs";

/** An animation in a hidden tab may never end. */
const LONGEST_THROW_MS = 4_000;

/**
 * @param {string} table
 * @returns {Card[]} That table's cards in the log, oldest first.
 */
export function postedCards(table) {
  const messages = game.messages.filter((message) => message.getFlag(ID, "table") === table);
  return messages.flatMap((message) => cardOf(message) ?? []);
}

/**
 * Deletes, posts and rewrites cards, in order.
 * @param {{remove: Card[], write: Card[]}} plan
 * @param {string} table
 */
export async function writeCards({ remove, write }, table) {
  for (const { id } of remove) await game.messages.get(id)?.delete();
  for (const card of write) {
    // A flag that is a string is replaced whole; an object would be merged with the old one.
    await post(card, { content: inertHtml(drawCard(card)), flags: { [ID]: { card: JSON.stringify(card), table } } });
  }
}

/**
 * Tells the table what was undone or corrected. Notices that follow one another share a message.
 * @param {ChaseEvent[]} corrections
 */
export async function writeNotices(corrections) {
  if (!corrections.length) return;
  const last = game.messages.contents.at(-1);
  const earlier = last?.author?.isGM && last.getFlag(ID, "notices");
  /** @type {string[]} */
  const lines = [...JSON.parse(earlier || "[]"), ...corrections.map(({ text }) => text)];
  const content = inertHtml(el("div", { class: "pursuit-notice" }, ...lines.map((line) => el("p", {}, line))));
  // Posted afresh, since Foundry draws nobody's eye to an update.
  const flags = { [ID]: { notices: JSON.stringify(lines) } };
  await ChatMessage.create({ content, flags, speaker: { alias: "Pursuit" } });
  if (earlier) await last.delete();
}

/**
 * Has Dice So Nice throw the rolls that these cards have gained, and waits for them to land. It writes no words.
 * @param {Card[]} cards
 * @param {string} table
 */
export async function throwDice(cards, table) {
  const { dice3d } = /** @type {any} */ (game);
  if (!dice3d) return;
  const landings = [];
  for (const card of cards) {
    const message = game.messages.get(card.id);
    if (rollsOf(card).length <= (message?.rolls.length ?? 0)) continue;
    await post(card, message ? {} : { content: el("p", {}, "…").outerHTML, flags: { [ID]: { table } } });
    landings.push(dice3d.waitFor3DAnimationByMessageID(card.id));
  }
  await Promise.race([Promise.all(landings), new Promise((resolve) => setTimeout(resolve, LONGEST_THROW_MS))]);
}

const rollsOf = (/** @type {Card} */ card) => card.story.flatMap((event) => event.rolls ?? []);

/**
 * Creates or updates the message for a card, with its rolls.
 * @param {Card} card
 * @param {{content?: string, flags?: Record<string, any>}} fields
 */
async function post(card, fields) {
  const [message, data] = [game.messages.get(card.id), { ...fields, rolls: rollsOf(card).map(toRoll) }];
  if (message) await message.update(data);
  else await ChatMessage.create({ ...data, _id: card.id, speaker: { alias: "Pursuit" } }, { keepId: true });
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
