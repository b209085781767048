import { element, styled } from "./dom.mjs";
import { label } from "./i18n.mjs";
import { only, strictClass, violation } from "./strict.mjs";

let lastId = 0;
let topLayer = 100;

/**
 * @param {typeof ApplicationV2} type
 * @returns {object[]} The default options of each class in the chain, base first.
 */
function inheritedOptions(type) {
  if (type === ApplicationV2) return [type.DEFAULT_OPTIONS];
  // Foundry may call an override that the stand-in would not, so silence here would hide that code from tests.
  const overrides = Object.getOwnPropertyNames(type.prototype).filter((name) => name.startsWith("_"));
  const unknown = overrides.find((name) => !Object.hasOwn(ApplicationV2.prototype, name));
  if (unknown) throw violation(`unknown override ${type.name}.${unknown}`);
  const own = Object.hasOwn(type, "DEFAULT_OPTIONS") ? [type.DEFAULT_OPTIONS] : [];
  return [...inheritedOptions(Object.getPrototypeOf(type)), ...own];
}

/**
 * @param {object} base
 * @param {object} extra
 * @returns {object}
 */
function mergeOptions(base, extra) {
  only("application options", extra, ["id", "classes", "tag", "window", "position"]);
  only("window options", extra.window, ["title", "icon", "resizable"]);
  only("position", extra.position, ["width", "height", "top", "left"]);
  return {
    ...base,
    ...extra,
    classes: [...base.classes, ...(extra.classes ?? [])],
    window: { ...base.window, ...extra.window },
    position: { ...base.position, ...extra.position },
  };
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "app-{id}", classes: ["application"], tag: "div", window: { title: "" } };

  #options;
  #element = null;
  #rendered = false;
  #queue = Promise.resolve();

  /** @param {object} [options] */
  constructor(options = {}) {
    this.#options = [...inheritedOptions(new.target), options].reduce(mergeOptions);
    this.#options.id = this.#options.id.replace("{id}", ++lastId);
  }

  get element() { return this.#element; }
  get rendered() { return this.#rendered; }
  get title() { return label(this.#options.window.title); }

  /**
   * @param {{force?: boolean} | boolean} [options] A closed window opens only when forced.
   * @returns {Promise<this>}
   */
  render(options = {}) {
    if (typeof options === "boolean") options = { force: options };
    only("render options", options, ["force"]);
    return this.#enqueue(() => this.#render({ ...options, isFirstRender: !this.#element }));
  }

  /**
   * @param {{animate?: boolean}} [options]
   * @returns {Promise<this>}
   */
  close(options = {}) {
    only("close options", options, ["animate"]);
    return this.#enqueue(() => {
      if (!this.#element) return;
      this.#element.remove();
      this.#element = null;
      this.#rendered = false;
      this._onClose(options);
    });
  }

  bringToFront() {
    if (!this.#element) throw violation("bringToFront on a window that is not open");
    this.#element.style.zIndex = String(++topLayer);
  }

  async _prepareContext() { return {}; }
  async _renderHTML() { throw violation(`${this.constructor.name} must define _renderHTML`); }
  _replaceHTML() { throw violation(`${this.constructor.name} must define _replaceHTML`); }
  async _onRender() {}
  _onPosition() {}
  _onClose() {}

  /**
   * @param {() => unknown} task
   * @returns {Promise<this>}
   */
  #enqueue(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  /** @param {{force?: boolean, isFirstRender: boolean}} options */
  async #render(options) {
    if (options.isFirstRender && !options.force) return;
    const context = await this._prepareContext(options);
    // In Foundry `rendered` is false while a render is under way, even for a window that is already open.
    this.#rendered = false;
    const result = await this._renderHTML(context, options);
    this.#element ??= this.#frame();
    this._replaceHTML(result, this.#element.querySelector(".window-content"), options);
    if (options.isFirstRender) this.#insert();
    this.#rendered = true;
    if (options.force) this.bringToFront();
    await this._onRender(context, options);
    if (options.isFirstRender) this._onPosition(this.#options.position);
  }

  /** @returns {HTMLElement} */
  #frame() {
    const { id, tag, classes } = this.#options;
    const close = element("button", { type: "button", ariaLabel: "Close Window", onclick: () => this.close() }, "×");
    close.dataset.action = "close";
    const title = element("h1", { className: "window-title" }, this.title);
    return element(
      tag,
      { id, className: classes.join(" "), onpointerdown: () => this.bringToFront() },
      element("header", { className: "window-header" }, title, close),
      element("section", { className: "window-content" }),
    );
  }

  /** A window cannot be dragged here, so it stays centred over the canvas as its content grows. */
  #insert() {
    const { id, position } = this.#options;
    const [centreX, centreY] = [position.left === undefined, position.top === undefined];
    document.getElementById(id)?.remove();
    document.body.append(styled(this.#element, {
      left: "max(50vw - 150px, min(50vw, 300px))",
      top: "calc(50vh - 35px)",
      translate: `${centreX ? "-50%" : 0} ${centreY ? "-50%" : 0}`,
      ...position,
    }));
  }
}
strictClass(ApplicationV2, { extensible: true });
