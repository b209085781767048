// Draws the service's buttons, with whatever must be typed or ticked before one is pressed.
/** @import {Button, Input, Json} from "./types.mjs" */
import { withFilesRead } from "./controls.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./form.mjs";
import { drawSentIdea, keepIdea } from "./ideas.mjs";
import { tr } from "./language.mjs";
import { remember, remembered } from "./memory.mjs";
import { handledBy, identify } from "./patch.mjs";
import { drawDiceBox, withTypedDice } from "./typed-dice.mjs";

/**
 * Sends a button, and says whether that worked, having told the user if not. `form` holds the boxes that filled it in.
 * @typedef {(button: Button & {form?: HTMLElement}) => Promise<boolean>} Press
 */

/**
 * A page that holds its buttons still marks one that has come in mid-turn as `late`, and keeps one that has `gone`.
 * @typedef {Button & {late?: boolean, gone?: boolean}} Shown
 */

/** The service answers so quickly that the second half of a double tap would land on that runner's next button. */
const DOUBLE_TAP_MS = 500;

/** @type {Map<string | undefined, number>} When a command was last sent for each runner, or for none. */
const lastPressed = new Map();

/**
 * Makes a runner's next buttons ignore a tap that was meant for their last ones.
 * @param {string | undefined} who
 */
export function holdBack(who) {
  lastPressed.set(who, performance.now());
}

/**
 * Draws what has come in mid-turn (a sent idea, a stunt), then the dice, then the rest.
 * A runner's closing folds have a line of their own.
 * @param {Shown[]} buttons
 * @param {Press} press
 * @param {Input[]} [dice] Boxes for a runner's real dice, which go with whichever button is pressed.
 * @returns {HTMLElement | undefined}
 */
export function drawButtons(buttons, press, dice = []) {
  if (!buttons.length) return;
  const draw = (/** @type {Shown} */ each) => {
    const group = each.group ? buttons.filter((other) => other.group === each.group) : [each];
    if (each !== group[0]) return [];
    const drawn = each.group ? drawGroup(group, press) : drawButton(each, press);
    drawn.inert = group.every(({ gone }) => gone);
    drawn.toggleAttribute("data-late", Boolean(each.late));
    return [drawn];
  };
  const { who, chase, round } = buttons[0].command ?? {};
  const [rare, usual] = [buttons.filter((each) => each.rare), buttons.filter((each) => !each.rare)];
  const ahead = usual.filter(({ offered, late }) => offered || late);
  const rest = usual.filter((each) => !ahead.includes(each)).flatMap(draw);
  const others = el("div", { class: "pursuit-buttons" }, ...rare.flatMap(draw));
  if (rare.length) rest.push(drawFold(JSON.stringify([who, chase, round]), tr("Something else"), others));
  const folds = who ? rest.splice(rest.findLastIndex((each) => !each.matches("details")) + 1) : [];
  return el(
    "div",
    { class: "pursuit-buttons" },
    ...buttons.map(drawSentIdea),
    ...ahead.flatMap(draw),
    ...dice.map((input) => drawDiceBox(input, buttons[0].command ?? {})),
    ...rest,
    folds.length > 0 && el("div", { class: "pursuit-buttons pursuit-folds" }, ...folds),
  );
}

/** @type {(buttons: Button[]) => Button[]} For a place that is already a fold, where `rare` would make another. */
export const unfolded = (buttons) => buttons.map((each) => ({ ...each, rare: false }));

/**
 * Draws a fold that stays open or shut, as the viewer left it.
 * @param {string} key
 * @param {string} heading
 * @param {HTMLElement} content
 * @returns {HTMLDetailsElement}
 */
export function drawFold(key, heading, content) {
  const summary = el("summary", {}, heading);
  const fold = el("details", { open: remembered.get(`open ${key}`) }, summary, content);
  // Not `toggle`, which comes late enough for a redraw to shut the fold again.
  summary.addEventListener("click", () => remember(`open ${key}`, !fold.open));
  return identify(fold, ["fold", key]);
}

/**
 * Draws a fold that explains some buttons or boxes, for those who cannot hover over them.
 * @param {string} heading
 * @param {{label: string, group?: string, hint?: string}[]} explained
 * @returns {HTMLElement | undefined} Nothing, if none has a hint.
 */
export function drawHints(heading, explained) {
  const hints = new Map(explained.flatMap(({ label, group, hint }) => (hint ? [[group ?? label, hint]] : [])));
  if (!hints.size) return;
  const lines = [...hints].map(([label, hint]) => el("li", {}, el("strong", {}, tr("{label}:", { label })), " ", hint));
  return el("div", { class: "pursuit-hints" }, drawFold(heading, heading, el("ul", {}, ...lines)));
}

/**
 * Draws the fold that holds a group of buttons. It shuts again once one of them has worked.
 * @param {Button[]} buttons
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawGroup(buttons, press) {
  const [{ group = "", command }] = buttons;
  const key = JSON.stringify(command);
  /** @type {Press} */
  const send = async (pressed) => {
    // Forgotten first, since the update that redraws the card comes before the answer.
    remembered.delete(`open ${key}`);
    const worked = await press(pressed);
    if (!worked) remember(`open ${key}`, true);
    return worked;
  };
  const content = el("div", { class: "pursuit-buttons" }, ...buttons.map((each) => drawButton(each, send)));
  return Object.assign(drawFold(key, group, content), { className: "pursuit-group" });
}

/** @type {(drawn: Button, press: Press) => HTMLElement} */
const drawButton = (drawn, press) => (drawn.inputs ? drawButtonForm : drawPlainButton)(drawn, press);

/**
 * Makes the function with which a control sends its button. It reads the page, and keeps nothing from the drawing.
 * @param {HTMLElement} control
 * @param {Press} press
 * @returns {Press}
 */
function senderFor(control, press) {
  const current = handledBy(control, press);
  return (pressed) => {
    const { command } = pressed;
    if (!command) return current(pressed);
    holdBack(command.who);
    return current({ ...pressed, command: withTypedDice(command, control) });
  };
}

/**
 * @param {Button} drawn
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawPlainButton(drawn, press) {
  const { label, note = "", hint, odds, offered, warning, command } = drawn;
  const attributes = {
    title: hint || undefined,
    "data-command": command?.action,
    "data-wordy": note.length > 30,
    "data-way": Boolean(drawn.need),
    "data-stunt": Boolean(offered),
    "data-warning": Boolean(warning),
  };
  const small = (note || odds) && el("small", {}, note, " ", odds && el("b", { class: "pursuit-chance" }, odds));
  const flag = (offered || warning) && el("small", { class: "pursuit-flag" }, offered || warning);
  const element = button(attributes, () => send(drawn), el("span", {}, label), " ", small, " ", flag);
  const send = senderFor(element, press);
  const tooSoon = (lastPressed.get(command?.who) ?? -Infinity) + DOUBLE_TAP_MS - performance.now();
  if (command && tooSoon > 0) {
    element.ariaDisabled = "true";
    setTimeout(() => (element.ariaDisabled = null), tooSoon);
  }
  return identify(element, [label, command?.who], drawn);
}

/**
 * Draws a button that needs something typed or ticked first. With a `submit` label, its inputs are folded away.
 * A round's form keeps what was typed until it is sent. Any other starts afresh each time that it is drawn.
 * @param {Button} drawn
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawButtonForm(drawn, press) {
  const { label, inputs = [], submit, command } = drawn;
  const part = command ? "command" : "body";
  const key = JSON.stringify([label, drawn.operation, drawn[part]]);
  const lasting = command?.round !== undefined;
  /** @type {Json} */
  let values;
  const fill = () => {
    values = structuredClone(remembered.get(key) ?? drawn[part] ?? {});
    form.replaceChildren(...inputs.map((input) => drawField(input, values)), go);
  };
  const submitForm = async () => {
    const forgetIdea = keepIdea(values);
    if (!(await send({ ...drawn, [part]: await withFilesRead(form, values), form }))) return forgetIdea();
    for (const each of [key, `open ${key}`]) remembered.delete(each);
    const fold = submit && form.closest("details");
    if (fold) fold.open = false;
    const focused = form.contains(document.activeElement);
    fill();
    if (focused) (fold ? fold.querySelector("summary") : go)?.focus();
  };
  const go = button({ type: "submit", "data-command": command?.action }, submitForm, submit ?? label);
  const form = identify(el("form", { class: submit ? "pursuit-form" : "pursuit-inline" }), key, inputs);
  if (lasting) form.addEventListener("input", () => remember(key, values));
  form.addEventListener("refill", ({ target }) => {
    for (const [index, field] of [...form.querySelectorAll(":scope > .pursuit-field")].entries()) {
      if (!field.contains(/** @type {Node} */ (target))) field.replaceWith(drawField(inputs[index], values));
    }
  });
  fill();
  const whole = submit && !lasting ? identify(el("details", {}, el("summary", {}, label), form), key, drawn) : form;
  const send = senderFor(whole, press);
  return submit && lasting ? drawFold(key, label, form) : whole;
}
