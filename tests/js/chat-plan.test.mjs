import assert from "node:assert/strict";
import { test } from "node:test";
import { needsOlderCards, planLog } from "../../foundry-module/scripts/chat-plan.mjs";

const STARTS = { a: 1, b: 50 };
// "a2" is round 2 of the chase a. A "!" makes it live, a "'" gives it another story, and a "ß" German.
const cards = (names) =>
  names.split(" ").filter(Boolean).map((name) => ({
    id: name.slice(0, 2),
    chase: name[0],
    order: [STARTS[name[0]], Number(name[1])],
    live: name.includes("!"),
    language: name.includes("ß") ? "de" : "en",
    story: name.includes("'") ? ["corrected"] : [],
  }));
const ids = (list) => list.map(({ id }) => id).join(" ");
const news = (round, more) => ({ type: "pace", seq: 9, round, ...more });

for (const [name, posted, current, remove, write, undone = [], events = []] of [
  ["a log that matches is left alone", "a1 a2!", "a1 a2!", "", ""],
  ["a correction rewrites an old card", "a1 a2 a3!", "a1' a2 a3!", "", "a1"],
  ["a new language reaches only the live card", "a1 a2!", "a1ß a2ß!", "", "a2"],
  ["a round closes in the new language", "a1 a2!", "a1ß a2ß a3ß!", "", "a2 a3"],
  ["a correction rewrites an old card in the new language", "a1 a2ß!", "a1ß' a2ß!", "", "a1"],
  ["an undo reopens a round in the new language", "a1 a2ß!", "a1ß!", "a2", "a1"],
  ["an undo takes a round away", "a1 a2!", "a1!", "a2", "a1"],
  ["rounds played without the tab are filled in", "a1!", "a1 a2 a3 b1!", "", "a1 a2 a3 b1"],
  ["a cleared log gets only the live card back", "", "a1 a2 a3!", "", "a3"],
  ["a deleted card stays away", "a1 a3!", "a1 a2 a3!", "", ""],
  ["a tab that shut between two writes catches up", "a1", "a1 a2", "", "a2"],
  ["a finished chase that was cleared stays away", "", "a1 a2", "", ""],
  ["a chase that ends as it starts is posted", "", "a1", "", "a1", [], [news(1)]],
  ["a correction does not bring cleared cards back", "", "a1'", "", "", [], [news(1, { replayed: true })]],
  ["an undone chase loses every card", "a1 b1 b2!", "a1", "b1 b2", "", ["b"]],
  ["a chase that a backup forgot loses only its buttons", "b1 b2!", "", "b2", ""],
]) {
  test(name, () => {
    const plan = planLog(cards(posted), cards(current), undone, events);
    assert.deepEqual([ids(plan.remove), ids(plan.write)], [remove, write]);
  });
}

test("older cards are needed after a correction, or when the log has fallen behind", () => {
  assert.equal(needsOlderCards(cards("a1 a2!"), cards("a2 a3!"), [news(2)]), false);
  assert.equal(needsOlderCards(cards("a1 a2!"), cards("a3 a4!"), []), true);
  assert.equal(needsOlderCards(cards("a1 a2!"), cards("a1 a2!"), [{ type: "amend" }]), true);
});
