// Choosing a setup's preset, or its rules, side and ground, and changing one's mind.
/** @import {Draft, Json} from "../types.mjs" */
import { randomId } from "../dom.mjs";
import { collapsePacks, dropStrandedAmbushers, equal, formOf, showsPreset, sidesOf, stanceOf, swapSides } from "../setup-model.mjs";

/** Edits `draft.setup` in place. Make a new one when the draft gets another setup. */
export class RulesChoice {
  /** @type {Record<string, Json>} The options that were left under other rules, and the preset that they came from. */
  #left = {};
  /** @type {Json | undefined} The improvised chase that a preset replaced. */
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
    if (!origin) this.#before = structuredClone({ ruleset, options, foes, left: this.#left, sources, actors });
    const copy = structuredClone(preset);
    this.#switchTo(copy.ruleset);
    Object.assign(setup, { options: copy.options, origin: this.originOf(preset) });
    setup[this.#foes] = collapsePacks(copy[this.#foes]);
    // These numbers no longer come from a sheet, and are not the actor's own to remember.
    for (const { id } of copy[this.#foes]) for (const by of [sources, actors]) delete by?.[id];
  }

  /** @param {string} side The one that the party is on. Rules that cannot play it give way to some that can. */
  useSide(side) {
    const draft = this.#draft;
    if (side === stanceOf(draft)) return;
    const ground = draft.setup.options[draft.grounds[draft.setup.ruleset]?.option];
    if (!formOf(draft).stances?.[side]) {
      this.#switchTo(draft.rules_by_side[side]);
      if (ground) this.useGround(ground);
    }
    // Those rules may have been left on a preset.
    delete draft.setup.origin;
    Object.assign(draft.setup.options, formOf(draft).stances?.[side]);
  }

  /** @param {string} value One of these rules' grounds. It replaces any route, and any scenery that was chosen. */
  useGround(value) {
    const draft = this.#draft;
    const { option, choices } = draft.grounds[draft.setup.ruleset] ?? {};
    if (!choices?.some((each) => each.value === value)) return;
    const routes = formOf(draft).options.filter(({ kind }) => kind === "summary");
    for (const name of ["scenery", ...routes.map(({ path }) => path[0])]) delete draft.setup.options[name];
    draft.setup.options[option] = value;
    dropStrandedAmbushers(draft);
  }

  /** @returns {string} The rules that there are, or would be with the preset taken off. */
  get improvisingIn() {
    const { setup, rules_by_side: usual } = this.#draft;
    return setup.origin ? (this.#before?.ruleset ?? usual.runners) : setup.ruleset;
  }

  /**
   * Goes back to the chase that was being improvised, or to a new one if the form opened on a preset.
   * @param {string} stranger What to call a new one's pursuer.
   */
  takeOffPreset(stranger) {
    const draft = this.#draft;
    if (!draft.setup.origin) return;
    const ruleset = this.improvisingIn;
    /** @type {Json} */
    const before = this.#before ?? { options: {}, foes: [{ id: randomId(), name: stranger }], left: {} };
    this.#before = undefined;
    this.#switchTo(ruleset);
    Object.assign(draft.setup, { options: before.options, origin: undefined, [this.#foes]: before.foes });
    this.#left = before.left;
    for (const by of /** @type {const} */ (["sources", "actors"])) {
      for (const { id } of before.foes) if (before[by]?.[id]) Object.assign(draft[by] ?? {}, { [id]: before[by][id] });
    }
  }

  /** Takes the latest version of the preset that the setup came from, if that has been changed since. */
  followPreset() {
    const { presets, setup } = this.#draft;
    const preset = presets.find(({ name }) => name === setup.origin?.name);
    if (!preset) delete setup.origin;
    if (!preset || equal(this.originOf(preset), setup.origin) || showsPreset(this.#draft, preset)) return;
    this.usePreset(preset);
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
