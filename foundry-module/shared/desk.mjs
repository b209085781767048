// The referee's desk, its tools and its recaps, for Foundry's windows and the console alike.

/** @import {Press} from "./buttons.mjs" */
/** @import {Link} from "./link.mjs" */
/** @import {Button, Desk, Download, Input, Json, Panel, Recap} from "./types.mjs" */
import { drawButtons, drawFold, unfolded } from "./buttons.mjs";
import { el } from "./dom.mjs";
import { showFault } from "./faults.mjs";
import { drawField } from "./form.mjs";
import { tr } from "./language.mjs";
import { equal } from "./setup-model.mjs";
import { setValueAt, valueAt } from "./values.mjs";

/**
 * Where the result of an operation is shown.
 * @typedef {object} Display
 * @property {(panel: Panel) => unknown} panel
 * @property {(recap: Recap) => unknown} recap
 * @property {(text: string) => unknown} notice
 */

/**
 * Sends a button, and shows what comes back. A refusal is shown beside the box at fault, if any, and is thrown on.
 * @param {Link} link
 * @param {Parameters<Press>[0]} pressed
 * @param {Display} display
 */
export async function perform(link, { command, operation, body, form }, display) {
  const sending = operation ? link.call(operation, body) : link.command(command ?? {});
  /** @type {Json} */
  const result = await sending.catch((error) => showFault(form, error));
  if (result.buttons) await display.panel(/** @type {Panel} */ (result));
  else if (result.sections) await display.recap(/** @type {Recap} */ (result));
  else if (result.file) download(result.file);
  else if (result.message) display.notice(result.message);
}

/** @param {Download | {name: string, text: Blob}} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(text instanceof Blob ? text : new Blob([text], { type: "text/plain" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

const notes = (/** @type {string[]} */ lines) => lines.map((line) => el("p", { class: "pursuit-note" }, line));
const items = (/** @type {string[]} */ lines) => el("ul", {}, ...lines.map((line) => el("li", {}, line)));

/**
 * @param {Desk} desk
 * @param {Press} press
 * @returns {HTMLElement}
 */
export function drawDesk({ buttons, secrets, notes: lines, tools }, press) {
  const all = [...buttons, ...tools];
  const rest = drawButtons(unfolded(all.filter(({ rare }) => rare)), press);
  const secret = el("div", { class: "pursuit-secrets" }, el("strong", {}, tr("Only you can see this")), items(secrets));
  const told = [...(secrets.length ? [secret] : []), ...notes(lines)];
  return el(
    "div",
    { class: "pursuit-stack" },
    el("div", { class: "pursuit-usual" }, drawButtons(all.filter(({ rare }) => !rare), press)),
    rest && el("div", { class: "pursuit-tools" }, drawFold("desk", tr("More tools"), rest)),
    told.length > 0 && el("div", { class: "pursuit-stack pursuit-desk-notes", tabindex: 0 }, ...told),
  );
}

/**
 * @param {Panel} panel
 * @param {Press} press
 * @returns {HTMLElement}
 */
export function drawPanel({ notes: lines, buttons, inputs }, press) {
  const content = inputs ? drawChoiceOfButtons(inputs, buttons, press) : drawButtons(buttons, press);
  return el("div", { class: "pursuit-stack" }, ...notes(lines), content);
}

/**
 * Draws boxes above buttons. Any text, and each choice that has been changed, goes into the pressed button's command.
 * @param {Input[]} inputs
 * @param {Button[]} buttons
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawChoiceOfButtons(inputs, buttons, press) {
  /** @type {Json} */
  const values = {};
  for (const { path, kind, value } of inputs) if (kind === "text" && value) setValueAt(values, path, value);
  /** @type {Press} */
  const send = (pressed) => {
    const command = structuredClone(pressed.command ?? {});
    for (const { path, kind, value } of inputs) {
      const now = valueAt(values, path);
      if (now !== undefined && (kind === "text" || !equal(now, value))) setValueAt(command, path, now);
    }
    return press({ ...pressed, command, form });
  };
  const fields = inputs.map((input) => drawField(input, values));
  const form = el("div", { class: "pursuit-form pursuit-outcomes" }, ...fields, drawButtons(buttons, send));
  return form;
}

/**
 * @param {Recap} recap
 * @returns {HTMLElement}
 */
export function drawRecap({ sections }) {
  const parts = sections.flatMap(({ title, lines }) => [el("h3", {}, title), items(lines)]);
  return el("div", { class: "pursuit-recap" }, ...parts);
}
