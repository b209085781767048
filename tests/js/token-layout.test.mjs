import assert from "node:assert/strict";
import { test } from "node:test";
import { spacesOf } from "../../foundry-module/scripts/grid.mjs";
import { layOut, planCourse } from "../../foundry-module/scripts/token-layout.mjs";

let seed = 7;
const between = (least, most) => least + ((seed = (seed * 48271) % 2147483647) % (most - least + 1));
const several = (count, make) => Array.from({ length: count }, make);

/** @returns {object} A random map with pursuers and runners on it, or a little off it. */
function trial() {
  const map = [between(12, 60), between(12, 60)];
  const piece = (largest) => {
    const side = between(1, largest);
    return { at: map.map((length) => between(-3, length)), size: [side, side] };
  };
  const runner = (largest) => ({ ...piece(largest), place: between(0, 7) });
  const runners = between(1, 5) === 1 ? several(50, () => runner(1)) : several(between(1, 5), () => runner(2));
  return { map, pursuers: several(between(0, 3), () => piece(3)), runners };
}

test("tokens stay on the map, apart and in order", () => {
  for (const { map, pursuers, runners } of several(300, trial)) {
    const course = planCourse(map, pursuers, runners, 7, 6);
    const corners = layOut(map, course, [{ pursuers, runners }]);
    const pieces = [...pursuers, ...runners].map((piece) => ({ ...piece, at: corners.get(piece) }));
    const spaces = pieces.flatMap(({ at, size: [side] }) =>
      several(side * side, (_, index) => [at[0] + (index % side), at[1] + Math.floor(index / side)]),
    );
    assert.equal(new Set(spaces.map(String)).size, spaces.length);
    assert.ok(spaces.every(([x, y]) => x >= 0 && x < map[0] && y >= 0 && y < map[1]));
    if (runners.length > 5) continue;
    const back = ({ at, size }) => (course.reversed ? -at[course.axis] - size[course.axis] : at[course.axis]);
    for (const one of pieces.slice(pursuers.length)) {
      for (const other of pieces.slice(pursuers.length)) assert.equal(one.place < other.place, back(one) < back(other));
    }
  }
});

test("each part of a split party runs in a band of its own, with its pursuers behind it", () => {
  const piece = (place) => ({ at: [0, 0], size: [1, 1], place });
  const parts = [
    { pursuers: several(4, () => piece()), runners: [piece(2)] },
    { pursuers: [piece()], runners: [piece(1), piece(3)] },
  ];
  const spaces = layOut([30, 20], { axis: 0, reversed: false, front: 3, middle: 10, step: 2 }, parts);
  const drawn = parts.map((part) => Object.values(part).map((side) => side.map((each) => spaces.get(each)).join(" ")));
  assert.deepEqual(drawn, [["2,6 2,7 2,8 2,9", "7,7"], ["2,13", "5,12 9,14"]]);
});

test("a pursuer that has a place runs along the same line", () => {
  const [rival, runner] = [3, 1].map((place) => ({ at: [0, 0], size: [1, 1], place }));
  const course = { axis: 0, reversed: false, front: 3, middle: 10, step: 2 };
  const spaces = layOut([30, 20], course, [{ pursuers: [rival], runners: [runner] }]);
  assert.deepEqual([spaces.get(rival)[0], spaces.get(runner)[0]], [8, 5]);
});

test("a map aligned by hand is counted from the first grid line inside it", () => {
  const dimensions = { sceneX: 563, sceneY: 400, sceneWidth: 2400, sceneHeight: 1400, size: 100 };
  const { map, cornerOf, spaceAt } = spacesOf({ grid: { isHexagonal: false }, dimensions });
  assert.deepEqual([map, cornerOf([0, 0]), spaceAt({ x: 900, y: 500 })], [[23, 14], { x: 600, y: 400 }, [3, 1]]);
});
