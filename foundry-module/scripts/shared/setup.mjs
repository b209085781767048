/** @import {Draft, Input, Json} from "./types.mjs" */
import { button, el, randomId } from "./dom.mjs";
import { drawControl, drawField } from "./form.mjs";

/** @typedef {(key: string, data?: Record<string, string>) => string} Say */
/** @typedef {"runners" | "pursuers"} Side */

/**
 * The editor of a chase's setup. It changes `draft.setup` in place.
 * @param {Draft} draft
 * @param {Say} say
 * @returns {HTMLElement}
 */
export function drawSetup({ setup, notes, rulesets }, say) {
  const editor = el("div", { class: "pursuit-setup" });
  const redraw = () => {
    const form = rulesets.find(({ name }) => name === setup.ruleset) ?? rulesets[0];
    setup.options ??= {};
    editor.replaceChildren(
      ...notes.map((note) => el("p", { class: "pursuit-note" }, note)),
      drawSide(setup, "runners", form.runners, redraw, say),
      drawSide(setup, "pursuers", form.pursuers, redraw, say),
      el("div", { class: "pursuit-options" }, ...form.options.map((input) => drawField(input, setup.options))),
    );
  };
  redraw();
  return editor;
}

/**
 * @param {Json} setup
 * @param {Side} side
 * @param {Input[]} columns
 * @param {() => void} redraw
 * @param {Say} say
 * @returns {HTMLElement}
 */
function drawSide(setup, side, columns, redraw, say) {
  /** @type {Json[]} */
  const members = setup[side];
  const other = side === "runners" ? "pursuers" : "runners";
  /** @type {(label: string, glyph: string, change: () => unknown) => HTMLElement} */
  const edit = (label, glyph, change) =>
    button({ title: label, "aria-label": label }, () => (change(), redraw()), glyph);

  const rows = members.map((member, index) => {
    const cells = columns.map((input) => {
      const control = drawControl(input, member);
      control.ariaLabel = `${input.label}: ${member.name ?? ""}`;
      return el("td", {}, control);
    });
    const swap = edit(say(`Setup.To.${other}`), "⇅", () => setup[other].push(...members.splice(index, 1)));
    const remove = edit(say("Setup.Remove"), "×", () => members.splice(index, 1));
    return el("tr", {}, ...cells, el("td", { class: "pursuit-edits" }, swap, remove));
  });
  const heads = columns.map(({ label, hint }, index) =>
    el("th", { title: hint }, index ? label : say(`Setup.${side}`)),
  );
  const add = edit(say(`Setup.Add.${side}`), "+", () => members.push({ id: randomId() }));
  const head = el("tr", {}, ...heads, el("td", { class: "pursuit-edits" }, add));
  return el("table", { "data-side": side }, el("thead", {}, head), el("tbody", {}, ...rows));
}
