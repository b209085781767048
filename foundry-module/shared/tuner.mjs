/** @import {Tuned} from "./replies.mjs" */
/** @import {Input, Json} from "./types.mjs" */
import { Asker, pause } from "./asker.mjs";
import { button, el } from "./dom.mjs";
import { equal } from "./setup-model.mjs";

/** Time for a first answer, and for the one before it that may still be on its way. */
const START_PATIENCE_MS = 800;

/** The buttons that tune a chase to its party, and the line that says what to expect. */
export class Tuner {
  #buttons = el("div", { class: "pursuit-inline" });
  #verdict = el("p", { "aria-live": "polite" });
  element = el("div", { class: "pursuit-tuner", role: "group" }, this.#buttons, this.#verdict);
  /** @type {Json | undefined} What `follow` has found for the setup that the form now shows. */
  found;
  /** @type {Map<string, number>} What `follow` last found at each level. The service keeps it if it still fits. */
  #shown = new Map();
  /** @type {Json | undefined} The setup that the form now shows. */
  #setup;
  /** @type {Input | undefined} */
  #levels;
  #asker = new Asker();
  #ask;
  #choose;

  /**
   * @param {(body: Json) => Promise<Tuned>} ask
   * @param {(level: string) => void} choose Hears of a click on a level, and answers with `follow` or `tuneOnce`.
   */
  constructor(ask, choose) {
    this.#ask = ask;
    this.#choose = choose;
  }

  /**
   * Takes a setup whose difficulty is set. A verdict is taken down as soon as the setup that it was for has changed.
   * @param {Json} setup
   * @param {Input} [levels] The chosen rules' `tuning`. With none, nothing is shown.
   * @param {string} [note] Shown in the verdict's place.
   */
  update(setup, levels, note = "") {
    if (!equal(setup, this.#setup)) {
      this.#asker.cancel();
      this.#show(note);
    }
    this.#take(setup, levels);
  }

  /**
   * Takes a setup that has no difficulty, and tunes it. The setup is not changed.
   * @param {Json} setup
   * @param {Input} levels
   * @param {string} level
   * @param {(tuned?: Tuned) => void} hear Is given each answer, or nothing if the setup cannot be tuned.
   */
  follow(setup, levels, level, hear) {
    this.#take(setup, levels);
    this.#wait(level);
    this.#asker.ask({
      request: (thorough) => this.#ask({ setup, level, thorough, shown: this.#shown.get(level) }),
      show: (tuned) => {
        this.found = tuned.options;
        this.#shown.set(level, Object.values(tuned.options)[0]);
        this.#show(tuned.text, level);
        hear(tuned);
      },
      fail: () => {
        this.#show("", level);
        hear();
      },
    });
  }

  /** @returns {Promise<unknown>} Settles once no first answer is awaited, or in a moment if one is slow. */
  settled() {
    return Promise.race([this.#asker.answered(), pause(START_PATIENCE_MS)]);
  }

  /**
   * @param {Json} setup
   * @param {Input} [levels]
   */
  #take(setup, levels) {
    if (!equal(levels, this.#levels)) this.#draw(levels);
    this.#setup = setup;
    this.found = undefined;
    this.element.hidden = !levels;
  }

  /** @param {Input} [levels] */
  #draw(levels) {
    this.#levels = levels;
    this.element.ariaLabel = levels?.label ?? null;
    const choices = (levels?.choices ?? []).map(({ value, label }) =>
      button({ name: "level", value, "aria-pressed": "false" }, () => this.#choose(value), label),
    );
    this.#buttons.replaceChildren(el("span", {}, levels?.label), ...choices);
  }

  /**
   * Tunes the setup as it stands.
   * @param {string} level
   * @param {(options: Json) => void} apply Puts the options in the form, which then calls `update`.
   */
  tuneOnce(level, apply) {
    this.#wait(level);
    this.#asker.ask({
      once: true,
      request: () => this.#ask({ setup: this.#setup, level }),
      show: ({ options, text }) => {
        apply(options);
        this.#show(text, level);
      },
      fail: ({ message }) => this.#show(message),
    });
  }

  /** @param {string} level The verdict stays, marked as out of date, so that Start does not move under the pointer. */
  #wait(level) {
    this.#show(this.#verdict.textContent || "…", level);
    this.#verdict.ariaBusy = "true";
  }

  /**
   * @param {string} verdict
   * @param {string} [level] The one to show as chosen.
   */
  #show(verdict, level) {
    if (verdict !== this.#verdict.textContent) this.#verdict.textContent = verdict;
    this.#verdict.ariaBusy = "false";
    for (const each of this.#buttons.querySelectorAll("button")) each.ariaPressed = String(each.value === level);
  }
}
