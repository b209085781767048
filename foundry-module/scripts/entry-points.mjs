// The ways in, besides the macro: a scene control, a chat command and the API.
import { newestCard } from "./chat.mjs";
import { ID } from "./module.mjs";
import { sendCommand } from "./relay.mjs";
import { openRound } from "./windows/round.mjs";
import { start } from "./windows/start.mjs";
import { tr } from "../shared/language.mjs";

const enter = () => (game.user.isGM ? start() : openRound());

export const api = {
  start,
  send: sendCommand,
  /** @returns {import("../shared/types.mjs").Card | undefined} */
  get card() {
    return newestCard();
  },
};

/**
 * Adds the module's buttons to the token controls.
 * @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls
 */
export function addSceneControls({ tokens }) {
  if (!tokens?.tools) return;
  tokens.tools.pursuit = {
    name: "pursuit",
    title: game.user.isGM ? tr("Start Pursuit") : tr("Show the chase"),
    icon: "fa-solid fa-person-running",
    order: Object.keys(tokens.tools).length,
    button: true,
    onChange: () => void enter(),
  };
  tokens.tools.pursuitStrip = {
    name: "pursuitStrip",
    title: tr("Show or hide the chase strip"),
    icon: "fa-solid fa-route",
    order: Object.keys(tokens.tools).length,
    button: true,
    onChange: () => void game.settings.set(ID, "showStrip", !game.settings.get(ID, "showStrip")),
  };
}

/**
 * Handles `/pursuit`, and lets all other text through.
 *
 * It is not async, since only `false` keeps the text out of the chat. v14 wraps the text in a paragraph.
 * @param {unknown} _log
 * @param {string} text
 * @returns {boolean}
 */
export function onChatCommand(_log, text) {
  if (!/^(<p>)?\s*\/pursuit\s*(<\/p>)?$/i.test(text.trim())) return true;
  enter();
  return false;
}
