// Combat encounters, as far as creating one and adding tokens to it.
import { request } from "./connection.mjs";
import { collection, create, Document, expose, KIND } from "./document.mjs";
import { SOURCE, store } from "./state.mjs";
import { only, strict, violation } from "./strict.mjs";

export class Combat extends Document {
  static [KIND] = "Combat";
  static create = (data, options) => create("Combat", data, options);

  get scene() {
    return store.Scene.get(this[SOURCE].scene) ?? null;
  }

  get combatants() {
    return collection("Combat.combatants", () => this[SOURCE].combatants.map((one) => strict("Combatant", { ...one })));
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
}
expose(Combat, ["active"]);
