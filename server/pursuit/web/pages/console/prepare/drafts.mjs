// What is being edited, kept in this browser at every keystroke. Tabs that show the same draft follow each other.
/** @import {Revision} from "../../../foundry/shared/replies.mjs" */
/** @import {Removal} from "./route-edits.mjs" */
/** @import {Json} from "../../../foundry/shared/types.mjs" */
import { randomId } from "../../../foundry/shared/dom.mjs";
import { table } from "../../page.mjs";

/** @typedef {"presets" | "decks" | "hazards"} Kind */

/**
 * How a printed chase was read.
 * @typedef {object} Printed
 * @property {string[]} notes
 * @property {string[]} leftOut
 */

/**
 * @typedef {object} Draft
 * @property {number} version
 * @property {string} id
 * @property {Kind} kind
 * @property {Revision | null} revision What saving it will replace.
 * @property {Json} work A deck or a hazard table as it is stored, or a `ChaseWork`.
 * @property {Removal[]} removed Oldest first.
 * @property {Printed} [printed]
 * @property {boolean} unsaved
 * @property {number} touched When it was last opened or changed.
 */

const VERSION = 1;
const PREFIX = `pursuit.draft.${table}.`;
const MAX_UNCHANGED = 5;

/**
 * @param {Kind} kind
 * @param {Json} work
 * @param {Revision | null} revision
 * @param {string} [id]
 * @returns {Draft}
 */
export function newDraft(kind, work, revision, id = randomId()) {
  return { version: VERSION, id, kind, revision, work, removed: [], unsaved: false, touched: Date.now() };
}

/**
 * @param {string} id
 * @returns {Draft | undefined} Nothing for one that a newer Pursuit wrote, which is left as it is.
 */
export function readDraft(id) {
  const draft = JSON.parse(localStorage.getItem(PREFIX + id) ?? "{}");
  return draft.version === VERSION ? draft : undefined;
}

/** @returns {Draft[]} The latest first. */
export function allDrafts() {
  const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return ids.flatMap((id) => readDraft(id) ?? []).sort((one, other) => other.touched - one.touched);
}

/**
 * @param {Draft} draft
 * @returns {boolean} Whether the browser had room for it.
 */
export function keepDraft(draft) {
  draft.touched = Date.now();
  try {
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export const forgetDraft = (/** @type {Draft} */ { id }) => localStorage.removeItem(PREFIX + id);

/** A draft with no changes is kept only so that a second tab can share it, and so a few are enough. */
export function forgetOldDrafts() {
  allDrafts().filter(({ unsaved }) => !unsaved).slice(MAX_UNCHANGED).forEach(forgetDraft);
}

/** @param {(id: string) => void} listener Told when another tab changes a draft. */
export function onDraftElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
