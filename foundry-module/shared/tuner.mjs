/** @import {Tuned} from "./replies.mjs" */
/** @import {Input, Json} from "./types.mjs" */
import { button, el } from "./dom.mjs";
import { equal } from "./setup-model.mjs";

/** The buttons that tune a chase to its party, and the line that says what to expect. */
export class Tuner {
  #buttons = el("div", { class: "pursuit-inline" });
  #verdict = el("p", { "aria-live": "polite" });
  element = el("div", { class: "pursuit-tuner", role: "group" }, this.#buttons, this.#verdict);
  /** @type {Json | undefined} The setup that the form now shows. */
  #setup;
  /** @type {Input | undefined} */
  #levels;
  /** Counts requests and edits, so that an answer to an earlier setup is dropped. */
  #version = 0;
  #ask;
  #apply;

  /**
   * @param {(setup: Json, level: string) => Promise<Tuned>} ask
   * @param {(options: Json) => void} apply Puts these options in the form, which then calls `update`.
   */
  constructor(ask, apply) {
    this.#ask = ask;
    this.#apply = apply;
  }

  /**
   * Follows the form. A verdict is taken down as soon as the setup that it was for has changed.
   * @param {Json} setup
   * @param {Input} [levels] The chosen rules' `tuning`. With none, nothing is shown.
   */
  update(setup, levels) {
    if (!equal(levels, this.#levels)) this.#draw(levels);
    if (!equal(setup, this.#setup)) this.#show("");
    this.#setup = setup;
    this.element.hidden = !levels;
  }

  /** @param {Input} [levels] */
  #draw(levels) {
    this.#levels = levels;
    this.element.ariaLabel = levels?.label ?? null;
    const choices = (levels?.choices ?? []).map(({ value, label }) =>
      button({ name: "level", value, "aria-pressed": "false" }, () => this.#tune(value), label),
    );
    this.#buttons.replaceChildren(el("span", {}, levels?.label), ...choices);
  }

  /** @param {string} level */
  async #tune(level) {
    this.#show("…", level);
    const version = this.#version;
    /** @type {{text: string, options?: Json}} */
    const { text, options } = await this.#ask(this.#setup ?? {}, level).catch(({ message }) => ({ text: message }));
    if (version !== this.#version) return;
    if (options) this.#apply(options);
    this.#show(text, options && level);
  }

  /**
   * @param {string} verdict
   * @param {string} [level] The one to show as chosen.
   */
  #show(verdict, level) {
    this.#version++;
    this.#verdict.textContent = verdict;
    for (const each of this.#buttons.querySelectorAll("button")) each.ariaPressed = String(each.value === level);
  }
}
