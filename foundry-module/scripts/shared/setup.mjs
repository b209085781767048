// The editor of a chase's setup. It changes `draft.setup` in place.

/** @import {Press} from "./buttons.mjs" */
/** @import {Draft, Input, Json, Say} from "./types.mjs" */
import { drawControl } from "./controls.mjs";
import { button, el, randomId } from "./dom.mjs";
import { drawField } from "./form.mjs";

/** @typedef {"runners" | "pursuers"} Side */

export class SetupEditor {
  element = el("div", { class: "pursuit-setup" });
  #preset = -1;
  #draft;
  #press;
  #say;

  /**
   * @param {Draft} draft
   * @param {Press} press
   * @param {Say} say
   */
  constructor(draft, press, say) {
    this.#draft = draft;
    this.#press = press;
    this.#say = say;
    this.#redraw();
  }

  #redraw() {
    const { setup, notes, rulesets } = this.#draft;
    const form = rulesets.find(({ name }) => name === setup.ruleset) ?? rulesets[0];
    setup.options ??= {};
    this.element.replaceChildren(
      ...notes.map((note) => el("p", { class: "pursuit-note" }, note)),
      el("div", { class: "pursuit-options" }, this.#drawRulesets(), this.#drawPresets()),
      this.#drawSide("runners", form.runners),
      this.#drawSide("pursuers", form.pursuers),
      el("div", { class: "pursuit-options" }, ...form.options.map((input) => drawField(input, setup.options))),
      this.#drawSaving(),
    );
  }

  /**
   * @param {() => unknown} change
   * @param {string} focus The control that should then have the keyboard.
   */
  #edit(change, focus) {
    change();
    this.#redraw();
    /** @type {HTMLElement | null} */ (this.element.querySelector(focus))?.focus();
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
    const field = drawField(
      { path: [name], kind: "choice", label: this.#say(`Setup.${name}`), value, choices },
      chosen,
    );
    field.addEventListener("change", () => this.#edit(() => choose(chosen[name]), `[name=${name}]`));
    return field;
  }

  /** @returns {HTMLElement} */
  #drawRulesets() {
    const { setup, rulesets } = this.#draft;
    const choices = rulesets.map(({ name, title }) => ({ value: name, label: title }));
    return this.#drawChoice("ruleset", setup.ruleset, choices, (ruleset) => {
      this.#preset = -1;
      Object.assign(setup, { ruleset, options: {} });
    });
  }

  /** @returns {HTMLElement} */
  #drawPresets() {
    const { setup, presets } = this.#draft;
    const choices = [{ value: -1, label: "—" }, ...presets.map(({ name }, value) => ({ value, label: name }))];
    return this.#drawChoice("preset", this.#preset, choices, (index) => {
      this.#preset = index;
      const { ruleset, options, pursuers } = structuredClone(presets[index] ?? setup);
      Object.assign(setup, { ruleset, options, pursuers });
    });
  }

  /** @returns {HTMLElement} */
  #drawSaving() {
    const { setup } = this.#draft;
    const body = { setup, name: undefined };
    const label = this.#say("Setup.Save");
    const name = drawControl({ path: ["name"], kind: "text", label, blank: this.#say("Setup.SaveAs") }, body);
    name.ariaLabel = this.#say("Setup.SaveAs");
    const save = button({}, () => this.#press({ label, operation: "preset-save", body }), label);
    name.addEventListener("keydown", (event) => {
      // Enter would otherwise submit the form around this one, and start the chase.
      if (event.key !== "Enter") return;
      event.preventDefault();
      save.click();
    });
    const swap = () => Object.assign(setup, { runners: setup.pursuers, pursuers: setup.runners });
    const reverse = button({ name: "swap" }, () => this.#edit(swap, "[name=swap]"), this.#say("Setup.Swap"));
    return el("div", { class: "pursuit-inline" }, reverse, name, save);
  }

  /**
   * @param {Side} side
   * @param {Input[]} inputs
   * @returns {HTMLElement}
   */
  #drawSide(side, inputs) {
    const { setup } = this.#draft;
    /** @type {Json[]} */
    const members = setup[side];
    const other = side === "runners" ? "pursuers" : "runners";
    const columns = inputs.filter(({ kind }) => kind !== "list");
    /** @type {(key: string, glyph: string, change: () => unknown) => HTMLElement} */
    const edit = (key, glyph, change) => {
      const [label, focus] = [this.#say(`Setup.${key}`), `[data-side=${side}] tbody:last-of-type input`];
      return button({ title: label, "aria-label": label }, () => this.#edit(change, focus), glyph);
    };

    const bodies = members.map((member, index) => {
      const cells = columns.map((input) => {
        const control = drawControl(input, member);
        control.ariaLabel = `${input.label}: ${member.name ?? ""}`;
        return el("td", {}, control);
      });
      const move = edit(`To.${other}`, "⇅", () => setup[other].push(...members.splice(index, 1)));
      const remove = edit("Remove", "×", () => members.splice(index, 1));
      const lists = inputs
        .filter(({ kind }) => kind === "list")
        .map((input) => {
          const heading = `${input.label}: ${member[input.path[0]]?.length ?? 0}`;
          const fold = el("details", {}, el("summary", {}, heading), drawControl(input, member));
          return el("tr", {}, el("td", { colspan: columns.length + 1 }, fold));
        });
      return el("tbody", {}, el("tr", {}, ...cells, el("td", { class: "pursuit-edits" }, move, remove)), ...lists);
    });
    const heads = columns.map(({ label, hint }, n) =>
      el("th", { title: hint }, n ? label : this.#say(`Setup.${side}`)),
    );
    const add = edit(`Add.${side}`, "+", () => members.push({ id: randomId() }));
    const head = el("thead", {}, el("tr", {}, ...heads, el("td", { class: "pursuit-edits" }, add)));
    return el("div", { class: "pursuit-scroll" }, el("table", { "data-side": side }, head, ...bodies));
  }
}
