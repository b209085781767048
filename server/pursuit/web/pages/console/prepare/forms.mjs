/** @import {Catalogue, Checked, PlaceForms} from "../../../foundry/shared/replies.mjs" */
/** @import {Removal} from "./route-edits.mjs" */
/** @import {Input, Json, RulesetForm} from "../../../foundry/shared/types.mjs" */
/** @import {Draft} from "./drafts.mjs" */
import { drawFold } from "../../../foundry/shared/buttons.mjs";
import { el } from "../../../foundry/shared/dom.mjs";
import { tr, trAs, trLater } from "../../../foundry/shared/language.mjs";
import { chooseRules, workOf } from "./preset-model.mjs";
import { canFork, everyPlace, listOf } from "./route-edits.mjs";
import { equal, formNamed, sidesOf } from "../../../foundry/shared/setup-model.mjs";
import { drawSection } from "../desk.mjs";
import { drawBox, drawChoice, within } from "./fields.mjs";
import { drawFoes } from "./foes.mjs";
import { drawFinales, drawHeading, drawOutline, drawPlaces } from "./places.mjs";

/**
 * @typedef {object} Listeners
 * @property {(removal?: Removal) => void} changed The work has been edited.
 * @property {() => void} drawn The boxes are new, and another place may be open.
 */

const NAME_LABELS = {
  presets: trLater("Name of the chase"),
  decks: trLater("Name of the deck"),
  hazards: trLater("Name of the hazard table"),
};

/** The forms for a draft, which edit its work in place. */
export class Forms {
  element = el("div", { class: "prepare-forms" });
  #foes = el("section", { class: "panel" });
  /** @type {string | undefined} */
  #open;
  /** @type {Map<string, string[]>} By place, the latest that the service gave. */
  outlines = new Map();
  #listeners;

  /**
   * @param {Draft} draft
   * @param {Catalogue} catalogue
   * @param {Listeners} listeners
   */
  constructor(draft, catalogue, listeners) {
    this.draft = draft;
    this.catalogue = catalogue;
    this.#listeners = listeners;
    // Shut places are outlined, which is how to look a printed chase over.
    this.#open = draft.printed ? undefined : this.work.places?.[0]?.id;
    this.newFoe = workOf(catalogue.blanks.presets, catalogue.rulesets).foes[0];
    this.element.addEventListener("input", ({ target }) => this.#typed(/** @type {HTMLInputElement} */ (target)));
    this.element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && this.#standIns.includes(target.value)) target.select();
    });
  }

  /** @returns {Json} */
  get work() {
    return this.draft.work;
  }

  /** @returns {RulesetForm} A chase's. */
  get rules() {
    return formNamed(this.catalogue.rulesets, this.work.ruleset);
  }

  /** @returns {boolean} */
  get isRoute() {
    return this.draft.kind === "presets" && this.work.ruleset in this.catalogue.places;
  }

  /** @returns {PlaceForms} The boxes that a chase's rules give to a place, or else a deck's. */
  get placeForms() {
    return this.catalogue.places[this.work.ruleset] ?? Object.values(this.catalogue.places)[0];
  }

  /** @returns {Input | undefined} The box for where a pursuer waits, if these rules have ambushes. */
  get ambushInput() {
    return this.isRoute ? this.rules[sidesOf(this.rules).foes].find(({ among }) => among) : undefined;
  }

  /** @returns {Json | undefined} */
  get openPlace() {
    return everyPlace(this.work).find(({ id }) => id === this.#open);
  }

  /** @returns {string[]} The names that new things come with, which typing replaces whole. */
  get #standIns() {
    const [{ blanks }, places] = [this.catalogue, this.placeForms];
    const named = [...Object.values(blanks), ...blanks.hazards.entries, this.newFoe, ...places.new_place.ways];
    named.push(places.new_place, places.new_safe_place, places.new_finale, places.new_way);
    return named.map(({ name }) => name);
  }

  /**
   * @param {Json} place
   * @returns {(string | number)[]} Where it is in what is saved.
   */
  pathOf(place) {
    const list = listOf(this.work, place);
    return [...(this.isRoute ? ["options"] : []), list, this.work[list].indexOf(place)];
  }

  /**
   * @param {string | undefined} id The place to open.
   * @param {string} [focus] By default, its name.
   */
  show(id, focus = `li${within(id ?? "")} input`) {
    this.#open = id;
    this.redraw(focus);
    this.element.querySelector(`li${within(id ?? "")}`)?.scrollIntoView({ block: "nearest" });
    document.activeElement?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Json} place One that has just been added. */
  showNew(place) {
    this.#listeners.changed();
    this.show(place.id);
  }

  /** @param {...string} focus As for `redraw`, after a change that was not typed. */
  edited(...focus) {
    this.#listeners.changed();
    this.redraw(...focus);
  }

  /**
   * @param {() => Removal} removing
   * @param {string} focus
   */
  remove(removing, focus) {
    this.#listeners.changed(removing());
    this.redraw(focus, "[name=place]");
  }

  /** @param {...string} focus Selectors. The first that finds a control gives it the keyboard. */
  redraw(...focus) {
    const { kind } = this.draft;
    const label = tr(NAME_LABELS[kind]);
    const name = drawBox({ path: ["name"], kind: "text", label }, this.work, () => []);
    name.classList.add("prepare-name");
    const places = () => drawSection(this.placeForms.words.title, ...drawPlaces(this));
    const top = el("section", { class: "panel" }, el("div", { class: "prepare-row" }, name));
    if (kind === "presets") {
      const leading = this.rules.options.filter(this.#leads).map((input) => this.#drawOption(input));
      name.after(this.#drawRules());
      const pitch = { label: trAs("a chase's blurb", "Pitch"), blank: tr("A line for the gallery, if you like") };
      top.append(drawBox({ path: ["pitch"], kind: "text", ...pitch }, this.work, () => []));
      top.append(leading.length ? el("div", { class: "prepare-row" }, ...leading) : "", this.#drawOptions());
      this.#foes.replaceChildren(...drawFoes(this));
      this.element.replaceChildren(top, this.#foes, ...(this.isRoute ? [places()] : []));
    } else {
      name.after(drawBox(this.catalogue.scenery, this.work, () => []));
      const finales = () => drawSection(tr("Finales"), ...drawFinales(this));
      this.element.replaceChildren(top, ...(kind === "decks" ? [places(), finales()] : [this.#drawHazards()]));
    }
    const wanted = focus.map((selector) => this.element.querySelector(selector)).find(Boolean);
    if (wanted instanceof HTMLElement) wanted.focus();
    this.#listeners.drawn();
  }

  /** @param {Checked} checked */
  showChecked({ stakes, outlines }) {
    this.element.querySelectorAll(".prepare-stakes").forEach((each, index) => (each.textContent = stakes[index]));
    this.outlines = new Map(outlines.map((lines, index) => [this.work.places[index].id, lines]));
    this.element.querySelectorAll(".prepare-places > li").forEach((row, index) => {
      row.querySelector(".prepare-outline")?.replaceChildren(...drawOutline(this, everyPlace(this.work)[index]));
    });
  }

  /**
   * Brings up to date what repeats the value that was typed, and leaves its own box alone.
   * @param {HTMLInputElement} box
   */
  #typed(box) {
    if (box.name === "ruleset") {
      // What was deleted under rules of another shape cannot be put back among these places.
      if (this.work.otherPlaces) this.draft.removed = this.draft.removed.filter(({ list }) => list === "foes");
      this.edited("[name=ruleset]");
      return;
    }
    this.element.querySelectorAll(".prepare-places h3 button").forEach((heading, index) => {
      heading.replaceChildren(...drawHeading(this, everyPlace(this.work)[index]));
    });
    if (this.isRoute && box.matches(".prepare-place > * > [name=name]")) this.#foes.replaceChildren(...drawFoes(this));
    const { openPlace } = this;
    if (openPlace) this.element.querySelector("[name=fork]")?.toggleAttribute("hidden", !canFork(this.work, openPlace));
    this.#listeners.changed();
  }

  /** @returns {HTMLElement} */
  #drawRules() {
    const choices = this.catalogue.rulesets.map((form) => ({ value: form, label: form.title }));
    const choose = (/** @type {RulesetForm} */ form) =>
      chooseRules(/** @type {any} */ (this.work), form, this.catalogue.places);
    return drawChoice("ruleset", tr("Rules"), choices, this.rules, choose);
  }

  #leads = (/** @type {Input} */ { path }) => this.isRoute && this.placeForms.leading.includes(path[0]);

  /**
   * @param {Input} input
   * @returns {HTMLElement}
   */
  #drawOption(input) {
    const options = this.work.options[this.work.ruleset];
    const [own, now] = [this.work.inside[input.path[0]], options[input.path[0]]];
    const choices = [...(input.choices ?? []), ...(own && !now?.name ? [{ value: own, label: own.name }] : [])];
    return drawBox({ ...input, choices }, options, () => ["options"]);
  }

  /** @returns {HTMLElement} They are folded away where there is a route to write. */
  #drawOptions() {
    const options = this.work.options[this.work.ruleset];
    const inputs = this.rules.options.filter((input) => input.kind !== "summary" && !this.#leads(input));
    const grid = el("div", { class: "pursuit-options" }, ...inputs.map((input) => this.#drawOption(input)));
    if (!this.isRoute) return grid;
    const fold = drawFold("prepare-options", "", grid);
    const summarise = () => {
      const set = inputs.flatMap(({ kind, label, value, path: [option] }) =>
        kind === "number" && (options[option] ?? value) !== value ? `${label} ${options[option]}` : [],
      );
      fold.children[0].textContent = [tr("Options"), ...set].join(" · ");
    };
    grid.addEventListener("input", summarise);
    summarise();
    return fold;
  }

  /** @returns {HTMLElement} */
  #drawHazards() {
    const field = drawBox(this.catalogue.hazards, this.work, () => []);
    let before = this.work.entries;
    field.addEventListener("input", () => {
      /** @type {Json[]} */
      const now = this.work.entries;
      const index = before.findIndex((/** @type {Json} */ entry, /** @type {number} */ at) => !alike(entry, now[at]));
      if (now.length < before.length) this.#listeners.changed({ list: "entries", index, item: before[index] });
      before = now;
    });
    return el("section", { class: "panel" }, field);
  }
}

/** @type {(one: Json, other?: Json) => boolean} The box for a hazard's words leaves out those that are blank. */
const alike = (one, other) => Boolean(other) && equal({ ...one, text: "" }, { ...other, text: "" });
