import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, pack } from "../../foundry-module/shared/track/arrange.mjs";

const ROOMS = [
  { width: 1040, height: 83, size: 54 },
  { width: 210, height: 80, size: 40 },
  { width: 270, height: 55, size: 31, legible: 19 },
];

test("a token with room to spare is full size, and stands on its place", () => {
  assert.deepEqual(arrange([0.25, 1], ROOMS[0]), {
    size: 54,
    spots: [
      { x: 260, y: 0 },
      { x: 1040, y: 0 },
    ],
  });
});

test("a party that moves as one keeps within its huddle", () => {
  for (let count = 1; count <= 12; count++) {
    const { size, spots } = arrange(Array(count).fill(0.5), ROOMS[0], 2);
    const across = spots.map(({ x }) => x);
    assert.ok(Math.max(...across) - Math.min(...across) + size <= 108 + 1e-6, `${count}`);
  }
});

test("tokens stay legible for as long as the track can hold them", () => {
  const level = (count) => arrange(Array(count).fill(0.5), { ...ROOMS[2], height: 40 }).size;
  assert.equal(level(20), 19);
  assert.ok(level(50) < 19);
});

test("those in a doorway are as large as it allows", () => {
  assert.deepEqual(pack(1, { width: 50, height: 80, size: 40 }), { size: 40, spots: [{ x: 25, y: 0 }] });
  assert.equal(pack(6, { width: 50, height: 80, size: 40 }).size, 25);
});

test("up to twelve tokens never overlap, stay in the room, and keep their order along the track", () => {
  let seed = 7;
  const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
  for (let trial = 0; trial < 900; trial++) {
    const [room, spread] = [ROOMS[trial % 3], 1 + roll(8)];
    const alongs = Array.from({ length: 1 + roll(12) }, () => roll(spread) / 7);
    const { size, spots } = arrange(alongs, room);
    spots.forEach((spot, index) => {
      assert.ok(spot.y + size <= room.height + 1e-6 && spot.x >= -size && spot.x <= room.width + 1e-6, `${alongs}`);
      spots.slice(0, index).forEach((other, earlier) => {
        assert.ok(Math.max(Math.abs(spot.x - other.x), Math.abs(spot.y - other.y)) >= size - 1e-6, `${alongs}`);
        assert.ok((alongs[index] - alongs[earlier]) * (spot.x - other.x) >= 0, `${alongs}`);
      });
    });
  }
});
