// Draws the service's buttons, with whatever must be typed or ticked before one is pressed.
/** @import {Button, Input, Json} from "./types.mjs" */
import { withFilesRead } from "./controls.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./form.mjs";
import { identify } from "./patch.mjs";

/**
 * Sends a button, and says whether that worked, having told the user if not. `form` holds the boxes that filled it in.
 * @typedef {(button: Button & {form?: HTMLElement}) => Promise<boolean>} Press
 */

/** The service answers so quickly that the second half of a double tap would land on that runner's next button. */
const DOUBLE_TAP_MS = 500;
const MAX_REMEMBERED = 500;
/** In English, like the labels that the service gives the buttons around it. */
const RARE = "Something else";

/** @type {Map<string | undefined, number>} When a command was last sent for each runner, or for none. */
const lastPressed = new Map();

/** @type {Map<string, any>} What was left half done on a card, which is drawn afresh whenever anyone acts. */
const remembered = new Map();

/** @type {WeakMap<Element, {who: string, values: Json}>} The boxes for real dice, and what each holds. */
const diceBoxes = new WeakMap();

/**
 * @param {Button[]} buttons
 * @param {Press} press
 * @param {Input[]} [dice] Boxes for a runner's real dice, which go with whichever button is pressed.
 * @returns {HTMLElement | undefined}
 */
export function drawButtons(buttons, press, dice = []) {
  if (!buttons.length) return;
  /** @type {Press} */
  const send = (pressed) => {
    const { command } = pressed;
    if (!command) return press(pressed);
    lastPressed.set(command.who, performance.now());
    const typed = command.action === "advance" ? typedDice() : dice.length > 0 && typedDice(command.who);
    return press(typed ? { ...pressed, command: { ...command, dice: typed } } : pressed);
  };
  const draw = (/** @type {Button} */ each) => (each.inputs ? drawButtonForm(each, send) : drawPlainButton(each, send));
  const rare = buttons.filter((each) => each.rare).map(draw);
  const { who, chase, round } = buttons[0].command ?? {};
  const others = el("div", { class: "pursuit-buttons" }, ...rare);
  return el(
    "div",
    { class: "pursuit-buttons" },
    ...dice.map((input) => drawDiceBox(input, buttons[0].command ?? {})),
    ...buttons.filter((each) => !each.rare).map(draw),
    rare.length > 0 && drawFold(JSON.stringify([who, chase, round]), RARE, others),
  );
}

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
 * @param {{label: string, hint?: string}[]} explained
 * @returns {HTMLElement | undefined} Nothing, if none has a hint.
 */
export function drawHints(heading, explained) {
  const hints = new Map(explained.flatMap(({ label, hint }) => (hint ? [[label, hint]] : [])));
  if (!hints.size) return;
  const lines = [...hints].map(([label, hint]) => el("li", {}, el("strong", {}, `${label}:`), " ", hint));
  return el("div", { class: "pursuit-hints" }, drawFold(heading, heading, el("ul", {}, ...lines)));
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function remember(key, value) {
  remembered.delete(key);
  remembered.set(key, structuredClone(value));
  if (remembered.size > MAX_REMEMBERED) remembered.delete(remembered.keys().next().value ?? "");
}

/**
 * @param {string} [who] By default, everyone.
 * @returns {Json} The real dice that are typed in on screen.
 */
function typedDice(who) {
  const boxes = [...document.querySelectorAll(".pursuit-field")].flatMap((field) => diceBoxes.get(field) ?? []);
  return Object.assign({}, ...boxes.map((box) => (who ?? box.who) === box.who && box.values.dice));
}

/**
 * @param {Input} input
 * @param {Json} command Any of that runner's.
 * @returns {HTMLElement}
 */
function drawDiceBox(input, { who, chase, round }) {
  const key = JSON.stringify([input.path, chase, round]);
  const values = structuredClone(remembered.get(key) ?? {});
  const field = drawField(input, values);
  field.addEventListener("input", () => remember(key, values));
  diceBoxes.set(field, { who, values });
  return identify(field, key, input);
}

/**
 * @param {Button} drawn
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawPlainButton(drawn, press) {
  const { label, note, hint, odds, command } = drawn;
  const small = [note, odds].filter(Boolean).join(" · ");
  const attributes = { title: hint || undefined, "data-command": command?.action, "data-wordy": small.length > 30 };
  const element = button(attributes, () => press(drawn), el("span", {}, label), " ", small && el("small", {}, small));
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
  const send = async () => {
    if (!(await press({ ...drawn, [part]: await withFilesRead(form, values), form }))) return;
    for (const each of [key, `open ${key}`]) remembered.delete(each);
    const fold = submit && form.closest("details");
    if (fold) fold.open = false;
    const focused = form.contains(document.activeElement);
    fill();
    if (focused) (fold ? fold.querySelector("summary") : go)?.focus();
  };
  const go = button({ type: "submit", "data-command": command?.action }, send, submit ?? label);
  const form = identify(el("form", { class: submit ? "pursuit-form" : "pursuit-inline" }), key, inputs);
  if (lasting) form.addEventListener("input", () => remember(key, values));
  fill();
  if (!submit) return form;
  return lasting ? drawFold(key, label, form) : identify(el("details", {}, el("summary", {}, label), form), key, drawn);
}
