// The Chase tab: the chase that is running or has just ended, or else the form that starts one.
/** @import {Desk} from "../../foundry/shared/types.mjs" */
import { drawHints } from "../../foundry/shared/buttons.mjs";
import { DeskMap } from "../../foundry/shared/desk-map.mjs";
import { drawDesk } from "../../foundry/shared/desk.mjs";
import { button, el } from "../../foundry/shared/dom.mjs";
import { tr } from "../../foundry/shared/language.mjs";
import { ChaseTrack } from "../../foundry/shared/track/track.mjs";
import { portrait } from "../overlay/address.mjs";
import { attempt, redraw } from "../page.mjs";
import { StoryLog } from "../story-log.mjs";
import { whenWorded, worded } from "../words.mjs";
import { drawBoard } from "./board.mjs";
import { desk, link, press } from "./desk.mjs";
import { makeOnAir } from "./on-air.mjs";
import { fillForm, refreshForm, starter } from "./starter.mjs";

const SMALL_PARTY = 4;

const track = new ChaseTrack({ variant: "console", portrait });
const board = el("div", { tabindex: -1 });
const log = new StoryLog();
const tools = el("div", { class: "pursuit-stack", tabindex: -1 });
const hints = el("div", { tabindex: -1 });
const makeMap = () => new DeskMap(() => link.call("map"));
let map = makeMap();
const newChase = worded(button({ class: "primary" }, () => startAnother(undefined)), () => tr("New chase"));
const onTheDesk = [newChase, tools, log.element, map.element, hints, makeOnAir()];
const play = el(
  "div",
  { class: "play", hidden: true },
  worded(el("section", { class: "round" }, track.element, board), () => tr("The chase"), "ariaLabel"),
  worded(el("section", { class: "desk" }, ...onTheDesk), () => tr("Your desk"), "ariaLabel"),
);

/** @type {number | undefined} The `seq` for which the form was last brought up to date. */
let drafted;

whenWorded(() => {
  const old = map;
  map = makeMap();
  old.show(undefined);
  old.element.replaceWith(map.element);
});

starter.onStart = () => board.focus({ preventScroll: true });
starter.onAdded = () => watch(false);
starter.onLastChase = () => {
  watch(true);
  newChase.focus();
};

/** @returns {Promise<HTMLElement[]>} */
export async function chaseTab() {
  if (play.hidden) await refreshForm();
  return [play, starter.element];
}

/**
 * Goes to the start form, with a preset chosen.
 * @param {string} preset
 * @param {string} [party] A saved one.
 */
export async function offerChase(preset, party) {
  await startAnother(undefined);
  starter.form?.numbers.usePreset(preset);
  if (party) starter.form?.numbers.useParty(party);
  starter.form?.showChases();
}

/** Draws the latest update. */
export function showChase() {
  if (!desk.latest) return;
  const { seq, view, welcome } = desk.latest;
  const card = view.cards.at(-1);
  const buttons = [...(card?.rows ?? []).flatMap((row) => row.buttons), ...(view.desk?.buttons ?? [])];
  // A chase that ends stays in sight until the referee asks for the form.
  watch(!play.hidden);
  newChase.hidden = Boolean(card?.live);
  track.element.toggleAttribute("data-small-party", (card?.rows.length ?? 0) <= SMALL_PARTY);
  track.draw(card);
  redraw(board, card && drawBoard(card, press));
  redraw(hints, drawHints(tr("What do the buttons do?"), buttons));
  redraw(tools, view.desk && drawDesk(desk.discreet ? withoutSecrets(view.desk) : view.desk, pressOnDesk));
  map.show(desk.discreet ? undefined : view.desk?.map);
  log.show(desk.latest);
  if (play.hidden && drafted !== seq && !welcome) attempt(refreshForm);
  drafted = seq;
}

/** @param {boolean} wanted Whether to show the last chase in place of the form. One that is running is always shown. */
function watch(wanted) {
  const card = desk.latest?.view.cards.at(-1);
  play.hidden = !(card && (wanted || card.live));
  starter.element.hidden = !play.hidden;
}

/**
 * Goes to the form.
 * @param {string | undefined} chase One from whose fight to fill it.
 * @returns {Promise<boolean>}
 */
function startAnother(chase) {
  return attempt(async () => {
    await fillForm(chase);
    watch(false);
    // After a fight, hit points have to be typed.
    if (chase) starter.form?.showNumbers();
    else starter.form?.showChases();
  });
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
  pressed.operation === "again" ? startAnother(desk.latest?.view.chase?.id) : press(pressed);
