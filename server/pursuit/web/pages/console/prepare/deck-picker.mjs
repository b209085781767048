/** @import {Catalogue} from "../../../foundry/shared/replies.mjs" */
/** @import {Json} from "../../../foundry/shared/types.mjs" */
import { button, el } from "../../../foundry/shared/dom.mjs";
import { tr, trAs } from "../../../foundry/shared/language.mjs";
import { attempt } from "../../page.mjs";
import { closeDialog, link, openDialog } from "../desk.mjs";
import { drawChoice } from "./fields.mjs";

/** @type {string | undefined} */
let lastDeck;

/**
 * Opens a dialog that lists a deck's places, and hands over the one that is clicked.
 * @param {Catalogue} catalogue
 * @param {Json} work A chase from a file may hold a deck of its own, or a hazard table, which has no places.
 * @param {(place: Json) => void} take
 */
export async function pickFromDeck(catalogue, work, take) {
  const own = work.inside?.deck?.places && work.inside.deck;
  const names = catalogue.listed.decks.map(({ name }) => name);
  const choices = [
    ...names.map((name) => ({ value: name, label: name[0].toUpperCase() + name.slice(1) })),
    ...(own ? [{ value: own, label: own.name }] : []),
  ];
  const list = el("div", { class: "prepare-picks" });
  const drawPick = (/** @type {Json} */ place) => {
    const pick = () => {
      closeDialog();
      take(place);
    };
    return button({}, pick, el("strong", {}, place.name), " ", el("small", {}, place.text));
  };
  const show = async (/** @type {any} */ deck) => {
    lastDeck = deck;
    const { places } = deck.places ? deck : (await link.call("prepare-open", { kind: "decks", name: deck })).entry;
    if (lastDeck === deck) list.replaceChildren(...places.map(drawPick));
  };
  const likeliest = [lastDeck, work.options?.[work.ruleset].deck, own];
  const first = likeliest.find((deck) => choices.some(({ value }) => value === deck)) ?? names[0];
  await show(first);
  const from = drawChoice("deck", trAs("which deck", "From"), choices, first, (deck) => attempt(() => show(deck)));
  openDialog(tr("Add a place"), from, list);
}
