// Choosing a setup's rules or its preset, and changing one's mind.
/** @import {Draft, Json} from "./types.mjs" */
import { randomId } from "./dom.mjs";
import { collapsePacks, equal, formOf, showsPreset, sidesOf, stanceOf, swapSides } from "./setup-model.mjs";

/** Edits `draft.setup` in place. Make a new one when the draft gets another setup. */
export class RulesChoice {
  /** @type {Record<string, Json>} The options that were left under other rules, and the preset that they came from. */
  #left = {};
  /** @type {Json | undefined} All that a preset replaced. */
  #before;
  #draft;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  /** @param {string} ruleset The party stay the players, even if these rules put them on the other side. */
  useRules(ruleset) {
    this.#switchTo(ruleset);
    this.followPreset();
  }

  /** @param {Json} preset */
  usePreset(preset) {
    const { setup, sources, actors } = this.#draft;
    const { ruleset, options, origin } = setup;
    const foes = setup[this.#foes];
    this.#before ??= structuredClone({ ruleset, options, origin, foes, left: this.#left, sources, actors });
    const copy = structuredClone(preset);
    this.#switchTo(copy.ruleset);
    Object.assign(setup, { options: copy.options, origin: this.originOf(preset) });
    setup[this.#foes] = collapsePacks(copy[this.#foes]);
    // These numbers no longer come from a sheet, and are not the actor's own to remember.
    for (const { id } of copy[this.#foes]) for (const by of [sources, actors]) delete by?.[id];
  }

  /** Goes back to what there was before a preset was chosen, or to an empty chase if the form opened on one. */
  takeOffPreset() {
    const draft = this.#draft;
    /** @type {Json} */
    const empty = { ruleset: draft.setup.ruleset, options: {}, foes: [{ id: randomId() }], left: {} };
    const before = this.#before ?? empty;
    this.#before = undefined;
    this.#switchTo(before.ruleset);
    Object.assign(draft.setup, { options: before.options, origin: before.origin, [this.#foes]: before.foes });
    this.#left = before.left;
    for (const by of /** @type {const} */ (["sources", "actors"])) {
      for (const { id } of before.foes) if (before[by]?.[id]) Object.assign(draft[by] ?? {}, { [id]: before[by][id] });
    }
  }

  /** Takes the latest version of the preset that the setup came from, if that has been changed since. */
  followPreset() {
    const { presets, setup } = this.#draft;
    const preset = presets.find(({ name }) => name === setup.origin?.name);
    if (!preset || equal(this.originOf(preset), setup.origin) || showsPreset(this.#draft, preset)) return;
    const before = this.#before;
    this.usePreset(preset);
    this.#before = before;
  }

  /**
   * @param {Json} preset
   * @returns {Json} What a setup holds to say that it came from this version of it.
   */
  originOf({ name }) {
    return { name, revision: this.#draft.revisions[name] };
  }

  /** @param {string} ruleset */
  #switchTo(ruleset) {
    const draft = this.#draft;
    const { setup } = draft;
    this.#left[setup.ruleset] = { options: setup.options, origin: setup.origin };
    const form = formOf(draft, ruleset);
    const options = { ...form.stances?.[stanceOf(draft) ?? ""] };
    if (sidesOf(formOf(draft)).party !== sidesOf(form).party) swapSides(setup);
    Object.assign(setup, { ruleset, options, origin: undefined }, this.#left[ruleset]);
  }

  get #foes() {
    return sidesOf(formOf(this.#draft)).foes;
  }
}
