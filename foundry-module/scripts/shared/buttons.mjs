/** @import {Button, Input, Json} from "./types.mjs" */
import { button, el } from "./dom.mjs";
import { drawField } from "./form.mjs";

/** @typedef {(button: Button) => Promise<boolean>} Press Says whether it worked, having told the user if not. */

/** @typedef {{values: Json, open: boolean, box?: HTMLElement}} Entry */

/** The service answers so quickly that the second half of a double tap would land on the next round's button. */
const DOUBLE_TAP_MS = 500;
let lastPress = -Infinity;

/** A card is redrawn whenever anyone acts, and that must not wipe what someone else is halfway through. */
const unfinished = {
  /** @type {Map<string, Entry>} */
  entries: new Map(),

  /**
   * @param {string} key
   * @param {Json} values
   * @returns {Entry}
   */
  recall(key, values) {
    const entry = this.entries.get(key) ?? { values, open: false };
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > 500) this.entries.delete(this.entries.keys().next().value ?? "");
    return entry;
  },

  /** @returns {Json} The real dice that are typed in on screen, and not yet sent. */
  dice() {
    const shown = [...this.entries.values()].filter(({ box }) => box?.isConnected);
    return Object.assign({}, ...shown.map(({ values }) => values.dice));
  },
};

/**
 * @param {Button[]} buttons
 * @param {Press} press
 * @param {Input[]} [shared] Inputs that go with whichever button is pressed.
 * @returns {HTMLElement | undefined}
 */
export function drawButtons(buttons, press, shared = []) {
  if (!buttons.length) return;
  const { who, chase, round } = buttons[0].command ?? {};
  const key = JSON.stringify([who, chase, round]);
  const entry = shared.length ? unfinished.recall(key, {}) : undefined;
  const values = entry?.values ?? {};
  /** @type {Press} */
  const pressWith = async (pressed) => {
    const typed = pressed.command?.action === "advance" ? { dice: unfinished.dice() } : values;
    if (pressed.command) lastPress = performance.now();
    const worked = await press(pressed.command ? { ...pressed, command: { ...pressed.command, ...typed } } : pressed);
    if (worked) unfinished.entries.delete(key);
    return worked;
  };
  const fields = shared.map((input) => drawField(input, values));
  if (entry) entry.box = fields[0];
  const drawn = buttons.map((each) => (each.inputs ? drawAsking(each, pressWith) : drawPlain(each, pressWith)));
  return el("div", { class: "pursuit-buttons" }, ...fields.map((field) => keepFocus(field, key)), ...drawn);
}

/**
 * A fold that stays as the viewer left it.
 * @param {string} key
 * @param {string} heading
 * @param {HTMLElement} content
 * @returns {HTMLElement}
 */
export function drawFold(key, heading, content) {
  const entry = unfinished.recall(key, {});
  const fold = el("details", { open: entry.open }, el("summary", {}, heading), content);
  fold.addEventListener("toggle", () => (entry.open = fold.open));
  return keepFocus(fold, key);
}

/**
 * @param {Button} drawn
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawPlain(drawn, press) {
  const { label, note, hint, odds, command } = drawn;
  const small = [note, odds].filter(Boolean).join(" · ");
  const attributes = { title: hint || undefined, "data-command": command?.action };
  const element = button(attributes, () => press(drawn), el("span", {}, label), " ", small && el("small", {}, small));
  const tooSoon = lastPress + DOUBLE_TAP_MS - performance.now();
  if (command && tooSoon > 0) {
    element.ariaDisabled = "true";
    setTimeout(() => (element.ariaDisabled = null), tooSoon);
  }
  return keepFocus(element, JSON.stringify([label, command?.who]));
}

/**
 * A button that needs something typed or ticked first. With a `submit` label, its inputs are folded away under it.
 * @param {Button} drawn
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawAsking(drawn, press) {
  const part = drawn.command ? "command" : "body";
  const key = JSON.stringify([drawn.operation, drawn[part], drawn.inputs]);
  const { values } = unfinished.recall(key, structuredClone(drawn[part] ?? {}));
  const fields = (drawn.inputs ?? []).map((input) => drawField(input, values));
  const go = el("button", { type: "submit", "data-command": drawn.command?.action }, drawn.submit ?? drawn.label);
  const form = el("form", { class: drawn.submit ? "pursuit-form" : "pursuit-inline" }, ...fields, go);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    go.disabled = true;
    if (await press({ ...drawn, [part]: values })) unfinished.entries.delete(key);
    go.disabled = false;
  });
  return drawn.submit ? drawFold(key, drawn.label, form) : form;
}

/**
 * If the element that this one replaces holds the keyboard's focus, take it over once drawn.
 * @param {HTMLElement} element
 * @param {string} key
 * @returns {HTMLElement}
 */
function keepFocus(element, key) {
  const stops = (/** @type {Element} */ root) => [root, ...root.querySelectorAll("input, button, summary")];
  const active = document.activeElement;
  const old = active?.closest("[data-keep]");
  element.dataset.keep = key;
  if (active && old instanceof HTMLElement && old.dataset.keep === key) {
    const index = stops(old).indexOf(active);
    requestAnimationFrame(() => {
      const heir = stops(element)[index];
      if (active.isConnected || !element.isConnected || !(heir instanceof HTMLElement)) return;
      heir.focus({ preventScroll: true });
      if (heir instanceof HTMLInputElement && heir.type === "text") heir.selectionStart = heir.value.length;
    });
  }
  return element;
}
