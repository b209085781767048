// The boxes for real dice. A click sends what they hold at that moment, whenever its button was drawn.
/** @import {Input, Json} from "./types.mjs" */
import { drawField } from "./form.mjs";
import { remember, remembered } from "./memory.mjs";
import { identify } from "./patch.mjs";
import { fromText } from "./values.mjs";

/** @type {(part: ParentNode | null) => HTMLInputElement[]} */
const boxesIn = (part) => [...(part?.querySelectorAll("input") ?? [])].filter(({ dataset }) => dataset.die);

/**
 * @param {Input} input
 * @param {Json} command Any of that runner's.
 * @returns {HTMLElement}
 */
export function drawDiceBox(input, { chase, round }) {
  const [, die] = input.path;
  const key = JSON.stringify([die, chase, round, input.rolled]);
  const field = drawField(input, {});
  const box = /** @type {HTMLInputElement} */ (field.querySelector("input"));
  box.dataset.die = die;
  box.value = remembered.get(key) ?? "";
  box.addEventListener("input", () => {
    remember(key, box.value);
    // Foundry shows one card in several places.
    for (const twin of boxesIn(box.ownerDocument)) if (twin !== box && twin.dataset.die === die) twin.value = box.value;
  });
  return identify(field, key, input);
}

/**
 * Adds the typed dice to a command: those in its runner's row, or everyone's if it acts for the rest.
 * A group's buttons roll none of them.
 * @param {Json} command
 * @param {HTMLElement} control The one that sends it.
 * @returns {Json}
 */
export function withTypedDice(command, control) {
  if (control.closest(".pursuit-group")) return command;
  const own = boxesIn(command.action === "advance" ? control.ownerDocument : control.closest(".pursuit-row"));
  const typed = own.map(({ dataset, value }) => [dataset.die, fromText("faces", value)]).filter(([, faces]) => faces);
  return typed.length ? { ...command, dice: Object.fromEntries(typed) } : command;
}
