// What all documents and their collections share.
import { request } from "./connection.mjs";
import { currentUser, SOURCE, state, store } from "./state.mjs";
import { only, strict, strictClass, violation } from "./strict.mjs";

const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** The static key naming the kind under which a class's documents are stored. */
export const KIND = Symbol("kind");

/** @param {string} scope */
function checkScope(scope) {
  if (!["core", "world", state.moduleId].includes(scope)) throw violation(`unknown flag scope ${scope}`);
}

export class Document {
  /** @param {object} source */
  constructor(source) {
    Object.defineProperty(this, SOURCE, { value: source, writable: true });
  }

  get id() {
    return this[SOURCE]._id;
  }
  get documentName() {
    return this.constructor[KIND];
  }
  get uuid() {
    return `${this.constructor[KIND]}.${this.id}`;
  }
  get isOwner() {
    return this.testUserPermission(currentUser(), "OWNER");
  }

  /**
   * @param {Document} user
   * @param {string | number} permission
   * @param {object} [options]
   * @returns {boolean}
   */
  testUserPermission(user, permission, options) {
    only("testUserPermission options", options, []);
    const needed = LEVELS[permission] ?? permission;
    if (!Object.values(LEVELS).includes(needed)) throw violation(`unknown permission ${permission}`);
    if (user?.constructor[KIND] !== "User") throw violation(`testUserPermission needs a User, not ${user}`);
    const { author, ownership = {} } = this[SOURCE];
    return user.isGM || author === user.id || (ownership[user.id] ?? ownership.default ?? 0) >= needed;
  }

  /**
   * @param {string} scope
   * @param {string} key
   * @returns {unknown}
   */
  getFlag(scope, key) {
    checkScope(scope);
    return key.split(".").reduce((value, part) => value?.[part], this[SOURCE].flags[scope]);
  }

  /**
   * @param {string} scope
   * @param {string} key
   * @param {unknown} value
   * @returns {Promise<Document | undefined>}
   */
  async setFlag(scope, key, value) {
    checkScope(scope);
    return update(this, { flags: { [scope]: { [key]: value } } });
  }
}
strictClass(Document);

/**
 * @param {typeof Document} type
 * @param {string[]} fields Stored fields to offer as read-only properties.
 */
export function expose(type, fields) {
  for (const field of fields) {
    Object.defineProperty(type.prototype, field, {
      get() {
        return this[SOURCE][field];
      },
    });
  }
}

/**
 * @param {string} kind
 * @param {object} data
 * @param {{keepId?: boolean}} [options]
 * @returns {Promise<Document>}
 */
export async function create(kind, data, options) {
  only(`${kind}.create options`, options, ["keepId"]);
  return store[kind].get(await request("create", { kind, data, keep_id: Boolean(options?.keepId) }));
}

/**
 * @param {Document} document
 * @param {object} data
 * @returns {Promise<Document | undefined>} Nothing if nothing changed.
 */
export async function update(document, data) {
  const changed = await request("update", { kind: document.constructor[KIND], target: document[SOURCE]._id, data });
  return changed ? document : undefined;
}

/**
 * @param {string} name
 * @param {() => Document[]} list
 * @param {object} [extras]
 * @returns {object}
 */
export function collection(name, list, extras = {}) {
  const common = {
    get contents() {
      return list();
    },
    get: (id) => list().find((document) => document.id === id),
    has: (id) => list().some((document) => document.id === id),
    find: (test) => list().find(test),
    filter: (test) => list().filter(test),
    some: (test) => list().some(test),
    map: (transform) => list().map(transform),
    [Symbol.iterator]: () => list().values(),
  };
  return strict(name, Object.defineProperties(common, Object.getOwnPropertyDescriptors(extras)));
}
