// A printed chase that the service has read: choosing among several, and showing how it was understood.
/** @import {PrintedChase} from "../../../foundry/shared/replies.mjs" */
/** @import {Printed} from "./drafts.mjs" */
import { button, el } from "../../../foundry/shared/dom.mjs";
import { tr, trLater } from "../../../foundry/shared/language.mjs";
import { attempt } from "../../page.mjs";
import { closeDialog, drawSection, link, openDialog } from "../desk.mjs";

const ADVICE = trLater(
  "Choose the kind of chase, and name the other side. Click an obstacle to change it. Players see only its name, " +
    "its ways and what is read out.",
);

/**
 * Hands over a reading's chase, after asking which if there are several.
 * @param {string} id
 * @param {(chase: PrintedChase, index: number) => Promise<void>} take
 */
export async function pickPrinted(id, take) {
  /** @type {{chases: PrintedChase[]}} */
  const { chases } = await link.call("printed-open", { id });
  const pick = (/** @type {number} */ index) => {
    closeDialog();
    return take(chases[index], index);
  };
  const picks = chases.map(({ preset }, index) => button({}, () => attempt(() => pick(index)), preset.name));
  if (picks.length > 1) openDialog(tr("Which chase?"), el("div", { class: "prepare-picks" }, ...picks));
  else await pick(0);
}

/**
 * @param {Printed} printed
 * @returns {HTMLElement}
 */
export function drawReading({ notes, leftOut }) {
  const list = (/** @type {string[]} */ lines) => el("ul", {}, ...lines.map((line) => el("li", {}, line)));
  const heading = el("summary", {}, tr("Lines that were left out: {count}", { count: leftOut.length }));
  const section = drawSection(
    tr("What was understood"),
    el("p", {}, tr(ADVICE)),
    notes.length > 0 && el("div", { class: "prepare-doubts" }, list(notes)),
    leftOut.length > 0 && el("details", { open: leftOut.length <= 4 }, heading, list(leftOut)),
  );
  section.classList.add("prepare-reading");
  return section;
}
