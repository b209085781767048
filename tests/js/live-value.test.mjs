import assert from "node:assert/strict";
import test from "node:test";
import { liveValue } from "../../foundry-module/scripts/live-value.mjs";

class Model {
  hp = { value: 3 };
  tags = new Set(["keen"]);
  owner = { documentName: "Actor", hp: 9 };
  get speed() {
    return this.hp.value * 2;
  }
  get broken() {
    throw new Error("not prepared");
  }
  get parent() {
    return { hp: 9 };
  }
  get self() {
    return this;
  }
  toJSON() {
    return { hp: { value: 1 } };
  }
}

test("a data model gives what its system works out, and nothing that leads out of it", () => {
  assert.deepEqual(liveValue(new Model()), { hp: { value: 3 }, tags: ["keen"], speed: 6 });
});

test("getters that never end are cut off", () => {
  class Endless {
    get left() {
      return new Endless();
    }
    get right() {
      return new Endless();
    }
  }
  assert.ok(JSON.stringify(liveValue(new Endless())).length < 10_000);
});
