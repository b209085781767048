// The party as faces, each with their chances and what ails them.
/** @import {Press} from "../buttons.mjs" */
/** @import {Draft, Json} from "../types.mjs" */
import { button, el } from "../dom.mjs";
import { tr, trAs } from "../language.mjs";
import { identify } from "../patch.mjs";
import { drawPortrait } from "../portrait.mjs";
import { equal, formOf, sidesOf } from "../setup-model.mjs";

/** @typedef {{press: Press, address: string}} Helpers */

const LETTERS = new Intl.Segmenter();

/**
 * @param {Draft} draft
 * @param {Record<string, string>} chances By id.
 * @param {Helpers} helpers
 * @returns {HTMLElement[]} An item for each of the party.
 */
export function drawLineup(draft, chances, helpers) {
  /** @type {Json[]} */
  const party = draft.setup[sidesOf(formOf(draft)).party];
  return party.map((member, colour) => {
    const name = member.name ?? "";
    const initials = [...LETTERS.segment(name)].slice(0, 2).map(({ segment }) => segment).join("");
    const face = drawPortrait({ initials, colour }, member.image, helpers.address);
    const chance = el("span", { class: "pursuit-prospect" }, chances[member.id]);
    const ailments = drawAilments(draft, member, helpers).flatMap((each) => [" ", each]);
    const parts = [face, el("strong", {}, name), " ", chance, ailments.length > 0 && el("p", {}, ...ailments)];
    // One who lies in wait may have been moved to this side.
    return identify(el("li", { "data-secret": Boolean(member.waits_at) }, ...parts), ["member", member.id]);
  });
}

/**
 * Draws what earlier chases have left on a member, with the buttons that give it back, and what had to be assumed.
 * @param {Draft} draft
 * @param {Json} member
 * @param {Helpers} helpers
 * @returns {HTMLElement[]}
 */
function drawAilments(draft, member, { press }) {
  const form = formOf(draft);
  const boxes = form[sidesOf(form).party];
  const hasBox = (/** @type {string} */ field) => boxes.some(({ path }) => path[0] === field);
  const { winded, lasting = {}, lacks = [] } = draft.conditions?.[member.id] ?? {};
  const record = draft.characters?.find(({ id }) => id === member.id);
  // What has been typed over is no longer so.
  const standing = lacks.filter(({ field }) => hasBox(field) && equal(member[field], record?.[field]));
  const hurt = hasBox("hp") && member.hp < member.max_hp && !standing.some(({ field }) => field === "hp");
  const assumed = boxes.filter(({ path }) => draft.sources?.[member.id]?.[path[0]]?.assumed).map(({ label }) => label);
  const notes = [
    hasBox("incapacitated") && member.incapacitated && trAs("out of action", "Down"),
    hasBox("stamina") && member.stamina === undefined && winded,
    ...Object.entries(lasting).map(([field, text]) => hasBox(field) && text),
    hurt && tr("{hp}/{max} hp", { hp: member.hp, max: member.max_hp }),
  ];
  const guess = tr("Assumed: {fields}", { fields: assumed.join(", ") });
  return [
    ...notes.flatMap((note) => (note ? el("span", {}, note) : [])),
    ...standing.map(({ text, restore }) => {
      const label = tr("{label}: {name}", { label: restore.label, name: member.name });
      const named = { "aria-label": label, title: label };
      const giveBack = button(named, () => press(restore), trAs("give back what was lost", "Restore"));
      return el("span", {}, text, " ", identify(giveBack, label, restore));
    }),
    ...(assumed.length ? [el("small", {}, guess)] : []),
  ];
}
