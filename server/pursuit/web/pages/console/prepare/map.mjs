/** @import {RouteMap} from "../../../foundry/shared/replies.mjs" */
/** @import {Forms} from "./forms.mjs" */
import { button, el } from "../../../foundry/shared/dom.mjs";
import { tr } from "../../../foundry/shared/language.mjs";
import { drawRouteMap } from "../../../foundry/shared/route-map.mjs";
import { equal } from "../../../foundry/shared/setup-model.mjs";
import { drawSection } from "../desk.mjs";

/** The map beside a route's forms, and its warnings. */
export class MapPanel {
  #warnings = el("ul", { class: "prepare-warnings", "aria-live": "polite" });
  #drawing = el("div", { class: "prepare-drawing" });
  element = drawSection(tr("Map"), this.#warnings, this.#drawing);
  /** @type {string | undefined} What was last drawn, so that typing which changes nothing redraws nothing. */
  #drawn;
  /** @type {RouteMap["warnings"]} Screen readers announce them, so they are drawn only when they change. */
  #warned = [];
  #forms;

  /** @param {Forms} forms */
  constructor(forms) {
    this.#forms = forms;
    this.element.hidden = true;
  }

  /** @param {RouteMap | undefined} map */
  show(map) {
    const current = this.#forms.openPlace?.id;
    const drawn = JSON.stringify([map, current]);
    this.element.hidden = !map;
    if (!map || drawn === this.#drawn) return;
    this.#drawn = drawn;
    const choose = (/** @type {string} */ id) => this.#forms.show(id);
    const lines = map.warnings.map(({ place, text }) =>
      el("li", {}, place ? button({}, () => choose(place), text) : text),
    );
    if (!equal(map.warnings, this.#warned)) this.#warnings.replaceChildren(...lines);
    this.#warned = map.warnings;
    const { scrollTop } = this.#drawing;
    this.#drawing.replaceChildren(drawRouteMap(map, { label: tr("Map of the route"), current, choose }));
    this.#drawing.scrollTop = scrollTop;
    this.#reveal();
  }

  /** Scrolls the map, and never the page, to the open place. */
  #reveal() {
    const box = this.#drawing.querySelector("[aria-current]")?.getBoundingClientRect();
    const frame = this.#drawing.getBoundingClientRect();
    if (!box || (box.top >= frame.top && box.bottom <= frame.bottom)) return;
    this.#drawing.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
  }
}
