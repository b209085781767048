// Where a saved chase goes next: to the start form, or into a file.
/** @import {Kind} from "./drafts.mjs" */
import { download } from "../../../foundry/shared/desk.mjs";
import { Refusal } from "../../../foundry/shared/link.mjs";
import { offerChase } from "../chase.mjs";
import { desk, link } from "../desk.mjs";

/**
 * Goes to the start form, with a preset chosen.
 * @param {string} name
 * @param {string} [party] A saved party. Without one, the form keeps whoever it has.
 */
export async function playChase(name, party) {
  if (desk.latest?.view.cards.at(-1)?.live) {
    throw new Refusal(`Another chase is still running. End it first, and then choose ${name} under Preset.`);
  }
  await desk.openTab("Chase");
  offerChase(name, party);
}

/**
 * @param {Kind} kind A chase or a hazard table. A deck travels inside a chase that uses it.
 * @param {string} name
 */
export async function downloadEntry(kind, name) {
  const asked = kind === "presets" ? link.call("preset-export", { name }) : link.call("hazards-export", { name });
  download((await asked).file);
}
