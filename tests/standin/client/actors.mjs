// Actors, their items, and the world's own items, folders and roll tables.
import { request } from "./connection.mjs";
import { collection, create, Document, expose, KIND, update } from "./document.mjs";
import { SOURCE, store } from "./state.mjs";
import { only, strict, violation } from "./strict.mjs";

/**
 * A game system's data. As in Foundry, its JSON has only what is stored, and it leads back to its document.
 * @param {object} stored
 * @param {object} [derived] What the system works out at run time, by path. New top-level values are getters.
 * @param {object} [parent]
 * @returns {object}
 */
function dataModel(stored, derived = {}, parent = undefined) {
  const type = Object.defineProperties({}, {
    toJSON: { value: () => structuredClone(stored) },
    parent: { get: () => parent },
  });
  const model = Object.assign(Object.create(type), structuredClone(stored));
  for (const [path, value] of Object.entries(derived)) {
    if (path.includes(".") || path in model) utils.setProperty(model, path, value);
    else Object.defineProperty(type, path, { get: () => value });
  }
  return model;
}

export class Item extends Document {
  static [KIND] = "Item";
  static create = (data, options) => create("Item", data, options);

  get _source() {
    return this[SOURCE];
  }
  get system() {
    return dataModel(this[SOURCE].system);
  }
  toObject() {
    // The stand-in's server notes who made a document, and Foundry's items have no such field.
    const data = structuredClone(this[SOURCE]);
    delete data.author;
    return data;
  }

  async delete() {
    await request("delete", { kind: "Item", target: this.id });
    return this;
  }
}
expose(Item, ["name", "type", "flags"]);

export class Actor extends Document {
  static [KIND] = "Actor";

  /** @returns {string} An unlinked token's own copy of an actor shares the original's id, but not its UUID. */
  get id() {
    return this[SOURCE].copyOf ?? super.id;
  }

  get uuid() {
    const token = [...store.Token.values()].find((each) => each[SOURCE].ownActor === this[SOURCE]._id);
    return token ? `${token.uuid}.Actor.${this.id}` : super.uuid;
  }

  get isToken() {
    return Boolean(this[SOURCE].copyOf);
  }

  /** @returns {object[]} The tokens, linked or not, that were made from this actor; or its own, if it is a token's. */
  getDependentTokens() {
    const field = this.isToken ? "ownActor" : "actorId";
    return [...store.Token.values()].filter((token) => token[SOURCE][field] === this[SOURCE]._id);
  }

  get hasPlayerOwner() {
    return [...store.User.values()].some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get _source() {
    return this[SOURCE];
  }

  get system() {
    return dataModel(this[SOURCE].system, this[SOURCE].derived, this);
  }

  get items() {
    return collection("Actor.items", () => this[SOURCE].items.map((source) => new Item(source)));
  }

  update(data, options) {
    only("Actor.update options", options, []);
    return update(this, data);
  }

  createEmbeddedDocuments(kind, data, options) {
    only("createEmbeddedDocuments options", options, ["keepId"]);
    return this.#embed("create", kind, options?.keepId ? data : data.map((each) => ({ ...each, _id: null })));
  }

  updateEmbeddedDocuments(kind, data) {
    return this.#embed("update", kind, data);
  }
  deleteEmbeddedDocuments(kind, ids) {
    return this.#embed(
      "delete",
      kind,
      ids.map((_id) => ({ _id })),
    );
  }

  #embed(verb, kind, data) {
    if (kind !== "Item") throw violation(`unknown embedded document ${kind}`);
    return request("embed", { kind: "Actor", target: this[SOURCE]._id, verb, data });
  }
}
expose(Actor, ["name", "img", "type"]);

export class Folder extends Document {
  static [KIND] = "Folder";
  static create = (data, options) => create("Folder", data, options);
}

export class RollTable extends Document {
  static [KIND] = "RollTable";
  toObject() {
    return structuredClone(this[SOURCE]);
  }
}
expose(RollTable, ["name"]);

export const utils = {
  getProperty: (object, path) =>
    path.split(".").reduce((value, key) => (value instanceof Object && key in value ? value[key] : undefined), object),
  setProperty(object, path, value) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((holder, key) => (holder[key] ??= {}), object)[keys.at(-1)] = value;
  },
  async fromUuid(uuid) {
    const [kind, id] = uuid.split(".");
    return store[kind]?.get(id) ?? null;
  },
  isNewerVersion: (one, other) => one.localeCompare(other, "en", { numeric: true }) > 0,
};

export const systemOf = (id) => strict("game.system", { id });
