/** @import {Input, Json} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { el } from "./dom.mjs";

/**
 * @param {Input} input
 * @param {Json} target
 * @returns {HTMLElement}
 */
export function drawField(input, target) {
  const control = drawControl(input, target);
  if (input.kind === "many") return control;
  const words = el("span", {}, input.label, input.hint && el("small", {}, input.hint));
  return el(
    input.kind === "list" ? "div" : "label",
    { class: "pursuit-field", "data-kind": input.kind },
    words,
    control,
  );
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
  form.addEventListener("input", () => (problem.textContent = ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    go.disabled = true;
    problem.textContent = "";
    await submit().catch((error) => (problem.textContent = explain(error)));
    go.disabled = false;
  });
  return form;
}
