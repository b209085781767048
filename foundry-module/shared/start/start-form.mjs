/** @import {Draft, Json} from "../types.mjs" */
/** @import {Picture} from "../track/poster.mjs" */
import { button, el, randomId } from "../dom.mjs";
import { drawForm } from "../form.mjs";
import { tr, trLater } from "../language.mjs";
import { Refusal } from "../link.mjs";
import { patch } from "../patch.mjs";
import { equal, expandPacks, formOf, stanceOf } from "../setup-model.mjs";
import { drawPoster } from "../track/poster.mjs";
import { drawFacts, Gallery } from "./gallery.mjs";
import { Improvise } from "./improvise.mjs";
import { drawLineup } from "./lineup.mjs";
import { Numbers } from "./numbers.mjs";

/**
 * What the console and Foundry each do in their own way.
 * @typedef {object} Host
 * @property {(setup: Json) => Promise<unknown>} start
 * @property {(error: unknown) => string} explain
 * @property {string} address The service's.
 * @property {HTMLElement[]} tools Other ways to come by a chase.
 * @property {(HTMLElement | undefined)[]} extras More for the foot of the numbers.
 * @property {HTMLElement} [care] Buttons that bear on the party, and go under it.
 */

/** @type {Record<string, string>} */
const AGAINST = {
  runners: trLater("Chased by {names}"),
  pursuers: trLater("Chasing {names}"),
  neither: trLater("Against {names}"),
};

const drawNote = (/** @type {string} */ note) => el("p", { class: "pursuit-note" }, note);

/** Starts a chase: the choice of one, then the party, the level and Start. Its numbers are one step further in. */
export class StartForm {
  #notes = el("div", { class: "pursuit-notes" });
  #picture = el("div", {});
  #words = el("div", { "aria-live": "polite" });
  #party = el("ul", { class: "pursuit-lineup" });
  #warnings = el("div", { class: "pursuit-notes", role: "status" });
  /** @type {Picture | undefined} */
  #pictured;
  #draft;
  #host;
  #gallery;
  #improvise;
  #choosing;
  #detailing;
  #toggle;

  /**
   * @param {Draft} draft
   * @param {Host & import("./numbers.mjs").Helpers} host
   */
  constructor(draft, host) {
    this.#draft = draft;
    this.#host = host;
    const numbers = (this.numbers = new Numbers(draft, host));
    this.#gallery = new Gallery((name) => numbers.usePreset(name), host.tools);
    this.#improvise = new Improvise(draft, numbers);
    this.#choosing = el("div", { class: "pursuit-step" }, this.#improvise.element, this.#gallery.element);
    const back = button({}, () => this.showChases(), tr("Back to the chases"));
    const heading = el("header", {}, el("h2", { tabindex: -1 }, tr("Numbers and options")), back);
    const step = { class: "pursuit-step pursuit-numbers", id: randomId(), hidden: true };
    this.#detailing = el("div", step, heading, numbers.element, numbers.forecast.element, ...host.extras);
    const toggle = { "aria-controls": step.id, "aria-expanded": "false" };
    const turn = () => (this.#detailing.hidden ? this.showNumbers() : this.showChases());
    this.#toggle = button(toggle, turn, tr("Numbers and options"));
    const plan = el(
      "div",
      { class: "pursuit-plan" },
      el("div", { class: "pursuit-chosen" }, this.#picture, this.#words),
      el("header", {}, el("h3", {}, tr("The party")), this.#toggle),
      this.#party,
      host.care,
      this.#warnings,
    );
    const parts = [this.#notes, this.#choosing, this.#detailing, plan];
    const form = drawForm(tr("Start the chase"), () => this.#start(), host.explain, ...parts);
    form.querySelector(":scope > footer")?.prepend(numbers.tuner.element);
    // Enter in a box would start the chase.
    form.addEventListener("keydown", (event) => {
      const inBox = /** @type {Element} */ (event.target).matches("input, select");
      if (event.key === "Enter" && inBox) event.preventDefault();
    });
    this.element = el("div", { class: "pursuit-start" }, form);
    numbers.element.addEventListener("setup", () => this.#show());
    numbers.forecast.element.addEventListener("forecast", () => this.#showParty());
    this.#show();
  }

  /** Shows the gallery, with the keyboard on whatever is chosen. */
  showChases() {
    this.#turnTo(this.#choosing);
    const chosen = this.#choosing.querySelector(":checked") ?? this.#choosing.querySelector("button");
    /** @type {HTMLElement} */ (chosen).focus();
  }

  showNumbers() {
    this.#turnTo(this.#detailing);
    this.#detailing.querySelector("h2")?.focus();
  }

  /** @param {HTMLElement} step */
  #turnTo(step) {
    for (const each of [this.#choosing, this.#detailing]) each.hidden = each !== step;
    this.#toggle.ariaExpanded = String(step === this.#detailing);
  }

  async #start() {
    try {
      await this.#host.start(await this.numbers.toStart());
    } catch (error) {
      if (error instanceof Refusal && error.field) this.#turnTo(this.#detailing);
      throw error;
    }
  }

  #show() {
    const draft = this.#draft;
    const poster = draft.gallery.find(({ name }) => name === draft.setup.origin?.name);
    this.#notes.replaceChildren(...draft.notes.map(drawNote));
    this.#gallery.show(draft.gallery, poster?.name);
    this.#improvise.show(!poster);
    this.#showParty();

    const { picture, words } = poster ? { picture: poster, words: [drawFacts(poster)] } : this.#improvised();
    if (poster && !this.numbers.unchanged) words.push(el("small", {}, tr("With your changes")));
    const nameless = this.#improvise.prepared ? tr("A prepared chase") : tr("An improvised chase");
    const title = el("h2", {}, poster?.name ?? nameless);
    const text = [title, ...words].map(({ textContent }) => textContent).join("");
    if (text !== this.#words.textContent) this.#words.replaceChildren(title, ...words);
    if (!equal(picture, this.#pictured)) this.#picture.replaceChildren(drawPoster(picture));
    this.#pictured = picture;
  }

  #showParty() {
    const { chances, notes } = this.numbers.forecast.latest;
    patch(this.#party, drawLineup(this.#draft, chances, this.#host));
    if (notes.join("") !== this.#warnings.textContent) this.#warnings.replaceChildren(...notes.map(drawNote));
  }

  /** @returns {{picture: Picture, words: HTMLElement[]}} */
  #improvised() {
    const [draft, { ground, prepared, foesInSight: foes }] = [this.#draft, this.#improvise];
    const side = stanceOf(draft);
    const names = foes.flatMap(({ name }) => name ?? []).join(", ");
    const against = names && tr(AGAINST[side ?? "neither"], { names });
    const hunt = side === "pursuers";
    const silhouette = foes.length ? (foes[0].silhouette ?? (hunt ? "fugitive" : "shadow")) : null;
    const terrain = draft.setup.options.scenery ?? ground?.terrain ?? "plain";
    const form = formOf(draft);
    const usual = draft.rulesets.find(({ party }) => party === form.party)?.name === form.name;
    const facts = [against, !prepared && ground?.label, !usual && form.title].filter(Boolean);
    return {
      picture: { terrain, silhouette, count: expandPacks(foes).length, hunt },
      words: [el("small", { class: "pursuit-facts" }, facts.join(" · "))],
    };
  }
}
