/** @import {Json} from "./types.mjs" */
import { el } from "./dom.mjs";

const TYPING_PAUSE_MS = 400;

/** The list of each runner's chances, under the setup form. */
export class Forecast {
  element = el("ul", { class: "pursuit-forecast", "aria-live": "polite" });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #ask;

  /** @param {(setup: Json) => Promise<{lines: string[]}>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * Marks the lines as out of date, and replaces them once the typing has paused.
   * @param {Json} setup
   */
  update(setup) {
    this.element.ariaBusy = "true";
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      // A half-typed setup is refused, and has no odds. Starting it would say what is wrong.
      const { lines } = await this.#ask(setup).catch(() => ({ lines: [] }));
      if (timer !== this.#timer) return;
      this.element.replaceChildren(...lines.map((line) => el("li", {}, line)));
      this.element.ariaBusy = "false";
    }, TYPING_PAUSE_MS);
    this.#timer = timer;
  }
}
