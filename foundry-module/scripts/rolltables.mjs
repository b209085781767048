// The world's RollTables, as hazard tables. The service reads them; this only offers and sends them.
/** @import {Draft, Json} from "./shared/types.mjs" */
import { say } from "./module.mjs";
import { service } from "./service.mjs";
import { fileOf } from "./shared/controls.mjs";

const nameOf = (/** @type {RollTable.Implementation} */ { name }) => say("RollTable", { name: name.slice(0, 180) });

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export function offerRollTables(draft) {
  const names = new Set(game.tables.map(nameOf));
  for (const input of draft.rulesets.flatMap(({ options }) => options)) {
    if (input.path[0] !== "hazards") continue;
    const others = input.choices?.filter(({ value }) => !names.has(String(value))) ?? [];
    input.choices = [...others, ...[...names].map((name) => ({ value: name, label: name }))];
  }
  return draft;
}

/**
 * Sent afresh each time, so that an edit in Foundry reaches the next chase.
 * @param {Json} setup
 */
export async function sendRollTable({ options }) {
  const table = game.tables.find((each) => nameOf(each) === options?.hazards);
  if (!table) return;
  const file = await fileOf(new File([JSON.stringify(table.toObject())], "table.json"));
  await service.link.call("hazards-add", { file, name: options.hazards, replace: true });
}
