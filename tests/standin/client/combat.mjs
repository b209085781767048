// Combat encounters, as far as creating and deleting one, and its combatants.
import { request } from "./connection.mjs";
import { collection, create, Document, expose, KIND } from "./document.mjs";
import { SOURCE, store } from "./state.mjs";
import { only, strict, violation } from "./strict.mjs";

/** @type {(source: object) => object} No two combatants here share a token, so its id serves as theirs. */
const combatantOf = (source) => strict("Combatant", { id: `for${source.tokenId}`, defeated: false, ...source });

export class Combat extends Document {
  static [KIND] = "Combat";
  static create = (data, options) => create("Combat", data, options);

  get scene() {
    return store.Scene.get(this[SOURCE].scene) ?? null;
  }

  get combatants() {
    return collection("Combat.combatants", () => this[SOURCE].combatants.map((one) => combatantOf(one)));
  }

  createEmbeddedDocuments(kind, data) {
    if (kind !== "Combatant") throw violation(`unknown embedded document ${kind}`);
    for (const one of data) {
      only("Combatant", one, ["tokenId", "sceneId", "actorId", "hidden"]);
      if (store.Token.get(one.tokenId)?.parent.id !== one.sceneId) throw violation("a Combatant needs its scene");
    }
    const combatants = [...this[SOURCE].combatants, ...data];
    return request("update", { kind: "Combat", target: this.id, data: { combatants } });
  }

  deleteEmbeddedDocuments(kind, ids) {
    if (kind !== "Combatant") throw violation(`unknown embedded document ${kind}`);
    if (!ids.every((id) => this.combatants.has(id))) throw violation("no such Combatant");
    const combatants = this[SOURCE].combatants.filter((one) => !ids.includes(combatantOf(one).id));
    return request("update", { kind: "Combat", target: this.id, data: { combatants } });
  }

  delete() {
    return request("delete", { kind: "Combat", target: this.id });
  }
}
expose(Combat, ["active"]);
