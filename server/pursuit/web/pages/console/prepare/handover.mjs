// Where a saved chase goes next: to a start form, or into a file.
/** @import {Kind} from "./drafts.mjs" */
import { download } from "../../../foundry/shared/desk.mjs";
import { tr } from "../../../foundry/shared/language.mjs";
import { Refusal } from "../../../foundry/shared/link.mjs";
import { notify } from "../../page.mjs";
import { offerChase } from "../chase.mjs";
import { desk, link } from "../desk.mjs";

/**
 * Goes to the start form, with a preset chosen.
 * @param {string} name
 * @param {string} [party] A saved party. Without one, the form keeps whoever it has.
 */
export async function playChase(name, party) {
  if (desk.latest?.view.cards.at(-1)?.live) {
    throw new Refusal(
      tr("Another chase is still running. End it first, and then choose {name} in the gallery.", { name }),
    );
  }
  await desk.openTab("chase");
  await offerChase(name, party);
}

/**
 * Has Foundry's start dialog choose a preset, and goes back there if the browser lets this tab close itself.
 * @param {string} id The printed chase that Foundry is waiting for.
 * @param {string} name
 */
export async function playInFoundry(id, name) {
  await link.call("printed-chosen", { id, name });
  notify(tr("Go back to Foundry. Its start dialog has {name} chosen.", { name }));
  close();
}

/**
 * @param {Kind} kind A chase or a hazard table. A deck travels inside a chase that uses it.
 * @param {string} name
 */
export async function downloadEntry(kind, name) {
  const asked = kind === "presets" ? link.call("preset-export", { name }) : link.call("hazards-export", { name });
  download((await asked).file);
}
