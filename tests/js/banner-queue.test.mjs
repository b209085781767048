import assert from "node:assert/strict";
import { test } from "node:test";
import { BannerQueue, duration, fewer, MAX_TOGETHER } from "../../server/pursuit/web/pages/overlay/queue.mjs";

const banner = (title, weight = 4, detail = "") => ({ title, weight, major: weight > 6, detail, flavour: "" });
const [GRABBED, FREE, HIDING] = [banner("Grabbed", 9), banner("Torn free", 3), banner("Hiding", 0)];

const queueOf = (...events) => {
  const queue = new BannerQueue();
  queue.hear(events.map(([who, each], seq) => ({ who, banner: each, seq, round: 1 })));
  return queue;
};
const words = (beats) => beats.map((beat) => `${beat.who.join("+")} ${beat.banner.title}`);
/** Each screenful in turn, as far as `fit` finds room for it. */
const screens = (queue, fit = (beats) => beats) => {
  const seen = [];
  for (let beats = queue.next(); beats.length; beats = queue.next()) {
    queue.putUp(fit(beats));
    seen.push(queue.showing);
    queue.takeDown();
  }
  return seen;
};
const drain = (queue) => screens(queue).map(words);
const undo = (step) => ({ type: "undo", seq: 90, step });
const retold = (step, who, each, round = 1) => ({ seq: 91, replayed: true, step, who, banner: each, round });

test("two banners each have the screen, and four share it", () => {
  const hazards = [..."abcd"].map((who) => [who, banner(`Pit ${who}`)]);
  assert.deepEqual(drain(queueOf(...hazards.slice(0, 2))), [["a Pit a"], ["b Pit b"]]);
  assert.deepEqual(drain(queueOf(...hazards)), [["a Pit a", "b Pit b", "c Pit c", "d Pit d"]]);
});

test("a queued grab outlasts newer banners, and has the screen to itself", () => {
  const queue = queueOf(["a", banner("Pit")], ["a", GRABBED]);
  queue.putUp(queue.next());
  queue.hear([..."bcd"].map((who) => ({ who, banner: banner(`Bog ${who}`), seq: 9 })));
  queue.takeDown();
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

test("only an overtaken wait is left out, and not if what overtook it is undone", () => {
  assert.deepEqual(drain(queueOf(["a", HIDING], ["b", GRABBED], ["c", HIDING])), [["b Grabbed"], ["c Hiding"]]);
  const queue = queueOf(["a", HIDING], ["b", GRABBED]);
  queue.hear([undo(1)]);
  assert.deepEqual(drain(queue), [["a Hiding"]]);
});

test("an undo takes its own runner off a shared banner that is up", () => {
  const queue = queueOf(["a", GRABBED], ["b", GRABBED]);
  queue.putUp(queue.next());
  queue.hear([undo(1)]);
  assert.deepEqual(words(queue.showing), ["a Grabbed"]);
});

test("a correction, secret or not, takes back only the banners that its story no longer tells", () => {
  for (const notice of [[{ type: "amend", seq: 91, step: 1 }], []]) {
    const queue = queueOf(["a", FREE], ["b", GRABBED], ["c", GRABBED], ["d", FREE]);
    queue.hear([...notice, retold(1, "b", FREE), retold(2, "c", GRABBED), retold(3, "d", FREE, 2)]);
    assert.deepEqual(drain(queue), [["a Torn free"], ["c Grabbed"]]);
  }
  const unchanged = queueOf(["a", GRABBED]);
  unchanged.hear([{ type: "amend", seq: 91, step: 0 }]);
  assert.deepEqual(drain(unchanged), [["a Grabbed"]]);
});

test("of any flood, every runner's every banner is shown once and in order, however little room there is", () => {
  let seed = 1;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const kinds = [GRABBED, FREE, banner("Pit"), banner("Pit", 6, "2 damage"), banner("Web", 7)];
  for (let size = 1; size <= 60; size++) {
    const events = Array.from({ length: size }, () => [pick([..."abcdef"]), pick(kinds)]);
    const [queue, seen] = [queueOf(...events), []];
    const fit = (beats) => (pick([true, false]) && fewer(beats) ? fit(fewer(beats)) : beats);
    for (const beats of screens(queue, fit)) {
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
