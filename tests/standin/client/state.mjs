// What this tab knows. None of it is visible to the module.
import { violation } from "./strict.mjs";

const PHASES = ["loading", "init", "setup", "interface", "ready"];

/** The key under which a document keeps its data. */
export const SOURCE = Symbol("source");

export const state = {
  phase: "loading",
  generation: 0,
  moduleId: "",
  userId: "",
  activeUserIds: new Set(),
  targets: new Set(),
  /** Tokens on the canvas, by id. */
  placeables: new Map(),
};

/** Documents by kind, then by id. */
export const store = Object.fromEntries(
  [
    "User",
    "Actor",
    "Scene",
    "Token",
    "Macro",
    "JournalEntry",
    "ChatMessage",
    "Setting",
    "Item",
    "Folder",
    "RollTable",
    "Combat",
  ].map((kind) => [kind, new Map()]),
);

/** @returns {import("./documents.mjs").User} */
export const currentUser = () => store.User.get(state.userId);

/**
 * Foundry builds its globals in stages, and using one early fails or gives a wrong answer.
 * @template T
 * @param {string} phase
 * @param {string} name
 * @param {T} [value]
 * @returns {T}
 */
export function from(phase, name, value) {
  if (PHASES.indexOf(state.phase) < PHASES.indexOf(phase)) throw violation(`${name} is not there in ${state.phase}`);
  return value;
}
