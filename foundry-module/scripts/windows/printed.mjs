// Pasting a printed chase, or picking it from the journal. The service reads it, and the console's editor shows it.
/** @import {Host} from "../../shared/chase-files.mjs" */
import { explain } from "../module.mjs";
import { addFile, drawPaste } from "../../shared/chase-files.mjs";
import { el } from "../../shared/dom.mjs";
import { drawField, drawForm } from "../../shared/form.mjs";
import { tr } from "../../shared/language.mjs";

/**
 * @param {Host} host
 * @returns {HTMLElement} A box to paste into and, if the world has any, a choice of its journal's pages.
 */
export function drawPrinted(host) {
  /** @type {any[]} */
  const entries = game.journal.map((entry) => entry.toObject());
  const written = entries
    .map(({ name, pages }) => ({ name, pages: pages.filter(hasText).toSorted(inOrder) }))
    .filter(({ pages }) => pages.length)
    .toSorted((one, other) => one.name.localeCompare(other.name));
  return el("div", { class: "pursuit-stack" }, drawPaste(host), written.length > 0 && drawJournal(written, host));
}

const hasText = (/** @type {any} */ page) => page.type === "text" && page.text.content;
const inOrder = (/** @type {any} */ one, /** @type {any} */ other) => one.sort - other.sort;

/**
 * @param {{name: string, pages: any[]}[]} entries
 * @param {Host} host
 * @returns {HTMLElement}
 */
function drawJournal(entries, host) {
  const chosen = { entry: entries[0], pages: entries[0].pages };
  /** @type {(name: "entry" | "pages", label: string, choices: {value: unknown, label: string}[]) => HTMLElement} */
  const drawChoice = (name, label, choices) => drawField({ path: [name], kind: "choice", label, choices }, chosen);
  const drawPages = () => {
    const { pages } = chosen.entry;
    const all = pages.length > 1 ? [{ value: pages, label: tr("All of its pages") }] : [];
    const choices = [...pages.map((page) => ({ value: [page], label: page.name })), ...all];
    chosen.pages = choices[0].value;
    return drawChoice("pages", tr("Page"), choices);
  };
  const entry = drawChoice("entry", tr("Or from the journal"), entries.map((value) => ({ value, label: value.name })));
  const pages = el("div", {}, drawPages());
  entry.addEventListener("input", () => pages.replaceChildren(drawPages()));
  const read = () => {
    const name = chosen.pages.length > 1 ? chosen.entry.name : chosen.pages[0].name;
    return addFile(new File([JSON.stringify({ name, pages: chosen.pages })], ""), host);
  };
  return drawForm(tr("Read the page"), read, explain, entry, pages);
}
