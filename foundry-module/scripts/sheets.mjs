// Reads the values that the service asks for from live actors. It knows no game system.
/** @import {Wants} from "../shared/replies.mjs" */
/** @import {Json} from "../shared/types.mjs" */
import { liveValue } from "./live-value.mjs";
import { ID } from "./module.mjs";
import { service } from "./service.mjs";

/**
 * Asks the service what to send, and gathers the world's settings that it names.
 * @returns {Promise<{wants: Wants, world: Json}>}
 */
export async function askWants() {
  const system = game.system.id;
  /** @type {Wants} */
  const wants = await service.link.call("sheet-wants", { system });
  // The types know only the settings of core and of this module.
  const settings = /** @type {any} */ (game.settings);
  const known = wants.settings.filter((name) => settings.settings.has(`${system}.${name}`));
  const values = known.map((name) => [name, liveValue(settings.get(system, name))]);
  return { wants, world: { id: game.world.id, system, settings: Object.fromEntries(values) } };
}

/**
 * The actors who could have picked something up: the world's, and those of the tokens in view.
 * @returns {Actor.Implementation[]}
 */
export function possibleHolders() {
  const inView = canvas.scene?.tokens.map((token) => token.actor) ?? [];
  return [...new Set([...game.actors, ...inView])].filter((actor) => actor !== null);
}

/**
 * @param {object} document
 * @param {string} path A step of `*` gives what is under each key, by key.
 * @returns {unknown}
 */
function valueAt(document, path) {
  const [outer, ...inner] = path.split(".*.");
  const value = foundry.utils.getProperty(document, outer);
  if (!inner.length) return liveValue(value);
  const entries = Object.entries(value ?? {}).filter(([, each]) => each && typeof each === "object");
  return Object.fromEntries(entries.map(([key, each]) => [key, valueAt(each, inner.join(".*."))]));
}

/**
 * Returns a function that gives an actor's sheet. It searches the world for dropped items once, so do not keep it.
 * @param {Wants} wants
 * @returns {(actor: Actor.Implementation) => Json}
 */
export function sheetReader(wants) {
  /** @type {(document: object, paths: string[]) => Json} */
  const values = (document, paths) =>
    Object.fromEntries(paths.map((path) => [path, valueAt(document, path)]));
  /** @type {(item: Item.Implementation) => Json} */
  const itemOf = (item) => ({ id: item.id, name: item.name, type: item.type, values: values(item, wants.item) });
  const isCopy = (/** @type {Item.Implementation} */ item) => item.getFlag(ID, "actor") !== undefined;
  const copies = [
    ...game.items.filter(isCopy).map((copy) => ({ copy, holder: undefined })),
    ...possibleHolders().flatMap((holder) => holder.items.filter(isCopy).map((copy) => ({ copy, holder }))),
  ];
  return (actor) => ({
    uuid: actor.uuid,
    type: actor.type,
    values: values(actor, wants.actor),
    items: actor.items.map(itemOf),
    ledger: actor.getFlag(ID, "ledger") ?? null,
    left: copies
      .filter(({ copy }) => copy.getFlag(ID, "actor") === actor.uuid)
      .map(({ copy, holder }) => ({
        ...itemOf(copy),
        tag: String(copy.getFlag(ID, "tag")),
        holder: holder?.uuid,
        holder_name: holder?.name,
      })),
  });
}
