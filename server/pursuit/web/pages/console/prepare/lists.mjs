// The table's chases, decks and hazard tables, and the drafts of them in this browser.
/** @import {Catalogue, Listed} from "../../../foundry/shared/replies.mjs" */
/** @import {Draft, Kind} from "./drafts.mjs" */
import { button, el } from "../../../foundry/shared/dom.mjs";
import { tr, trAs, trLater } from "../../../foundry/shared/language.mjs";
import { attempt, dateAndTime } from "../../page.mjs";
import { drawChaseChooser, drawChasePaster } from "../starter.mjs";
import { askFirst, closeDialog, drawSection, link, press, refreshTab } from "../desk.mjs";
import { allDrafts, forgetDraft } from "./drafts.mjs";
import { drawTools, nameOf } from "./fields.mjs";
import { downloadEntry, playChase } from "./handover.mjs";

/**
 * @typedef {object} Openers
 * @property {(kind: Kind) => Promise<void>} blank
 * @property {(kind: Kind, name: string) => Promise<void>} copy
 * @property {(kind: Kind, name: string) => Promise<void>} own
 * @property {(draft: Draft) => Promise<void>} draft
 */

const KINDS = {
  presets: {
    remover: "preset-remove",
    title: trLater("Chases"),
    about: trLater(
      "Write your own, paste a printed one, or copy one and change it. Each is in the Chase tab's gallery.",
    ),
    create: trLater("New chase"),
    remove: trLater("Delete this chase?"),
    begun: trLater("A new chase"),
    changed: trLater("Changes to a chase"),
  },
  decks: {
    remover: "deck-remove",
    title: trLater("Decks"),
    about: trLater("Places drawn at random, where a chase has no route."),
    create: trLater("New deck"),
    remove: trLater("Delete this deck?"),
    begun: trLater("A new deck"),
    changed: trLater("Changes to a deck"),
  },
  hazards: {
    remover: "hazards-remove",
    title: trLater("Hazard tables"),
    about: trLater("Mishaps for the rules that have no places. A route or a hunt can use one as its deck."),
    create: trLater("New hazard table"),
    remove: trLater("Delete this hazard table?"),
    begun: trLater("A new hazard table"),
    changed: trLater("Changes to a hazard table"),
  },
};

/**
 * @param {Catalogue} catalogue
 * @param {Openers} open
 * @returns {HTMLElement[]} Two columns.
 */
export function drawLists(catalogue, open) {
  const drafts = allDrafts().flatMap((each) => (each.unsaved ? drawDraft(each, open) : []));
  const unsaved = drafts.length > 0 && drawSection(tr("Not saved yet"), rows(drafts));
  const list = (/** @type {Kind} */ kind, /** @type {HTMLElement[]} */ ...tools) => {
    const listed = catalogue.listed[kind];
    const [own, ready] = [true, false].map((wanted) => listed.filter((each) => each.own === wanted));
    const draw = (/** @type {Listed[]} */ some) => rows(some.map((each) => drawListed(kind, each, open)));
    const create = () => attempt(() => open.blank(kind));
    return drawSection(
      tr(KINDS[kind].title),
      el("p", {}, tr(KINDS[kind].about)),
      drawTools(button({ class: kind === "presets" && "primary" }, create, tr(KINDS[kind].create)), ...tools),
      own.length > 0 && draw(own),
      el("h3", {}, tr("Ready-made")),
      draw(ready),
    );
  };
  const paste = () => press({ label: "", operation: "panel", body: { name: "hazards" } });
  return [
    el("div", { class: "pursuit-stack" }, unsaved, list("presets", drawChasePaster(), drawChaseChooser())),
    el("div", { class: "pursuit-stack" }, list("decks"), list("hazards", button({}, paste, tr("Paste or add one")))),
  ];
}

const rows = (/** @type {HTMLElement[]} */ items) => el("ul", { class: "rows" }, ...items);

/**
 * @param {string} name
 * @param {string} note
 * @param {...(HTMLElement | false)} buttons
 * @returns {HTMLElement}
 */
function drawRow(name, note, ...buttons) {
  return el("li", {}, el("span", {}, el("strong", {}, name), " ", el("small", {}, note)), drawTools(...buttons));
}

/** @type {(label: string, spoken: string, action: () => unknown) => HTMLElement} */
const drawAction = (label, spoken, action) => button({ "aria-label": spoken }, () => attempt(action), label);

/**
 * @param {Kind} kind
 * @param {Listed} listed
 * @param {Openers} open
 * @returns {HTMLElement}
 */
function drawListed(kind, { name, note, own }, open) {
  const shown = { name: own ? name : name[0].toUpperCase() + name.slice(1) };
  const remove = () => link.call(KINDS[kind].remover, { name });
  const offerRemoval = () =>
    confirmFirst(tr(KINDS[kind].remove), tr("{name} goes for good.", shown), tr("Yes, delete it"), remove);
  return drawRow(
    shown.name,
    note,
    own && drawAction(tr("Edit"), tr("Edit {name}", shown), () => open.own(kind, name)),
    drawAction(trAs("make a copy", "Copy"), tr("Copy {name}", shown), () => open.copy(kind, shown.name)),
    kind === "presets" && drawAction(tr("Play"), tr("Play {name}", shown), () => playChase(name)),
    own &&
      kind !== "decks" &&
      drawAction(tr("Download"), tr("Download {name}", shown), () => downloadEntry(kind, name)),
    own && drawAction(tr("Delete"), tr("Delete {name}", shown), offerRemoval),
  );
}

/**
 * @param {Draft} draft
 * @param {Openers} open
 * @returns {HTMLElement}
 */
function drawDraft(draft, open) {
  const [name, { kind, revision, touched }] = [nameOf(draft.work), draft];
  const warning = revision
    ? tr("{name} stays as it was last saved.", { name: revision.name })
    : tr("{name} goes for good.", { name });
  const discard = () =>
    confirmFirst(tr("Discard this draft?"), warning, tr("Yes, discard it"), () => forgetDraft(draft));
  return drawRow(
    name,
    `${tr(revision ? KINDS[kind].changed : KINDS[kind].begun)} · ${dateAndTime(touched)}`,
    drawAction(tr("Continue"), tr("Continue {name}", { name }), () => open.draft(draft)),
    drawAction(tr("Discard"), tr("Discard {name}", { name }), discard),
  );
}

/**
 * @param {string} question
 * @param {string} warning
 * @param {string} yes
 * @param {() => unknown} action
 */
function confirmFirst(question, warning, yes, action) {
  const go = async () => {
    await action();
    closeDialog();
    refreshTab();
  };
  askFirst(question, warning, yes, go);
}
