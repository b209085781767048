// Reads the values that the service asks for from live actors, and writes back what it says. It knows no game system.
/** @import {Json} from "./shared/types.mjs" */
import { ID, say } from "./module.mjs";
import { service } from "./service.mjs";

/** @typedef {{actor: string[], item: string[], settings: string[], cast: {id: string, ref: string}[]}} Wants */

const FOLDER = "pursuitLeftItems";

/** @returns {Promise<{wants: Wants, world: Json}>} */
export async function askWants() {
  const system = game.system.id;
  /** @type {Wants} */
  const wants = await service.link.call("sheet-wants", { system });
  // The types know only the settings of core and of this module.
  const settings = /** @type {any} */ (game.settings);
  const known = wants.settings.filter((name) => settings.settings.has(`${system}.${name}`));
  const values = known.map((name) => [name, plain(settings.get(system, name))]);
  return { wants, world: { id: game.world.id, system, settings: Object.fromEntries(values) } };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Wants} wants
 * @returns {Json}
 */
export function sheetOf(actor, wants) {
  /** @type {(document: object, paths: string[]) => Json} */
  const values = (document, paths) =>
    Object.fromEntries(paths.map((path) => [path, plain(foundry.utils.getProperty(document, path))]));
  const copies = game.items.filter((copy) => copy.getFlag(ID, "actor") === actor.uuid);
  return {
    type: actor.type,
    values: values(actor, wants.actor),
    items: actor.items.map((item) => ({
      id: item.id,
      name: item.name,
      type: item.type,
      values: values(item, wants.item),
    })),
    ledger: actor.getFlag(ID, "ledger") ?? null,
    left: copies.map((copy) => ({ id: copy.id, tag: copy.getFlag(ID, "tag") })),
  };
}

/**
 * The order matters: if the tab closes between any two steps, the service can tell from the sheet, and finish.
 * @param {Actor.Implementation} actor
 * @param {Json} steps
 */
export async function write(actor, { keep, restore, items, actor: changes, ledger, delete: gone, discard }) {
  for (const { item, id, tag } of keep) {
    if (!game.folders.has(FOLDER)) {
      await Folder.create({ _id: FOLDER, name: say("Sheets.Folder"), type: "Item" }, { keepId: true });
    }
    const data = /** @type {any} */ (actor.items.get(item)?.toObject());
    const flags = { ...data.flags, [ID]: { actor: actor.uuid, tag } };
    await Item.create({ ...data, _id: id, folder: FOLDER, flags }, { keepId: true });
  }
  for (const { id, item } of restore) {
    const data = /** @type {any} */ (game.items.get(id)?.toObject());
    delete data.flags[ID];
    await actor.createEmbeddedDocuments("Item", [{ ...data, _id: item, folder: null }], { keepId: true });
  }
  if (items.length) await actor.updateEmbeddedDocuments("Item", items);
  await actor.update({ ...changes, flags: { [ID]: { ledger } } });
  if (gone.length) await actor.deleteEmbeddedDocuments("Item", gone);
  for (const id of discard) await game.items.get(id)?.delete();
}

/**
 * @param {unknown} value
 * @returns {unknown} Nothing, for a value that JSON cannot hold.
 */
function plain(value) {
  try {
    return JSON.parse(JSON.stringify(value, (_, part) => (part instanceof Set ? [...part] : part)));
  } catch {
    return undefined;
  }
}
