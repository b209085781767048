// The controls with which a hazard table is pasted and looked over.

/** @import {Control} from "./controls.mjs" */
/** @import {Json} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { button, el } from "./dom.mjs";

/** @type {Control} */
export function lines({ blank }, value, set) {
  const element = el("textarea", { class: "pursuit-lines", placeholder: blank, rows: 2 }, value ?? "");
  const update = () => set(element.value.trim() ? element.value : undefined);
  element.addEventListener("input", update);
  update();
  return element;
}

/**
 * A block for each entry: its words, how often it comes up, and its figures under their labels.
 * @type {Control}
 */
export function hazards({ inputs = [], label }, value, set, path) {
  /** @type {Json[]} */
  const entries = structuredClone(value ?? []);
  const list = el("ol", {});
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  const drawEntry = (/** @type {Json} */ entry) => {
    const [name, text, ...figures] = inputs.map((input) => {
      const control = drawControl(input, entry, () => [...path(), entries.indexOf(entry)]);
      if (input.kind === "number") return el("label", {}, el("small", {}, input.label), control);
      control.ariaLabel = input.label;
      control.setAttribute("placeholder", input.label);
      return control;
    });
    const remove = () => {
      entries.splice(entries.indexOf(entry), 1);
      (row.nextElementSibling ?? row.previousElementSibling)?.querySelector("input")?.focus();
      row.remove();
      changed();
    };
    const cross = button({ "aria-label": `− ${entry.name ?? label}` }, remove, "×");
    const inline = { class: "pursuit-inline" };
    const row = el("li", {}, el("div", inline, name, el("data", {}), cross), text, el("div", inline, ...figures));
    return row;
  };

  const append = () => {
    entries.push({});
    list.appendChild(drawEntry(entries[entries.length - 1])).querySelector("input")?.focus();
    changed();
  };
  list.append(...entries.map(drawEntry));
  list.addEventListener("input", () => {
    set(entries);
    const shown = shares(entries);
    list.querySelectorAll("data").forEach((each, index) => (each.textContent = shown[index]));
  });
  changed();
  const add = button({ "data-repeats": true }, append, `+ ${inputs[0].label}`);
  return el("div", { class: "pursuit-hazards", role: "group" }, list, add);
}

/**
 * @param {Json[]} entries
 * @returns {string[]} Each one's part of the whole weight, or blanks while some weight is not a number.
 */
export function shares(entries) {
  const weights = entries.map(({ weight = 1 }) => (Number.isInteger(weight) && weight > 0 ? weight : NaN));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (total ? `${Number(((100 * weight) / total).toPrecision(2))}%` : ""));
}
