/** @import {Ground} from "../replies.mjs" */
/** @import {Draft, Json} from "../types.mjs" */
/** @import {Numbers} from "./numbers.mjs" */
import { button, el, randomId } from "../dom.mjs";
import { tr, trAs, trLater } from "../language.mjs";
import { equal, formOf, sidesOf, stanceOf } from "../setup-model.mjs";
import { drawPoster } from "../track/poster.mjs";

const SIDES = [
  { side: "runners", label: trLater("Players flee") },
  { side: "pursuers", label: trLater("Players give chase") },
];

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
  #sides;
  #offer;

  /**
   * @param {Draft} draft
   * @param {Numbers} numbers
   */
  constructor(draft, numbers) {
    this.#draft = draft;
    this.#numbers = numbers;
    this.#sides = SIDES.map(({ side, label }) =>
      button({}, () => numbers.improvise((rules) => rules.useSide(side)), tr(label)),
    );
    this.#offer = button({}, () => numbers.improvise((rules) => draft.offer && rules.useRules(draft.offer.ruleset)));
    this.#grounds.ariaLabel = tr("The setting");
    this.#foe.placeholder = tr("A name, or Ghoul x6");
    this.#foe.addEventListener("input", () => {
      const name = this.#foe.value || undefined;
      numbers.improvise(() => Object.assign(this.foesInSight[0] ?? this.#addFoe(), { name }));
    });
    const sides = { class: "pursuit-sides", role: "group", "aria-label": tr("The players") };
    const foe = el("label", { class: "pursuit-foe" }, this.#foeLabel, this.#foe);
    this.element = el(
      "div",
      { class: "pursuit-improvise" },
      el("header", {}, el("h2", {}, tr("Improvise")), el("div", sides, ...this.#sides), foe),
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
    const draft = this.#draft;
    const side = chosen ? stanceOf(draft) : undefined;
    this.#sides.forEach((each, index) => (each.ariaPressed = String(SIDES[index].side === side)));
    /** @type {Record<string, string>} */
    const foe = {
      runners: trAs("before a foe's name", "Chased by"),
      pursuers: trAs("before a foe's name", "Chasing"),
      neither: trAs("before a foe's name", "Against"),
    };
    this.#foeLabel.textContent = foe[chosen ? (side ?? "neither") : "runners"];
    if (document.activeElement !== this.#foe) this.#foe.value = (chosen && this.foesInSight[0]?.name) || "";
    const inUse = chosen && draft.setup.ruleset === draft.offer?.ruleset;
    this.#offer.ariaPressed = String(inUse);
    this.#offer.textContent = inUse ? tr("In use") : tr("Use these rules");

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
