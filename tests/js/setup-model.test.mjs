import assert from "node:assert/strict";
import { test } from "node:test";
import { nameFollower } from "../../foundry-module/shared/identity.mjs";
import { RulesChoice } from "../../foundry-module/shared/start/rules-choice.mjs";
import * as model from "../../foundry-module/shared/setup-model.mjs";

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
  presets: [],
  revisions: {},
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
  new RulesChoice(draft).useRules("load");
  assert.deepEqual(model.setupToSend(draft).runners, [{ id: "ada", name: "Ada", down: true }]);
});

test("the party stay the players in a hunt, and after it", () => {
  const draft = draftOf();
  const sides = () => ["runners", "pursuers"].map((side) => model.setupToSend(draft)[side].map(({ name }) => name));
  new RulesChoice(draft).useRules("hunt");
  assert.deepEqual(sides(), [["Ghoul", "Ghoul"], ["Ada"]]);
  new RulesChoice(draft).useRules("flee");
  assert.deepEqual(sides(), [["Ada"], ["Ghoul", "Ghoul"]]);
});

test("a preset is in use while every box agrees with it", () => {
  const draft = draftOf();
  const preset = { ruleset: "flee", options: {}, pursuers: ["a", "b"].map((id) => ({ id, name: "Ghoul", speed: 90 })) };
  assert.equal(model.showsPreset(draft, preset), true);
  draft.setup.options.gap = 2;
  assert.equal(model.showsPreset(draft, preset), false);
});

test("a row follows what has changed in its character's record, and keeps what was typed", () => {
  const draft = { ...draftOf({ hp: 2, speed: 60 }), characters: [{ id: "ada", hp: 5, speed: 120 }] };
  model.followCharacters(draft, [{ id: "ada", hp: 2, speed: 120 }]);
  assert.deepEqual(draft.setup.runners, [{ id: "ada", name: "Ada", hp: 5, speed: 60 }]);
});

test("a name typed over a sample runner makes a newcomer or finds a character, and can be typed back", () => {
  const sample = { id: "ada", name: "Ada", items: [IDOL], skills: { stealth: 2 } };
  const original = { ...sample, speed: 60, hp: 2, max_hp: 5, items: [IDOL, ROPE] };
  const [member, eli] = [structuredClone(original), { id: "eli", name: "Eli", hp: 9 }];
  const follow = nameFollower(member, () => [eli], [sample]);
  const type = (name) => [(member.name = name) && follow(), structuredClone(member)];
  const [changed, { id, ...newcomer }] = type("El");
  assert.deepEqual([changed, id === "ada", newcomer], [true, false, { name: "El", speed: 60, hp: 5, items: [ROPE] }]);
  assert.deepEqual(type("eli"), [true, eli]);
  assert.deepEqual(type("Elia"), [true, { ...newcomer, id, name: "Elia" }]);
  assert.equal(type("Elias")[0], false);
  assert.deepEqual(type("Ada"), [true, original]);
});

test("other rules and a preset can be tried and taken back, with the sheets' numbers", () => {
  const draft = { ...draftOf(), sources: { g: { speed: {} } }, actors: { g: "ghoul" } };
  draft.setup.options.gap = 2;
  const [before, rules] = [structuredClone(draft), new RulesChoice(draft)];
  const same = () => assert.ok(model.equal(draft, before));
  for (const ruleset of ["hunt", "load", "flee"]) rules.useRules(ruleset);
  same();
  rules.usePreset({ name: "Wolves", ruleset: "flee", options: {}, pursuers: [{ id: "g", name: "Wolf", speed: 180 }] });
  rules.usePreset({ name: "Thief", ruleset: "hunt", options: { gap: 6 }, runners: [{ id: "t", name: "Thief" }] });
  assert.deepEqual([draft.setup.pursuers[0].name, draft.sources], ["Ada", {}]);
  rules.takeOffPreset();
  same();
  rules.useRules("hunt");
  assert.deepEqual(draft.setup.options, {});
});

test("a pack's tokens keep their own hit points, or none, until its box is typed in or emptied", () => {
  const tokens = [{ hp: 9 }, { hp: 5 }, {}].map((own, at) => ({ id: `g${at}`, ref: `t${at}`, name: "Ghoul", ...own }));
  const [row] = model.collapsePacks(tokens);
  const given = (hp) => model.expandPacks([{ ...row, hp }]).map((one) => one.hp ?? "none");
  assert.deepEqual([9, 20, undefined].map(given), [[9, 5, "none"], [20, 20, 20], ["none", "none", "none"]]);
});

test("one who is moved to the other side keeps hit points only if they are their own", () => {
  const rulesets = [{ name: "flee", runners: [{ path: ["hp"], value: 6 }], pursuers: inputs("hp") }];
  const sources = { read: { hp: { assumed: false } }, guessed: { hp: { assumed: true } } };
  const token = (id) => ({ id, ref: `Token.${id}`, hp: 6, max_hp: 6 });
  const pursuers = [{ id: "usual", hp: 6 }, { id: "typed", hp: 9 }, token("read"), token("guessed")];
  const draft = { rulesets, sources, setup: { ruleset: "flee", runners: [], pursuers } };
  for (const member of pursuers) model.leaveParty(draft, member);
  const sent = model.setupToSend(draft).pursuers.map(({ hp, max_hp: most }) => hp ?? most);
  assert.deepEqual(sent, [undefined, 9, 6, undefined]);
});
