import assert from "node:assert/strict";
import { test } from "node:test";
import { fromText, setValueAt, toText } from "../../foundry-module/shared/values.mjs";

test("what is typed in a box is read as people type it", () => {
  for (const [kind, text, value] of [
    ["number", " −3 ", -3],
    ["number", "12o", "12o"],
    ["number", "  ", undefined],
    ["faces", "4, 6 2", [4, 6, 2]],
    ["words", "Food; treasure,, ", ["food", "treasure"]],
    ["bonuses", "Wisdom +5, sleight of hand: 2; Stealth − 1,", { wisdom: 5, "sleight of hand": 2, stealth: -1 }],
    ["bonuses", "dexterity-2", { dexterity: -2 }],
    ["bonuses", "acrobatics 5 stealth 2", "acrobatics 5 stealth 2"],
    ["bonuses", "acrobatics", "acrobatics"],
  ]) {
    assert.deepEqual(fromText(kind, text), value, text);
  }
});

test("a value that is shown reads back as itself", () => {
  for (const [kind, value] of [
    ["number", 0],
    ["faces", [1, 20]],
    ["words", ["food", "holy water"]],
    ["bonuses", { acrobatics: 5, stealth: -1, wisdom: 0 }],
    ["bonuses", "half typed"],
  ]) {
    assert.deepEqual(fromText(kind, toText(kind, value)), value);
  }
});

test("an emptied box leaves nothing to send", () => {
  const target = {};
  setValueAt(target, ["changes", "hp"], 2);
  assert.deepEqual(target, { changes: { hp: 2 } });
  setValueAt(target, ["changes", "hp"], undefined);
  assert.deepEqual(target, { changes: {} });
});

test("skills are shown by name, and come back as the same ids", () => {
  const names = { athletics: "Athletik", "{topic} lore": "Wissen ({topic})" };
  const skills = { athletics: 7, "farming lore": -1, constructor: 0 };
  const shown = toText("bonuses", skills, names);
  assert.equal(shown, "Athletik +7, Wissen (farming) -1, constructor +0");
  assert.deepEqual(fromText("bonuses", shown, names), skills);
  assert.deepEqual(fromText("words", toText("words", Object.keys(skills), names), names), Object.keys(skills));
  assert.deepEqual(Object.values(fromText("bonuses", "athletik +7, Athletics +2", names)), [7, 2]);
});

test("a kind of item is shown by its name, and sent as its id", () => {
  const names = { food: "Nahrung" };
  assert.deepEqual([toText("text", "food", names), fromText("text", "nahrung", names)], ["Nahrung", "food"]);
  assert.deepEqual(fromText("words", "Nahrung, Knochen", names), ["food", "knochen"]);
  assert.equal(fromText("text", "Knochen", names), "Knochen");
});
