/** @import {Ground} from "../replies.mjs" */
/** @import {Draft, Json, Localize} from "../types.mjs" */
/** @import {Numbers} from "./numbers.mjs" */
import { button, el, randomId } from "../dom.mjs";
import { equal, formOf, sidesOf, stanceOf } from "../setup-model.mjs";
import { drawPoster } from "../track/poster.mjs";

const SIDES = ["runners", "pursuers"];

/** A chase with no preparation: whether the party flees, from whom, and where. Using it takes any preset off. */
export class Improvise {
  #grounds = el("div", { class: "pursuit-grounds", role: "radiogroup" });
  #foe = el("input", { type: "text", autocomplete: "off" });
  #foeLabel = el("span", {});
  #group = randomId();
  /** @type {Ground[] | undefined} */
  #offered;
  #draft;
  #numbers;
  #localize;
  #sides;
  #offer;

  /**
   * @param {Draft} draft
   * @param {Numbers} numbers
   * @param {Localize} localize
   */
  constructor(draft, numbers, localize) {
    this.#draft = draft;
    this.#numbers = numbers;
    this.#localize = localize;
    this.#sides = SIDES.map((side) =>
      button({}, () => numbers.improvise((rules) => rules.useSide(side)), localize(`Improvise.Side.${side}`)),
    );
    this.#offer = button({}, () => numbers.improvise((rules) => draft.offer && rules.useRules(draft.offer.ruleset)));
    this.#grounds.ariaLabel = localize("Improvise.Where");
    this.#foe.placeholder = localize("Improvise.FoeHint");
    this.#foe.addEventListener("input", () => {
      const name = this.#foe.value || undefined;
      numbers.improvise(() => Object.assign(this.foesInSight[0] ?? this.#addFoe(), { name }));
    });
    const sides = { class: "pursuit-sides", role: "group", "aria-label": localize("Improvise.Side.Label") };
    const foe = el("label", { class: "pursuit-foe" }, this.#foeLabel, this.#foe);
    this.element = el(
      "div",
      { class: "pursuit-improvise" },
      el("header", {}, el("h2", {}, localize("Improvise.Title")), el("div", sides, ...this.#sides), foe),
      this.#grounds,
      draft.offer && el("p", { class: "pursuit-offer" }, el("span", {}, draft.offer.text), this.#offer),
    );
  }

  /** @returns {Ground | undefined} Where the setup takes place, if that is one of those offered. */
  get ground() {
    const { grounds, setup } = this.#draft;
    const { option, choices = [] } = grounds[setup.ruleset] ?? {};
    const usual = formOf(this.#draft).options.find(({ path }) => path[0] === option)?.value;
    return choices.find(({ value }) => value === (option in setup.options ? setup.options[option] : usual));
  }

  /** @returns {boolean} Whether the setup has places of its own, as after a fight, and so is on no ground. */
  get prepared() {
    return Boolean(this.#draft.setup.options.places?.length);
  }

  /** @param {boolean} chosen The setup comes from no preset. */
  show(chosen) {
    const [draft, localize] = [this.#draft, this.#localize];
    const side = chosen ? stanceOf(draft) : undefined;
    this.#sides.forEach((each, index) => (each.ariaPressed = String(SIDES[index] === side)));
    this.#foeLabel.textContent = localize(`Improvise.Foe.${chosen ? (side ?? "neither") : "runners"}`);
    if (document.activeElement !== this.#foe) this.#foe.value = (chosen && this.foesInSight[0]?.name) || "";
    const inUse = chosen && draft.setup.ruleset === draft.offer?.ruleset;
    this.#offer.ariaPressed = String(inUse);
    this.#offer.textContent = localize(inUse ? "Improvise.Offer.chosen" : "Improvise.Offer.use");

    const offered = draft.grounds[this.#numbers.improvisingIn]?.choices ?? [];
    if (!equal(offered, this.#offered)) this.#grounds.replaceChildren(...offered.map((each) => this.#drawGround(each)));
    this.#offered = offered;
    const here = chosen && !this.prepared && this.ground?.value;
    for (const radio of this.#grounds.querySelectorAll("input")) radio.checked = radio.value === here;
  }

  /**
   * @param {Ground} ground
   * @returns {HTMLElement}
   */
  #drawGround({ value, label, terrain }) {
    const radio = el("input", { type: "radio", name: this.#group, value });
    radio.addEventListener("click", () => this.#numbers.improvise((rules) => rules.useGround(value)));
    return el("label", { class: "pursuit-ground" }, radio, drawPoster({ terrain }), el("strong", {}, label));
  }

  /** @returns {Json[]} */
  get #foes() {
    return this.#draft.setup[sidesOf(formOf(this.#draft)).foes];
  }

  /** @returns {Json[]} The other side, less those who lie in wait, who are a secret. */
  get foesInSight() {
    return this.#foes.filter((foe) => !foe.waits_at);
  }

  /** @returns {Json} */
  #addFoe() {
    this.#foes.unshift({ id: randomId() });
    return this.#foes[0];
  }
}
