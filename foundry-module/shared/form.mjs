/** @import {Child} from "./dom.mjs" */
/** @import {Path} from "./faults.mjs" */
/** @import {Input, Json} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { button, el } from "./dom.mjs";
import { showFault } from "./faults.mjs";

/**
 * Draws an input's control with its label and hint. Edits are written to `target`.
 * @param {Input} input
 * @param {Json} target
 * @param {Path} [under] Where `target` is in what the form sends, if it is not the whole.
 * @returns {HTMLElement}
 */
export function drawField(input, target, under) {
  const control = drawControl(input, target, under);
  if (input.kind === "many") return control;
  const words = el("span", {}, input.label, input.hint && el("small", {}, input.hint));
  return el(
    control.role === "group" ? "div" : "label",
    { class: "pursuit-field", "data-kind": input.kind, "data-secret": input.secret },
    words,
    control,
  );
}

/**
 * Draws a form that shows what went wrong in place, and keeps what was typed.
 * @param {string} label Its button's.
 * @param {() => Promise<unknown>} submit
 * @param {(error: unknown) => string} explain
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function drawForm(label, submit, explain, ...children) {
  const problem = el("p", { class: "pursuit-problem", role: "alert" });
  const send = async () => {
    problem.textContent = "";
    await submit()
      .catch((error) => showFault(form, error))
      .catch((error) => (problem.textContent = explain(error)));
  };
  const footer = el("footer", {}, problem, button({ type: "submit" }, send, label));
  const form = el("form", { class: "pursuit-form" }, ...children, footer);
  form.addEventListener("input", () => (problem.textContent = ""));
  return form;
}
