/** @import {Poster} from "../replies.mjs" */
import { el, randomId } from "../dom.mjs";
import { tr } from "../language.mjs";
import { equal } from "../setup-model.mjs";
import { drawPoster } from "../track/poster.mjs";

/** @type {(text: string) => string} So that "foret" finds "Forêt". */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{Diacritic}/gu, "");

/** The table's own chases and the ready-made ones, as one choice. */
export class Gallery {
  #shelves = el("div", { class: "pursuit-stack", role: "radiogroup" });
  #search = el("input", { type: "search" });
  #none = el("p", { class: "pursuit-note", role: "status", hidden: true });
  #group = randomId();
  /** @type {Poster[] | undefined} */
  #posters;
  /** @type {string | undefined} */
  #chosen;
  #choose;

  /**
   * @param {(name: string) => void} choose
   * @param {HTMLElement[]} tools Other ways to come by a chase.
   */
  constructor(choose, tools) {
    this.#choose = choose;
    this.#shelves.ariaLabel = tr("Choose a chase");
    Object.assign(this.#search, { ariaLabel: tr("Find a chase"), placeholder: tr("Find: rooftops, dragon…") });
    this.#none.textContent = tr("No chase has those words. Try others, or improvise one.");
    this.#search.addEventListener("input", () => this.#filter());
    const header = el("header", {}, el("h2", {}, tr("Choose a chase")), this.#search, ...tools);
    this.element = el("div", { class: "pursuit-gallery" }, header, this.#shelves, this.#none);
  }

  /**
   * @param {Poster[]} posters
   * @param {string | undefined} chosen A poster's name. When it changes, that one is brought into sight.
   */
  show(posters, chosen) {
    if (!equal(posters, this.#posters)) this.#draw(posters);
    const radios = [...this.#shelves.querySelectorAll("input")];
    for (const radio of radios) radio.checked = radio.value === chosen;
    const tile = radios.find(({ checked }) => checked)?.parentElement;
    if (tile && chosen !== this.#chosen) {
      if (tile.hidden) this.#search.value = "";
      this.#filter();
      tile.scrollIntoView({ block: "nearest" });
    }
    this.#chosen = chosen;
  }

  /** @param {Poster[]} posters */
  #draw(posters) {
    this.#posters = posters;
    const mixed = posters.some(({ own }) => own);
    const shelves = [true, false].map((own) => {
      const tiles = posters.filter((poster) => poster.own === own).map((poster) => this.#drawTile(poster));
      const heading = mixed && el("h3", {}, own ? tr("Your chases") : tr("Ready-made"));
      return el("div", { class: "pursuit-shelf" }, heading, ...tiles);
    });
    this.#shelves.replaceChildren(...shelves);
    this.#filter();
  }

  /**
   * @param {Poster} poster
   * @returns {HTMLElement}
   */
  #drawTile(poster) {
    const { name, pitch, own } = poster;
    const about = [el("span", { "data-secret": own }, pitch), drawFacts(poster)];
    const described = { "aria-label": name, "aria-describedby": about.map((each) => (each.id = randomId())).join(" ") };
    const radio = el("input", { type: "radio", name: this.#group, value: name, ...described });
    // Not `change`, so that a click on a chase whose numbers were edited puts them back. Arrow keys click too.
    radio.addEventListener("click", () => this.#choose(name));
    const words = [el("strong", {}, name), " ", about[0], " ", about[1]];
    return el("label", { class: "pursuit-tile", "data-terrain": poster.terrain }, radio, drawPoster(poster), ...words);
  }

  #filter() {
    const wanted = plain(this.#search.value).split(/\s+/);
    for (const shelf of /** @type {HTMLCollectionOf<HTMLElement>} */ (this.#shelves.children)) {
      const tiles = [...shelf.querySelectorAll("label")];
      for (const tile of tiles) {
        const words = plain(`${tile.textContent} ${tile.dataset.terrain}`);
        tile.hidden = !wanted.every((word) => words.includes(word));
      }
      shelf.hidden = tiles.every(({ hidden }) => hidden);
    }
    this.#none.hidden = Boolean(this.#shelves.querySelector("label:not([hidden])"));
  }
}

/**
 * @param {Pick<Poster, "kind" | "length" | "game">} poster
 * @returns {HTMLElement}
 */
export function drawFacts({ kind, length, game }) {
  return el("small", { class: "pursuit-facts" }, [kind, length, game].filter(Boolean).join(" · "));
}
