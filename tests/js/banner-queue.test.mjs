import assert from "node:assert/strict";
import { test } from "node:test";
import { BannerQueue, duration, MAX_TOGETHER } from "../../server/pursuit/web/pages/overlay/queue.mjs";

const banner = (title, weight = 4, detail = "") => ({ title, weight, major: weight > 6, detail, flavour: "" });
const [GRABBED, FREE, HIDING] = [banner("Grabbed", 9), banner("Torn free", 3), banner("Hiding", 0)];

const queueOf = (...events) => {
  const queue = new BannerQueue();
  events.forEach(([who, each], seq) => queue.add({ who, banner: each, seq }));
  return queue;
};
const drain = (queue) => {
  const screens = [];
  while (!queue.empty) screens.push(queue.take().map((beat) => `${beat.who.join("+")} ${beat.banner.title}`));
  return screens;
};

test("two banners each have the screen, and four share it", () => {
  const hazards = [..."abcd"].map((who) => [who, banner(`Pit ${who}`)]);
  assert.deepEqual(drain(queueOf(...hazards.slice(0, 2))), [["a Pit a"], ["b Pit b"]]);
  assert.deepEqual(drain(queueOf(...hazards)), [["a Pit a", "b Pit b", "c Pit c", "d Pit d"]]);
});

test("a queued grab outlasts newer banners, and has the screen to itself", () => {
  const queue = queueOf(["a", banner("Pit")], ["a", GRABBED]);
  queue.take();
  for (const who of "bcd") queue.add({ who, banner: banner(`Bog ${who}`), seq: 9 });
  assert.deepEqual(drain(queue), [["a Grabbed"], ["b Bog b", "c Bog c", "d Bog d"]]);
});

test("a shared fate is one banner, unless that would tell someone's story out of order", () => {
  assert.deepEqual(drain(queueOf(["a", GRABBED], ["b", GRABBED])), [["a+b Grabbed"]]);
  assert.deepEqual(drain(queueOf(["a", FREE], ["b", GRABBED], ["b", FREE])).flat(), [
    "a Torn free",
    "b Grabbed",
    "b Torn free",
  ]);
});

test("only an overtaken wait is left out, and an undo takes back only its own command", () => {
  assert.deepEqual(drain(queueOf(["a", HIDING], ["b", GRABBED], ["c", HIDING])), [["b Grabbed"], ["c Hiding"]]);
  const queue = queueOf(["a", GRABBED], ["b", GRABBED]);
  queue.retract(1);
  assert.deepEqual(drain(queue), [["a Grabbed"]]);
});

test("of any flood, every runner's every banner is shown once and in order", () => {
  let seed = 1;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const kinds = [GRABBED, FREE, banner("Pit"), banner("Pit", 6, "2 damage"), banner("Web", 7)];
  for (let size = 1; size <= 60; size++) {
    const events = Array.from({ length: size }, () => [pick([..."abcdef"]), pick(kinds)]);
    const [queue, seen] = [queueOf(...events), []];
    while (!queue.empty) {
      const beats = queue.take();
      assert.ok(beats.length >= 1 && beats.length <= MAX_TOGETHER);
      seen.push(...beats.flatMap((beat) => beat.who.map((who) => [who, beat.banner])));
    }
    const byRunner = (list) => list.toSorted((a, b) => a[0].localeCompare(b[0]));
    assert.deepEqual(byRunner(seen), byRunner(events));
  }
});

test("a hurried banner is shorter, but still lasts a second and then 30 letters a second", () => {
  const [short, long] = [GRABBED, banner("Rotten boardwalk", 6, "12 damage · −2 paces")].map((each) => ({
    banner: each,
    who: ["a"],
  }));
  assert.ok(duration([short], true) < duration([short], false));
  assert.ok(duration([long, long, long, long], true) >= 1000 + (4 * 36 * 1000) / 30);
});
