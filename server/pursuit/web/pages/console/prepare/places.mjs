// The places of a route or a deck, as a list in which one at a time is open.
/** @import {Input, Json} from "../../../foundry/shared/types.mjs" */
/** @import {Forms} from "./forms.mjs" */
import { button, el, randomId } from "../../../foundry/shared/dom.mjs";
import { tr, trAs } from "../../../foundry/shared/language.mjs";
import * as edits from "./route-edits.mjs";
import { attempt } from "../../page.mjs";
import { pickFromDeck } from "./deck-picker.mjs";
import { drawBox, drawGlyph, drawTools, nameOf, within } from "./fields.mjs";
import { addFoe } from "./foes.mjs";
import { plainPlace } from "./preset-model.mjs";
import { drawWay } from "./ways.mjs";

/**
 * @param {Forms} forms
 * @returns {HTMLElement[]}
 */
export function drawPlaces(forms) {
  const { work, isRoute, catalogue, placeForms } = forms;
  const add = (/** @type {Json} */ model) => {
    const place = edits.copyOf(model);
    edits.append(work, place);
    forms.showNew(place);
  };
  const addDrawn = (/** @type {Json} */ place) => add(placeForms.forks ? place : plainPlace(place));
  /** @type {Json[]} */
  const places = work.places;
  return [
    places.length > 0
      ? el("ol", { class: "prepare-places" }, ...places.map((place) => drawPlace(forms, place)))
      : el("p", {}, placeForms.words.none),
    drawTools(
      button({ name: "place" }, () => add(placeForms.new_place), placeForms.words.add),
      button({}, () => attempt(() => pickFromDeck(catalogue, work, addDrawn)), tr("Add from a deck")),
      isRoute && placeForms.forks && button({}, () => add(placeForms.new_safe_place), tr("Add a safe place")),
    ),
  ];
}

/**
 * @param {Forms} forms A deck's.
 * @returns {HTMLElement[]}
 */
export function drawFinales(forms) {
  /** @type {Json[]} */
  const finales = forms.work.finales ?? [];
  const add = () => {
    const finale = edits.copyOf(forms.placeForms.new_finale);
    (forms.work.finales ??= []).push(finale);
    forms.showNew(finale);
  };
  return [
    el("p", {}, tr("In the last round, one of these is drawn in place of the others, the same for everyone.")),
    el("ol", { class: "prepare-places", hidden: !finales.length }, ...finales.map((each) => drawPlace(forms, each))),
    drawTools(button({ name: "finale" }, add, tr("Add a finale"))),
  ];
}

/**
 * @param {Forms} forms
 * @param {Json} place
 * @returns {HTMLElement[]} What stands for a place while it is shut.
 */
export function drawHeading({ work, ambushInput, placeForms }, place) {
  /** @type {Json[]} */
  const waiting = ambushInput ? work.foes.filter((/** @type {Json} */ foe) => foe.waits_at === place.id) : [];
  const tags = [
    place.safe && trAs("a place that is", "Safe"),
    !place.safe && !place.ways?.length && placeForms.words.no_way,
    place.cover && placeForms.extras.some(({ path }) => path[0] === "cover") && trAs("a place to hide", "Cover"),
    waiting.length > 0 && tr("Ambush: {names}", { names: waiting.map(nameOf).join(", ") }),
  ];
  return [
    el("span", {}, `${work[edits.listOf(work, place)].indexOf(place) + 1}. ${nameOf(place)} `),
    el("small", {}, tags.filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {Forms} forms
 * @param {Json} place
 * @returns {HTMLElement}
 */
function drawPlace(forms, place) {
  const open = forms.openPlace === place;
  const toggle = () => forms.show(open ? undefined : place.id, `li${within(place.id)} h3 button`);
  const heading = el("h3", {}, button({ "aria-expanded": String(open) }, toggle, ...drawHeading(forms, place)));
  const outline = el("div", { class: "prepare-outline" }, ...drawOutline(forms, place));
  return el("li", { "data-id": place.id }, heading, open ? drawOpenPlace(forms, place) : outline);
}

/** @type {(forms: Forms, place: Json) => HTMLElement[]} */
export const drawOutline = ({ outlines }, { id }) => (outlines.get(id) ?? []).map((line) => el("p", {}, line));

/**
 * @param {Forms} forms
 * @param {Json} place
 * @returns {HTMLElement}
 */
function drawOpenPlace(forms, place) {
  const { place: inputs, extras, forks } = forms.placeForms;
  const box = (/** @type {Input} */ input) => drawBox(input, place, () => forms.pathOf(place));
  const safe = forms.isRoute && forks && box(inputs.safe);
  if (safe) safe.addEventListener("change", () => forms.redraw("[name=safe]"));
  const ways = (place.ways ?? []).map((/** @type {Json} */ way) => drawWay(forms, place, way));
  const unused = place.safe && ways.length > 0;
  return el(
    "div",
    { class: "prepare-place" },
    box(inputs.name),
    box(inputs.text),
    edits.listOf(forms.work, place) === "finales" && box(inputs.ending),
    el("div", { class: "prepare-row" }, ...extras.map(box), safe),
    ...(unused ? [el("details", {}, el("summary", {}, tr("Its ways, unused while it is safe")), ...ways)] : ways),
    drawPlaceTools(forms, place),
  );
}

/**
 * @param {Forms} forms
 * @param {Json} place
 * @returns {HTMLElement}
 */
function drawPlaceTools(forms, place) {
  const { work, isRoute } = forms;
  const { new_place: model, new_way: newWay, max_ways: maxWays, forks, words } = forms.placeForms;
  const list = edits.listOf(work, place);
  const isFinale = list === "finales";
  const addWay = () => {
    const way = { ...structuredClone(newWay), id: randomId(), to: place.ways?.at(-1)?.to };
    (place.ways ??= []).push(way);
    forms.edited(`.prepare-way${within(way.id)} input`);
  };
  const addAfter = () => {
    const added = edits.copyOf(model);
    edits.insertAfter(work, place, added);
    forms.showNew(added);
  };
  const fork = () => {
    const branches = [edits.copyOf(model), edits.copyOf(model)];
    edits.fork(work, place, branches);
    forms.showNew(branches[0]);
  };
  const move = (/** @type {string} */ glyph, /** @type {string} */ label, /** @type {number} */ step) =>
    Boolean(work[list][work[list].indexOf(place) + step]) &&
    drawGlyph(glyph, label, () => {
      edits.move(work, place, step);
      forms.edited(`[data-glyph=${glyph}]`, ".prepare-tools .glyph");
    });
  const goesOn = isRoute && !place.safe;
  const forker = button({ name: "fork", hidden: !edits.canFork(work, place) }, fork, tr("Fork here"));
  const remove = () => forms.remove(() => edits.removePlace(work, place), isFinale ? "[name=finale]" : "[name=place]");
  return drawTools(
    !place.safe && (place.ways ?? []).length < maxWays && button({ name: "way" }, addWay, tr("Add a way")),
    goesOn && forks && forker,
    goesOn && button({}, addAfter, words.insert),
    goesOn && Boolean(forms.ambushInput) && button({}, () => addFoe(forms, place), tr("Add an ambush")),
    el("span", { class: "prepare-gap" }),
    move("↑", words.up, -1),
    move("↓", words.down, 1),
    (isRoute || isFinale || work.places.length > 1) &&
      button({}, remove, isFinale ? tr("Delete this finale") : words.delete),
  );
}
