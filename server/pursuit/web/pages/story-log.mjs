// The story of this round and the last, in a box that is always on screen and always shows the newest lines.
// Where the service has marked one of those as the climax, it is the first in sight.
/** @import {ChaseEvent, Update} from "../foundry/shared/types.mjs" */
import { el } from "../foundry/shared/dom.mjs";
import { tr } from "../foundry/shared/language.mjs";
import { worded } from "./words.mjs";

export class StoryLog {
  element = el("section", { class: "story-log pursuit-story", tabindex: 0 });
  /** @type {ChaseEvent[]} What the latest command said that belongs to no card, such as an undo or a rest. */
  #asides = [];
  /** What is drawn, so that an update with no news leaves the reader's place alone. */
  #drawn = "";

  constructor() {
    worded(this.element, () => tr("What happened"), "ariaLabel");
    new ResizeObserver(() => this.#scrollToNewest()).observe(this.element);
  }

  /**
   * @param {Update} update
   * @param {string[]} [own] The reader's runners, whose lines stand out.
   */
  show({ seq, events, view: { cards } }, own = []) {
    const asides = events.filter(({ text, round, secret }) => text && !round && !secret);
    this.#asides = [...this.#asides, ...asides].filter((event) => event.seq === seq);
    const story = [...cards.flatMap((card) => card.story), ...this.#asides];
    const drawn = JSON.stringify([story, cards.map(({ id, title }) => [id, title])]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const drawLine = (/** @type {ChaseEvent} */ { type, tone, text, who = "", seq: step, climax }) => {
      const marks = { "data-own": own.includes(who), "data-newest": step === story.at(-1)?.seq };
      return el("p", { "data-type": type, "data-tone": tone, "data-climax": climax, ...marks }, text);
    };
    this.element.replaceChildren(
      ...cards.flatMap((card) => [el("h2", {}, card.title), ...card.story.map(drawLine)]),
      ...this.#asides.map(drawLine),
    );
    this.element.hidden = !cards.length && !story.length;
    this.#scrollToNewest();
  }

  #scrollToNewest() {
    const newest = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("[data-newest]")]);
    const first = newest.find((line) => "climax" in line.dataset) ?? newest[0];
    this.element.scrollTop = (first?.offsetTop ?? 0) - 6;
  }
}
