import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  chooseRules,
  presetOf,
  setupForOdds,
  workOf,
} from "../../server/pursuit/web/pages/console/prepare/preset-model.mjs";

const inputs = (...fields) => fields.map((field) => ({ path: [field], kind: field === "deck" ? "choice" : "number" }));
const ROUTE = { name: "route", options: inputs("deck", "places", "together"), pursuers: inputs("name", "waits_at") };
const HUNT = { name: "hunt", party: "pursuers", options: inputs("deck", "places"), runners: inputs("name") };
const OTHERS = ["paces", "slots"].map((name) => ({ name, options: inputs("gap"), pursuers: inputs("name") }));
const RULESETS = [ROUTE, HUNT, ...OTHERS];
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
  chooseRules(work, HUNT);
  const hunt = presetOf(work, RULESETS);
  assert.deepEqual(hunt.options, { deck: "dungeon", places: crypt.options.places });
  assert.deepEqual([hunt.pursuers, hunt.runners.at(-1)], [undefined, { id: "bone-monk-2", name: "Bone monk" }]);
  chooseRules(work, OTHERS[0]);
  assert.deepEqual(presetOf(work, RULESETS).options, {});
  chooseRules(work, ROUTE);
  assert.deepEqual(presetOf(work, RULESETS), crypt);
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
