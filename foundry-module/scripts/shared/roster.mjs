// One side of a setup, as a table of boxes. A row is one person for as long as it lasts, whatever is typed in it.
/** @import {Path} from "./faults.mjs" */
/** @import {Draft, Input, Json, Localize, Side} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { button, el, randomId } from "./dom.mjs";
import { registerControl } from "./faults.mjs";
import { drawField } from "./form.mjs";
import { expandPacks, followSampleName, formOf, hasLosses, ignoredTick, sidesOf } from "./setup-model.mjs";

/**
 * @typedef {object} Roster
 * @property {Draft} draft
 * @property {Side} side
 * @property {Localize} localize
 * @property {(change: () => unknown, focus: string) => void} edit Makes a change, redraws, and focuses a selector.
 */

// Inputs of these kinds are too wide for a column, and are folded away under their row.
const isFolded = (/** @type {Input} */ { kind }) => kind === "list" || kind === "bonuses";

const MAX_OFFERED = 12;

/** @type {WeakSet<Json>} Members whose fold is open. */
const unfolded = new WeakSet();

/** @type {WeakSet<Json>} Members who were added with +, and so may turn out to be someone known. */
const newcomers = new WeakSet();

/**
 * Draws a side's table, which edits `draft.setup` in place.
 * @param {Roster} roster
 * @returns {HTMLElement}
 */
export function drawRoster(roster) {
  const { draft, side, localize } = roster;
  /** @type {Json[]} */
  const members = draft.setup[side];
  const inputs = formOf(draft)[side];
  const title = localize(`Setup.Side.${sidesOf(formOf(draft)).party}.${side}`);
  const note = el("small", {}, localize(isParty(roster) ? "Setup.Players" : "Setup.Pack"));
  const [, ...columns] = inputs.filter((input) => !isFolded(input));
  const add = () => {
    const member = { id: randomId() };
    newcomers.add(member);
    members.push(member);
  };
  const head = el(
    "tr",
    {},
    el("th", {}, title, " ", note),
    ...columns.map(({ label, hint, secret }) => el("th", { title: hint, "data-secret": secret }, label)),
    el("td", { class: "pursuit-edits" }, drawTool(roster, `Add.${side}`, "+", add)),
  );
  const rows = members.map((member) => drawMember(roster, member));
  const table = el("table", { "data-side": side }, el("thead", {}, head), ...rows);
  registerControl(table, title, () => [side]);
  return el("div", { class: "pursuit-scroll" }, table, drawAbsent(roster));
}

const isParty = (/** @type {Roster} */ { draft, side }) => sidesOf(formOf(draft)).party === side;

/**
 * @param {Roster} roster
 * @returns {any[]} The table's characters who could be added to this side.
 */
function absent(roster) {
  const { setup, characters = [] } = roster.draft;
  const present = new Set([...setup.runners, ...setup.pursuers].map(({ id }) => id));
  return isParty(roster) ? characters.filter(({ id }) => !present.has(id)) : [];
}

/**
 * @param {Roster} roster
 * @returns {HTMLElement | false}
 */
function drawAbsent(roster) {
  const { draft, side, localize, edit } = roster;
  const offers = absent(roster).slice(0, MAX_OFFERED).map((character) => {
    const add = () => edit(() => draft.setup[side].push(structuredClone(character)), lastName(side));
    return button({ "aria-label": localize("Setup.AddKnown", { name: character.name }) }, add, `+ ${character.name}`);
  });
  return offers.length > 0 && el("div", { class: "pursuit-offers" }, ...offers);
}

const lastName = (/** @type {Side} */ side) =>
  `[data-side=${side}] :is(tbody:last-of-type input, thead:only-child button)`;

/**
 * @param {Roster} roster
 * @param {string} key Names its label.
 * @param {string} glyph
 * @param {() => unknown} change
 * @returns {HTMLElement}
 */
function drawTool({ side, localize, edit }, key, glyph, change) {
  const label = localize(`Setup.${key}`);
  const attributes = { title: label, "aria-label": label, "data-repeats": glyph === "+" };
  return button(attributes, () => edit(change, lastName(side)), glyph);
}

/**
 * @param {Roster} roster
 * @param {Json} member
 * @returns {HTMLElement}
 */
function drawMember(roster, member) {
  const { draft, side, localize } = roster;
  const members = draft.setup[side];
  const inputs = formOf(draft)[side];
  const other = side === "runners" ? "pursuers" : "runners";
  /** @type {Path} */
  const path = () => {
    const earlier = members.slice(0, members.indexOf(member));
    return [side, (isParty(roster) ? earlier : expandPacks(earlier)).length];
  };
  const leave = () => members.splice(members.indexOf(member), 1);
  const cells = inputs.filter((input) => !isFolded(input)).map((input) => drawCell(roster, member, input, path));
  const fold = drawMore(inputs.filter(isFolded), member, path, cells.length + 1);
  const tools = el(
    "td",
    { class: "pursuit-edits" },
    fold?.toggle,
    drawTool(roster, `To.${other}`, "⇅", () => draft.setup[other].push(...leave())),
    drawTool(roster, "Remove", "×", leave),
  );
  const condition = el("div", {}, ...drawCondition(roster, member));
  const sources = drawSources(inputs, draft.sources?.[member.id] ?? {}, localize);
  const remarks = el("td", { colspan: cells.length + 1, class: "pursuit-remarks" }, condition, ...sources);
  const body = el("tbody", {}, el("tr", {}, ...cells, tools), fold?.row, el("tr", {}, remarks));
  const sample = draft.samples?.find(({ id }) => id === member.id);
  const original = structuredClone(member);
  cells[0].addEventListener("input", () => {
    if (sample) followSampleName(member, sample, original);
    fold?.redraw();
    for (const cell of cells.slice(1)) nameControl(cell, member);
  });
  // Under any rules and on either side, since an ambusher stays in the form when those are changed.
  const secrets = draft.rulesets.flatMap((form) => [...form.runners, ...form.pursuers]).filter(({ secret }) => secret);
  const markSecret = () => body.toggleAttribute("data-secret", secrets.some(({ path: [field] }) => member[field]));
  markSecret();
  body.addEventListener("input", () => {
    condition.replaceChildren(...drawCondition(roster, member));
    markSecret();
  });
  return body;
}

/**
 * @param {Roster} roster
 * @param {Json} member
 * @param {Input} input
 * @param {Path} path
 * @returns {HTMLElement}
 */
function drawCell(roster, member, input, path) {
  const [field] = input.path;
  const source = roster.draft.sources?.[member.id]?.[field];
  const known = field === "name" && newcomers.has(member) ? absent(roster) : undefined;
  const left = field === "stamina" ? roster.draft.conditions?.[member.id]?.stamina : undefined;
  const control = drawControl({ ...input, known, blank: String(left ?? input.blank ?? "") }, member, path);
  if (source) control.title = source.text;
  control.toggleAttribute("data-assumed", Boolean(source?.assumed));
  control.addEventListener("input", () => control.removeAttribute("data-assumed"));
  const cell = el("td", { "data-label": input.label, "data-kind": input.kind, "data-secret": input.secret }, control);
  nameControl(cell, member);
  return cell;
}

/**
 * Tells screen readers which box a cell holds, and whose it is.
 * @param {HTMLElement} cell
 * @param {Json} member
 */
function nameControl(cell, member) {
  cell.children[0].ariaLabel = `${cell.dataset.label}: ${member.name ?? ""}`;
}

/**
 * Draws the row that holds a member's items and skills, and the button that counts them and opens it.
 * @param {Input[]} inputs
 * @param {Json} member
 * @param {Path} path
 * @param {number} colspan
 * @returns {{toggle: HTMLElement, row: HTMLElement, redraw: () => void} | undefined}
 */
function drawMore(inputs, member, path, colspan) {
  if (!inputs.length) return;
  const fields = el("div", { class: "pursuit-more" });
  const row = el("tr", { id: randomId() }, el("td", { colspan }, fields));
  const show = (/** @type {boolean} */ open) => {
    unfolded[open ? "add" : "delete"](member);
    row.hidden = !open;
    toggle.ariaExpanded = String(open);
  };
  const toggle = button({ "aria-controls": row.id, "data-repeats": true }, () => show(!unfolded.has(member)));
  const size = (/** @type {unknown} */ value) => (typeof value === "string" ? "?" : Object.keys(value ?? {}).length);
  const tally = (/** @type {Input} */ { label, path: [field] }) => el("span", {}, `${label}: ${size(member[field])} `);
  const count = () => toggle.replaceChildren(...inputs.map(tally));
  const redraw = () => {
    fields.replaceChildren(...inputs.map((input) => drawField(input, member, path)));
    count();
  };
  row.addEventListener("input", count);
  show(unfolded.has(member));
  redraw();
  return { toggle, row, redraw };
}

/**
 * Draws what earlier chases have left on a member, with a button that gives back their wounds and gear.
 * @param {Roster} roster
 * @param {Json} member
 * @returns {HTMLElement[]}
 */
function drawCondition({ draft, side, localize, edit }, member) {
  const { winded, lost, restore } = draft.conditions?.[member.id] ?? {};
  const tiring = formOf(draft)[side].some(({ path }) => path[0] === "stamina") && member.stamina === undefined;
  const shown = formOf(draft)[side].some(({ path }) => path[0] in (restore ?? {})) && hasLosses(draft, member);
  const ignored = ignoredTick(draft, side, member);
  const notes = [tiring && winded, shown && lost, ignored && localize("Setup.Ignored", { label: ignored.label })];
  const text = notes.filter(Boolean).join(" ");
  if (!text) return [];
  const focus = `[data-side=${side}] tbody:nth-of-type(${draft.setup[side].indexOf(member) + 1}) input`;
  const giveBack = () => edit(() => Object.assign(member, structuredClone(restore)), focus);
  const label = localize("Setup.Restore");
  const undo = shown && button({ "aria-label": `${label}: ${member.name}` }, giveBack, label);
  return [el("p", { class: "pursuit-condition" }, el("span", {}, text), undo)];
}

/**
 * @param {Input[]} inputs
 * @param {Record<string, {text: string, assumed: boolean}>} origins
 * @param {Localize} localize
 * @returns {HTMLElement[]}
 */
function drawSources(inputs, origins, localize) {
  const known = inputs.flatMap(({ path, label }) => (origins[path[0]] ? { label, ...origins[path[0]] } : []));
  if (!known.length) return [];
  const assumed = known.flatMap((one) => (one.assumed ? one.label : [])).join(", ");
  const heading = assumed ? localize("Setup.Assumed", { fields: assumed }) : localize("Setup.Sources");
  const lines = known.map(({ label, text }) => el("li", {}, el("strong", {}, label), " ", text));
  return [el("details", { class: "pursuit-sources" }, el("summary", {}, heading), el("ul", {}, ...lines))];
}
