import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  chooseRules,
  presetOf,
  setupForOdds,
  workOf,
} from "../../server/pursuit/web/pages/console/prepare/preset-model.mjs";

const CHOICES = { deck: [{ value: "dungeon" }], kind: [{ value: "flee" }] };
const inputs = (...fields) => fields.map((field) => ({ path: [field], choices: CHOICES[field] }));
const ROUTE = { name: "route", options: inputs("deck", "places", "together"), pursuers: inputs("name", "waits_at") };
const HUNT = { name: "hunt", party: "pursuers", options: inputs("deck", "places"), runners: inputs("name") };
const OTHERS = ["paces", "slots"].map((name) => ({ name, options: inputs("gap"), pursuers: inputs("name") }));
const OBSTACLES = { name: "obstacles", options: inputs("kind", "deck", "places"), pursuers: inputs("name") };
const DASH = { name: "dash", options: inputs("kind"), pursuers: inputs("name") };
const RULESETS = [ROUTE, HUNT, OBSTACLES, DASH, ...OTHERS];
const FORKED = { forks: true, new_place: { name: "New place", ways: [] } };
const EDITORS = { route: FORKED, hunt: FORKED, obstacles: { forks: false, new_place: { name: "New obstacle" } } };
const FOLDER = new URL("../../server/pursuit/data/presets/", import.meta.url);
const read = (file) => JSON.parse(readFileSync(new URL(file, FOLDER)));
const stored = (work) => JSON.parse(JSON.stringify(work));
const again = (preset) => presetOf(stored(workOf(preset, RULESETS)), RULESETS);

test("every ready-made preset comes back as it was", () => {
  const presets = readdirSync(FOLDER).map(read);
  assert.ok(presets.length >= 14);
  for (const preset of presets) assert.deepEqual(again(preset), preset);
});

test("so does one with a deck inside, fields that have no box, and a name that looks like a pack", () => {
  const wolf = { name: "Wolf", hp: 3, image: "wolf.png", items: [{ id: "collar", name: "Collar" }] };
  const pursuers = [{ id: "a", ...wolf }, { id: "b", ...wolf }, { id: "c", name: "Hydra x3" }, { id: "d", ...wolf }];
  const preset = { name: "Odd", ruleset: "route", options: { deck: { name: "Mine", places: [] } }, pursuers };
  assert.deepEqual(again(preset), preset);
});

test("a pack is one row, and keeps its members' ids as it grows", () => {
  const pursuers = [{ id: "g", name: "Ghoul" }, { id: "g#3", name: "Ghoul" }];
  const work = workOf({ name: "Pack", ruleset: "route", options: {}, pursuers }, RULESETS);
  assert.deepEqual(work.foes.map(({ name }) => name), ["Ghoul ×2"]);
  work.foes[0].name = "Ghast x3";
  const grown = presetOf(work, RULESETS).pursuers;
  assert.deepEqual(grown.map(({ id, name }) => `${id} ${name}`), ["g Ghast", "g#3 Ghast", "g#3+ Ghast"]);
});

test("other rules are sent only what they read, and going back loses nothing", () => {
  const crypt = read("crypt-of-saint-orm.json");
  crypt.options.together = true;
  const work = workOf(crypt, RULESETS);
  chooseRules(work, HUNT, EDITORS);
  const hunt = presetOf(work, RULESETS);
  assert.deepEqual(hunt.options, { deck: "dungeon", places: crypt.options.places });
  assert.deepEqual([hunt.pursuers, hunt.runners.at(-1)], [undefined, { id: "bone-monk-2", name: "Bone monk" }]);
  chooseRules(work, OTHERS[0], EDITORS);
  assert.deepEqual(presetOf(work, RULESETS).options, {});
  chooseRules(work, ROUTE, EDITORS);
  assert.deepEqual(presetOf(work, RULESETS), crypt);
});

test("a route and a row of obstacles each take what they can of the other, and keep their own", () => {
  const ways = [{ id: "up", name: "Climb", skills: ["athletics"], dc: 18 }];
  const gate = { id: "gate", name: "Gate", text: "Shut.", ways };
  const places = [{ ...gate, points: 3, notes: "Mine" }];
  const race = { name: "Race", ruleset: "obstacles", options: { kind: "race", places }, pursuers: [{ id: "r" }] };
  const work = workOf(race, RULESETS);
  chooseRules(work, DASH, EDITORS);
  assert.deepEqual(presetOf(work, RULESETS).options, {});
  chooseRules(work, ROUTE, EDITORS);
  assert.deepEqual(presetOf(work, RULESETS).options, { places: [gate] });
  chooseRules(work, OBSTACLES, EDITORS);
  assert.deepEqual(presetOf(work, RULESETS), race);

  const route = [{ id: "a", ...FORKED.new_place }, { ...gate, cover: true }, { id: "z", name: "Home", safe: true }];
  const other = workOf({ ...race, ruleset: "route", options: { places: route } }, RULESETS);
  chooseRules(other, OBSTACLES, EDITORS);
  assert.deepEqual(other.places, [{ id: "a", name: "New obstacle" }, gate]);
});

test("words ask for no new odds, and numbers do", () => {
  const [magpie, party] = [read("magpie.json"), [{ id: "ada", name: "Ada" }]];
  const before = setupForOdds(magpie, party, RULESETS);
  assert.deepEqual(before.pursuers, party);
  const [place] = magpie.options.places;
  for (const named of [magpie, magpie.runners[0], place, place.ways[0]]) named.name = "Other";
  place.text = "Other";
  assert.deepEqual(setupForOdds(magpie, party, RULESETS), before);
  place.ways[0].dc += 1;
  assert.notDeepEqual(setupForOdds(magpie, party, RULESETS), before);
});
