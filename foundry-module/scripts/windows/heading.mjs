// The referee's choice of which way tokens run. Each scene remembers its own.
import { ID } from "../module.mjs";
import { drawField } from "../../shared/form.mjs";
import { tr, trLater } from "../../shared/language.mjs";

const HEADINGS = {
  away: trLater("Away from the pursuer"),
  right: trLater("To the right"),
  left: trLater("To the left"),
  down: trLater("Down the map"),
  up: trLater("Up the map"),
};

/**
 * @param {Scene.Implementation} scene
 * @returns {{element: HTMLElement, save: () => Promise<void>}} The field, and what stores the choice made in it.
 */
export function headingField(scene) {
  const stored = scene.getFlag(ID, "heading") ?? "away";
  const values = { heading: stored };
  const choices = Object.entries(HEADINGS).map(([value, label]) => ({ value, label: tr(label) }));
  return {
    element: drawField({ path: ["heading"], kind: "choice", label: tr("Tokens run"), choices }, values),
    async save() {
      if (values.heading !== stored) await scene.setFlag(ID, "heading", values.heading);
    },
  };
}
