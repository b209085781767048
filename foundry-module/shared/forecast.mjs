/** @import {Forecast as Reply} from "./replies.mjs" */
/** @import {Json} from "./types.mjs" */
import { Asker } from "./asker.mjs";
import { el } from "./dom.mjs";

/** The list of each runner's chances. Its element is sent a `forecast` event when they change. */
export class Forecast {
  element = el("ul", { class: "pursuit-forecast", "aria-live": "polite" });
  /** @type {Reply} */
  latest = { lines: [], chances: {}, notes: [] };
  #asker = new Asker();
  #ask;
  #excuse;

  /**
   * @param {(body: Json) => Promise<Reply>} ask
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
      show: (reply) => this.show(reply),
      fail: (error) => this.show({ lines: this.#excuse(error), chances: {}, notes: [] }),
    });
  }

  /** Marks the lines as out of date, until `show` is given new ones. */
  wait() {
    this.#asker.cancel();
    this.element.ariaBusy = "true";
  }

  /** @param {Reply} reply */
  show(reply) {
    this.latest = reply;
    this.element.replaceChildren(...reply.lines.map((line) => el("li", {}, line)));
    this.element.ariaBusy = "false";
    this.element.dispatchEvent(new Event("forecast"));
  }
}
