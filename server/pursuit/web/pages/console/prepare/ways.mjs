// The form for one way through a place.
/** @import {Path} from "../../../foundry/shared/faults.mjs" */
/** @import {Json} from "../../../foundry/shared/types.mjs" */
/** @import {Forms} from "./forms.mjs" */
import { el } from "../../../foundry/shared/dom.mjs";
import { tr, trAs } from "../../../foundry/shared/language.mjs";
import { listOf, nextAfter, remove } from "./route-edits.mjs";
import { equal } from "../../../foundry/shared/setup-model.mjs";
import { toText } from "../../../foundry/shared/values.mjs";
import { drawBox, drawChoice, drawGlyph, nameOf } from "./fields.mjs";

/** @type {(forms: Forms, way: Json) => Forms["placeForms"]["outcomes"]} Those that this way can have. */
const outcomesOf = ({ placeForms }, way) =>
  placeForms.outcomes.filter(({ rolled, unrolled }) => !(way.dc === null ? rolled : unrolled));

/**
 * @param {Forms} forms
 * @param {Json} place
 * @param {Json} way
 * @returns {HTMLElement}
 */
export function drawWay(forms, place, way) {
  const inputs = forms.placeForms.way;
  /** @type {Path} */
  const path = () => [...forms.pathOf(place), "ways", place.ways.indexOf(way)];
  const usual = el("div", { class: "prepare-row" });
  const exact = el("div", { class: "pursuit-stack" });
  const change = el("span", { class: "prepare-link" }, trAs("verb", "Change"));
  const summary = el("summary", {}, el("span", { class: "prepare-stakes" }), " ", change);
  const fold = el("details", {}, summary, exact);
  // The two show the same values, so each is drawn again when the other is edited.
  const showUsual = () => usual.replaceChildren(...drawUsual(forms, place, way, path, () => (fold.open = true)));
  const showExact = () => exact.replaceChildren(...drawExact(forms, way, path));
  usual.addEventListener("input", ({ target }) => {
    showExact();
    if (/** @type {HTMLInputElement} */ (target).name !== "stakes") return;
    const [stakes, ...stale] = usual.children;
    for (const each of stale) each.remove();
    stakes.after(...drawUsual(forms, place, way, path, () => {}).slice(1));
  });
  exact.addEventListener("input", showUsual);
  showUsual();
  showExact();
  const removeWay = () => forms.remove(() => remove(place, "ways", way), "[name=way]");
  const cross = drawGlyph("×", tr("Delete this way"), removeWay);
  const head = el("div", { class: "prepare-row" }, drawBox(inputs.name, way, path), cross);
  const label = tr("Way {number}", { number: place.ways.indexOf(way) + 1 });
  return el("div", { class: "prepare-way", role: "group", "aria-label": label, "data-id": way.id }, head, usual, fold);
}

/**
 * @param {Forms} forms
 * @param {Json} place
 * @param {Json} way
 * @param {Path} path
 * @param {() => void} unfold
 * @returns {HTMLElement[]} Its stakes, its skill and DC if it is rolled for, and where it leads.
 */
function drawUsual(forms, place, way, path, unfold) {
  const { stakes, skills, forks, way: inputs } = forms.placeForms;
  const terms = (/** @type {Json} */ check) => [
    check.dc === null,
    ...outcomesOf(forms, check).flatMap((outcome) => outcome.inputs.map(({ path: [field] }) => check[field])),
  ];
  const usual = Object.entries(stakes[0].check);
  const own = Object.fromEntries(usual.map(([field, value]) => [field, way[field] === undefined ? value : way[field]]));
  const ready = stakes.find(({ check }) => equal(terms(check), terms(own)));
  const yours = { label: trAs("stakes", "Your own"), value: own };
  const offered = [...stakes.map(({ label, check }) => ({ label, value: check })), yours];
  const useStakes = (/** @type {Json} */ check) => {
    // Stakes that all have the same DC are not a choice of DC.
    const keepsDc = stakes.every((each) => [null, check.dc].includes(each.check.dc)) && way.dc !== null;
    if (check !== own || !ready) Object.assign(way, structuredClone(check), keepsDc && { dc: way.dc });
    if (check === own) unfold();
  };
  const known = [{ value: [], label: trAs("skill", "None") }, ...skills];
  const skill = known.find(({ value }) => equal(value, way.skills ?? []));
  const typed = { value: way.skills, label: toText("words", way.skills, inputs.skills.names) };
  const choices = skill ? known : [...known, typed];
  const rolled = [
    skills.length
      ? drawChoice("skill", tr("Skill"), choices, skill?.value ?? way.skills, (value) => (way.skills = [...value]))
      : drawBox(inputs.skills, way, path),
    drawBox(inputs.dc, way, path),
  ];
  return [
    drawChoice("stakes", tr("Stakes"), offered, ready?.check ?? own, useStakes),
    ...(own.dc === null ? [] : rolled),
    ...(forks && listOf(forms.work, place) === "places" ? [drawDestination(forms, place, way)] : []),
  ];
}

/**
 * @param {Forms} forms
 * @param {Json} place
 * @param {Json} way
 * @returns {HTMLElement}
 */
function drawDestination({ work, isRoute }, place, way) {
  /** @type {Json[]} */
  const others = isRoute ? work.places.filter((/** @type {Json} */ each) => each !== place || each.id === way.to) : [];
  const next = isRoute && nextAfter(work.places, place);
  /** @type {{value: Json, label: string}[]} */
  const choices = [
    { value: {}, label: next ? tr("Next: {place}", { place: nameOf(next) }) : tr("A place from the deck") },
    ...others.map((each) => ({ value: { to: each.id }, label: `${nameOf(each)} (${work.places.indexOf(each) + 1})` })),
    { value: { apart: true }, label: tr("Apart from the others") },
  ];
  const now = choices.find(({ value }) => (way.apart ? value.apart : value.to === way.to)) ?? choices[0];
  return drawChoice("to", tr("Leads to"), choices, now.value, (value) => {
    delete way.to;
    delete way.apart;
    Object.assign(way, value);
  });
}

/**
 * @param {Forms} forms
 * @param {Json} way
 * @param {Path} path
 * @returns {HTMLElement[]}
 */
function drawExact(forms, way, path) {
  const { stakes, skills, way: inputs } = forms.placeForms;
  const outcomes = outcomesOf(forms, way).map((outcome) => {
    const boxes = outcome.inputs.map((input) => drawBox(input, way, path, stakes[0].check));
    return el("fieldset", {}, el("legend", {}, outcome.label), el("div", { class: "prepare-row" }, ...boxes));
  });
  if (way.dc === null) return outcomes;
  const boxes = (skills.length ? [inputs.skills, inputs.roll] : [inputs.roll]).map((each) => drawBox(each, way, path));
  return [...outcomes, el("div", { class: "prepare-row" }, ...boxes)];
}
