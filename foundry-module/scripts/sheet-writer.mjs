// Carries out the service's writes on an actor and its items. It knows no game system.
/** @import {Keep, Pile, Restore, Writes} from "../shared/replies.mjs" */
/** @import {Json} from "../shared/types.mjs" */
import { ID } from "./module.mjs";
import { possibleHolders } from "./sheets.mjs";
import { tr, trLater } from "../shared/language.mjs";

const FOLDERS = {
  dropped: { id: "pursuitLeftItems", name: trLater("Left behind") },
  used: { id: "pursuitUsedItems", name: trLater("Used up") },
};
const NO_LIGHT = { dim: 0, bright: 0 };

/**
 * Makes one write, and throws if Foundry refuses any step of it.
 * The order matters: if the tab closes between any two steps, the service can tell from the sheet, and finish.
 * @param {Actor.Implementation} actor
 * @param {Writes} steps
 */
export async function write(actor, steps) {
  for (const step of steps.keep) await keep(actor, dataOf(actor.items.get(step.item)), step);
  for (const step of steps.pile) await keep(actor, { name: step.name, type: step.type, flags: {} }, step);
  for (const step of steps.restore) await restore(actor, step);
  if (steps.items.length) await actor.updateEmbeddedDocuments("Item", steps.items);
  if (steps.ledger !== actor.getFlag(ID, "ledger")) {
    await actor.update({ ...steps.actor, flags: { [ID]: { ledger: steps.ledger } } });
    check(steps.ledger === actor.getFlag(ID, "ledger"));
  }
  if (steps.darken) await darken(actor);
  await deleteItems(actor, steps.delete);
  for (const { holder, id } of steps.reclaim) await deleteItems(holderOf(holder), [id]);
  for (const id of steps.discard) await game.items.get(id)?.delete();
}

/**
 * Puts a tagged copy of something that the actor loses among the world's items.
 * @param {Actor.Implementation} actor
 * @param {any} data
 * @param {(Keep | Pile) & {used?: boolean}} step
 */
async function keep(actor, data, { id, tag, changes, used }) {
  const folder = used ? FOLDERS.used : FOLDERS.dropped;
  if (!game.folders.has(folder.id)) {
    await Folder.create({ _id: folder.id, name: tr(folder.name), type: "Item" }, { keepId: true });
  }
  const flags = { ...data.flags, [ID]: { ...data.flags[ID], actor: actor.uuid, tag } };
  await Item.create(changed({ ...data, _id: id, folder: folder.id, flags }, changes), { keepId: true });
  check(game.items.has(id));
}

/**
 * @param {Actor.Implementation} actor
 * @param {Restore} step
 */
async function restore(actor, { id, holder, item, changes }) {
  const data = dataOf(holder ? holderOf(holder).items.get(id) : game.items.get(id));
  const { taken } = data.flags[ID];
  delete data.flags[ID];
  if (taken) data.flags[ID] = { taken };
  const restored = changed({ ...data, _id: item, folder: null }, changes);
  await actor.createEmbeddedDocuments("Item", [restored], { keepId: true });
  check(actor.items.has(item));
}

/**
 * @param {Actor.Implementation} actor
 * @param {string[]} ids
 */
async function deleteItems(actor, ids) {
  if (ids.length) await actor.deleteEmbeddedDocuments("Item", ids);
  check(!ids.some((id) => actor.items.has(id)));
}

/** @param {Actor.Implementation} actor */
async function darken(actor) {
  const tokens = actor.getDependentTokens().filter((token) => token.actor === actor);
  for (const token of tokens) await token.update({ light: NO_LIGHT });
  if (!actor.isToken) await actor.update({ prototypeToken: { light: NO_LIGHT } });
}

/**
 * @param {string} uuid
 * @returns {Actor.Implementation}
 */
function holderOf(uuid) {
  const holder = possibleHolders().find((actor) => actor.uuid === uuid);
  if (!holder) throw new Error(tr("An item was moved while it was being written."));
  return holder;
}

/**
 * @param {Item.Implementation | undefined} item
 * @returns {any}
 */
function dataOf(item) {
  if (!item) throw new Error(tr("An item was moved while it was being written."));
  return item.toObject();
}

/**
 * @param {any} data
 * @param {Json} changes By path.
 * @returns {any}
 */
function changed(data, changes) {
  for (const [path, value] of Object.entries(changes)) foundry.utils.setProperty(data, path, value);
  return data;
}

/**
 * A game system or another module can cancel a write without an error, and the next step must not then go ahead.
 * @param {boolean} written
 */
function check(written) {
  if (!written) throw new Error(tr("The game system or another module cancelled the change."));
}
