/** @import {OfferedParty} from "../../../foundry/shared/replies.mjs" */
/** @import {Json} from "../../../foundry/shared/types.mjs" */
/** @import {Forms} from "./forms.mjs" */
import { el } from "../../../foundry/shared/dom.mjs";
import { Forecast } from "../../../foundry/shared/forecast.mjs";
import { tr, trLater } from "../../../foundry/shared/language.mjs";
import { setupForOdds } from "./preset-model.mjs";
import { equal } from "../../../foundry/shared/setup-model.mjs";
import { Tuner } from "../../../foundry/shared/tuner.mjs";
import { explain } from "../../page.mjs";
import { link } from "../desk.mjs";
import { drawChoice } from "./fields.mjs";

const UNFINISHED = trLater("The odds will be back once the chase can be played.");

/** @type {(error: any) => string} What is wrong with the chase itself is said beside its box. */
const excuse = (error) =>
  ["invalid", "over_limit", "not_found"].includes(error.code) ? tr(UNFINISHED) : explain(error);

/** A chase's odds for one of the table's parties, with Easy, Tense and Deadly. */
export class Odds {
  /** @type {string | undefined} The party that the referee has picked, if they have. */
  chosen;
  #members = el("small", {});
  #choice = el("div", {});
  #forecast = new Forecast((body) => link.call("forecast", body), (error) => [excuse(error)]);
  #tuner;
  /** @type {Json | undefined} */
  #preset;
  /** @type {Json | undefined} The setup that the odds are for. */
  #setup;
  #forms;

  /** @param {Forms} forms */
  constructor(forms) {
    this.#forms = forms;
    const tune = (/** @type {Json} */ body) =>
      link.call("tune", body).catch((error) => {
        throw new Error(excuse(error));
      });
    const apply = (/** @type {Json} */ options) => {
      Object.assign(forms.work.options[forms.work.ruleset], options);
      forms.edited();
    };
    /** @type {Tuner} */
    const tuner = new Tuner(tune, (level) => tuner.tuneOnce(level, apply));
    this.#tuner = tuner;
    const header = el("header", {}, el("h2", {}, tr("Odds")), this.#choice);
    const parts = [header, this.#members, this.#forecast.element, this.#tuner.element];
    this.element = el("section", { class: "panel prepare-odds" }, ...parts);
    this.refresh();
  }

  /** @returns {OfferedParty} */
  get #party() {
    const { parties } = this.#forms.catalogue;
    return parties.find(({ label }) => label === this.chosen) ?? parties[0];
  }

  /** Offers the catalogue's parties, and asks again, as after the link has been down. */
  refresh() {
    const choices = this.#forms.catalogue.parties.map(({ label }) => ({ value: label, label }));
    const choose = (/** @type {string} */ label) => {
      this.chosen = label;
      if (this.#preset) this.update(this.#preset);
    };
    this.#choice.replaceChildren(drawChoice("party", tr("Party"), choices, this.#party.label, choose));
    this.#setup = undefined;
  }

  /** @param {Json} preset */
  update(preset) {
    const { catalogue, rules } = this.#forms;
    const setup = setupForOdds(preset, this.#party.members, catalogue.rulesets);
    this.#preset = preset;
    this.#members.textContent = this.#party.note;
    this.#tuner.update(setup, rules.tuning ?? undefined);
    if (equal(setup, this.#setup)) return;
    this.#setup = setup;
    this.#forecast.update(setup);
  }
}
