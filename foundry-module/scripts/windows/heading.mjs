// The referee's choice of which way tokens run. Each scene remembers its own.
import { ID, localize } from "../module.mjs";
import { drawField } from "../../shared/form.mjs";

const HEADINGS = ["away", "right", "left", "down", "up"];

/**
 * @param {Scene.Implementation} scene
 * @returns {{element: HTMLElement, save: () => Promise<void>}} The field, and what stores the choice made in it.
 */
export function headingField(scene) {
  const stored = scene.getFlag(ID, "heading") ?? HEADINGS[0];
  const values = { heading: stored };
  const choices = HEADINGS.map((value) => ({ value, label: localize(`Heading.${value}`) }));
  return {
    element: drawField({ path: ["heading"], kind: "choice", label: localize("Heading.Label"), choices }, values),
    async save() {
      if (values.heading !== stored) await scene.setFlag(ID, "heading", values.heading);
    },
  };
}
