import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { fileOf, inWords, listed, locale, tr, trAs, trN, useWords } from "../../foundry-module/shared/language.mjs";

const FRENCH = {
  language: "fr-FR",
  "Wait· {name} is hiding·": "{name} se cache. Attendez.",
  "connect|Pair": "Associer",
  "{n} round|one": "{n} tour",
  "{n} round|other": "{n} tours",
};
const french = (key) => FRENCH[key];
const rounds = (n) => trN("{n} round", "{n} rounds", n);

afterEach(() => useWords(() => undefined));

test("with no words, the English is filled in", () => {
  assert.equal(tr("Act for {name}", { name: "Ada" }), "Act for Ada");
  assert.deepEqual([0, 1, 2].map(rounds), ["0 rounds", "1 round", "2 rounds"]);
  assert.equal(listed(["Ada", "Ben", "Cleo"]), "Ada, Ben and Cleo");
});

test("a sentence with stops is found, and one that is missing stays English", () => {
  useWords(french);
  assert.equal(tr("Wait. {name} is hiding.", { name: "Ada" }), "Ada se cache. Attendez.");
  assert.equal(tr("Act for {name}", { name: "Ada" }), "Act for Ada");
});

test("a context picks one meaning only", () => {
  useWords(french);
  assert.deepEqual([trAs("connect", "Pair"), trAs("two", "Pair"), tr("Pair")], ["Associer", "Pair", "Pair"]);
});

test("counts and lists follow the language's own rules", () => {
  useWords(french);
  assert.deepEqual([0, 1, 2].map(rounds), ["0 tour", "1 tour", "2 tours"]);
  assert.equal(listed(["Ada", "Ben", "Cleo"]), "Ada, Ben et Cleo");
});

test("a value is put in as it is, whatever it holds", () => {
  assert.equal(tr("{name} has {hp} hp", { name: "$& {hp}", hp: 0 }), "$& {hp} has 0 hp");
});

test("borrowed words are given back, even after a fault", () => {
  assert.equal(inWords(french, locale), "fr-FR");
  assert.throws(() => inWords(french, assert.fail));
  assert.equal(locale(), "en-GB");
});

test("a language with a region is found under the name that its file is written with", () => {
  assert.deepEqual(["de", "pt_BR"].map(fileOf), ["lang/de.json", "lang/pt-BR.json"]);
});
