// The map of the running chase, on the referee's desk. It is fetched when the desk says that it has changed.
/** @import {MapBox, RouteMap} from "./replies.mjs" */
import { button, el } from "./dom.mjs";
import { tr } from "./language.mjs";
import { drawRouteMap } from "./route-map.mjs";

/** No desk has this version, so the next update asks again. */
const RETRY = "retry";

export class DeskMap {
  /** @type {() => Promise<RouteMap>} */
  #fetch;
  /** @type {string | undefined} The version that was last asked for. */
  #version;
  /** @type {string | undefined} The place whose ways are listed. */
  #chosen;
  #scrolled = { top: 0, left: 0 };
  #view = el("div", { class: "pursuit-map-view" });
  #details = el("div", { class: "pursuit-map-details", role: "status" });
  #large = el("dialog", { class: "pursuit-map-large pursuit-window" });
  /** @type {RouteMap | undefined} */
  #map;

  /**
   * @param {() => Promise<RouteMap>} fetch
   */
  constructor(fetch) {
    this.#fetch = fetch;
    const fold = () => {
      heading.ariaExpanded = String(heading.ariaExpanded !== "true");
    };
    // Not a `details`, whose content cannot shrink to the room that the desk has left.
    const heading = button({ "aria-expanded": "true" }, fold, tr("The map"));
    const header = el("header", {}, heading, button({}, () => this.#enlarge(), tr("See it whole")));
    /** It keeps itself current, so put this same element into each redraw. */
    this.element = el("div", { class: "pursuit-map", hidden: true }, header, this.#view, this.#details);
    this.#large.ariaLabel = tr("The map");
    this.#large.addEventListener("close", () => this.#large.remove());
    // Foundry would close every window at Escape.
    this.#large.addEventListener("keydown", (event) => event.stopPropagation());
    const resized = () => this.#reveal(this.#view.querySelector("[aria-current]") ?? this.#party());
    new ResizeObserver(resized).observe(this.#view);
    this.#view.addEventListener("scroll", () => {
      this.#scrolled = { top: this.#view.scrollTop, left: this.#view.scrollLeft };
    });
  }

  /** @param {string | undefined} version The desk's `map`. With none, the map is taken off the page. */
  show(version) {
    // An element that is moved into a new window forgets how far it was scrolled.
    requestAnimationFrame(() => this.#view.scrollTo(this.#scrolled));
    if (version === this.#version) return;
    this.#version = version;
    if (version) this.#load(version);
    else this.#draw(undefined);
  }

  /** @param {string} version */
  async #load(version) {
    const map = await this.#fetch().catch(() => undefined);
    if (version !== this.#version) return;
    this.#draw(map);
    this.#reveal(this.#party());
    if (map) return;
    this.element.hidden = false;
    this.#details.append(tr("The map could not be drawn just now. It is tried again after the next move."));
    this.#version = RETRY;
  }

  /** @param {RouteMap | undefined} map */
  #draw(map) {
    this.#map = map;
    if (this.#large.open) this.#enlarge();
    const focused = this.#view.querySelector(":focus")?.getAttribute("data-place");
    const chosen = map?.places.find(({ id }) => id === this.#chosen);
    this.#chosen = chosen?.id ?? undefined;
    const choose = (/** @type {string} */ place) => {
      this.#chosen = place === this.#chosen ? undefined : place;
      this.#draw(map);
    };
    const label = tr("The map");
    this.element.hidden = !map;
    this.#view.replaceChildren(map ? drawRouteMap(map, { label, current: this.#chosen, choose }) : "");
    this.#details.tabIndex = chosen ? 0 : -1;
    this.#details.replaceChildren(...(chosen ? drawDetails(chosen) : []));
    const boxes = [...this.#view.querySelectorAll("button")];
    boxes.find((box) => box.dataset.place === focused)?.focus({ preventScroll: true });
  }

  /** Shows the map over the page, or closes that view if there is no map. */
  #enlarge() {
    const close = () => this.#large.close();
    if (!this.#map) {
      close();
      return;
    }
    const whole = drawRouteMap(this.#map, { label: tr("See it whole") });
    this.#large.replaceChildren(button({}, close, tr("Close the map")), whole);
    if (this.#large.open) return;
    document.body.append(this.#large);
    this.#large.showModal();
  }

  /** @returns {Element | undefined} The box of the foremost part of the party. */
  #party() {
    const boxes = [...this.#view.querySelectorAll('.pursuit-map-box:has([data-label="who"])')];
    return boxes.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top).at(-1);
  }

  /**
   * Scrolls the map, and not the page, to a box and what lies ahead of it.
   * @param {Element | undefined} place
   */
  #reveal(place) {
    if (!place) return;
    const box = place.getBoundingClientRect();
    const view = this.#view.getBoundingClientRect();
    this.#view.scrollBy({
      top: box.top - view.top - Math.max(0, (view.height - box.height) / 4),
      left: box.left - view.left - (view.width - box.width) / 2,
    });
    this.#scrolled = { top: this.#view.scrollTop, left: this.#view.scrollLeft };
  }
}

/**
 * Says in full what a box may have had to cut short, and where each way leads.
 * @param {MapBox} box
 * @returns {HTMLElement[]}
 */
function drawDetails({ name, note, labels, ways }) {
  const facts = [note, ...labels.filter(({ kind }) => kind !== "ways").map(({ text }) => text)];
  return [
    el("p", {}, el("strong", {}, name), " ", facts.filter(Boolean).join(" · ")),
    el("ul", {}, ...ways.map((way) => el("li", {}, `${way.name} → ${way.leads}`))),
  ];
}
