/** @import {Press} from "../buttons.mjs" */
/** @import {Draft, Json} from "../types.mjs" */
import { drawHints } from "../buttons.mjs";
import { drawControl } from "../controls.mjs";
import { button, el, randomId } from "../dom.mjs";
import { Forecast } from "../forecast.mjs";
import { drawField } from "../form.mjs";
import { tr, trAs, trLater } from "../language.mjs";
import { drawRoster } from "./roster.mjs";
import { RulesChoice } from "./rules-choice.mjs";
import * as model from "../setup-model.mjs";
import { Tuner } from "../tuner.mjs";

const UNTUNED = trLater("It has a difficulty of its own. Click a level to tune it instead.");
const DOWNLOAD_HINT = trLater("One file to share, with nothing of your party in it.");

/**
 * @typedef {object} Helpers
 * @property {Press} press
 * @property {(body: Json) => Promise<import("../replies.mjs").Forecast>} forecast
 * @property {(body: Json) => Promise<import("../replies.mjs").Tuned>} tune
 * @property {HTMLElement} chooser The button that adds a chase file.
 */

/**
 * Every box of a chase's setup, and its odds. It edits `draft.setup` in place, and `toStart` gives what to start.
 * While the difficulty is blank it is tuned, and the number is kept out of the draft.
 */
export class Numbers {
  /** It is sent a `setup` event whenever the setup changes. */
  element = el("div", { class: "pursuit-setup" });
  /** The fields under the Rules and Party boxes. */
  #details = el("div", { class: "pursuit-stack" });
  /** The preset and party that were last chosen or saved, which decides between saved ones that are alike. */
  #preferred = { preset: "", party: "" };
  /** @type {Map<string | undefined, Partial<Draft>>} The form as it was left after each chase, in case of an undo. */
  #earlier = new Map();
  /** The form shows exactly the preset that it came from. */
  unchanged = false;
  #saving = { name: "" };
  /** The value of `#columns` when the form was last drawn. */
  #drawn = "";
  /** @type {string | undefined} The level that was clicked, which holds until a chase has been played. */
  #level;
  /** The setup has been made up by hand, so it is not taken for a preset that it happens to equal. */
  #byHand = false;
  #draft;
  #helpers;
  #rules;

  /**
   * @param {Draft} draft
   * @param {Helpers} helpers
   */
  constructor(draft, helpers) {
    this.#draft = draft;
    this.#helpers = helpers;
    this.#rules = new RulesChoice(draft);
    this.forecast = new Forecast(helpers.forecast);
    this.tuner = new Tuner(helpers.tune, (level) => {
      this.#level = level;
      delete draft.setup.options[model.formOf(draft).tunes ?? ""];
      this.redraw();
    });
    this.element.addEventListener("input", () => {
      if (this.#columns === this.#drawn) return this.#changed();
      model.dropStrandedAmbushers(draft);
      this.redraw();
    });
    this.#collapsePacks();
    this.redraw();
  }

  /** @returns {Json} What the form shows, as the service takes it. */
  get setup() {
    return model.setupToSend(this.#draft);
  }

  /** @returns {Promise<Json>} The setup with its tuning. One that is not tuned in a moment goes without. */
  async toStart() {
    await this.tuner.settled();
    const [{ setup }, { found }] = [this, this.tuner];
    return found ? { ...setup, options: { ...setup.options, ...found }, tuned: true } : setup;
  }

  /** @returns {Promise<Json>} The setup for a preset. Only a level that was clicked leaves its difficulty in it. */
  async #toKeep() {
    return this.#level ? this.toStart() : this.setup;
  }

  /** @returns {string} The rules that `improvise` would give. */
  get improvisingIn() {
    return this.#rules.improvisingIn;
  }

  /** @param {(rules: RulesChoice) => unknown} change Is made once any preset has been taken off. */
  improvise(change) {
    this.#rules.takeOffPreset(trAs("an unknown pursuer's name", "Something"));
    change(this.#rules);
    this.#byHand = true;
    this.redraw();
  }

  /** @param {string} name One that the draft lacks changes nothing. */
  usePreset(name) {
    const preset = this.#draft.presets.find((one) => one.name === name);
    if (!preset) return;
    this.#preferred.preset = name;
    this.#rules.usePreset(preset);
    this.redraw();
  }

  /** @param {string} name One that the draft lacks changes nothing. */
  useParty(name) {
    this.#takeParty(this.#draft.parties.find((one) => one.name === name));
    this.redraw();
  }

  /** @param {Json | undefined} party */
  #takeParty(party) {
    if (!party) return;
    this.#preferred.party = party.name;
    this.#draft.setup[this.#sides.party] = structuredClone(party.runners);
    for (const { id } of party.runners) delete this.#draft.sources?.[id];
  }

  /**
   * Takes a newer draft's notes, forms and saved things. What has been typed stays, unless a chase has ended since.
   * @param {Draft} fresh
   */
  refresh(fresh) {
    const draft = this.#draft;
    const { setup, sources, characters, follows, conditions } = draft;
    this.#earlier.set(follows, { setup, characters });
    const kept = this.#earlier.get(fresh.follows);
    Object.assign(draft, fresh, { follows: fresh.follows }, kept && { setup: kept.setup, sources });
    if (kept) model.followCharacters(draft, kept.characters ?? []);
    else {
      model.keepHiddenFields(draft, setup);
      this.#collapsePacks();
    }
    if (follows !== fresh.follows) {
      [this.#rules, this.#level, this.#byHand] = [new RulesChoice(draft), undefined, false];
    } else if (!model.equal(wearinessIn(conditions), wearinessIn(fresh.conditions))) {
      for (const member of [...setup.runners, ...setup.pursuers]) delete member.stamina;
    }
    this.redraw();
  }

  /** Draws the form again from the draft, with the keyboard's focus where it was. */
  redraw() {
    this.#rules.followPreset();
    const stops = () => [...this.element.querySelectorAll("input, select, button, summary")];
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    this.element.replaceChildren(
      el("div", { class: "pursuit-options" }, this.#drawRulesets(), this.#drawParties()),
      this.#details,
    );
    this.#redrawDetails();
    /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus({ preventScroll: true });
  }

  #redrawDetails() {
    const draft = this.#draft;
    const form = model.formOf(draft);
    const { party, foes } = model.sidesOf(form);
    draft.setup.options ??= {};
    model.followRules(draft);
    const options = form.options.map((input) => drawField(input, draft.setup.options, () => ["options"]));
    this.#drawn = this.#columns;
    this.#details.replaceChildren(
      ...[party, foes].map((side) => drawRoster({ draft, side, edit: this.#edit })),
      drawHints(tr("What do these boxes mean?"), [...form[party], ...form[foes]]) ?? "",
      el("div", { class: "pursuit-options" }, ...options),
      this.#drawSaving(),
      this.#drawSharing(),
    );
    this.#changed();
  }

  /** @type {(change: () => unknown, focus: string) => void} `focus` selects the control that then has the keyboard. */
  #edit = (change, focus) => {
    change();
    this.redraw();
    /** @type {HTMLElement | null} */ (this.element.querySelector(focus))?.focus();
  };

  /** Brings up to date everything that is worked out from the setup. */
  #changed() {
    const { rulesets, setup, presets, parties } = this.#draft;
    const preset = (setup.origin || !this.#byHand) && this.#shown("preset", presets, model.showsPreset);
    if (preset) setup.origin = this.#rules.originOf(preset);
    this.unchanged = Boolean(preset);
    this.#select("ruleset", rulesets.findIndex(({ name }) => name === setup.ruleset));
    this.#select("party", parties.indexOf(this.#shown("party", parties, model.showsParty)) + 1);
    this.#askOdds();
    this.element.dispatchEvent(new Event("setup"));
  }

  /** A tuning brings its forecast with it. */
  #askOdds() {
    const [{ setup }, { tuning, tunes }] = [this, model.formOf(this.#draft)];
    const [level, set] = [this.#level ?? tuning?.value, setup.options[tunes ?? ""]];
    if (!tuning || !level || set !== undefined) {
      this.forecast.update(setup);
      this.tuner.update(setup, tuning ?? undefined, set === undefined ? "" : tr(UNTUNED));
      return;
    }
    const box = this.#details.querySelector(`.pursuit-options [name=${tunes}]`);
    box?.setAttribute("data-tuned", "");
    box?.setAttribute("placeholder", "…");
    this.forecast.wait();
    this.tuner.follow(setup, tuning, level, (tuned) => {
      box?.setAttribute("placeholder", String(tuned?.options[tunes ?? ""] ?? ""));
      if (tuned) this.forecast.show(tuned);
      else this.forecast.update(setup);
    });
  }

  /**
   * @param {"preset" | "party"} kind
   * @param {Json[]} saved
   * @param {(draft: Draft, one: Json) => boolean} shows
   * @returns {Json} The saved one that the form shows exactly, if there is one.
   */
  #shown(kind, saved, shows) {
    const alike = saved.filter((one) => shows(this.#draft, one));
    return alike.find(({ name }) => name.toLowerCase() === this.#preferred[kind].toLowerCase()) ?? alike[0];
  }

  /**
   * @param {"ruleset" | "party"} name
   * @param {number} index
   */
  #select(name, index) {
    const box = this.element.querySelector(`[name=${name}]`);
    if (box instanceof HTMLSelectElement) box.selectedIndex = index;
  }

  #collapsePacks() {
    const { setup } = this.#draft;
    setup[this.#sides.foes] = model.collapsePacks(setup[this.#sides.foes]);
  }

  /** @returns {string} Names the rosters' boxes, which can depend on an option. */
  get #columns() {
    const { runners, pursuers } = model.formOf(this.#draft);
    return [...runners, ...pursuers].map(({ path }) => path).join();
  }

  get #sides() {
    return model.sidesOf(model.formOf(this.#draft));
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {unknown} value
   * @param {{value: unknown, label: string}[]} choices
   * @param {(value: any) => unknown} choose
   * @returns {HTMLElement}
   */
  #drawChoice(name, label, value, choices, choose) {
    /** @type {Json} */
    const chosen = {};
    const field = drawField({ path: [name], kind: "choice", label, value, choices }, chosen);
    field.addEventListener("input", () => {
      choose(chosen[name]);
      // The box itself stays, since a new one would forget the letters typed to find a choice.
      this.#redrawDetails();
    });
    return field;
  }

  /** @returns {HTMLElement} */
  #drawRulesets() {
    const draft = this.#draft;
    const choices = draft.rulesets.map(({ name, title }) => ({ value: name, label: title }));
    return this.#drawChoice("ruleset", tr("Rules"), draft.setup.ruleset, choices, (name) => {
      this.#rules.useRules(name);
      this.#byHand = true;
    });
  }

  /** @returns {HTMLElement | false} */
  #drawParties() {
    const { parties } = this.#draft;
    const blank = { name: tr("A new party"), runners: [{ id: randomId() }] };
    const choices = [null, ...parties, blank].map((value) => ({ value, label: value?.name ?? "—" }));
    if (!parties.length) return false;
    return this.#drawChoice("party", tr("Party"), null, choices, (party) => this.#takeParty(party));
  }

  /** @returns {HTMLElement} */
  #drawSaving() {
    const draft = this.#draft;
    const blank = tr("A name, to use it again");
    const name = drawControl({ path: ["name"], kind: "text", label: "", blank }, this.#saving);
    name.ariaLabel = blank;
    const savers = [button({}, () => this.#savePreset(), tr("Save preset"))];
    if (draft.parties.length) {
      const save = () => this.#save("party", { runners: draft.setup[this.#sides.party] });
      savers.push(button({}, save, tr("Save party")));
    } else name.addEventListener("keydown", ({ key }) => key === "Enter" && savers[0].click());
    const swapSides = () => {
      for (const member of draft.setup[this.#sides.party]) model.leaveParty(draft, member);
      model.swapSides(draft.setup);
    };
    const swap = button({ name: "swap" }, () => this.#edit(swapSides, "[name=swap]"), tr("Swap sides"));
    return el("div", { class: "pursuit-inline pursuit-saving" }, swap, name, ...savers);
  }

  /** @returns {HTMLElement} */
  #drawSharing() {
    const { chooser, press } = this.#helpers;
    const send = async () => {
      const setup = await this.#toKeep();
      const known = this.#saving.name || setup.origin?.name || setup[this.#sides.foes][0]?.name;
      const name = known || tr("A chase");
      return press({ label: "", operation: "preset-export", body: { setup, name }, form: this.element });
    };
    const download = button({ title: tr(DOWNLOAD_HINT) }, send, tr("Download this chase"));
    return el("div", { class: "pursuit-inline pursuit-sharing" }, download, chooser);
  }

  /** Saves the form, which then shows that preset. */
  async #savePreset() {
    const setup = await this.#toKeep();
    if (!(await this.#save("preset", setup))) return;
    Object.assign(this.#draft.setup.options, setup.options);
    this.#byHand = false;
    this.redraw();
  }

  /**
   * @param {"preset" | "party"} kind
   * @param {Json} setup
   * @returns {Promise<boolean>}
   */
  #save(kind, setup) {
    const name = this.#saving.name || undefined;
    this.#preferred[kind] = name ?? "";
    // A party is saved as runners, so in a hunt a fault's path would lead to the quarry's boxes.
    const form = kind === "party" && this.#sides.party !== "runners" ? undefined : this.element;
    return this.#helpers.press({ label: "", operation: `${kind}-save`, body: { setup, name }, form });
  }
}

/**
 * @param {Draft["conditions"]} conditions
 * @returns {Json} What a rest would change, for each character who needs one.
 */
function wearinessIn(conditions = {}) {
  const weary = Object.entries(conditions).filter(([, { winded, lasting }]) => winded || lasting);
  return Object.fromEntries(weary.map(([id, { stamina, lasting }]) => [id, { stamina, lasting }]));
}
