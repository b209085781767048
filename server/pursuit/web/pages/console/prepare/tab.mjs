// The Prepare tab: the lists, or the editor. It shows the draft that the address names, so Back and reload work.
/** @import {Catalogue, Opened} from "../../../foundry/shared/replies.mjs" */
/** @import {Json} from "../../../foundry/shared/types.mjs" */
/** @import {Draft, Kind} from "./drafts.mjs" */
import { el } from "../../../foundry/shared/dom.mjs";
import { tr } from "../../../foundry/shared/language.mjs";
import { whenWorded, worded } from "../../words.mjs";
import { workOf } from "./preset-model.mjs";
import { attempt } from "../../page.mjs";
import { desk, link } from "../desk.mjs";
import { allDrafts, forgetOldDrafts, keepDraft, newDraft, onDraftElsewhere, readDraft } from "./drafts.mjs";
import { Editor } from "./editor.mjs";
import { drawLists } from "./lists.mjs";
import { pickPrinted } from "./printed.mjs";

const page = el("div", { class: "prepare", "data-secret": true });
const veil = worded(el("p", { class: "empty veil" }), () => tr("Your chases are hidden while Hide secrets is on."));

/** @type {Catalogue} */
let catalogue;
/** @type {Editor | undefined} */
let editor;
/** The editor was drawn before the language last changed. */
let outdated = false;
whenWorded(() => (outdated = true));
const inAddress = (/** @type {string} */ name) => new URLSearchParams(location.search).get(name);
/** The printed chase that Foundry opened this page for, and is waiting to hear of. */
const fromFoundry = inAddress("printed");
const isAwaited = (/** @type {Draft} */ { id }) => Boolean(fromFoundry && id.startsWith(fromFoundry));
let unread = readDraft(inAddress("prepare") ?? "") ? null : fromFoundry;

/** @returns {Promise<HTMLElement[]>} */
export async function prepareTab() {
  catalogue = await link.call("prepare");
  const id = inAddress("prepare");
  if (id === null) return []; // Another tab was chosen meanwhile.
  const open = editor?.draft.id === id ? editor : undefined;
  const draft = open?.draft ?? readDraft(id);
  if (open && !outdated) open.refresh(catalogue);
  else if (draft) await edit(draft);
  else {
    showLists();
    history.replaceState(null, "", prepareQuery());
  }
  const reading = unread;
  unread = null;
  if (reading) await attempt(() => editPrinted(reading));
  return [page, veil];
}

desk.openPrinted = (id) => {
  unread = id;
  return desk.openTab("prepare");
};

/** @returns {string} The query that leads back to what this tab shows. */
export function prepareQuery() {
  if (!editor) return "?prepare";
  return `?prepare=${editor.draft.id}${isAwaited(editor.draft) ? `&printed=${fromFoundry}` : ""}`;
}

onDraftElsewhere((id) => {
  const draft = readDraft(id);
  if (draft && editor?.draft.id === id) editor.follow(draft);
  else if (!editor && page.isConnected) showLists();
});

/** Shows the lists, in place of the editor if that is open. */
function showLists() {
  const left = editor;
  editor = undefined;
  page.replaceChildren(...drawLists(catalogue, { blank: editBlank, copy: editCopy, own: editOwn, draft: enter }));
  if (!left) return;
  scrollTo(0, 0);
  page.querySelector("button")?.focus();
}

/** Puts what is now shown into the browser's history. */
function visit() {
  if (inAddress("prepare") === null || location.search === prepareQuery()) return;
  // A browser may not let a tab close itself once it has a history, and Foundry's is closed after use.
  history[editor && isAwaited(editor.draft) ? "replaceState" : "pushState"](null, "", prepareQuery());
}

/** @param {Draft} draft Goes to its editor. */
async function enter(draft) {
  await edit(draft);
  visit();
}

/** Goes from the editor to the lists. */
async function leave() {
  catalogue = await link.call("prepare");
  showLists();
  visit();
}

/** @type {(kind: Kind, name: string) => Promise<Opened>} */
const fetchEntry = (kind, name) => link.call("prepare-open", { kind, name });

/** @type {(kind: Kind, entry: Json) => Json} */
const toWork = (kind, entry) => (kind === "presets" ? workOf(entry, catalogue.rulesets) : structuredClone(entry));

/** @param {Draft} draft If it has no changes, it first catches up with whatever has been saved elsewhere. */
async function edit(draft) {
  const { kind, revision: known, unsaved, id } = draft;
  const stands = known && catalogue.listed[kind].some(({ name, own }) => own && name === known.name);
  if (stands && !unsaved) {
    const { entry, revision } = await fetchEntry(kind, known.name);
    if (revision?.digest !== known.digest) draft = newDraft(kind, toWork(kind, entry), revision, id);
  } else if (!stands) draft.revision = null;
  keepDraft(draft);
  forgetOldDrafts();
  editor = new Editor(draft, catalogue, () => attempt(leave), isAwaited(draft) ? fromFoundry : null);
  outdated = false;
  page.replaceChildren(editor.element);
  scrollTo(0, 0);
  page.querySelector("input")?.focus({ preventScroll: true });
}

/** @type {(id: string) => Promise<void>} A reading that is opened twice is one draft. */
const editPrinted = (id) =>
  pickPrinted(id, ({ preset, notes, left_out: leftOut }, index) => {
    const draft = newDraft("presets", toWork("presets", preset), null, `${id}-${index}`);
    return enter(readDraft(draft.id) ?? { ...draft, printed: { notes, leftOut }, unsaved: true });
  });

/** @type {(kind: Kind) => Promise<void>} */
const editBlank = (kind) => enter(newDraft(kind, toWork(kind, catalogue.blanks[kind]), null));

/**
 * @param {Kind} kind
 * @param {string} name
 */
async function editCopy(kind, name) {
  const { entry } = await fetchEntry(kind, name);
  await enter(newDraft(kind, toWork(kind, { ...entry, name: tr("{name} (copy)", { name }) }), null));
  page.querySelector("input")?.select();
}

/**
 * Every tab of this browser edits the same draft of a saved thing.
 * @param {Kind} kind
 * @param {string} name
 */
async function editOwn(kind, name) {
  const { entry, revision } = await fetchEntry(kind, name);
  const begun = allDrafts().find((draft) => draft.kind === kind && draft.revision?.name === name);
  await enter(begun ?? newDraft(kind, toWork(kind, entry), revision));
}
