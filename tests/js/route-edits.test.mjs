import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as edits from "../../server/pursuit/web/pages/console/prepare/route-edits.mjs";

const place = (id) => ({ id, name: id, ways: [{ id: "one" }, { id: "two" }] });
const route = (...ids) => ({ places: [...ids.map(place), { id: "home", safe: true }], foes: [{ id: "wolf" }] });
const stored = (value) => JSON.parse(JSON.stringify(value));

/** Where each place's ways lead, as in `a: b c`. */
const sketch = ({ places }) =>
  places.flatMap(({ id, ways }, index) =>
    ways ? `${id}: ${ways.map(({ to, apart }) => (apart ? "apart" : (to ?? places[index + 1]?.id))).join(" ")}` : [],
  );

function forked() {
  const work = route("a");
  edits.fork(work, work.places[0], [place("left"), place("right")]);
  return work;
}

test("a fork's branches meet again, whatever their order", () => {
  const work = forked();
  assert.deepEqual(sketch(work), ["a: left right", "left: home home", "right: home home"]);
  assert.deepEqual(work.places.map((each) => edits.canFork(work, each)), [false, true, true, false]);
  edits.move(work, work.places[2], -1);
  assert.deepEqual(sketch(work), ["a: left right", "right: home home", "left: home home"]);
});

test("a new place goes before the safe one, and takes in the branches but not a short cut", () => {
  const work = forked();
  work.places[0].ways.push({ id: "short", to: "home" });
  edits.append(work, place("z"));
  assert.deepEqual(sketch(work), ["a: left right home", "left: z z", "right: z z", "z: home home"]);
});

test("an inserted place lengthens one branch only", () => {
  const work = forked();
  edits.insertAfter(work, work.places[1], place("more"));
  assert.deepEqual(sketch(work), ["a: left right", "left: more more", "more: home home", "right: home home"]);
  delete work.places[0].ways[0].to;
  work.places[0].ways.reverse();
  edits.insertAfter(work, work.places[0], place("bend"));
  assert.deepEqual(sketch(work).slice(0, 2), ["a: bend left", "bend: right right"]);
});

test("ways go past a deleted place, and undo keeps what was typed meanwhile", () => {
  const work = forked();
  work.foes.push({ id: "troll", waits_at: "left" });
  const removal = stored(edits.removePlace(work, work.places[1]));
  assert.deepEqual([sketch(work), work.foes], [["a: home right", "right: home home"], [{ id: "wolf" }]]);
  work.places[0].ways[0].name = "Typed since";
  edits.restore(work, removal);
  assert.deepEqual(sketch(work), sketch(forked()));
  assert.deepEqual([work.places[0].ways[0].name, work.foes[1].waits_at], ["Typed since", "left"]);
});

test("undo leaves a way that has since been pointed elsewhere", () => {
  const work = forked();
  const removal = edits.removePlace(work, work.places[1]);
  work.places[0].ways[0].to = "right";
  edits.restore(work, removal);
  assert.equal(sketch(work)[0], "a: right right");
});

test("deleting a crypt's places from any start leaves nothing dangling, and undoes exactly", () => {
  const file = new URL("../../server/pursuit/data/presets/crypt-of-saint-orm.json", import.meta.url);
  const { options, pursuers } = JSON.parse(readFileSync(file));
  const whole = { places: options.places, foes: pursuers };
  for (const start of whole.places.keys()) {
    const [work, removals] = [stored(whole), []];
    while (work.places.length) {
      removals.push(stored(edits.removePlace(work, work.places[start % work.places.length])));
      const ways = work.places.flatMap((each) => each.ways ?? []);
      const pointed = [...ways.map(({ to }) => to), ...work.foes.map((foe) => foe.waits_at)].filter(Boolean);
      assert.ok(pointed.every((to) => work.places.some(({ id }) => id === to)));
    }
    for (const removal of removals.reverse()) edits.restore(work, removal);
    assert.deepEqual(work, whole);
  }
});
