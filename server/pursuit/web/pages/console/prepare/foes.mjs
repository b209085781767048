// The other side of a chase: its pursuers and ambushes, or a hunt's quarry.
/** @import {Input, Json} from "../../../foundry/shared/types.mjs" */
/** @import {Forms} from "./forms.mjs" */
import { drawHints } from "../../../foundry/shared/buttons.mjs";
import { button, el, randomId } from "../../../foundry/shared/dom.mjs";
import { tr } from "../../../foundry/shared/language.mjs";
import { remove } from "./route-edits.mjs";
import { expandPacks, sidesOf } from "../../../foundry/shared/setup-model.mjs";
import { sideTitle } from "../../../foundry/shared/start/roster.mjs";
import { drawBox, drawGlyph, drawTools, nameOf, within } from "./fields.mjs";

/**
 * @param {Forms} forms
 * @returns {HTMLElement[]}
 */
export function drawFoes(forms) {
  const { work, rules } = forms;
  const { foes: side } = sidesOf(rules);
  const eitherWay = Boolean(rules.stances?.runners);
  /** @type {Json[]} */
  const foes = work.foes;
  /** @type {Json[]} */
  const places = work.places;
  const inputs = rules[side].flatMap((/** @type {Input} */ input) => {
    if (!input.among) return input;
    const choices = [...(input.choices ?? []), ...places.map((place) => ({ value: place.id, label: nameOf(place) }))];
    return places.length ? { ...input, choices } : [];
  });
  const drawFoe = (/** @type {Json} */ foe, /** @type {number} */ index) => {
    const path = () => [side, expandPacks(foes.slice(0, index)).length];
    const label = tr("Row {number}", { number: index + 1 });
    const leave = () => forms.remove(() => remove(work, "foes", foe), "[name=foe]");
    return el(
      "div",
      { class: "prepare-row prepare-foe", role: "group", "aria-label": label, "data-id": foe.id },
      ...inputs.map((input) => Object.assign(drawBox({ ...input, hint: "" }, foe, path), { title: input.hint ?? "" })),
      // Against a clock there may be nobody.
      (foes.length > 1 || eitherWay) && drawGlyph("×", tr("Delete this row"), leave),
    );
  };
  return [
    el("h2", {}, sideTitle(rules, side), " ", el("small", {}, tr("(for a pack, type Ghoul x6)"))),
    ...foes.map(drawFoe),
    drawTools(button({ name: "foe" }, () => addFoe(forms), foes.length ? tr("Add another") : tr("Add someone"))),
    drawHints(tr("What do these boxes mean?"), inputs) ?? el("div", { hidden: true }),
  ];
}

/**
 * @param {Forms} forms
 * @param {Json} [place] Where it lies in wait.
 */
export function addFoe(forms, place) {
  const foe = { ...forms.newFoe, id: randomId(), ...(place && { waits_at: place.id }) };
  forms.work.foes.push(foe);
  forms.edited(`.prepare-foe${within(foe.id)} input`);
}
