// Scenes and the token documents in them.
import { request } from "./connection.mjs";
import { collection, Document, expose, KIND, update } from "./document.mjs";
import { gridOf } from "./grid.mjs";
import { SOURCE, state, store } from "./state.mjs";
import { only, strict, violation } from "./strict.mjs";

export class Scene extends Document {
  static [KIND] = "Scene";

  get tokens() {
    return collection("Scene.tokens", () => [...store.Token.values()].filter((token) => token.parent === this));
  }

  get dimensions() {
    const { dimensions, grid } = this[SOURCE];
    return strict("Scene.dimensions", { ...dimensions, size: grid.size, distance: grid.distance });
  }

  get grid() {
    return gridOf(this[SOURCE].grid);
  }

  get walls() {
    return strict("Scene.walls", { size: this[SOURCE].walls.length });
  }
}
expose(Scene, ["tokenVision"]);

export class TokenDocument extends Document {
  static [KIND] = "Token";

  get uuid() {
    return `${this.parent.uuid}.Token.${this.id}`;
  }
  get parent() {
    return store.Scene.get(this[SOURCE].sceneId);
  }
  get object() {
    return state.placeables.get(this.id) ?? null;
  }
  get texture() {
    return strict("texture", { ...this[SOURCE].texture });
  }

  get actor() {
    return store.Actor.get(this[SOURCE].ownActor ?? this.actorId) ?? null;
  }

  hasStatusEffect(status) {
    return (this[SOURCE].statuses ?? []).includes(status);
  }

  update(data, options) {
    only("TokenDocument.update options", options, []);
    return update(this, data);
  }

  /**
   * @param {Parameters<Document["testUserPermission"]>} args
   * @returns {boolean}
   */
  testUserPermission(...args) {
    return this.actor ? this.actor.testUserPermission(...args) : super.testUserPermission(...args);
  }

  /**
   * @param {{x?: number, y?: number, action?: string}} waypoint
   * @param {object} [options]
   * @returns {Promise<boolean>} Whether the token arrived.
   */
  async move(waypoint, options) {
    only("waypoint", waypoint, ["x", "y", "action"]);
    only("move options", options, ["constrainOptions", "autoRotate", "showRuler", "animate", "animation"]);
    only("constrainOptions", options?.constrainOptions, ["ignoreWalls", "ignoreCost", "ignoreTokens"]);
    only("animation options", options?.animation, ["duration"]);
    const { x = this.x, y = this.y, action = "walk" } = waypoint;
    if (![x, y].every(Number.isInteger)) throw violation(`a waypoint needs whole pixels, not ${x}, ${y}`);
    if (!["walk", "displace"].includes(action)) throw violation(`unknown movement action ${action}`);
    const { ignoreWalls, ignoreTokens } = options?.constrainOptions ?? {};
    const manner = { displace: action === "displace", ignore_walls: ignoreWalls, ignore_tokens: ignoreTokens };
    return request("move", { kind: "Token", target: this.id, x, y, ...manner });
  }
}
expose(TokenDocument, ["name", "x", "y", "width", "height", "hidden", "disposition", "actorLink", "actorId"]);
