/** @import {Input, Json} from "./types.mjs" */
import { el } from "./dom.mjs";

/**
 * A control that writes into `target` as it is edited. It checks nothing: the service does, and names the fault.
 * @param {Input} input
 * @param {Json} target
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
export function drawControl(input, target) {
  const stored = input.path.reduce((/** @type {any} */ holder, key) => holder?.[key], target);
  const value = stored === undefined ? input.value : stored;
  const attributes = { name: input.path.join("."), title: input.hint };

  if (input.kind === "choice") {
    const choices = input.choices ?? [];
    const options = choices.map((choice) => el("option", { selected: choice.value === value }, choice.label));
    const select = el("select", attributes, ...options);
    select.addEventListener("change", () => write(target, input.path, choices[select.selectedIndex].value));
    return select;
  }
  if (input.kind === "toggle") {
    const box = el("input", { ...attributes, type: "checkbox", checked: Boolean(value) });
    box.addEventListener("change", () => write(target, input.path, box.checked));
    return box;
  }
  // Not type=number, which would turn a slip such as "12o" into a blank, and so into the default.
  const box = el("input", {
    ...attributes,
    type: "text",
    class: `pursuit-${input.kind}`,
    value: String(value ?? ""),
    placeholder: String(input.value ?? ""),
    inputmode: (input.min ?? -1) >= 0 && "numeric",
    autocomplete: "off",
  });
  box.addEventListener("input", () => write(target, input.path, typed(box.value.trim(), input.kind)));
  return box;
}

/**
 * @param {Input} input
 * @param {Json} target
 * @returns {HTMLLabelElement}
 */
export function drawField(input, target) {
  const words = el("span", {}, input.label, input.hint && el("small", {}, input.hint));
  return el("label", { class: "pursuit-field" }, words, drawControl(input, target));
}

/**
 * A form that shows what went wrong in place, and keeps what was typed.
 * @param {string} label
 * @param {() => Promise<unknown>} submit
 * @param {(error: unknown) => string} explain
 * @param {...import("./dom.mjs").Child} children
 * @returns {HTMLFormElement}
 */
export function drawForm(label, submit, explain, ...children) {
  const problem = el("p", { class: "pursuit-problem", role: "alert" });
  const go = el("button", { type: "submit" }, label);
  const form = el("form", { class: "pursuit-form" }, ...children, el("footer", {}, problem, go));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    go.disabled = true;
    problem.textContent = "";
    await submit().catch((error) => (problem.textContent = explain(error)));
    go.disabled = false;
  });
  return form;
}

/**
 * @param {string} text
 * @param {Input["kind"]} kind
 * @returns {string | number | undefined}
 */
function typed(text, kind) {
  if (!text) return undefined;
  const number = text.replace("−", "-");
  return kind === "number" && /^[+-]?\d{1,15}$/.test(number) ? Number(number) : text;
}

/**
 * @param {Json} target
 * @param {Input["path"]} path
 * @param {unknown} value
 */
function write(target, [key, ...rest], value) {
  if (rest.length) write((target[key] ??= typeof rest[0] === "number" ? [] : {}), rest, value);
  else if (value === undefined) delete target[key];
  else target[key] = value;
}
