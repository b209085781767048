// The start dialog's first question: whether the party flees or gives chase.
/** @import {SetupEditor} from "../../shared/setup.mjs" */
/** @import {Draft} from "../../shared/types.mjs" */
import { localize } from "../module.mjs";
import { button, el } from "../../shared/dom.mjs";
import { formOf, sidesOf } from "../../shared/setup-model.mjs";

/**
 * Draws a button for each side that the party can be on. Each picks the rules last used for that side.
 * @param {Draft} draft
 * @param {SetupEditor} editor The form that edits that draft.
 * @returns {HTMLElement}
 */
export function drawSides(draft, editor) {
  const chosen = () => sidesOf(formOf(draft)).party;
  const choices = ["runners", "pursuers"].flatMap((side) => {
    const ruleset = draft.rules_by_side?.[side];
    if (!ruleset) return [];
    const choose = () => {
      if (side !== chosen()) editor.useRules(ruleset);
      showChosen();
    };
    return { side, element: button({}, choose, localize(`Start.Side.${side}`)) };
  });
  const showChosen = () => {
    for (const { side, element } of choices) element.ariaPressed = String(side === chosen());
  };
  // The form's Rules and Preset boxes can change the side too.
  editor.element.addEventListener("input", showChosen);
  showChosen();
  const label = localize("Start.Side.Label");
  const group = { class: "pursuit-sides", role: "group", "aria-label": label };
  return el("div", group, el("strong", {}, label), ...choices.map(({ element }) => element));
}
