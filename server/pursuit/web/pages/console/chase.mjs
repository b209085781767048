// The Chase tab: the card, the story, the desk and, between chases, the form that starts one.
/** @import {Desk, Draft} from "../../foundry/shared/types.mjs" */
import { drawButtons, drawHints } from "../../foundry/shared/buttons.mjs";
import { drawCard } from "../../foundry/shared/card.mjs";
import { acceptDrops, drawChooser, drawPaste } from "../../foundry/shared/chase-files.mjs";
import { DeskMap } from "../../foundry/shared/desk-map.mjs";
import { drawDesk } from "../../foundry/shared/desk.mjs";
import { button, el } from "../../foundry/shared/dom.mjs";
import { showFault } from "../../foundry/shared/faults.mjs";
import { drawForm } from "../../foundry/shared/form.mjs";
import { SetupEditor } from "../../foundry/shared/setup.mjs";
import { attempt, explain, notify, redraw } from "../page.mjs";
import { StoryLog } from "../story-log.mjs";
import { closeDialog, desk, drawSection, link, localize, openDialog, press, refreshTab } from "./desk.mjs";
import { makeOnAir } from "./on-air.mjs";

const cards = el("section", { class: "panel cards", tabindex: -1, "aria-label": "The chase" });
const log = new StoryLog();
const tools = el("div", { class: "pursuit-stack", tabindex: -1 });
const map = new DeskMap(() => link.call("map"), localize);
const starter = el("div", { class: "pursuit-stack starter" });
const veil = el("p", { class: "pursuit-note veil" }, "While Hide secrets is on, no route or ambush is shown here.");
const start = drawSection("Start a chase", el("div", { class: "paster" }, drawChasePaster()), veil, starter);
const newChase = button({ class: "primary" }, () => fillForm(undefined), "New chase");
const sections = [cards, log.element, drawSection("Your desk", newChase, tools, makeOnAir(), map.element), start];

/** @type {import("../../foundry/shared/card.mjs").Viewer} */
const viewer = { referee: true, plays: () => true, foldedAs: () => undefined, press };

/** @type {SetupEditor | undefined} */
let editor;
/** @type {number | undefined} The `seq` for which the form was last brought up to date. */
let drafted;
/** @type {string | undefined} The chase from whose fight the form is filled. */
let fought;

/** @type {import("../../foundry/shared/chase-files.mjs").Host} */
const files = {
  call: (operation, body) => link.call(operation, body),
  localize,
  attempt,
  explain,
  edit: (id) => desk.openPrinted(id),
  ask: openDialog,
  answered: closeDialog,
  async added({ name, message }) {
    await refreshForm();
    editor?.usePreset(name);
    notify(message);
    refreshTab();
  },
};
acceptDrops(document.documentElement, files);

/** @returns {HTMLElement} A button that adds a chase file, for any tab. */
export const drawChaseChooser = () => drawChooser(files);

/** @returns {HTMLElement} A button that asks for a printed chase, for any tab. */
export function drawChasePaster() {
  const open = () => {
    const form = drawPaste(files);
    openDialog(localize("Printed.Paste"), form);
    form.querySelector("textarea")?.focus();
  };
  return button({ title: localize("Printed.PasteHint") }, open, localize("Printed.Paste"));
}

/** @returns {Promise<HTMLElement[]>} */
export async function chaseTab() {
  if (!start.hidden) await refreshForm();
  return sections;
}

/**
 * Chooses a preset in the start form, and goes there.
 * @param {string} preset
 * @param {string} [party] A saved one.
 */
export function offerChase(preset, party) {
  editor?.usePreset(preset);
  if (party) editor?.useParty(party);
  goToForm();
}

/** Draws the latest update. */
export function showChase() {
  if (!desk.latest) return;
  const { seq, view, welcome } = desk.latest;
  const card = view.cards.at(-1);
  const buttons = [...(card?.rows ?? []).flatMap((row) => row.buttons), ...(view.desk?.buttons ?? [])];
  cards.hidden = !card;
  newChase.hidden = !card || card.live;
  start.hidden = Boolean(card?.live);
  // The story has a box of its own, and the card's own buttons are on the desk.
  const rows = card && drawCard({ ...card, story: [], buttons: [] }, viewer);
  redraw(cards, rows, drawHints("What do the buttons do?", buttons));
  redraw(tools, view.desk && drawDesk(desk.discreet ? withoutSecrets(view.desk) : view.desk, pressOnDesk, localize));
  map.show(desk.discreet ? undefined : view.desk?.map);
  log.show(desk.latest);
  if (!start.hidden && drafted !== seq && !welcome) attempt(refreshForm);
  drafted = seq;
}

/**
 * @param {Desk} whole
 * @returns {Desk}
 */
function withoutSecrets(whole) {
  // The note under Undo can name a secret halt.
  const buttons = whole.buttons.map((each) => (each.command?.action === "undo" ? { ...each, note: "" } : each));
  return { ...whole, buttons, secrets: [] };
}

/** @type {import("../../foundry/shared/buttons.mjs").Press} Run again answers with the form. */
const pressOnDesk = (pressed) =>
  pressed.operation === "again" ? fillForm(desk.latest?.view.chase?.id) : press(pressed);

/**
 * Fills the form as usual, or else from the fight that ended a chase, and goes there.
 * @param {string | undefined} chase
 * @returns {Promise<boolean>}
 */
function fillForm(chase) {
  const changed = fought !== chase;
  fought = chase;
  return attempt(async () => {
    if (changed) await refreshForm();
    goToForm();
  });
}

/** Moves the page and the keyboard to the form. */
function goToForm() {
  start.scrollIntoView();
  start.querySelector("select")?.focus();
}

/** Draws the form, or brings it up to date. */
async function refreshForm() {
  const { chase, desk: shown } = desk.latest?.view ?? {};
  if (chase?.id !== fought || !shown?.buttons.some(({ operation }) => operation === "again")) fought = undefined;
  /** @type {Draft} */
  const draft = await link.call(fought ? "again" : "draft").catch((error) => {
    fought = undefined;
    throw error;
  });
  if (editor) {
    editor.refresh(draft);
    return;
  }
  const made = new SetupEditor(draft, {
    press,
    localize,
    forecast: (body) => link.call("forecast", body),
    tune: (body) => link.call("tune", body),
    chooser: drawChaseChooser(),
  });
  editor = made;
  const begin = async () => {
    await link.command({ action: "start", setup: await made.toStart() });
    cards.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const form = drawForm(localize("Start.Go"), begin, explain, made.element);
  starter.replaceChildren(made.withTuner(form), drawImport(draft, made) ?? "");
}

/**
 * Draws the button that adds someone to the form from a file.
 * @param {Draft} draft
 * @param {SetupEditor} shown
 * @returns {HTMLElement | undefined}
 */
function drawImport(draft, shown) {
  return drawButtons(draft.buttons, ({ operation = "", body, form }) =>
    attempt(async () => {
      /** @type {{id: string}[]} */
      const cast = [...draft.setup.runners, ...draft.setup.pursuers];
      const taken = cast.map(({ id }) => id);
      const read = await link.call(operation, { ...body, taken }).catch((error) => showFault(form, error));
      const { participant, side, sources, notes } = read;
      draft.setup[side] = [...draft.setup[side], participant];
      Object.assign(draft, { notes, sources: { ...draft.sources, [participant.id]: sources } });
      shown.redraw();
    }),
  );
}
