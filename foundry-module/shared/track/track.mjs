/** @import {Card, TrailStep} from "../replies.mjs" */
/** @import {Figure} from "../types.mjs" */
import { el } from "../dom.mjs";
import { part, setNumbers, showStyled, syncChildren } from "./elements.mjs";
import { drawLane, layOutLane, makeLane } from "./lane.mjs";

/**
 * @typedef {"lower" | "side" | "full" | "strip" | "compact" | "console"} Variant
 *   The overlay's three layouts, and then Foundry's, the phone's and the console's.
 */

const STYLES = ["palette.css", "face.css", "scenery.css", "lane.css", "route.css", "variants.css"];

/**
 * The picture of a chase, drawn from a public card alone. It has a shadow root, and loads its own styles and art,
 * so a page only has to put `element` somewhere. The `--pursuit-` variables of docs/streaming.md restyle it.
 */
export class ChaseTrack {
  element = el("div", { class: "pursuit-scene", role: "img", hidden: true });
  #root = this.element.attachShadow({ mode: "open" });
  #portrait;

  /**
   * @param {object} options
   * @param {Variant} options.variant
   * @param {(figure: Figure) => string | null | undefined} options.portrait The URL of someone's picture, if any.
   */
  constructor({ variant, portrait }) {
    this.#portrait = portrait;
    this.element.dataset.variant = variant;
    const heading = el("div", { class: "heading" }, el("strong", { dir: "auto" }), el("span", {}));
    const frame = el("div", { class: "frame" }, heading, el("div", { class: "lanes" }));
    frame.append(el("div", { class: "trail" }));
    /** Settles once the styles have loaded. Until then the track takes up no room. */
    this.ready = showStyled(this.#root, STYLES, frame);
    new ResizeObserver(() => this.layOut()).observe(frame);
  }

  /**
   * @param {Card | undefined} card The newest card. With none, or one that has no scene, the track is hidden.
   * @param {string[]} [following] Runners' ids. If the party is split, only one lane is drawn: theirs.
   */
  draw(card, following) {
    const [scene, track] = [card?.scene, card?.track];
    this.element.hidden = !scene;
    if (!card || !scene || !track) return;
    const fresh = this.element.dataset.chase !== card.chase;
    const { terrain, mood, summary, cast, marks } = scene;
    const theirs = scene.lanes.find(({ who }) => who.some((id) => following?.includes(id)));
    const own = following && (theirs ?? scene.lanes[0]);
    const [lanes, where] = own ? [[own], own.name || scene.where] : [scene.lanes, scene.where];
    Object.assign(this.element.dataset, { chase: card.chase, kind: track.kind, terrain, mood });
    this.element.toggleAttribute("data-split", lanes.length > 1);
    this.element.toggleAttribute("data-hunt", scene.hunt);
    this.element.toggleAttribute("data-together", Boolean(track.together));
    this.element.lang = card.language;
    this.element.ariaLabel = `${where}. ${summary}`;
    setNumbers(this.element, { round: card.order[1], lanes: lanes.length });
    part(".heading strong", this.#root).textContent = where;
    part(".heading span", this.#root).textContent = summary;

    const figures = new Map([...card.rows, ...card.pursuers].map((figure) => [figure.id, figure]));
    const imageOf = (/** @type {string} */ id) => this.#portrait(/** @type {Figure} */ (figures.get(id)));
    syncChildren(
      part(".lanes", this.#root),
      lanes.map((lane, index) => ({ ...lane, id: String(index) })),
      makeLane,
      (element, lane) => drawLane(element, lane, { cast, marks, goal: track.goal, meter: track.meter, imageOf }),
    );
    part(".trail", this.#root).replaceChildren(...scene.trail.map(drawStep));
    this.layOut();
    if (fresh) this.settle();
  }

  /** Fits the tokens and labels to the room that there is now. */
  layOut() {
    const together = this.element.hasAttribute("data-together");
    for (const lane of part(".lanes", this.#root).children) layOutLane(/** @type {HTMLElement} */ (lane), together);
    shortenTrail(part(".trail", this.#root));
  }

  /** Cuts straight to the picture, where gliding from the last one would mean nothing. */
  settle() {
    for (const animation of this.#root.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  }
}

/**
 * Leaves out the names of places that have been passed, oldest first, until the rest fit.
 * @param {HTMLElement} trail
 */
function shortenTrail(trail) {
  const passed = /** @type {HTMLElement[]} */ ([...trail.querySelectorAll("span:not([data-here])")]);
  for (const name of passed) name.hidden = false;
  for (const name of passed) name.hidden = trail.scrollWidth > trail.clientWidth;
}

/**
 * @param {TrailStep} step
 * @returns {HTMLElement}
 */
function drawStep({ name, here, next }) {
  const onward = next.length > 0 && el("div", { class: "onward", "data-fork": next.length > 1 }, ...next.map(drawStep));
  return el("div", { class: "step" }, el("span", { dir: "auto", "data-here": here }, name || "…"), onward);
}
