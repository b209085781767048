// The editor's boxes and small buttons.
/** @import {Path} from "../../../foundry/shared/faults.mjs" */
/** @import {Input, Json} from "../../../foundry/shared/types.mjs" */
import { button, el } from "../../../foundry/shared/dom.mjs";
import { drawField } from "../../../foundry/shared/form.mjs";
import { tr } from "../../../foundry/shared/language.mjs";
import { setValueAt, valueAt } from "../../../foundry/shared/values.mjs";

/**
 * Draws a box that changes `target` only when it is edited, so that opening and saving changes nothing.
 * @param {Input} input
 * @param {Json} target
 * @param {Path} under Where `target` is in what is saved.
 * @param {Json} [usual] What an absent field stands for. An edit within one of these copies the rest of it.
 * @returns {HTMLElement}
 */
export function drawBox(input, target, under, usual = {}) {
  const [top] = input.path;
  const shown = { [top]: structuredClone(top in target ? target[top] : usual[top]) };
  const field = drawField(input, shown, under);
  field.addEventListener("input", () => {
    if (top in usual) target[top] ??= structuredClone(usual[top]);
    setValueAt(target, input.path, structuredClone(valueAt(shown, input.path)));
  });
  return field;
}

/**
 * Draws a list to choose from, for a choice that sets more than one value.
 * @param {string} name
 * @param {string} label
 * @param {{value: any, label: string}[]} choices
 * @param {unknown} value
 * @param {(value: any) => void} choose
 * @returns {HTMLElement}
 */
export function drawChoice(name, label, choices, value, choose) {
  const chosen = { [name]: value };
  const field = drawField({ path: [name], kind: "choice", label, choices }, chosen);
  field.addEventListener("input", () => choose(chosen[name]));
  return field;
}

/**
 * @param {string} glyph
 * @param {string} label
 * @param {() => unknown} press
 * @returns {HTMLElement}
 */
export function drawGlyph(glyph, label, press) {
  return button({ class: "glyph", title: label, "aria-label": label, "data-glyph": glyph }, press, glyph);
}

/** @type {(...buttons: (HTMLElement | false)[]) => HTMLElement} */
export const drawTools = (...buttons) => el("div", { class: "prepare-tools" }, ...buttons);

/** @type {(named: Json) => string} */
export const nameOf = ({ name }) => name ?? tr("(no name)");

/** @type {(id: string) => string} Selects the part of the form that holds a place, a way or a pack. */
export const within = (id) => `[data-id="${CSS.escape(id)}"]`;
