// The start dialog's first questions: whether to play by the game's own rules, and whether the party flees.
/** @import {SetupEditor} from "../../shared/setup.mjs" */
/** @import {Draft} from "../../shared/types.mjs" */
import { localize } from "../module.mjs";
import { button, el } from "../../shared/dom.mjs";
import { formOf, stanceOf } from "../../shared/setup-model.mjs";

/**
 * Draws the offer of the game's own rules, if there is one, and a button for each side that the party can be on.
 * Under rules that play only one side, the other's button picks the rules last used for it.
 * @param {Draft} draft
 * @param {SetupEditor} editor The form that edits that draft.
 * @returns {HTMLElement}
 */
export function drawSides(draft, editor) {
  const { offer } = draft;
  const use = button({}, () => offer && editor.useRules(offer.ruleset));
  const choices = ["runners", "pursuers"].flatMap((side) => {
    const ruleset = draft.rules_by_side?.[side];
    if (!ruleset) return [];
    const choose = () => {
      if (side === stanceOf(draft)) return;
      if (!formOf(draft).stances?.[side]) editor.useRules(ruleset);
      Object.assign(draft.setup.options, formOf(draft).stances?.[side]);
      editor.redraw();
    };
    return { side, element: button({}, choose, localize(`Start.Side.${side}`)) };
  });
  const showChosen = () => {
    for (const { side, element } of choices) element.ariaPressed = String(side === stanceOf(draft));
    const inUse = draft.setup.ruleset === offer?.ruleset;
    use.ariaPressed = String(inUse);
    use.textContent = localize(inUse ? "Start.Offer.chosen" : "Start.Offer.use");
  };
  editor.element.addEventListener("setup", showChosen);
  showChosen();
  const label = localize("Start.Side.Label");
  const group = { class: "pursuit-sides", role: "group", "aria-label": label };
  return el(
    "div",
    { class: "pursuit-stack" },
    offer && el("div", { class: "pursuit-sides pursuit-offer" }, el("span", {}, offer.text), use),
    el("div", group, el("strong", {}, label), ...choices.map(({ element }) => element)),
  );
}
