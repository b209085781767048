// One side of a setup, as a table of boxes.
/** @import {Path} from "../faults.mjs" */
/** @import {Draft, Input, Json, RulesetForm, Side} from "../types.mjs" */
import { drawControl } from "../controls.mjs";
import { button, el, randomId } from "../dom.mjs";
import { registerControl } from "../faults.mjs";
import { drawField } from "../form.mjs";
import { nameFollower } from "../identity.mjs";
import { tr, trLater } from "../language.mjs";
import { expandPacks, formOf, ignoredTick, leaveParty, sidesOf } from "../setup-model.mjs";

/**
 * @typedef {object} Roster
 * @property {Draft} draft
 * @property {Side} side
 * @property {(change: () => unknown, focus: string) => void} edit Makes a change, redraws, and focuses a selector.
 */

// These are too wide for a column, or too seldom used, and are folded away under their row.
const isFolded = (/** @type {Input} */ { kind, rare }) => rare || kind === "list" || kind === "bonuses";

const MAX_OFFERED = 12;

/** @type {WeakSet<Json>} Members whose fold is open. */
const unfolded = new WeakSet();

/**
 * Draws a side's table, which edits `draft.setup` in place.
 * @param {Roster} roster
 * @returns {HTMLElement}
 */
export function drawRoster(roster) {
  const { draft, side } = roster;
  /** @type {Json[]} */
  const members = draft.setup[side];
  const inputs = formOf(draft)[side];
  const title = sideTitle(formOf(draft), side);
  const note = el("small", {}, isParty(roster) ? tr("(the players)") : tr("(for a pack, type Ghoul x6)"));
  const [, ...columns] = inputs.filter((input) => !isFolded(input));
  const add = () => members.push({ id: randomId() });
  const adding = side === "runners" ? tr("Add a runner") : tr("Add a pursuer");
  const head = el(
    "tr",
    {},
    el("th", {}, title, " ", note),
    ...columns.map(({ label, hint, secret }) => el("th", { title: hint, "data-secret": secret }, label)),
    el("td", { class: "pursuit-edits" }, drawTool(roster, adding, "+", add)),
  );
  const rows = members.map((member) => drawMember(roster, member));
  const table = el("table", { "data-side": side }, el("thead", {}, head), ...rows);
  registerControl(table, title, () => [side]);
  return el("div", { class: "pursuit-scroll" }, table, drawAbsent(roster));
}

/**
 * @param {Pick<RulesetForm, "stances" | "party">} form
 * @param {Side} side
 * @returns {string} What these rules call that side.
 */
export function sideTitle({ stances, party }, side) {
  if (stances?.runners) return side === "runners" ? tr("The party") : tr("The other side");
  if (party === "runners") return side === "runners" ? tr("Runners") : tr("Pursuers");
  return side === "runners" ? tr("Quarry") : tr("Hunters");
}

const isParty = (/** @type {Roster} */ { draft, side }) => sidesOf(formOf(draft)).party === side;

/**
 * @param {Roster} roster
 * @param {Json} [except] A member who counts as absent.
 * @returns {any[]} The table's characters who could be added to this side.
 */
function absent(roster, except) {
  const { setup, characters = [] } = roster.draft;
  const present = new Set([...setup.runners, ...setup.pursuers].flatMap((one) => (one === except ? [] : one.id)));
  return isParty(roster) ? characters.filter(({ id }) => !present.has(id)) : [];
}

/**
 * @param {Roster} roster
 * @returns {HTMLElement | false}
 */
function drawAbsent(roster) {
  const { draft, side, edit } = roster;
  const offers = absent(roster).slice(0, MAX_OFFERED).map((character) => {
    const add = () => edit(() => draft.setup[side].push(structuredClone(character)), lastName(side));
    return button({ "aria-label": tr("Add {name}", { name: character.name }) }, add, `+ ${character.name}`);
  });
  return offers.length > 0 && el("div", { class: "pursuit-offers" }, ...offers);
}

const lastName = (/** @type {Side} */ side) =>
  `[data-side=${side}] :is(tbody:last-of-type input, thead:only-child button)`;

/**
 * @param {Roster} roster
 * @param {string} label
 * @param {string} glyph
 * @param {() => unknown} change
 * @returns {HTMLElement}
 */
function drawTool({ side, edit }, label, glyph, change) {
  const attributes = { title: label, "aria-label": label, "data-repeats": glyph === "+" };
  return button(attributes, () => edit(change, lastName(side)), glyph);
}

/**
 * @param {Roster} roster
 * @param {Json} member
 * @returns {HTMLElement}
 */
function drawMember(roster, member) {
  const { draft, side } = roster;
  const members = draft.setup[side];
  const inputs = formOf(draft)[side];
  const other = side === "runners" ? "pursuers" : "runners";
  /** @type {Path} */
  const path = () => {
    const earlier = members.slice(0, members.indexOf(member));
    return [side, (isParty(roster) ? earlier : expandPacks(earlier)).length];
  };
  const leave = () => members.splice(members.indexOf(member), 1);
  const cross = () => {
    if (isParty(roster)) leaveParty(draft, member);
    draft.setup[other].push(...leave());
  };
  const [name, ...numbers] = inputs.filter((input) => !isFolded(input));
  const [nameCell, colspan] = [drawCell(roster, member, name, path), numbers.length + 2];
  const [line, remarks] = [el("tr", {}, nameCell), el("td", { colspan, class: "pursuit-remarks" })];
  const body = el("tbody", {}, line);
  // The name's box stays, since it may be being typed in.
  const drawNumbers = () => {
    const fold = drawMore(inputs.filter(isFolded), member, path, colspan);
    const move = drawTool(roster, other === "runners" ? tr("Make a runner") : tr("Make a pursuer"), "⇅", cross);
    const remove = drawTool(roster, tr("Leave out"), "×", leave);
    const tools = el("td", { class: "pursuit-edits" }, fold?.toggle, move, remove);
    for (const kept of [nameCell, line]) while (kept.nextSibling) kept.nextSibling.remove();
    line.append(...numbers.map((input) => drawCell(roster, member, input, path)), tools);
    body.append(fold?.row ?? "", el("tr", {}, remarks));
  };
  // Under any rules and on either side, since an ambusher stays in the form when those are changed.
  const boxes = draft.rulesets.flatMap((form) => [...form.runners, ...form.pursuers]);
  const hideouts = boxes.filter(({ secret, among }) => secret && among);
  const drawRemarks = () => {
    const sources = drawSources(inputs, draft.sources?.[member.id] ?? {});
    sources?.toggleAttribute("open", remarks.querySelector("details")?.open ?? false);
    const ignored = ignoredTick(draft, side, member);
    const warning = ignored && el("small", {}, tr("These rules ignore {label}.", { label: ignored.label }));
    remarks.replaceChildren(warning ?? "", sources ?? "");
    body.toggleAttribute("data-secret", hideouts.some(({ path: [field] }) => member[field]));
  };
  const followName = nameFollower(member, () => absent(roster, member), draft.samples);
  nameCell.addEventListener("input", () => {
    if (followName()) drawNumbers();
    for (const cell of [...line.cells].slice(1, -1)) nameControl(cell, member);
  });
  body.addEventListener("input", ({ target }) => {
    const edited = /** @type {Element} */ (target).closest("[data-field]")?.getAttribute("data-field") ?? "";
    const source = draft.sources?.[member.id]?.[edited];
    if (source) Object.assign(source, { text: tr("As you typed it."), typed: true, assumed: false });
    drawRemarks();
  });
  drawNumbers();
  drawRemarks();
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
  const { conditions, characters } = roster.draft;
  /** @type {Json} What the service remembers, and uses if the box is empty. */
  const remembered = {
    stamina: conditions?.[member.id]?.stamina,
    max_hp: characters?.find(({ id }) => id === member.id)?.max_hp,
  };
  const control = drawControl({ ...input, blank: String(remembered[field] ?? input.blank ?? "") }, member, path);
  if (source) control.title = source.text;
  control.toggleAttribute("data-assumed", Boolean(source?.assumed));
  control.addEventListener("input", () => control.removeAttribute("data-assumed"));
  const attributes = { "data-field": field, "data-label": input.label, "data-kind": input.kind };
  const cell = el("td", { ...attributes, "data-secret": input.secret }, control);
  nameControl(cell, member);
  return cell;
}

/**
 * Tells screen readers which box a cell holds, and whose it is.
 * @param {HTMLElement} cell
 * @param {Json} member
 */
function nameControl(cell, member) {
  cell.children[0].ariaLabel = tr("{label}: {name}", { label: cell.dataset.label ?? "", name: member.name ?? "" });
}

/**
 * Draws the row that holds a member's folded boxes, and the button that sums them up and opens it.
 * @param {Input[]} inputs
 * @param {Json} member
 * @param {Path} path
 * @param {number} colspan
 * @returns {{toggle: HTMLElement, row: HTMLElement} | undefined}
 */
function drawMore(inputs, member, path, colspan) {
  if (!inputs.length) return;
  const boxes = inputs.map((input) => drawField(input, member, path));
  boxes.forEach((box, index) => (box.dataset.field = inputs[index].path[0]));
  const fields = el("div", { class: "pursuit-more" }, ...boxes);
  const row = el("tr", { id: randomId() }, el("td", { colspan }, fields));
  const show = (/** @type {boolean} */ open) => {
    unfolded[open ? "add" : "delete"](member);
    row.hidden = !open;
    toggle.ariaExpanded = String(open);
  };
  const toggle = button({ "aria-controls": row.id, "data-repeats": true }, () => show(!unfolded.has(member)));
  const size = (/** @type {unknown} */ value) => (typeof value === "string" ? "?" : Object.keys(value ?? {}).length);
  const tally = (/** @type {Input} */ { label, kind, rare, path: [field] }) => {
    if (!rare) return tr("{label}: {value}", { label, value: size(member[field]) });
    return kind !== "choice" && String(member[field] ?? "") ? label : [];
  };
  const count = () => {
    const lines = inputs.flatMap(tally);
    if (!lines.length) lines.push(tr("More"));
    toggle.replaceChildren(...lines.map((line) => el("span", {}, `${line} `)));
  };
  row.addEventListener("input", count);
  show(unfolded.has(member));
  count();
  return { toggle, row };
}

/**
 * @param {Input[]} inputs
 * @param {Record<string, import("../replies.mjs").Source>} origins
 * @returns {HTMLElement | undefined}
 */
function drawSources(inputs, origins) {
  const known = inputs.flatMap(({ path, label }) => (origins[path[0]] ? { label, ...origins[path[0]] } : []));
  if (!known.length) return;
  const words = { assumed: trLater("Assumed: {fields}"), typed: trLater("Typed: {fields}") };
  const headings = /** @type {const} */ (["assumed", "typed"]).flatMap((kind) => {
    const fields = known.flatMap((one) => (one[kind] ? one.label : [])).join(", ");
    return fields ? tr(words[kind], { fields }) : [];
  });
  const heading = el("summary", {}, headings.join(" · ") || tr("All from the sheet"));
  const lines = known.map(({ label, text }) => el("li", {}, el("strong", {}, label), " ", text));
  return el("details", { class: "pursuit-sources" }, heading, el("ul", {}, ...lines));
}
