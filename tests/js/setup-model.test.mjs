import assert from "node:assert/strict";
import { test } from "node:test";
import * as model from "../../foundry-module/scripts/shared/setup-model.mjs";

const inputs = (...fields) => fields.map((field) => ({ path: [field], label: field, value: { speed: 90 }[field] }));
const RULESETS = [
  { name: "flee", options: inputs("gap"), runners: inputs("name", "hp", "items"), pursuers: inputs("name", "speed") },
  { name: "load", options: [], runners: inputs("name", "down"), pursuers: inputs("name") },
  { name: "hunt", party: "pursuers", options: [], runners: inputs("name", "speed"), pursuers: inputs("name", "hp") },
];
const ROPE = { id: "rope", name: "Rope" };
const IDOL = { id: "idol", name: "Idol" };

const draftOf = (ada = {}) => ({
  rulesets: RULESETS,
  setup: {
    ruleset: "flee",
    options: {},
    runners: [{ id: "ada", name: "Ada", hp: 5, ...ada }],
    pursuers: [{ id: "g", name: "Ghoul x2" }],
  },
});

test("a pack is a name and a count, and a name that only looks like one is not", () => {
  for (const [name, count] of [["Ghoul ×6", 6], ["Ghoul×6", 6], ["Ghoul X 6", 6], ["Ghoul * 6", 6]]) {
    assert.deepEqual(model.packOf({ name }), { name: "Ghoul", count });
  }
  for (const name of ["Rex 2", "Lynx6", "×6", "Ghoul ×0", undefined]) {
    assert.deepEqual(model.packOf({ name }), { name, count: 1 });
  }
});

test("a pack is sent as its members, who come back as one row", () => {
  const rows = [{ id: "g", name: "Ghoul ×3", speed: 60 }, { id: "h", name: "Ghoul", speed: 90 }];
  const members = model.expandPacks(rows);
  assert.deepEqual(members.map(({ id, speed }) => [id, speed]), [["g", 60], ["g#2", 60], ["g#3", 60], ["h", 90]]);
  assert.deepEqual(model.collapsePacks(members), rows);
});

test("like tokens are one row, and each is sent as itself on either side", () => {
  const token = (id, name, more) => ({ id, name, ref: `Token.${id}`, speed: 90, ...more });
  const [a, b, c] = [token("a", "Ghoul", { hp: 9 }), token("b", "Ghast"), token("c", "Ghoul", { hp: 2 })];
  const draft = draftOf();
  const rows = (draft.setup.pursuers = model.collapsePacks([a, b, c]));
  assert.deepEqual(rows.map(({ name }) => name), ["Ghoul ×2", "Ghast"]);
  assert.deepEqual(model.setupToSend(draft).pursuers, [a, c, b]);
  Object.assign(rows[0], { name: "Ghoul ×3", speed: 60 });
  const sent = model.setupToSend(draft).pursuers.map(({ ref, speed }) => [ref, speed]);
  assert.deepEqual(sent, [["Token.a", 60], ["Token.c", 60], [undefined, 60], ["Token.b", 90]]);
  model.swapSides(draft.setup);
  assert.deepEqual(model.setupToSend(draft).runners.map(({ id }) => id), ["a", "c", "a#3", "b"]);
});

test("only the boxes on show are sent, and the others are kept", () => {
  const draft = draftOf({ hp: 0, down: true });
  assert.deepEqual(model.setupToSend(draft).runners, [{ id: "ada", name: "Ada", hp: 0 }]);
  assert.equal(model.ignoredTick(draft, "runners", draft.setup.runners[0]).label, "down");
  model.useRules(draft, "load");
  assert.deepEqual(model.setupToSend(draft).runners, [{ id: "ada", name: "Ada", down: true }]);
});

test("the party stay the players in a hunt, and after it", () => {
  const draft = draftOf();
  const sides = () => ["runners", "pursuers"].map((side) => model.setupToSend(draft)[side].map(({ name }) => name));
  model.useRules(draft, "hunt");
  assert.deepEqual(sides(), [["Ghoul", "Ghoul"], ["Ada"]]);
  model.useRules(draft, "flee");
  assert.deepEqual(sides(), [["Ada"], ["Ghoul", "Ghoul"]]);
});

test("a preset is in use while every box agrees with it", () => {
  const draft = draftOf();
  const preset = { ruleset: "flee", options: {}, pursuers: ["a", "b"].map((id) => ({ id, name: "Ghoul", speed: 90 })) };
  assert.equal(model.showsPreset(draft, preset), true);
  draft.setup.options.gap = 2;
  assert.equal(model.showsPreset(draft, preset), false);
});

test("a saved party carries its losses, unless its numbers have changed since", () => {
  const memory = { characters: [{ id: "ada", hp: 2 }], conditions: { ada: { restore: { hp: 5 } } } };
  const draft = { ...draftOf({ hp: 2 }), ...memory };
  assert.equal(model.withLosses(draft, { id: "ada", hp: 5 }).hp, 2);
  assert.equal(model.withLosses(draft, { id: "ada", hp: 9 }).hp, 9);
  assert.equal(model.showsParty(draft, { runners: [{ id: "ada", name: "Ada", hp: 5 }] }), true);
});

test("the sample's gear goes with its name, and gear that was typed in stays", () => {
  const sample = { id: "ada", name: "Ada", items: [IDOL], skills: { stealth: 2 } };
  const original = { ...sample, items: [IDOL, ROPE] };
  const member = { ...structuredClone(original), name: "Wren" };
  model.followSampleName(member, sample, original);
  assert.deepEqual(member, { id: "ada", name: "Wren", items: [ROPE] });
  member.name = "Ada";
  model.followSampleName(member, sample, original);
  assert.deepEqual(member, original);
});
