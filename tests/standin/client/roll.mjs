// Rolls made elsewhere and handed over in serialized form. The stand-in never throws dice itself.
import { only, strict, strictClass, violation } from "./strict.mjs";

const TERM_FIELDS = { Die: ["number", "faces", "results", "modifiers"], NumericTerm: ["number"] };
const SIGNS = { "+": 1, "-": -1 };

/**
 * @param {object} term
 * @returns {number}
 */
function termTotal(term) {
  if (!Object.hasOwn(TERM_FIELDS, term.class)) throw violation(`expected a die or a number, not ${term.class}`);
  only(term.class, term, ["class", "evaluated", "options", ...TERM_FIELDS[term.class]]);
  if (term.evaluated !== true) throw violation(`${term.class} is not evaluated`);
  if (!Number.isFinite(term.number)) throw violation(`${term.class} has no number`);
  if (term.class === "NumericTerm") return term.number;
  if (term.results?.length !== term.number) throw violation(`${term.number}d${term.faces} needs one result a die`);
  let total = 0;
  for (const die of term.results) {
    only("Die result", die, ["result", "active", "discarded"]);
    if (!(Number.isInteger(die.result) && die.result >= 1 && die.result <= term.faces)) {
      throw violation(`a d${term.faces} cannot show ${die.result}`);
    }
    if (die.active) total += die.result;
  }
  return total;
}

/**
 * @param {object} term
 * @returns {number}
 */
function signOf(term) {
  if (term.class !== "OperatorTerm" || !SIGNS[term.operator]) {
    throw violation(`expected + or -, not ${JSON.stringify(term)}`);
  }
  only("OperatorTerm", term, ["class", "evaluated", "options", "operator"]);
  return SIGNS[term.operator];
}

/** @param {object} data */
function check(data) {
  only("Roll data", data, ["class", "formula", "total", "evaluated", "options", "terms", "dice"]);
  if (data.class !== "Roll" || data.evaluated !== true || typeof data.formula !== "string") {
    throw violation('Roll data needs class "Roll", a formula and evaluated: true');
  }
  if (data.terms?.length % 2 !== 1) throw violation("Roll terms must alternate between values and operators");
  let total = termTotal(data.terms[0]);
  for (let index = 1; index < data.terms.length; index += 2) {
    total += signOf(data.terms[index]) * termTotal(data.terms[index + 1]);
  }
  if (total !== data.total) throw violation(`Roll total is ${data.total}, but its terms come to ${total}`);
}

export class Roll {
  #data;

  /** @param {object} data */
  constructor(data) {
    if (typeof data === "string") throw violation(`unknown use new Roll("${data}")`);
    check(data);
    this.#data = structuredClone(data);
  }

  /**
   * @param {object} data
   * @returns {Roll}
   */
  static fromData(data) {
    return new Roll(data);
  }

  get total() { return this.#data.total; }
  get formula() { return this.#data.formula; }

  get dice() {
    return this.#data.terms
      .filter((term) => term.class === "Die")
      .map((die) => strict("Die", { number: die.number, faces: die.faces, results: die.results }));
  }

  async evaluate() { throw violation("this Roll has already been evaluated"); }
  toJSON() { return structuredClone(this.#data); }
}
strictClass(Roll);

/**
 * @param {Roll | object | string} roll
 * @returns {string} The JSON that a message stores.
 */
export function serializeRoll(roll) {
  return JSON.stringify(roll instanceof Roll ? roll : new Roll(typeof roll === "string" ? JSON.parse(roll) : roll));
}
