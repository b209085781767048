// A player's click goes over Foundry's socket to the leading tab, which passes it to the service as that player.

/** @import {Json} from "../shared/types.mjs" */
import { owns } from "./cast.mjs";
import { ID } from "./module.mjs";
import { service } from "./service.mjs";
import { randomId } from "../shared/dom.mjs";
import { tr, trLater } from "../shared/language.mjs";
import { Refusal, Unreachable } from "../shared/link.mjs";

const NO_ANSWER = trLater(
  "The referee's Pursuit is not answering. Tell them, then click again: a roll never counts twice.",
);
const CHANNEL = `module.${ID}`;
const ASKS = 5;
const ASK_EVERY_MS = 1_500;

/** @type {Map<string, (answer: Json) => void>} */
const awaited = new Map();

/** Listens for players' clicks and for the answers to them. Every tab calls it, since any may come to lead. */
export function listenForClicks() {
  game.socket.on(CHANNEL, (/** @type {Json} */ message, /** @type {string} */ senderId) => {
    // Foundry's server fills in the sender, so a player cannot forge it.
    const sender = game.users.get(senderId);
    if (sender && message?.click && service.leading) forwardClick(message.click, sender);
    if (sender?.isGM && message?.answer) awaited.get(message.answer.id)?.(message.answer);
  });
}

/**
 * Sends a command with this user's rights: straight to the service if the tab is paired, or else through the leader.
 * @param {Json} command
 * @returns {Promise<unknown>} Rejects with a `Refusal`, or with `Unreachable` if nobody answers.
 */
export async function sendCommand(command) {
  if (service.pairing) return service.link.command(command);
  // Foundry queues nothing for a referee who is reloading, so keep asking. The id makes it count once.
  const id = randomId();
  for (let asked = 0; asked < ASKS; asked++) {
    /** @type {Json | undefined} */
    const answer = await new Promise((resolve) => {
      awaited.set(id, resolve);
      game.socket.emit(CHANNEL, { click: { ...command, id } });
      setTimeout(resolve, ASK_EVERY_MS);
    });
    awaited.delete(id);
    if (answer?.refusal) throw new Refusal(answer.refusal);
    if (answer) return;
  }
  throw new Unreachable(tr(NO_ANSWER));
}

/**
 * Sends a player's click to the service as that player, and tells them the answer.
 * @param {Json} click
 * @param {User.Implementation} user
 */
async function forwardClick(click, user) {
  const rows = service.latest?.view.cards.at(-1)?.rows ?? [];
  const as = { user: user.id, who: rows.filter((row) => owns(user, row)).map((row) => row.id) };
  try {
    // Last, so that a click cannot bring its own `type` or `as` and act with the referee's key.
    await service.link.command({ ...click, type: "command", id: String(click.id), as });
    game.socket.emit(CHANNEL, { answer: { id: click.id } });
  } catch (error) {
    if (error instanceof Refusal) game.socket.emit(CHANNEL, { answer: { id: click.id, refusal: error.message } });
    else if (!(error instanceof Unreachable)) throw error;
  }
}
