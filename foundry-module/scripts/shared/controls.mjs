// One control for each kind of input. Each writes into its target as it is edited. The service does the checking.

/** @import {Input, Json} from "./types.mjs" */
import { button, el, randomId } from "./dom.mjs";

/** @typedef {(input: Input, value: any, set: (value: unknown) => void) => HTMLElement} Control */

/** @type {Control} */
function box(input, value, set) {
  // Not type=number, which would turn a slip such as "12o" into a blank, and so into the default.
  const element = el("input", {
    type: "text",
    class: input.kind === "text" ? "pursuit-text" : "pursuit-number",
    value: [value ?? []].flat().join(" "),
    placeholder: input.blank || String(input.value ?? ""),
    inputmode: (input.min ?? -1) >= 0 && "numeric",
    autocomplete: "off",
  });
  const number = (/** @type {string} */ text) =>
    /^[-+−]?\d{1,15}$/.test(text) ? Number(text.replace("−", "-")) : text;
  element.addEventListener("input", () => {
    const text = element.value.trim();
    if (!text) set(undefined);
    else if (input.kind === "faces") set(text.split(/[\s,]+/).map(number));
    else set(input.kind === "number" ? number(text) : text);
  });
  return element;
}

/** @type {Control} */
function toggle(_, value, set) {
  const element = el("input", { type: "checkbox", checked: Boolean(value) });
  element.addEventListener("change", () => set(element.checked));
  return element;
}

/** @type {Control} */
function choice({ choices = [] }, value, set) {
  const element = el("select", {}, ...choices.map((one) => el("option", { selected: one.value === value }, one.label)));
  element.addEventListener("change", () => set(choices[element.selectedIndex].value));
  return element;
}

/** @type {Control} */
function many({ choices = [], label, need }, value, set) {
  const boxes = choices.map((one) => el("input", { type: "checkbox", checked: Boolean(value?.includes(one.value)) }));
  const ticked = () => choices.filter((_, index) => boxes[index].checked);
  const tally = el("output", {});
  const count = () => {
    const total = ticked().reduce((sum, { weight = 1 }) => sum + weight, 0);
    tally.textContent = `${label}: ${total}${need ? ` / ${need}` : ""}`;
  };
  const rows = choices.map((one, index) =>
    el("label", {}, boxes[index], el("span", {}, one.label), el("small", {}, String(one.weight ?? ""))),
  );
  const element = el("div", { class: "pursuit-many", role: "group" }, el("div", {}, ...rows), tally);
  element.addEventListener("change", () => {
    set(ticked().map((one) => one.value));
    count();
  });
  count();
  return element;
}

/** @type {Control} */
function list({ inputs = [], ids, label }, value, set) {
  /** @type {Json[]} */
  const entries = structuredClone(value ?? []);
  const element = el("div", { class: "pursuit-list", role: "group" });
  const change = (/** @type {() => unknown} */ edit) => () => {
    edit();
    set(entries);
    redraw();
    element.querySelector(":scope > div:last-of-type")?.querySelector("input")?.focus();
  };
  const redraw = () => {
    const rows = entries.map((entry, index) => {
      const controls = inputs.map((input) => {
        const control = drawControl(input, entry);
        control.ariaLabel = input.label;
        return control;
      });
      const remove = change(() => entries.splice(index, 1));
      return el("div", {}, ...controls, button({ "aria-label": `− ${label} ${index + 1}` }, remove, "×"));
    });
    const add = change(() => entries.push(ids ? { id: randomId() } : {}));
    element.replaceChildren(...rows, button({}, add, `+ ${inputs[0].label}`));
  };
  element.addEventListener("input", () => set(entries));
  redraw();
  return element;
}

/** @type {Control} */
function file(_, __, set) {
  const element = el("input", { type: "file" });
  element.addEventListener("change", async () => {
    // The form cannot be sent until the file has been read.
    element.setCustomValidity("…");
    set(element.files?.[0] && (await fileOf(element.files[0])));
    element.setCustomValidity("");
  });
  return element;
}

/**
 * @param {File} chosen
 * @returns {Promise<{name: string, base64: string}>}
 */
export function fileOf(chosen) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ name: chosen.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.readAsDataURL(chosen);
  });
}

const CONTROLS = { text: box, number: box, faces: box, toggle, choice, many, list, file };

/**
 * @param {Input} input
 * @param {Json} target
 * @returns {HTMLElement}
 */
export function drawControl(input, target) {
  const stored = input.path.reduce((/** @type {any} */ holder, key) => holder?.[key], target);
  const control = CONTROLS[input.kind](input, stored === undefined ? input.value : stored, (value) => {
    const holder = input.path.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}), target);
    const key = input.path[input.path.length - 1];
    if (value === undefined) delete holder[key];
    else holder[key] = value;
  });
  if (control.role === "group") control.ariaLabel = input.label;
  else control.setAttribute("name", input.path.join("."));
  if (input.hint) control.title = input.hint;
  return control;
}
