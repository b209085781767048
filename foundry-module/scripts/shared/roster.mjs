// One side of a setup, as a table of boxes.
/** @import {Draft, Input, Json, Say} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { button, el, randomId } from "./dom.mjs";

/**
 * @param {Draft} draft
 * @param {"runners" | "pursuers"} side
 * @param {Input[]} inputs
 * @param {Say} say
 * @param {(change: () => unknown, focus: string) => void} edit Makes a change that needs a redraw.
 * @returns {HTMLElement}
 */
export function drawRoster({ setup, sources = {} }, side, inputs, say, edit) {
  /** @type {Json[]} */
  const members = setup[side];
  const other = side === "runners" ? "pursuers" : "runners";
  const columns = inputs.filter(({ kind }) => kind !== "list");
  /** @type {(key: string, glyph: string, change: () => unknown) => HTMLElement} */
  const tool = (key, glyph, change) => {
    const [label, focus] = [say(`Setup.${key}`), `[data-side=${side}] tbody:last-of-type input`];
    return button({ title: label, "aria-label": label }, () => edit(change, focus), glyph);
  };
  const bodies = members.map((member, index) => {
    const origins = sources[member.id] ?? {};
    const cells = columns.map((input) => el("td", {}, drawCell(input, member, origins[input.path[0]])));
    if (side === "runners" && !member.ref) cells[0].addEventListener("input", () => identify(member, members));
    const move = tool(`To.${other}`, "⇅", () => setup[other].push(...members.splice(index, 1)));
    const remove = tool("Remove", "×", () => members.splice(index, 1));
    const folds = [
      ...inputs.filter(({ kind }) => kind === "list").map((input) => drawList(input, member)),
      ...drawSources(inputs, origins, say),
    ];
    const below = folds.map((fold) => el("tr", {}, el("td", { colspan: columns.length + 1 }, fold)));
    return el("tbody", {}, el("tr", {}, ...cells, el("td", { class: "pursuit-edits" }, move, remove)), ...below);
  });
  const heads = columns.map(({ label, hint }, n) => el("th", { title: hint }, n ? label : say(`Setup.${side}`)));
  const add = tool(`Add.${side}`, "+", () => members.push({ id: randomId() }));
  const head = el("thead", {}, el("tr", {}, ...heads, el("td", { class: "pursuit-edits" }, add)));
  return el("div", { class: "pursuit-scroll" }, el("table", { "data-side": side }, head, ...bodies));
}

/**
 * Stamina and a player's link follow the id, so a new name typed over a runner is a new person.
 * @param {Json} member
 * @param {Json[]} members
 */
function identify(member, members) {
  const id = `typed-${String(member.name).trim().toLowerCase()}`;
  member.id = id.length > 100 || members.some((other) => other !== member && other.id === id) ? randomId() : id;
}

/**
 * @param {Input} input
 * @param {Json} member
 * @param {{text: string, assumed: boolean}} [source]
 * @returns {HTMLElement}
 */
function drawCell(input, member, source) {
  const control = drawControl(input, member);
  control.ariaLabel = `${input.label}: ${member.name ?? ""}`;
  if (source) control.title = source.text;
  control.toggleAttribute("data-assumed", Boolean(source?.assumed));
  control.addEventListener("input", () => control.removeAttribute("data-assumed"));
  return control;
}

/**
 * @param {Input} input
 * @param {Json} member
 * @returns {HTMLElement}
 */
function drawList(input, member) {
  const heading = el("summary", {});
  const count = () => (heading.textContent = `${input.label}: ${member[input.path[0]]?.length ?? 0}`);
  const fold = el("details", {}, heading, drawControl(input, member));
  fold.addEventListener("click", count);
  count();
  return fold;
}

/**
 * @param {Input[]} inputs
 * @param {Record<string, {text: string, assumed: boolean}>} origins
 * @param {Say} say
 * @returns {HTMLElement[]}
 */
function drawSources(inputs, origins, say) {
  const known = inputs.flatMap(({ path, label }) => (origins[path[0]] ? { label, ...origins[path[0]] } : []));
  if (!known.length) return [];
  const assumed = known.flatMap((one) => (one.assumed ? one.label : [])).join(", ");
  const heading = assumed ? say("Setup.Assumed", { fields: assumed }) : say("Setup.Sources");
  const lines = known.map(({ label, text }) => el("li", {}, el("strong", {}, label), " ", text));
  return [el("details", { class: "pursuit-sources" }, el("summary", {}, heading), el("ul", {}, ...lines))];
}
