// Shows a refusal beside the box that caused it, in that box's own words.
import { el, randomId } from "./dom.mjs";
import { tr } from "./language.mjs";
import { Refusal } from "./link.mjs";

/** @typedef {() => (string | number)[]} Path Where a value is in what its form sends. */

/** @type {WeakMap<Element, {label: string, path: Path}>} */
const sources = new WeakMap();

/**
 * Records which value a control stands for.
 * @param {HTMLElement} control
 * @param {string} label
 * @param {Path} path
 */
export function registerControl(control, label, path) {
  sources.set(control, { label, path });
}

/**
 * Marks and focuses the control in `form` that a refusal names, until the form is next edited or refused.
 * @param {HTMLElement | undefined} form
 * @param {unknown} error
 * @returns {never}
 * @throws The refusal in the form's words, or `error` itself if it names no control.
 */
export function showFault(form, error) {
  if (form) clearFault(form);
  if (!form || !(error instanceof Refusal) || !error.field) throw error;
  const marked = markFault(form, error.field, error.message);
  if (!marked) throw error;
  marked.control.focus();
  form.addEventListener("input", () => clearFault(form), { once: true });
  throw new Refusal(marked.message);
}

/**
 * Puts a message beside the control that holds a value, and leaves the keyboard where it is.
 * @param {HTMLElement} form
 * @param {import("./replies.mjs").FieldFault} field
 * @param {string} whole The message for a control that has no label.
 * @returns {{control: HTMLElement, message: string} | undefined} Nothing, if no control holds that value.
 */
export function markFault(form, { path, problem }, whole) {
  // A control answers for its value and that value's entries. The last match is the innermost.
  const control = [...form.querySelectorAll("*")].findLast((each) => {
    const own = sources.get(each)?.path();
    return own && path.length <= own.length + 1 && own.every((key, index) => key === path[index]);
  });
  if (!(control instanceof HTMLElement)) return;
  const label = sources.get(control)?.label;
  const message = label ? tr("{label} {problem}.", { label, problem }) : whole;
  const note = el("p", { class: "pursuit-fault", id: randomId() }, message);
  const line = control.closest(".pursuit-list > div, .pursuit-inline, .pursuit-field, tr") ?? control;
  const holder = line.matches("tr") ? el("tr", {}, el("td", { colspan: line.children.length }, note)) : note;
  holder.dataset.fault = "";
  line.after(holder);
  const fold = control.closest("tr[hidden]");
  /** @type {HTMLElement | null} */ (fold && form.querySelector(`[aria-controls="${fold.id}"]`))?.click();
  control.closest("details")?.setAttribute("open", "");
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", note.id);
  return { control, message };
}

/** @param {HTMLElement} form */
export function clearFault(form) {
  for (const note of form.querySelectorAll("[data-fault]")) note.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.ariaInvalid = null;
    control.removeAttribute("aria-describedby");
  }
}
