// The list in which a hazard table is looked over.

/** @import {Input, Json} from "./types.mjs" */
import { button, el } from "./dom.mjs";
import { locale } from "./language.mjs";

/**
 * A block for each entry: its words, how often it comes up, and its figures under their labels.
 * @param {Input} input
 * @param {Json[] | undefined} value
 * @param {(entries: Json[]) => void} set
 * @param {(input: Input, entry: Json, index: () => number) => HTMLElement} drawBox Draws one box of an entry.
 * @returns {HTMLElement}
 */
export function drawHazardList({ inputs = [], label }, value, set, drawBox) {
  const entries = structuredClone(value ?? []);
  const list = el("ol", {});
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  const drawEntry = (/** @type {Json} */ entry) => {
    const [name, text, ...figures] = inputs.map((input) => {
      const control = drawBox(input, entry, () => entries.indexOf(entry));
      if (!["text", "lines"].includes(input.kind)) return el("label", {}, el("small", {}, input.label), control);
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
    // An empty tick box says no, which the service must not take for saying nothing.
    entries.push(Object.fromEntries(inputs.flatMap(({ kind, path }) => (kind === "toggle" ? [[path[0], false]] : []))));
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
function shares(entries) {
  const weights = entries.map(({ weight = 1 }) => (Number.isInteger(weight) && weight > 0 ? weight : NaN));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const percent = new Intl.NumberFormat(locale(), { style: "percent", maximumSignificantDigits: 2 });
  return weights.map((weight) => (total ? percent.format(weight / total) : ""));
}
