// Applies what the server announces to this tab's documents and interface.
import { Actor, Folder, Item, RollTable } from "./actors.mjs";
import { drawToken, eraseToken, refreshToken } from "./canvas.mjs";
import { removeMessage, showMessage } from "./chat.mjs";
import { Combat } from "./combat.mjs";
import { Document } from "./document.mjs";
import { throwNewRolls } from "./dice3d.mjs";
import { ChatMessage, JournalEntry, Macro, User } from "./documents.mjs";
import { callHook } from "./hooks.mjs";
import { renderHotbar } from "./hotbar.mjs";
import { Scene, TokenDocument } from "./scenes.mjs";
import { settingChanged } from "./settings.mjs";
import { SOURCE, state, store } from "./state.mjs";

const TYPES = {
  Actor,
  ChatMessage,
  Combat,
  Folder,
  Item,
  JournalEntry,
  Macro,
  RollTable,
  Scene,
  User,
  Setting: Document,
  Token: TokenDocument,
};
const announceSetting = (setting) => settingChanged(setting.id);
const REACTIONS = {
  ChatMessage: { create: showMessage, update: showMessage, delete: removeMessage },
  Token: { create: drawToken, update: refreshToken, delete: eraseToken },
  Scene: { update: (scene) => callHook("updateScene", scene) },
  Setting: { create: announceSetting, update: announceSetting },
  User: { update: renderHotbar },
  Macro: { delete: renderHotbar },
};

/**
 * @param {string} kind
 * @param {object} source
 * @returns {Document}
 */
export function adopt(kind, source) {
  const document = store[kind].get(source._id) ?? new TYPES[kind](source);
  document[SOURCE] = source;
  store[kind].set(source._id, document);
  return document;
}

/** @param {{event: string, kind: string, source: object, changed?: object, by?: string, hook?: string}} frame */
function apply({ event, kind, source, changed, by, hook }) {
  const document = adopt(kind, source);
  if (event === "delete") store[kind].delete(source._id);
  // Foundry renders chat asynchronously, so a message's own hooks run before the log shows the change.
  if (kind === "ChatMessage") callHook(`${event}ChatMessage`, document, ...(changed ? [changed] : []), {}, by);
  if (kind === "ChatMessage" && event !== "delete") throwNewRolls(document);
  if (kind === "Item" || (kind === "Actor" && event === "update")) callHook(hook ?? event + kind);
  REACTIONS[kind]?.[event]?.(document);
}

/** @param {{userId: string, active: boolean}} frame */
function presence({ userId, active }) {
  state.activeUserIds[active ? "add" : "delete"](userId);
  callHook("userConnected", store.User.get(userId), active);
}

export const changeHandlers = { create: apply, update: apply, delete: apply, presence };
