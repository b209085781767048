// A little of PIXI 7, painted as DOM elements so that tests can see it.
import { element, styled } from "./dom.mjs";
import { only, strict, strictClass, violation } from "./strict.mjs";

/** The method that gives a display object's picture. */
export const PAINT = Symbol("paint");

const STYLE_KEYS = ["fontFamily", "fontSize", "fontWeight", "fill", "stroke", "strokeThickness", "align"];
const parents = new WeakMap();
const ruler = document.createElement("canvas").getContext("2d");

const colour = (value) => (typeof value === "number" ? `#${value.toString(16).padStart(6, "0")}` : value);
const point = () => strict("Point", { x: 0, y: 0, set(x = 0, y = x) { Object.assign(this, { x, y }); } });

export class Container {
  name = null;
  visible = true;
  #children = [];
  #position = point();
  #destroyed = false;

  get children() { return this.#children; }
  get destroyed() { return this.#destroyed; }

  get position() {
    if (this.#destroyed) throw violation(`use of a destroyed ${this.constructor.name}`);
    return this.#position;
  }

  /**
   * @param {Container[]} children
   * @returns {Container}
   */
  addChild(...children) {
    for (const child of children) {
      if (!(child instanceof Container)) throw violation("addChild needs a display object");
      if (this.destroyed || child.destroyed) throw violation("addChild with a destroyed display object");
      parents.get(child)?.removeChild(child);
      parents.set(child, this);
      this.#children.push(child);
    }
    return children[0];
  }

  /**
   * @param {Container[]} children
   * @returns {Container}
   */
  removeChild(...children) {
    this.#children = this.#children.filter((child) => !children.includes(child));
    return children[0];
  }

  /**
   * @param {string} name
   * @returns {Container | null}
   */
  getChildByName(name) {
    return this.#children.find((child) => child.name === name) ?? null;
  }

  /** @param {{children?: boolean} | boolean} [options] */
  destroy(options) {
    if (typeof options !== "boolean") only("destroy options", options, ["children"]);
    if (this.#destroyed) throw violation(`${this.constructor.name} destroyed twice`);
    parents.get(this)?.removeChild(this);
    if (options === true || options?.children) for (const child of this.#children) child.destroy(options);
    this.#children = [];
    this.#destroyed = true;
  }

  /** @returns {HTMLElement} */
  [PAINT]() {
    const children = this.#children.filter((child) => child.visible).map((child) => child[PAINT]());
    const node = element("div", { className: "pixi" }, ...children);
    if (this.name) node.dataset.name = this.name;
    return styled(node, { left: this.position.x, top: this.position.y });
  }
}
strictClass(Container);

class Text extends Container {
  text;
  #anchor = point();
  #style;

  /**
   * @param {string} [text]
   * @param {object} [style]
   */
  constructor(text = "", style = {}) {
    super();
    this.text = text;
    this.style = style;
  }

  get anchor() { return this.#anchor; }
  get style() { return this.#style; }

  /** @param {object} style */
  set style(style) {
    only("text style", style, STYLE_KEYS);
    const font = { fontFamily: "Arial", fontSize: 26, fontWeight: "normal", align: "left" };
    this.#style = strict("TextStyle", { ...font, fill: "black", stroke: "black", strokeThickness: 0, ...style });
  }

  get width() {
    ruler.font = this.#font;
    return Math.max(...this.#lines.map((line) => ruler.measureText(line).width)) + this.style.strokeThickness;
  }

  get height() { return this.#lines.length * this.style.fontSize * 1.15 + this.style.strokeThickness; }
  get #lines() { return String(this.text).split("\n"); }
  get #font() { return `${this.style.fontWeight} ${this.style.fontSize}px/1.15 ${this.style.fontFamily}`; }

  /** @returns {HTMLElement} */
  [PAINT]() {
    const { fill, stroke, strokeThickness, align } = this.style;
    const node = super[PAINT]();
    node.prepend(styled(element("span", { className: "pixi-text" }, this.text), {
      font: this.#font,
      color: colour(fill),
      textAlign: align,
      webkitTextStroke: `${strokeThickness}px ${colour(stroke)}`,
      paintOrder: "stroke",
      translate: `${-100 * this.anchor.x}% ${-100 * this.anchor.y}%`,
    }));
    return node;
  }
}

class Graphics extends Container {
  #shapes = [];
  #fill = null;

  clear() {
    this.#shapes = [];
    return this.endFill();
  }

  /**
   * @param {number | string} [color]
   * @param {number} [alpha]
   * @returns {this}
   */
  beginFill(color = 0, alpha = 1) {
    this.#fill = { background: colour(color), opacity: String(alpha) };
    return this;
  }

  endFill() {
    this.#fill = null;
    return this;
  }

  /**
   * @param {number[]} box Left, top, width and height.
   * @returns {this}
   */
  drawRect(...box) {
    return this.drawRoundedRect(...box, 0);
  }

  /**
   * @param {number[]} box Left, top, width, height and corner radius.
   * @returns {this}
   */
  drawRoundedRect(...box) {
    if (box.length !== 5 || !box.every(Number.isFinite)) throw violation(`not a rectangle: ${box}`);
    const [left, top, width, height, borderRadius] = box;
    if (this.#fill) this.#shapes.push({ left, top, width, height, borderRadius, ...this.#fill });
    return this;
  }

  /** @returns {HTMLElement} */
  [PAINT]() {
    const node = super[PAINT]();
    node.prepend(...this.#shapes.map((shape) => styled(element("div", { className: "pixi-shape" }), shape)));
    return node;
  }
}

export const PIXI = strict("PIXI", { Container, Graphics, Text });
