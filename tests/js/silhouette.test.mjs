import assert from "node:assert/strict";
import { test } from "node:test";

import { drawSilhouette } from "../../foundry-module/shared/track/silhouette.mjs";

globalThis.document = {
  createElementNS: () => ({
    style: {},
    children: [],
    setAttribute(name, value) {
      this[name] = value;
    },
    appendChild(child) {
      this.children.push(child);
      return child;
    },
  }),
};

const figures = (name, count) => drawSilhouette(name, count).children.map(({ href }) => href.split("#")[1]);

test("a pack has a figure for each creature, from one to five", () => {
  assert.deepEqual(figures("guard", 2), ["guard", "guard"]);
  assert.deepEqual(
    [0, 1, 3, 4, 5, 12].map((count) => figures("fiend", count).length),
    [1, 1, 3, 4, 5, 5],
  );
});

test("what fills the picture is drawn once", () => {
  assert.deepEqual(figures("dragon", 3), ["dragon"]);
});
