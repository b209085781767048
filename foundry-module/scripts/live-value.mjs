// Copies a game system's data as it is in play. `JSON.stringify` would call a data model's `toJSON`, which gives only
// what is stored, and none of what the system works out.

const MAX_DEPTH = 8;
const MAX_VALUES = 5000;
/** What every data model has, and that leads out of the data. */
const MACHINERY = new Set(["parent", "schema", "invalid", "validationFailures"]);

/**
 * Returns plain JSON data: properties and getters, and sets as lists. Documents, and what is nested in itself, too
 * deep or past the limit, are left out.
 * @param {unknown} root
 * @returns {unknown}
 */
export function liveValue(root) {
  let budget = MAX_VALUES;
  /** @type {(value: unknown, outer: unknown[]) => unknown} */
  const copy = (value, outer) => {
    if (--budget < 0) return undefined;
    if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value;
    if (typeof value !== "object" || value instanceof Map || "documentName" in value) return undefined;
    if (outer.length === MAX_DEPTH || outer.includes(value)) return undefined;
    const path = [...outer, value];
    if (Array.isArray(value) || value instanceof Set) return [...value].map((each) => copy(each, path));
    const entries = propertyNames(value).map((name) => [name, copy(read(value, name), path)]);
    return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
  };
  return copy(root, []);
}

/**
 * @param {object} object
 * @returns {string[]}
 */
function propertyNames(object) {
  const getters = [];
  for (let owner = object; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    const descriptors = Object.entries(Object.getOwnPropertyDescriptors(owner));
    getters.push(...descriptors.flatMap(([name, { get }]) => (get && !name.startsWith("_") ? name : [])));
  }
  const isModel = Object.getPrototypeOf(object) !== Object.prototype;
  return [...new Set([...Object.keys(object), ...getters])].filter((name) => !(isModel && MACHINERY.has(name)));
}

/**
 * @param {any} object
 * @param {string} name
 * @returns {unknown} Nothing, if a game system's getter throws.
 */
function read(object, name) {
  try {
    return object[name];
  } catch {
    return undefined;
  }
}
