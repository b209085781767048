/** @import {Json} from "./types.mjs" */
import { Asker } from "./asker.mjs";
import { el } from "./dom.mjs";

/** The list of each runner's chances, under the setup form. */
export class Forecast {
  element = el("ul", { class: "pursuit-forecast", "aria-live": "polite" });
  #asker = new Asker();
  #ask;
  #excuse;

  /**
   * @param {(body: Json) => Promise<{lines: string[]}>} ask
   * @param {(error: any) => string[]} [excuse] By default a half-typed setup shows nothing. Start says what is wrong.
   */
  constructor(ask, excuse = () => []) {
    this.#ask = ask;
    this.#excuse = excuse;
  }

  /**
   * Marks the lines as out of date, and replaces them once the typing has paused.
   * @param {Json} setup
   */
  update(setup) {
    this.wait();
    this.#asker.ask({
      request: (thorough) => this.#ask({ setup, thorough }),
      show: ({ lines }) => this.show(lines),
      fail: (error) => this.show(this.#excuse(error)),
    });
  }

  /** Marks the lines as out of date, until `show` is given new ones. */
  wait() {
    this.#asker.cancel();
    this.element.ariaBusy = "true";
  }

  /** @param {string[]} lines */
  show(lines) {
    this.element.replaceChildren(...lines.map((line) => el("li", {}, line)));
    this.element.ariaBusy = "false";
  }
}
