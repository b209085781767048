// One control for each kind of input. Each writes into its target as it is edited, so that a form sends what it shows.
// To add a kind, write a Control and name it in CONTROLS. The service does the checking.

/** @import {Path} from "./faults.mjs" */
/** @import {Input, Json} from "./types.mjs" */
import { button, el, randomId } from "./dom.mjs";
import { registerControl } from "./faults.mjs";
import { drawHazardList } from "./hazard-list.mjs";
import { awaitIdea } from "./ideas.mjs";
import { nameFollower } from "./identity.mjs";
import { tr } from "./language.mjs";
import { packOf } from "./setup-model.mjs";
import { fromText, setValueAt, toText, valueAt } from "./values.mjs";

/** @typedef {(input: Input, value: any, set: (value: unknown) => void, path: Path) => HTMLElement} Control */

/** @type {Control} */
function box({ kind, blank, min, names, nullable, value: usual }, value, set) {
  // Not type=number, which would turn a slip such as "12o" into a blank, and so into the default.
  const element = el("input", {
    type: "text",
    class: kind === "number" || kind === "faces" ? "pursuit-number" : "pursuit-text",
    value: toText(kind, value, names),
    placeholder: blank || toText(kind, fromText(kind, "") ?? usual, names),
    inputmode: (min ?? -1) >= 0 && "numeric",
    autocomplete: "off",
  });
  element.addEventListener("input", () => set(fromText(kind, element.value, names) ?? (nullable ? null : undefined)));
  return element;
}

/** @type {Control} */
function lines({ blank }, value, set) {
  const element = el("textarea", { class: "pursuit-lines", placeholder: blank, rows: 2 }, value ?? "");
  const update = () => set(element.value.trim() ? element.value : undefined);
  element.addEventListener("input", update);
  update();
  return element;
}

/** @type {Control} */
function toggle(_, value, set) {
  const element = el("input", { type: "checkbox", checked: Boolean(value) });
  element.addEventListener("input", () => set(element.checked));
  return element;
}

/** @type {Control} */
function choice({ choices = [] }, value, set) {
  // A value that is not on offer, such as a table that has been deleted, is still what would be sent.
  const offered = choices.some((one) => one.value === value) || value === undefined || value === null;
  const all = offered ? choices : [...choices, { value, label: String(value.name ?? value) }];
  const element = el("select", {});
  /** @type {HTMLElement} */
  let holder = element;
  for (const [index, one] of all.entries()) {
    if (one.group !== all[index - 1]?.group) {
      holder = one.group ? element.appendChild(el("optgroup", { label: one.group })) : element;
    }
    holder.append(el("option", { selected: one.value === value }, one.label));
  }
  const choose = () => set(all[element.selectedIndex]?.value);
  element.addEventListener("input", choose);
  if (!all.some((one) => one.value === value)) choose();
  return element;
}

/** @type {Control} */
function many({ choices = [], label, need }, value, set) {
  const boxes = choices.map((one) => el("input", { type: "checkbox", checked: Boolean(value?.includes(one.value)) }));
  const tally = el("output", {});
  const update = () => {
    const ticked = choices.filter((_, index) => boxes[index].checked);
    set(ticked.map((one) => one.value));
    const total = ticked.reduce((sum, { weight = 1 }) => sum + weight, 0);
    tally.textContent = tr("{label}: {value}", { label, value: need ? `${total} / ${need}` : total });
  };
  const rows = choices.map((one, index) =>
    el("label", {}, boxes[index], el("span", {}, one.label), el("small", {}, String(one.weight ?? ""))),
  );
  const element = el("div", { class: "pursuit-many", role: "group" }, el("div", {}, ...rows), tally);
  element.addEventListener("input", update);
  update();
  return element;
}

/** @type {Control} */
function list({ inputs = [], ids, label }, value, set, path) {
  /** @type {Json[]} */
  const entries = structuredClone(value ?? []);
  const element = el("div", { class: "pursuit-list", role: "group" });
  const change = (/** @type {() => unknown} */ edit) => () => {
    edit();
    redraw();
    element.dispatchEvent(new Event("input", { bubbles: true }));
    (element.querySelector(":scope > div:last-of-type")?.querySelector("input") ?? add).focus();
  };
  const append = change(() => entries.push(ids ? { id: randomId() } : {}));
  const add = button({ "data-repeats": true }, append, `+ ${inputs[0].label}`);
  const redraw = () => {
    const rows = entries.map((entry, index) => {
      const controls = inputs.map((input) => {
        const control = drawControl(input, entry, () => [...path(), index]);
        if (input.kind === "toggle") return el("label", {}, control, el("small", {}, input.label));
        control.ariaLabel = input.label;
        if (control.getAttribute("placeholder") === "") control.setAttribute("placeholder", input.label);
        return control;
      });
      const remove = change(() => entries.splice(index, 1));
      return el("div", {}, ...controls, button({ "aria-label": `− ${label} ${index + 1}` }, remove, "×"));
    });
    element.replaceChildren(...rows, add);
  };
  element.addEventListener("input", () => set(entries));
  redraw();
  return element;
}

/** @type {Control} */
function hazards(input, value, set, path) {
  return drawHazardList(input, value, set, (one, entry, index) => drawControl(one, entry, () => [...path(), index()]));
}

/** @type {Control} Names the entries of a list that cannot be edited here, and can leave them all out. */
function summary({ label }, value, set) {
  const clear = () => {
    set(undefined);
    element.hidden = true;
    element.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const names = (value ?? []).map((/** @type {Json} */ { name }) => name).join(" → ");
  const attributes = { class: "pursuit-inline", role: "group", hidden: !names };
  const element = el("div", attributes, el("span", {}, names), button({ "aria-label": `− ${label}` }, clear, "×"));
  return element;
}

/** @type {Control} */
function file(_, __, set) {
  const element = el("input", { type: "file" });
  element.addEventListener("input", () => set(element.files?.[0]));
  // A browser takes the same name, chosen again, for no change, and would keep the file as it was before it was edited.
  element.addEventListener("click", () => {
    element.value = "";
    set(undefined);
  });
  return element;
}

/** @type {Record<Input["kind"], Control>} */
const CONTROLS = {
  text: box,
  number: box,
  faces: box,
  words: box,
  bonuses: box,
  toggle,
  choice,
  many,
  list,
  summary,
  file,
  lines,
  hazards,
};

/**
 * Draws the control for an input. It shows `target`'s value, or else the input's own, and writes edits to `target`.
 * @param {Input} input
 * @param {Json} target
 * @param {Path} [under] Where `target` is in what the form sends, if it is not the whole.
 * @returns {HTMLElement}
 */
export function drawControl(input, target, under = () => []) {
  const stored = valueAt(target, input.path);
  const path = () => [...under(), ...input.path];
  const set = (/** @type {unknown} */ value) => setValueAt(target, input.path, value);
  const control = CONTROLS[input.kind](input, stored === undefined ? input.value : stored, set, path);
  if (control.role === "group") control.ariaLabel = input.label;
  else control.setAttribute("name", input.path.join("."));
  if (input.hint) control.title = input.hint;
  if (input.idea_of) awaitIdea(input.idea_of, /** @type {HTMLInputElement} */ (control));
  if (input.known) control.addEventListener("input", nameListener(input, target));
  // What is wrong with a choice is put in ids, for programs. The refusal's own sentence has none.
  registerControl(control, input.choices ? "" : input.label, path);
  return control;
}

/**
 * Makes the listener for a name that can fill in other boxes. Its form then gets a `refill` event.
 * @param {Input} input
 * @param {Json} target
 * @returns {(event: Event) => void}
 */
function nameListener({ path, known = [], counts }, target) {
  const member = valueAt(target, path.slice(0, -1));
  const followName = nameFollower(member, () => known);
  let counted = false;
  return ({ target: box }) => {
    const { name, count } = packOf(member);
    const isPack = name !== member.name;
    const recount = counts && (isPack || counted);
    if (recount) {
      setValueAt(target, [counts], isPack ? count : undefined);
      [member.name, counted] = [name, isPack];
    }
    if (followName() || recount) box?.dispatchEvent(new Event("refill", { bubbles: true }));
  };
}

/**
 * Reads a file into the form in which the service takes one.
 * @param {File} chosen
 * @returns {Promise<{name: string, base64: string} | undefined>} Nothing, if it has changed since it was chosen.
 */
export function fileOf(chosen) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: chosen.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => resolve(undefined);
    reader.readAsDataURL(chosen);
  });
}

/**
 * Copies a form's values with their files read. A file that can no longer be read is left out, and its box is emptied.
 * @param {HTMLElement} form
 * @param {Json} values
 * @returns {Promise<Json>}
 */
export async function withFilesRead(form, values) {
  const sent = structuredClone(values);
  for (const control of form.querySelectorAll("input")) {
    if (!control.files) continue;
    const read = control.files[0] && (await fileOf(control.files[0]));
    if (!read) control.value = "";
    setValueAt(sent, control.name.split("."), read);
  }
  return sent;
}
