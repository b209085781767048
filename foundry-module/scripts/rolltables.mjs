// The world's RollTables, as hazard tables. The service reads them; this only offers and sends them.
/** @import {Button, Draft, Json, Panel} from "../shared/types.mjs" */
import { service } from "./service.mjs";
import { fileOf } from "../shared/controls.mjs";
import { tr } from "../shared/language.mjs";

const UNLABELLED_LINK = /@(?:UUID|Embed)\[([^\][\s#]+)[^\][]*\](?!\{)/g;
const MAX_LINKS = 500;
const MAX_NAME = 180;

/** @type {(table: RollTable.Implementation) => string} Presets store this, so it is the same in every language. */
const nameOf = ({ name }) => `${name.slice(0, MAX_NAME)} (RollTable)`;

/** @type {(table: RollTable.Implementation) => string} */
const labelOf = ({ name }) => tr("{name} (RollTable)", { name: name.slice(0, MAX_NAME) });

/**
 * Adds the world's RollTables to the start dialog's choices of hazards.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function offerRollTables(draft) {
  const names = new Map(game.tables.contents.map((table) => [nameOf(table), labelOf(table)]));
  for (const input of draft.rulesets.flatMap(({ options }) => options)) {
    if (input.path[0] !== "hazards") continue;
    const others = input.choices?.filter(({ value }) => !names.has(String(value))) ?? [];
    input.choices = [...others, ...[...names].map(([value, label]) => ({ value, label }))];
  }
  return draft;
}

/**
 * Sends the RollTable that a setup names, if any. It is sent afresh each time, so that an edit in Foundry reaches the
 * next chase. Nobody has looked it over, so it is only narrated.
 * @param {Json} setup
 */
export async function sendRollTable({ options }) {
  const table = game.tables.find((each) => nameOf(each) === options?.hazards);
  if (!table) return;
  await service.link.call("hazards-add", { file: await exported(table), name: options.hazards, replace: true });
}

/**
 * Adds a way to preview one of the world's RollTables, to the panel that previews files.
 * @param {Panel} panel
 * @returns {Panel}
 */
export function withRollTables(panel) {
  const upload = panel.buttons.find((each) => each.operation === "hazards-read" && each.inputs?.[0].kind === "file");
  const choices = game.tables.map(({ id, name }) => ({ value: id, label: name }));
  if (!upload || !choices.length) return panel;
  /** @type {Button} */
  const pick = {
    ...upload,
    label: tr("Add one of this world's RollTables"),
    body: { rollTable: choices[0].value },
    inputs: [{ path: ["rollTable"], kind: "choice", label: tr("RollTable"), choices }],
  };
  return { ...panel, buttons: [...panel.buttons, pick] };
}

/**
 * Puts the chosen RollTable's file in place of its id, in the button that `withRollTables` added.
 * @param {Button} pressed
 * @returns {Promise<Button>}
 */
export async function attachRollTable(pressed) {
  if (!pressed.body?.rollTable) return pressed;
  const table = game.tables.get(pressed.body.rollTable);
  return { ...pressed, body: table ? { file: await exported(table) } : {} };
}

/**
 * A RollTable's export, with `linked`: the tables that it rolls on, and the names of whatever it links to unlabelled.
 * @param {RollTable.Implementation} table
 * @returns {ReturnType<typeof fileOf>}
 */
async function exported(table) {
  const data = table.toObject();
  /** @type {Json} */
  const linked = {};
  const wanted = new Set(linksIn(data));
  // A Set's loop also visits what is added to it meanwhile.
  for (const uuid of wanted) {
    /** @type {any} */
    const document = await foundry.utils.fromUuid(uuid).catch(() => null);
    if (!document) continue;
    linked[uuid] = document.documentName === "RollTable" ? document.toObject() : { name: document.name };
    for (const next of linksIn(linked[uuid])) if (wanted.size < MAX_LINKS) wanted.add(next);
  }
  return fileOf(new File([JSON.stringify({ ...data, linked })], "table.json"));
}

/**
 * @param {Json} table
 * @returns {string[]}
 */
function linksIn({ results = [] }) {
  return results.flatMap((/** @type {Json} */ { documentUuid, name, description = "" }) => [
    ...(documentUuid && (!name || documentUuid.includes("RollTable.")) ? [documentUuid] : []),
    ...Array.from(description.matchAll(UNLABELLED_LINK), (link) => link[1]),
  ]);
}
