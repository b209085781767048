// The editor of a chase's setup. It changes `draft.setup` in place.
/** @import {Press} from "./buttons.mjs" */
/** @import {Draft, Input, Json, Say} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { button, el } from "./dom.mjs";
import { drawField } from "./form.mjs";
import { drawRoster } from "./roster.mjs";

const TYPING_PAUSE_MS = 400;

/**
 * @typedef {object} Helpers
 * @property {Press} press
 * @property {Say} say
 * @property {(setup: Json) => Promise<{lines: string[]}>} forecast
 */

export class SetupEditor {
  #fields = el("div", { class: "pursuit-setup" });
  #odds = el("ul", { class: "pursuit-forecast", "aria-live": "polite" });
  element = el("div", { class: "pursuit-stack" }, this.#fields, this.#odds);
  #chosen = { preset: -1, party: -1 };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #asking;
  #draft;
  #helpers;

  /**
   * @param {Draft} draft
   * @param {Helpers} helpers
   */
  constructor(draft, helpers) {
    this.#draft = draft;
    this.#helpers = helpers;
    for (const type of ["input", "click"]) this.#fields.addEventListener(type, () => this.#foresee());
    this.redraw();
  }

  redraw() {
    const { setup, notes, rulesets } = this.#draft;
    const form = rulesets.find(({ name }) => name === setup.ruleset) ?? rulesets[0];
    setup.options ??= {};
    this.#fields.replaceChildren(
      ...notes.map((note) => el("p", { class: "pursuit-note" }, note)),
      el("div", { class: "pursuit-options" }, this.#drawRulesets(), this.#drawPresets(), this.#drawParties()),
      drawRoster(this.#draft, "runners", form.runners, this.#helpers.say, this.#edit),
      drawRoster(this.#draft, "pursuers", form.pursuers, this.#helpers.say, this.#edit),
      el("div", { class: "pursuit-options" }, ...form.options.map((input) => drawField(input, setup.options))),
      this.#drawSaving(),
    );
    this.#foresee();
  }

  /** @type {(change: () => unknown, focus: string) => void} `focus` is the control that then has the keyboard. */
  #edit = (change, focus) => {
    change();
    this.redraw();
    /** @type {HTMLElement | null} */ (this.element.querySelector(focus))?.focus();
  };

  #foresee() {
    const asked = JSON.stringify(this.#draft.setup);
    if (asked === this.#odds.dataset.for) return;
    this.#odds.dataset.for = asked;
    this.#odds.ariaBusy = "true";
    clearTimeout(this.#asking);
    this.#asking = setTimeout(async () => {
      if (!this.element.isConnected) return;
      // A half-typed setup is refused, and has no odds. Starting it would say what is wrong.
      const { lines } = await this.#helpers.forecast(this.#draft.setup).catch(() => ({ lines: [] }));
      if (asked !== this.#odds.dataset.for) return;
      this.#odds.replaceChildren(...lines.map((line) => el("li", {}, line)));
      this.#odds.ariaBusy = "false";
    }, TYPING_PAUSE_MS);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {Input["choices"]} choices
   * @param {(value: any) => unknown} choose
   * @returns {HTMLElement}
   */
  #drawChoice(name, value, choices, choose) {
    /** @type {Json} */
    const chosen = {};
    const label = this.#helpers.say(`Setup.${name}`);
    const field = drawField({ path: [name], kind: "choice", label, value, choices }, chosen);
    field.addEventListener("change", () => this.#edit(() => choose(chosen[name]), `[name=${name}]`));
    return field;
  }

  /**
   * @param {"preset" | "party"} kind
   * @param {Json[]} saved
   * @param {string[]} parts What it fills in, ending with a side.
   * @returns {HTMLElement}
   */
  #drawSaved(kind, saved, parts) {
    const choices = [{ value: -1, label: "—" }, ...saved.map(({ name }, value) => ({ value, label: name }))];
    return this.#drawChoice(kind, this.#chosen[kind], choices, (index) => {
      this.#chosen[kind] = index;
      if (index < 0) return;
      const { setup, sources, actors } = this.#draft;
      for (const part of parts) setup[part] = structuredClone(saved[index][part]);
      // These numbers no longer come from a sheet, and are not the actor's own to remember.
      for (const { id } of setup[parts[parts.length - 1]]) for (const by of [sources, actors]) delete by?.[id];
    });
  }

  /** @returns {HTMLElement} */
  #drawRulesets() {
    const { setup, rulesets } = this.#draft;
    const choices = rulesets.map(({ name, title }) => ({ value: name, label: title }));
    return this.#drawChoice("ruleset", setup.ruleset, choices, (ruleset) => {
      this.#chosen.preset = -1;
      Object.assign(setup, { ruleset, options: {} });
    });
  }

  /** @returns {HTMLElement} */
  #drawPresets() {
    return this.#drawSaved("preset", this.#draft.presets, ["ruleset", "options", "pursuers"]);
  }

  /** @returns {HTMLElement | false} */
  #drawParties() {
    return this.#draft.parties.length > 0 && this.#drawSaved("party", this.#draft.parties, ["runners"]);
  }

  /** @returns {HTMLElement} */
  #drawSaving() {
    const [{ setup, parties }, { press, say }] = [this.#draft, this.#helpers];
    const body = { setup, name: undefined };
    const name = drawControl({ path: ["name"], kind: "text", label: "", blank: say("Setup.SaveAs") }, body);
    name.ariaLabel = say("Setup.SaveAs");
    const savers = (parties.length ? ["preset", "party"] : ["preset"]).map((kind) => {
      const label = say(`Setup.Save.${kind}`);
      return button({}, () => press({ label, operation: `${kind}-save`, body }), label);
    });
    name.addEventListener("keydown", (event) => {
      // Enter would otherwise submit the form around this one, and start the chase.
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (savers.length === 1) savers[0].click();
    });
    const swap = () => Object.assign(setup, { runners: setup.pursuers, pursuers: setup.runners });
    const reverse = button({ name: "swap" }, () => this.#edit(swap, "[name=swap]"), say("Setup.Swap"));
    return el("div", { class: "pursuit-inline" }, reverse, name, ...savers);
  }
}
