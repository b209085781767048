// What makes the stand-in strict: anything it does not know is reported, then thrown.

// Promises and JSON.stringify look for these on any object.
const PROBES = new Set(["then", "toJSON"]);

/**
 * The test watches the console, so it fails even if the module catches the error.
 * @param {string} message
 * @returns {Error}
 */
export function violation(message) {
  const error = new Error(`Stand-in: ${message}`);
  console.error(error.stack);
  return error;
}

/**
 * The end of a prototype chain, which only unknown properties reach. Unlike a proxy around the object itself, it
 * leaves identity and private fields alone.
 * @param {(receiver: object) => string} nameOf
 * @param {boolean} extensible Whether new properties may be assigned.
 * @returns {object}
 */
function guard(nameOf, extensible) {
  const end = new Proxy({}, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBES.has(key)) return Reflect.get(target, key, receiver);
      // Playwright reads the name of a returned object's prototype.
      if (key === "name" && (receiver === end || Object.hasOwn(receiver, "constructor"))) return undefined;
      throw violation(`unknown property ${nameOf(receiver)}.${key}`);
    },
    set(target, key, value, receiver) {
      if (extensible) return Reflect.set(target, key, value, receiver);
      throw violation(`assignment to unknown property ${nameOf(receiver)}.${String(key)}`);
    },
  });
  return end;
}

/**
 * Make an object literal refuse unknown properties.
 * @template {object} T
 * @param {string} name
 * @param {T} object
 * @returns {T}
 */
export function strict(name, object) {
  return Object.setPrototypeOf(object, guard(() => name, false));
}

/**
 * Make a base class refuse unknown properties, on instances and static.
 * @param {new (...args: never[]) => object} base
 * @param {{extensible?: boolean}} [options]
 */
export function strictClass(base, { extensible = false } = {}) {
  Object.setPrototypeOf(base.prototype, guard((instance) => instance.constructor.name, extensible));
  Object.setPrototypeOf(base, guard((subclass) => subclass.name, extensible));
}

/**
 * @param {string} what
 * @param {object | undefined} given
 * @param {string[]} known
 */
export function only(what, given, known) {
  if (given === undefined) return;
  if (typeof given !== "object" || given === null) throw violation(`${what} must be an object`);
  const unknown = Object.keys(given).filter((key) => !known.includes(key));
  if (unknown.length) throw violation(`unknown in ${what}: ${unknown.join(", ")}`);
}
